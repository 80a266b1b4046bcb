"""One tab's requests: which are served, which are still awaited, and which have failed."""

import asyncio
import base64
import logging
import math
import re
import time
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypeVar

import httpx

from readability_loaders.charsets import decode
from readability_loaders.reasons import Code
from readability_loaders.sources.body import parse_content_type
from readability_loaders.sources.media import HTML
from readability_loaders.sources.parallel import Threads
from readability_loaders.sources.results import Cause, RawPage, Refusal
from readability_loaders.sources.urls import site_of, without_credentials
from readability_loaders.sources.web.browser.relay import PageRequest, PageResponse, Relay
from readability_loaders.sources.web.client import parse_url
from readability_loaders.sources.web.fetch import Check, HttpRefusal

T = TypeVar("T")

_log = logging.getLogger("readability_loaders")

MOST_REQUESTS = 500
_PAGES_OF_BYTES = 3
"""All that a page loads may come to this many times `max_bytes`."""
_CONNECTIONS = 6
_READING_METHODS = ("GET", "HEAD", "OPTIONS", "POST")  # GraphQL reads by POST
_ASSETS = ("Script", "Stylesheet")
_SERVED = (*_ASSETS, "Document", "XHR", "Fetch", "Preflight", "EventSource", "Other")
_LONG_NUMBER = re.compile(rb"(0\.)?(\d{10})\d*")
_DAY = 86_400


class _Ticket:
    sent = math.inf


