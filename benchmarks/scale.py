"""Peak memory by the number of pages, and throughput by the number of workers, through the command line.

python -m benchmarks.scale memory [--pages FOLDER]
python -m benchmarks.scale workers [--pages FOLDER]
"""

import argparse
import hashlib
import os
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple

from readability_loaders.sources.dispatch import locate
from readability_loaders.sources.files import page_of_file
from tests.sources.pages import warc_record
from tests.sources.server import reply, serving

EXAMPLES = Path(__file__).parents[1] / "examples" / "pages"
MAX_BYTES = 20_000_000


class Run(NamedTuple):
    seconds: float
    first_line_seconds: float
    cpu_seconds: float
    """Of the command and its workers together."""
    peak_megabytes: float
    """Of the largest process."""
    lines: int
    digest: str


def start(command, arguments, output):
    # A child inherits its parent's peak memory, so this process holds only a few pages at a time.
    return subprocess.Popen([sys.executable, "-m", "readability_loaders", command, *arguments], stdout=output)


def measure(arguments, command="chunk"):
    started = time.perf_counter()
    digest, lines, first_line = hashlib.sha256(), 0, 0.0
    with start(command, arguments, subprocess.PIPE) as process:
        for line in process.stdout:
            first_line = first_line or time.perf_counter() - started
            digest.update(line)
            lines += 1
        usage = os.wait4(process.pid, 0)[2]
    peak = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    cpu = usage.ru_utime + usage.ru_stime
    return Run(time.perf_counter() - started, first_line, cpu, peak, lines, digest.hexdigest())


def html_of(path):
    return page_of_file(str(path), Path(path).read_bytes(), MAX_BYTES).html


@contextmanager
def as_files(paths):
    with tempfile.TemporaryDirectory() as folder:
        for number, path in enumerate(paths):
            Path(folder, f"{number:06}{''.join(Path(path).suffixes)}").symlink_to(os.path.abspath(path))
        yield [folder]


@contextmanager
def as_warc(paths):
    with tempfile.NamedTemporaryFile(suffix=".warc.gz") as archive:
        for number, path in enumerate(paths):
            archive.write(warc_record(f"https://site.test/{number}", html_of(path), gzip=True))
        archive.flush()
        yield [archive.name]


@contextmanager
def as_sitemap(paths):
    with serving() as server:
        server.routes["/"] = lambda handler: reply(html_of(paths[int(handler.path[2:])]))(handler)
        entries = "".join(
            f"<url><loc>{server.url(f'/?{number}')}</loc></url>" for number in range(len(paths))
        )
        server.routes["/sitemap.xml"] = f"<urlset>{entries}</urlset>"
        yield [server.url("/sitemap.xml"), "--allow-private", "--requests-per-second=inf"]


KINDS = {"files": as_files, "warc": as_warc, "sitemap": as_sitemap}


def report_memory(paths, options):
    print("source    pages  chunks  peak MB  first line s  total s")
    for kind in options.kinds:
        peaks = []
        for count in (options.count, 10 * options.count):
            with KINDS[kind](list(islice(cycle(paths), count))) as arguments:
                run = measure([*arguments, f"--workers={options.workers}"])
            peaks.append(run.peak_megabytes)
            print(
                f"{kind:8}{count:7}{run.lines:8}{run.peak_megabytes:9.1f}"
                f"{run.first_line_seconds:14.1f}{run.seconds:9.1f}",
                flush=True,
            )
        print(f"{kind}: ten times the pages take {peaks[1] / peaks[0] - 1:+.1%} memory")


def report_workers(paths, options):
    runs = {1: [], 2: []}
    with as_files(islice(cycle(paths), options.count)) as arguments:
        for _ in range(options.repeats):
            for workers, done in runs.items():
                done.append(measure([*arguments, f"--workers={workers}"]))
    one, two = (min(done) for done in runs.values())
    print("workers  pages/s  wall s  CPU s")
    for workers, run in ((1, one), (2, two)):
        print(f"{workers:7}{options.count / run.seconds:9.1f}{run.seconds:8.1f}{run.cpu_seconds:7.1f}")
    print(f"two workers give {one.seconds / two.seconds:.2f} times the throughput, start-up included")
    print(f"by CPU time, two free cores could give at most {2 * one.cpu_seconds / two.cpu_seconds:.2f} times")
    is_identical = len({run.digest for done in runs.values() for run in done}) == 1
    print(f"output of {one.lines:,} chunks: {'identical' if is_identical else 'DIFFERENT'}")
    sys.exit(not is_identical)


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("what", choices=["memory", "workers"])
    parser.add_argument("--pages", default=EXAMPLES, help="a folder of pages, repeated as needed")
    parser.add_argument("--count", type=int, default=2000, help="pages; memory also runs ten times as many")
    parser.add_argument("--kinds", nargs="+", choices=KINDS, default=list(KINDS), help="for memory")
    parser.add_argument("--workers", type=int, default=1, help="for memory")
    parser.add_argument("--repeats", type=int, default=2, help="for workers; the fastest run counts")
    options = parser.parse_args()
    paths = [place for place in locate(options.pages) if isinstance(place, str)]
    if not paths:
        parser.error(f"no pages in {options.pages}")
    (report_memory if options.what == "memory" else report_workers)(paths, options)


if __name__ == "__main__":
    main()
