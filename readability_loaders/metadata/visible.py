"""Cheap look-ups on the visible page: nodes by name, their text and blocks, and where they stand."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from itertools import islice

from readability_loaders.metadata.values import SEAM, clean
from readability_loaders.page.model import Page
from readability_loaders.page.outline import DOCUMENT

_MOST_PIECES = 60
"""No title, name or date has more."""
_MOST_MATCHES = 30
_MOST_ANCESTORS = 30
_MOST_NODES = 5000
"""How far from the headline a byline is looked for."""
_LINK_DEPTH = 5
_LABEL_PIECES = 3
_LONGEST_LABEL = 40


class Visible:
    def __init__(self, page: Page) -> None:
        self.page = page
        self._joined: dict[range, tuple[str, str]] = {}

    def text(self, node: int) -> str:
        """The node's text, with a `SEAM` wherever an element starts or ends. Empty if it is long."""
        return self._seamed(self.page.first_pieces[node], self.page.end_pieces[node])

    def block_text(self, block: int) -> str:
        return self._seamed(self.page.starts[block], self.page.stops[block])

    def text_before(self, node: int) -> str:
        """The last few words before the node, where its label would be."""
        first = self.page.first_pieces[node]
        pieces = self.page.pieces[max(first - _LABEL_PIECES, 0) : first]
        return " ".join(" ".join(piece.rstrip()[-_LONGEST_LABEL:] for piece in pieces).split())[
            -_LONGEST_LABEL:
        ]

    def block_at(self, node: int) -> int:
        """The node's first block or, if it has none, the next one."""
        return int(self.page.stops.searchsorted(self.page.first_pieces[node], "right"))

    def blocks(self, node: int) -> range:
        if self.page.first_pieces[node] == self.page.end_pieces[node]:
            return range(0)
        return range(self.block_at(node), int(self.page.starts.searchsorted(self.page.end_pieces[node])))

    def holds(self, node: int, inner: int) -> bool:
        return bool(node <= inner < self.page.ends[node])

    def ancestors(self, node: int) -> Iterator[int]:
        """The node and its nearer ancestors, innermost first."""
        parents = self.page.outline.parents
        for _ in range(_MOST_ANCESTORS):
            if node == DOCUMENT:
                return
            yield node
            node = parents[node]

    def names(self, node: int) -> str:
        outline = self.page.outline
        return f"{outline.classes[node]} {outline.ids[node]}".lower()

    def tagged(self, tag: str, nodes: range) -> list[int]:
        """The first nodes in a range that have this tag."""
        tags = self.page.outline.tags
        found: list[int] = []
        start, stop = nodes.start, min(nodes.stop, nodes.start + _MOST_NODES)
        with suppress(ValueError):
            while len(found) < _MOST_MATCHES:
                found.append(tags.index(tag, start, stop))
                start = found[-1] + 1
        return found

    def named(self, parts: tuple[str, ...], nodes: range) -> list[int]:
        """The first nodes in a range whose class or id has one of these parts."""
        if nodes not in self._joined:
            # One search of the joined names is many times faster than a loop over the nodes.
            outline, stop = self.page.outline, min(nodes.stop, nodes.start + _MOST_NODES)
            classes, ids = outline.classes[nodes.start : stop], outline.ids[nodes.start : stop]
            self._joined[nodes] = "\0".join(classes).lower(), "\0".join(ids).lower()
        found = {
            nodes.start + index
            for joined in self._joined[nodes]
            for part in parts
            if part in joined
            for index in islice(_indexes(joined, part), _MOST_MATCHES)
        }
        return sorted(found)[:_MOST_MATCHES]

    def with_property(self, name: str) -> list[int]:
        """The first nodes with this microdata property, which is lower-cased."""
        return self._properties.get(name, [])[:_MOST_MATCHES]

    def item_of(self, node: int) -> int:
        """The microdata item that the node is a property of, or the document."""
        steps = self.ancestors(self.page.outline.parents[node])
        return next((step for step in steps if "itemscope" in self.page.elements[step].attrib), DOCUMENT)

    def is_inside(self, node: int, names: re.Pattern[str], anchor: int) -> bool:
        """Whether an element with such a <tag>, class, id or property holds the node but not the anchor."""
        page, tags, labels = self.page, self.page.outline.tags, []
        for step in self.ancestors(node):
            if tags[step] in ("body", "main", "head") or self.holds(step, anchor):
                break
            labels.append(f"<{tags[step]}> {self.names(step)[:300]} {page.itemprops.get(step, '')[:50]}")
        return bool(names.search(" ".join(labels)))

    def link_around(self, block: int) -> str | None:
        """The target of the link that the block's longest piece of text is in."""
        page = self.page
        pieces = range(page.starts[block], page.stops[block])[:_MOST_PIECES]
        owner = int(page.owners[max(pieces, key=lambda piece: len(page.pieces[piece].strip()))])
        for step in islice(self.ancestors(owner), _LINK_DEPTH):
            if page.outline.tags[step] == "a":
                return page.elements[step].get("href")
        return None

    def links_away(self, block: int) -> bool:
        return not (self.link_around(block) or "#").startswith("#")

    def _seamed(self, first: int, end: int) -> str:
        if end - first > _MOST_PIECES:
            return ""
        return clean(
            SEAM.join(filter(None, [piece.strip(" \t\r\n\0\xa0") for piece in self.page.pieces[first:end]]))
        )

    @cached_property
    def _properties(self) -> dict[str, list[int]]:
        nodes: dict[str, list[int]] = {}
        for node, names in self.page.itemprops.items():
            for name in names.lower().split():
                nodes.setdefault(name, []).append(node)
        return nodes


def _indexes(joined: str, part: str) -> Iterator[int]:
    index = position = 0
    while (found := joined.find(part, position)) >= 0:
        index += joined.count("\0", position, found)
        yield index
        position = found + len(part)
