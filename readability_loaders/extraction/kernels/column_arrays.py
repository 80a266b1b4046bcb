"""Totals, neighbours and the like over columns by block, node or container, with numpy."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from readability_loaders.extraction.kernels.types import (
    Floats,
    Ints,
    Kinds,
    Mask,
    Matrix,
)


def for_all(size: int, *values: float) -> Floats:
    return np.array(values, dtype=np.float64)[:, None].repeat(size, axis=1)


def neighbours(values: NDArray[Any], reach: int = 1) -> Floats:
    """The values of the blocks before and after each one, and -1 past the ends."""
    size = values.shape[-1]
    padded = np.full((*values.shape[:-1], size + 2 * reach), -1.0)
    padded[..., reach : reach + size] = values
    return np.array([padded[..., shift : shift + size] for shift in range(2 * reach + 1) if shift != reach])


def window_means(values: Floats, weights: Floats, reaches: Sequence[int]) -> Floats:
    """Weighted means over so many blocks before each one, and after it."""
    running = running_totals(stack(values * weights, weights))
    here = np.arange(len(values))
    steps = np.array(reaches)[:, None]
    before = running[:, None, :-1] - running.take(here - steps, axis=1, mode="clip")
    after = running.take(here + 1 + steps, axis=1, mode="clip") - running[:, None, 1:]
    return np.array([before[0] / (before[1] + 1), after[0] / (after[1] + 1)])


def nearest(marked: Mask) -> tuple[Ints, Ints]:
    """The last marked block before each one, or -1, and the first after it, or the number of blocks."""
    found = marked.nonzero()[0]
    places = np.empty(len(found) + 2, dtype=np.int64)
    places[0], places[1:-1], places[-1] = -1, found, len(marked)
    seen = marked.cumsum()
    return places[seen - marked], places[seen + 1]


def group_totals(groups: Ints, values: Floats | Mask) -> Floats:
    """By block: the total of its group."""
    totals: Floats = np.bincount(groups, values)[groups].astype(np.float64, copy=False)
    return totals


def stack(*rows: NDArray[Any]) -> Floats:
    return np.array(rows, dtype=np.float64)


def copy_rows(matrix: Matrix, first: int, values: NDArray[Any], rows: Ints) -> None:
    """Writes these rows of `values`, whose last axis is as wide as the matrix, from the row `first` on."""
    matrix[first : first + len(rows)] = values.reshape(-1, matrix.shape[1]).take(rows, axis=0)


def running_totals(values: NDArray[Any]) -> Floats:
    """For one row or a table of them: the total before each place, and then that of the whole."""
    running = np.zeros((*values.shape[:-1], values.shape[-1] + 1))
    values.cumsum(axis=-1, dtype=np.float64, out=running[..., 1:])
    return running


def range_totals(values: NDArray[Any], starts: Ints, stops: Ints) -> Floats:
    """For one row or a table of them: the total of each range."""
    running = running_totals(values)
    totals: Floats = running.take(stops, axis=-1) - running.take(starts, axis=-1)
    return totals


def prefix_sums(values: NDArray[Any]) -> Ints:
    """`sums[stop] - sums[start]` is the total of `values[start:stop]`, for whole numbers and masks."""
    sums = np.zeros(len(values) + 1, dtype=np.int64)
    values.cumsum(out=sums[1:])
    return sums


def covered(nodes: Ints, ends: Ints) -> Mask:
    """By node: whether it is in `range(node, ends[node])` for any of `nodes`."""
    size = len(ends) + 1
    opened = np.bincount(nodes, minlength=size) - np.bincount(ends[nodes], minlength=size)
    inside: Mask = opened.cumsum()[:-1] > 0
    return inside


def inherit(values: NDArray[Any], own: Ints, jumps: list[Ints], is_most: bool) -> NDArray[Any]:
    """By block: the most or the least of the values of the containers around it. See `Containers`."""
    combine = np.maximum if is_most else np.minimum
    for jump in jumps[:-1] or jumps:
        values = combine(values, values.take(jump, axis=0))
    inherited: NDArray[Any] = combine(values, values[0]).take(own, axis=0)
    return inherited


def spans(own: Ints, jumps: list[Ints]) -> tuple[Ints, Ints]:
    """Each container's first block, and the one after its last. The arguments are as in `Containers`."""
    blocks = np.arange(len(own))
    starts, stops = np.full(len(jumps[0]), len(own)), np.zeros(len(jumps[0]), dtype=np.int64)
    for spread, edges, values in ((np.minimum.at, starts, blocks), (np.maximum.at, stops, blocks + 1)):
        spread(edges, own, values)
        for jump in jumps:
            spread(edges, jump, edges.copy())
    return starts, stops


def strongest(strengths: Floats, held: Kinds, marked: Kinds, own: Ints, jumps: list[Ints]) -> Matrix:
    """By group and block: 3 where `marked`, or else the most that a container `held` in the group has."""
    around = inherit(strengths.astype(np.float32)[:, None] * held, own, jumps, True)
    groups: Matrix = np.maximum(around, marked * np.uint8(3), out=around).T
    return groups
