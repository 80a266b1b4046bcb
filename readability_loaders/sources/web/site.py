"""Decides which of the URLs in a sitemap or crawl are loaded: each page once, up to `max_pages`."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TypeAlias

import httpx

from readability_loaders.sources.media import MARKDOWN, TEXT, is_llms_txt
from readability_loaders.sources.parallel import in_order
from readability_loaders.sources.results import Cause, Failure, Refusal
from readability_loaders.sources.seen import Seen, fingerprint
from readability_loaders.sources.urls import is_url, page_key, path_of, site_of, without_credentials
from readability_loaders.sources.visits import Finding, Memory
from readability_loaders.sources.web.fetch import Fetcher
from readability_loaders.sources.web.robots import Robots
from readability_loaders.sources.web.sessions import is_log_out
from readability_loaders.sources.web.visiting import PageTask, visit_page, without_noindex

Step: TypeAlias = Finding | Callable[[], Finding]

# The most pages held back until their canonical page arrives. Beyond that, the oldest is used instead.
_MOST_WAITING = 32


@dataclass(frozen=True)
class Session:
    """What all the sites of a run share."""

    fetcher: Fetcher
    robots: Robots
    memory: Memory | None
    given: Seen = field(default_factory=Seen)
    """The URLs of the pages that the run has yielded."""
    texts: Seen = field(default_factory=Seen)
    """Hashes of each yielded text with its URL, and with its canonical URL."""


class Site:
    def __init__(self, start: str, session: Session, *, is_crawl: bool = False) -> None:
        self.start = start
        self.home = start if is_url(start) else None
        self.session = session
        self.settings = session.fetcher.settings
        self.is_over_cap = False
        self.is_feed = False
        self.is_llms_txt = is_llms_txt(path_of(start) if self.home else start)
        # What an llms.txt lists is meant to be Markdown.
        self.types = self.settings.asked_types.union((MARKDOWN, TEXT) if self.is_llms_txt else ())
        """The media types that are loaded besides HTML."""
        self._is_crawl = is_crawl
        self._names = {site_of(start)} if self.home else set()
        self._asked = Seen()

    def add_name(self, url: str) -> None:
        """Counts this URL's host as the same site, because the start URL redirected to it."""
        self._names.add(site_of(url))

    def holds(self, url: str) -> bool:
        return not (self.settings.same_site and self._names) or site_of(url) in self._names

    def admit(self, url: str) -> bool:
        """Whether a URL is new and within `max_pages`. If so, it is counted against that limit."""
        key = page_key(url)
        if len(self._asked) < self.settings.max_pages:
            return self._asked.add(key)
        self.is_over_cap |= key not in self._asked
        return False

    def step(self, url: str, lastmod: str = "", *, published: str = "", is_first: bool = False) -> Step:
        """A step that fetches the URL. If a crawl's first page redirects to another site, that is crawled."""
        memory = self.session.memory
        task = replace(self._task(url, lastmod, is_first), published=published)
        last = memory.recall(without_credentials(url)) if memory else None
        return partial(visit_page, self.session.fetcher, task, last)

    def visit(self, steps: Iterable[Step], *, is_first: bool = False) -> Iterator[Finding]:
        """Runs the steps and yields their findings in order, then those of the pages that they refresh to."""
        for _ in range(self.settings.max_redirects + 1):
            targets = []
            finding: Finding
            for finding in in_order(steps, self.settings.concurrency):
                directions = finding.visit and finding.visit.directions
                if directions and directions.refresh and (directions.is_stub or self._is_crawl):
                    targets.append((directions.refresh, directions.is_stub))
                if directions and directions.is_stub:
                    yield replace(finding, page=None, is_left_out=True, stands_for=directions.refresh)
                else:
                    yield without_noindex(finding) if self.settings.respect_robots else finding
            if not targets:
                return
            steps = [
                self.step(url, is_first=is_first and is_stub)
                for url, is_stub in targets
                if self._follows_refresh(url, is_stub, is_first) and self.admit(url)
            ]
        message = f"It refreshes more than max_redirects={self.settings.max_redirects} times."
        for source in (without_credentials(url) for url, _ in targets if steps):
            yield Finding(source, failure=Failure(source, Cause.REDIRECTS, message))

    def once_each(self, findings: Iterable[Finding]) -> Iterator[Finding]:
        """Leaves out a page that the run has given under another address, by a redirect or as a copy."""
        waiting: list[tuple[bytes, Finding]] = []
        for finding in findings:
            visit = finding.visit
            if finding.is_left_out or not (visit and visit.directions):
                yield finding
                continue
            if not self.session.given.add(key := page_key(visit.url)):
                yield replace(finding, page=None, is_left_out=True, stands_for=visit.url)
                continue
            canonical = visit.directions.canonical
            if canonical and self.holds(canonical) and page_key(canonical) not in self.session.given:
                waiting.append((page_key(canonical), finding))
            else:
                yield self._unless_copy(finding)
            yield from (self._unless_copy(copy) for awaited, copy in waiting if awaited == key)
            waiting = [entry for entry in waiting if entry[0] != key]
            if len(waiting) > _MOST_WAITING:
                yield self._unless_copy(waiting.pop(0)[1])
        yield from (self._unless_copy(copy) for _, copy in waiting)

    def cap_notice(self) -> Finding:
        message = f"Stopped at max_pages={self.settings.max_pages:,}; the site has more."
        return gap(Failure(without_credentials(self.start), Cause.PAGE_LIMIT, message, skipped=True))

    def _unless_copy(self, finding: Finding) -> Finding:
        visit = finding.visit
        assert visit and visit.directions
        canonical, text = visit.directions.canonical or visit.url, visit.directions.text_digest
        keys = {fingerprint(page_key(url).hex() + text) for url in {visit.url, canonical}}
        if not all([self.session.texts.add(key) for key in keys]):  # noqa: C419 - each must be added
            message = f"Another page has the same text and the same canonical address, {canonical}."
            failure = Failure(finding.source, Cause.DUPLICATE, message, skipped=True)
            return replace(finding, page=None, failure=failure, is_left_out=True, stands_for=canonical)
        if finding.page or visit.is_extracted:
            return finding
        task = self._task(finding.address, visit.lastmod, is_first=False)
        return replace(visit_page(self.session.fetcher, task, None), leads_on=finding.leads_on)

    def _follows_refresh(self, url: str, is_stub: bool, is_first: bool) -> bool:
        """Whether to follow a refresh. A stub's is followed even off the site, so that it gets a failure."""
        is_wanted = self.settings.wants(url) or (is_first and is_stub)
        return is_wanted and (is_stub or self.holds(url)) and not is_log_out(url)

    def _task(self, url: str, lastmod: str, is_first: bool) -> PageTask:
        check = self._check_first_hop if is_first else self._check_hop
        follows = self.holds if self._is_crawl else None
        return PageTask(url, self.home, check, lastmod, follows, types=None if is_first else self.types)

    def _check_first_hop(self, url: httpx.URL) -> None:
        self._check_robots(url)
        self._names = {site_of(self.start), site_of(str(url))}

    def _check_hop(self, url: httpx.URL) -> None:
        if not self.holds(str(url)):
            message = f"It leads to another site, {url.host}. To follow it, pass same_site=False."
            raise Refusal(Cause.OFF_SITE, message, skipped=True)
        if self._is_crawl and is_log_out(str(url)):
            raise Refusal(Cause.SIGN_IN, "It redirects to a log-out address.", skipped=True)
        self._check_robots(url)

    def _check_robots(self, url: httpx.URL) -> None:
        if self.settings.respect_robots:
            self.session.robots.check(url, self.home)


def gap(failure: Failure) -> Finding:
    return Finding(failure.source, failure=failure, is_gap=True)
