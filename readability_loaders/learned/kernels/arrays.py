"""The kernels as operations on whole numpy arrays."""

import numpy as np
from numpy.typing import NDArray

from readability_loaders.learned.kernels.types import BUCKET_BITS, STEM, Hashes, Matrix, Trees
from readability_loaders.page.model import Floats, Ints, Mask

_OFFSETS = np.arange(STEM)[:, None]
_MULTIPLIERS = (np.uint32(0x01000193) ** np.arange(1, STEM + 1, dtype=np.uint32))[:, None]
_BATCH = 256
_TESTS_AT_ONCE = 384
_TREES_AT_ONCE = 100
"""With these, every temporary array stays in the processor's cache, which doubles the speed."""


def look_up(points: Hashes, kinds: NDArray[np.uint8], folded: Hashes) -> tuple[NDArray[np.uint8], Hashes]:
    """Each code point's entry in two tables of one length, or their last."""
    places = points.astype(np.intp)
    return kinds.take(places, mode="clip"), folded.take(places, mode="clip")


def runs(inside: Mask, cuts: Mask) -> tuple[Ints, Ints]:
    """The start and size of each run of `inside`. `cuts[place]` parts that place from the next."""
    joined = inside[1:] & inside[:-1] & ~cuts
    first, last = inside.copy(), inside.copy()
    first[1:] &= ~joined
    last[:-1] &= ~joined
    starts = first.nonzero()[0]
    return starts, last.nonzero()[0] + 1 - starts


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


def spans(own: Ints, jumps: list[Ints]) -> tuple[Ints, Ints]:
    """Each container's first block, and the one after its last. The arguments are as in `Containers`."""
    blocks = np.arange(len(own))
    starts, stops = np.full(len(jumps[0]), len(own)), np.zeros(len(jumps[0]), dtype=np.int64)
    for spread, edges, values in ((np.minimum.at, starts, blocks), (np.maximum.at, stops, blocks + 1)):
        spread(edges, own, values)
        for jump in jumps:
            spread(edges, jump, edges.copy())
    return starts, stops


def sum_leaves(trees: Trees, matrix: Matrix, blocks: Ints) -> NDArray[np.int32]:
    """For each of these blocks, the sum of the leaves that it reaches. 64 blocks share a machine word."""
    totals = np.zeros(len(blocks), dtype=np.int32)
    offsets = np.arange(0, trees.leaves.size, trees.leaves.shape[1])[:, None]
    for first in range(0, len(blocks), _BATCH):
        batch, total = blocks[first : first + _BATCH], totals[first : first + _BATCH]
        padded = matrix.take(np.resize(batch, -(-len(batch) // 64) * 64), axis=1)
        leaves = _leaves_reached(trees, _outcomes(trees, padded))[:, : len(batch)]
        for start in range(0, len(leaves), _TREES_AT_ONCE):
            some = slice(start, start + _TREES_AT_ONCE)
            total += trees.leaves.take(leaves[some] + offsets[some]).sum(axis=0, dtype=np.int32)
    return totals


def _outcomes(trees: Trees, matrix: Matrix) -> NDArray[np.uint64]:
    """By test: a bit for each block."""
    packed = [
        np.packbits(matrix.take(trees.features[some], axis=0) > trees.thresholds[some, None])
        for start in range(0, len(trees.features), _TESTS_AT_ONCE)
        for some in [slice(start, start + _TESTS_AT_ONCE)]
    ]
    return np.concatenate(packed).view(np.uint64).reshape(len(trees.features), -1)


def _leaves_reached(trees: Trees, outcomes: NDArray[np.uint64]) -> NDArray[np.uint8]:
    """By tree and block."""
    turns: list[NDArray[np.uint64]] = []
    for tests in trees.levels:
        options = outcomes.take(tests, axis=0)
        for turn in reversed(turns):  # each earlier turn rules out half of this level's nodes
            failed, passed = options[: len(options) // 2], options[len(options) // 2 :]
            passed ^= failed
            passed &= turn
            failed ^= passed
            options = failed
        turns.append(options[0])
    leaves = np.unpackbits(turns.pop().view(np.uint8))
    for turn in reversed(turns):
        leaves += leaves
        leaves += np.unpackbits(turn.view(np.uint8))
    return leaves.reshape(len(trees.leaves), -1)
