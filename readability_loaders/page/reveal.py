"""Finds hidden elements that hold the page itself: behind a consent dialog, a loader or `<noscript>`."""

from lxml.etree import _Element

from readability_loaders.page.model import Hidden, Page
from readability_loaders.reasons import Code

_SHORTEST_PAGE = 120
_PROSE_LENGTH = 80


def hidden_page_parts(page: Page) -> set[_Element]:
    candidates = [part for part in page.hidden if len(part.text) >= _SHORTEST_PAGE]
    if not candidates:
        return set()
    prose = int(page.lengths[(page.lengths >= _PROSE_LENGTH) & (page.link_densities < 0.5)].sum())
    has_headline = bool(page.within(page.tagged("h1"))[page.nodes].any())
    return {page.elements[part.node] for part in candidates if _holds_page(page, part, prose, has_headline)}


def _holds_page(page: Page, part: Hidden, prose: int, has_headline: bool) -> bool:
    element = page.elements[part.node]
    if part.code is Code.PLACEHOLDER:
        return False
    if part.code is Code.NOSCRIPT:
        return len(part.text) > prose and _count(element, "p", "li", "td", "br", "h1") > 1
    if has_headline:
        # Beside a visible headline, only a whole article may stand in for missing prose.
        return len(part.text) > 5 * prose and _count(element, "p") > 2
    if _count(element, "h1", "main"):
        return 5 * len(part.text) > prose
    return not page.texts or (len(part.text) > 3 * prose and _count(element, "p", "article", "li") > 1)


def _count(element: _Element, *tags: str) -> int:
    return sum(1 for _ in element.iter(*tags))
