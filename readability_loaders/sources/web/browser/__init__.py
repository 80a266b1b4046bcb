"""Pages that need a browser. Chromium has no network of its own: the fetcher makes each of its requests."""

import threading
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import httpx

from readability_loaders.sources.media import HTML
from readability_loaders.sources.results import Assess, Cause, Completeness, RawPage, Refusal
from readability_loaders.sources.settings import SourceSettings
from readability_loaders.sources.urls import without_credentials
from readability_loaders.sources.web.browser.relay import Relay
from readability_loaders.sources.web.fetch import Check

if TYPE_CHECKING:
    from readability_loaders.sources.web.browser.chromium import Chromium

_UNFINISHED = (Completeness.PARTIAL, Completeness.MISSING)


class RenderingFetcher(Relay):
    """Fetches a page as usual, and then runs its scripts if `render` says so."""

    def __init__(self, settings: SourceSettings, max_bytes: int, assess: Assess) -> None:
        super().__init__(settings, max_bytes)
        self._assess = assess
        self._chromium: Chromium | None = None
        self._lock = threading.Lock()

    def page(
        self, url: str, *, home: str | None, check: Check | None = None, **conditions: Any
    ) -> tuple[RawPage | None, httpx.Headers]:
        hops: list[httpx.URL] = []

        def note(hop: httpx.URL) -> None:
            hops.append(hop)
            if check:
                check(hop)

        page, headers = super().page(url, home=home, check=note, **conditions)
        if page is None or page.media_type != HTML:
            return page, headers
        page = replace(page, charset=self.settings.encoding or page.charset)
        if self.settings.render == "auto" and self._assess(page) not in _UNFINISHED:
            return page, headers
        chromium = self._started()
        html, address = chromium.render(page, hops[-1], home, check)
        # An app's HTML stays the same while its data changes, so its ETag and date must not be trusted.
        for name in ("etag", "last-modified"):
            headers.pop(name, None)
        return replace(page, html=html, url=without_credentials(address), charset=None), headers

    def close(self) -> None:
        self.pace.close()
        with self._lock:
            if self._chromium:
                self._chromium.close()
        super().close()

    def _started(self) -> "Chromium":
        try:
            from readability_loaders.sources.web.browser.chromium import Chromium
        except ImportError:
            message = "Rendering needs an extra: pip install 'readability-loaders[browser]'"
            raise Refusal(Cause.BROWSER, message) from None
        with self._lock:
            self.pace.sleep(0)  # raises once the run is over, so that no browser outlives it
            self._chromium = self._chromium or Chromium(self, self._assess)
            return self._chromium
