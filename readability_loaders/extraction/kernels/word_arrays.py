"""Splits strings into hashed words and scores them, with numpy."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from readability_loaders.extraction.kernels.types import (
    BUCKET_BITS,
    DIGIT,
    LOWER,
    STEM,
    UNSPACED,
    UPPER,
    Floats,
    Hashes,
    Ints,
    Kinds,
)

_OFFSETS = np.arange(STEM)[:, None]
_MULTIPLIERS = (np.uint32(0x01000193) ** np.arange(1, STEM + 1, dtype=np.uint32))[:, None]


def read_characters(strings: Sequence[str], kinds: Kinds, folded: Hashes) -> tuple[Kinds, Hashes, Ints]:
    """The fields of `Characters`, from two tables by code point. Their last entry stands for all beyond."""
    text = "\0".join(strings) + "\0" * bool(strings)
    places = np.frombuffer(text.encode("utf-32-le", "replace"), dtype=np.uint32).astype(np.intp)
    sizes = np.fromiter(map(len, strings), np.int64, len(strings)) + 1
    return kinds.take(places, mode="clip"), folded.take(places, mode="clip"), sizes.cumsum() - 1


def _rows(stops: Ints) -> Ints:
    return np.arange(len(stops)).repeat(np.diff(stops, prepend=-1))


def count_kinds(kinds: Kinds, stops: Ints, width: int) -> Ints:
    """By string and kind, of which there are `width`: how many such characters it has, with its separator."""
    return np.bincount(_rows(stops) * width + kinds, minlength=len(stops) * width).reshape(-1, width)


def find_words(kinds: Kinds, stops: Ints, is_prose: bool) -> tuple[Ints, Ints, Ints]:
    """The string, start and size of each word of prose, or else of class names."""
    unspaced = kinds == UNSPACED
    inside = kinds <= (DIGIT if is_prose else UPPER)
    cuts = unspaced[1:] | unspaced[:-1] if is_prose else (kinds[1:] == UPPER) & (kinds[:-1] == LOWER)
    joined = inside[1:] & inside[:-1] & ~cuts
    first, last = inside.copy(), inside.copy()
    first[1:] &= ~joined
    last[:-1] &= ~joined
    starts = first.nonzero()[0]
    sizes = last.nonzero()[0] + 1 - starts
    sizes[unspaced[starts] & unspaced[starts + 1]] = 2
    return stops.searchsorted(starts), starts, sizes


def hash_runs(folded: Hashes, stops: Ints, length: int) -> tuple[Ints, Hashes]:
    """The row and the hash of every run of so many characters that lies in one row."""
    rows, count = _rows(stops), max(len(folded) - length + 1, 0)
    hashes = np.zeros(count, dtype=np.uint32)
    for offset in range(length):
        hashes = hashes * np.uint32(0x01000193) + folded[offset : offset + count]
    whole = rows[:count] == rows[length - 1 :]
    return rows[:count][whole], hashes[whole]


def spread_words(rows: Ints, names: Ints, bounds: Ints, buckets: Ints) -> tuple[Ints, Ints]:
    """Gives each of `rows` the words of its name, which are `buckets[bounds[name] : bounds[name + 1]]`."""
    counts = bounds[names + 1] - bounds[names]
    words = np.arange(counts.sum()) + (bounds[names] + counts - counts.cumsum()).repeat(counts)
    return rows.repeat(counts), buckets[words]


def hash_words(folded: Hashes, starts: Ints, sizes: Ints) -> Hashes:
    letters = folded.take(starts + _OFFSETS, mode="clip")
    letters *= sizes > _OFFSETS
    letters *= _MULTIPLIERS
    hashes: Hashes = letters.sum(axis=0, dtype=np.uint32)
    return hashes


def bucket(hashes: Hashes, salt: int = 0) -> Ints:
    """A place in a table of weights. `salt` keeps one use of a word apart from another."""
    mixed = (hashes + np.uint32(salt * 0x9E3779B9 & 0xFFFFFFFF)) * np.uint32(0x85EBCA6B)
    mixed ^= mixed >> np.uint32(15)
    mixed *= np.uint32(0xC2B2AE35)
    return (mixed >> np.uint32(32 - BUCKET_BITS)).astype(np.int64)


def score_rows(rows: Ints, buckets: Ints, size: int, weights: NDArray[np.float32 | np.int8]) -> Floats:
    """By column of `weights` and row: the sum of the row's weights, over the root of their number."""
    sums = np.array([np.bincount(rows, column, size) for column in weights.take(buckets, axis=0).T])
    scores: Floats = sums * (1 / np.sqrt(np.maximum(np.bincount(rows, minlength=size), 1)))
    return scores
