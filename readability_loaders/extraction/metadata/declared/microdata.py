"""Reads microdata, the `itemscope` and `itemprop` attributes, into dicts shaped like JSON-LD's."""

import re
from collections.abc import Iterator, Mapping
from operator import itemgetter
from typing import Any, NamedTuple

from readability_loaders.extraction.page.arrays import Page
from readability_loaders.extraction.page.outline import DOCUMENT
from readability_loaders.extraction.page.text import fold

_DEEPEST_NESTING = 16
"""The deepest nesting of items, which unclosed tags could make endless. Deeper items become top-level."""
_MOST_NAMES = 8
_VALUE_ATTRIBUTES = {
    **dict.fromkeys(("a", "area", "link"), "href"),
    **dict.fromkeys(("audio", "embed", "iframe", "img", "source", "track", "video"), "src"),
    **dict.fromkeys(("data", "input", "meter"), "value"),
    "object": "data",
    "time": "datetime",
}
_TEXT_PROPERTIES = frozenset(("name", "brand", "title"))
"""Properties that take a link's text, as pages intend, though the standard says its URL."""
_Position = tuple[int, int]
"""A node's index, and the element's index within it if the node is hidden."""


class _Marked(NamedTuple):
    """An element with `itemscope` or `itemprop`. Only a hidden one comes with its text."""

    start: _Position
    end: _Position
    tag: str
    attributes: Mapping[str, str]
    text: str | None


class Microdata:
    """Keeps only what `items` needs, all of it picklable, so that the dicts can be built later or never."""

    def __init__(self, page: Page) -> None:
        self._hidden = page.hidden_microdata or {}
        self._attributes = {node: page.attributes[node] for node in page.itemprops}
        # Going up from the properties finds their items without a look at every element of the page.
        seen, parents = {DOCUMENT}, page.outline.parents
        for node in (*page.itemprops, *self._hidden):
            while (node := parents[node]) not in seen:
                seen.add(node)
                if "itemscope" in page.attributes[node]:
                    self._attributes[node] = page.attributes[node]
        self._tags, self._ends = page.outline.tags, page.ends
        self._pieces, self._first_pieces, self._end_pieces = page.pieces, page.first_pieces, page.end_pieces
        self._texts, self._starts, self._stops = page.texts, page.starts, page.stops

    def items(self, types: re.Pattern[str] | None = None) -> list[dict[str, Any]]:
        """The items that are no property of another. A property that is given twice becomes a list.

        With `types`, only items of a matching type are read, wherever they stand, with all inside them.
        """
        items: list[dict[str, Any]] = []
        open_items: list[tuple[_Position, dict[str, Any]]] = []
        open_text_ends: list[_Position] = []
        for element in self._marked(types):
            while open_items and open_items[-1][0] <= element.start:
                open_items.pop()
            while open_text_ends and open_text_ends[-1] <= element.start:
                open_text_ends.pop()
            attributes = element.attributes
            names = attributes.get("itemprop", "").split()[:_MOST_NAMES] if open_items else []
            owner = open_items[-1][1] if open_items else {}
            if "itemscope" in attributes:
                item = _new_item(attributes.get("itemtype", ""), attributes.get("itemid"))
                if names and len(open_items) < _DEEPEST_NESTING:
                    _add(owner, names[0], item)
                elif open_items or not types or _may_stand_alone(attributes):
                    items.append(item)
                open_items.append((element.end, item))
            elif names and len(open_text_ends) < _DEEPEST_NESTING:
                open_text_ends.append(element.end)
                for name in names:
                    if value := self._value(element, name):
                        _add(owner, name, value)
        return items

    def _marked(self, types: re.Pattern[str] | None) -> Iterator[_Marked]:
        stop = 0 if types else len(self._tags)
        for node in sorted({*self._attributes, *self._hidden}):
            if node in self._hidden:
                part = sorted(self._hidden[node], key=itemgetter(0))
                if node < stop or any(_has_type(element.attributes, types) for element in part):
                    for start, end, tag, attributes, text in part:
                        yield _Marked((node, start), (node, end), tag, attributes, text)
            elif node < stop or _has_type(self._attributes[node], types):
                end = self._ends.item(node)
                stop = max(stop, end)
                yield _Marked((node, 0), (end, 0), self._tags[node], self._attributes[node], None)

    def _value(self, element: _Marked, name: str) -> str:
        source = "" if name in _TEXT_PROPERTIES else _VALUE_ATTRIBUTES.get(element.tag, "")
        if value := element.attributes.get("content") or element.attributes.get(source):
            return value.strip()
        if element.text is not None:
            return element.text
        node = element.start[0]
        first, end = self._first_pieces.item(node), self._end_pieces.item(node)
        if end - first > 1:
            start, stop = int(self._stops.searchsorted(first, "right")), int(self._starts.searchsorted(end))
            blocks = self._texts[start:stop]
            if len(blocks) > 1:
                return "\n".join(blocks)
        # A space after each piece of a price keeps 19<sup>99</sup> from becoming 1999.
        return fold((" " if name == "price" else "").join(self._pieces[first:end]))


def _has_type(attributes: Mapping[str, str], types: re.Pattern[str] | None) -> bool:
    return bool(types and "itemtype" in attributes and types.search(attributes["itemtype"].lower()))


def _may_stand_alone(attributes: Mapping[str, str]) -> bool:
    """Whether an item is the page's own, and not a part of an outer item, such as a review's product."""
    return attributes.get("itemprop", "mainEntity") in ("mainEntity", "mainEntityOfPage", "breadcrumb")


def _new_item(types: str, identifier: str | None) -> dict[str, Any]:
    item: dict[str, Any] = {}
    for address in types.split():
        _add(item, "@type", address.rstrip("/").rpartition("schema.org/")[2])
    return {**item, "@id": identifier} if identifier else item


def _add(item: dict[str, Any], name: str, value: object) -> None:
    if name not in item:
        item[name] = value
    elif isinstance(item[name], list):
        item[name].append(value)
    else:
        item[name] = [item[name], value]
