"""The sibling gate: what beside the winning container is appended to it."""

import re
from dataclasses import dataclass

import numpy as np

from readability_loaders.page.model import Floats, Ints, Mask
from readability_loaders.page.outline import DOCUMENT
from readability_loaders.rules.scoring import Contest
from readability_loaders.rules.tree import Text, Tree

_FULL_STOP = re.compile(r"\.(?:\s|$)")


@dataclass(frozen=True)
class Gate:
    """Columns by block."""

    units: Ints
    """The sibling that holds the block, or `DOCUMENT` if none does."""
    scores: Floats
    """That sibling's score, with the bonus for its class."""
    by_score: Mask
    as_long_paragraph: Mask
    as_short_sentence: Mask
    score_needed: float

    @property
    def passed(self) -> Mask:
        return self.by_score | self.as_long_paragraph | self.as_short_sentence


def open_gate(tree: Tree, text: Text, contest: Contest) -> Gate:
    constants = tree.constants
    units = _sibling_of_each_block(tree, text, contest)
    is_sibling = units != DOCUMENT
    nodes = np.where(units < tree.size, units, DOCUMENT)

    scores = _scores_with_bonus(tree, contest)[nodes]
    needed = max(constants.sibling_min_score, contest.winning_score * constants.sibling_score_ratio)
    by_score = contest.is_candidate[nodes] & (scores >= needed)

    lengths, link_densities = text.lengths[units], text.link_densities[units]
    is_paragraph = is_sibling & tree.is_paragraph[units] & ~by_score
    is_long = is_paragraph & (lengths > constants.sibling_min_length)
    is_short = is_paragraph & (lengths < constants.sibling_min_length) & (link_densities == 0)
    has_sentence = np.zeros(len(text.lengths), dtype=np.bool_)
    texts = tree.page.texts
    has_sentence[
        units[[block for block in is_short.nonzero()[0].tolist() if _FULL_STOP.search(texts[block])]]
    ] = True
    has_few_links = link_densities < constants.sibling_max_link_density
    return Gate(units, scores, by_score, is_long & has_few_links, has_sentence[units], needed)


def _sibling_of_each_block(tree: Tree, text: Text, contest: Contest) -> Ints:
    page = tree.page
    if contest.is_fallback:
        return np.full(len(page.texts), DOCUMENT)
    parent = page.parents[contest.winner]
    children = ((page.parents == parent) & (text.lengths[: tree.size] > 0)).nonzero()[0]
    children = np.append(children[children != contest.winner], DOCUMENT)
    units: Ints = children[page.first_pieces[children[:-1]].searchsorted(tree.first_texts, "right") - 1]
    units[tree.first_texts >= page.end_pieces[units]] = DOCUMENT
    runs = (tree.is_run & (page.nodes == parent) & (text.lengths[tree.size :] > 0)).nonzero()[0]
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
