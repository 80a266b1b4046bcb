"""The benchmark's sets. Readers of the measure-only ones live here, where training cannot reach them."""

import json
import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from pathlib import Path

from lxml import etree

from readability_loaders.extraction.page import flatten
from readability_loaders.extraction.parse import parse
from readability_loaders.roles import CONTENT, PROMOS, ROLES
from readability_loaders.training.block_labels import read_whole_pages, whole_roles_of
from readability_loaders.training.corpora import (
    Sample,
    find_files,
    manuals_script,
    read_facts,
    read_file,
    read_trafilatura,
    read_wcxb,
    read_world,
    site_of,
    site_of_manual,
)

# The address that Mozilla's own tests give every page.
_MOZILLA_URL = "http://fakehost/test/page.html"
# The reference text is made without our own walk, so that a fault there cannot cancel itself out.
_WORD_BREAKS = (
    "address article aside blockquote br caption dd details div dl dt figcaption figure footer h1 h2 h3 h4 "
    "h5 h6 header hr li main nav ol p pre section summary table td th tr ul"
)
_SHORTEST_PARAGRAPH = 80
_CLASS_ATTRIBUTE = re.compile(rb"""(\sclass\s*=\s*)(?:"([^"<>]*)"|'([^'<>]*)'|([\w-]+))""", re.I)


@dataclass(frozen=True, slots=True)
class LabelledPage(Sample):
    blocks: tuple[tuple[str, str], ...] = ()
    """Each labelled block's label and text."""


@dataclass(frozen=True, slots=True)
class ManualPage(Sample):
    measure: Callable[..., Counter] | None = None
    """The corpus's own counts for an output's text, title, authors and date."""


def read_articles(folder: Path) -> Iterator[Sample]:
    for name, record in json.loads(read_file(folder / "ground-truth.json")).items():
        html, url = read_file(folder / "html" / f"{name}.html"), record["url"]
        yield Sample(folder.name, name, url, html, site_of(url), reference=record["articleBody"])


def read_mozilla(folder: Path) -> Iterator[Sample]:
    for path in find_files(folder, "test/test-pages/*/source.html"):
        name, reference = path.parent.name, text_of(read_file(path.with_name("expected.html")))
        html = read_file(path).decode()  # all are saved as UTF-8, whatever they declare
        yield Sample(folder.name, name, _MOZILLA_URL, html, name, reference=reference)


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


def read_promos(folder: Path) -> Iterator[Sample]:
    """The pages of the other sets, in the folders beside this one, that have labelled blocks."""
    blocks = defaultdict(lambda: defaultdict(list))
    for row in map(json.loads, read_file(folder / "blocks.jsonl").splitlines()):
        blocks[row["corpus"]][row["page"]].append((row["label"], row["text"]))
    for name, pages in blocks.items():
        for sample in read_set(folder.parent, name):
            if sample.id in pages:
                yield LabelledPage(
                    folder.name, f"{name}/{sample.id}", sample.url, sample.html, sample.site, name,
                    blocks=tuple(pages[sample.id]),
                )  # fmt: skip


def read_whole_articles(folder: Path) -> Iterator[Sample]:
    """The articles whose every block is labelled, with their promos, paragraphs and captions."""
    labels = read_whole_pages()
    for name in ("wcxb", "trafilatura", "world"):
        for sample in read_set(folder.parent, name):
            given = labels.get((name, sample.id.removesuffix(".html")))
            if given and sample.page_type in (None, "article", "fundus", "magic-html"):
                page = flatten(parse(sample.html))
                blocks = [
                    ("paragraph" if role == CONTENT and _is_paragraph(kind, text) else ROLES[role], text)
                    for role, kind, text in zip(
                        whole_roles_of(page, given), page.kinds, page.texts, strict=True
                    )
                    if role in (CONTENT, *PROMOS)
                ]
                yield LabelledPage(
                    folder.name, f"{name}/{sample.id}", sample.url, sample.html, sample.site, name,
                    blocks=tuple(blocks),
                )  # fmt: skip


def _is_paragraph(kind: str, text: str) -> bool:
    return kind == "caption" or (kind != "heading" and len(text) >= _SHORTEST_PARAGRAPH)


def read_questions(folder: Path) -> Iterator[Sample]:
    """The pages of WCXB that have questions, with the answers as their facts."""
    answers = defaultdict(list)
    for row in map(json.loads, read_file(folder / "questions.jsonl").splitlines()):
        answers[row["page"]].append(row["answer"])
    for sample in read_wcxb(folder.parent / "wcxb"):
        if sample.id in answers:
            facts = {"answers": answers[sample.id]}
            yield Sample(
                folder.name, sample.id, sample.url, sample.html, sample.site, sample.page_type, facts=facts
            )


def read_world_by_source(folder: Path) -> Iterator[Sample]:
    records = map(json.loads, read_file(folder / "pages.jsonl").splitlines())
    for record, sample in zip(records, read_world(folder), strict=True):
        yield replace(sample, page_type="forum" if sample.page_type == "forum" else record["from"])


def read_manual_pages(folder: Path) -> Iterator[Sample]:
    script = manuals_script(folder)

    def measure(page, *output):
        return script["measure"](page, script["Output"](*output))

    for manual in script["SITES"]:
        for page in script["pages"](manual):
            yield ManualPage(
                folder.name, page.id, None, page.raw, site_of_manual(manual.name), manual.name, page.text,
                measure=partial(measure, page),
            )  # fmt: skip


def read_hashed(folder: Path) -> Iterator[Sample]:
    """Each article and manual page, and then the same page with a hash in place of every class name."""
    for name in ("article-extraction-benchmark", "manuals"):
        for sample in read_set(folder.parent, name):
            plain = Sample(folder.name, sample.id, sample.url, sample.html, sample.site, name)
            yield plain
            yield replace(plain, id=f"hashed/{plain.id}", html=_CLASS_ATTRIBUTE.sub(_hashed, plain.html))


def _hashed(attribute: re.Match[bytes]) -> bytes:
    names = (attribute[2] or attribute[3] or attribute[4] or b"").split()
    return b'%s"%s"' % (attribute[1], b" ".join(b"_%x" % zlib.adler32(name * 3) for name in names))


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
    "world": read_world_by_source,
    "manuals": read_manual_pages,
    "promos": read_promos,
    "facts": read_facts,
    "questions": read_questions,
    "whole-articles": read_whole_articles,
    "hashed": read_hashed,
}
TRAINING_SETS = frozenset(READERS) - {"article-extraction-benchmark", "readability", "siblings"}
"""Some or all of their pages were trained on."""


def read_set(corpus: Path, name: str, every: int = 1) -> Iterator[Sample]:
    return islice(READERS[name](corpus / name), 0, None, every)
