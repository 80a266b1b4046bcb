"""Dates that the page shows, and what their labels say they are."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from readability_loaders.extraction.metadata import byline_words, markup_names
from readability_loaders.extraction.metadata.dates.parsing import DateSpan, dates_in, declared_date
from readability_loaders.extraction.metadata.headline_area import HeadlineArea
from readability_loaders.extraction.metadata.values import ELEMENT_BREAK, lazy_pattern

DateLabel = Literal["published", "updated", "other", "none"]

_LABEL_REACH = 30
_MOST_WORDS_BESIDE = 9
"""With more words around it, an unlabelled date is part of a sentence."""
_MOST_PLAIN_WORDS = {"none": 1, "published": 4, "updated": 4, "other": 0}
"""For each label, the most lower-case words, other than a byline's usual ones, beside a date."""
_MOST_FAR_DAYS = 2
"""The most dates far from the headline: published and updated. More are a list of posts or events."""
_LONGEST_DATE = 30
_OPENING_BLOCKS = 5
_PLACE = lazy_pattern(
    r"(?:[^\W\d](?:[^\W\d]|[ ./-]){1,24}(?:, [\w .]{2,12})?(?:, (?:den |le )?| vom | \(| [-–—] ))?"
)
"""Matches the place that opens a press release, as in "Berlin, "."""
_LIKE_VERSION = lazy_pattern(r"\d\d?\.\d\d?\.\d\d|\d{4}\.\d\d?\.\d\d?")
_DATE_CLASS = lazy_pattern(r"(?<![a-z])dat(?:e|um)")
_CLOCK = lazy_pattern(r"\W{1,3}(?:(?:um|at|à) )?\d\d?:\d\d")
_PADDED_LENGTHS = (len("01.02.23"), len("2023.01.02"))
_WORD_BEFORE = lazy_pattern(r"[^\W\d][ :]{0,2}$")
_FULL_STOP = lazy_pattern(r"[.:)]| ?[-–—|/]|\n")


class Dateline(NamedTuple):
    date: str
    label: DateLabel
    block: int


def near_headline(area: HeadlineArea) -> list[Dateline]:
    """The dates near the headline, in order. A `datetime` attribute wins over the element's text."""
    if not area.lines:
        return []
    visible = area.visible
    nodes = visible.tagged("time", area.header_nodes) + visible.tagged("abbr", area.header_nodes)
    marked = [line for node in area.nodes_in_lines(nodes) if (line := _of_attribute(area, node))]
    lines = []
    dated = {*area.dated_lines, *(line.block for line in marked)}
    for block in filter(dated.__contains__, area.lines):
        found = [line for line in marked if line.block == block] or list(_of_text(area, block))
        if found and _is_about_article(area, found[0]):
            lines += found
    return [line for line in lines if line.label != "other"]


def opening_date(area: HeadlineArea) -> Iterator[Dateline]:
    """The date in a press release's opening, such as "Berlin, 14 March 2023 -"."""
    if area.headline:
        first = area.headline.blocks.start
        for block, text in enumerate(area.page.texts[first : first + _OPENING_BLOCKS], first):
            date = next(dates_in(text[: 2 * _LONGEST_DATE], area.language), None)
            if not date or area.page.kinds[block] == "code" or _may_be_version(text, date, area.language):
                continue
            if _PLACE().fullmatch(text, 0, date.start) and _FULL_STOP().match(text, date.end):
                yield Dateline(date.day, "none", block)


def further_away(area: HeadlineArea, has_author: bool) -> list[Dateline]:
    """Dates further down that are marked, labelled or alone on a line. A list of dates gives none.

    Where the page has an author, such a list is a thread, and its first date is the page's.
    """
    for evidence in (_marked(area, has_author), _on_own_line(area)):
        lines: list[Dateline] = []
        for line in evidence:
            if line.label != "other":
                lines.append(line)
            if has_author and line.label in ("published", "none"):
                break
            if len({line.date[:10] for line in lines}) > _MOST_FAR_DAYS:
                return []
        if lines:
            return lines
    return []


def _marked(area: HeadlineArea, has_author: bool) -> Iterator[Dateline]:
    """Dates in `<time>` and in elements with a class like "date". Far down, those count only in a post."""
    visible = area.visible
    nodes = set(visible.tagged("time", area.article_nodes))
    is_post = has_author or area.is_thread or area.has_prose
    nodes.update(
        visible.with_class_or_id(
            markup_names.DATE_NAMES, area.article_nodes if is_post else area.header_nodes
        )
    )
    for node in sorted(nodes):
        line = _of_attribute(area, node)
        if not line and len(blocks := visible.blocks(node)) == 1 and area.is_line(blocks[0]):
            line = next(_of_text(area, blocks[0]), None)
        if line and area.is_about_article(node, line.block, in_sidebar=line.label == "published"):
            yield line


