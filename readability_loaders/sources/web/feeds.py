"""The formats that list a site's pages: XML and plain-text sitemaps, RSS, Atom and `llms.txt`."""

import io
import re
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime
from functools import reduce
from itertools import chain
from typing import NamedTuple
from urllib.parse import urljoin

from lxml import etree
from w3lib.encoding import html_to_unicode

from readability_loaders.sources.media import starts_as_page
from readability_loaders.sources.results import Cause, Refusal
from readability_loaders.sources.settings import parse_moment
from readability_loaders.sources.urls import is_web_url
from readability_loaders.sources.web.markdown_links import markdown_links

_ENTRY_TAGS = {"urlset": "url", "sitemapindex": "sitemap", "rss": "item", "RDF": "item", "feed": "entry"}
_CDATA_OR_RAW_AMPERSAND = re.compile(
    rb"<!\[CDATA\[.*?(?:\]\]>|\Z)|&(?!(?:amp|lt|gt|quot|apos|#\d+|#x[\da-fA-F]+);)", re.DOTALL
)
_XML_BASE = "{http://www.w3.org/XML/1998/namespace}base"
_PERIOD = re.compile(r"(\d{4})(?:-(\d\d)(?:-(\d\d))?)?")


class Entry(NamedTuple):
    url: str
    lastmod: str = ""
    is_sitemap: bool = False
    published: str = ""
    """A feed's date for an entry that has no date of change. It says nothing of later edits."""


class Period(NamedTuple):
    start: datetime
    end: datetime


def period_of(date: str) -> Period | None:
    """The span of time that a date covers: a whole year, month or day, or one instant."""
    parts = _PERIOD.fullmatch(date)
    if parts is None:
        moment = parse_moment(date)
        return Period(moment, moment) if moment else None
    try:
        start = datetime(int(parts[1]), int(parts[2] or 1), int(parts[3] or 1), tzinfo=UTC)
        if parts[3]:
            return Period(start, start + timedelta(days=1))
        return Period(start, (start + timedelta(days=31 if parts[2] else 366)).replace(day=1))
    except (ValueError, OverflowError):
        return None


def entries_of(body: bytes, url: str, *, is_markdown: bool = False) -> Iterator[Entry]:
    """Yields the entries one by one. A damaged file gives those before the damage, and then a `Refusal`."""
    # Generators often put a blank line before the XML declaration.
    body = body.removeprefix(b"\xef\xbb\xbf").lstrip()
    if is_web_url(body[:10].decode("latin-1")):
        lines = io.TextIOWrapper(io.BytesIO(body), "utf-8", "replace")
        yield from map(Entry, filter(None, map(str.strip, lines)))
        return
    if is_markdown and not starts_as_page(body):
        links = markdown_links(html_to_unicode("text/plain; charset=utf-8", body)[1], url)
        if not (first := next(links, None)):
            raise Refusal(Cause.BAD_SITEMAP, "It has no links. To load its own text, pass sitemap=False.")
        yield from map(Entry, chain([first], links))
        return
    if b"\0" not in body[:4]:  # UTF-16 has other bytes for "&"
        body = _CDATA_OR_RAW_AMPERSAND.sub(lambda match: b"&amp;" if match[0] == b"&" else match[0], body)
    try:
        yield from _xml_entries(body, url)
    except etree.XMLSyntaxError as error:
        raise Refusal(Cause.BAD_SITEMAP, f"It is not a sitemap, or is damaged: {error.msg}.") from None


def is_feed(body: bytes) -> bool:
    """Whether it is RSS or Atom, which list only a site's latest pages."""
    events = etree.iterparse(
        io.BytesIO(body.lstrip()), events=["start"], resolve_entities=False, recover=True
    )
    try:
        return _ENTRY_TAGS.get(_name(next(events)[1])) in ("item", "entry")
    except (StopIteration, etree.XMLSyntaxError):
        return False


def _xml_entries(body: bytes, url: str) -> Iterator[Entry]:
    events = etree.iterparse(
        io.BytesIO(body),
        tag=[f"{{*}}{tag}" for tag in set(_ENTRY_TAGS.values())],
        resolve_entities=False,
        no_network=True,
        load_dtd=False,
    )
    for _, element in events:
        tag = _name(element)
        if tag == _ENTRY_TAGS.get(_name(element.getroottree().getroot())):
            entry = _feed_entry(element, url) if tag in ("item", "entry") else _sitemap_entry(element)
            if entry.url:
                yield entry
            element.clear()
            if (previous := element.getprevious()) is not None and (
                parent := element.getparent()
            ) is not None:
                parent.remove(previous)
    if (root := "" if events.root is None else _name(events.root)) not in _ENTRY_TAGS:
        raise Refusal(Cause.BAD_SITEMAP, f"It is not a sitemap: its root is <{root}>.")


def _sitemap_entry(element: etree._Element) -> Entry:
    return Entry(_own_text(element, "loc"), _own_text(element, "lastmod"), _name(element) == "sitemap")


def _feed_entry(element: etree._Element, feed_url: str) -> Entry:
    links = (link for link in element.iterfind("{*}link") if link.get("rel", "alternate") == "alternate")
    targets = [
        (_own_text(element, "link"), element),
        *((link.get("href", "").strip(), link) for link in links if "html" in link.get("type", "html")),
        *(
            ((guid.text or "").strip(), guid)
            for guid in element.iterfind("guid")
            if guid.get("isPermaLink") != "false" and is_web_url(guid.text or "")
        ),
    ]
    url = next((_resolved(target, holder, feed_url) for target, holder in targets if target), "")
    dates = (element.findtext(f"{{*}}{tag}") or "" for tag in ("updated", "pubDate", "published", "date"))
    updated, *published = (_iso_date(date.strip()) for date in dates)
    return Entry(url, updated, published=next(filter(None, published), ""))


def _resolved(target: str, element: etree._Element, feed_url: str) -> str:
    """Applies the `xml:base` of the element and of each ancestor, outermost first."""
    bases = [node.get(_XML_BASE, "").strip() for node in (element, *element.iterancestors())]
    try:
        return reduce(urljoin, [*reversed(bases), target], feed_url)
    except ValueError:
        return target  # which is then reported as malformed


def _iso_date(date: str) -> str:
    """RSS writes dates as mail does."""
    try:
        return parsedate_to_datetime(date).isoformat()
    except ValueError:
        return date


def _own_text(element: etree._Element, child: str) -> str:
    """A child's text in the element's own namespace, since image and video extensions have a `loc` too."""
    return (element.findtext(str(element.tag).removesuffix(_name(element)) + child) or "").strip()


def _name(element: etree._Element) -> str:
    return str(element.tag).rpartition("}")[2]
