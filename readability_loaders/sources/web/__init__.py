"""Pages, sitemaps and crawls over HTTP. Imported on the first URL, since httpx is slow to load."""

from collections.abc import Iterator

from readability_loaders.sources.model import Item
from readability_loaders.sources.settings import SourceSettings
from readability_loaders.sources.web.crawl import crawl
from readability_loaders.sources.web.fetch import Fetcher
from readability_loaders.sources.web.robots import Robots
from readability_loaders.sources.web.site import Site
from readability_loaders.sources.web.sitemap import sitemap_pages


class Web:
    """One run's connections, its pace on each host, and the pages that its sites have given."""

    def __init__(self, settings: SourceSettings, max_bytes: int) -> None:
        self._fetcher = Fetcher(settings, max_bytes)
        self._robots = Robots(self._fetcher)
        self._given: set[bytes] = set()

    def page(self, url: str) -> Item:
        return self._fetcher.page(url, home=url)

    def sitemap(self, place: str) -> Iterator[Item]:
        return sitemap_pages(Site(place, self._fetcher, self._robots, self._given))

    def crawl(self, url: str) -> Iterator[Item]:
        return crawl(Site(url, self._fetcher, self._robots, self._given))

    def close(self) -> None:
        self._fetcher.close()
