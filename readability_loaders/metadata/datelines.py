"""Dates that the page shows, and what their labels say they are."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from readability_loaders.metadata import byline_words, markup_names
from readability_loaders.metadata.dates import dates_in, declared_date
from readability_loaders.metadata.surroundings import Surroundings
from readability_loaders.metadata.values import SEAM, lazy

Label = Literal["published", "updated", "other", "none"]

_LABEL_REACH = 30
_MOST_WORDS_BESIDE = 9
"""With more words around it, an unlabelled date is part of a sentence."""
_MOST_FAR_DAYS = 2
"""Published and updated. More are the dates of a list: of posts, reviews, releases or events."""
_LONGEST_DATE = 30
_OPENING_BLOCKS = 5
_PLACE = lazy(r"(?:[^\W\d][\w ./-]{1,24}(?:, [\w .]{2,12})?(?:, (?:den |le )?| \(| [-–—] ))?")
_FULL_STOP = lazy(r"[.:)]| ?[-–—|/]|\n")


class Dateline(NamedTuple):
    date: str
    label: Label
    block: int


def near_headline(around: Surroundings) -> list[Dateline]:
    """In the order of the lines. An element's attribute goes before its text, which it often completes."""
    visible = around.visible
    nodes = visible.tagged("time", around.near) + visible.tagged("abbr", around.near)
    marked = [line for node in around.near_nodes(nodes) if (line := _of_attribute(around, node))]
    lines = []
    for block, text in around.lines.items():
        found = [line for line in marked if line.block == block] or list(_of_text(around, block, text))
        if found and around.is_own_block(block):
            lines += found
    return [line for line in lines if line.label != "other"]


def opening_date(around: Surroundings) -> Iterator[Dateline]:
    """The date that a press release's headline or first paragraph opens with, after its place."""
    if around.headline:
        first = around.headline.blocks.start
        for block, text in enumerate(around.page.texts[first : first + _OPENING_BLOCKS], first):
            date = next(dates_in(text[: 2 * _LONGEST_DATE], around.language), None)
            if date and _PLACE().fullmatch(text, 0, date.start) and _FULL_STOP().match(text, date.end):
                yield Dateline(date.day, "none", block)


def further_away(around: Surroundings, is_signed: bool) -> list[Dateline]:
    """Dates that are marked or labelled as such, or stand on a line of their own, unless they make a list.

    Where the page has an author, such a list is a thread, and its first date is the page's.
    """
    for evidence in (_marked(around), _on_own_line(around)):
        lines: list[Dateline] = []
        for line in evidence:
            if line.label != "other":
                lines.append(line)
            if is_signed and line.label in ("published", "none"):
                break
            if len({line.date[:10] for line in lines}) > _MOST_FAR_DAYS:
                return []
        if lines:
            return lines
    return []


def _marked(around: Surroundings) -> Iterator[Dateline]:
    visible = around.visible
    nodes = {*visible.tagged("time", around.onwards), *visible.named(markup_names.DATE_NAMES, around.onwards)}
    for node in sorted(nodes):
        line = _of_attribute(around, node)
        if not line and len(blocks := visible.blocks(node)) == 1 and around.is_line(blocks[0]):
            line = next(_of_text(around, blocks[0], around.page.texts[blocks[0]]), None)
        if line and around.is_own(node, line.block):
            yield line


def _on_own_line(around: Surroundings) -> Iterator[Dateline]:
    for block, text in around.later_texts():
        if "20" in text and (len(text) <= _LONGEST_DATE or text.startswith(byline_words.DATE_LABELS)):
            for line in _of_text(around, block, text) if around.is_line(block) else ():
                is_bare = next(dates_in(text, around.language)).start == 0
                if (line.label != "none" or is_bare) and around.is_own_block(block):
                    yield line


def _of_attribute(around: Surroundings, node: int) -> Dateline | None:
    visible, get = around.visible, around.page.elements[node].get
    raw = get("datetime") or get("title") or get("content")
    date = declared_date(raw, around.language) if raw else ""
    if not date:
        return None
    before = _after_last_year(visible.text_before(node)[-_LABEL_REACH:])
    label = _first_label(visible.text(node)[:_LABEL_REACH], before, visible.names(node))
    return Dateline(date, label, visible.block_at(node))


def _of_text(around: Surroundings, block: int, seamed: str) -> Iterator[Dateline]:
    text, position = seamed.replace(SEAM, " "), 0
    for day, start, end in dates_in(text, around.language):
        before = text[position:start][-_LABEL_REACH:]
        if not start and block and len(around.page.texts[block - 1]) < _LABEL_REACH:
            before = _after_last_year(around.page.texts[block - 1])
        label = _first_label(before)
        yield Dateline(
            day, "other" if label == "none" and _is_in_sentence(seamed, start, end) else label, block
        )
        position = end


def _after_last_year(text: str) -> str:
    """A label before an earlier date is that date's."""
    return text.rpartition("20")[2]


def _is_in_sentence(seamed: str, start: int, end: int) -> bool:
    before = seamed[:start].rpartition(SEAM)[2].rpartition("|")[2]
    after = seamed[end:].partition(SEAM)[0].partition("|")[0]
    return start > 0 and before.count(" ") + after.count(" ") > _MOST_WORDS_BESIDE


def _first_label(*texts: str) -> Label:
    for text in map(str.lower, filter(None, texts)):
        if byline_words.OTHER_DATE().search(text):
            return "other"
        if byline_words.PUBLISHED().search(text):
            return "published"
        if byline_words.UPDATED().search(text):
            return "updated"
    return "none"
