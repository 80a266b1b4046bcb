"""Decides where the content is: first its regions, and then the blocks in the light of them.

The content model's mistakes belong at the edges of a region, never in the middle. So inside one, a block has
the benefit of the doubt, unless the role model takes it for something else. Blocks that belong together, such
as the items of a list, are then decided together.

Benefits and ties are in log odds. They were set on the scores of sites that the models had not seen.
"""

import numpy as np

from readability_loaders.extraction.judge.comments import NOT_A_FORUM
from readability_loaders.extraction.judge.decoding import decode, following, log_odds
from readability_loaders.extraction.judge.page_parts import explain_dropped
from readability_loaders.extraction.judge.signs import controls, recipe_cards
from readability_loaders.extraction.kernels import nearest
from readability_loaders.extraction.model.element_names import GROUPS
from readability_loaders.extraction.model.evidence import Evidence
from readability_loaders.extraction.model.features import PageInputs
from readability_loaders.extraction.model.models import RoleScores, Scores
from readability_loaders.extraction.page.arrays import Floats, Ints, Mask
from readability_loaders.extraction.page.marks import Marks
from readability_loaders.reasons import Code

_SURE, _VERY_SURE = 0.8, 0.9
_LEAST_FIT = 0.8
"""The F1 that a container must have with the page's likely content to count as its body."""
_IN_RUN, _IN_BODY, _IN_MANUAL = 0.5, 0.5, 2.0
"""On a page of a manual, whose short lines and links are content too, the last adds to each of the others."""
_NOT_A_MANUAL = -1.0
_MARKED_AS_CONTENT = [GROUPS.index(group) for group in ("tag_article", "tag_main")]
_IN_MARKED, _IN_RECIPE = 0.35, 4.5
_ANYWHERE, _AS_LINK = 0.15, 1.3
"""References tend to leave out links, such as an article's sources, so the content model doubts them."""
_AS_CODE_OR_TABLE, _AS_QUOTATION, _AS_CAPTION = 1.0, 4.0, -0.4
"""In a run."""
_OTHER_ROLE = 0.65
"""The probability of another role at which no benefit is left."""
_AS_CONTROL, _APART = -3.0, -6.5
"""The last is for a block apart from the article, times its probability of another role."""
_SHORTEST_ARTICLE = 300

_SIBLING_TIE, _LIST_TIE, _CAPTION_TIE = 0.15, 1.0, 3.0


def page_threshold(probabilities: Floats, lengths: Ints, keep_threshold: float) -> float:
    """The option's value where the page is clear, and less where nothing on it stands out.

    A block improves the expected F1 exactly when its probability is over half of that F1.
    """
    order = np.argsort(-probabilities, kind="stable")
    content = (probabilities * lengths)[order].cumsum()
    if not len(content):
        return keep_threshold
    best = float((2 * content / (lengths[order].cumsum() + content[-1])).max())
    return min(keep_threshold * best, float(probabilities.max()))


def decide_regions(
    inputs: PageInputs, scores: Scores, roles: RoleScores, marks: Marks, threshold: float, *, is_thread: bool
) -> Mask:
    """Revises `marks`, which keep what is over the threshold. Returns the blocks in a run of sure content."""
    evidence, probabilities = inputs.evidence, scores.probabilities
    before, after = nearest((probabilities > max(_SURE, threshold)) & ~evidence.is_heading)
    in_run: Mask = (before >= 0) & (after < len(probabilities))
    margins, in_manual = log_odds(probabilities) - log_odds(threshold), scores.manual_odds > _NOT_A_MANUAL
    if in_manual or not is_thread:  # what lies between two posts is no part of either
        margins += _benefit(inputs, scores, roles, in_run)
    could_turn = (margins > -_LIST_TIE) & (margins + _AS_CONTROL < _LIST_TIE)
    is_control = controls(inputs, could_turn, in_manual=in_manual)
    margins += _AS_CONTROL * is_control
    kept, alone = decode(margins, _ties(evidence)) & inputs.is_text, marks.kept.copy()

    explain_dropped(inputs, marks)
    marks.decide(kept & ~alone, Code.IN_REGION, keep=True, probability=probabilities)
    marks.decide(kept & (margins < 0), Code.WITH_GROUP, keep=True, probability=probabilities)
    marks.decide(alone & ~kept, Code.WITH_GROUP, keep=False, probability=probabilities)
    marks.decide(alone & ~kept & is_control, Code.FURNITURE, keep=False, probability=probabilities)
    return in_run


