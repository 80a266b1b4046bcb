"""The blocks that are the article's byline and dateline. They leave the text, so any doubt keeps one."""

from collections.abc import Sequence

from readability_loaders.extraction.metadata import byline_words
from readability_loaders.extraction.metadata.byline_words import is_filler
from readability_loaders.extraction.metadata.dates.datelines import Dateline
from readability_loaders.extraction.metadata.headline_area import Surroundings
from readability_loaders.extraction.metadata.values import ELEMENT_BREAK, lazy_pattern, words

_MOST_DATES = 2
"""Published and updated. More dates are a list: of releases, events or posts."""
_LONGEST_LABEL = 30
_OTHER_NUMBER = lazy_pattern(r"\d\.\d+\.\d|[$€£¥%]|\bv\d")
"""A version, a price or a share. The numbers in a byline are times of day, minutes and counts."""


def byline_blocks(around: Surroundings, authors: Sequence[str], shown: Sequence[Dateline]) -> tuple[int, ...]:
    """The lines near the headline that hold an author's name or a date from `shown`, and nothing else."""
    lines = around.lines
    names = [name.lower() for name in authors]
    candidates = {block for name in names for block, text in around.lowered.items() if name in text}
    is_list = len({line.date[:10] for line in shown}) > _MOST_DATES
    candidates.update(line.block for line in shown if not is_list or line.label != "none")
    name_words = {word for name in names for word in words(name)}
    blocks = {block for block in candidates if _is_only_byline(around, block, name_words)}
    neighbours = [(block + step, step < 0) for block in blocks for step in (-1, 1)]
    blocks.update(
        block for block, is_before in neighbours if _goes_with_byline(lines.get(block, ""), is_before)
    )
    return tuple(sorted(blocks))


def _is_only_byline(around: Surroundings, block: int, name_words: set[str]) -> bool:
    """Whether the block holds a name or a date, and nothing that a byline would not."""
    text, dates = around.lines[block].replace(ELEMENT_BREAK, " "), around.dates_of(block)
    for date in reversed(dates):
        text = f"{text[: date.start]} {text[date.end :]}"
    found = words(text)
    rest = [word for word in found if word not in name_words]
    kind = around.page.kinds[block]
    if not rest and kind == "heading" and not found:
        return False  # a bare date as a heading opens a section
    if not rest and around.follows_prose(block) and (kind != "paragraph" or not found):
        return False  # so far down, it may be an item of a list, a term or the day of an event
    if not found and len(dates) > 1 and text.strip() in ("-", "–", "—"):
        return False  # a period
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
