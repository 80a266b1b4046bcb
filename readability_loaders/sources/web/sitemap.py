"""Loads the pages that a sitemap, a sitemap index or a feed lists."""

from collections.abc import Iterator

from readability_loaders.sources.body import read_within, unpack
from readability_loaders.sources.files import unreadable
from readability_loaders.sources.results import Cause, Failure, Refusal
from readability_loaders.sources.seen import Seen, fingerprint
from readability_loaders.sources.urls import bare_address, page_key, without_credentials, without_tracking
from readability_loaders.sources.visits import Finding
from readability_loaders.sources.web.client import parse_url
from readability_loaders.sources.web.feeds import Entry, entries_of, is_feed, period_of
from readability_loaders.sources.web.site import Site, Step, gap

# The protocol's own limits: a sitemap's size unpacked, and the sitemaps in an index.
_MAX_BYTES = 52_428_800
_MAX_SITEMAPS = 50_000


def sitemap_pages(site: Site) -> Iterator[Finding]:
    return site.once_each(_with_older_posts(site))


def _with_older_posts(site: Site) -> Iterator[Finding]:
    """A feed lists only its latest posts, so `sync` also asks for those that the feed listed before.

    An older address is dropped if a listed one has the same path and text, as when links hold a session id.
    """
    listed = Seen()
    for finding in site.visit(_steps(site)):
        if site.is_feed and (key := _path_and_text(finding)):
            listed.add(key)
        yield finding
    if not (site.is_feed and site.session.memory) or site.is_over_cap:
        return
    older = site.session.memory.listed_by(site.start)
    steps = (site.step(url) for url in older if site.settings.wants(url) and site.admit(url))
    for finding in site.visit(steps):
        if not ((key := _path_and_text(finding)) and key in listed):
            yield finding
    if site.is_over_cap:
        yield site.cap_notice()


def _path_and_text(finding: Finding) -> bytes | None:
    directions = finding.visit and finding.visit.directions
    return fingerprint(bare_address(finding.source) + directions.text_digest) if directions else None


def _steps(site: Site) -> Iterator[Step]:
    for entry in _pages(site):
        if isinstance(entry, Failure):
            yield gap(entry)
        elif not site.settings.wants(entry.url):
            continue
        elif not _is_recent(entry, site):
            yield Finding(without_credentials(without_tracking(entry.url)))  # not loaded, but still there
        elif site.admit(entry.url):
            yield site.step(without_tracking(entry.url), entry.lastmod, published=entry.published)
        elif site.is_over_cap:
            yield site.cap_notice()
            return


def _pages(site: Site) -> Iterator[Entry | Failure]:
    """The entries of all nested sitemaps, depth first, so that one sitemap is in memory at each level."""
    try:
        levels = [(site.start, iter([Entry(root, is_sitemap=True) for root in _roots(site)]))]
    except Refusal as refusal:
        yield refusal.of(without_credentials(site.start))
        return
    seen = Seen()
    while levels:
        place, entries = levels[-1]
        try:
            entry = next(entries, None)
        except Refusal as refusal:
            yield refusal.of(without_credentials(place))
        except OSError as error:
            yield unreadable(place, error)
        else:
            if entry is None:
                levels.pop()
            elif not entry.is_sitemap:
                yield entry
            elif seen.add(page_key(entry.url)):
                levels.append((entry.url, _entries(site, entry.url, len(levels) - 1, len(seen))))


def _entries(site: Site, place: str, depth: int, count: int) -> Iterator[Entry]:
    _check_caps(site, depth, count)
    body, url = _download(site, place, is_root=not depth)
    if place == site.start:
        site.is_feed = is_feed(body)
    yield from entries_of(body, url, is_markdown=site.is_llms_txt)


def _roots(site: Site) -> list[str]:
    """A site's front page stands for the sitemaps in its robots.txt, or else /sitemap.xml."""
    if site.home is None or (url := parse_url(site.start)).raw_path != b"/":
        return [site.start]
    return site.session.robots.sitemaps(url, site.home) or [str(url.join("/sitemap.xml"))]


def _check_caps(site: Site, depth: int, count: int) -> None:
    if depth > (most := site.settings.max_sitemap_depth):
        raise Refusal(Cause.BAD_SITEMAP, f"The indexes nest deeper than max_sitemap_depth={most}.")
    if count > _MAX_SITEMAPS:
        raise Refusal(Cause.BAD_SITEMAP, f"The indexes list more than {_MAX_SITEMAPS:,} sitemaps.")


def _download(site: Site, place: str, *, is_root: bool) -> tuple[bytes, str]:
    """The body, and the address that it came from."""
    try:
        if is_root and site.home is None:  # only the caller can name a file
            with open(place, "rb") as file:
                return unpack(read_within(file, _MAX_BYTES), _MAX_BYTES), ""
        reply = site.session.fetcher.get(place, _MAX_BYTES, home=site.home)
        if is_root and site.holds(place):
            site.add_name(reply.url)
        return unpack(reply.body, _MAX_BYTES), without_credentials(reply.url)
    except Refusal as refusal:
        if refusal.cause is Cause.TOO_LARGE:
            raise Refusal(refusal.cause, f"A sitemap may hold at most {_MAX_BYTES:,} bytes.") from None
        raise


def _is_recent(entry: Entry, site: Site) -> bool:
    """Whether the entry passes `modified_since`. One without a readable date does."""
    since = site.settings.modified_since
    if since is None or (period := period_of(entry.lastmod or entry.published)) is None:
        return True
    return period.start >= since or period.end > since
