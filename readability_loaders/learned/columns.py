"""Small tools for building features, each a row of one value for every block."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from readability_loaders.learned.containers import running_totals
from readability_loaders.page.model import Floats, Ints, Mask

Features = dict[str, NDArray[Any]]
"""Named arrays whose last axis is the blocks. A model file refers to their rows by name."""


def for_all(size: int, *values: float) -> Floats:
    return np.repeat(np.array(values, dtype=np.float64)[:, None], size, axis=1)


def neighbours(values: NDArray[Any], reach: int = 1) -> Floats:
    """The values of the blocks before and after each one, and -1 past the ends."""
    size = values.shape[-1]
    padded = np.full((*values.shape[:-1], size + 2 * reach), -1.0)
    padded[..., reach : reach + size] = values
    return np.array([padded[..., shift : shift + size] for shift in range(2 * reach + 1) if shift != reach])


def window_means(values: Floats, weights: Floats, reaches: tuple[int, ...]) -> Floats:
    """Weighted means over so many blocks before each one, and after it."""
    running = running_totals(np.array([values * weights, weights]))
    here = np.arange(len(values))
    steps = np.array(reaches)[:, None]
    before = running[:, None, :-1] - running.take(here - steps, axis=1, mode="clip")
    after = running.take(here + 1 + steps, axis=1, mode="clip") - running[:, None, 1:]
    return np.array([before[0] / (before[1] + 1), after[0] / (after[1] + 1)])


def nearest(marked: Mask) -> tuple[Ints, Ints]:
    """The last marked block before each one, or -1, and the first after it, or the number of blocks."""
    places = np.concatenate([[-1], np.flatnonzero(marked), [len(marked)]])
    seen = marked.cumsum()
    return places[seen - marked], places[seen + 1]


def group_totals(groups: Ints, values: Floats | Mask) -> Floats:
    """By block: the total of its group."""
    totals: Floats = np.bincount(groups, values)[groups].astype(np.float64, copy=False)
    return totals
