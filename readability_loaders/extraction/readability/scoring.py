"""Paragraphs score, their ancestors collect the scores, and one container wins."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from readability_loaders.extraction.page.arrays import Floats, Ints, Mask
from readability_loaders.extraction.page.outline import DOCUMENT
from readability_loaders.extraction.readability import word_lists
from readability_loaders.extraction.readability.tree import Tree


@dataclass(frozen=True)
class Contest:
    scores: Floats
    is_candidate: Mask
    """A mask of the nodes that took part in the scoring."""
    winner: int
    winning_score: float
    is_fallback: bool
    """No container stood out, so the winner is the whole page."""


def hold_contest(tree: Tree, class_weight: float) -> Contest:
    collected = _collect(tree)
    is_candidate = collected > 0
    candidates = is_candidate.nonzero()[0]
    scores = np.zeros(tree.size)
    scores[candidates] = (collected[candidates] + _starting_scores(tree, candidates, class_weight)) * (
        1 - tree.link_densities[candidates]
    )
    best = candidates[(-scores[candidates]).argsort(kind="stable")[: tree.constants.top_candidates]].tolist()
    if not best or tree.page.outline.tags[best[0]] == "body":
        whole = _whole_page(tree)
        return Contest(scores, is_candidate, whole, float(scores[whole]), is_fallback=True)

    def score_of(node: int) -> float:
        return float(
            scores[node] if is_candidate[node] else _starting_scores(tree, np.array([node]), class_weight)[0]
        )

    winner = _shared_with_rivals(tree, scores, best)
    winner = _better_ancestor(tree, scores, is_candidate, winner, score_of(winner))
    winner = _outermost_wrapper(tree, winner)
    return Contest(scores, is_candidate, winner, score_of(winner), is_fallback=False)


def _collect(tree: Tree) -> Floats:
    """For each node, its share of the scores of the paragraphs below it."""
    constants = tree.constants
    paragraphs = (tree.is_scored & (tree.lengths >= max(constants.paragraph_min_length, 1))).nonzero()[0]
    for_length = tree.lengths[paragraphs] // constants.paragraph_length_step
    clauses = tree.commas[paragraphs] + 1
    points = 1 + clauses + np.minimum(for_length, constants.paragraph_max_length_points)
    collected = np.zeros(tree.size)
    ancestors = paragraphs
    for level in range(constants.ancestor_levels):
        ancestors = tree.parents[ancestors]
        if not ancestors.any():
            break
        collected += np.bincount(ancestors, points, tree.size) / (level + 1 if level < 2 else 3 * level)
    collected[tree.tags.root & ~tree.tags.body] = 0
    return collected


def _starting_scores(tree: Tree, nodes: Ints, class_weight: float) -> Floats:
    tags, of_tag = tree.page.outline.tags, word_lists.STARTING_SCORES
    scores = np.array([of_tag.get(tags[node], 0) for node in nodes.tolist()], dtype=np.float64)
    scores[tree.is_div[nodes]] = of_tag["div"]
    scores[tree.is_paragraph[nodes]] = 0
    return scores + class_weight * tree.leanings[nodes]


def _whole_page(tree: Tree) -> int:
    """The node with all of the page's text: `<body>`, unless lxml has put some text outside it."""
    body = int(tree.tags.body.argmax())
    return body if tree.lengths[body] == tree.lengths[DOCUMENT] else DOCUMENT


def _ancestors(tree: Tree, node: int) -> Iterator[int]:
    """The node's ancestors, nearest first, up to but not including `<body>`."""
    parents, is_root = tree.page.outline.parents, tree.tags.root
    while not is_root[node := parents[node]]:
        yield node


def _shared_with_rivals(tree: Tree, scores: Floats, best: list[int]) -> int:
    """The ancestor that the winner shares with its rivals, which are then sections of one article."""
    top, constants = best[0], tree.constants
    rivals = [
        node for node in best[1:] if scores[top] and scores[node] / scores[top] >= constants.rival_score_ratio
    ]
    if len(rivals) < constants.min_rivals:
        return top
    held = Counter(ancestor for rival in rivals for ancestor in _ancestors(tree, rival))
    return next((node for node in _ancestors(tree, top) if held[node] >= constants.min_rivals), top)


def _better_ancestor(tree: Tree, scores: Floats, is_candidate: Mask, winner: int, score: float) -> int:
    """The ancestor at which scores rise again, since it holds more of the article; or else the winner."""
    floor = score * tree.constants.parent_score_ratio
    for ancestor in _ancestors(tree, winner):
        if is_candidate[ancestor]:
            if scores[ancestor] < floor:
                break
            if scores[ancestor] > score:
                return ancestor
            score = scores[ancestor]
    return winner


def _outermost_wrapper(tree: Tree, winner: int) -> int:
    """Climbs from the winner while it is an only child, so that the gate has siblings to look at."""
    children = tree.children(tree.counts_as_child)
    children += np.bincount(
        tree.page.nodes[tree.is_run & (tree.lengths[tree.size :] > 0)], minlength=tree.size
    )
    for ancestor in _ancestors(tree, winner):
        if children[ancestor] > 1:
            break
        winner = ancestor
    return winner
