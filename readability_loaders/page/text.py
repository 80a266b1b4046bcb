"""Pieces of text to a block's text."""

import re

from readability_loaders.page.vocabulary import BREAK

# Controls, soft hyphens, byte order marks, and the tag characters in which text can be smuggled past
# a reader. Tag characters also spell a few flags, such as Scotland's.
_INVISIBLE = re.compile(
    "(\U0001f3f4[\U000e0061-\U000e007a]{4,6}\U000e007f)"
    "|[\x00-\x08\x0e-\x1b\x7f\xad\ufeff\U000e0000-\U000e007f]"
)
_ZERO_WIDTH = "\u200b\u200c\u200d\u200e\u200f\u2060 \n\t"


def without_invisibles(text: str) -> str:
    return _INVISIBLE.sub(r"\1", text)


def fold_line(raw: str) -> str:
    """White space folded as a browser does."""
    text = " ".join(raw.split())
    return text if text.isprintable() else " ".join(without_invisibles(text).split())


def fold(raw: str) -> str:
    """With a new line for each `BREAK`. Empty if nothing shows."""
    text = "\n".join(filter(None, map(fold_line, raw.split(BREAK)))) if BREAK in raw else fold_line(raw)
    return text if text.isascii() or is_visible(text) else ""


def is_visible(text: str) -> bool:
    return bool(text.strip(_ZERO_WIDTH))
