"""Scans text, with the methods of `str`, `re` and numpy."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import reduce
from itertools import count
from operator import or_

import numpy as np

from readability_loaders.extraction.kernels.types import Ints

_FIRST_PAIR, _SECOND_PAIR = 1, 2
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


class WordBits:
    """Finds many words in many short strings at once. A regex over a page's classes costs half a parse.

    Each word is lower-case ASCII of three letters or more, and has some bits to report when it is found.

    Strings are searched with a space at either end, so that " word " finds only a whole name.
    """

    def __init__(self, words: Iterable[tuple[str, int]]) -> None:
        bits_of = [(word.encode(), bits) for word, bits in words]
        self._width = max(len(word) for word, _ in bits_of) + 1
        self._pairs = np.zeros(1 << 16, dtype=np.uint8)
        for word, _ in bits_of:
            self._pairs[int.from_bytes(word[:2], "little")] |= _FIRST_PAIR
            self._pairs[int.from_bytes(word[1:3], "little")] |= _SECOND_PAIR
        # In sorted order, all that begins with a word lies between it and the word with a last byte added.
        edges = sorted({word + last for word, _ in bits_of for last in (b"", b"\xff")})
        self._edges = np.array(edges, dtype=f"S{self._width}")
        from_edge = [reduce(or_, (bits for word, bits in bits_of if _opens(edge, word)), 0) for edge in edges]
        self._bits = np.array([0, *from_edge], dtype=np.int64)

    def __call__(self, strings: Sequence[str]) -> Ints:
        """For each string, the bits of all the words in it, in any letter case."""
        distinct: dict[str, int] = defaultdict(count().__next__)
        numbers = np.fromiter(map(distinct.__getitem__, strings), np.int64, len(strings))
        return self._search(distinct)[numbers]

    def _search(self, strings: Iterable[str]) -> Ints:
        # lxml holds no NUL, so that can end a string.
        text = (" " + " \0 ".join(strings) + " \0").encode(errors="replace").lower()
        padded = text + b" " * self._width
        pairs = self._pairs.take(np.ndarray(len(text), "<u2", padded, strides=(1,)))
        starts = (pairs[:-1] & (pairs[1:] >> 1)).view(np.bool_).nonzero()[0]
        windows = np.ndarray(len(text), self._edges.dtype, padded, strides=(1,))[starts]
        bits = self._bits[self._edges.searchsorted(windows, "right")]
        hits = bits.nonzero()[0]
        ends = (np.frombuffer(text, np.uint8) == 0).nonzero()[0]
        found = np.zeros(len(ends), dtype=np.int64)
        np.bitwise_or.at(found, ends.searchsorted(starts[hits]), bits[hits])
        return found


def _opens(edge: bytes, word: bytes) -> bool:
    return word <= edge < word + b"\xff"
