"""A threshold that is stricter for what reads like a promo, and then passes that mend the result."""

import numpy as np

from readability_loaders.extraction.judge.comments import under_article
from readability_loaders.extraction.judge.page_parts import explain_dropped
from readability_loaders.extraction.judge.version_1.coherence import make_coherent
from readability_loaders.extraction.model.evidence import Evidence
from readability_loaders.extraction.model.features import PageInputs
from readability_loaders.extraction.model.lexicon import Lexicon
from readability_loaders.extraction.model.models import Scores
from readability_loaders.extraction.model.trees import probability
from readability_loaders.extraction.page.arrays import Floats, Mask
from readability_loaders.extraction.page.marks import OUTSIDE, SIBLING, Marks
from readability_loaders.reasons import Code
from readability_loaders.roles import SUBSCRIBE, is_promo

_SHORTEST_PROMO = 40
_LIKELY_PROMO, _CLEAR_PROMO, _PLAIN_PROMO = 0.5, 0.8, 0.97
_OFF_TOPIC = 0.1
_SURE = 0.9
_PROMO_MARGIN = 0.35
"""Added to a suspect's threshold."""


def decide_as_version_1(
    inputs: PageInputs, lexicon: Lexicon, scores: Scores, marks: Marks, threshold: float
) -> Mask:
    """Revises `marks`, which keep what is over the threshold. Returns the promos that it drops."""
    page, evidence = inputs.page, inputs.evidence
    promo = probability(evidence.prose.phrases.score(lexicon.promo))
    suspects = _suspected_promos(evidence, scores, promo)
    marks.kept[scores.probabilities < threshold + _PROMO_MARGIN * suspects] = False
    promos = _explain(inputs, marks, promo, scores.cohesion)
    make_coherent(page, evidence, marks, threshold, suspects | (promo >= _CLEAR_PROMO))
    marks.decide(
        marks.kept & under_article(evidence, marks.kept, scores.forum_odds), Code.COMMENT, keep=False
    )
    promos &= ~marks.kept & (marks.origins != OUTSIDE)
    return promos


def _explain(inputs: PageInputs, marks: Marks, promo: Floats, cohesion: Floats) -> Mask:
    page, give = inputs.page, marks.reasons.give
    named = explain_dropped(inputs, marks)
    details = {
        "probability": marks.confidences,
        "length": page.lengths,
        "link_density": page.link_densities,
        "pitch": promo,
        "cohesion": cohesion,
    }
    is_prose = ~marks.kept & (page.link_densities <= 0.5) & (page.lengths >= _SHORTEST_PROMO)
    is_likely, is_sibling = promo > _LIKELY_PROMO, marks.origins == SIBLING
    promos = np.zeros_like(is_prose)
    for code, blocks in (
        (Code.PITCH, is_prose & is_likely & ((marks.origins != OUTSIDE) | ~named)),
        (Code.SIBLING_PROMO, is_prose & (is_likely | ~named) & is_sibling),
    ):
        give(blocks, code, **details)
        promos |= blocks
        marks.roles[blocks & ~is_promo(marks.roles)] = SUBSCRIBE  # most of what this format has learnt
    give(marks.kept & is_sibling, Code.SIBLING_ARTICLE, **details)
    return promos


def _suspected_promos(evidence: Evidence, scores: Scores, promo: Floats) -> Mask:
    """Paragraphs that plainly promote something off the subject, or probably do and stand apart."""
    is_paragraph = evidence.is_kind("paragraph") & (evidence.lengths >= _SHORTEST_PROMO)
    is_plain = (promo > _PLAIN_PROMO) & (scores.cohesion < _OFF_TOPIC)
    is_stray = (promo > _LIKELY_PROMO) & _stands_apart(evidence, scores.probabilities)
    suspects: Mask = is_paragraph & (is_plain | is_stray)
    return suspects


def _stands_apart(evidence: Evidence, probabilities: Floats) -> Mask:
    """Outside the smallest container that has the headline and all that the model is sure of."""
    containers, sure = evidence.containers, np.flatnonzero(probabilities > _SURE)
    apart = np.zeros(len(probabilities), dtype=bool)
    if evidence.headline >= 0 and len(sure):
        holds = containers.holding(evidence.headline, sure[0], sure[-1])
        apart[: containers.starts[holds].max()] = apart[containers.stops[holds].min() :] = True
    return apart
