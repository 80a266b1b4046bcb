"""A breadth-first crawl of one site, in an order that does not depend on which answer comes first."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from urllib.parse import urljoin

from lxml import etree
from w3lib.encoding import html_to_unicode

from readability_loaders.sources.model import Cause, Failure, Item, RawPage
from readability_loaders.sources.threads import in_order
from readability_loaders.sources.urls import is_web_url, without_tracking
from readability_loaders.sources.web.site import Site

# Links to these are not even requested.
_NOT_PAGES = (
    ".7z", ".avi", ".avif", ".bz2", ".css", ".csv", ".deb", ".dmg", ".doc", ".docx", ".epub", ".exe", ".gif",
    ".gz", ".ico", ".iso", ".jpeg", ".jpg", ".json", ".mov", ".mp3", ".mp4", ".msi", ".ogg", ".pdf", ".png",
    ".ppt", ".pptx", ".rar", ".rss", ".svg", ".tar", ".tgz", ".ttf", ".wav", ".webm", ".webp", ".whl",
    ".woff", ".woff2", ".xls", ".xlsx", ".xz", ".zip",
)  # fmt: skip


def crawl(site: Site) -> Iterator[Item]:
    site.admit(site.start)
    first = site.fetcher.page(site.start, home=site.home, check=site.check_robots)
    if isinstance(first, Failure):
        yield replace(first, skipped=False)  # the caller asked for this very page
        return
    site.add_name(first.url or site.start)
    if site.settings.wants(site.start) and not site.is_repeat(first):
        yield first
    level = _new_links(first, site)
    for depth in range(1, site.settings.crawl_depth + 1):
        items: Iterator[Item] = in_order(
            (partial(site.page, url) for url in level), site.settings.concurrency
        )
        level = []
        for item in items:
            if isinstance(item, RawPage) and depth < site.settings.crawl_depth:
                level += _new_links(item, site)
            if not site.is_repeat(item):
                yield _excused(item)
        if not level:
            break
    if site.is_over_cap:
        yield site.cap_notice()


def _excused(item: Item) -> Item:
    """A site may link to a download: nobody asked for it as a page."""
    return replace(item, skipped=True) if isinstance(item, Failure) and item.cause == Cause.NOT_HTML else item


def _new_links(page: RawPage, site: Site) -> list[str]:
    return [
        url
        for url in map(without_tracking, _links(page, site.settings.encoding or page.charset))
        if is_web_url(url)
        and not url.partition("?")[0].lower().endswith(_NOT_PAGES)
        and site.holds(url)
        and site.settings.wants(url)
        and site.admit(url)
    ]


class _LinkCollector:
    """A parser target: it builds no tree, and sees what follows `</html>` too."""

    def __init__(self) -> None:
        self.base: str | None = None
        self.targets: list[str] = []
        self.may_follow = True

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag in ("a", "area") and "nofollow" not in attributes.get("rel", "").lower():
            self.targets.append(attributes.get("href", ""))
        elif tag == "frame":
            self.targets.append(attributes.get("src", ""))
        elif tag == "base" and self.base is None:
            self.base = attributes.get("href")
        elif tag == "meta" and attributes.get("name", "").lower() == "robots":
            orders = attributes.get("content", "").lower().replace(",", " ").split()
            self.may_follow &= {"nofollow", "none"}.isdisjoint(orders)

    def close(self) -> None:
        pass


def _links(page: RawPage, charset: str | None) -> Iterator[str]:
    html = page.html
    text = (
        html
        if isinstance(html, str)
        else html_to_unicode(charset and f"text/html; charset={charset}", html)[1]
    )
    collector = _LinkCollector()
    if text.strip():
        parser = etree.HTMLParser(target=collector, encoding="utf-8", huge_tree=True)  # type: ignore[call-overload]
        etree.fromstring(text.encode("utf-8", "replace"), parser)
    url = page.url or page.source
    base = _joined(url, collector.base or "") or url
    targets = collector.targets if collector.may_follow else []
    return (_joined(base, target) for target in targets if target.partition("#")[0].strip())


def _joined(base: str, target: str) -> str:
    try:
        return urljoin(base, target.strip())
    except ValueError:
        return ""
