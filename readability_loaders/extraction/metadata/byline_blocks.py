"""Finds the blocks that hold only the byline and date. They are dropped, so a doubtful one is omitted."""

from collections.abc import Sequence

from readability_loaders.extraction.metadata import byline_words
from readability_loaders.extraction.metadata.byline_words import is_filler
from readability_loaders.extraction.metadata.dates.datelines import Dateline
from readability_loaders.extraction.metadata.headline_area import HeadlineArea
from readability_loaders.extraction.metadata.values import ELEMENT_BREAK, lazy_pattern, words

_MOST_DATES = 2
"""A byline has two dates at most: published and updated. More are a list of releases, events or posts."""
_LONGEST_LABEL = 30
_OTHER_NUMBER = lazy_pattern(r"\d\.\d+\.\d|[$€£¥%]|\bv\d")
"""Matches a version, a price or a percentage, none of which a byline has."""


def byline_blocks(area: HeadlineArea, authors: Sequence[str], shown: Sequence[Dateline]) -> tuple[int, ...]:
    """The lines near the headline that hold an author's name or a date from `shown`, and nothing else."""
    lines = area.lines
    names = [name.lower() for name in authors]
    candidates = {block for name in names for block, text in area.lowered.items() if name in text}
    is_list = len({line.date[:10] for line in shown}) > _MOST_DATES
    candidates.update(line.block for line in shown if not is_list or line.label != "none")
    name_words = {word for name in names for word in words(name)}
    blocks = {block for block in candidates if _is_only_byline(area, block, name_words)}
    neighbours = [(block + step, step < 0) for block in blocks for step in (-1, 1)]
    blocks.update(
        block for block, is_before in neighbours if _goes_with_byline(lines.get(block, ""), is_before)
    )
    return tuple(sorted(blocks))


def _is_only_byline(area: HeadlineArea, block: int, name_words: set[str]) -> bool:
    """Whether the block holds a name or a date, and nothing that a byline would not."""
    text, dates = area.lines[block].replace(ELEMENT_BREAK, " "), area.dates_of(block)
    for date in reversed(dates):
        text = f"{text[: date.start]} {text[date.end :]}"
    found = words(text)
    rest = [word for word in found if word not in name_words]
    kind = area.page.kinds[block]
    if not rest and kind == "heading" and not found:
        return False  # a bare date as a heading opens a section
    if not rest and area.follows_prose(block) and (kind != "paragraph" or not found):
        return False  # below the first paragraphs, it may be a list item, a term or an event's date
    if not found and len(dates) > 1 and text.strip() in ("-", "–", "—"):
        return False  # a range of dates
    return bool(found or dates) and all(map(is_filler, rest)) and not _OTHER_NUMBER().search(text)


def _goes_with_byline(text: str, stands_before: bool) -> bool:
    """Whether a line next to the byline is its label, such as "Written by", or the reading time."""
    if not text or len(text) > _LONGEST_LABEL or not all(map(is_filler, words(text))):
        return False
    text = text.replace(ELEMENT_BREAK, " ").lower()
    is_label = (
        byline_words.LABEL().fullmatch(text)
        or byline_words.PUBLISHED().search(text)
        or byline_words.UPDATED().search(text)
    )
    return bool((is_label and stands_before) or byline_words.READING_TIME().search(text))
