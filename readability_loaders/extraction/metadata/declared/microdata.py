"""Reads microdata, the `itemscope` and `itemprop` attributes, into dicts shaped like JSON-LD's."""

from typing import Any

from readability_loaders.extraction.page.arrays import Page
from readability_loaders.extraction.page.text import fold

_DEEPEST_NESTING = 16
"""Unclosed tags can nest without end. A deeper item stands alone, and deeper text is not repeated."""
_VALUE_ATTRIBUTES = {
    **dict.fromkeys(("a", "area", "link"), "href"),
    **dict.fromkeys(("audio", "embed", "iframe", "img", "source", "track", "video"), "src"),
    **dict.fromkeys(("data", "input", "meter"), "value"),
    "object": "data",
    "time": "datetime",
}
_TEXT_PROPERTIES = frozenset(("name", "brand", "title"))
"""Pages put these on links and mean the link's text, though the standard says its address."""


class Microdata:
    """Keeps only what `items` needs, all of it picklable, so that the dicts can be built later or never."""

    def __init__(self, page: Page) -> None:
        scopes = [node for node, keys in enumerate(page.attributes) if "itemscope" in keys and node]
        self.types = " ".join({page.attributes[node].get("itemtype", "") for node in scopes}).lower()
        """The types of all items in one string, to ask cheaply whether `items` is worth calling."""
        nodes = sorted({*scopes, *page.itemprops}) if scopes else ()
        self._attributes = {node: page.attributes[node] for node in nodes}
        self._tags, self._ends = page.outline.tags, page.ends
        self._pieces, self._first_pieces, self._end_pieces = page.pieces, page.first_pieces, page.end_pieces
        self._texts, self._starts, self._stops = page.texts, page.starts, page.stops

    def items(self) -> list[dict[str, Any]]:
        """The items that are no property of another. A property that is given twice becomes a list."""
        items: list[dict[str, Any]] = []
        open_items: list[tuple[int, dict[str, Any]]] = []
        open_text_ends: list[int] = []
        for node, attributes in self._attributes.items():
            while open_items and open_items[-1][0] <= node:
                open_items.pop()
            while open_text_ends and open_text_ends[-1] <= node:
                open_text_ends.pop()
            names = attributes.get("itemprop", "").split() if open_items else []
            owner = open_items[-1][1] if open_items else {}
            if "itemscope" in attributes:
                item = _new_item(attributes.get("itemtype", ""), attributes.get("itemid"))
                if names and len(open_items) < _DEEPEST_NESTING:
                    _add(owner, names[0], item)
                else:
                    items.append(item)
                open_items.append((self._ends.item(node), item))
            elif names and len(open_text_ends) < _DEEPEST_NESTING:
                open_text_ends.append(self._ends.item(node))
                for name in names[:_DEEPEST_NESTING]:
                    if value := self._value(node, name):
                        _add(owner, name, value)
        return items

    def _value(self, node: int, name: str) -> str:
        attributes = self._attributes[node]
        source = "" if name in _TEXT_PROPERTIES else _VALUE_ATTRIBUTES.get(self._tags[node], "")
        if value := attributes.get("content") or attributes.get(source):
            return value.strip()
        first, end = self._first_pieces.item(node), self._end_pieces.item(node)
        if end - first > 1:
            blocks = self._texts[self._stops.searchsorted(first, "right") : self._starts.searchsorted(end)]
            if len(blocks) > 1:
                return "\n".join(blocks)
        # A space after each piece of a price keeps 19<sup>99</sup> from becoming 1999.
        return fold((" " if name == "price" else "").join(self._pieces[first:end]))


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
