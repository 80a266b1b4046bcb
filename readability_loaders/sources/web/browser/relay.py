"""Makes the browser's requests through the fetcher, with its address guard, credentials and rate limit."""

import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

import httpx

from readability_loaders.sources.body import parse_content_type
from readability_loaders.sources.recent import Recent
from readability_loaders.sources.results import Cause, Refusal
from readability_loaders.sources.settings import SourceSettings
from readability_loaders.sources.urls import without_credentials
from readability_loaders.sources.web.client import parse_url
from readability_loaders.sources.web.fetch import PASSING_STATUSES, Fetcher, read_body

# Headers about one connection or the body's encoding. They are not passed between browser and server.
_HOP_HEADERS = frozenset({
    "accept-encoding", "alt-svc", "connection", "content-encoding", "content-length", "host", "keep-alive",
    "transfer-encoding", "upgrade",
})  # fmt: skip
_PAGE_DECIDES = ("accept", "content-type")
_MEDIA = ("image/", "font/", "audio/", "video/")
# Scripts and styles are cached, since an app's pages share them and each request is rate-limited.
_ASSET_SECONDS = 300
_ASSET_BYTES = 64_000_000


@dataclass(frozen=True, slots=True)
class PageRequest:
    url: str
    home: str | None
    """Only this URL's origin gets the caller's credentials."""
    before_sending: Callable[[], None]
    """Called when the request's turn has come. It may raise a `Refusal`."""
    headers: Mapping[str, str] = field(default_factory=dict)
    """The browser's headers, with names in lower case."""
    method: str = "GET"
    body: bytes = b""
    is_asset: bool = False


class PageResponse(NamedTuple):
    status: int
    headers: list[tuple[str, str]]
    body: bytes


class Relay(Fetcher):
    def __init__(self, settings: SourceSettings, max_bytes: int) -> None:
        super().__init__(settings, max_bytes)
        self._assets: Recent[PageResponse] = Recent(_ASSET_SECONDS, _ASSET_BYTES)

    def forward(self, request: PageRequest) -> PageResponse:
        """Makes one request. A redirect is not followed, since the browser will ask for its target."""
        if request.method != "GET":
            return self._forward_once(request)
        home = parse_url(request.home).copy_with(raw_path=b"/", fragment=None) if request.home else None
        key = request.url, str(home), request.headers.get("origin")
        if request.is_asset and (cached := self._assets.get(key)):
            return cached
        response = self._retrying()(self._forward_once, request)
        forbids_reuse = any("no-store" in value for _, value in response.headers)
        if request.is_asset and response.status == httpx.codes.OK and not forbids_reuse:
            self._assets.put(key, response, len(response.body))
        return response

    def upgrade(self, request: PageRequest) -> httpx.Response:
        """A WebSocket's handshake. The caller closes the response."""
        url, deadline = self._await_turn(request)
        switch = {"connection": "Upgrade", "upgrade": "websocket"}
        response = self._until(deadline, url, lambda: self._send_for(request, url, switch))
        if response.status_code != httpx.codes.SWITCHING_PROTOCOLS:
            response.close()
            raise self._status_refusal(response, url.host)
        return response

    def script_cookies(self, url: httpx.URL) -> list[tuple[str, str]]:
        """The cookies that the page's scripts may read, such as a CSRF token."""
        cookies = httpx.Cookies()
        for cookie in list(self._client.cookies.jar):
            if cookie.domain and not any(map(cookie.has_nonstandard_attr, ("HttpOnly", "httponly"))):
                cookies.jar.set_cookie(cookie)
        return list(_cookies(httpx.Request("GET", url, cookies=cookies).headers.get("cookie", "")).items())

    def _await_turn(self, request: PageRequest) -> tuple[httpx.URL, float]:
        url = parse_url(request.url)
        self.pace.wait_turn(url.host)
        request.before_sending()
        return url, time.monotonic() + self.settings.timeout

    def _forward_once(self, request: PageRequest) -> PageResponse:
        url, deadline = self._await_turn(request)

        def exchange() -> PageResponse:
            response = self._send_for(request, url, {})
            try:
                if response.status_code in PASSING_STATUSES:
                    raise self._status_refusal(response, url.host)
                media_type, _ = parse_content_type(response.headers.get("content-type", ""))
                if media_type.startswith(_MEDIA):
                    raise Refusal(Cause.NOT_HTML, f"It is {media_type}, not HTML.", skipped=True)
                headers = [pair for pair in response.headers.multi_items() if pair[0] not in _HOP_HEADERS]
                body = b"" if request.method == "HEAD" else read_body(response, self.max_bytes, deadline)
                return PageResponse(response.status_code, headers, body)
            finally:
                response.close()

        return self._until(deadline, url, exchange)

    def _send_for(self, request: PageRequest, url: httpx.URL, extra: Mapping[str, str]) -> httpx.Response:
        def amended(ours: httpx.Request) -> httpx.Request:
            headers = httpx.Headers(
                {name: value for name, value in request.headers.items() if _is_passed_on(name)}, "utf-8"
            )
            if "referer" in headers:
                headers["referer"] = without_credentials(headers["referer"])
            cookies = _cookies(headers.get("cookie", "")) | _cookies(ours.headers.get("cookie", ""))
            for name, value in ours.headers.items():
                if not (name in _PAGE_DECIDES and name in headers):
                    headers[name] = value
            if cookies:
                headers["cookie"] = "; ".join(map("=".join, cookies.items()))
            headers.update(extra)
            return httpx.Request(request.method, ours.url, headers=headers, content=request.body or None)

        return self._send(url, parse_url(request.home) if request.home else None, amended)


def _is_passed_on(name: str) -> bool:
    return name not in _HOP_HEADERS and not name.startswith(("proxy-", "sec-ch-"))


def _cookies(header: str) -> dict[str, str]:
    pairs = (pair.strip().partition("=") for pair in header.split(";"))
    return {name: value for name, _, value in pairs if name}
