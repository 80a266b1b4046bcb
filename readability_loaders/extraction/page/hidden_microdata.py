"""Collects the microdata inside hidden elements, which the walk does not enter. Shops often hide it."""

from collections.abc import Iterator, Sequence

from lxml import etree
from lxml.etree import _Element

from readability_loaders.extraction.page.arrays import HiddenProperty, Page
from readability_loaders.extraction.page.markup.composition import text_of
from readability_loaders.extraction.page.text import fold

_WRAPPER_TAGS = ("div", "span", "section", "p", "ol", "ul", "nav")
_DEEPEST_TEXT = 16
"""Text inside more nested properties than this is not copied again, which keeps the time linear."""
_has_microdata = etree.XPath("boolean(descendant-or-self::*/@itemprop)")


def hidden_microdata(page: Page, elements: Sequence[_Element]) -> dict[int, list[HiddenProperty]]:
    """The marked elements in each hidden node, itself included. `elements` are the page's, by node."""
    wrappers = page.tagged(*_WRAPPER_TAGS)
    is_empty = (page.ends[wrappers] == wrappers + 1) & (
        page.first_pieces[wrappers] == page.end_pieces[wrappers]
    )
    found = {}
    for node in wrappers[is_empty].tolist():
        element = elements[node]
        if not isinstance(element, _Element) or not (len(element) or element.text):
            continue
        # Searching every hidden menu would slow down the many pages without any microdata.
        is_likely = page.itemprops or any(one.get("itemscope") is not None for one in (element, *element[:1]))
        if is_likely and _has_microdata(element):
            found[node] = list(_properties(element))
    return found


def _properties(hidden: _Element) -> Iterator[HiddenProperty]:
    """In the order in which the elements end. Positions count elements from `hidden`, which is 0."""
    starts: list[int] = []
    position = depth = 0
    for event, element in etree.iterwalk(hidden, events=("start", "end")):
        attributes = dict(element.items())
        has_text = "itemprop" in attributes and "itemscope" not in attributes
        if event == "start":
            starts.append(position)
            position += 1
            depth += has_text
            continue
        start = starts.pop()
        depth -= has_text
        if has_text or "itemscope" in attributes:
            text = fold(text_of(element)) if has_text and depth < _DEEPEST_TEXT else ""
            yield HiddenProperty(start, position, str(element.tag), attributes, text)
