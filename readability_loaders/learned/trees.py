"""Evaluates boosted trees with numpy, 64 blocks to a machine word."""

from dataclasses import dataclass
from functools import cached_property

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

    def log_odds(self, *matrices: Matrix, blocks: Ints | None = None) -> Floats:
        """For these blocks, or all. `matrices` are the features in order, in any number of parts."""
        starts = range(0, matrices[0].shape[1] if blocks is None else len(blocks), _BATCH)
        batches = [slice(start, start + _BATCH) for start in starts]
        sums = [
            self._sum(
                [part[:, batch] if blocks is None else part.take(blocks[batch], axis=1) for part in matrices]
            )
            for batch in batches
        ]
        return np.concatenate(sums).astype(np.float64) * LEAF_UNIT

    @cached_property
    def _levels(self) -> list[NDArray[np.intp]]:
        depth = self.leaves.shape[1].bit_length() - 1
        return [self.tests[(1 << level) - 1 : (2 << level) - 1].astype(np.intp) for level in range(depth)]

    def _sum(self, parts: list[Matrix]) -> NDArray[np.int32]:
        blocks = parts[0].shape[1]
        padded = np.zeros((sum(map(len, parts)), -(-blocks // 64) * 64), dtype=np.float32)
        np.concatenate(parts, out=padded[:, :blocks])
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
