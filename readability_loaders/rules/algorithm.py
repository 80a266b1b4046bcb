"""Runs the rules, with fewer of them while the result is too short, and turns the outcome into marks."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from readability_loaders.page.marks import OUTSIDE, PRIMARY, SIBLING, Marks, Reasons
from readability_loaders.page.model import Floats, Ints, Mask, Page
from readability_loaders.page.outline import DOCUMENT
from readability_loaders.reasons import Code
from readability_loaders.rules.cleanup import clean_up
from readability_loaders.rules.constants import RuleConstants
from readability_loaders.rules.gate import Gate, open_gate
from readability_loaders.rules.scoring import Contest, hold_contest
from readability_loaders.rules.tree import Text, Tree
from readability_loaders.rules.unlikely import Removal, find_unlikely, nodes_of

# The rules give no probabilities. These only rank their outcomes: dropped, then kept, for each origin.
_CONFIDENCES = np.zeros((3, 2))
_CONFIDENCES[[PRIMARY, SIBLING, OUTSIDE]] = (0.25, 0.9), (0.2, 0.6), (0.1, 0.1)


@dataclass(frozen=True)
class Findings:
    marks: Marks
    scores: Floats
    """By node: its score as a candidate, or 0."""
    unlikely: Mask
    """By node: whether it is inside an unlikely element, even if a retry let that element back in."""
    siblings: Ints
    """The nodes that the gate appended. A run of inline text that it appended has only its origin."""


@dataclass(frozen=True)
class _Choice:
    text: Text
    class_weight: float
    contest: Contest
    gate: Gate
    siblings: Ints


@dataclass(frozen=True)
class _Attempt:
    choice: _Choice
    origins: Ints
    kept: Mask
    removals: list[Removal]
    length: float


def apply_rules(
    page: Page, constants: RuleConstants, *, headline: Sequence[int] = (), byline: Sequence[int] = ()
) -> Findings:
    """Readability's result. `headline` and `byline` are blocks that are metadata, not article text."""
    tree = Tree(page, constants, [*headline, *byline])
    set_aside = find_unlikely(tree)
    unlikely = page.within(nodes_of(set_aside))
    attempts = []
    for attempt in _attempts(tree, unlikely):
        attempts.append(attempt)
        if attempt.length >= constants.char_threshold:
            break
    best = max(attempts, key=lambda attempt: attempt.length)

    reasons = _reasons(tree, best, set_aside if best is attempts[0] else [])
    reasons.give(np.array(byline, dtype=np.int64), Code.BYLINE)
    reasons.give(np.array(headline, dtype=np.int64), Code.HEADLINE)
    marks = Marks(
        origins=best.origins,
        kept=best.kept,
        flagged=np.zeros_like(best.kept),
        confidences=_CONFIDENCES[best.origins, best.kept.astype(np.int64)],
        reasons=reasons,
        container=best.choice.contest.winner,
    )
    return Findings(marks, best.choice.contest.scores, unlikely, best.choice.siblings)


def _attempts(tree: Tree, unlikely: Mask) -> Iterator[_Attempt]:
    """With every rule, then giving up in turn the unlikely rule, class weights and conditional clean-up."""
    class_weight = tree.constants.class_weight
    if unlikely.any():
        yield _attempt(tree, _choose(tree, tree.text(~unlikely), class_weight), conditionally=True)
    yield _attempt(tree, _choose(tree, tree.whole, class_weight), conditionally=True)
    unweighted = _choose(tree, tree.whole, 0)
    yield _attempt(tree, unweighted, conditionally=True)
    yield _attempt(tree, unweighted, conditionally=False)


def _choose(tree: Tree, text: Text, class_weight: float) -> _Choice:
    contest = hold_contest(tree, text, class_weight)
    gate = open_gate(tree, text, contest)
    siblings = np.bincount(gate.units[gate.passed & (gate.units < tree.size)]).nonzero()[0]
    return _Choice(text, class_weight, contest, gate, siblings)


def _attempt(tree: Tree, choice: _Choice, *, conditionally: bool) -> _Attempt:
    page, gate, winner = tree.page, choice.gate, choice.contest.winner
    roots = np.append(choice.siblings, winner)
    left, removals = clean_up(
        tree,
        choice.text,
        roots,
        page.within(roots),
        class_weight=choice.class_weight,
        conditionally=conditionally,
    )
    origins = np.where(gate.passed, SIBLING, OUTSIDE)
    origins[tree.blocks_touching(page.within(roots[-1:]))] = PRIMARY
    appended_runs = gate.passed & (gate.units >= tree.size)
    kept = (tree.blocks_touching(left) | appended_runs) & ~tree.is_metadata
    length = choice.text.own[0, left].sum() + choice.text.lengths[tree.size :][appended_runs].sum()
    return _Attempt(choice, origins, kept, removals, float(length))


def _reasons(tree: Tree, attempt: _Attempt, set_aside: list[Removal]) -> Reasons:
    text, gate, score = attempt.choice.text, attempt.choice.gate, attempt.choice.contest.winning_score
    lengths, link_densities = text.lengths[gate.units].astype(np.int64), text.link_densities[gate.units]
    reasons = Reasons(len(attempt.kept), Code.OUTSIDE_CONTAINER)
    is_refused = (gate.units != DOCUMENT) & ~gate.passed
    is_paragraph = tree.is_paragraph[gate.units]
    reasons.give(is_refused & is_paragraph, Code.GATE_REFUSED, length=lengths, link_density=link_densities)
    reasons.give(is_refused & ~is_paragraph, Code.GATE_REFUSED, score=gate.scores, needed=gate.score_needed)

    # Backwards, so that the first rule to take a block out is the one that stands.
    for node, code, details in reversed(set_aside + attempt.removals):
        reasons.give(tree.blocks_in(node), code, **details)

    kept = attempt.kept
    reasons.give(kept & gate.by_score, Code.GATE_SCORE, score=gate.scores, needed=gate.score_needed)
    reasons.give(
        kept & gate.as_long_paragraph, Code.GATE_LONG_PARAGRAPH, length=lengths, link_density=link_densities
    )
    reasons.give(kept & gate.as_short_sentence, Code.GATE_SHORT_SENTENCE, length=lengths)
    reasons.give(kept & (attempt.origins == PRIMARY), Code.IN_CONTAINER, score=score)
    return reasons
