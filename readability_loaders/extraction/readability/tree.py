"""The page as the rules see it: how much text each element holds, and which ones act as paragraphs."""

from itertools import repeat

import numpy as np
from numpy.typing import NDArray

from readability_loaders.extraction.page.arrays import Floats, Ints, Mask, Page
from readability_loaders.extraction.page.vocabulary import BREAK
from readability_loaders.extraction.readability import word_lists
from readability_loaders.extraction.readability.constants import RuleConstants
from readability_loaders.extraction.readability.markup import Markup


class Tree:
    """The page without the nodes that are not `present` and the blocks that are metadata.

    Some arrays have a value for each *unit*: first every node, then every block. Blocks are included since
    bare text in a `<div>` counts as a paragraph, though it has no element of its own.
    """

    def __init__(
        self, page: Page, markup: Markup, constants: RuleConstants, present: Mask, is_metadata: Mask
    ) -> None:
        self.page = page
        self.markup = markup
        self.tags = markup.tags
        self.constants = constants
        self.present = present
        self.size = len(page.ends)
        self._measure_text(is_metadata)
        self._find_paragraphs()

    def totals(self, by_node: NDArray[np.generic]) -> Ints:
        """The sum over each node and its descendants."""
        running = np.zeros(self.size + 1, dtype=np.int64)
        running[1:] = by_node
        running = running.cumsum()
        return running[self.page.ends] - running[:-1]

    def depths(self, nodes: Mask) -> Ints:
        """For each node, how many of `nodes` are among itself and its ancestors."""
        closed = np.bincount(self.page.ends[nodes], minlength=self.size + 1)
        depths: Ints = (nodes - closed[:-1]).cumsum()
        return depths

    def children(self, nodes: Mask) -> Ints:
        """For each node, how many of `nodes` are its children."""
        return np.bincount(self.page.parents[nodes], minlength=self.size)

    def blocks_touching(self, nodes: Mask) -> Mask:
        """For each block, whether any of its remaining text is directly in one of `nodes`."""
        touching = np.zeros(len(self.page.texts), dtype=np.bool_)
        touching[self._blocks[nodes[self._owners]]] = True
        return touching

    def _measure_text(self, is_metadata: Mask) -> None:
        page, size, block_count = self.page, self.size, len(self.page.texts)
        pieces, blocks = _pieces_with_text(page)
        self.first_texts: Ints = pieces[pieces.searchsorted(page.starts)]
        """For each block, its first piece that is not blank."""
        owners = page.owners[pieces]
        remains = self.present[owners] & ~is_metadata[blocks]
        lengths, spaces = _folded_lengths(page, pieces, blocks, remains & (owners != page.nodes[blocks]))

        self._owners, self._blocks, lengths = owners[remains], blocks[remains], lengths[remains]
        commas = _commas(list(map(page.pieces.__getitem__, pieces[remains].tolist())))
        measures = (lengths, lengths * self._link_weights()[self._owners], commas)
        by_unit = np.empty((3, size + block_count))
        for row, measure in zip(by_unit, measures, strict=True):
            row[:size] = np.bincount(self._owners, measure, size)
            row[size:] = np.bincount(self._blocks, measure, block_count)
        spaces *= by_unit[0, size:] > 0
        by_unit[0, :size] += np.bincount(page.nodes, spaces, size)
        by_unit[0, size:] += spaces
        self.own: Floats = by_unit[:, :size].copy()
        """Of shape (3, nodes): the length, link length and commas of the text directly in each node."""

        running = np.zeros((3, size + 1))
        self.own.cumsum(axis=1, out=running[:, 1:])
        by_unit[:, :size] = running.take(page.ends, axis=1) - running[:, :-1]
        self.lengths: Floats = by_unit[0]
        # Rounding keeps floating-point error from tipping a link density over a threshold.
        self.link_densities: Floats = by_unit[1].round(4) / np.maximum(self.lengths, 1)
        self.commas: Floats = by_unit[2]
        """This array and the two above have a value for each unit."""

    def _link_weights(self) -> Floats:
        """For each node, how much its text counts as link text."""
        page = self.page
        has_text = self.totals(np.bincount(self._owners, minlength=self.size)) > 0
        links, attributes = self.tags.a & has_text, page.attributes
        # Only "#name" sorts between "#" and "$". A bare "#" is a button, and counts in full.
        fragments = [
            node for node in links.nonzero()[0].tolist() if "#" < attributes[node].get("href", "") < "$"
        ]
        weights = (self.depths(links) > 0).astype(np.float64)
        if fragments:
            weights[page.within(np.array(fragments))] = self.constants.fragment_link_weight
        return weights

    def _find_paragraphs(self) -> None:
        page, tags, size = self.page, self.tags, self.size
        structural = ~(tags.ignored | tags.phrasing)
        structural |= tags.transparent & (self.totals(structural) > 0)
        runs = np.bincount(page.nodes, minlength=size)
        self.has_run: Mask = (runs + self.children(~(structural | tags.ignored | tags.br))) > 0
        """For each node, whether it has inline content of its own, even if only an image."""

        # A paragraph that double line breaks have split is a container of paragraphs.
        follows_break = np.zeros(len(page.texts), dtype=np.bool_)
        follows_break[1:] = page.nodes[1:] == page.nodes[:-1]
        is_p = tags.p.copy()
        is_p[page.nodes[follows_break]] = False
        is_div = tags.div | (tags.p ^ is_p)

        parts = self.children(structural)
        is_one_run = self.has_run & (parts == 0) & (runs < 2)
        is_one_p = ~self.has_run & (parts == 1) & (self.children(is_p) == 1)
        has_few_links = self.link_densities[:size] < self.constants.paragraph_max_link_density
        self.is_unwrapped: Mask = is_div & (is_one_run | is_one_p) & has_few_links
        """A mask of the `div`s that count as the one paragraph in them. Their class and id are ignored."""
        self.leanings: Ints = self.markup.leanings * ~self.is_unwrapped
        is_bare = is_div & ~self.has_run & (self.totals(tags.structure) == 1)
        is_p = (is_p & ~self.is_unwrapped[page.parents]) | self.is_unwrapped | is_bare
        self.is_div: Mask = is_div & ~is_p

        self.is_run: Mask = self.is_div[page.nodes] | follows_break
        """Whether each block is a paragraph without an element."""
        self.is_paragraph: Mask = np.concatenate((is_p, self.is_run))
        self.is_scored: Mask = np.concatenate((is_p | tags.scored, self.is_run))
        self.parents: Ints = np.concatenate((page.parents, page.nodes))
        """This array and the two above have a value for each unit."""

        counts = self.present & ~tags.ignored
        counts[[part.node for part in page.hidden]] = False
        is_empty = (self.lengths[:size] == 0) & (self.children(~(tags.ignored | tags.br)) == 0)
        self.counts_as_child: Mask = counts & ~(is_empty & tags.wrapper)
        """For each node, false for scripts, hidden elements and empty containers."""


