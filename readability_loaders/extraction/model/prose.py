"""Reads the text of the blocks into counts and hashed words."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from readability_loaders.extraction.kernels import count_kinds
from readability_loaders.extraction.kernels.types import Matrix
from readability_loaders.extraction.model import hashed_words
from readability_loaders.extraction.model.columns import changes, distinct
from readability_loaders.extraction.model.hashed_words import Bag, Characters, bucket, prose_words
from readability_loaders.extraction.page.arrays import Floats, Ints, Mask

_LONGEST_SAMPLE = 700
"""Characters of a block that are read. More would not change its verdict."""
_SHORT_BLOCK = 6
"""A block of up to this many words, such as "Share this story", is also hashed as one phrase."""
_FIRST_SALT, _WHOLE_SALT, _PAIR_SALT = 1, 2, 3


@dataclass(frozen=True)
class Prose:
    shares: Matrix
    """By kind of character and block: its share of the block."""
    first_kinds: Ints
    last_kinds: Ints
    word_counts: Floats
    capitalised: Floats
    """By block: the share of its words that begin with a capital."""
    words: Bag
    phrases: Bag
    """The words, and also each block's first word, its pairs of words, and a short block as a whole."""
    term_blocks: Ints
    term_ids: Ints
    """A term is a distinct word of the page. These two list each block's terms, as pairs of the block and an
    index into `term_buckets`.
    """
    term_buckets: Ints
    labelled: Mask
    """By label and term: whether the label has that word."""

    @classmethod
    def of(cls, texts: Sequence[str], lengths: Ints, labels: Sequence[str]) -> Self:
        """`labels` are texts about the page, such as its title, to compare the blocks with."""
        size = len(texts)
        samples = list(texts)
        for block in np.flatnonzero(lengths > _LONGEST_SAMPLE).tolist():
            samples[block] = texts[block][: _LONGEST_SAMPLE - 1] + texts[block][-1]
        characters = Characters.of([*samples, *labels])
        sampled = np.minimum(lengths, _LONGEST_SAMPLE)
        counts = count_kinds(characters.kinds, characters.stops, hashed_words.KINDS)[:size]
        counts[:, hashed_words.OTHER] -= 1  # the separator

        words = prose_words(characters)
        hashes = characters.hash(words.starts, words.sizes)
        buckets = bucket(hashes)
        end = words.rows.searchsorted(size)
        rows = words.rows[:end]
        word_counts = np.bincount(rows, minlength=size)
        capitals = np.bincount(rows, characters.kinds[words.starts[:end]] == hashed_words.UPPER, size)
        stops = characters.stops[:size]
        first_kinds, last_kinds = characters.kinds[stops - sampled], characters.kinds[stops - 1]
        phrases = _phrases(rows, hashes[:end], buckets[:end], word_counts)

        keys = distinct(buckets << 32 | words.rows)
        del characters, words, rows, hashes, buckets  # lowers the peak of memory on a huge page
        new_term = changes(keys >> 32)
        term_ids, term_rows = new_term.cumsum() - 1, keys & 0xFFFFFFFF
        of_page = term_rows < size
        labelled = np.zeros((len(labels), int(new_term.sum())), dtype=bool)
        labelled[term_rows[~of_page] - size, term_ids[~of_page]] = True
        return cls(
            shares=np.divide(counts.T, sampled, dtype=np.float32),
            first_kinds=first_kinds.astype(np.int64),
            last_kinds=last_kinds.astype(np.int64),
            word_counts=word_counts * (lengths / sampled),
            capitalised=capitals / np.maximum(word_counts, 1),
            words=Bag(phrases.rows[:end], phrases.buckets[:end], size),
            phrases=phrases,
            term_blocks=term_rows[of_page],
            term_ids=term_ids[of_page],
            term_buckets=keys[new_term] >> 32,
            labelled=labelled,
        )

    def by_block(self, by_term_use: Floats | Mask) -> Floats:
        return np.bincount(self.term_blocks, by_term_use, self.words.size).astype(np.float64, copy=False)

    def by_term(self, by_block: Floats) -> Floats:
        totals = np.bincount(self.term_ids, by_block[self.term_blocks], len(self.term_buckets))
        return totals.astype(np.float64, copy=False)


def _phrases(rows: Ints, hashes: hashed_words.Hashes, buckets: Ints, counts: Ints) -> Bag:
    first = changes(rows)
    follows = (~first).nonzero()[0]
    pairs = hashes[follows - 1] * np.uint32(31) + hashes[follows]
    short = np.flatnonzero((counts > 0) & (counts <= _SHORT_BLOCK))
    wholes = np.bincount(rows, hashes, len(counts))[short].astype(np.int64).astype(np.uint32)
    return Bag(
        np.concatenate([rows, rows[first], short, rows[follows]]),
        np.concatenate(
            [
                buckets,
                bucket(hashes[first], _FIRST_SALT),
                bucket(wholes, _WHOLE_SALT),
                bucket(pairs, _PAIR_SALT),
            ]
        ),
        len(counts),
    )
