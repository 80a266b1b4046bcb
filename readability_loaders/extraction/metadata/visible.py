"""Quick look-ups on the visible page: nodes by tag or class, their text and blocks, and their ancestors."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cache, cached_property
from itertools import islice

from readability_loaders.extraction.metadata.markup_names import AUTHOR_NAMES, DATE_NAMES
from readability_loaders.extraction.metadata.values import ELEMENT_BREAK, LONGEST_TEXT, clean
from readability_loaders.extraction.page.arrays import Ints, Page
from readability_loaders.extraction.page.class_names import WordSearch, class_and_id
from readability_loaders.extraction.page.outline import DOCUMENT

_MOST_PIECES = 60
"""The most pieces of text in a title, name or date."""
_MOST_MATCHES = 30
_MOST_ANCESTORS = 30
_MOST_NODES = 5000
"""The most nodes that are searched for a byline."""
_LINK_DEPTH = 5
_CODE_TAGS = frozenset(("code", "pre", "tt", "samp", "kbd", "var"))
_CODE_DEPTH = 3
_LABEL_PIECES = 3
_LONGEST_LABEL = 40
_BIT_OF_NAMES = {AUTHOR_NAMES: 1, DATE_NAMES: 2}


class VisiblePage:
    """Answers questions about one page's nodes and blocks. Every search is bounded."""

    def __init__(self, page: Page) -> None:
        self.page = page
        # A memoryview gives plain ints, as a list does, without copying the array.
        self._starts, self._stops = page.starts.data, page.stops.data
        self._ends, self._first_pieces, self._end_pieces = (
            page.ends.data,
            page.first_pieces.data,
            page.end_pieces.data,
        )
        self._matches: dict[re.Pattern[str], dict[int, bool]] = {}
        self._tagged: dict[str, memoryview] = {}
        self._names: dict[range, Ints] = {}

    def text(self, node: int) -> str:
        """The node's text, with `ELEMENT_BREAK` between the texts of elements. Empty if it is long."""
        return self._joined_pieces(self._first_pieces[node], self._end_pieces[node])

    def block_text(self, block: int) -> str:
        first, end = self._starts[block], self._stops[block]
        text = self.page.texts[block]
        if end - first == 1 and text.isascii() and text.isprintable() and "&" not in text and "<" not in text:
            return text[:LONGEST_TEXT]
        return self._joined_pieces(first, end)

    def text_before(self, node: int) -> str:
        """The last few words before the node, where its label would be."""
        first = self._first_pieces[node]
        pieces = self.page.pieces[max(first - _LABEL_PIECES, 0) : first]
        return " ".join(" ".join(piece.rstrip()[-_LONGEST_LABEL:] for piece in pieces).split())[
            -_LONGEST_LABEL:
        ]

    def block_at(self, node: int) -> int:
        """The node's first block or, if it has none, the next one."""
        return bisect_right(self._stops, self._first_pieces[node])

    def blocks(self, node: int) -> range:
        first, end = self._first_pieces[node], self._end_pieces[node]
        if first == end:
            return range(0)
        return range(bisect_right(self._stops, first), bisect_left(self._starts, end))

    def holds(self, node: int, inner: int) -> bool:
        """Whether `inner` is the node or one of its descendants."""
        return node <= inner < self._ends[node]

    def ancestors(self, node: int) -> Iterator[int]:
        """The node and its nearer ancestors, innermost first."""
        parents = self.page.outline.parents
        for _ in range(_MOST_ANCESTORS):
            if node == DOCUMENT:
                return
            yield node
            node = parents[node]

    def class_and_id(self, node: int) -> str:
        return class_and_id(self.page, node)

    def tagged(self, tag: str, nodes: range) -> list[int]:
        """The first nodes in a range that have this tag."""
        if tag not in self._tagged:
            self._tagged[tag] = self.page.tagged(tag).data
        tagged = self._tagged[tag]
        first = bisect_left(tagged, nodes.start)
        stop = bisect_left(tagged, min(nodes.stop, nodes.start + _MOST_NODES))
        return tagged[first : min(stop, first + _MOST_MATCHES)].tolist()

    def with_class_or_id(self, parts: tuple[str, ...], nodes: range) -> list[int]:
        """The first nodes in a range whose class or id has one of `AUTHOR_NAMES`, or of `DATE_NAMES`."""
        if not nodes:
            return []
        if nodes not in self._names:
            stop = min(nodes.stop, nodes.start + _MOST_NODES)
            self._names[nodes] = _name_search().in_names(self.page, nodes.start, stop)
        found = (self._names[nodes] & _BIT_OF_NAMES[parts]).nonzero()[0][:_MOST_MATCHES]
        return [nodes.start + index for index in found.tolist()]

    def with_property(self, name: str) -> list[int]:
        """The first nodes with this microdata property, which is lower-cased."""
        return self._properties.get(name, [])[:_MOST_MATCHES]

    def item_of(self, node: int) -> int:
        """The microdata item that the node is a property of, or the document."""
        steps = self.ancestors(self.page.outline.parents[node])
        return next((step for step in steps if "itemscope" in self.page.attributes[step]), DOCUMENT)

    def item_type(self, item: int) -> str:
        """A microdata item's type, lower-cased."""
        return self.page.attributes[item].get("itemtype", "").lower()

    def is_code(self, node: int) -> bool:
        """Whether the node is code, or closely inside it."""
        tags = self.page.outline.tags
        return any(tags[step] in _CODE_TAGS for step in islice(self.ancestors(node), _CODE_DEPTH))

    def node_with(self, block: int, text: str) -> int:
        """The element directly around some text of the block, or else the block's own."""
        page = self.page
        pieces = range(self._starts[block], self._stops[block])[:_MOST_PIECES]
        return int(
            next((page.owners[piece] for piece in pieces if text in page.pieces[piece]), page.nodes[block])
        )

    def is_code_in(self, block: int, text: str) -> bool:
        """Whether some text of the block is set as code, which makes it an example or an API's name."""
        return self.is_code(self.node_with(block, text))

    def is_inside(self, node: int, names: re.Pattern[str], anchor: int) -> bool:
        """Whether the node is in an element that matches `names` and does not also hold `anchor`."""
        page, tags, known = self.page, self.page.outline.tags, self._matches.setdefault(names, {})
        for step in self.ancestors(node):
            if step <= anchor < self._ends[step] or tags[step] in ("body", "main", "head"):
                break
            if step not in known:
                label = f"<{tags[step]}> {self.class_and_id(step)[:300]} {page.itemprops.get(step, '')[:50]}"
                known[step] = bool(names.search(label))
            if known[step]:
                return True
        return False

    def link_around(self, block: int) -> str | None:
        """The target of the link that the block's longest piece of text is in."""
        page = self.page
        pieces = range(self._starts[block], self._stops[block])[:_MOST_PIECES]
        owner = int(page.owners[max(pieces, key=lambda piece: len(page.pieces[piece].strip()))])
        for step in islice(self.ancestors(owner), _LINK_DEPTH):
            if page.outline.tags[step] == "a":
                return page.attributes[step].get("href")
        return None

    def links_away(self, block: int) -> bool:
        """Whether the block is mostly a link to another page."""
        return not (self.link_around(block) or "#").startswith("#")

    def _joined_pieces(self, first: int, end: int) -> str:
        if end - first > _MOST_PIECES:
            return ""
        parts = [part for piece in self.page.pieces[first:end] if (part := piece.strip(" \t\r\n\0\xa0"))]
        return clean(ELEMENT_BREAK.join(parts))

    @cached_property
    def _properties(self) -> dict[str, list[int]]:
        nodes: dict[str, list[int]] = {}
        for node, names in self.page.itemprops.items():
            for name in names.lower().split():
                nodes.setdefault(name, []).append(node)
        return nodes


@cache
def _name_search() -> WordSearch:
    return WordSearch((word, bit) for words, bit in _BIT_OF_NAMES.items() for word in words)
