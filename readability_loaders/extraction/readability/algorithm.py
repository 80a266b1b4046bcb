"""Runs Readability's rules, retries with fewer while the result is too short, and records the verdicts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from readability_loaders.extraction.page.arrays import Floats, Ints, Mask, Page
from readability_loaders.extraction.page.marks import (
    OUTSIDE,
    PRIMARY,
    SIBLING,
    Detail,
    KnownPlacement,
    Marks,
    Reasons,
)
from readability_loaders.extraction.page.outline import DOCUMENT
from readability_loaders.extraction.readability import word_lists
from readability_loaders.extraction.readability.cleanup import clean_up
from readability_loaders.extraction.readability.clutter import Removal
from readability_loaders.extraction.readability.constants import RuleConstants
from readability_loaders.extraction.readability.gate import Gate, open_gate
from readability_loaders.extraction.readability.markup import Markup
from readability_loaders.extraction.readability.scoring import Contest, hold_contest
from readability_loaders.extraction.readability.tree import Tree
from readability_loaders.reasons import Code
from readability_loaders.roles import BOILERPLATE, CONTENT

# The rules give no probabilities, so these values only rank outcomes: (dropped, kept) for each origin.
_CONFIDENCES = np.zeros((3, 2))
_CONFIDENCES[[PRIMARY, SIBLING, OUTSIDE]] = (0.25, 0.9), (0.2, 0.6), (0.1, 0.1)


@dataclass(frozen=True)
class Findings:
    marks: Marks
    scores: Floats
    """For each node, its score as a candidate, or 0."""
    unlikely: Mask
    """A mask of the nodes in elements named like boilerplate, even those that a retry let back in."""
    siblings: Ints
    """The elements that the sibling gate appended. Bare text that it appended has no node, so is not here."""


@dataclass(frozen=True)
class _Attempt:
    tree: Tree
    contest: Contest
    gate: Gate
    kept: Mask
    removals: list[Removal]
    length: float


def apply_rules(
    page: Page, constants: RuleConstants, *, headline: Sequence[int] = (), byline: Sequence[int] = ()
) -> Findings:
    """Readability's result. `headline` and `byline` are blocks that are metadata, not article text."""
    markup = Markup(page)
    set_aside = np.concatenate((markup.with_unlikely_name(), markup.with_unlikely_role()))
    unlikely = page.within(set_aside)
    is_metadata = np.zeros(len(page.texts), dtype=np.bool_)
    is_metadata[[*headline, *byline]] = True
    attempts = []
    for attempt in _attempts(page, markup, constants, unlikely, is_metadata):
        attempts.append(attempt)
        if attempt.length >= constants.char_threshold:
            break
    best = max(attempts, key=lambda attempt: attempt.length)

    origins = _origins(best)
    reasons = _reasons(best, origins, set_aside)
    reasons.give(np.array(byline, dtype=np.int64), Code.BYLINE)
    reasons.give(np.array(headline, dtype=np.int64), Code.HEADLINE)
    marks = Marks(
        placement=KnownPlacement(origins, best.contest.winner),
        kept=best.kept,
        flagged=np.zeros_like(is_metadata),
        confidences=_CONFIDENCES[origins, best.kept.astype(np.int64)],
        reasons=reasons,
        roles=np.where(best.kept, CONTENT, BOILERPLATE),
    )
    return Findings(marks, best.contest.scores, unlikely, best.gate.siblings)


def _attempts(
    page: Page, markup: Markup, constants: RuleConstants, unlikely: Mask, is_metadata: Mask
) -> Iterator[_Attempt]:
    """Tries every rule, then does without the unlikely names, the class weights and conditional clean-up."""
    for present in (~unlikely, np.ones_like(unlikely)) if unlikely.any() else (~unlikely,):
        tree = Tree(page, markup, constants, present, is_metadata)
        contest = hold_contest(tree, constants.class_weight)
        gate = open_gate(tree, contest)
        yield _attempt(tree, contest, gate, constants.class_weight, conditionally=True)
    if tree.leanings.any():
        contest = hold_contest(tree, class_weight=0)
        gate = open_gate(tree, contest)
        yield _attempt(tree, contest, gate, class_weight=0, conditionally=True)
    yield _attempt(tree, contest, gate, class_weight=0, conditionally=False)


