"""Chooses the likeliest yes-or-no answers for a sequence of blocks, where neighbours tend to agree."""

from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from readability_loaders.extraction.page.arrays import Floats, Mask

_Value = TypeVar("_Value", bound=np.generic)


def log_odds(probabilities: Floats | float) -> Floats:
    clipped = np.clip(probabilities, 1e-6, 1 - 1e-6)
    odds: Floats = np.log(clipped / (1 - clipped))
    return odds


def following(by_block: NDArray[_Value]) -> NDArray[_Value]:
    """By block: the next block's value, and zero or false for the last."""
    shifted = np.zeros(by_block.shape, by_block.dtype)
    shifted[..., :-1] = by_block[..., 1:]
    return shifted


def decode(odds: Floats, ties: Floats) -> Mask:
    """The best answers, where a yes gains the block's `odds` and differing from the next costs its `ties`.

    This is Viterbi's algorithm for two states, which needs only the difference between their scores.
    """
    tied = np.flatnonzero(ties[:-1]).tolist()
    margins, costs = odds.tolist(), ties.tolist()
    for block in tied:
        margin, cost = margins[block], costs[block]
        margins[block + 1] += cost if margin > cost else -cost if margin < -cost else margin
    for block in reversed(tied):
        margins[block] += costs[block] if margins[block + 1] >= 0 else -costs[block]
    return np.array(margins) >= 0
