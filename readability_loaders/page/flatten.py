"""Roots to a `Page`."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from lxml import etree
from lxml.etree import _Element

from readability_loaders.page.app_state import stored_bodies
from readability_loaders.page.composition import inline_frames
from readability_loaders.page.model import Page
from readability_loaders.page.reveal import hidden_page_parts
from readability_loaders.page.walk import Walk


def flatten(
    roots: Sequence[_Element], *, set_apart: Collection[_Element] = (), shown: Collection[_Element] = ()
) -> Page:
    """Text in an element of `set_apart` shares no block with other text. One in `shown` is never hidden."""
    roots = roots or [etree.Element("html")]
    revealed = set(shown)
    for element in shown:
        for ancestor in element.iterancestors():
            if ancestor in revealed:
                break
            revealed.add(ancestor)
    frames = inline_frames(roots)
    page = Walk(roots, frames, set_apart, revealed).page()
    if parts := hidden_page_parts(page):
        page = Walk(roots, frames, set_apart, revealed | parts).page()
    return replace(page, stored_bodies=bodies) if (bodies := stored_bodies(page)) else page
