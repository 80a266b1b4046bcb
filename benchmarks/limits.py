"""Huge pages: whether they come through whole, in how much memory, and how the time grows.

python -m benchmarks.limits [NAME ...]

Each page is read in a fresh process, from bytes to Markdown, at a tenth of its size and at its full size.
"""

import multiprocessing
import re
import resource
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from statistics import median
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
    growth: float
    megabytes: float
    is_whole: bool


def read(html: bytes, times: int) -> tuple[float, bool]:
    """CPU seconds for one reading, and whether every entry came out in order."""
    start = time.process_time()
    for _ in range(times):
        markdown = extract(html).markdown
    seconds = (time.process_time() - start) / times
    return seconds, re.findall(rb"\bw\d+", markdown.encode()) == re.findall(rb"\bw\d+", html)


def run(name: str) -> Run:
    size, body = SHAPES[name]
    small, full = (f"<article><h1>Log</h1>{body(part)}</article>".encode() for part in (size // 10, size))
    extract(paragraphs(20))  # loads the model
    # In turns and for equally long, so that a busy machine slows both alike.
    turns = [(read(small, 10), read(full, 1)) for _ in range(REPEATS)]
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    return Run(
        seconds=median(whole[0] for _, whole in turns),
        growth=median(whole[0] / tenth[0] for tenth, whole in turns),
        megabytes=peak,
        is_whole=all(tenth[1] and whole[1] for tenth, whole in turns),
    )


def main(names: list[str]) -> int:
    print("| Page | Size | CPU seconds | Times a tenth of it | Peak MB | Whole |\n|---|---|---|---|---|---|")
    missed = False
    for name in names or SHAPES:
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
            seconds, growth, megabytes, is_whole = pool.submit(run, name).result()
        figures = f"{SHAPES[name].size:,} | {seconds:.2f} | {growth:.1f} | {megabytes:,.0f}"
        print(f"| {name} | {figures} | {'yes' if is_whole else 'NO'} |", flush=True)
        missed |= not is_whole or megabytes > MOST_MEGABYTES or growth > MOST_GROWTH
    return int(missed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