def _pieces_with_text(page: Page) -> tuple[Ints, Ints]:
    """The pieces that are not blank, and the block of each."""
    has_text = page.piece_lengths > 0
    single = (page.piece_lengths == 1).nonzero()[0].tolist()
    has_text[[piece for piece in single if page.pieces[piece] == BREAK]] = False
    pieces = has_text.nonzero()[0]
    blocks = page.starts.searchsorted(pieces, "right") - 1
    in_block = pieces < np.concatenate((page.stops, [0]))[blocks]
    return pieces[in_block], blocks[in_block]


def _folded_lengths(page: Page, pieces: Ints, blocks: Ints, is_inner: Mask) -> tuple[Ints, Floats]:
    """The length of each piece, and for each block the white space that makes up the rest of its length."""
    lengths = page.piece_lengths[pieces]
    spaces = page.lengths - np.bincount(blocks, lengths, len(page.texts))
    # Folding is slow. It matters only for a link or a cell in a block that is shorter than its pieces.
    wrapped = (is_inner & (spaces[blocks] < 0)).nonzero()[0]
    if len(wrapped):
        lengths[wrapped] = [len(" ".join(page.pieces[piece].split())) for piece in pieces[wrapped].tolist()]
        spaces = page.lengths - np.bincount(blocks, lengths, len(page.texts))
    return lengths, spaces.astype(np.float64)


def _commas(texts: list[str]) -> Ints:
    counts = np.zeros(len(texts), dtype=np.int64)
    everything = "".join(texts)
    for comma in word_lists.COMMAS:
        if comma in everything:
            counts += np.fromiter(map(str.count, texts, repeat(comma)), np.int64, len(texts))
    return counts
