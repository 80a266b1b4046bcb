"""Metadata that every store takes: flat, bounded and free of nulls. docs/metadata-keys.md lists the keys."""

import re
from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any, Literal
from urllib.parse import quote

from readability_loaders.article import Article
from readability_loaders.charsets import storable_text
from readability_loaders.extraction.page.outline import Ancestor

DocumentMetadata = dict[str, Any]
Given = Mapping[str, Any] | Callable[[DocumentMetadata], Mapping[str, Any]]
"""The caller's own metadata, or a function that makes it from what we found on the page."""


@dataclass(frozen=True)
class Key:
    """How one of our metadata keys is treated."""

    type: type = str
    of_page: bool = False
    """Its value is the same in every record of a page."""
    embedded: Literal["if shown", "never"] = "if shown"
    """LlamaIndex embeds it if `shown_keys` names it. "never" is for a value that is known only after a chunk
    is cut, so that the token budget cannot count it."""
    keyed: bool = False
    """It counts in `key_encoder`. Never set this on a new key: users would embed all their text again."""
    shifting: bool = False
    """Its value can change while the passage does not, as when a line is added above."""


KEYS = {
    "source": Key(of_page=True, keyed=True),
    "url": Key(of_page=True, keyed=True),
    "canonical_url": Key(of_page=True, keyed=True),
    "title": Key(of_page=True, keyed=True),
    "byline": Key(of_page=True, keyed=True),
    "site_name": Key(of_page=True, keyed=True),
    "published": Key(of_page=True, keyed=True),
    "published_ts": Key(int, of_page=True, keyed=True),
    "description": Key(of_page=True, keyed=True),
    "language": Key(of_page=True, keyed=True),
    "price": Key(float, of_page=True),
    "currency": Key(of_page=True),
    "sku": Key(of_page=True),
    "brand": Key(of_page=True),
    "availability": Key(of_page=True),
    "breadcrumbs": Key(of_page=True),
    "next_url": Key(of_page=True),
    "origin": Key(keyed=True),
    "flagged": Key(bool, keyed=True),
    "role": Key(keyed=True),
    "ancestry": Key(shifting=True),
    "format": Key(keyed=True),
    "kind": Key(keyed=True),
    "reason": Key(keyed=True),
    "headings": Key(keyed=True),
    "link": Key(embedded="never", keyed=True),
    "xpath": Key(embedded="never", shifting=True),
    "block_index": Key(int, embedded="never", shifting=True),
    "chunk_index": Key(int, embedded="never", shifting=True),
    "start_index": Key(int, embedded="never", shifting=True),
    "end_index": Key(int, embedded="never", shifting=True),
    "lastmod": Key(shifting=True),
    "anchor": Key(),
    "section_url": Key(),
    "parent_origin": Key(keyed=True),
    "own_keys": Key(keyed=True),
}
"""Every key that we emit, in the order of Ray's columns."""

PAGE_KEYS = tuple(name for name, key in KEYS.items() if key.of_page)
SHIFTING_KEYS = tuple(name for name, key in KEYS.items() if key.shifting)
UNKEYED_KEYS = tuple(name for name, key in KEYS.items() if not (key.keyed or key.shifting))
"""Keys added after 0.1.0. `key_encoder` ignores our values for them, but still counts a caller's."""

PATH_SEPARATOR = " > "

# Pinecone caps a record's metadata at 40 KB, and LlamaIndex stores several copies of it with each node.
_MAX_TEXT = 400
_MAX_URL = 2000
# `ancestry` keeps only the innermost elements and their first classes. The rest describes layout.
_MAX_STEPS = 6
_MAX_CLASSES = 3
# A class or id with a digit is usually a counter or a build's hash, which changes while the text does not.
_STEADY_NAME = re.compile(r"\D{1,40}")
_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d[\d:.]*(?:Z| ?[+-]\d\d:?\d\d)?)?")
# Brackets are left to be escaped, since they would end a link in Markdown.
_SAFE_IN_FRAGMENT = "/?:@!$&+,;="
_WEB_URL = re.compile(r"(https?://)(?:[^/?#]*@)?(.+)", re.IGNORECASE)


def page_metadata(article: Article, source: str | None) -> DocumentMetadata:
    found = {
        "source": source and _storable(source),
        "url": web_url(article.url),
        "canonical_url": web_url(article.canonical_url),
        "title": _bounded(article.title),
        "byline": _bounded(article.byline),
        "site_name": _bounded(article.site_name),
        "published": article.published,
        "published_ts": _timestamp(article.published),
        "description": _bounded(_stated_description(article)),
        "language": _bounded(article.language),
        "price": article.price,
        "currency": _bounded(article.currency),
        "sku": _bounded(article.sku),
        "brand": _bounded(article.brand),
        "availability": _bounded(article.availability),
        "breadcrumbs": _bounded(article.breadcrumbs),
        "next_url": web_url(article.next_url),
    }
    return {key: value for key, value in found.items() if value not in (None, "")}


