"""Tells whether a page shows its text, or leaves that to its scripts."""

import re
from collections.abc import Iterable

from lxml import etree

from readability_loaders.extraction.judge.no_article.wall_phrases import APP_ROOTS, APP_SHELL
from readability_loaders.extraction.page.measures import reading_length
from readability_loaders.extraction.parse import parse
from readability_loaders.extraction.pipeline import extract_with
from readability_loaders.options import Options
from readability_loaders.reasons import Code
from readability_loaders.sources.results import Completeness, RawPage

_SHORTEST_BODY = 500
"""Characters. Less may be only the standfirst, or the notices around an app."""
# These pages say why there is no article, and a browser would be told the same.
_REFUSALS = (Code.BOT_CHECK, Code.ERROR_PAGE, Code.LOGIN_WALL)
_CONTAINERS = ("div", "section", "main", "article")
_NOT_TEXT = ("script", "style", "noscript", "template", "svg")
_BODY_NAME = re.compile(
    r"(?:(?:main|page|post|entry|article|story|docs?|markdown)[-_]*)?(?:content|body)|article|main", re.I
)
_LONGEST_PLACEHOLDER = 30
_HAS_PROGRAM = etree.XPath(
    "boolean(//script[not(@type) or @type='' or @type='module' or contains(@type, 'script')])"
)


def completeness_of(page: RawPage, options: Options) -> Completeness:
    """A page without scripts has all the text that it will get, so it is WHOLE or SHORT."""
    article = extract_with(page.html, page.url, options, page.charset)
    if reading_length(article.text) >= _SHORTEST_BODY:
        return Completeness.WHOLE
    if article.reason and article.reason.code in _REFUSALS:
        return Completeness.SHORT
    roots = parse(
        page.html, charset=page.charset, max_bytes=options.max_bytes, max_elements=options.max_elements
    )
    if not any(map(_HAS_PROGRAM, roots)):
        return Completeness.SHORT
    if not article.has_content:
        return Completeness.MISSING
    return Completeness.PARTIAL if any(map(_has_gap, roots)) else Completeness.SHORT


def _has_gap(root: etree._Element) -> bool:
    """Whether a container that is named for the body holds nothing, or only "Loading…"."""
    lengths: dict[etree._Element, int] = {}
    for element in reversed(list(root.iter(etree.Element))):  # children before their parent
        is_text = element.tag not in _NOT_TEXT
        own = (element.text, *(child.tail for child in element))
        lengths[element] = _length(own) + sum(lengths.get(child, 0) for child in element) if is_text else 0
        if not lengths[element] and _is_for_body(element):
            return True
    return False


def _length(texts: Iterable[str | None]) -> int:
    words = (text.strip().rstrip(".… ") for text in texts if text)
    return sum(len(text) for text in words if not _is_placeholder(text.lower()))


def _is_placeholder(text: str) -> bool:
    return len(text) <= _LONGEST_PLACEHOLDER and text.startswith(tuple(APP_SHELL.names))


def _is_for_body(element: etree._Element) -> bool:
    if element.tag in ("main", "article", *APP_ROOTS) or element.get("id") in APP_ROOTS:
        return True
    names = (element.get("id", ""), element.get("role", ""), *element.get("class", "").split())
    return element.tag in _CONTAINERS and (
        element.get("aria-busy") == "true" or any(map(_BODY_NAME.fullmatch, names))
    )
