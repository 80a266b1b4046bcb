"""Holds the values of a model's features for one page, and runs trees on them."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from readability_loaders.extraction.kernels import copy_rows
from readability_loaders.extraction.model.trees import Forest
from readability_loaders.extraction.page.arrays import Floats, Ints

BLOCKS_AT_ONCE = 20_000
"""The features of one block take about 1.5 kB, so a page with more blocks is scored in slices."""


class WholeValues:
    """One matrix, by feature and block."""

    def __init__(self, features: int, blocks: int) -> None:
        self._matrix = np.zeros((features, blocks), dtype=np.float32)

    def write(self, first_row: int, array: NDArray[Any], source_rows: Ints) -> None:
        copy_rows(self._matrix, first_row, array, source_rows)

    def probabilities(self, forest: Forest, blocks: Ints) -> Floats:
        return forest.probabilities(self._matrix, blocks)


class SlicedValues:
    """Gives the same probabilities as `WholeValues` in a quarter of the memory or less.

    Trees only compare a value with thresholds. So a value is stored as the number of thresholds that it
    passes, and a feature that is the same for every block as one number.
    """

    def __init__(self, features: int, blocks: int, forests: Sequence[Forest]) -> None:
        rows = np.concatenate([forest.features for forest in forests])
        thresholds = np.concatenate([forest.thresholds for forest in forests])
        endless = np.array([np.inf], dtype=np.float32)
        self._steps = [np.union1d(thresholds[rows == row], endless) for row in range(features)]
        self._ranks: list[NDArray[Any]] = [np.broadcast_to(0, blocks)] * features

    def write(self, first_row: int, array: NDArray[Any], source_rows: Ints) -> None:
        by_row = array.reshape(-1, array.shape[-1])
        for row, source in enumerate(source_rows.tolist(), first_row):
            steps = self._steps[row]
            ranks = steps.searchsorted(by_row[source].astype(np.float32)) % len(steps)  # NaN passes no test
            ranks = ranks.astype(np.min_scalar_type(len(steps)))
            self._ranks[row] = np.broadcast_to(ranks[0], len(ranks)) if (ranks == ranks[0]).all() else ranks

    def probabilities(self, forest: Forest, blocks: Ints) -> Floats:
        found = np.empty(len(blocks))
        for start in range(0, len(blocks), BLOCKS_AT_ONCE):
            part = slice(start, start + BLOCKS_AT_ONCE)
            rows = [steps[ranks[blocks[part]]] for steps, ranks in zip(self._steps, self._ranks, strict=True)]
            found[part] = forest.probabilities(np.array(rows))
        return found


Values = WholeValues | SlicedValues


def values_for(features: int, blocks: int, forests: Sequence[Forest]) -> Values:
    return (
        WholeValues(features, blocks) if blocks <= BLOCKS_AT_ONCE else SlicedValues(features, blocks, forests)
    )
