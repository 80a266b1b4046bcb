"""The flattened page. Every later stage reads it and adds marks of its own; none changes it or needs lxml."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from readability_loaders.extraction.kernels import covered, prefix_sums, stripped_lengths
from readability_loaders.extraction.page.outline import Outline
from readability_loaders.reasons import Code

Kind = Literal["paragraph", "heading", "list_item", "term", "definition", "table", "code", "quote", "caption"]
Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]


class Hidden(NamedTuple):
    """An element that a reader would not see, whose text is therefore in no block."""

    node: int
    code: Code
    text: str


class HiddenProperty(NamedTuple):
    """An element with microdata in a hidden part. `start` and `end` count the elements of that part."""

    start: int
    end: int
    tag: str
    attributes: Mapping[str, str]
    text: str


class Cell(NamedTuple):
    """A table's cell: the range of its pieces, and how many columns and rows it spans."""

    start: int
    stop: int
    is_header: bool = False
    columns: int = 1
    rows: int = 1


class Row(NamedTuple):
    cells: list[Cell]
    section: int
    """The node of its `<thead>` or `<tbody>`, past which no cell spans."""


@dataclass(frozen=True)
class Page:
    """Three tables, each in document order: nodes, pieces of text, and blocks.

    A node's descendants are `range(node + 1, ends[node])`, and its text is the pieces
    `range(first_pieces[node], end_pieces[node])`, so a prefix sum gives any subtree total.
    """

    outline: Outline
    attributes: Sequence[Mapping[str, str]]
    """Each node's attributes. The document node has those of the first root."""
    raw_texts: Mapping[int, bytes]
    """The content of each `<script>` and `<title>` by node, in UTF-8: most are never read."""
    fallback_images: Mapping[int, Sequence[str]]
    """The `src` of the images in each `<noscript>`, by node."""
    tag_names: Sequence[str]
    """The distinct tags."""
    tag_numbers: Ints
    """For each node, an index into `tag_names`."""
    parents: Ints
    ends: Ints
    first_pieces: Ints
    end_pieces: Ints
    roles: Mapping[int, str]
    """The lower-cased ARIA role of the nodes that have one; `aria-modal` counts as "dialog"."""
    itemprops: Mapping[int, str]
    data_tables: frozenset[int]
    formulas: Mapping[int, bool]
    """Nodes whose one piece is a formula, and whether it is displayed on a line of its own."""
    hidden: Sequence[Hidden]

    pieces: Sequence[str]
    """Text as the page has it. `<br>` and boundaries inside a block are `BREAK`; an `<img>` is ""."""
    owners: Ints
    """For each piece, the node directly around it, or the `<br>` or `<img>` itself."""

    texts: Sequence[str]
    """For each block, its text, with white space folded except in code."""
    kinds: Sequence[Kind]
    nodes: Ints
    """For each block, the nearest element around it that is not inline. Blocks may share one."""
    starts: Ints
    stops: Ints
    """For each block, its pieces are `range(starts[block], stops[block])`."""

    set_apart: frozenset[int] = frozenset()
    """The nodes that the caller asked to have in blocks of their own, in order to drop them."""
    typesets_math: bool = False
    """Whether the page loads a script that turns the TeX in its text into formulas."""
    emphasis: Mapping[int, int] = field(default_factory=dict)
    """The emphasis that each node's `style` attribute sets, as the bits in `typography`."""
    class_emphasis: Mapping[str, int] = field(default_factory=dict)
    """For each value of a `class` attribute, the emphasis that it sets, in the same bits."""
    list_types: Mapping[int, str] = field(default_factory=dict)
    """For the lists that count in letters or Roman numerals: "a", "A", "i" or "I"."""
    heading_levels: Mapping[int, int] = field(default_factory=dict)
    """The level of each block that is a heading by its style alone."""
    unpadded_tables: Mapping[int, list[Row]] = field(default_factory=dict)
    """The rows of each table node that had spacer cells or lone signs, as a reader sees them."""
    page_breaks: Sequence[tuple[int, bool]] = ()
    """Each node that starts a new printed page, and whether it does so after its text or before."""
    stored_bodies: tuple[tuple[int, str], ...] = ()
    """An article that is only in a script's JSON: the script's node, and the text or HTML."""
    hidden_microdata: Mapping[int, Sequence[HiddenProperty]] | None = None
    """The microdata inside hidden elements, by the node of each."""
    matches: Mapping[str, Sequence[int]] = field(default_factory=dict)
    """The nodes that each of the caller's CSS selectors matches."""

    @cached_property
    def lengths(self) -> Ints:
        """For each block, the length of its text."""
        return np.fromiter(map(len, self.texts), np.int64, len(self.texts))

    @cached_property
    def piece_lengths(self) -> Ints:
        """For each piece, its length without white space at its ends."""
        return stripped_lengths(self.pieces)

    @cached_property
    def link_densities(self) -> Floats:
        """For each block, the share of its text that is inside links."""
        linked = self.block_totals(self.piece_lengths * self.within(self.tagged("a"))[self.owners])
        return linked / np.maximum(self.block_totals(self.piece_lengths), 1)

    @cached_property
    def _nodes_by_tag(self) -> dict[str, Ints]:
        # numpy sorts small types by counting.
        nodes = self.tag_numbers.astype(np.min_scalar_type(len(self.tag_names))).argsort(kind="stable")
        nodes.flags.writeable = False
        stops = np.bincount(self.tag_numbers).cumsum().tolist()
        return {
            tag: nodes[start:stop]
            for tag, start, stop in zip(self.tag_names, [0, *stops], stops, strict=False)
        }

    def tagged(self, *tags: str) -> Ints:
        """The nodes with any of these tags, in order."""
        by_tag = self._nodes_by_tag
        found = [by_tag[tag] for tag in tags if tag in by_tag]
        if len(found) < 2:
            return found[0] if found else np.empty(0, dtype=np.int64)
        nodes = np.concatenate(found)
        nodes.sort()
        return nodes

    def within(self, nodes: Ints) -> Mask:
        """Whether each node is one of `nodes` or inside one."""
        return covered(nodes, self.ends)

    def holds(self, nodes: Ints, others: Ints) -> Mask:
        """For each of `nodes`: whether it is, or has inside it, one of `others`, which are in order."""
        return others.searchsorted(self.ends[nodes]) > others.searchsorted(nodes)

    def links_in(self, starts: Ints, stops: Ints) -> tuple[Ints, Ints, Ints]:
        """All links, and for each range of blocks the first and the stop index of the links in it.

        Where links nest, a range that starts inside the outer link takes in the inner ones before it too.
        """
        links = self.tagged("a")
        # An inner link ends before the outer one, and a binary search needs the ends in order.
        furthest_ends = np.maximum.accumulate(self.end_pieces[links])
        firsts = furthest_ends.searchsorted(self.starts[starts], "right")
        return links, firsts, self.first_pieces[links].searchsorted(self.stops[stops - 1])

    def block_totals(self, by_piece: Ints) -> Ints:
        running = prefix_sums(by_piece)
        return running[self.stops] - running[self.starts]
