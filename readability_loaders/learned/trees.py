"""Evaluates boosted trees with numpy, 64 blocks to a machine word."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from readability_loaders.page.model import Floats

Matrix = NDArray[np.float32]
"""By feature and block."""

LEAF_UNIT = 1 / 8192
"""Leaves are whole numbers of this, so that their sum is exact on every machine."""
_BATCH = 1024
"""Blocks at a time, which bounds memory and stays in the processor's cache."""


@dataclass(frozen=True)
class Forest:
    """Complete trees of one depth.

    On each level, the nodes reached by failing the test above come first and then those reached by passing it,
    so that bit `d` of a leaf's index is the outcome on level `d`.
    """

    features: NDArray[np.int16]
    thresholds: NDArray[np.float32]
    """The distinct tests, each `feature > threshold`."""
    tests: NDArray[np.uint16]
    """By node and tree."""
    leaves: NDArray[np.int16]
    """By tree and leaf."""

    def log_odds(self, matrix: Matrix) -> Floats:
        batches = range(0, matrix.shape[1], _BATCH)
        return np.concatenate([self._sum(matrix[:, start : start + _BATCH]) for start in batches]) * LEAF_UNIT

    @cached_property
    def _levels(self) -> list[NDArray[np.intp]]:
        depth = self.leaves.shape[1].bit_length() - 1
        return [self.tests[(1 << level) - 1 : (2 << level) - 1].astype(np.intp) for level in range(depth)]

    def _sum(self, matrix: Matrix) -> NDArray[np.int32]:
        blocks = matrix.shape[1]
        padded = np.zeros((len(matrix), -(-blocks // 64) * 64), dtype=np.float32)
        padded[:, :blocks] = matrix
        passed = padded.take(self.features, axis=0) > self.thresholds[:, None]
        outcomes = np.packbits(passed).view(np.uint64).reshape(len(passed), -1)

        trees, width = self.leaves.shape
        turns: list[NDArray[np.uint64]] = []
        leaf = np.zeros((trees, padded.shape[1]), dtype=np.uint8)
        for level, tests in enumerate(self._levels):
            options = outcomes.take(tests, axis=0)
            for turn in reversed(turns):  # each earlier turn rules out half of this level's nodes
                failed, succeeded = options[: len(options) // 2], options[len(options) // 2 :]
                succeeded ^= failed
                succeeded &= turn
                failed ^= succeeded
                options = failed
            turns.append(options[0])
            leaf += np.unpackbits(options[0].view(np.uint8)).reshape(trees, -1) * np.uint8(1 << level)
        places = leaf[:, :blocks] + np.arange(0, trees * width, width)[:, None]
        total: NDArray[np.int32] = self.leaves.take(places).sum(axis=0, dtype=np.int32)
        return total
