"""Splits many strings into hashed words at once, in any script, without a Python loop over words."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from readability_loaders.extraction import kernels
from readability_loaders.extraction.kernels import types
from readability_loaders.extraction.kernels.types import BUCKET_BITS
from readability_loaders.extraction.kernels.types import Hashes as Hashes
from readability_loaders.extraction.page.arrays import Ints

# Kinds of character. Those up to DIGIT make words.
LOWER, UPPER, UNSPACED, DIGIT = types.LOWER, types.UPPER, types.UNSPACED, types.DIGIT
SPACE, COMMA, STOP, QUESTION, BANG, COLON, QUOTE, MONEY, DIVIDER, BRACKET = range(4, 14)
RIGHTS, ELLIPSIS, NEWLINE, OTHER = range(14, 18)
KINDS = 18

_MARKS = {
    SPACE: " \t",
    COMMA: ",،、，;；",
    STOP: ".。।۔",
    QUESTION: "?？؟",
    BANG: "!！",
    COLON: ":：",
    QUOTE: '"“”„«»「」',
    MONEY: "$€£¥₹₩₽%",
    DIVIDER: "|·•/>›→-–—",
    BRACKET: "()[]{}（）",
    RIGHTS: "©®™@",
    ELLIPSIS: "…",
    NEWLINE: "\n",
}
# Combining marks and Indic vowel signs, which `isalpha` leaves out.
_SIGNS = ((0x300, 0x370), (0x64B, 0x660), (0x900, 0x964), (0x980, 0xE00))
# Thai and Lao, kana, Han: written without spaces, so each pair of characters stands in for a word.
_UNSPACED = ((0xE00, 0xF00), (0x3040, 0x3100), (0x3400, 0xA000))
_CASED = 0x2000
_PLANE = 0x10000


@cache
def _tables() -> tuple[NDArray[np.uint8], Hashes]:
    """By code point: its kind, and the code point that it is hashed as."""
    folded = np.arange(_PLANE, dtype=np.uint32)
    kinds = np.where(np.char.isalpha(folded.view("U1")), LOWER, OTHER).astype(np.uint8)
    lowered = np.array([ord(chr(point).lower()[0]) for point in range(_CASED)], dtype=np.uint32)
    kinds[:_CASED][lowered != folded[:_CASED]] = UPPER
    folded[:_CASED] = lowered
    for kind, ranges in ((LOWER, _SIGNS), (UNSPACED, _UNSPACED)):
        for start, stop in ranges:
            kinds[start:stop] = kind
    kinds[ord("0") : ord("9") + 1] = DIGIT
    folded[ord("0") : ord("9") + 1] = ord("0")
    for kind, marks in _MARKS.items():
        kinds[[ord(mark) for mark in marks]] = kind
    return kinds, folded


class Characters(NamedTuple):
    """Strings laid end to end, each followed by one separator."""

    kinds: NDArray[np.uint8]
    folded: Hashes
    stops: Ints
    """By string: the place of its separator."""

    @classmethod
    def of(cls, strings: Sequence[str]) -> "Characters":
        return cls(*kernels.read_characters(strings, *_tables()))

    def hash(self, starts: Ints, sizes: Ints) -> Hashes:
        return kernels.hash_words(self.folded, starts, sizes)


class Words(NamedTuple):
    rows: Ints
    starts: Ints
    sizes: Ints


def prose_words(characters: Characters) -> Words:
    return Words(*kernels.find_words(characters.kinds, characters.stops, True))


def name_words(characters: Characters) -> Words:
    """The parts of class names and ids: `postBody_v2` has "post", "body" and "v"."""
    return Words(*kernels.find_words(characters.kinds, characters.stops, False))


BUCKETS = 1 << BUCKET_BITS
bucket = kernels.bucket
_MOST_WORDS_AT_ONCE = 200_000
"""A bag with more words is scored one column at a time, to save memory."""


class Bag(NamedTuple):
    """Sparse rows of hashed words, for a linear model."""

    rows: Ints
    buckets: Ints
    size: int

    @property
    def scales(self) -> NDArray[np.float64]:
        """The factor for each row's summed weights. With it, a score grows as the root of the word count."""
        return 1 / np.sqrt(np.maximum(np.bincount(self.rows, minlength=self.size), 1))

    def score(self, weights: NDArray[np.float32 | np.int8]) -> NDArray[np.float64]:
        scores: NDArray[np.float64] = kernels.score_rows(*self, weights[:, None])[0]
        return scores

    def score_columns(self, weights: NDArray[np.int8]) -> NDArray[np.float64]:
        """By column of `weights` and row."""
        if len(self.rows) > _MOST_WORDS_AT_ONCE:
            return np.array([self.score(column) for column in weights.T])
        return kernels.score_rows(*self, weights)
