"""What both versions of the kernels take."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]
Kinds = NDArray[np.uint8]
Hashes = NDArray[np.uint32]
Matrix = NDArray[np.float32]
"""By feature and block."""

LOWER, UPPER, UNSPACED, DIGIT = range(4)
"""The kinds of character that make words."""
STEM = 7
"""A word is known by this many first letters, which folds most inflections together."""
BUCKET_BITS = 17


class Trees(NamedTuple):
    """A `Forest`'s arrays, also in the forms that make it quick to evaluate."""

    features: NDArray[np.int16]
    thresholds: NDArray[np.float32]
    leaves: NDArray[np.int16]
    levels: list[NDArray[np.intp]]
    """For each level, the tests by node and tree."""
    node_offsets: NDArray[np.uint32]
    """By node: where its feature begins in a tile of 16 blocks."""
    node_thresholds: NDArray[np.float32]
    node_leaves: NDArray[np.int16]
    """By node. All trees are one heap: the roots are the nodes from `len(leaves)` on, and node `n` leads to
    `2 * n` on failing and `2 * n + 1` on passing. The leaves are counted from the first of them."""
    rows: int
    """A matrix must have this many."""
