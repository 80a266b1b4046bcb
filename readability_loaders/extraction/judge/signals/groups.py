"""Signals from the blocks that a block belongs with: the rest of its record, or the text under it."""

import re

import numpy as np

from readability_loaders.extraction.judge.decoding import following
from readability_loaders.extraction.judge.signals.scored_page import ScoredPage
from readability_loaders.extraction.kernels import group_totals
from readability_loaders.extraction.model.hashed_words import DIGIT, STOP
from readability_loaders.extraction.page.arrays import Floats, Mask

_LONGEST_LABEL = 40
_MOST_IN_A_BOX = 4
"""Blocks."""
_HINT = -2.0
"""Log odds against `promo_threshold`, from which a block under a sponsor's name is taken for its advert."""
_SPONSOR = re.compile(
    r"(?:together|in partnership) with|(?:presented|brought to you) by|sponsored|advertisement|anzeige", re.I
)
_LONGEST_FIGURE = 40
"""Characters. A short line with a digit in a record is a price, a date or a size."""


def in_record(page: ScoredPage) -> Floats:
    """From -1 to 1: how likely the rest of the block's card, row or pair is to stay."""
    evidence = page.inputs.evidence
    weights = np.sqrt(evidence.sizes)
    own = weights * page.worth
    rest = (group_totals(evidence.records, own) - own) / (
        group_totals(evidence.records, weights) - weights + 1
    )
    return np.where(rest > 0, rest * page.benefit, rest)


def figure_in_record(page: ScoredPage) -> Floats:
    """`in_record` again for a price, a date or a size, without which a record misleads."""
    evidence = page.inputs.evidence
    is_figure = (evidence.prose.shares[DIGIT] > 0) & (evidence.lengths <= _LONGEST_FIGURE)
    return np.where(is_figure, in_record(page), 0)


def heads_text(page: ScoredPage) -> Floats:
    """From -1 to 1 for a heading: how likely the better of the two blocks under it is to stay."""
    evidence = page.inputs.evidence
    is_heading, levels = evidence.is_heading, evidence.holder_tags
    ends_section = following(is_heading) & (following(levels) <= levels)
    first = following(page.worth + 1) * ~ends_section
    second = following(following((page.worth + 1) * ~is_heading)) * ~ends_section
    heads: Floats = is_heading * (np.maximum(first, second) - 1)
    return heads


def labelled_promo(page: ScoredPage) -> Mask:
    """A few words that open a small box over a promo, or the whole box if they name a sponsor."""
    evidence, texts = page.inputs.evidence, page.inputs.page.texts
    box = evidence.containers.around[0]
    starts, stops = evidence.containers.starts[box], evidence.containers.stops[box]
    labels = (starts == np.arange(len(box))) & (stops - starts <= _MOST_IN_A_BOX) & page.has_role
    labels &= (evidence.lengths <= _LONGEST_LABEL) & (evidence.prose.last_kinds != STOP)
    found: Mask = labels & evidence.is_kind("paragraph") & following(page.promo_odds > 0)
    for label in np.flatnonzero(labels & following(page.has_role & (page.promo_odds > _HINT))).tolist():
        found[label : stops[label]] |= _SPONSOR.match(texts[label]) is not None
    return found