def _benefit(inputs: PageInputs, scores: Scores, roles: RoleScores, in_run: Mask) -> Floats:
    """By block: what it gains from its place and its kind, as far as it has no sign of another role."""
    evidence = inputs.evidence
    manual = _IN_MANUAL * min(max(1 - scores.manual_odds / _NOT_A_MANUAL, 0), 1)
    by_kind = (
        _AS_CODE_OR_TABLE * evidence.is_kind("code", "table")
        + _AS_QUOTATION * evidence.is_kind("quote")
        + _AS_CAPTION * evidence.is_kind("caption")
    )
    benefit: Floats = np.where(in_run, _IN_RUN + manual + by_kind, 0.0)
    benefit[_body(evidence, scores.probabilities)] += _IN_BODY + manual
    benefit += _IN_RECIPE * recipe_cards(inputs)
    if not scores.sells:  # a shop's `<main>` is full of links and widgets
        is_marked = inputs.name_groups[_MARKED_AS_CONTENT].sum(axis=0) > 0
        is_marked[: evidence.headline + 1] = False
        benefit += _IN_MARKED * is_marked
        benefit += (roles.promo > 0) * (_ANYWHERE + _AS_LINK * evidence.link_densities)
    other_role = roles.other + roles.promo
    benefit *= np.maximum(1 - other_role / _OTHER_ROLE, 0)
    if scores.forum_odds < NOT_A_FORUM and not scores.sells:
        benefit += _APART * _doubt_apart(evidence, scores.probabilities, other_role)
    return benefit


def _doubt_apart(evidence: Evidence, probabilities: Floats, other_role: Floats) -> Floats:
    """By block: 0 inside the smallest container that has the headline and all the surest content.

    Outside it, the probability of another role, which the blocks of one box share.
    """
    containers, sure = evidence.containers, np.flatnonzero(probabilities > _VERY_SURE)
    if evidence.headline < 0 or evidence.sizes[sure].sum() <= _SHORTEST_ARTICLE:
        return np.zeros(len(probabilities))
    holds = containers.holding(evidence.headline, sure[0], sure[-1])
    start, stop, near = containers.starts[holds].max(), containers.stops[holds].min(), containers.around[0]
    means = containers.totals(other_role) / (containers.stops - containers.starts)
    doubt: Floats = np.where(holds[near], other_role, means[near])
    doubt[start:stop] = 0
    return doubt


def _body(evidence: Evidence, probabilities: Floats) -> slice:
    """The blocks of the container that holds most of the content and least else, if it fits well."""
    containers, content = evidence.containers, evidence.sizes * probabilities
    held, length = containers.totals(np.array([content, evidence.sizes]))
    fits = 2 * held / (length + content.sum())
    best = fits.argmax()
    return slice(containers.starts[best], containers.stops[best]) if fits[best] > _LEAST_FIT else slice(0)


def _ties(evidence: Evidence) -> Floats:
    """By block: what it costs to give the next block another verdict."""
    around = evidence.containers.around
    near, next_near = around[0], following(around[0])
    together = near == next_near
    nested = together | (around[1:3] == next_near).any(axis=0) | (following(around[1:3]) == near).any(axis=0)
    is_item, is_text = evidence.is_kind("list_item", "term", "definition"), ~evidence.is_heading
    captions_table: Mask = evidence.is_kind("caption") & following(evidence.is_kind("table"))
    ties: Floats = (
        _SIBLING_TIE * (together & is_text & following(is_text))
        + _LIST_TIE * (nested & is_item & following(is_item))
        + _CAPTION_TIE * (together & captions_table)
    )
    return ties
