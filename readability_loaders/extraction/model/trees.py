"""Evaluates boosted trees."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from readability_loaders.extraction import kernels
from readability_loaders.extraction.kernels.types import Matrix as Matrix
from readability_loaders.extraction.kernels.types import Trees
from readability_loaders.extraction.page.arrays import Floats, Ints

LEAF_UNIT = 1 / 8192
"""Leaves are whole numbers of this, so that their sum is exact on every machine."""
_MOST_LEAVES = 256
"""The numpy kernel holds the index of a leaf in one byte."""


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

    def __post_init__(self) -> None:
        """The compiled kernel follows these indexes unchecked, so a damaged file must fail here."""
        trees, leaves = self.leaves.shape
        if not (trees and 1 < leaves <= _MOST_LEAVES and leaves.bit_count() == 1):
            raise ValueError("The trees are not complete.")
        for array, dtype, shape in (
            (self.features, np.int16, (len(self.thresholds),)),
            (self.thresholds, np.float32, (len(self.features),)),
            (self.tests, np.uint16, (leaves - 1, trees)),
            (self.leaves, np.int16, (trees, leaves)),
            (self.names, self.names.astype(str).dtype, (len(self.names),)),
        ):
            if array.dtype != dtype or array.shape != shape:
                raise ValueError("An array of the trees has the wrong type or shape.")
        is_named = (self.features >= 0) & (self.features < len(self.names))
        if not is_named.all() or self.tests.max() >= len(self.features) or np.isnan(self.thresholds).any():
            raise ValueError("A tree has a test that does not exist.")

    def reading_from(self, rows: Mapping[str, int]) -> Self:
        """The same trees, for a matrix that has each feature in the given row."""
        moved = np.array([rows[name] for name in self.names.tolist()], dtype=np.int16)
        return replace(self, features=moved[self.features], names=np.array(list(rows)))

    def probabilities(self, matrix: Matrix, blocks: Ints | None = None) -> Floats:
        return probability(self.log_odds(matrix, blocks))

    def log_odds(self, matrix: Matrix, blocks: Ints | None = None) -> Floats:
        """For these blocks, or all."""
        blocks = np.arange(matrix.shape[1]) if blocks is None else blocks
        return kernels.sum_leaves(self._trees, matrix, blocks).astype(np.float64) * LEAF_UNIT

    @cached_property
    def _trees(self) -> Trees:
        depth = self.leaves.shape[1].bit_length() - 1
        levels = [self.tests[(1 << level) - 1 : (2 << level) - 1].astype(np.intp) for level in range(depth)]
        # Read as unsigned, a negative index asks for more rows than any matrix has, and is refused.
        rows = int(self.features.astype(np.uint16).max(initial=0)) + 1
        heap = np.concatenate([np.zeros(len(self.leaves), np.intp), *(_as_heap(tests.T) for tests in levels)])
        return Trees(
            self.features,
            self.thresholds,
            np.ascontiguousarray(self.leaves, np.int16),
            levels,
            self.features.take(heap).astype(np.uint32) * 16,
            self.thresholds.take(heap).astype(np.float32),
            _as_heap(self.leaves).astype(np.int16),
            rows,
        )


def _as_heap(level: NDArray[Any]) -> NDArray[Any]:
    """One level, by tree and node, as one row in which the latest outcome is the lowest bit of an index."""
    depth = level.shape[1].bit_length() - 1
    return level.reshape(len(level), *[2] * depth).transpose(0, *range(depth, 0, -1)).ravel()


def probability(log_odds: Floats) -> Floats:
    # Rounded, so that the last bit of one machine's `exp` cannot tip a test in the second stage.
    probabilities: Floats = (1 / (1 + np.exp(-np.minimum(np.maximum(log_odds, -30), 30)))).round(6)
    return probabilities
