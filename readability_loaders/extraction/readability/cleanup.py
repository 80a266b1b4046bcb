"""Clean-up: what is taken out of the winning container and its appended siblings."""

import numpy as np

from readability_loaders.extraction.page.arrays import Ints, Mask
from readability_loaders.extraction.readability.clutter import Removal, find_clutter
from readability_loaders.extraction.readability.tree import Tree
from readability_loaders.reasons import Code


def clean_up(
    tree: Tree, roots: Ints, class_weight: float, *, conditionally: bool
) -> tuple[Mask, list[Removal]]:
    """The nodes that are left of `roots` and their descendants, and the removals in the order made."""
    tags = tree.tags
    left = tree.page.within(roots) & tree.present
    is_inner = left.copy()
    is_inner[roots] = False
    removals: list[Removal] = []

    def remove(found: list[Removal]) -> None:
        if found:
            removals.extend(found)
            left[tree.page.within(np.array([removal.node for removal in found]))] = False

    forms = tags.form & is_inner & (tree.lengths[: tree.size] > 0)
    if conditionally and forms.any():
        remove(find_clutter(tree, forms, left, class_weight, by_controls=True))
    is_inner &= left
    remove(
        _boilerplate_tags(tree, is_inner)
        + _share_widgets(tree, is_inner)
        + _headings(tree, is_inner, class_weight)
    )
    if conditionally:
        targets = tree.is_div | tags.table | tags.ul
        targets[roots] |= ~(tags.keeps_its_tag[roots] | tree.is_paragraph[roots])
        remove(find_clutter(tree, targets, left, class_weight, by_controls=False))
    return left, removals


def _boilerplate_tags(tree: Tree, among: Mask) -> list[Removal]:
    tags = tree.page.outline.tags
    nodes = (among & tree.tags.boilerplate).nonzero()[0].tolist()
    return [Removal(node, Code.FURNITURE, {"tag": tags[node]}) for node in nodes]


def _share_widgets(tree: Tree, among: Mask) -> list[Removal]:
    is_short = tree.lengths[: tree.size] < tree.constants.share_max_length
    nodes = tree.markup.with_share_name(among & is_short & ~tree.is_unwrapped)
    return [Removal(node, Code.SHARE_WIDGET, {"length": int(tree.lengths[node])}) for node in nodes]


def _headings(tree: Tree, among: Mask, class_weight: float) -> list[Removal]:
    weights = tree.leanings * class_weight
    nodes = (among & tree.tags.top_heading & (weights < 0)).nonzero()[0].tolist()
    return [Removal(node, Code.NEGATIVE_WEIGHT, {"weight": float(weights[node])}) for node in nodes]
