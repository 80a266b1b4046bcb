"""Gives the learned engine's verdicts their reasons, and the dropped blocks their roles."""

from collections.abc import Mapping

import numpy as np

from readability_loaders.extraction.judge.decoding import following
from readability_loaders.extraction.judge.page_parts import explain_dropped
from readability_loaders.extraction.judge.signals.scored_page import ScoredPage
from readability_loaders.extraction.model.models import RoleScores
from readability_loaders.extraction.model.role_words import LEARNT_ROLES
from readability_loaders.extraction.page.arrays import Floats, Ints, Mask
from readability_loaders.extraction.page.marks import Detail, Marks
from readability_loaders.reasons import Code
from readability_loaders.roles import BIO, BOILERPLATE, COMMENT, PROMOS

_LIKELY = 0.5
"""The probability from which a dropped block gets its role from its wording."""


def give_reasons(page: ScoredPage, marks: Marks, pulls: Mapping[Code, Floats], margins: Floats) -> Mask:
    """A block's reason is the code whose signals pull hardest towards its verdict. Returns the blocks that
    went for being promos.
    """
    kept, codes, probability = marks.kept, list(pulls), page.scores.probabilities
    explain_dropped(page.inputs, marks)
    # Where the content model agrees with the verdict, its own reason says the most.
    overruled = (kept != page.likely) & page.inputs.is_text
    by_ties = overruled & (kept != (margins >= 0))
    overruled &= ~by_ties
    strongest = np.full(len(kept), codes.index(Code.CONTENT))
    towards = np.array([pull[overruled] for pull in pulls.values()]) * np.where(kept[overruled], 1, -1)
    strongest[overruled] = towards.argmax(axis=0)
    for number in set(strongest[overruled].tolist()) - {codes.index(Code.CONTENT)}:
        more = {"other_role": page.scores.roles.other} if codes[number] is Code.WORDING else {}
        marks.reasons.give(strongest == number, codes[number], probability=probability, **more)
    marks.reasons.give(by_ties, Code.WITH_GROUP, probability=probability)
    as_promos: Mask = ~kept & (strongest == codes.index(Code.PITCH))
    return as_promos


def give_roles(page: ScoredPage, marks: Marks, dropped_as_promos: Mask) -> Mask:
    """Returns the dropped promos that stand in the content or at its edge."""
    evidence, roles, dropped = page.inputs.evidence, page.scores.roles, ~marks.kept
    plain_promos = dropped & (
        (page.promo_odds > 0) | dropped_as_promos | (page.has_role & (roles.promo > _LIKELY))
    )
    # A promo's heading, label or button goes with it, though the content model would have kept it.
    beside = following(plain_promos)
    beside[1:] |= plain_promos[:-1]
    with_promos = dropped & beside & page.likely & page.has_role & (roles.other < _LIKELY)
    promos = plain_promos | with_promos
    others = dropped & ~promos & page.has_role & (roles.other > _LIKELY)
    for blocks, among in ((promos, PROMOS), (others, (BIO, BOILERPLATE))):
        marks.roles[blocks] = _likeliest(roles, among, blocks)
    heads = with_promos & ~plain_promos & following(plain_promos)
    marks.roles[heads] = following(marks.roles)[heads]
    marks.roles[dropped & page.comments] = COMMENT

    in_content = promos & _reach(evidence.link_densities, page.likely | marks.kept, promos)
    details: dict[str, Detail] = {
        "probability": page.scores.probabilities,
        "length": page.inputs.page.lengths,
        "link_density": evidence.link_densities,
        "pitch": roles.promo,
        "cohesion": page.scores.cohesion,
    }
    marks.reasons.give_to_siblings(marks.kept, Code.SIBLING_ARTICLE, **details)
    marks.reasons.give(in_content & plain_promos, Code.PITCH, **details)
    marks.reasons.give_to_siblings(in_content & plain_promos, Code.SIBLING_PROMO, **details)
    return in_content


def _reach(link_densities: Floats, content: Mask, promos: Mask) -> Mask:
    """A mask of the blocks from the first content to the last, and of the runs of promos next to those."""
    inside = np.maximum.accumulate(content) & np.maximum.accumulate(content[::-1])[::-1]
    adjoins = inside | (promos & (link_densities <= 0.5))
    runs = (~adjoins).cumsum()
    reach: Mask = adjoins & (runs == runs[inside.argmax()]) & inside.any()
    return reach


def _likeliest(roles: RoleScores, among: tuple[int, ...], blocks: Mask) -> Ints:
    odds = roles.odds[:, blocks][[LEARNT_ROLES.index(role) for role in among]]
    likeliest: Ints = np.array(among)[odds.argmax(axis=0)]
    return likeliest
