"""CSS selectors on the source tree."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from lxml import etree


@lru_cache(maxsize=256)
def compile_selector(selector: str) -> str:
    """The selector as XPath, or a `ValueError` that says what is wrong with it."""
    from cssselect import HTMLTranslator, SelectorError

    try:
        xpath = HTMLTranslator().css_to_xpath(selector)
        etree.Element("html").xpath(xpath)
    except (SelectorError, etree.XPathError) as error:
        raise ValueError(f"{selector!r} is not a usable CSS selector: {error}.") from None
    return xpath


def select(roots: Sequence[etree._Element], selectors: Iterable[str]) -> dict[str, list[etree._Element]]:
    """The elements that each selector matches."""
    return {
        selector: [element for root in roots for element in root.xpath(compile_selector(selector))]
        for selector in selectors
    }
