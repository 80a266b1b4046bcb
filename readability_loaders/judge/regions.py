"""Decides where the content is: first its regions, and then the blocks in the light of them.

The content model's mistakes belong at the edges of a region, never in the middle. So inside one, a block has
the benefit of the doubt, unless the role model takes it for something else. Blocks that belong together, such
as the items of a list, are then decided together.

Benefits and ties are in log odds. They were set on the scores of sites that the models had not seen.
"""

import numpy as np

from readability_loaders.judge.decoding import decode, following, log_odds
from readability_loaders.judge.surroundings import explain_dropped
from readability_loaders.kernels import nearest
from readability_loaders.learned.element_names import GROUPS
from readability_loaders.learned.evidence import Evidence
from readability_loaders.learned.features import PageInputs
from readability_loaders.learned.models import RoleScores, Scores
from readability_loaders.page.marks import Marks
from readability_loaders.page.model import Floats, Ints, Mask
from readability_loaders.reasons import Code

_SURE = 0.8
_LEAST_FIT = 0.8
"""The F1 that a container must have with the page's likely content to count as its body."""
_IN_RUN, _IN_BODY = 0.5, 0.5
_IN_MANUAL_RUN, _IN_MANUAL_BODY = 2.0, 2.0
"""Added on a page of a manual, whose short lines and links are content too."""
_NOT_A_MANUAL = -1.0
_INSET = 1.0
"""For code, a table, a quotation or a caption in a run."""
_OTHER_ROLE = 0.5
"""The probability of another role at which no benefit is left."""
_NAVIGATION = [GROUPS.index(group) for group in ("tag_nav", "name_trail")]

_SIBLING_TIE, _LIST_TIE, _CAPTION_TIE = 0.2, 1.0, 3.0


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
    inputs: PageInputs, scores: Scores, roles: RoleScores, marks: Marks, threshold: float
) -> None:
    """Revises `marks`, which keep what is over the threshold."""
    probabilities, alone = scores.probabilities, marks.kept.copy()
    margins = log_odds(probabilities) - log_odds(threshold) + _benefit(inputs, scores, roles, threshold)
    kept = decode(margins, _ties(inputs.evidence)) & inputs.is_text
    explain_dropped(inputs, marks)
    marks.decide(kept & ~alone, Code.IN_REGION, keep=True, probability=probabilities)
    marks.decide(kept & (margins < 0), Code.WITH_GROUP, keep=True, probability=probabilities)
    marks.decide(alone & ~kept, Code.WITH_GROUP, keep=False, probability=probabilities)


def _benefit(inputs: PageInputs, scores: Scores, roles: RoleScores, threshold: float) -> Floats:
    """By block: what it gains from standing in a run of sure content, or in the content's container."""
    evidence, probabilities = inputs.evidence, scores.probabilities
    before, after = nearest((probabilities > max(_SURE, threshold)) & ~evidence.is_heading)
    in_run = (before >= 0) & (after < len(probabilities))
    is_manual = min(max(1 - scores.manual_odds / _NOT_A_MANUAL, 0), 1)
    is_inset = evidence.is_kind("code", "table", "quote", "caption")
    benefit = np.where(in_run, _IN_RUN + is_manual * _IN_MANUAL_RUN + is_inset * _INSET, 0.0)
    benefit[_body(evidence, probabilities)] += _IN_BODY + is_manual * _IN_MANUAL_BODY
    benefit *= np.maximum(1 - (roles.other + roles.promo) / _OTHER_ROLE, 0)
    benefit[inputs.in_part(_NAVIGATION).any(axis=0)] = 0
    return benefit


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
