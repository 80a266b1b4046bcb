"""Dates that the page shows, and what their labels say they are."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from readability_loaders.metadata import bywords, vocabulary
from readability_loaders.metadata.dates import dates_in, declared_date
from readability_loaders.metadata.surroundings import LONGEST_LINE, Surroundings
from readability_loaders.metadata.values import SEAM

Label = Literal["published", "updated", "other", "none"]

_LABEL_REACH = 30
_MOST_WORDS_BESIDE = 9
"""With more words around it, an unlabelled date is part of a sentence."""
_MOST_BLOCKS = 600
_LONGEST_FOOTER = 100


class Dateline(NamedTuple):
    date: str
    label: Label
    block: int


def near_headline(around: Surroundings) -> list[Dateline]:
    """In the order of the lines. An element's attribute comes before its text, which it often completes."""
    visible = around.visible
    nodes = visible.tagged("time", around.near) + visible.tagged("abbr", around.near)
    marked = [line for node in around.near_nodes(nodes) if (line := _of_attribute(around, node))]
    lines = []
    for block, text in around.lines.items():
        found = [line for line in marked if line.block == block] or list(_of_text(around, block, text))
        if found and around.is_own_block(block):
            lines += found
    return [line for line in lines if line.label != "other"]


def further_away(around: Surroundings) -> Iterator[Dateline]:
    """Dates in elements that are marked as holding one, then in lines that are labelled so."""
    visible, page = around.visible, around.page
    nodes = range(around.start, len(page.ends))
    for node in sorted({*visible.tagged("time", nodes), *visible.named(vocabulary.DATE_NAMES, nodes)}):
        line = _of_attribute(around, node)
        if not line and len(blocks := visible.blocks(node)) == 1 and around.is_line(blocks[0]):
            line = next(_of_text(around, blocks[0], visible.block_text(blocks[0])), None)
        if line and line.label != "other" and around.is_own(node, line.block):
            yield line
    start = around.headline.blocks.stop if around.headline else 0
    for block, text in enumerate(page.texts[start : start + _MOST_BLOCKS], start):
        if text.startswith(vocabulary.DATE_LABELS) and len(text) <= _LONGEST_FOOTER:
            for line in _of_text(around, block, visible.block_text(block)):
                if line.label in ("published", "updated") and around.is_own_block(block):
                    yield line


def _of_attribute(around: Surroundings, node: int) -> Dateline | None:
    element, page = around.page.elements[node], around.page
    date = declared_date(
        element.get("datetime") or element.get("title") or element.get("content"), around.language
    )
    if not date:
        return None
    first = page.first_pieces[node]
    before = " ".join(" ".join(page.pieces[max(first - 3, 0) : first])[-LONGEST_LINE:].split())
    own = around.visible.text(node)[:_LABEL_REACH]
    label = _first_label(
        own, before[-_LABEL_REACH:].rstrip(" :").rpartition("20")[2], around.visible.names(node)
    )
    return Dateline(date, label, around.visible.block_at(node))


def _of_text(around: Surroundings, block: int, seamed: str) -> Iterator[Dateline]:
    text, position = seamed.replace(SEAM, " "), 0
    for day, start, end in dates_in(text, around.language):
        before = text[position:start][-_LABEL_REACH:]
        if not start and block and len(around.page.texts[block - 1]) < _LABEL_REACH:
            before = around.page.texts[block - 1].rpartition("20")[2]
        label = _first_label(before)
        if label == "none" and _is_in_sentence(seamed, start, end):
            label = "other"
        yield Dateline(day, label, block)
        position = end


def _is_in_sentence(seamed: str, start: int, end: int) -> bool:
    before = seamed[:start].rpartition(SEAM)[2].rpartition("|")[2]
    after = seamed[end:].partition(SEAM)[0].partition("|")[0]
    return before.count(" ") + after.count(" ") > _MOST_WORDS_BESIDE and start > 0


def _first_label(*texts: str) -> Label:
    for text in map(str.lower, filter(None, texts)):
        if bywords.OTHER_DATE().search(text):
            return "other"
        if bywords.PUBLISHED().search(text):
            return "published"
        if bywords.UPDATED().search(text):
            return "updated"
    return "none"
