"""The page's `<meta>`, `<link>` and `<title>` elements."""

import re
from collections.abc import Iterator
from functools import lru_cache

from readability_loaders.extraction.metadata.values import Found, clean
from readability_loaders.extraction.page.arrays import Page

_MOST_TAGS = 2000
_CACHED_NAMES = 128
_FAMILIES = (
    (("og:", "article:"), "open_graph"),
    (("twitter:",), "twitter"),
    (("dc:", "dcterms:", "dcterm:"), "dublin_core"),
    (("citation_", "bepress_citation_"), "citation"),
)


class MetaTags:
    """The page's `<meta>` values by name, lower-cased and with ":" for ".": `DC.Title` is `dc:title`."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self._contents: dict[str, list[str]] = {}
        for node in page.tagged("meta")[:_MOST_TAGS].tolist():
            get = page.attributes[node].get
            content = get("content")
            if not content:
                continue
            names = f"{get('property', '')} {get('name', '')}"
            if names == " ":
                names = get("http-equiv", "")
            for name in names.lower().replace(".", ":").split():
                self._contents.setdefault(name, []).append(content)

    def raw(self, name: str) -> list[str]:
        return self._contents.get(name, [])

    def among(self, names: tuple[str, ...]) -> Iterator[str]:
        """Those of the names that the page has."""
        return filter(self._contents.__contains__, names)

    def matching(self, pattern: re.Pattern[str]) -> tuple[str, ...]:
        return tuple(filter(pattern.search, self._contents))

    def texts(self, *names: str) -> Iterator[Found[str]]:
        """The first value under each of these names."""
        for name in names:
            if name in self._contents and (text := clean(self._contents[name][0])):
                yield Found(text, source_of(name))

    def title(self) -> str:
        titles = self._page.tagged("title")
        return clean(self._page.raw_texts[titles[0]].decode()) if len(titles) else ""

    def link(self, relation: str) -> str | None:
        for node in self._page.tagged("link")[:_MOST_TAGS].tolist():
            link = self._page.attributes[node]
            if link.get("rel", "").lower() == relation:
                return str(link.get("href", ""))
        return None

    def base(self) -> str | None:
        targets = (self._page.attributes[node].get("href") for node in self._page.tagged("base"))
        return next(filter(None, targets), None)


@lru_cache(maxsize=_CACHED_NAMES)
def source_of(name: str) -> str:
    """The label in `metadata_sources` for a `<meta>` of this name."""
    return next((source for prefixes, source in _FAMILIES if name.startswith(prefixes)), "meta")
