"""Parses a page with lxml, and guards against the cases in which lxml silently loses text."""

import os
import sys
from collections.abc import Mapping
from typing import TYPE_CHECKING, TypeAlias

from lxml import etree

from readability_loaders.errors import ReadabilityError
from readability_loaders.extraction.parse.dialects import as_ordinary_html
from readability_loaders.extraction.parse.end_tags import with_implied_end_tags
from readability_loaders.extraction.parse.markup import MOST_ATTRIBUTES, may_have_crowded_tag, utf8_markup
from readability_loaders.extraction.parse.repair import SHIELD, repaired

if TYPE_CHECKING:
    from bs4 import Tag

Html: TypeAlias = "str | bytes | etree._Element | etree._ElementTree[etree._Element] | Tag"

MAX_BYTES = 20_000_000
MAX_ELEMENTS = 500_000
_DEEPEST = 2_048
"""The depth of nesting at which libxml2 stops reading."""
_RESOURCE_LIMIT = 114
"""The code of the error that libxml2 logs at its depth limit. lxml has a name for it only from 6.0.2."""

_COUNT_ELEMENTS = "count(descendant-or-self::*)"


class _TooDeep(ReadabilityError):
    """lxml stopped reading at its depth limit."""


class RepairedRoots(list[etree._Element]):
    """Roots that are nested as in a browser, or as in Word, where lxml nests them otherwise."""

    originals: dict[etree._Element, etree._Element]
    """Each element's twin in lxml's own tree, which is where XPaths are looked up."""


def parse(
    html: Html, *, charset: str | None = None, max_bytes: int = MAX_BYTES, max_elements: int = MAX_ELEMENTS
) -> list[etree._Element]:
    """The page's roots: none for an empty page, and more than one if something follows `</html>`."""
    source = _source(html)
    if isinstance(source, etree._Element):
        roots = _roots(source)
    else:
        markup = utf8_markup(source, charset, max_bytes)
        if len(markup) > 3 * max_elements and markup.count(b"<") > 3 * max_elements:
            _parse_utf8(markup, _Census(max_elements))  # refuses before a huge tree is built
        roots = _parse_markup(markup, max_elements)
        if len(markup) < 3 * max_elements - 9:  # an element takes three bytes, and lxml adds up to three
            return _with_dialect_rewritten(roots)
    _check_elements(sum(root.xpath(_COUNT_ELEMENTS) for root in roots), max_elements)
    return _with_dialect_rewritten(roots)


def _with_dialect_rewritten(roots: list[etree._Element]) -> list[etree._Element]:
    if not (rewritten := as_ordinary_html(roots)):
        return roots
    copies, twins = RepairedRoots(rewritten[0]), rewritten[1]
    earlier = roots.originals if isinstance(roots, RepairedRoots) else {}
    copies.originals = {new: earlier.get(old, old) for new, old in twins.items()}
    return copies


def _source(html: object) -> str | bytes | etree._Element:
    if isinstance(html, (str, bytes)):
        return html
    if isinstance(html, (bytearray, memoryview)):
        return bytes(html)
    if isinstance(html, etree._ElementTree):
        return "" if (root := html.getroot()) is None else _source(root)
    if isinstance(html, etree._Element):
        if not isinstance(html.tag, str):  # a comment
            return ""
        is_from_xml = html.tag.startswith("{") or not html.tag.islower()
        return etree.tostring(html, encoding="unicode", with_tail=False) if is_from_xml else html
    soup = sys.modules.get("bs4")
    if soup and isinstance(html, soup.Tag):
        return str(html.decode())
    hint = " Read the file's bytes, or give its path to a loader." * isinstance(html, os.PathLike)
    raise ReadabilityError(
        f"Expected HTML as str, bytes, lxml or BeautifulSoup, not {type(html).__name__}.{hint}"
    )


def _check_elements(count: int, max_elements: int) -> None:
    if count > max_elements:
        raise ReadabilityError(f"The page has more than max_elements={max_elements:,} elements.")


class _Census:
    """A parser target that builds nothing, and stops at the first limit that is passed."""

    def __init__(self, max_elements: int) -> None:
        self._count, self._max_elements = 0, max_elements

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        self._count += 1
        _check_elements(self._count, self._max_elements)
        if len(attributes) > MOST_ATTRIBUTES:
            raise ReadabilityError(f"An element of the page has more than {MOST_ATTRIBUTES:,} attributes.")

    def close(self) -> None:
        pass


def _parse_markup(markup: bytes, max_elements: int) -> list[etree._Element]:
    if not markup or markup.isspace():
        return []
    if may_have_crowded_tag(markup):
        _parse_utf8(markup, _Census(max_elements))
    try:
        roots, errors = _parse_utf8(markup)
    except _TooDeep:  # lxml has no tree of this page, so XPaths will be for the repaired one
        markup = with_implied_end_tags(markup)
        roots, errors = _parse_utf8(markup)
    if errors and len(better := repaired(markup, errors)) > len(markup):
        return _repaired_roots(better, roots)
    return roots


def _repaired_roots(markup: bytes, originals: list[etree._Element]) -> list[etree._Element]:
    try:
        roots = RepairedRoots(_parse_utf8(markup)[0])
    except _TooDeep:
        return originals
    for root in roots:
        etree.strip_tags(root, SHIELD)
    new, old = ([element for root in tree for element in root.iter("*")] for tree in (roots, originals))
    if [element.tag for element in new] != [element.tag for element in old]:
        return originals
    roots.originals = dict(zip(new, old, strict=True))
    return roots


def _parse_utf8(markup: bytes, target: _Census | None = None) -> tuple[list[etree._Element], list[str]]:
    """The roots, and the parser's complaints."""
    parser = etree.HTMLParser(encoding="utf-8", huge_tree=True, collect_ids=False, target=target)  # type: ignore[call-overload]
    try:
        root: etree._Element | None = etree.fromstring(markup, parser)
    except etree.XMLSyntaxError as error:
        raise ReadabilityError(f"The page cannot be parsed: {error}") from None
    if any(error.type == _RESOURCE_LIMIT for error in parser.error_log):
        raise _TooDeep(f"The page's nesting is past the depth limit of {_DEEPEST:,} elements.")
    return [] if root is None else _roots(root), [error.message for error in parser.error_log]


def _roots(element: etree._Element) -> list[etree._Element]:
    if element.getparent() is not None:
        return [element]
    return [element, *element.itersiblings(etree.Element)]
