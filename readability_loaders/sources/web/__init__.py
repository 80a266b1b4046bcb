"""Pages, sitemaps and crawls over HTTP. Imported on the first URL, since httpx is slow to load."""

from collections.abc import Callable, Iterator

from readability_loaders.sources.results import Assess
from readability_loaders.sources.settings import SourceSettings
from readability_loaders.sources.urls import without_credentials
from readability_loaders.sources.visits import Finding, Memory
from readability_loaders.sources.web.browser import RenderingFetcher
from readability_loaders.sources.web.crawl import crawl
from readability_loaders.sources.web.fetch import Fetcher
from readability_loaders.sources.web.robots import Robots
from readability_loaders.sources.web.site import Session, Site
from readability_loaders.sources.web.sitemap import sitemap_pages
from readability_loaders.sources.web.visiting import PageTask, visit_page, without_noindex


class Web:
    """One run's connections, its pace on each host, and the pages that its sites have given."""

    def __init__(
        self, settings: SourceSettings, max_bytes: int, memory: Memory | None, assess: Assess | None
    ) -> None:
        if settings.render == "never":
            fetcher = Fetcher(settings, max_bytes)
        else:
            assert assess, "whoever renders must say when a page is complete"
            fetcher = RenderingFetcher(settings, max_bytes, assess)
        self._session = Session(fetcher, Robots(fetcher), memory)

    def page(self, url: str, *, with_credentials: bool = True) -> Callable[[], Finding]:
        """A task that fetches one named page. It ignores robots.txt, and heeds noindex only in a `sync`."""
        fetcher, memory = self._session.fetcher, self._session.memory
        heeds_noindex = memory is not None and fetcher.settings.respect_robots
        last = memory.recall(without_credentials(url)) if memory else None
        task = PageTask(url, url if with_credentials else None, needs_directions=memory is not None)

        def visit() -> Finding:
            finding = visit_page(fetcher, task, last)
            if heeds_noindex:
                finding = without_noindex(finding)
            if finding.page or finding.failure or (last and last.is_extracted):
                return finding
            return visit_page(fetcher, task, None)

        return visit

    def sitemap(self, place: str) -> Iterator[Finding]:
        return sitemap_pages(Site(place, self._session))

    def crawl(self, url: str) -> Iterator[Finding]:
        return crawl(Site(url, self._session, is_crawl=True))

    def close(self) -> None:
        self._session.fetcher.close()
