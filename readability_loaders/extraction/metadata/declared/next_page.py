"""The address of the next part of a page that is split into several."""

import re
from collections.abc import Iterator

from readability_loaders.extraction.metadata.values import Found, lazy_pattern, web_url
from readability_loaders.extraction.page.arrays import Page

_MOST_LINKS = 8
_SESSION = lazy_pattern(r"[?&](?:sid|s|phpsessid)=[0-9a-f]{26,}", re.I)
_PAGE_NUMBER = lazy_pattern(
    r"[?&](?:page[-_]?(?:d|no|num|number)?|pg|pn|seite|pagina|start|offset|st)=(\d{1,6})(?=&|$)"
    r"|(?<!comment)[-_/,](?:page|seite|pagina)[-_/]?(\d{1,4})(?=/?(?:\?|$)|\.\w+$)",
    re.I,
)
_BARE_NUMBER = lazy_pattern(r"/p?(\d\d?)(?=/?$)|[-_](\d\d?)(?=\.\w+$)|[?&]p=(\d\d?)$")
"""Matches a number that may count pages or posts. It counts pages if the rest of the URL names an article."""
_NAMES_AN_ARTICLE = lazy_pattern(r"/[^/]*(?:[^\W\d]-\w|\d{5})[^/]*$")


def next_urls(page: Page, base_url: str | None, *addresses: str | None) -> Iterator[Found[str]]:
    """The `rel="next"` links that differ from one of the page's `addresses` only by a higher page number.

    Blogs and manuals also mark the next post or chapter with `rel="next"`.
    """
    attributes = page.attributes
    for tag in ("link", "a"):
        links = [attributes[node] for node in page.tagged(tag).data if "rel" in attributes[node]]
        for link in [link for link in links if "next" in link["rel"].lower()][:_MOST_LINKS]:
            target = web_url(link.get("href"), base_url).partition("#")[0]
            if target and any(_follows(target, address) for address in addresses if address):
                yield Found(target, "link")


def _follows(target: str, address: str) -> bool:
    (rest, number), (own_rest, own_number) = _split(target, _PAGE_NUMBER()), _split(address, _PAGE_NUMBER())
    if number:
        return rest == own_rest and number > own_number
    rest, number = _split(target, _BARE_NUMBER())
    own_parts = (own_rest, 1), _split(address, _BARE_NUMBER())
    return number > 1 and (rest, number - 1) in own_parts and bool(_NAMES_AN_ARTICLE().search(rest))


def _split(url: str, numbering: re.Pattern[str]) -> tuple[str, int]:
    """The address without its page number, in a form to compare, and that number or 0."""
    url = _SESSION().sub("", url.partition("#")[0].partition("//")[2].removeprefix("www."))
    found = numbering.search(url)
    rest = url[: found.start()] + url[found.end() :] if found else url
    return rest.replace("?", "&").replace("/&", "&").rstrip("/"), int(
        found[found.lastindex or 0]
    ) if found else 0
