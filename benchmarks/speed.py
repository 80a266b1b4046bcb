"""Compares CPU time on WCXB: python -m benchmarks.speed CORPUS [--earlier CHECKOUT]

There are two tasks: from a file's bytes to Markdown with metadata, and from a file to chunks with metadata.
Each extractor has a process for each task, all on one core, and gets each page once. They take turns of 25
pages: short enough that all meet the same load, and long enough that each has the caches to itself.
"""

import argparse
import json
import os
import signal
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from importlib.machinery import EXTENSION_SUFFIXES
from importlib.util import find_spec
from itertools import chain
from pathlib import Path
from statistics import median
from types import FrameType
from typing import NamedTuple

import readability_loaders
from benchmarks import speed_worker
from benchmarks.sets import read_set

SavedPage = tuple[str, str | None]
"""A page's file and its address."""

_TASKS = {"markdown": "To Markdown with metadata", "chunks": "To chunks with metadata"}
_PEERS = {"trafilatura": "trafilatura", "rs-trafilatura": "rs_trafilatura", "ChromeRAG": "chromerag"}
_PAGES_A_TURN = 25
_IMPORT_RUNS = 15
_TICK_SECONDS = 0.001
_STAGES = {
    "charsets": "decoding",
    **{f"extraction.{name}": name for name in "parse page metadata readability model judge render".split()},
    **{name: name for name in ("chunking", "documents")},
}
"""The stage that each module or folder of the package belongs to."""
_CALLED_BY = {
    "parse": ("decoding",),
    "judge": ("readability", "model"),
    "chunking": ("render",),
    "documents": ("render", "chunking"),
}
# Makes each extractor load what it loads on first use, on a page that is not measured.
_WARM_UP = "<html><title>Tides</title><body><h1>Tides</h1>" + "<p>The sea rises — and it falls.</p>" * 30


class Contestant(NamedTuple):
    function: str
    """Its name in `speed_worker`."""
    checkout: Path = Path(readability_loaders.__file__).parents[1]
    """The folder from which `readability_loaders` is imported."""

    def start(self) -> subprocess.Popen[str]:
        command = [sys.executable, "-P", speed_worker.__file__, self.function]
        environment = {**os.environ, "PYTHONPATH": str(self.checkout), "OMP_NUM_THREADS": "1"}
        pipe = subprocess.PIPE
        return subprocess.Popen(command, stdin=pipe, stdout=pipe, env=environment, text=True)


def contestants(earlier: Path | None, with_peers: bool) -> dict[str, Contestant]:
    found = {"ours": Contestant("ours")}
    if earlier:
        found["earlier release"] = Contestant("ours", earlier.resolve())
    for name, module in _PEERS.items() if with_peers else ():
        if find_spec(module):
            found[name] = Contestant(module)
        else:
            print(f"Not run: {name} needs `pip install {name.lower()}`.", file=sys.stderr)
    return found | {"bare lxml parse": Contestant("bare_parse")}


def saved_pages(corpus: Path, every: int, folder: Path) -> Iterator[SavedPage]:
    """The page for warming up, and then those to measure."""
    samples = ((sample.html, sample.url) for sample in read_set(corpus, "wcxb", every))
    for number, (html, url) in enumerate(chain([(_WARM_UP, None)], samples)):
        file = folder / f"{number}.html"
        file.write_bytes(html.encode())
        yield str(file), url


def time_task(task: str, field: dict[str, Contestant], pages: Sequence[SavedPage]) -> dict[str, list[float]]:
    """The seconds for each page but the first, of each contestant that can do the task.

    A page on which one of them fails is left out for all.
    """
    with ExitStack() as stack:
        workers = {name: stack.enter_context(contestant.start()) for name, contestant in field.items()}

        def run(name: str, turn: Sequence[SavedPage]) -> list[float | None]:
            print(json.dumps([task, turn]), file=workers[name].stdin, flush=True)
            return json.loads(workers[name].stdout.readline() or sys.exit(f"{name} failed."))

        names = [name for name in workers if run(name, pages[:1])]
        seconds = {name: [] for name in names}
        for start in range(1, len(pages), _PAGES_A_TURN):
            names.append(names.pop(0))  # none is always first to touch the pages
            for name in names:
                seconds[name] += run(name, pages[start : start + _PAGES_A_TURN])
    by_page = [times for times in zip(*seconds.values(), strict=True) if None not in times]
    return {name: [times[column] for times in by_page] for column, name in enumerate(seconds)}


