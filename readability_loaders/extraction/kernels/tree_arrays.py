"""Evaluates boosted trees with numpy."""

import numpy as np
from numpy.typing import NDArray

from readability_loaders.extraction.kernels.types import (
    Ints,
    Matrix,
    Trees,
)

_BATCH = 256
_TESTS_AT_ONCE = 384
_TREES_AT_ONCE = 100
"""With these, every temporary array stays in the processor's cache, which doubles the speed."""


def sum_leaves(trees: Trees, matrix: Matrix, blocks: Ints) -> Ints:
    """For each of these blocks, the sum of the leaves that it reaches. 64 blocks share a machine word."""
    totals = np.zeros(len(blocks), dtype=np.int64)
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
