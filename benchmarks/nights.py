"""What `readability-loaders sync` costs on a first night and on a night without changes, over loopback.

Start-up is the CPU time of a night on one unchanged page, which is nearly all imports.

python -m benchmarks.nights cpu FOLDER    # a manual whose index.html leads to its other pages
python -m benchmarks.nights memory folder|sitemap [--counts 10000 100000]
"""

import argparse
import tempfile
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import unquote

from benchmarks.scale import measure
from tests.sources.pages import paragraph
from tests.sources.server import reply, serving

FETCHING = ("--allow-private", "--requests-per-second=inf", "--max-pages=1000000")
PART_SIZE = 1000
"""Pages in a sitemap or a folder."""


class Routes:
    """Makes each route when it is asked for, so that the server holds no page."""

    def __init__(self, route_of):
        self.route_of = route_of

    def get(self, path, default):
        return self.route_of(path) or default


def unless_known(read, **details):
    def send(handler):
        if handler.headers.get("if-none-match"):
            return reply(status=304, Content_Length=None)(handler)
        return reply(read(), ETag='"1"', **details)(handler)

    return send


def nights(arguments):
    with tempfile.TemporaryDirectory() as folder:
        state = Path(folder, "site.db")
        runs = [measure([*arguments, *FETCHING, "--state", state], "sync") for _ in range(2)]
        assert runs[0].lines and not runs[1].lines, "the second night must change nothing"
        return *runs, state.stat().st_size / 2**20


def listing(server, tag, paths, lastmod=""):
    entries = "".join(f"<{tag}><loc>{server.url(path)}</loc>{lastmod}</{tag}>" for path in paths)
    root = "urlset" if tag == "url" else "sitemapindex"
    return reply(f"<{root}>{entries}</{root}>", content_type="application/xml")


def report_cpu(folder, kinds):
    files = {f"/{path.relative_to(folder).as_posix()}": path for path in sorted(folder.rglob("*.html"))}
    print("source    pages  chunks  first CPU s  second CPU s  share  start-up s  share without  state MB")
    for kind in kinds:
        with serving() as server:
            dated = "<lastmod>2020-01-01</lastmod>" if kind == "lastmod" else ""
            sitemap = listing(server, "url", files, dated)

            def route_of(path, sitemap=sitemap):
                file = files.get(unquote(path))
                return sitemap if path == "/sitemap.xml" else file and unless_known(file.read_bytes)

            server.routes = Routes(route_of)
            arguments = {"crawl": [server.url("/index.html"), "--crawl-depth=20"], "folder": [folder]}
            first, second, size = nights(arguments.get(kind, [server.url("/sitemap.xml")]))
            one_page = folder / "index.html" if kind == "folder" else server.url("/index.html")
            start_up = nights([one_page])[1].cpu_seconds
        net_share = (second.cpu_seconds - start_up) / (first.cpu_seconds - start_up)
        print(
            f"{kind:8}{len(files):7}{first.lines:8}{first.cpu_seconds:13.1f}{second.cpu_seconds:14.1f}"
            f"{second.cpu_seconds / first.cpu_seconds:7.1%}{start_up:12.1f}{net_share:15.1%}{size:10.1f}",
            flush=True,
        )


def tiny_page(number):
    return f"<p>{paragraph(number)}</p>"


@contextmanager
def tiny_files(count):
    with tempfile.TemporaryDirectory() as folder:
        for number in range(count):
            path = Path(folder, str(number // PART_SIZE), f"{number}.html")
            path.parent.mkdir(exist_ok=True)
            path.write_text(tiny_page(number))
        yield folder


@contextmanager
def tiny_site(count):
    def route_of(path):
        server.seen.clear()
        kind, _, number = path[1:].partition("/")
        if kind == "sitemap.xml":
            return listing(server, "sitemap", (f"/part/{n}" for n in range(0, count, PART_SIZE)))
        if kind == "part":
            pages = range(int(number), min(count, int(number) + PART_SIZE))
            return listing(server, "url", (f"/page/{n}" for n in pages), "<lastmod>2020</lastmod>")
        return kind == "page" and unless_known(lambda: tiny_page(number))

    with serving() as server:
        server.routes = Routes(route_of)
        yield server.url("/sitemap.xml")


def report_memory(kind, counts):
    print("  pages  first peak MB  second peak MB  state MB")
    for count in counts:
        with (tiny_files if kind == "folder" else tiny_site)(count) as source:
            first, second, size = nights([source, "--engine=readability"])
        assert first.lines == count
        print(f"{count:7}{first.peak_megabytes:15.1f}{second.peak_megabytes:16.1f}{size:10.1f}", flush=True)


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    commands = parser.add_subparsers(dest="what", required=True)
    cpu = commands.add_parser("cpu")
    cpu.add_argument("folder", type=Path)
    kinds = ["crawl", "sitemap", "lastmod", "folder"]
    cpu.add_argument("--kinds", nargs="+", choices=kinds, default=kinds)
    memory = commands.add_parser("memory")
    memory.add_argument("kind", choices=["folder", "sitemap"])
    memory.add_argument("--counts", nargs="+", type=int, default=[2000, 100_000])
    options = parser.parse_args()
    if options.what == "cpu":
        report_cpu(options.folder, options.kinds)
    else:
        report_memory(options.kind, options.counts)


if __name__ == "__main__":
    main()
