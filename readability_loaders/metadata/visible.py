"""Cheap look-ups on the visible page: nodes by name, their text and blocks, and where they stand."""

from collections.abc import Iterator
from functools import cached_property

from readability_loaders.metadata import vocabulary
from readability_loaders.metadata.values import clean
from readability_loaders.page.model import Page
from readability_loaders.page.outline import DOCUMENT

_MOST_PIECES = 60
"""No title, name or date has more."""
_MOST_MATCHES = 40
_MOST_ANCESTORS = 30


class Visible:
    def __init__(self, page: Page) -> None:
        self.page = page

    def text(self, node: int, glue: str = "") -> str:
        first, end = self.page.first_pieces[node], self.page.end_pieces[node]
        return clean(glue.join(self.page.pieces[first:end])) if end - first <= _MOST_PIECES else ""

    def block_at(self, node: int) -> int:
        """The node's first block or, if it has none, the next one."""
        return int(self.page.stops.searchsorted(self.page.first_pieces[node], "right"))

    def blocks(self, node: int) -> range:
        if self.page.first_pieces[node] == self.page.end_pieces[node]:
            return range(0)
        return range(self.block_at(node), int(self.page.starts.searchsorted(self.page.end_pieces[node])))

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

    def named(self, parts: tuple[str, ...], start: int, stop: int) -> list[int]:
        """The first nodes in a range whose class or id has one of these parts."""
        outline = self.page.outline
        nodes = set()
        for column in (outline.classes, outline.ids):
            # One search of the joined names is many times faster than a loop over the nodes.
            joined = "\0".join(column[start:stop]).lower()
            for part in parts:
                node, position = start, 0
                for _ in range(_MOST_MATCHES):
                    found = joined.find(part, position)
                    if found < 0:
                        break
                    node += joined.count("\0", position, found)
                    nodes.add(node)
                    position = found + len(part)
        return sorted(nodes)[:_MOST_MATCHES]

    def with_property(self, name: str) -> list[int]:
        """The first nodes with this microdata property, which is lower-cased."""
        return self._properties.get(name, [])[:_MOST_MATCHES]

    def is_elsewhere(self, node: int, anchor: int) -> bool:
        """Whether the node is in a comment, teaser, sidebar or the like that does not hold the anchor."""
        page = self.page
        tags = page.outline.tags
        for step in self.ancestors(node):
            if step <= anchor < page.ends[step] or tags[step] in ("body", "main", "head"):
                return False
            if tags[step] in vocabulary.ELSEWHERE_TAGS:
                return True
            names = f"{self.names(step)} {page.itemprops.get(step, '')}"
            if len(names) > 2 and vocabulary.ELSEWHERE().search(names):
                return True
        return False

    @cached_property
    def _properties(self) -> dict[str, list[int]]:
        nodes: dict[str, list[int]] = {}
        for node, names in self.page.itemprops.items():
            for name in names.lower().split():
                nodes.setdefault(name, []).append(node)
        return nodes
