"""Chooses the likeliest run of yes-or-no answers for a sequence of blocks, where neighbours tend to agree."""

import numpy as np

from readability_loaders.page.model import Floats, Mask


def log_odds(probabilities: Floats | float) -> Floats:
    clipped = np.clip(probabilities, 1e-6, 1 - 1e-6)
    odds: Floats = np.log(clipped / (1 - clipped))
    return odds


def decode(odds: Floats, ties: Floats) -> Mask:
    """The answers that gain most: a yes gains the block's `odds`, and differing from the next costs its `ties`.

    This is Viterbi's algorithm for two states, which needs only the difference between their scores.
    """
    tied = np.flatnonzero(ties[:-1]).tolist()
    margins, costs = odds.tolist(), ties.tolist()
    for block in tied:
        margins[block + 1] += max(-costs[block], min(costs[block], margins[block]))
    for block in reversed(tied):
        margins[block] += costs[block] if margins[block + 1] >= 0 else -costs[block]
    return np.array(margins) >= 0
