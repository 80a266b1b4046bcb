# cython: boundscheck=False, wraparound=False
"""`sum_leaves` as plain loops. Compiled, they check no index, so it checks its arguments first."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from readability_loaders.learned.kernels.loops import flat
from readability_loaders.learned.kernels.types import Matrix, Trees
from readability_loaders.page.model import Ints

_LANES = 16
"""Blocks that go down a tree side by side, so that none waits for another's comparison."""


def sum_leaves(trees: Trees, matrix: Matrix, blocks: Ints) -> NDArray[np.int32]:
    if len(matrix) < trees.rows or (len(blocks) and not 0 <= blocks.min() <= blocks.max() < matrix.shape[1]):
        raise IndexError("The matrix lacks some of these features or blocks.")
    size, width, rows, lanes = len(blocks), matrix.shape[1], trees.rows, _LANES
    totals = np.zeros(size + lanes, np.int32)
    values, block_of = flat(matrix, np.float32), flat(blocks, np.int64)
    features, thresholds = flat(trees.node_features, np.int16), flat(trees.node_thresholds, np.float32)
    leaves, total_of = flat(trees.leaves, np.int16), totals.data
    tile, paths = flat(np.zeros(rows * lanes, np.float32), np.float32), np.zeros(lanes, np.int64).data
    for first in range(0, size, _LANES):
        for row in range(rows):
            for lane in range(min(lanes, size - first)):
                tile[row * lanes + lane] = values[row * width + block_of[first + lane]]
        _descend(features, thresholds, leaves, len(trees.levels), tile, paths, total_of[first:])
    return totals[:size]


def _descend(
    features: Any, thresholds: Any, leaves: Any, depth: int, tile: Any, paths: Any, totals: Any
) -> None:
    """Adds to `totals` the leaves that a tile's blocks reach. A path has a bit for each turn so far."""
    width = 1 << depth
    for tree in range(len(leaves) >> depth):
        for lane in range(_LANES):
            paths[lane] = 0
        for level in range(depth):
            turn = 1 << level
            first = tree * (width - 1) + turn - 1
            for lane in range(_LANES):
                node = first + paths[lane]
                paths[lane] += turn * (tile[features[node] * _LANES + lane] > thresholds[node])
        for lane in range(_LANES):
            totals[lane] += leaves[tree * width + paths[lane]]
