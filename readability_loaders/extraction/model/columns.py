"""Small tools for building features, each a row of one value for every block."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from readability_loaders.extraction.page.arrays import Ints, Mask

Features = dict[str, NDArray[Any]]
"""Named arrays whose last axis is the blocks. A model file refers to their rows by name."""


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
