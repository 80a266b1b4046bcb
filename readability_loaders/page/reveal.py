"""Finds hidden elements that hold the page itself: behind a consent dialog, a loader or `<noscript>`."""

import numpy as np
from lxml.etree import _Element

from readability_loaders.page.model import Hidden, Page
from readability_loaders.reasons import Code

_SHORTEST_PAGE = 120
_PROSE_LENGTH = 80
_OPENING_BLOCKS = 4
_MOST_PROSE_BESIDE_PAGE = 6
"""Times the longest hidden text. With more, no rule below can hold, and most pages leave here."""


def hidden_page_parts(page: Page) -> set[_Element]:
    candidates = [part for part in page.hidden if len(part.text) >= _SHORTEST_PAGE]
    if not candidates:
        return set()
    prose = page.lengths * (page.lengths >= _PROSE_LENGTH)
    if prose.sum() > _MOST_PROSE_BESIDE_PAGE * max(len(part.text) for part in candidates):
        return set()
    prose *= page.link_densities < 0.5
    headlines = np.flatnonzero(page.within(page.tagged("h1"))[page.nodes])
    opening = int(prose[headlines[0] : headlines[0] + _OPENING_BLOCKS].sum()) if len(headlines) else None
    total = int(prose.sum())
    parts = [part for part in candidates if _holds_page(page, part, total, opening)]
    return {element for part in parts for element in _with_its_like(page.elements[part.node], part.code)}


def _with_its_like(element: _Element, code: Code) -> list[_Element]:
    """A rule that hides the page until a script has run may match again further in."""
    names = set(element.get("class", "").split()) if code is Code.HIDDEN_RULE else set()
    inner = element.iterdescendants("*") if names else ()
    return [element, *(like for like in inner if not names.isdisjoint(like.get("class", "").split()))]


def _holds_page(page: Page, part: Hidden, prose: int, opening: int | None) -> bool:
    """`prose` is the length of the visible prose, and `opening` of that just below the headline, if any."""
    element = page.elements[part.node]
    if part.code is Code.PLACEHOLDER:
        return False
    if part.code is Code.NOSCRIPT:
        return len(part.text) > prose and _count(element, "p", "li", "td", "br", "h1") > 1
    if opening is not None:
        # Beside a visible headline, only a whole article may stand in for missing prose.
        return opening < _SHORTEST_PAGE and len(part.text) > 5 * prose and _count(element, "p") > 2
    if _count(element, "h1", "main"):
        return 5 * len(part.text) > prose
    return not page.texts or (len(part.text) > 3 * prose and _count(element, "p", "article", "li") > 1)


def _count(element: _Element, *tags: str) -> int:
    return sum(1 for _ in element.iter(*tags))
