"""Finds the pages that are copies of others, by their text or their canonical link."""

import hashlib
import os
import re
import zlib
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from readability_loaders.documents.keys import web_url
from readability_loaders.sources.results import Cause, Failure
from readability_loaders.sources.urls import page_key, path_of, without_tracking

NEARLY = 0.9
"""Two texts are nearly the same if this share of all their runs of three words is in both."""

# Chinese, Japanese and Thai are written without spaces, so each of their characters counts as a word.
_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(rf"[{_UNSPACED}]|[^\s{_UNSPACED}]+")
_HASHES = 128
"""The length of a MinHash, which estimates a share of 0.9 with a standard error of 0.027."""
_BAND_BYTES = 32
"""Only pages that agree on a whole band of 8 hashes are compared. Pages at `NEARLY` almost surely do."""
_MOST_IN_BAND = 32
"""Keeps the time linear where many pages of one template share a band."""
_MULTIPLIERS = np.frombuffer(hashlib.shake_128(b"minhash").digest(8 * _HASHES), "<u8") | np.uint64(1)
_PAGE_NUMBER = re.compile(r"(?:[?&](?:page|paged|pg|start|offset)=|/page[/-]?)\d+|/\d{1,2}/?$", re.IGNORECASE)
_ENDING = re.compile(r"(?:/index)?(?:\.html?)?/?$")


@dataclass(frozen=True, slots=True)
class Signature:
    """All that is needed of a page to tell whether it is a copy. Sync states store these fields by name."""

    source: str
    minhash: bytes = field(repr=False)
    addresses: tuple[bytes, ...] = ()
    """The `page_key` of each URL that the page has."""
    canonical: bytes = b""
    """The `page_key` of its canonical link, if that names another page."""
    language: str = ""
    product: str = ""
    """Its SKU and price. Variants of a product share a description, but are not copies."""


def signature_of(source: str, text: str, metadata: Mapping[str, Any]) -> Signature:
    """`metadata` is that of any of the page's records."""
    urls = [url for url in (web_url(metadata.get("url")), web_url(source)) if url]
    canonical = web_url(metadata.get("canonical_url"))
    if canonical and not urls and _is_saved_from(source, canonical):
        urls.append(canonical)
    addresses = tuple(dict.fromkeys(map(page_key, urls)))
    target = page_key(canonical) if canonical and _may_name_original(canonical, urls) else b""
    return Signature(
        source,
        _minhash(text),
        addresses,
        b"" if target in addresses else target,
        str(metadata.get("language", "")).partition("-")[0],
        " ".join(str(metadata[key]) for key in ("sku", "price") if key in metadata),
    )


def find_copies(pages: Iterable[Signature]) -> dict[str, str]:
    """From the source of each copy to that of the page that stands for it, which is itself no copy.

    A canonical page wins wherever it comes. Otherwise the first of the same texts does.
    """
    finder = CopyFinder()
    pages = list(pages)
    finder.follow_canonical_links(pages)
    for page in pages:
        finder.original_of(page)
    return {source: finder.resolved(source) for source in finder.copies}


def skipped_copy(source: str, original: str) -> Failure:
    return Failure(source, Cause.DUPLICATE, f"It is a copy of {original}.", skipped=True)


class CopyFinder:
    """`find_copies` a page at a time, so that a run can stream until a canonical link names another page."""

    def __init__(self) -> None:
        self.copies: dict[str, str] = {}
        self._by_band: defaultdict[int, list[Signature]] = defaultdict(list)

    def follow_canonical_links(self, pages: list[Signature]) -> None:
        """Marks each page whose canonical page is among `pages`. Of a circle of links, the first stays."""
        by_address = {address: page for page in reversed(pages) for address in page.addresses}
        for page in reversed(pages):
            target = by_address.get(page.canonical)
            if (
                target
                and page.product == target.product
                and len({page.language, target.language} - {""}) < 2
                and self.resolved(target.source) != page.source
            ):
                self.copies[page.source] = target.source

    def original_of(self, page: Signature) -> str | None:
        """The source of the page that this one copies, if any. Call it for each page, in order."""
        if page.source in self.copies:
            return self.resolved(page.source)
        starts = range(0, len(page.minhash), _BAND_BYTES)
        bands = [self._by_band[zlib.crc32(page.minhash[at : at + _BAND_BYTES], at)] for at in starts]
        own = np.frombuffer(page.minhash, "<u4")
        for other in {other.source: other for band in bands for other in band}.values():
            shared = np.count_nonzero(own == np.frombuffer(other.minhash, "<u4")) / _HASHES
            if shared >= NEARLY and other.product == page.product and other.source != page.source:
                self.copies[page.source] = other.source
                return other.source
        for band in bands:
            if len(band) < _MOST_IN_BAND:
                band.append(page)
        return None

    def resolved(self, source: str) -> str:
        """The end of a chain of copies."""
        while source in self.copies:
            source = self.copies[source]
        return source


def _minhash(text: str) -> bytes:
    words = [zlib.crc32(word.encode("utf-8", "surrogatepass")) for word in _WORD.findall(text.lower())]
    codes = np.array([0, *words, 0, 0], np.uint64)
    runs = codes[:-2] * _MULTIPLIERS[0] + codes[1:-1] * _MULTIPLIERS[1] + codes[2:] * _MULTIPLIERS[2]
    runs ^= runs >> np.uint64(32)
    lowest = np.array([(runs * multiplier).min() for multiplier in _MULTIPLIERS])
    return bytes((lowest >> np.uint64(16)).astype("<u4").data)  # the top bits of a minimum are mostly zero


def _may_name_original(canonical: str, urls: list[str]) -> bool:
    """False for two common misuses: a canonical link to the home page, or to a paged text's first part."""
    if not _ENDING.sub("", path_of(canonical)) and "?" not in canonical:
        return False
    first_part = _PAGE_NUMBER.findall(canonical)
    return all(_PAGE_NUMBER.findall(without_tracking(url)) == first_part for url in urls)


def _is_saved_from(path: str, url: str) -> bool:
    """A saved file has no URL, so it counts as the canonical page if its folder and name are that URL's."""
    steps = _ENDING.sub("", path_of(url)).split("/")[-2:]
    return _ENDING.sub("", path.replace(os.sep, "/")).endswith("/".join(steps))
