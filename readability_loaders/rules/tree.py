"""The page as the rules see it: which elements act as paragraphs, and how much text each one holds."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import repeat

import numpy as np
from numpy.typing import NDArray

from readability_loaders.page.model import Floats, Ints, Mask, Page
from readability_loaders.rules import names, vocabulary
from readability_loaders.rules.constants import RuleConstants

_GROUPS = (
    *(value for name, value in vars(vocabulary).items() if name.endswith("_TAGS")),
    *("a", "body", "br", "code", "div", "fieldset form", "figure", "h1 h2", "input", "img", "li", "ol ul"),
    *("p", "table", "ul"),
)
_BITS = {group: 1 << index for index, group in enumerate(_GROUPS)}
_GROUPS_OF_TAG: dict[str, int] = {}
for _group, _bit in _BITS.items():
    for _tag in _group.split():
        _GROUPS_OF_TAG[_tag] = _GROUPS_OF_TAG.get(_tag, 0) | _bit

_NEAR = 4
"""How many ancestors up a `table`, `code` or `figure` still shelters an element."""


@dataclass(frozen=True)
class Text:
    """The text that is left when some nodes are set aside.

    A *unit* is a node or, numbered on from the last node, a block. That is how a run of inline
    content, which has no element of its own, can be a paragraph.
    """

    present: Mask
    """By node."""
    own: Floats
    """Three rows by node: the length, link length and commas of the text directly in it."""
    lengths: Floats
    link_densities: Floats
    commas: Floats
    """By unit."""


class Tree:
    """All that stays the same from one attempt to the next."""

    def __init__(self, page: Page, constants: RuleConstants, metadata_blocks: Sequence[int]) -> None:
        self.page = page
        self.constants = constants
        self.size = len(page.ends)
        self._groups = np.fromiter(map(_GROUPS_OF_TAG.get, page.outline.tags, repeat(0)), np.int64, self.size)
        self.is_metadata = np.zeros(len(page.texts), dtype=np.bool_)
        self.is_metadata[list(metadata_blocks)] = True
        self._measure_pieces()
        self.whole = self.text(np.ones(self.size, dtype=np.bool_))
        self._find_paragraphs()

    def tagged(self, group: str) -> Mask:
        """By node. `group` is one of the space-separated lists of tags above."""
        return (self._groups & _BITS[group]).astype(np.bool_)

    def totals(self, by_node: NDArray[np.generic]) -> Floats:
        """The sum over each node and its descendants."""
        running = np.zeros(self.size + 1)
        np.cumsum(by_node, out=running[1:])
        return running[self.page.ends] - running[:-1]

    def depths(self, nodes: Mask) -> Ints:
        """By node: how many of `nodes` are it or around it."""
        closed = np.bincount(self.page.ends[nodes], minlength=self.size + 1)
        depths: Ints = (nodes - closed[:-1]).cumsum()
        return depths

    def children(self, nodes: Mask) -> Ints:
        """By node: how many of `nodes` are its children."""
        return np.bincount(self.page.parents[1:][nodes[1:]], minlength=self.size)

    def is_near(self, nodes: Ints, ancestors: Mask) -> Mask:
        near = np.zeros(len(nodes), dtype=np.bool_)
        for _ in range(_NEAR):
            nodes = self.page.parents[nodes]
            near |= ancestors[nodes]
        return near

    def leanings(self, nodes: Ints) -> Ints:
        """From -2 to 2 for each of `nodes`: what its class and its id say for or against it."""
        classes, ids, leaning = self.page.outline.classes, self.page.outline.ids, names.leaning
        leanings = [leaning(classes[node]) + leaning(ids[node]) for node in nodes.tolist()]
        return np.array(leanings, dtype=np.int64) * ~self.is_unwrapped[nodes]

    def blocks_touching(self, nodes: Mask) -> Mask:
        """By block: whether any of its text is directly in one of `nodes`."""
        touching = np.zeros(len(self.page.texts), dtype=np.bool_)
        touching[self._blocks[nodes[self._owners]]] = True
        return touching

    def blocks_in(self, node: int) -> slice:
        """The blocks whose text begins inside `node`."""
        pieces = (self.page.first_pieces[node], self.page.end_pieces[node])
        return slice(*self.first_texts.searchsorted(pieces).tolist())

    def text(self, present: Mask) -> Text:
        page, size = self.page, self.size
        counted = self._measures * (present[self._owners] & self._in_body_text)
        own = np.array([np.bincount(self._owners, row, size) for row in counted], dtype=np.float64)
        by_block = np.array([np.bincount(self._blocks, row, len(page.texts)) for row in counted], np.float64)
        spaces = self._spaces * (by_block[0] > 0)
        own[0] += np.bincount(page.nodes, spaces, size)
        by_block[0] += spaces
        running = np.zeros((3, size + 1))
        own.cumsum(axis=1, out=running[:, 1:])
        lengths, links, commas = np.hstack((running.take(page.ends, axis=1) - running[:, :-1], by_block))
        # Rounding removes the dust that sums of fractions leave, which would move the gate's flip points.
        return Text(present, own, lengths, links.round(6) / np.maximum(lengths, 1), commas)

    def _measure_pieces(self) -> None:
        page = self.page
        pieces = page.piece_lengths.nonzero()[0]
        blocks = page.starts.searchsorted(pieces, "right") - 1
        in_block = pieces < np.append(page.stops, 0)[blocks]
        pieces, self._blocks = pieces[in_block], blocks[in_block]
        self._owners = page.owners[pieces]
        self._in_body_text = ~self.is_metadata[self._blocks]
        self.first_texts = pieces[pieces.searchsorted(page.starts)]
        """By block: its first piece that is not blank."""

        texts = [page.pieces[piece] for piece in pieces.tolist()]
        lengths = page.piece_lengths[pieces]
        self._spaces = page.lengths - np.bincount(self._blocks, lengths, len(page.texts))
        # Only a block that is shorter than its pieces can have had much white space folded away.
        folded = ((self._spaces[self._blocks] < 0) & (self._owners != page.nodes[self._blocks])).nonzero()[0]
        if len(folded):
            lengths[folded] = [len(" ".join(texts[index].split())) for index in folded.tolist()]
            self._spaces = page.lengths - np.bincount(self._blocks, lengths, len(page.texts))
        self._measures = np.array((lengths, lengths * self._link_weights()[self._owners], _commas(texts)))

    def _link_weights(self) -> Floats:
        links = self.tagged("a")
        elements, nodes = self.page.elements, links.nonzero()[0]
        targets = [elements[node].get("href", "") for node in nodes.tolist()]
        fragments = nodes[[index for index, target in enumerate(targets) if "#" < target < "$"]]
        weights = (self.depths(links) > 0).astype(np.float64)
        if len(fragments):
            weights[self.page.within(fragments)] = self.constants.fragment_link_weight
        return weights

    def _find_paragraphs(self) -> None:
        page, size = self.page, self.size
        is_div, is_p = self.tagged("div"), self.tagged("p")
        counted = ~self.tagged(vocabulary.IGNORED_TAGS)
        structural = counted & ~self.tagged(vocabulary.PHRASING_TAGS)
        structural |= self.tagged(vocabulary.TRANSPARENT_TAGS) & (self.totals(structural) > 0)
        runs = np.bincount(page.nodes, minlength=size)
        self.has_run: Mask = (runs > 0) | (self.children(counted & ~structural & ~self.tagged("br")) > 0)

        # A paragraph that double line breaks have split is a container of paragraphs.
        follows_break = np.zeros(len(page.texts), dtype=np.bool_)
        follows_break[1:] = page.nodes[1:] == page.nodes[:-1]
        is_split = np.zeros(size, dtype=np.bool_)
        is_split[page.nodes[follows_break]] = True
        is_plain_p = is_p & ~is_split
        is_div |= is_p & is_split

        parts = self.children(structural)
        wraps_one = np.where(
            self.has_run, (parts == 0) & (runs < 2), (parts == 1) & (self.children(is_plain_p) == 1)
        )
        few_links = self.whole.link_densities[:size] < self.constants.paragraph_max_link_density
        self.is_unwrapped: Mask = is_div & wraps_one & few_links
        """By node: a `div` that stands for the one paragraph in it, and whose names no longer count."""
        is_bare = is_div & ~self.has_run & (self.totals(self.tagged(vocabulary.STRUCTURE_TAGS)) == 1)
        is_inner = is_plain_p & self.is_unwrapped[page.parents]
        self.is_div: Mask = is_div & ~self.is_unwrapped & ~is_bare
        is_p = (is_plain_p & ~is_inner) | self.is_unwrapped | is_bare

        self.is_run: Mask = self.is_div[page.nodes] | follows_break
        """By block: whether it is a paragraph without an element."""
        self.is_paragraph = np.concatenate((is_p, self.is_run))
        is_scored = (self.tagged(vocabulary.SCORED_TAGS) & ~self.tagged("p")) | is_p
        self.is_scored = np.concatenate((is_scored, self.is_run))
        self.parents = np.concatenate((page.parents, page.nodes))
        """By unit, like the two before."""

    @cached_property
    def counts_as_child(self) -> Mask:
        """By node: false for scripts, hidden elements and empty containers."""
        counts = ~self.tagged(vocabulary.IGNORED_TAGS)
        counts[[part.node for part in self.page.hidden]] = False
        is_empty = (self.whole.lengths[: self.size] == 0) & (self.children(counts & ~self.tagged("br")) == 0)
        return counts & ~(is_empty & self.tagged(vocabulary.WRAPPER_TAGS))


def _commas(texts: list[str]) -> Ints:
    counts = np.zeros(len(texts), dtype=np.int64)
    everything = "".join(texts)
    for comma in vocabulary.COMMAS:
        if comma in everything:
            counts += np.fromiter(map(str.count, texts, repeat(comma)), np.int64, len(texts))
    return counts
