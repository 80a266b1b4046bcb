"""Scans text, with the methods of `str` and `re`."""

import re
from collections.abc import Sequence

import numpy as np

from readability_loaders.kernels.types import Ints

_PLAIN = re.compile("[ -~\xa1-\xac\xae-\u02ff\u0370-\u05ff\u2010-\u2027]*")


def plainly_folded(raw: str) -> str | None:
    """With each run of white space as one space and none at the ends, if the rest is all plain characters.

    Those are the visible ones of the Latin, Greek, Cyrillic and Hebrew scripts, with their punctuation.
    """
    text = " ".join(raw.split())
    return text if (text.isprintable() if text.isascii() else _PLAIN.fullmatch(text)) else None


def stripped_lengths(texts: Sequence[str]) -> Ints:
    return np.fromiter(map(len, map(str.strip, texts)), np.int64, len(texts))


class WordFinder:
    def __init__(self, words: Sequence[str]) -> None:
        """Each is ASCII, and has three characters or more."""
        self._pattern = re.compile("|".join(map(re.escape, words)))

    def find(self, text: str) -> list[str]:
        """The words in the text from left to right, without overlaps."""
        return self._pattern.findall(text)


class ValueFinder:
    def __init__(self, pattern: str, openings: Sequence[str]) -> None:
        """The pattern matches a colon, any white space, and then a value with one of these openings.

        Each opening has one to three ASCII characters.
        """
        self._pattern = re.compile(pattern)

    def search(self, css: str, start: int, stop: int) -> re.Match[str] | None:
        return self._pattern.search(css, start, stop)


class NameIndex:
    """For a style sheet in which many names such as `.class` and `#id` are looked up."""

    def __init__(self, css: str) -> None:
        self._css = css

    def find(self, name: str, start: int) -> int:
        return self._css.find(name, start)