def stage_of(frame: FrameType | None) -> str:
    """The outermost stage on the stack, which pays for its helpers, unless it only calls on another stage."""
    stage = "other"
    while frame:
        module = frame.f_globals.get("__name__", "").removeprefix("readability_loaders.")
        outer = _STAGES.get(module.partition(".")[0]) or _STAGES.get(".".join(module.split(".")[:2]))
        if outer and stage not in _CALLED_BY.get(outer, ()):
            stage = outer
        frame = frame.f_back
    return stage


def time_stages(task: str, pages: Sequence[SavedPage]) -> Counter[str]:
    """Samples the stack. A tracing profiler would overcharge the stages that make many small calls."""
    seconds: Counter[str] = Counter()
    last = None
    run = speed_worker.ours()[task]
    run(Path(pages[0][0]), None)

    def tick(_signal: int, frame: FrameType | None) -> None:
        nonlocal last
        if last is not None:
            # Ticks wait for a C call to end, so each is worth the time since the one before.
            before, last = last, time.thread_time()
            seconds[stage_of(frame)] += last - before

    signal.signal(signal.SIGALRM, tick)
    signal.setitimer(signal.ITIMER_REAL, _TICK_SECONDS, _TICK_SECONDS)
    try:
        for file, url in pages[1:]:
            last = time.thread_time()
            run(Path(file), url)
            last = None
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
    return seconds


def time_import(statement: str, cache: str) -> float:
    """With cached bytecode, as after an install, even where the environment turns that off."""
    code = f"import time; start = time.process_time(); {statement}; print(time.process_time() - start)"
    environment = {**os.environ, "PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": cache}
    result = subprocess.run([sys.executable, "-c", code], env=environment, capture_output=True, check=True)
    return float(result.stdout)


def print_ratios(seconds: dict[str, list[float]]) -> None:
    own = sum(seconds["ours"])
    print(f"{len(seconds['ours'])} pages on which none failed")
    print(f"{'':18}{'mean ms':>10}{'median ms':>11}{'time / ours':>13}{'ours / time':>13}")
    for name, times in seconds.items():
        total = sum(times)
        print(
            f"{name:18}{1000 * total / len(times):10.2f}{1000 * median(times):11.2f}"
            f"{total / own:13.2f}{own / total:13.2f}"
        )


def print_stages(seconds: Counter[str]) -> None:
    shares = [(stage, seconds[stage] / seconds.total()) for stage in (*_STAGES.values(), "other")]
    print("Our time by stage:", ", ".join([f"{stage} {share:.1%}" for stage, share in shares if share]))


def build_of(checkout: Path) -> str:
    files = [
        file for suffix in EXTENSION_SUFFIXES for file in checkout.glob(f"readability_loaders/**/*{suffix}")
    ]
    return "compiled" if files else "pure Python"


def print_import() -> None:
    statements = (
        "import lxml.etree, numpy",
        "import readability_loaders",
        "from readability_loaders import extract",
    )
    with tempfile.TemporaryDirectory() as cache:
        time_import(statements[-1], cache)
        runs = [[time_import(statement, cache) for statement in statements] for _ in range(_IMPORT_RUNS)]
    medians = [1000 * median(times) for times in zip(*runs, strict=True)]
    print()
    for statement, milliseconds in zip(statements, medians, strict=True):
        print(f"{statement:42}{milliseconds:5.0f} ms{milliseconds / medians[0]:6.2f} times")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take every Nth page")
    parser.add_argument("--earlier", type=Path, metavar="CHECKOUT", help="an earlier release, built in place")
    parser.add_argument("--quick", action="store_true", help="leave out the peers, the stages and the import")
    arguments = parser.parse_args()
    if arguments.earlier and not (arguments.earlier / "readability_loaders").is_dir():
        parser.error(f"{arguments.earlier} is no checkout of this package")
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    field = contestants(arguments.earlier, with_peers=not arguments.quick)
    builds = [f"{name}: {build_of(one.checkout)}" for name, one in field.items() if one.function == "ours"]
    with tempfile.TemporaryDirectory() as folder:
        pages = list(saved_pages(arguments.corpus, arguments.every, Path(folder)))
        print(f"{len(pages) - 1} pages", f"Python {sys.version.split()[0]}", *builds, sep=", ")
        for task, title in _TASKS.items():
            print(f"\n{title}")
            print_ratios(time_task(task, field, pages))
            if not arguments.quick:
                print_stages(time_stages(task, pages))
    if not arguments.quick:
        print_import()


if __name__ == "__main__":
    main()
