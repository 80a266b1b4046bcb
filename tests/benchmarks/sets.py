"""The benchmark's sets. Readers of the measure-only ones live here, where training cannot reach them."""

import json
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from lxml import etree

from readability_loaders.training.corpora import (
    Sample,
    find_files,
    read_file,
    read_trafilatura,
    read_wcxb,
    site_of,
)

# The address that Mozilla's own tests give every page.
_MOZILLA_URL = "http://fakehost/test/page.html"
# The reference text is made without our own walk, so that a fault there cannot cancel itself out.
_WORD_BREAKS = (
    "address article aside blockquote br caption dd details div dl dt figcaption figure footer h1 h2 h3 h4 "
    "h5 h6 header hr li main nav ol p pre section summary table td th tr ul"
)


def read_articles(folder: Path) -> Iterator[Sample]:
    for name, record in json.loads(read_file(folder / "ground-truth.json")).items():
        html, url = read_file(folder / "html" / f"{name}.html"), record["url"]
        yield Sample(folder.name, name, url, html, site_of(url), reference=record["articleBody"])


def read_mozilla(folder: Path) -> Iterator[Sample]:
    for path in find_files(folder, "test/test-pages/*/source.html"):
        name, reference = path.parent.name, text_of(read_file(path.with_name("expected.html")))
        yield Sample(folder.name, name, _MOZILLA_URL, read_file(path), name, reference=reference)


def read_siblings(folder: Path) -> Iterator[Sample]:
    for line in read_file(folder / "cases.jsonl").splitlines():
        case = json.loads(line)
        is_promo = case["kind"] == "promo"
        yield Sample(
            folder.name,
            case["id"],
            case["url"],
            case["html"].encode(),
            site_of(case["url"]),
            page_type=case["kind"],
            with_snippets=() if is_promo else (case["text"],),
            without_snippets=(case["text"],) if is_promo else (),
        )


def text_of(html: bytes) -> str:
    """The text of a UTF-8 fragment, with words kept apart at the edges of blocks."""
    root = etree.fromstring(html, etree.HTMLParser(encoding="utf-8", huge_tree=True))
    for element in root.iter(*_WORD_BREAKS.split()):
        element.text, element.tail = f" {element.text or ''}", f" {element.tail or ''}"
    return root.xpath("string()")


READERS = {
    "article-extraction-benchmark": read_articles,
    "readability": read_mozilla,
    "siblings": read_siblings,
    "wcxb": read_wcxb,
    "trafilatura": read_trafilatura,
}
TRAINING_SETS = frozenset({"wcxb", "trafilatura"})


def read_set(corpus: Path, name: str, every: int = 1) -> Iterator[Sample]:
    return islice(READERS[name](corpus / name), 0, None, every)