def stated_metadata(source: str, url: str | None, stated: Mapping[str, str]) -> DocumentMetadata:
    """For a document that is not HTML. `stated` has our keys, with the values as the document wrote them."""
    found: DocumentMetadata = {key: _bounded(value) for key, value in stated.items()}
    date = _ISO_DATE.match(stated.get("published", ""))
    published = date[0].replace(" ", "T", 1).replace(" ", "") if date else None
    seconds = _timestamp(published)
    found.update(source=_storable(source), url=web_url(url), published_ts=seconds)
    found["published"] = None if seconds is None else published
    return {key: found[key] for key in PAGE_KEYS if found.get(key) not in (None, "")}


def _storable(source: str) -> str:
    """A file name that is not UTF-8 holds lone surrogates, which stores reject."""
    return source.encode("utf-8", "backslashreplace").decode()


def merged(found: DocumentMetadata, given: Given | None) -> DocumentMetadata:
    """The caller's values win, except that None or an empty string never displaces a value."""
    given = given(found) if callable(given) else given
    kept = {
        key: value
        for key, value in (given or {}).items()
        if value is not None and not (key in found and isinstance(value, str) and not value)
    }
    marked = str(found.get("own_keys", "")).split()
    if own := [key for key in UNKEYED_KEYS if key in kept or key in marked]:
        kept["own_keys"] = " ".join(own)  # tells `key_encoder` that these values are the caller's
    return {key: _storable_value(value) for key, value in {**found, **deepcopy(kept)}.items()}


def _storable_value(value: object) -> object:
    return storable_text(value) if type(value) is str else value  # a caller's enum stays an enum


def page_url(metadata: Mapping[str, Any]) -> str | None:
    """Where a link should open the page. A saved file has only the address that it gives for itself."""
    return next(
        filter(None, (web_url(metadata.get(key)) for key in ("url", "source", "canonical_url"))), None
    )


def citation_metadata(anchor: str | None, metadata: DocumentMetadata) -> DocumentMetadata:
    """`anchor` and `section_url` for a passage of the page with this metadata, unless the caller set them."""
    url = page_url(metadata)
    if url and anchor:
        url = web_url(f"{url.partition('#')[0]}#{quote(anchor, _SAFE_IN_FRAGMENT, errors='replace')}") or url
    found = {"anchor": anchor, "section_url": url}
    return {key: value for key, value in found.items() if value and key not in metadata}


def is_extracted(metadata: Mapping[str, Any]) -> bool:
    """Whether this is the metadata of a Document that we made, or of a piece of one."""
    return "flagged" in metadata and "ancestry" in metadata


def web_url(url: object) -> str | None:
    """An http(s) URL without its credentials. An overlong one is left out, since a cut one leads nowhere."""
    match = _WEB_URL.fullmatch(url) if isinstance(url, str) and len(url) <= _MAX_URL else None
    return match[1] + match[2] if match else None


def headings_metadata(headings: Sequence[str]) -> DocumentMetadata:
    return {"headings": _bounded(PATH_SEPARATOR.join(headings))} if headings else {}


def ancestry_path(ancestry: Sequence[Ancestor]) -> str:
    """Such as `body > main > article.story > div.story-body`."""
    steps = [_step(ancestor) for ancestor in ancestry[-_MAX_STEPS:] if ancestor.tag != "html"]
    while len(steps) > 1 and len(PATH_SEPARATOR.join(steps)) > _MAX_TEXT:
        del steps[0]
    return _bounded(PATH_SEPARATOR.join(steps)) or "html"


@lru_cache(maxsize=256)  # the chunks of a page share most of their ancestors
def _step(ancestor: Ancestor) -> str:
    classes = tuple(filter(_STEADY_NAME.fullmatch, ancestor.classes))[:_MAX_CLASSES]
    return str(Ancestor(ancestor.tag, ancestor.id if _STEADY_NAME.fullmatch(ancestor.id) else "", classes))


def _stated_description(article: Article) -> str | None:
    """The page's own summary, if it has one.

    The first paragraph is no substitute: a line added above it would change the metadata of every chunk.
    """
    return None if article.metadata_sources.get("excerpt") == "first paragraph" else article.excerpt


def _timestamp(published: str | None) -> int | None:
    """Range filters need a number. A date with no zone counts as UTC, a year or month as its first day."""
    if not published:
        return None
    try:
        moment = datetime.fromisoformat(published + "0000-01-01"[len(published) :])
    except ValueError:
        return None
    return int(moment.replace(tzinfo=moment.tzinfo or UTC).timestamp())


def _bounded(text: str | None) -> str | None:
    return text[: _MAX_TEXT - 1] + "…" if text and len(text) > _MAX_TEXT else text
