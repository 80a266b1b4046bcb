"""A heading says too little to be judged alone, so it follows the text under it."""

import numpy as np

from readability_loaders.extraction.judge.decoding import following, log_odds
from readability_loaders.extraction.kernels import nearest
from readability_loaders.extraction.model.evidence import Evidence
from readability_loaders.extraction.model.features import PageInputs
from readability_loaders.extraction.page.arrays import Floats, Ints
from readability_loaders.extraction.page.marks import Marks
from readability_loaders.reasons import Code
from readability_loaders.roles import is_promo

_STAYS_ALONE, _STAYS_OVER_A_PROMO = 0.7, 3.0
"""Log odds over the threshold. Such a heading stays with no text under it, as in a listing."""
_NEVER_STAYS = -1.5
_PLAIN_PROMO = 0.65
"""Under this probability, a heading that was taken for a promo stays after all if its text does."""
_FARTHEST_TEXT = 2
"""Blocks."""


def decide_headings(inputs: PageInputs, marks: Marks, threshold: float, promo: Floats) -> None:
    evidence, probabilities = inputs.evidence, marks.confidences
    headings = evidence.is_heading & inputs.is_text
    if not headings.any():
        return
    margins = log_odds(probabilities) - log_odds(threshold)
    kept_text = marks.kept & ~evidence.is_heading
    next_text = nearest(kept_text)[1]
    has_text, distances = next_text < _section_ends(evidence), next_text - np.arange(len(next_text))

    needed = np.where(following(is_promo(marks.roles)), _STAYS_OVER_A_PROMO, _STAYS_ALONE)
    bare = marks.kept & headings & ~has_text & (distances > 1) & (margins < needed)
    if kept_text.sum() > bare.sum():  # or else the headings are what the page has to say
        marks.decide(bare, Code.WITH_SECTION, keep=False, probability=probabilities)
    leading = headings & has_text & (distances <= _FARTHEST_TEXT) & (margins > _NEVER_STAYS)
    leading &= ~marks.kept & (promo < _PLAIN_PROMO)
    marks.decide(leading, Code.WITH_SECTION, keep=True, probability=probabilities)


def _section_ends(evidence: Evidence) -> Ints:
    """By heading's block: the next heading of its level or above."""
    is_heading, levels = evidence.is_heading, evidence.holder_tags
    ends = np.zeros_like(levels)
    for level in set(levels[is_heading].tolist()):
        ours = is_heading & (levels == level)
        ends[ours] = nearest(is_heading & (levels <= level))[1][ours]
    return ends
