"""Finds hidden elements that hold the page itself: behind a consent dialog, a loader or `<noscript>`."""

import re
from collections.abc import Sequence

import numpy as np
from lxml.etree import _Element

from readability_loaders.extraction.page.arrays import Hidden, Page
from readability_loaders.reasons import Code

_SHORTEST_PAGE = 120
_PROSE_LENGTH = 80
_MOST_SCRIPTS = 50
_OPENING_BLOCKS = 4
_MOST_CANDIDATES = 200
_BODY_NAME = re.compile(r"content|article|story|entry|(?<![a-z])(?:post|body|main|prose)(?![a-z])", re.I)
_OVERLAY_NAME = re.compile(
    r"modal|dialog|pop|cookie|consent|privacy|menu|comment|related|print|mobile|form(?![a-z])", re.I
)
_UNTIL_A_SCRIPT_RUNS = re.compile(r"cloak|(?:visibility\s*:\s*hidden|opacity\s*:\s*0)", re.I)
_MOST_PROSE_BESIDE_PAGE = 6
"""If the visible prose is this many times as long as any hidden text, no hidden element holds the page."""


def hidden_page_parts(page: Page, elements: Sequence[_Element]) -> set[_Element]:
    """The hidden elements to read as if they were visible. `elements` has the element of each node."""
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
    candidates = sorted(candidates, key=lambda part: -len(part.text))[:_MOST_CANDIDATES]
    parts = [part for part in candidates if _holds_page(page, part, elements[part.node], total, opening)]
    return {element for part in parts for element in _with_same_classes(elements[part.node], part.code)}


def _with_same_classes(element: _Element, code: Code) -> list[_Element]:
    """The element, and if a rule hides it, those inside with one of its classes, which it may hide too."""
    names = set(element.get("class", "").split()) if code is Code.HIDDEN_RULE else set()
    inner = element.iterdescendants("*") if names else ()
    return [element, *(like for like in inner if not names.isdisjoint(like.get("class", "").split()))]


def _holds_page(page: Page, part: Hidden, element: _Element, prose: int, opening: int | None) -> bool:
    """Whether a hidden element has the page's main content.

    `prose` is the length of the visible prose. `opening` is the length of the prose just below the headline,
    or None if no headline is visible.
    """
    if part.code is Code.PLACEHOLDER:
        return False
    if part.code is Code.NOSCRIPT:
        return len(part.text) > prose and _count(element, "p", "li", "td", "br", "h1") > 1
    if len(part.text) > 1.5 * prose and _count(element, "p", "br") > 1 and _awaits_script(page, element):
        return True
    if opening is not None:
        # Under a visible headline with no text, a hidden element counts only if it is a whole article.
        return opening < _SHORTEST_PAGE and len(part.text) > 5 * prose and _count(element, "p") > 2
    if _count(element, "h1", "main"):
        return 5 * len(part.text) > prose
    return not page.texts or (len(part.text) > 3 * prose and _count(element, "p", "article", "li") > 1)


def _awaits_script(page: Page, element: _Element) -> bool:
    """Whether it is named as the article's body, or holds its place in the layout until a script shows it."""
    name, classes = element.get("id", ""), element.get("class", "")
    if _OVERLAY_NAME.search(f"{name} {classes} {element.get('role', '')}"):
        return False
    if element.tag in ("article", "main") or _BODY_NAME.search(f"{name} {classes} {element.get('itemprop')}"):
        return True
    names = [word for word in (name, *classes.split()[:3]) if len(word) > 3]
    if not (name or _UNTIL_A_SCRIPT_RUNS.search(" ".join([*element.keys(), element.get("style", "")]))):
        return False
    scripts = (page.raw_texts[node].decode() for node in page.tagged("script")[:_MOST_SCRIPTS].tolist())
    return any(
        word in script for script in scripts if "style" in script or "class" in script for word in names
    )


def _count(element: _Element, *tags: str) -> int:
    return sum(1 for _ in element.iter(*tags))
