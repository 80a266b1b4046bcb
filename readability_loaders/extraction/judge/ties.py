"""Ties between neighbours, which make a list, a record or a promo's box share one verdict.

A tie is what it costs, in the units of a block's margin, to give a block and the next different verdicts.
"""

import numpy as np

from readability_loaders.extraction.judge.decoding import following
from readability_loaders.extraction.judge.signals.scored_page import ScoredPage
from readability_loaders.extraction.model.evidence import Evidence
from readability_loaders.extraction.model.hashed_words import COLON
from readability_loaders.extraction.page.arrays import Floats, Mask

_SIBLING_TIE = 0.15
_LIST_TIE = 1.0
_RECORD_TIE = 0.5
_CAPTION_TIE = 3.0
_LEAD_IN_TIE = 1.0
"""Between a line that ends in a colon and the list that it introduces."""
_PROMO_BOX_TIE = 1.0
_LONGEST_PROMO_BOX = 600
"""Characters."""


def ties_of(page: ScoredPage) -> Floats:
    """By block: its tie to the next."""
    evidence = page.inputs.evidence
    around = evidence.containers.around
    near, next_near = around[0], following(around[0])
    together = near == next_near
    nested = together | (around[1:3] == next_near).any(axis=0) | (following(around[1:3]) == near).any(axis=0)
    is_item, is_text = evidence.is_kind("list_item", "term", "definition"), ~evidence.is_heading
    before_item = following(is_item)
    ties: Floats = (
        _SIBLING_TIE * (together & is_text & following(is_text))
        + _LIST_TIE * (nested & is_item & before_item)
        + _RECORD_TIE * (evidence.records == following(evidence.records))
        + _CAPTION_TIE * (together & evidence.is_kind("caption") & following(evidence.is_kind("table")))
        + _LEAD_IN_TIE * ((evidence.prose.last_kinds == COLON) & before_item)
    )
    is_promo = page.promo_odds > 0
    if is_promo.any():
        in_box = _share_a_small_container(evidence) & page.has_role & following(page.has_role)
        ties += _PROMO_BOX_TIE * (in_box & (is_promo | following(is_promo)))
    return ties


def _share_a_small_container(evidence: Evidence) -> Mask:
    """By block: whether it and the next block are in one small container."""
    containers, blocks = evidence.containers, np.arange(len(evidence.sizes))
    around = containers.around[:2]
    next_near = following(around[0])
    lengths = containers.totals(evidence.sizes)
    is_small = lengths < min(_LONGEST_PROMO_BOX, lengths[0] / 4)
    together: Mask = np.logical_or(*is_small[around] & (containers.stops[around] > blocks + 1))
    together |= is_small[next_near] & (containers.starts[next_near] <= blocks)
    return together