def _on_own_line(area: HeadlineArea) -> Iterator[Dateline]:
    for block, text in area.later_texts():
        if "20" in text and (len(text) <= _LONGEST_DATE or text.startswith(byline_words.DATE_LABELS)):
            for line in _of_text(area, block) if area.is_line(block) else ():
                is_bare = area.dates_of(block)[0].start == 0 and area.page.kinds[block] != "term"
                if (line.label != "none" or is_bare) and _is_about_article(area, line):
                    yield line


def _is_about_article(area: HeadlineArea, line: Dateline) -> bool:
    """Whether the date is this article's. In a sidebar, only one labelled "Published" is."""
    return area.is_about_article(
        int(area.page.nodes[line.block]), line.block, in_sidebar=line.label == "published"
    )


def _of_attribute(area: HeadlineArea, node: int) -> Dateline | None:
    visible, get = area.visible, area.page.attributes[node].get
    raw = get("datetime") or get("title") or get("content")
    date = declared_date(raw, area.language) if raw else ""
    if not date:
        return None
    before = _after_last_year(visible.text_before(node)[-_LABEL_REACH:])
    label = _first_label(visible.text(node)[:_LABEL_REACH], before, visible.class_and_id(node))
    return Dateline(date, label, visible.block_at(node))


def _of_text(area: HeadlineArea, block: int) -> Iterator[Dateline]:
    """The dates that a block spells out."""
    position = 0
    for date in area.dates_of(block):
        with_breaks = area.lines.get(block, area.page.texts[block])
        text = with_breaks.replace(ELEMENT_BREAK, " ")
        before = text[position : date.start][-_LABEL_REACH:]
        if not date.start and block and len(area.page.texts[block - 1]) < _LABEL_REACH:
            before = _after_last_year(area.page.texts[block - 1]).replace("©", "")  # a photo's credit
        label, position = _first_label(before), date.end
        if (
            _is_in_sentence(with_breaks, date, label)
            or (_may_be_version(text, date, area.language, before) and not _has_date_class(area, block))
            or area.visible.is_code_in(block, text[date.start : date.end])
        ):
            label = "other"
        yield Dateline(date.day, label, block)


def _may_be_version(text: str, date: DateSpan, language: str | None, before: str = "") -> bool:
    """Whether it is like 3.2.25 or 2023.1.2, with nothing to show that a day is meant.

    A label or a time of day shows that. So do leading zeros, except in English or after a name.
    """
    spelling, lead = text[date.start : date.end], text[: date.start]
    if not _LIKE_VERSION().fullmatch(spelling):
        return False
    if _CLOCK().match(text, date.end) or byline_words.BEFORE_DAY().search((before or lead).lower()):
        return False
    is_padded = len(spelling) in _PADDED_LENGTHS and all(len(part) > 1 for part in spelling.split("."))
    return not is_padded or (language or "en").startswith("en") or bool(_WORD_BEFORE().search(lead))


def _has_date_class(area: HeadlineArea, block: int) -> bool:
    return bool(_DATE_CLASS().search(area.visible.class_and_id(int(area.page.nodes[block]))))


def _after_last_year(text: str) -> str:
    """The text after its last year. A label before that year belongs to another date."""
    return text.rpartition("20")[2]


def _is_in_sentence(with_breaks: str, date: DateSpan, label: DateLabel) -> bool:
    """Whether the words around the date tell of something that happened on that day."""
    if with_breaks.endswith("."):  # the elements in a sentence are only its links and emphasis
        with_breaks = with_breaks.replace(ELEMENT_BREAK, " ")
    before = with_breaks[: date.start].rpartition(ELEMENT_BREAK)[2].rpartition("|")[2]
    after = with_breaks[date.end :].partition(ELEMENT_BREAK)[0].partition("|")[0]
    beside = f"{before} {after}".split()
    if label == "none" and date.start and len(beside) > _MOST_WORDS_BESIDE:
        return True
    plain = sum(word.isalpha() and word.islower() and not byline_words.is_filler(word) for word in beside)
    return plain > _MOST_PLAIN_WORDS[label] + (0 if with_breaks.endswith((".", ":")) else 1)


def _first_label(*texts: str) -> DateLabel:
    for text in map(str.lower, filter(None, texts)):
        if byline_words.OTHER_DATE().search(text):
            return "other"
        if byline_words.PUBLISHED().search(text):
            return "published"
        if byline_words.UPDATED().search(text):
            return "updated"
    return "none"
