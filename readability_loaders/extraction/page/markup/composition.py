"""The order in which a browser shows what the source has in another: slots, frames, tab labels and notes.

The tree is not changed. A node gets a queue of items, which the walk takes after or instead of its children.
"""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence

from lxml import etree
from lxml.etree import _Element

from readability_loaders.extraction.page.text import without_invisibles
from readability_loaders.extraction.page.vocabulary import BREAK
from readability_loaders.extraction.parse import MAX_ELEMENTS, parse

ElementOrText = _Element | str
"""An element, text, or `BREAK`."""

_SECTION_ORDER = {"caption": 0, "colgroup": 1, "col": 1, "thead": 2, "tfoot": 4}
_BODY_ORDER = 3
_LIKE_A_PAGE = "<!doctype html>"


class Composition:
    """The queues of one walk."""

    def __init__(self, frames: Mapping[_Element, _Element]) -> None:
        self.queues: dict[int, deque[ElementOrText]] = {}
        self.hosts: set[int] = set()
        """The nodes whose remaining content comes from their queue alone, and not from the tree."""
        self.sources: dict[_Element, _Element] = {}
        """For an element that is queued out of its place: the element that its XPath finds."""
        self.made: dict[_Element, list[ElementOrText]] = {}
        """The content of each element that was made here, such as a tab's label."""
        self.frames = frames
        self._slotted: dict[_Element, dict[str, list[ElementOrText]]] = {}

    def replace(self, node: int, items: Iterable[ElementOrText]) -> None:
        """The node has these items instead of its own content."""
        self.queues[node] = deque(items)
        self.hosts.add(node)

    def append(self, node: int, element: _Element) -> None:
        """Queues the element to be read after the node's own content."""
        self.queues.setdefault(node, deque()).append(*self.moved([element]))

    def insert(self, parent: int, items: Sequence[ElementOrText], after: _Element) -> None:
        """The items come next in `parent`, whose child `after` is the last that the walk has met."""
        queue = self.queues.setdefault(parent, deque())
        if parent not in self.hosts:
            self.hosts.add(parent)
            queue.extendleft(reversed([*_items(after.tail, after.itersiblings())]))
        queue.extendleft(reversed(items))

    def moved(self, items: Iterable[ElementOrText]) -> list[ElementOrText]:
        items = list(items)
        self.sources.update({item: item for item in items if not isinstance(item, str)})
        return items

    def make(self, tag: str, content: list[ElementOrText], source: _Element) -> _Element:
        element = etree.Element(tag)
        self.made[element], self.sources[element] = content, source
        return element

    def open_frame(self, parent: int, frame: _Element) -> None:
        self.sources[self.frames[frame]] = frame
        self.insert(parent, [self.frames[frame]], frame)

    def open_shadow_root(self, node: int, host: _Element, template: _Element) -> _Element:
        """Returns an element that ends the host, and stands for the children that no slot has taken."""
        slotted = self._slotted[host] = {}
        for item in content_of(host):
            if item is not template:
                slotted.setdefault("" if isinstance(item, str) else item.get("slot", ""), []).append(item)
        rest = etree.Element("slot")
        self._slotted[rest], self.sources[rest] = slotted, host
        self.replace(node, [*self.moved([template]), rest])
        return rest

    def unslotted(self, rest: _Element) -> list[ElementOrText]:
        return [item for items in self._slotted[rest].values() for item in items]

    def fill_slot(self, node: int, slot: _Element) -> None:
        template = next(slot.iterancestors("template"), None)
        host = None if template is None else template.getparent()
        items = self._slotted[host].pop(slot.get("name", ""), []) if host in self._slotted else []
        if any(not isinstance(item, str) or item.strip() for item in items):
            self.replace(node, self.moved(items))

    def order_sections(self, node: int, table: _Element) -> None:
        """A table shows its head first and its foot last, wherever they are written."""
        if next(table.iterchildren("tfoot", "thead", "caption"), None) is None:
            return
        items = [item for item in content_of(table) if not isinstance(item, str) or item.strip()]
        tags = [item if isinstance(item, str) else str(item.tag) for item in items]
        ranks = [_SECTION_ORDER.get(tag, _BODY_ORDER) for tag in tags]
        if ranks != sorted(ranks) and tags.count("thead") < 2 and tags.count("tfoot") < 2:
            order = sorted(range(len(items)), key=ranks.__getitem__)
            self.replace(node, self.moved(items[index] for index in order))

    def break_lines(self, node: int, element: _Element) -> None:
        """Queues the element's content with a `BREAK` for each new line, as `white-space: pre` shows it."""
        lines: list[ElementOrText] = []
        for item in content_of(element):
            if isinstance(item, str):
                lines += [part for line in item.split("\n") for part in (BREAK, line)][1:]
            else:
                lines.append(item)
        self.replace(node, lines)


def content_of(element: _Element) -> Iterator[ElementOrText]:
    return _items(element.text, element)


def text_of(element: _Element) -> str:
    """All the text in an element, but for scripts and styles, with a space at each tag."""
    if not len(element):
        return element.text or ""
    if next(element.iter("script", "style"), None) is None:
        return " ".join(element.itertext())
    return " ".join(element.xpath(".//text()[not(parent::script or parent::style)]", smart_strings=False))


def _items(text: str | None, elements: Iterable[_Element]) -> Iterator[ElementOrText]:
    if text:
        yield text
    for element in elements:
        if isinstance(element.tag, str):
            yield element
        if element.tail:
            yield element.tail


def shadow_roots(templates: Sequence[_Element]) -> dict[_Element, _Element]:
    """For each element with a declarative shadow root, the `<template>` that holds the root."""
    return {
        host: template
        for template in reversed(templates)
        if any(map(template.get, ("shadowrootmode", "shadowroot", "shadowmode")))  # the last is MHTML's
        and (host := template.getparent()) is not None
    }


def inline_frames(roots: Sequence[_Element]) -> dict[_Element, _Element]:
    """The document in each `<iframe>`'s `srcdoc`, as one `<div>`. Frames inside those are not read."""
    frames = {}
    room = MAX_ELEMENTS
    for frame in (frame for root in roots for frame in root.iter("iframe")):
        if (markup := frame.get("srcdoc")) and {"0", "1"}.isdisjoint(map(frame.get, ("width", "height"))):
            document = frames[frame] = etree.Element("div")
            document.extend(parse(_LIKE_A_PAGE + without_invisibles(markup), max_elements=max(room, 9)))
            # Its title and <meta> say nothing of the page around it.
            etree.strip_elements(document, "title", "meta", "link", "base", "script", with_tail=False)
            etree.strip_tags(document, "html", "head", "body")
            room -= markup.count("<")
    return frames
