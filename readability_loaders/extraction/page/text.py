"""Folds white space and removes invisible characters, to make a block's text from its pieces."""

import re

from readability_loaders.extraction.kernels import plainly_folded
from readability_loaders.extraction.page.vocabulary import BREAK

_NEVER_SHOWN = "\x00-\x08\x0e-\x1b\x7f\xad\ufeff\ufff9-\ufffb\U000e0000-\U000e00ff\U000e01f0-\U000e0fff"
"""Controls, soft hyphens, byte order marks, and the tag characters in which text can be smuggled."""
_SHAPING = (
    "\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e\u2060-\u206f\u3164"
    "\ufe00-\ufe0f\uffa0\U0001d173-\U0001d17a\U000e0100-\U000e01ef"
)
"""Joiners, direction marks, fillers and variation selectors. Scripts need two at most in a row."""
_INVISIBLE_RUN = re.compile(f"[{_NEVER_SHOWN}{_SHAPING}][{_NEVER_SHOWN}{_SHAPING}]*")
_NEVER_SHOWN_RUN = re.compile(f"[{_NEVER_SHOWN}]+")
_FLAG = "\U0001f3f4"
_FLAG_TAGS = tuple(
    "".join(chr(0xE0000 + ord(letter)) for letter in f"{region}\x7f")
    for region in ("gbeng", "gbsct", "gbwls")
)
"""The only tag characters that anything draws: the flags of England, Scotland and Wales."""
_ZERO_WIDTH = "\u200b\u200c\u200d\u200e\u200f\u2060 \n\t"


def without_invisibles(text: str) -> str:
    """Keeps emoji whole, and the joiners and marks that scripts need."""
    return _INVISIBLE_RUN.sub(_needed_part, text)


def _needed_part(run: re.Match[str]) -> str:
    before, after = run.string[run.start() - 1 : run.start()], run.string[run.end() : run.end() + 1]
    if before == _FLAG and run[0].startswith(_FLAG_TAGS):
        return run[0][: len(_FLAG_TAGS[0])]
    marks = _NEVER_SHOWN_RUN.sub("", run[0])
    if (before + after).isascii():
        return marks if len(marks) == 1 and marks < "\ufe00" else ""
    if len(marks) <= 2:
        return marks
    return marks[0] if marks[0] in "\u200c\u200d\ufe0f" and not before.isascii() else ""


def fold_line(raw: str) -> str:
    """White space folded as a browser does."""
    text = plainly_folded(raw)
    if text is not None:
        return text
    text = " ".join(raw.split())
    if not _INVISIBLE_RUN.search(text):
        return text
    return " ".join(without_invisibles(text).split())


def fold(raw: str) -> str:
    """Folds white space, with a new line for each `BREAK`. Empty if nothing is visible."""
    text = "\n".join(filter(None, map(fold_line, raw.split(BREAK)))) if BREAK in raw else fold_line(raw)
    return text if text.isascii() or is_visible(text) else ""


def is_visible(text: str) -> bool:
    return bool(text.strip(_ZERO_WIDTH))
