"""Fetches one page unless it is known to be unchanged, and reads its links and robots directives."""

import logging
import re
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from urllib.parse import quote

import httpx

from readability_loaders.sources.media import HTML, MARKDOWN
from readability_loaders.sources.results import Cause, Failure, RawPage, Refusal
from readability_loaders.sources.seen import fingerprint
from readability_loaders.sources.urls import is_web_url, page_key, without_credentials, without_tracking
from readability_loaders.sources.visits import Directions, Finding, Visit, digest_of
from readability_loaders.sources.web.client import parse_url
from readability_loaders.sources.web.feeds import period_of
from readability_loaders.sources.web.fetch import Check, Fetcher, UnaskedType
from readability_loaders.sources.web.markdown_links import markdown_links
from readability_loaders.sources.web.scan import Scan, header_directives
from readability_loaders.sources.web.sessions import is_sign_in, is_sign_in_form, sign_in_refusal

_log = logging.getLogger("readability_loaders")

_FRAME_TAG = re.compile(rb"<i?frame\s", re.IGNORECASE)
_LARGEST_WRAPPER = 50_000
"""Bytes. A larger page is more than a frame, and is not scanned for one."""
_DEEPEST_FRAME = 3
# Seconds. Some sites never update a `lastmod`, ETag or Last-Modified, so each page is downloaded once a week.
_LONGEST_TRUST = 7 * 86_400


@dataclass(frozen=True, slots=True)
class PageTask:
    """A page to fetch, and what to read from it."""

    url: str
    home: str | None
    check: Check | None = None
    lastmod: str = ""
    follows: Callable[[str], bool] | None = None
    """Which links to keep, in a crawl."""
    published: str = ""
    """A feed's date, which stands in for `lastmod` in the metadata alone."""
    needs_directions: bool = True
    """Whether the page's `Directions` are needed. If not, it is not scanned for them."""
    types: frozenset[str] | None = None
    """The media types to take besides HTML. For a URL that the caller named, None: all that can be read."""


def visit_page(fetcher: Fetcher, task: PageTask, last: Visit | None) -> Finding:
    source = without_credentials(task.url)
    if last and (last.directions is None or (task.follows and last.directions.links is None)):
        last = None
    hops: list[str] = []

    def check(url: httpx.URL) -> None:
        hops.append(str(url))
        if task.check:
            task.check(url)

    try:
        trusted = None if last and _is_due(last) else last
        if trusted and _is_vouched_for(task.lastmod, trusted):
            check(parse_url(task.url))
            return Finding(source, visit=last, address=task.url)
        page, headers, directives = _download(fetcher, task, check, trusted)
        visit = _visit(task, page, headers, directives, last, fetcher.settings.encoding)
    except Refusal as refusal:
        is_redirected = len(set(hops)) > 1
        if is_redirected and is_sign_in(hops[-1]) and (refusal.skipped or refusal.status in (401, 403)):
            return Finding(source, failure=sign_in_refusal(task.url, hops[-1]).of(source))
        is_ruled_out = refusal.cause is Cause.ROBOTS or isinstance(refusal, UnaskedType)
        is_excluded = is_ruled_out and not is_redirected
        return Finding(source, failure=refusal.of(source), is_left_out=is_excluded)
    if page and (date := task.lastmod or task.published):
        page = replace(page, metadata={**page.metadata, "lastmod": date})
    return Finding(source, page, visit=visit, address=task.url)


def without_noindex(finding: Finding) -> Finding:
    if not (finding.visit and finding.visit.directions and finding.visit.directions.noindex):
        return finding
    message = "It is marked noindex. For a site of your own, pass respect_robots=False."
    failure = Failure(finding.source, Cause.NOINDEX, message, skipped=True)
    return replace(finding, failure=failure, is_left_out=True)


def _download(
    fetcher: Fetcher, task: PageTask, check: Check, last: Visit | None
) -> tuple[RawPage | None, httpx.Headers, set[str]]:
    """The page (None if unchanged), its headers, and the robots directives that its own markup lacks.

    A page that is only a frame is treated as a redirect to that frame.
    """
    fetch = partial(fetcher.page, home=task.home, check=check, last=last, types=task.types)
    page, headers = fetch(task.url)
    directives = header_directives(headers.get_list("x-robots-tag"))
    for _ in range(_DEEPEST_FRAME):
        if not (page and (wrapper := _scan_if_wrapper(page, fetcher.settings.encoding))):
            break
        try:
            page, headers = fetch(wrapper.only_frame)
        except Refusal as refusal:
            refusal.args = (f"It is only a frame, {without_credentials(wrapper.only_frame)}. {refusal}",)
            raise
        directives |= wrapper.directives | header_directives(headers.get_list("x-robots-tag"))
    return page and replace(page, source=without_credentials(task.url)), headers, directives


