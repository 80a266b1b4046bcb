"""Compares CPU time from HTML to Markdown and metadata on WCXB: python -m benchmarks.speed CORPUS

One process on one core gives each page once to each extractor. They take turns of 50 pages: short enough that
all meet the same load, and long enough that each runs with its own code in the processor's caches, as in use.
"""

import argparse
import os
import signal
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterable
from itertools import islice
from pathlib import Path
from statistics import median
from types import FrameType

from lxml import etree

import readability_loaders
from benchmarks.extractors import UnavailableError, require, rs_extract
from benchmarks.sets import read_set
from readability_loaders.extraction.kernels.compiled import IS_COMPILED
from readability_loaders.training.corpora import Sample

Job = Callable[[Sample], object]

_PAGES_A_TURN = 50
_IMPORT_RUNS = 15
_TICK_SECONDS = 0.001
_STAGES = ("parse", "page", "metadata", "rules", "learned", "judge", "render")
# Makes each extractor load what it loads on first use, on a page that is not measured.
_WARM_UP_HTML = (
    b"<html><title>Tides</title><body><h1>Tides</h1>" + b"<p>The sea rises, and it falls.</p>" * 30
)
_WARM_UP = Sample("", "", "https://example.com/tides", _WARM_UP_HTML, "")


def ours(sample: Sample) -> object:
    article = readability_loaders.extract(sample.html, sample.url)
    return article.markdown, article.title, article.byline, article.published


def bare_parse(sample: Sample) -> object:
    markup = sample.html.encode() if isinstance(sample.html, str) else sample.html
    return etree.fromstring(markup, etree.HTMLParser(encoding="utf-8", huge_tree=True))


def trafilatura() -> Job:
    extract = require("trafilatura").extract
    return lambda sample: extract(
        sample.html, sample.url, output_format="markdown", with_metadata=True, include_comments=False
    )


def rs_trafilatura() -> Job:
    module = require("rs_trafilatura")
    return lambda sample: rs_extract(module, sample, output_markdown=True).content_markdown


def available_jobs() -> dict[str, Job]:
    jobs = {"ours": ours, "bare lxml parse": bare_parse}
    for name, make in (("trafilatura", trafilatura), ("rs-trafilatura", rs_trafilatura)):
        try:
            jobs[name] = make()
        except UnavailableError as error:
            print(f"Not run: {name} {error}.", file=sys.stderr)
    return jobs


def time_jobs(jobs: dict[str, Job], samples: Iterable[Sample]) -> dict[str, list[float]]:
    names = list(jobs)
    seconds = {name: [] for name in names}
    for job in jobs.values():
        job(_WARM_UP)
    samples = iter(samples)
    while turn := list(islice(samples, _PAGES_A_TURN)):
        names.append(names.pop(0))  # none is always first to touch the pages
        for name in names:
            for sample in turn:
                start = time.process_time()
                jobs[name](sample)
                seconds[name].append(time.process_time() - start)
    return seconds


def stage_of(frame: FrameType | None) -> str:
    """The outermost stage on the stack, which pays for its helpers. The judge pays only for itself."""
    stage = "other"
    while frame:
        package, _, module = frame.f_globals.get("__name__", "").partition(".")
        folder = module.partition(".")[0] if package == "readability_loaders" else None
        if folder in _STAGES and not (folder == "judge" and stage in ("rules", "learned")):
            stage = folder
        frame = frame.f_back
    return stage


def time_stages(samples: Iterable[Sample]) -> Counter[str]:
    """Samples the stack. A tracing profiler would overcharge the stages that make many small calls."""
    seconds: Counter[str] = Counter()
    last = None

    def tick(_signal: int, frame: FrameType | None) -> None:
        nonlocal last
        if last is not None:
            # Ticks wait for a C call to end, so each is worth the time since the one before.
            before, last = last, time.thread_time()
            seconds[stage_of(frame)] += last - before

    signal.signal(signal.SIGALRM, tick)
    signal.setitimer(signal.ITIMER_REAL, _TICK_SECONDS, _TICK_SECONDS)
    try:
        for sample in samples:
            last = time.thread_time()
            ours(sample)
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
    own, build = sum(seconds["ours"]), "compiled" if IS_COMPILED else "pure Python"
    print(f"{len(seconds['ours'])} pages, Python {sys.version.split()[0]}, {build}")
    print(f"{'':18}{'mean ms':>10}{'median ms':>11}{'time / ours':>13}{'ours / time':>13}")
    for name, times in seconds.items():
        total = sum(times)
        print(
            f"{name:18}{1000 * total / len(times):10.2f}{1000 * median(times):11.2f}"
            f"{total / own:13.2f}{own / total:13.2f}"
        )


def print_stages(seconds: Counter[str]) -> None:
    print("\nOur time by stage, from a second pass")
    for stage in (*_STAGES, "other"):
        print(f"{stage:18}{seconds[stage] / seconds.total():10.1%}")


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
    arguments = parser.parse_args()
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    print_ratios(time_jobs(available_jobs(), read_set(arguments.corpus, "wcxb", arguments.every)))
    print_stages(time_stages(read_set(arguments.corpus, "wcxb", arguments.every)))
    print_import()


if __name__ == "__main__":
    main()
