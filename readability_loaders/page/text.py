"""Pieces of text to a block's text."""

from readability_loaders.page.vocabulary import BREAK

_SOFT_HYPHEN = "\xad"
_ZERO_WIDTH = "\u200b\u200c\u200d\u200e\u200f\u2060\ufeff \n"


def fold(raw: str) -> str:
    """White space folded as a browser does, with a new line for each `BREAK`. Empty if nothing shows."""
    if BREAK in raw:
        text = "\n".join(filter(None, [" ".join(line.split()) for line in raw.split(BREAK)]))
    else:
        text = " ".join(raw.split())
    if text.isascii():
        return text
    return text.replace(_SOFT_HYPHEN, "") if text.strip(_ZERO_WIDTH) else ""


def code_text(raw: str) -> str:
    """Exact white space, less the blank lines at either end."""
    text = raw.replace(BREAK, "\n").rstrip()
    return text[text.rfind("\n", 0, len(text) - len(text.lstrip())) + 1 :]