def _scan_if_wrapper(page: RawPage, encoding: str | None) -> Scan | None:
    if page.media_type != HTML or len(page.html) > _LARGEST_WRAPPER:
        return None
    if not _FRAME_TAG.search(
        page.html.encode("utf-8", "replace") if isinstance(page.html, str) else page.html
    ):
        return None
    scan = Scan(page, encoding or page.charset)
    return scan if scan.only_frame else None


def _is_due(last: Visit) -> bool:
    """Whether the page must be downloaded whole, whatever its dates and validators say."""
    return last.needs_download or time.time() - last.downloaded > _LONGEST_TRUST


def _is_vouched_for(lastmod: str, last: Visit) -> bool:
    """Whether the sitemap's `lastmod` shows that the page is unchanged, so that no request is needed.

    A date without a time says nothing of what happened later on the day of the last visit.
    """
    period = period_of(lastmod) if lastmod == last.lastmod else None
    if period is None:
        return False
    return period.start == period.end or period.end.timestamp() <= last.time


def _visit(
    task: PageTask,
    page: RawPage | None,
    headers: httpx.Headers,
    directives: set[str],
    last: Visit | None,
    encoding: str | None,
) -> Visit:
    etag, last_modified = (_validator(headers.get(name, "")) for name in ("etag", "last-modified"))
    if last_modified == headers.get("date"):  # the page may change again within that second
        last_modified = ""
    if page is None:
        assert last and last.directions
        visit = replace(last, etag=etag or last.etag, lastmod=task.lastmod, time=time.time())
        if not _says("noindex", directives):
            return visit
        return replace(visit, directions=replace(last.directions, noindex=True), needs_download=True)
    digest = digest_of(page)
    same = last if last and last.digest == digest else None
    has_directives = _says("noindex", directives) or _says("nofollow", directives)
    if same and not (same.needs_download or has_directives):
        directions = same.directions
    else:
        directions = _directions(task, page, directives, encoding)
    is_extracted = bool(same and same.is_extracted)
    url, now = page.url or page.source, time.time()
    return Visit(
        digest, url, etag, last_modified, task.lastmod, now, directions, has_directives, is_extracted, now
    )


def _directions(task: PageTask, page: RawPage, directives: set[str], encoding: str | None) -> Directions:
    url = page.url or page.source
    is_redirected = url != page.source and page_key(url) != page_key(page.source)
    if not (task.needs_directions or is_redirected):
        return Directions()
    if page.media_type != HTML:
        return _document_directions(task, page, directives)
    scan = Scan(page, encoding or page.charset)
    if is_redirected and is_sign_in_form(task.url, url, scan):
        raise sign_in_refusal(task.url, url)
    refresh = scan.refresh if scan.refresh and page_key(scan.refresh) != page_key(url) else ""
    if refresh and scan.is_stub and is_sign_in(refresh) and not is_sign_in(url):
        raise sign_in_refusal(task.url, refresh)
    directives = directives | scan.directives
    links = None
    if task.follows:
        links = () if _says("nofollow", directives) else tuple(filter(task.follows, scan.links))
        if routes := scan.routes:
            message = (
                "%s: A crawl does not follow its %d routes, such as #%s. Name each, with render='always'."
            )
            _log.warning(message, page.source, len(routes), quote(min(routes), safe="/!"))
    return Directions(
        links=links,
        refresh=refresh,
        is_stub=bool(refresh) and scan.is_stub,
        canonical=without_credentials(scan.canonical),
        text_digest=fingerprint(scan.text).hex(),
        noindex=_says("noindex", directives),
    )


def _document_directions(task: PageTask, page: RawPage, directives: set[str]) -> Directions:
    """Directions for a document that is not HTML. Only Markdown has links to follow."""
    links: tuple[str, ...] | None = () if task.follows else None
    if task.follows and page.media_type == MARKDOWN and not _says("nofollow", directives):
        text = page.html if isinstance(page.html, str) else page.html.decode("utf-8", "replace")
        found = map(without_tracking, markdown_links(text, page.url or page.source))
        links = tuple(filter(task.follows, filter(is_web_url, dict.fromkeys(found))))
    return Directions(links=links, text_digest=digest_of(page), noindex=_says("noindex", directives))


def _says(directive: str, directives: set[str]) -> bool:
    return directive in directives or "none" in directives


def _validator(value: str) -> str:
    """An ETag or Last-Modified value, or "" if it could not be sent back in a header."""
    return value if value.isascii() and value.isprintable() else ""
