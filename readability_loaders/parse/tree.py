"""Parses a page once, around the traps in which lxml loses text without saying so."""

import sys
from typing import TYPE_CHECKING, TypeAlias

from lxml import etree
from w3lib.encoding import html_to_unicode

from readability_loaders.errors import ReadabilityError

if TYPE_CHECKING:
    from bs4 import Tag

Html: TypeAlias = "str | bytes | etree._Element | etree._ElementTree[etree._Element] | Tag"

MAX_BYTES = 20_000_000
MAX_ELEMENTS = 500_000

_COUNT_ELEMENTS = "count(descendant-or-self::*)"


def parse(
    html: Html, *, charset: str | None = None, max_bytes: int = MAX_BYTES, max_elements: int = MAX_ELEMENTS
) -> list[etree._Element]:
    """The page's roots: none for an empty page, and more than one if something follows `</html>`."""
    if isinstance(html, etree._ElementTree):
        html = html.getroot()
    if isinstance(html, etree._Element):
        roots = _roots(html)
    else:
        markup = _markup(html, charset, max_bytes)
        roots = _parse_utf8(markup)
        if len(markup) < 3 * max_elements:  # an element takes three bytes or more
            return roots
    if sum(root.xpath(_COUNT_ELEMENTS) for root in roots) > max_elements:
        raise ReadabilityError(f"The page has more than max_elements={max_elements:,} elements.")
    return roots


def _markup(html: object, charset: str | None, max_bytes: int) -> bytes:
    soup = sys.modules.get("bs4")
    if soup and isinstance(html, soup.Tag):
        html = html.decode()
    if isinstance(html, str):
        html = html.encode("utf-8", "replace")
        _check_size(html, max_bytes)
        return html
    if not isinstance(html, bytes):
        raise ReadabilityError(
            f"Expected HTML as str, bytes, lxml or BeautifulSoup, not {type(html).__name__}."
        )
    _check_size(html, max_bytes)
    return html_to_unicode(charset and f"text/html; charset={charset}", html)[1].encode()


def _check_size(html: bytes, max_bytes: int) -> None:
    if len(html) > max_bytes:
        raise ReadabilityError(f"The page has {len(html):,} bytes, more than max_bytes={max_bytes:,}.")


def _parse_utf8(markup: bytes) -> list[etree._Element]:
    parser = etree.HTMLParser(encoding="utf-8", huge_tree=True, collect_ids=False)
    root = etree.fromstring(markup, parser) if markup.strip() else None
    if any(error.type_name == "ERR_RESOURCE_LIMIT" for error in parser.error_log):
        raise ReadabilityError("The page nests elements more than 2,000 deep.")
    return [] if root is None else _roots(root)


def _roots(element: etree._Element) -> list[etree._Element]:
    if element.getparent() is not None:
        return [element]
    return [element, *element.itersiblings(etree.Element)]
