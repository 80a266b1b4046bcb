"""Decides what each block in or near the content is for, from the role model's probabilities.

A promo is often several blocks: a heading, a sentence, a list and a button. Ties between neighbours, in log
odds, make these share a verdict.
"""

import numpy as np

from readability_loaders.extraction.judge.decoding import decode, following, log_odds
from readability_loaders.extraction.model.evidence import Evidence
from readability_loaders.extraction.model.features import PageInputs
from readability_loaders.extraction.model.hashed_words import COLON, STOP
from readability_loaders.extraction.model.models import RoleScores, Scores
from readability_loaders.extraction.model.role_words import LEARNT_ROLES
from readability_loaders.extraction.page.arrays import Floats, Ints, Mask
from readability_loaders.extraction.page.marks import Detail, Marks
from readability_loaders.reasons import Code
from readability_loaders.roles import BIO, BOILERPLATE, PROMOS

_CONTAINER_TIE, _LIST_TIE, _LEAD_IN_TIE = 0.5, 1.0, 1.0
_LONGEST_PROMO_CONTAINER, _LONGEST_LABEL = 600, 40
"""Characters."""
_ON_A_PAGE_THAT_SELLS = 1.4
"""Added to the log odds that a promo needs. On a product's own page, the sales talk is the content."""
_CLEARLY_OTHER = 1.0
"""The log odds that a bio or boilerplate needs, to overrule the content model."""


def decide_roles(
    inputs: PageInputs, scores: Scores, roles: RoleScores, marks: Marks, threshold: float, *, exempt: Mask
) -> Mask:
    """Drops what is not content by its role. Returns the promos that stand in the content or at its edge."""
    evidence, content = inputs.evidence, marks.kept.copy()
    judged = (roles.promo > 0) & ~exempt & inputs.is_text
    needed = log_odds(threshold) + _ON_A_PAGE_THAT_SELLS * scores.sells
    margins = np.where(judged, log_odds(roles.promo) - needed, -np.inf)
    both_judged = judged & following(judged)
    together = _share_a_small_container(evidence) & both_judged
    promos = decode(margins, _ties(evidence, together) * both_judged)
    promos |= together & following(promos) & _is_label(evidence)
    others = judged & ~promos & (log_odds(roles.other) > _CLEARLY_OTHER)
    is_plain_text = content & ~evidence.is_heading & ~others & (~promos | (roles.promo < 0.5))
    if not is_plain_text.any():  # the page is about what it offers
        promos, others = promos & ~content, others & ~content
    in_content = promos & _reach(evidence, content, promos)

    details: dict[str, Detail] = {
        "probability": scores.probabilities,
        "length": inputs.page.lengths,
        "link_density": inputs.page.link_densities,
        "pitch": roles.promo,
        "cohesion": scores.cohesion,
    }
    marks.reasons.give_to_siblings(content, Code.SIBLING_ARTICLE, **details)
    marks.decide(others & content, Code.WORDING, keep=False, other_role=roles.other)
    marks.decide(in_content, Code.PITCH, keep=False, **details)
    marks.reasons.give_to_siblings(in_content, Code.SIBLING_PROMO, **details)
    marks.decide(in_content & (margins < 0), Code.WITH_GROUP, keep=False, pitch=roles.promo)
    for blocks, among in ((promos, PROMOS), (others, (BIO, BOILERPLATE))):
        marks.roles[blocks] = _likeliest(roles, among)[blocks]
    return in_content


def _share_a_small_container(evidence: Evidence) -> Mask:
    """By block: whether it and the next block do."""
    containers, blocks = evidence.containers, np.arange(len(evidence.sizes))
    around = containers.around[:2]
    next_near = following(around[0])
    lengths = containers.totals(evidence.sizes)
    is_small = lengths < min(_LONGEST_PROMO_CONTAINER, lengths[0] / 4)
    together: Mask = np.logical_or(*is_small[around] & (containers.stops[around] > blocks + 1))
    together |= is_small[next_near] & (containers.starts[next_near] <= blocks)
    return together


def _is_label(evidence: Evidence) -> Mask:
    """By block: a few words that open their container, and so head it without being marked as a heading."""
    containers = evidence.containers
    opens = containers.starts[containers.around[0]] == np.arange(len(evidence.sizes))
    is_label: Mask = opens & evidence.is_kind("paragraph") & (evidence.lengths <= _LONGEST_LABEL)
    is_label &= evidence.prose.last_kinds != STOP
    return is_label


def _ties(evidence: Evidence, together: Mask) -> Floats:
    """By block: the penalty, in log odds, for calling only one of it and the next block a promo."""
    near = evidence.containers.around[0]
    is_item = evidence.is_kind("list_item")
    before_item = following(is_item)
    ties: Floats = (
        _CONTAINER_TIE * together
        + _LIST_TIE * (is_item & before_item & (near == following(near)))
        + _LEAD_IN_TIE * ((evidence.prose.last_kinds == COLON) & before_item)
    )
    return ties


def _reach(evidence: Evidence, content: Mask, promos: Mask) -> Mask:
    """By block: whether it lies between the first and last content, or in a run of promos next to those."""
    inside = np.maximum.accumulate(content) & np.maximum.accumulate(content[::-1])[::-1]
    adjoins = inside | (promos & (evidence.link_densities <= 0.5))
    runs = (~adjoins).cumsum()
    reach: Mask = adjoins & (runs == runs[inside.argmax()]) & inside.any()
    return reach


def _likeliest(roles: RoleScores, among: tuple[int, ...]) -> Ints:
    likeliest: Ints = np.array(among)[roles.odds[[LEARNT_ROLES.index(role) for role in among]].argmax(axis=0)]
    return likeliest
