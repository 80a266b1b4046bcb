"""Sitemaps, and indexes of them, to pages."""

import io
from collections.abc import Callable, Iterator
from datetime import timedelta
from functools import partial
from typing import NamedTuple

from lxml import etree

from readability_loaders.sources.body import gunzip, read_within
from readability_loaders.sources.files import unreadable
from readability_loaders.sources.model import Cause, Failure, Item, Refusal
from readability_loaders.sources.settings import parse_moment
from readability_loaders.sources.threads import in_order
from readability_loaders.sources.urls import is_web_url, page_key, without_credentials, without_tracking
from readability_loaders.sources.web.client import parse_url
from readability_loaders.sources.web.site import Site

# The protocol's own limits: a sitemap's size unpacked, and the sitemaps in an index.
_MAX_BYTES = 52_428_800
_MAX_SITEMAPS = 50_000
_DATE_LENGTH = len("2025-01-31")


class _Entry(NamedTuple):
    url: str
    lastmod: str = ""
    is_sitemap: bool = False


def sitemap_pages(site: Site) -> Iterator[Item]:
    items: Iterator[Item] = in_order(_tasks(site), site.settings.concurrency)
    return (item for item in items if not site.is_repeat(item))


def _tasks(site: Site) -> Iterator[Item | Callable[[], Item]]:
    for entry in _pages(site):
        if isinstance(entry, Failure):
            yield entry
        elif site.settings.wants(entry.url) and _is_recent(entry, site) and site.admit(entry.url):
            metadata = {"lastmod": entry.lastmod} if entry.lastmod else None
            yield partial(site.page, without_tracking(entry.url), metadata)
        elif site.is_over_cap:
            yield site.cap_notice()
            return


def _pages(site: Site) -> Iterator[_Entry | Failure]:
    """Depth first and lazily, so that one sitemap is in memory at each level."""
    try:
        levels = [iter([_Entry(root, is_sitemap=True) for root in _roots(site)])]
    except Refusal as refusal:
        yield refusal.of(without_credentials(site.start))
        return
    seen = set()
    while levels:
        entry = next(levels[-1], None)
        if entry is None:
            levels.pop()
        elif not entry.is_sitemap:
            yield entry
        elif (key := page_key(entry.url)) not in seen:
            seen.add(key)
            try:
                _check_caps(site, depth=len(levels) - 1, count=len(seen))
                levels.append(_entries(_download(site, entry.url, is_root=len(levels) == 1)))
            except Refusal as refusal:
                yield refusal.of(without_credentials(entry.url))
            except OSError as error:
                yield unreadable(entry.url, error)


def _roots(site: Site) -> list[str]:
    """A site's front page stands for the sitemaps in its robots.txt, or else /sitemap.xml."""
    if site.home is None or (url := parse_url(site.start)).raw_path != b"/":
        return [site.start]
    return site.robots.sitemaps(url, site.home) or [str(url.join("/sitemap.xml"))]


def _check_caps(site: Site, depth: int, count: int) -> None:
    if depth > (most := site.settings.max_sitemap_depth):
        raise Refusal(Cause.BAD_SITEMAP, f"The indexes nest deeper than max_sitemap_depth={most}.")
    if count > _MAX_SITEMAPS:
        raise Refusal(Cause.BAD_SITEMAP, f"The indexes list more than {_MAX_SITEMAPS:,} sitemaps.")


def _download(site: Site, place: str, *, is_root: bool) -> bytes:
    try:
        if is_root and site.home is None:  # only the caller can name a file
            with open(place, "rb") as file:
                return gunzip(read_within(file, _MAX_BYTES), _MAX_BYTES)
        reply = site.fetcher.get(place, _MAX_BYTES, home=site.home)
        if is_root and site.holds(place):
            site.add_name(reply.url)
        return gunzip(reply.body, _MAX_BYTES)
    except Refusal as refusal:
        if refusal.cause is Cause.TOO_LARGE:
            raise Refusal(refusal.cause, f"A sitemap may hold at most {_MAX_BYTES:,} bytes.") from None
        raise


def _entries(body: bytes) -> Iterator[_Entry]:
    # Generators often put a blank line before the XML declaration.
    body = body.removeprefix(b"\xef\xbb\xbf").lstrip()
    if is_web_url(body[:10].decode("latin-1")):
        return (_Entry(line.strip()) for line in body.decode("utf-8", "replace").splitlines() if line.strip())
    try:
        return iter(_xml_entries(body))
    except etree.XMLSyntaxError as error:
        raise Refusal(Cause.BAD_SITEMAP, f"It is not a sitemap, or is damaged: {error.msg}.") from None


def _xml_entries(body: bytes) -> list[_Entry]:
    entries = []
    events = etree.iterparse(
        io.BytesIO(body),
        tag=("{*}url", "{*}sitemap"),
        resolve_entities=False,
        no_network=True,
        load_dtd=False,
    )
    for _, element in events:
        name = etree.QName(element)
        # Image and video extensions have a `loc` too, in a namespace of their own.
        loc, lastmod = (
            (element.findtext(etree.QName(name.namespace, child).text) or "").strip()
            for child in ("loc", "lastmod")
        )
        if loc:
            entries.append(_Entry(loc, lastmod, name.localname == "sitemap"))
        element.clear()
    if (root := "" if events.root is None else etree.QName(events.root).localname) not in (
        "urlset",
        "sitemapindex",
    ):
        raise Refusal(Cause.BAD_SITEMAP, f"It is not a sitemap: its root is <{root}>.")
    return entries


def _is_recent(entry: _Entry, site: Site) -> bool:
    """A page without a readable date may have changed. A bare date lasts until that day's end."""
    since = site.settings.modified_since
    moment = parse_moment(entry.lastmod)
    if since is None or moment is None:
        return True
    return since - moment < timedelta(days=1) if len(entry.lastmod) <= _DATE_LENGTH else moment >= since
