"""Small tools for building features, each a row of one value for every block."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from readability_loaders.learned.containers import running_totals
from readability_loaders.page.model import Floats, Ints, Mask

Features = dict[str, NDArray[Any]]
"""Named arrays whose last axis is the blocks. A model file refers to their rows by name."""


def for_all(size: int, *values: float) -> Floats:
    return np.array(values, dtype=np.float64)[:, None].repeat(size, axis=1)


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
    found = marked.nonzero()[0]
    places = np.empty(len(found) + 2, dtype=np.int64)
    places[0], places[1:-1], places[-1] = -1, found, len(marked)
    seen = marked.cumsum()
    return places[seen - marked], places[seen + 1]


def ranks(keys: Ints) -> Ints:
    """Each key's place among the distinct keys, in order. On a page, this is quicker than `np.unique`."""
    order = keys.argsort()
    found = np.empty(len(keys), dtype=np.int64)
    found[order] = changes(keys[order]).cumsum() - 1
    return found


def distinct(keys: Ints) -> Ints:
    keys = np.sort(keys)
    return keys[changes(keys)]


def changes(values: Ints) -> Mask:
    """Whether each value differs from the one before."""
    changed = np.empty(len(values), dtype=bool)
    changed[:1], changed[1:] = True, values[1:] != values[:-1]
    return changed


def group_totals(groups: Ints, values: Floats | Mask) -> Floats:
    """By block: the total of its group."""
    totals: Floats = np.bincount(groups, values)[groups].astype(np.float64, copy=False)
    return totals