class Traffic:
    def __init__(
        self, relay: Relay, page: RawPage, url: httpx.URL, home: str | None, check: Check | None
    ) -> None:
        self.page = page
        self.url = url.copy_with(userinfo=b"")
        """The URL of the tab's document."""
        self.last_answer = 0.0
        self.failures: list[tuple[bool, Refusal]] = []
        """Failed requests, each after a flag for whether it probably held the page's text."""
        self.dead_end: Refusal | None = None
        """The failure of a navigation that the page's script started."""
        self.was_cut_off = False
        """Whether a request was still awaited when the tab closed."""
        self._relay = relay
        self._home = home
        self._check = check
        self._navigations = 0
        self._room = _PAGES_OF_BYTES * relay.max_bytes
        self._asked: Counter[bytes] = Counter()
        self._awaited: set[_Ticket] = set()
        self._threads = Threads(_CONNECTIONS)
        self._is_closed = False

    def is_waiting(self, patience: float) -> bool:
        """Whether a request is still queued, or was sent less than `patience` seconds ago."""
        return any(time.monotonic() - ticket.sent < patience for ticket in self._awaited)

    def close(self) -> None:
        self._is_closed, self.was_cut_off = True, bool(self._awaited)
        self._threads.__exit__()

    async def answer(self, request: Mapping[str, Any], kind: str, *, is_top: bool) -> PageResponse | None:
        """`request` and `kind` are as the DevTools protocol gives them. None refuses it."""
        url, method = request["url"], request["method"]
        headers = {name.lower(): value for name, value in request["headers"].items()}
        is_navigation = is_top and kind == "Document"
        if is_navigation and not self._navigations:
            self._navigations = 1
            return _document(self.page)
        if not is_navigation and not self._may_bring_text(url, method, kind, headers):
            return None
        body = b"".join(
            base64.b64decode(part.get("bytes", "")) for part in request.get("postDataEntries", ())
        )
        try:
            with self.request(url, body) as before_sending:
                outgoing = PageRequest(url, self.home, before_sending, headers, method, body, kind in _ASSETS)
                work = self._navigate if is_navigation else self._relay.forward
                response = await self.on_thread(lambda: work(outgoing))
                self.spend(len(response.body))
        except Refusal as refusal:
            if is_navigation:
                self.dead_end = refusal
            return None
        if httpx.codes.is_client_error(response.status):
            # A 4xx is often harmless, as from a sign-in check. It counts only if the page gets no text.
            message = f"The page has no content, and {_shown(url)} gave it HTTP {response.status}."
            self.failures.append(
                (False, Refusal(Cause.NO_CONTENT, message, skipped=True, reason=Code.APP_SHELL.value))
            )
        return response

    @property
    def home(self) -> str | None:
        """The origin that gets credentials. None once the tab has left it, so other sites cannot use them."""
        is_at_home = self._home and parse_url(self._home).netloc == self.url.netloc
        return self._home if is_at_home else None

    @contextmanager
    def request(self, url: str, body: bytes = b"") -> Iterator[Callable[[], None]]:
        """Counts a request, awaits it unless the page is only polling, and notes its failure."""
        key, ticket = _without_cache_busters(url.encode() + body), _Ticket()
        self._asked[key] += 1
        if is_new := self._asked[key] <= 2:  # a preflight and its request share the URL
            self._awaited.add(ticket)

        def before_sending() -> None:
            if self._is_closed:
                raise Refusal(Cause.BROWSER, "The tab is closed.", skipped=True)
            ticket.sent = time.monotonic()

        try:
            if self._asked.total() > MOST_REQUESTS:
                raise Refusal(Cause.TOO_LARGE, f"The page makes more than {MOST_REQUESTS} requests.")
            self.spend(len(body))
            yield before_sending
        except Refusal as refusal:
            self._note(url, refusal)
            raise
        finally:
            if is_new:
                self._awaited.remove(ticket)
                self.last_answer = time.monotonic()

    def spend(self, size: int) -> None:
        self._room -= size
        if self._room < 0:
            message = f"The page loads more than {_PAGES_OF_BYTES} times max_bytes={self._relay.max_bytes:,}."
            raise Refusal(Cause.TOO_LARGE, message)

    async def on_thread(self, work: Callable[[], T]) -> T:
        return await asyncio.wrap_future(self._threads.submit(work))

    def _may_bring_text(self, url: str, method: str, kind: str, headers: Mapping[str, str]) -> bool:
        if kind == "Document":  # frames are not extracted, but scripts can read a same-site frame
            return site_of(url) == site_of(str(self.url))
        is_icon = kind == "Other" and headers.get("accept", "").startswith("image/")
        is_prefetch = "prefetch" in headers.get("sec-purpose", headers.get("purpose", ""))
        return kind in _SERVED and method in _READING_METHODS and not (is_icon or is_prefetch)

    def _navigate(self, request: PageRequest) -> PageResponse:
        self._navigations += 1
        if self._navigations > (most := self._relay.settings.max_redirects) + 1:
            raise Refusal(Cause.REDIRECTS, f"Its scripts redirect more than max_redirects={most} times.")
        url = parse_url(request.url)
        if self._check:
            self._check(url)
        response = self._relay.forward(request)
        if httpx.codes.is_error(status := response.status):
            message = f"Its script leads to {without_credentials(request.url)}, which gives HTTP {status}."
            raise Refusal(Cause.HTTP_STATUS, message, status=status)
        if not httpx.codes.is_redirect(status):
            media_type, _ = parse_content_type(dict(response.headers).get("content-type", ""))
            if media_type != HTML:
                raise Refusal(Cause.NOT_HTML, f"Its script leads to {media_type or 'a file'}, not to HTML.")
            self.url, self.dead_end = url, None
        return response

    def _note(self, url: str, refusal: Refusal) -> None:
        shown = _shown(url)
        if refusal.cause is Cause.PRIVATE_ADDRESS:
            _log.warning("%s: its request for %s was refused. %s", self.page.source, shown, refusal)
        elif isinstance(refusal, HttpRefusal) or refusal.cause is Cause.TOO_LARGE:
            is_likely = site_of(url) == site_of(str(self.url)) or refusal.status is not None
            # The status is left out, or it would be taken for that of the page itself.
            self.failures.append((is_likely, Refusal(refusal.cause, f"The page needs {shown}: {refusal}")))


def _shown(url: str) -> str:
    return without_credentials(url).partition("?")[0]


def _without_cache_busters(request: bytes) -> bytes:
    """Drops `Math.random()` and `Date.now()`. Any other number may be the id of something new."""
    now = time.time()
    return _LONG_NUMBER.sub(lambda n: b"" if n[1] or abs(int(n[2]) - now) < _DAY else n[0], request)


def _document(page: RawPage) -> PageResponse:
    """The page as a response in UTF-8, so that the browser does not guess another charset than we do."""
    html = page.html
    if isinstance(html, bytes):
        html = decode(html, page.charset)
    return PageResponse(200, [("content-type", "text/html; charset=utf-8")], html.encode("utf-8", "replace"))