def _attempt(
    tree: Tree, contest: Contest, gate: Gate, class_weight: float, *, conditionally: bool
) -> _Attempt:
    roots = np.concatenate((gate.siblings, [contest.winner]))
    left, removals = clean_up(tree, roots, class_weight, conditionally=conditionally)
    appended_runs = gate.passed & (gate.units >= tree.size)
    length = tree.own[0, left].sum() + tree.lengths[tree.size :][appended_runs].sum()
    return _Attempt(tree, contest, gate, tree.blocks_touching(left) | appended_runs, removals, float(length))


def _origins(attempt: _Attempt) -> Ints:
    page, winner = attempt.tree.page, attempt.contest.winner
    origins = np.where(attempt.gate.passed, SIBLING, OUTSIDE)
    start, stop, first_texts = page.first_pieces[winner], page.end_pieces[winner], attempt.tree.first_texts
    # The winner can begin inside a block, as a row of a data table does.
    reaches_in = (first_texts >= start) | (attempt.kept & (page.stops > start))
    origins[reaches_in & (first_texts < stop)] = PRIMARY
    return origins


def _reasons(attempt: _Attempt, origins: Ints, set_aside: Ints) -> Reasons:
    tree, gate, kept = attempt.tree, attempt.gate, attempt.kept
    lengths = tree.lengths[gate.units].astype(np.int64)
    by_text = {"length": lengths, "link_density": tree.link_densities[gate.units]}
    by_score: dict[str, Detail] = {"score": gate.scores, "needed": gate.score_needed}

    reasons = Reasons(len(kept), Code.OUTSIDE_CONTAINER)
    is_refused = (gate.units != DOCUMENT) & ~gate.passed
    reasons.give(is_refused, Code.GATE_REFUSED, **by_score)
    reasons.give(is_refused & tree.is_paragraph[gate.units], Code.GATE_REFUSED, **by_text)
    # Backwards, so that the first rule to take a block out is the one that stands.
    removals = attempt.removals[::-1]
    removed = np.array([removal.node for removal in removals], dtype=np.int64)
    for index, blocks in _blocks_in(tree, removed):
        reasons.give(blocks, removals[index].code, **removals[index].details)
    _explain_unlikely(tree, set_aside, reasons)

    reasons.give(kept & gate.by_score, Code.GATE_SCORE, **by_score)
    reasons.give(kept & gate.as_long_paragraph, Code.GATE_LONG_PARAGRAPH, **by_text)
    reasons.give(kept & gate.as_short_sentence, Code.GATE_SHORT_SENTENCE, length=lengths)
    reasons.give(kept & (origins == PRIMARY), Code.IN_CONTAINER, score=attempt.contest.winning_score)
    return reasons


def _explain_unlikely(tree: Tree, set_aside: Ints, reasons: Reasons) -> None:
    outermost = set_aside[~tree.present[set_aside] & tree.present[tree.page.parents[set_aside]]]
    for index, blocks in _blocks_in(tree, outermost):
        node = int(outermost[index])
        if (role := tree.page.roles.get(node, "")) in word_lists.UNLIKELY_ROLES:
            reasons.give(blocks, Code.ROLE, role=role)
        else:
            reasons.give(blocks, Code.UNLIKELY, word=tree.markup.unlikely_word(node))


def _blocks_in(tree: Tree, nodes: Ints) -> Iterator[tuple[int, slice]]:
    """For each of `nodes` in which the text of any block begins, its index and those blocks."""
    starts = tree.first_texts.searchsorted(tree.page.first_pieces[nodes]).tolist()
    stops = tree.first_texts.searchsorted(tree.page.end_pieces[nodes]).tolist()
    for index, (start, stop) in enumerate(zip(starts, stops, strict=True)):
        if start < stop:
            yield index, slice(start, stop)
