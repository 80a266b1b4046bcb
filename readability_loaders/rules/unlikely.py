"""Elements whose names or role say that they are not the article."""

from typing import NamedTuple

import numpy as np

from readability_loaders.page.model import Ints
from readability_loaders.reasons import Code
from readability_loaders.rules import names, vocabulary
from readability_loaders.rules.tree import Tree


class Removal(NamedTuple):
    """A subtree that a rule leaves out, and the reason that its blocks get."""

    node: int
    code: Code
    details: dict[str, float | str]


def nodes_of(removals: list[Removal]) -> Ints:
    return np.array([removal.node for removal in removals], dtype=np.int64)


def find_unlikely(tree: Tree) -> list[Removal]:
    by_role = [
        Removal(node, Code.ROLE, {"role": role})
        for node, role in tree.page.roles.items()
        if role in vocabulary.UNLIKELY_ROLES
    ]
    return by_role + _by_name(tree)


def _by_name(tree: Tree) -> list[Removal]:
    classes, ids = tree.page.outline.classes, tree.page.outline.ids
    has_content = tree.page.end_pieces > tree.page.first_pieces
    nodes = (has_content & ~tree.tagged(vocabulary.ROOT_TAGS) & ~tree.tagged("a")).nonzero()[0].tolist()
    word_in, is_rescued = names.unlikely_word, names.is_rescued
    words = {
        node: word
        for node in nodes
        if (word := word_in(classes[node]) or word_in(ids[node]))
        and not (is_rescued(classes[node]) or is_rescued(ids[node]))
    }
    named = np.fromiter(words, np.int64, len(words))
    # In a table or in code, "header" and "comment" describe the content.
    sheltered = tree.is_near(named, tree.tagged("table") | tree.tagged("code"))
    return [Removal(node, Code.UNLIKELY, {"word": words[node]}) for node in named[~sheltered].tolist()]
