"""Huge pages: whether they come through whole, in how much memory, and how the time grows.

python -m tests.benchmarks.limits [NAME ...]

Each page is read in a fresh process, from bytes to Markdown, at a tenth of its size and at its full size.
"""

import multiprocessing
import re
import resource
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from typing import NamedTuple

from readability_loaders import extract

MOST_MEGABYTES = 2000
MOST_GROWTH = 15
"""For ten times the input. The aim is about 12, and the rest allows for noise."""
REPEATS = 3


def paragraphs(count: int) -> str:
    return "".join(
        f"<p>Entry w{n} of the log says that the tide was high, and calm.</p>" for n in range(count)
    )


def table(count: int, span: str = "") -> str:
    rows = "".join(f"<tr><td{span}>w{n}</td><td>high tide</td><td>{n % 97}</td></tr>" for n in range(count))
    return f"<table><tr><th>Entry</th><th>State</th><th>Height</th></tr>{rows}</table>"


class Shape(NamedTuple):
    size: int
    body: Callable[[int], str]


SHAPES = {
    "paragraphs": Shape(200_000, paragraphs),
    "rows": Shape(50_000, table),
    "script": Shape(12_000_000, lambda size: f"<script>{'x' * size}</script>{paragraphs(20)}"),
    "depth": Shape(1_000, lambda size: "<div>" * size + paragraphs(size) + "</div>" * size),
    "lists": Shape(1_000, lambda size: "".join(f"<ul><li>Step w{n} of the log." for n in range(size))),
    "colspan": Shape(50_000, lambda size: table(size, ' colspan="999999999"')),
    "rowspan": Shape(50_000, lambda size: table(size, ' rowspan="999999999"')),
}


class Run(NamedTuple):
    seconds: float
    megabytes: float
    is_whole: bool


def run(name: str, size: int) -> Run:
    html = f"<title>Log</title><article><h1>Log</h1>{SHAPES[name].body(size)}</article>".encode()
    extract(paragraphs(20))  # loads the model
    timings = []
    for _ in range(REPEATS):
        start = time.process_time()
        markdown = extract(html).markdown
        timings.append(time.process_time() - start)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    return Run(min(timings), peak, re.findall(rb"\bw\d+", markdown.encode()) == re.findall(rb"\bw\d+", html))


def in_fresh_process(name: str, size: int) -> Run:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(run, name, size).result()


def main(names: list[str]) -> int:
    print("| page | size | CPU seconds | against a tenth | peak MB | whole |\n|---|---|---|---|---|---|")
    missed = False
    for name in names or SHAPES:
        size = SHAPES[name].size
        small, full = in_fresh_process(name, size // 10), in_fresh_process(name, size)
        growth, is_whole = full.seconds / small.seconds, small.is_whole and full.is_whole
        print(
            f"| {name} | {size:,} | {full.seconds:.2f} | {growth:.1f} | {full.megabytes:.0f} | {is_whole} |"
        )
        missed |= not is_whole or full.megabytes > MOST_MEGABYTES or growth > MOST_GROWTH
    return int(missed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
