"""What sitemaps and crawls share: which of the URLs that they find are loaded, once each and up to a cap."""

from collections.abc import Mapping
from dataclasses import replace

import httpx

from readability_loaders.sources.model import Cause, Failure, Item, RawPage, Refusal
from readability_loaders.sources.urls import is_url, page_key, site_of, without_credentials
from readability_loaders.sources.web.fetch import Fetcher
from readability_loaders.sources.web.robots import Robots


class Site:
    def __init__(self, start: str, fetcher: Fetcher, robots: Robots, given: set[bytes]) -> None:
        self.start = start
        self.home = start if is_url(start) else None
        self.fetcher = fetcher
        self.robots = robots
        self.settings = fetcher.settings
        self._names = {site_of(start)} if self.home else set()
        self._asked: set[bytes] = set()
        self._given = given
        self.is_over_cap = False

    def add_name(self, url: str) -> None:
        """The start URL redirected here, so this is the same site."""
        self._names.add(site_of(url))

    def holds(self, url: str) -> bool:
        return not (self.settings.same_site and self._names) or site_of(url) in self._names

    def admit(self, url: str) -> bool:
        """Whether a URL is new and within `max_pages`. If so, it now counts."""
        key = page_key(url)
        if key in self._asked:
            return False
        if len(self._asked) >= self.settings.max_pages:
            self.is_over_cap = True
            return False
        self._asked.add(key)
        return True

    def page(self, url: str, metadata: Mapping[str, str] | None = None) -> Item:
        item = self.fetcher.page(url, home=self.home, check=self._check_hop)
        return replace(item, metadata=metadata) if metadata and isinstance(item, RawPage) else item

    def is_repeat(self, item: Item) -> bool:
        """Whether the run has given this page already, perhaps by way of a redirect."""
        if isinstance(item, Failure):
            return False
        if (key := page_key(item.url or item.source)) in self._given:
            return True
        self._given.add(key)
        return False

    def check_robots(self, url: httpx.URL) -> None:
        if self.settings.respect_robots:
            self.robots.check(url, self.home)

    def cap_notice(self) -> Failure:
        message = f"Stopped at max_pages={self.settings.max_pages:,}; the site has more."
        return Failure(without_credentials(self.start), Cause.PAGE_LIMIT, message, skipped=True)

    def _check_hop(self, url: httpx.URL) -> None:
        if not self.holds(str(url)):
            message = f"It leads to another site, {url.host}. To follow it, pass same_site=False."
            raise Refusal(Cause.OFF_SITE, message, skipped=True)
        self.check_robots(url)
