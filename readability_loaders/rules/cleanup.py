"""Clean-up: what is taken out of the winning container and its appended siblings."""

import numpy as np

from readability_loaders.page.model import Ints, Mask
from readability_loaders.reasons import Code
from readability_loaders.rules import names, vocabulary
from readability_loaders.rules.clutter import Clutter
from readability_loaders.rules.tree import Text, Tree
from readability_loaders.rules.unlikely import Removal, nodes_of


def clean_up(
    tree: Tree, text: Text, roots: Ints, chosen: Mask, *, class_weight: float, conditionally: bool
) -> tuple[Mask, list[Removal]]:
    """The nodes of `chosen` that are left, and the removals in the order they were made."""
    left = chosen & text.present
    removals: list[Removal] = []

    def remove(found: list[Removal]) -> None:
        if found:
            removals.extend(found)
            left[tree.page.within(nodes_of(found))] = False

    is_root = np.zeros(tree.size, dtype=np.bool_)
    is_root[roots] = True
    tags = tree.page.outline.tags
    as_div = tree.is_div.copy()
    as_div[[root for root in roots.tolist() if tags[root] not in vocabulary.KEEP_THEIR_TAG]] = True
    as_div &= ~tree.is_paragraph[: tree.size]
    inner = ~is_root

    clutter = Clutter(tree, text, left, class_weight) if conditionally else None
    if clutter:
        remove(clutter.sweep(tree.tagged("fieldset form") & inner, left, with_controls=True))
    remove(_furniture(tree, left & inner))
    remove(_share_widgets(tree, text, left & inner))
    if class_weight:
        remove(_negative_headings(tree, left & inner))
    if clutter:
        for targets in (tree.tagged("table") & inner, tree.tagged("ul"), as_div):
            remove(clutter.sweep(targets, left, with_controls=False))
    return left, removals


def _furniture(tree: Tree, among: Mask) -> list[Removal]:
    tags = tree.page.outline.tags
    nodes = (among & tree.tagged(vocabulary.FURNITURE_TAGS)).nonzero()[0]
    return [Removal(node, Code.FURNITURE, {"tag": tags[node]}) for node in nodes.tolist()]


def _share_widgets(tree: Tree, text: Text, among: Mask) -> list[Removal]:
    page, is_widget = tree.page, names.is_share_widget
    classes, ids = page.outline.classes, page.outline.ids
    is_short = text.lengths[: tree.size] < tree.constants.share_max_length
    nodes = (among & is_short & ~tree.is_unwrapped & (page.end_pieces > page.first_pieces)).nonzero()[0]
    return [
        Removal(node, Code.SHARE_WIDGET, {"length": int(text.lengths[node])})
        for node in nodes.tolist()
        if is_widget(classes[node]) or is_widget(ids[node])
    ]


def _negative_headings(tree: Tree, among: Mask) -> list[Removal]:
    nodes = (among & tree.tagged("h1 h2")).nonzero()[0]
    return [
        Removal(node, Code.NEGATIVE_WEIGHT, {"weight": leaning * tree.constants.class_weight})
        for node, leaning in zip(nodes.tolist(), tree.leanings(nodes).tolist(), strict=True)
        if leaning < 0
    ]
