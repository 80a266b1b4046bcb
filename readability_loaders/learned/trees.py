"""Evaluates boosted trees with numpy, 64 blocks to a machine word."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from readability_loaders.page.model import Floats, Ints

Matrix = NDArray[np.float32]
"""By feature and block."""

LEAF_UNIT = 1 / 8192
"""Leaves are whole numbers of this, so that their sum is exact on every machine."""
_BATCH = 256
_TESTS_AT_ONCE = 384
_TREES_AT_ONCE = 100
"""With these, every temporary array stays in the processor's cache, which doubles the speed."""


@dataclass(frozen=True)
class Forest:
    """Complete trees of one depth.

    On each level, the nodes reached by failing the test above come before those reached by passing it,
    so that bit `d` of a leaf's index is the outcome on level `d`.
    """

    features: NDArray[np.int16]
    thresholds: NDArray[np.float32]
    """The distinct tests, each `feature > threshold`."""
    tests: NDArray[np.uint16]
    """By node and tree."""
    leaves: NDArray[np.int16]
    """By tree and leaf."""
    names: NDArray[np.str_]
    """The features that the numbers in `features` stand for."""

    def reading_from(self, rows: Mapping[str, int]) -> Self:
        """The same trees, for a matrix that has each feature in the given row."""
        moved = np.array([rows[name] for name in self.names.tolist()], dtype=np.int16)
        return replace(self, features=moved[self.features], names=np.array(list(rows)))

    def probabilities(self, matrix: Matrix, blocks: Ints | None = None) -> Floats:
        return probability(self.log_odds(matrix, blocks))

    def log_odds(self, matrix: Matrix, blocks: Ints | None = None) -> Floats:
        """For these blocks, or all."""
        blocks = np.arange(matrix.shape[1]) if blocks is None else blocks
        sums = np.zeros(len(blocks))
        for start in range(0, len(blocks), _BATCH):
            sums[start : start + _BATCH] = self._sum(matrix, blocks[start : start + _BATCH])
        return sums * LEAF_UNIT

    @cached_property
    def _levels(self) -> list[NDArray[np.intp]]:
        depth = self.leaves.shape[1].bit_length() - 1
        return [self.tests[(1 << level) - 1 : (2 << level) - 1].astype(np.intp) for level in range(depth)]

    def _sum(self, matrix: Matrix, batch: Ints) -> NDArray[np.int32]:
        blocks = len(batch)
        padded = matrix.take(np.resize(batch, -(-blocks // 64) * 64), axis=1)
        leaves = self._leaves_reached(self._outcomes(padded))[:, :blocks]
        offsets = np.arange(0, self.leaves.size, self.leaves.shape[1])[:, None]
        total = np.zeros(blocks, dtype=np.int32)
        for start in range(0, len(leaves), _TREES_AT_ONCE):
            some = slice(start, start + _TREES_AT_ONCE)
            total += self.leaves.take(leaves[some] + offsets[some]).sum(axis=0, dtype=np.int32)
        return total

    def _outcomes(self, matrix: Matrix) -> NDArray[np.uint64]:
        """By test: a bit for each block."""
        packed = [
            np.packbits(matrix.take(self.features[some], axis=0) > self.thresholds[some, None])
            for start in range(0, len(self.features), _TESTS_AT_ONCE)
            for some in [slice(start, start + _TESTS_AT_ONCE)]
        ]
        return np.concatenate(packed).view(np.uint64).reshape(len(self.features), -1)

    def _leaves_reached(self, outcomes: NDArray[np.uint64]) -> NDArray[np.uint8]:
        """By tree and block."""
        turns: list[NDArray[np.uint64]] = []
        for tests in self._levels:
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
        return leaves.reshape(len(self.leaves), -1)


def probability(log_odds: Floats) -> Floats:
    # Rounded, so that the last bit of one machine's `exp` cannot tip a test in the second stage.
    probabilities: Floats = np.round(1 / (1 + np.exp(-np.clip(log_odds, -30, 30))), 6)
    return probabilities
