"""The blocks that are the article's byline and dateline. They leave the text, so a doubt keeps a block."""

from collections.abc import Iterable, Sequence

from readability_loaders.metadata import byline_words
from readability_loaders.metadata.datelines import Dateline
from readability_loaders.metadata.dates import dates_in
from readability_loaders.metadata.months import WEEKDAYS
from readability_loaders.metadata.surroundings import LONGEST_LINE, Surroundings
from readability_loaders.metadata.values import SEAM, words

_MOST_DATES = 2
"""Published and updated. More dates are a list: of releases, events or posts."""
_LONGEST_ADJUNCT = 30


def byline_blocks(
    around: Surroundings, authors: Sequence[str], shown: Sequence[Dateline], evidence: Iterable[int | None]
) -> tuple[int, ...]:
    """`evidence` has the blocks that an author or a date was read from."""
    page, lines = around.page, around.lines
    names = [name.lower() for name in authors]
    candidates = {block for block in evidence if block is not None and block < len(page.texts)}
    candidates.update(block for block, text in lines.items() if any(name in text.lower() for name in names))
    candidates.update(line.block for line in shown)
    if len({line.date[:10] for line in shown}) > _MOST_DATES:
        candidates.difference_update(line.block for line in shown if line.label == "none")
    if around.headline:
        candidates.difference_update(around.headline.blocks)
    known = {word for name in names for word in words(name)}
    blocks = {block for block in candidates if around.is_line(block) and _is_credit(around, block, known)}
    neighbours = [(block + step, step < 0) for block in blocks for step in (-1, 1)]
    blocks.update(block for block, is_before in neighbours if _is_adjunct(lines.get(block, ""), is_before))
    return tuple(sorted(blocks))


def _is_credit(around: Surroundings, block: int, known: set[str]) -> bool:
    """Whether the block holds a name or a date, and nothing that a byline would not."""
    text = (around.lines.get(block) or around.visible.block_text(block)).replace(SEAM, " ")
    dates = list(dates_in(text, around.language))
    for date in reversed(dates):
        text = f"{text[: date.start]} {text[date.end :]}"
    found = words(text)
    rest = [word for word in found if word not in known]
    if not rest and around.page.kinds[block] == "heading" and (not found or _follows_prose(around, block)):
        return False  # a bare date or name as a heading opens a section
    if not found and len(dates) > 1 and text.strip() in ("-", "–", "—"):
        return False  # a period
    return bool(found or dates) and all(map(_is_filler, rest))


def _follows_prose(around: Surroundings, block: int) -> bool:
    start = around.headline.blocks.stop if around.headline else 0
    return any(len(text) > LONGEST_LINE for text in around.page.texts[start:block])


def _is_adjunct(text: str, stands_before: bool) -> bool:
    """A label on a line of its own, or the reading time."""
    if not text or len(text) > _LONGEST_ADJUNCT or not all(map(_is_filler, words(text))):
        return False
    text = text.replace(SEAM, " ").lower()
    is_label = (
        byline_words.LABEL().fullmatch(text)
        or byline_words.PUBLISHED().search(text)
        or byline_words.UPDATED().search(text)
    )
    return bool((is_label and stands_before) or byline_words.READING_TIME().search(text))


def _is_filler(word: str) -> bool:
    return word in byline_words.FILLERS or word in WEEKDAYS or word in byline_words.ROLES or word[0].isdigit()
