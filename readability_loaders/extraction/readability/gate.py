"""The sibling gate: decides which siblings of the winning container are appended to the article."""

import re
from dataclasses import dataclass

import numpy as np

from readability_loaders.extraction.page.arrays import Floats, Ints, Mask
from readability_loaders.extraction.page.outline import DOCUMENT
from readability_loaders.extraction.readability.scoring import Contest
from readability_loaders.extraction.readability.tree import Tree

_FULL_STOP = re.compile(r"\.(?:\s|$)")


@dataclass(frozen=True)
class Gate:
    """The gate's decisions. Every array but `siblings` has a value for each block."""

    units: Ints
    """The sibling that holds the block, as a unit of `Tree`, or `DOCUMENT` if none does."""
    scores: Floats
    """That sibling's score, with the bonus for its class."""
    by_score: Mask
    as_long_paragraph: Mask
    as_short_sentence: Mask
    passed: Mask
    score_needed: float
    siblings: Ints
    """The nodes that passed."""


def open_gate(tree: Tree, contest: Contest) -> Gate:
    constants = tree.constants
    units = _sibling_of_each_block(tree, contest)
    is_sibling = units != DOCUMENT
    nodes = np.where(units < tree.size, units, DOCUMENT)

    scores = _scores_with_bonus(tree, contest)[nodes]
    needed = max(constants.sibling_min_score, contest.winning_score * constants.sibling_score_ratio)
    by_score = contest.is_candidate[nodes] & (scores >= needed)

    lengths, link_densities = tree.lengths[units], tree.link_densities[units]
    is_paragraph = is_sibling & tree.is_paragraph[units] & ~by_score
    is_long = is_paragraph & (lengths > constants.sibling_min_length)
    is_short = is_paragraph & (lengths < constants.sibling_min_length) & (link_densities == 0)
    as_long = is_long & (link_densities < constants.sibling_max_link_density)
    as_short = _has_full_stop(tree, units, is_short)

    passed = by_score | as_long | as_short
    siblings = np.bincount(units[passed & (units < tree.size)]).nonzero()[0]
    return Gate(units, scores, by_score, as_long, as_short, passed, needed, siblings)


def _has_full_stop(tree: Tree, units: Ints, among: Mask) -> Mask:
    found = np.zeros(len(tree.lengths), dtype=np.bool_)
    for block in among.nonzero()[0].tolist():
        if _FULL_STOP.search(tree.page.texts[block]):
            found[units[block]] = True
    return found[units]


def _sibling_of_each_block(tree: Tree, contest: Contest) -> Ints:
    page = tree.page
    if contest.is_fallback:
        return np.full(len(page.texts), DOCUMENT)
    parent = page.parents[contest.winner]
    children = ((page.parents == parent) & (tree.lengths[: tree.size] > 0)).nonzero()[0]
    children = np.concatenate((children[(children != contest.winner) & (children != DOCUMENT)], [DOCUMENT]))
    units: Ints = children[page.first_pieces[children[:-1]].searchsorted(tree.first_texts, "right") - 1]
    units[tree.first_texts >= page.end_pieces[units]] = DOCUMENT
    runs = (tree.is_run & (page.nodes == parent) & (tree.lengths[tree.size :] > 0)).nonzero()[0]
    units[runs] = tree.size + runs
    return units


def _scores_with_bonus(tree: Tree, contest: Contest) -> Floats:
    classes, parents = tree.page.outline.classes, tree.page.parents
    scores = contest.scores.copy()
    if same := classes[contest.winner]:
        candidates = (contest.is_candidate & (parents == parents[contest.winner])).nonzero()[0]
        twins = [node for node in candidates.tolist() if classes[node] == same]
        scores[twins] += contest.winning_score * tree.constants.sibling_class_bonus
    return scores
