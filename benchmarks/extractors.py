"""Runs an extractor over samples, and keeps what it gave so that scoring can be repeated."""

import importlib.util
import json
import subprocess
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from functools import partial
from itertools import chain
from pathlib import Path

from w3lib.encoding import html_to_unicode

import readability_loaders
from benchmarks.sets import TRAINING_SETS
from readability_loaders.roles import PROMOS, ROLES
from readability_loaders.training.corpora import Sample, fold_of

PROMO_ROLES = [ROLES[role] for role in PROMOS]


@dataclass(frozen=True)
class Output:
    id: str
    text: str = ""
    title: str | None = None
    author: str | None = None
    date: str | None = None
    seconds: float = 0.0
    """CPU time."""
    error: str | None = None
    trained_on: bool = False
    """The model may have seen this page in training, so the text says nothing about its quality."""
    authors: Sequence[str] | None = None
    promos: Sequence[Sequence[str]] = ()
    """The role and the text of each block that was taken for a promo, on pages with labelled blocks."""


Extractor = Callable[[Iterable[Sample]], Iterator[Output]]


class UnavailableError(Exception):
    """An optional peer is not installed."""


def ours(options: Mapping[str, object], folds: Path | None = None) -> Extractor:
    """With `folds`, each page of a training set goes to the model that was trained without its site."""
    is_learned = readability_loaders.Options(**options).engine == "learned"

    def extract(sample: Sample) -> Output:
        trained_on = is_learned and sample.set_name in TRAINING_SETS
        settings = dict(options)
        if trained_on and folds:
            settings["model"], trained_on = str(folds / f"fold-{fold_of(sample.site)}.npz"), False
        article = readability_loaders.extract(sample.html, sample.url, **settings)
        blocks = article.blocks if sample.set_name == "promos" else ()
        return Output(
            sample.id,
            article.text,
            article.title,
            article.byline,
            article.published,
            trained_on=trained_on,
            authors=article.authors,
            promos=[(block.role, block.text) for block in blocks if block.role in PROMO_ROLES],
        )

    return partial(_run_timed, extract)


def trafilatura() -> Extractor:
    module = require("trafilatura")

    def extract(sample: Sample) -> Output:
        found = module.bare_extraction(sample.html, sample.url, include_comments=False, with_metadata=True)
        found = found or module.extract_metadata(sample.html, sample.url)  # a page without text has a title
        return Output(sample.id, found.text or "", found.title, found.author, found.date)

    return partial(_run_timed, extract)


def rs_trafilatura() -> Extractor:
    module = require("rs_trafilatura")

    def extract(sample: Sample) -> Output:
        found = rs_extract(module, sample)
        return Output(sample.id, found.main_content, found.title, found.author, found.date)

    return partial(_run_timed, extract)


def rs_extract(module, sample: Sample, **options):
    extract = module.extract if isinstance(sample.html, str) else module.extract_bytes
    return extract(sample.html, url=sample.url, **options)


def as_text(html: str | bytes) -> str:
    return html if isinstance(html, str) else html_to_unicode(None, html)[1]


def readability_js() -> Extractor:
    command = ["node", str(Path(__file__).with_name("readability_js.cjs"))]
    try:
        subprocess.run(command, input=b"", capture_output=True, check=True)
    except (OSError, subprocess.CalledProcessError) as error:
        raise UnavailableError("needs node, with @mozilla/readability and jsdom on NODE_PATH") from error

    def run(samples: Iterable[Sample]) -> Iterator[Output]:
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as node:
            for sample in samples:
                page = {"html": as_text(sample.html), "url": sample.url}
                node.stdin.write(json.dumps(page).encode() + b"\n")
                node.stdin.flush()
                yield Output(sample.id, **json.loads(node.stdout.readline()))

    return run


PEERS = {"trafilatura": trafilatura, "rs-trafilatura": rs_trafilatura, "readability.js": readability_js}


def require(module: str):
    if importlib.util.find_spec(module) is None:
        raise UnavailableError(f"needs `pip install {module.replace('_', '-')}`")
    return importlib.import_module(module)


def save(outputs: Iterable[Output], path: Path) -> None:
    lines = [json.dumps(asdict(output)) + "\n" for output in outputs]  # an interrupted run leaves no half
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(lines), encoding="utf-8")


def load(path: Path) -> list[Output]:
    return [Output(**json.loads(line)) for line in path.read_bytes().splitlines()]


def _run_timed(extract: Callable[[Sample], Output], samples: Iterable[Sample]) -> Iterator[Output]:
    samples = iter(samples)
    first = next(samples)
    _attempt(extract, first)  # loads whatever loads on first use
    for sample in chain([first], samples):
        start = time.process_time()
        output = _attempt(extract, sample)
        yield replace(output, seconds=time.process_time() - start)


def _attempt(extract: Callable[[Sample], Output], sample: Sample) -> Output:
    try:
        return extract(sample)
    except Exception as error:  # scored as an empty output, and listed in the report
        return Output(sample.id, error=repr(error))
