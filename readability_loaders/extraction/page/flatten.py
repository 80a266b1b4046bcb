"""Turns the roots of a parsed tree into a `Page`."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from lxml import etree
from lxml.etree import _Element

from readability_loaders.extraction.page.arrays import Page
from readability_loaders.extraction.page.css.reveal import hidden_page_parts
from readability_loaders.extraction.page.hidden_microdata import hidden_microdata
from readability_loaders.extraction.page.markup.app_state import stored_bodies
from readability_loaders.extraction.page.markup.composition import inline_frames
from readability_loaders.extraction.page.selectors import select
from readability_loaders.extraction.page.walk import Walk


def flatten(roots: Sequence[_Element], *, set_apart: Sequence[str] = (), shown: Sequence[str] = ()) -> Page:
    """The page, which holds no part of the tree. `set_apart` and `shown` are CSS selectors.

    Text that `set_apart` matches shares no block with other text, and what `shown` matches is never hidden.
    """
    return _flatten(roots, inline_frames(roots), set_apart, shown)[0]


def flatten_with_elements(roots: Sequence[_Element]) -> tuple[Page, Sequence[_Element]]:
    """The page, and each node's element: the first root for node 0, and a made one for a tab's label."""
    frames = inline_frames(roots)
    # The compiled walk returns only the elements for which a Python object is alive.
    _held = [element for root in (*roots, *frames.values()) for element in root.iter()]
    return _flatten(roots, frames, (), ())


def _flatten(
    roots: Sequence[_Element],
    frames: Mapping[_Element, _Element],
    set_apart: Sequence[str],
    shown: Sequence[str],
) -> tuple[Page, Sequence[_Element]]:
    matches = select(roots, [*set_apart, *shown])
    apart = {element for selector in set_apart for element in matches[selector]}
    revealed = _with_ancestors({element for selector in shown for element in matches[selector]})
    roots = roots or [etree.Element("html")]
    page, elements = Walk(roots, frames, apart, revealed).run()
    if parts := hidden_page_parts(page, elements):
        page, elements = Walk(roots, frames, apart, revealed | parts).run()
    if bodies := stored_bodies(page):
        page = replace(page, stored_bodies=bodies)
    if microdata := hidden_microdata(page, elements):
        page = replace(page, hidden_microdata=microdata)
    if matches:
        page = replace(page, matches={name: _nodes(elements, set(found)) for name, found in matches.items()})
    return page, elements


def _with_ancestors(elements: set[_Element]) -> set[_Element]:
    found = set(elements)
    for element in elements:
        for ancestor in element.iterancestors():
            if ancestor in found:
                break
            found.add(ancestor)
    return found


def _nodes(elements: Sequence[_Element], wanted: set[_Element]) -> list[int]:
    return [node for node, element in enumerate(elements) if node and element in wanted]
