"""The httpx client, and what each request may carry."""

import logging
import os
import ssl
import threading
from http.cookiejar import CookieJar

import httpx

from readability_loaders.errors import OptionError
from readability_loaders.sources.parallel import THREAD_NAME
from readability_loaders.sources.results import Cause, Refusal
from readability_loaders.sources.settings import SourceSettings
from readability_loaders.sources.urls import without_credentials

PRODUCT_TOKEN = "readability-loaders"
_DEFAULT_HEADERS = {
    "user-agent": f"Mozilla/5.0 (compatible; {PRODUCT_TOKEN})",
    "accept": "text/html,application/xhtml+xml;q=0.9,*/*;q=0.5",
}
# The headers that are sent to every host. Any other may be a credential.
HARMLESS_HEADERS = ("user-agent", "accept", "accept-language")
# Replaces the client's Accept-Encoding, which may name formats that we cannot unpack within a size limit.
_ENCODINGS = "gzip, deflate"
_LAST_PORT = 65_535


def make_client(settings: SourceSettings) -> httpx.Client:
    verify: bool | ssl.SSLContext = settings.verify_ssl is not False
    limits = httpx.Limits(max_connections=None, max_keepalive_connections=4 * settings.concurrency)
    try:
        if isinstance(path := settings.verify_ssl, str):
            verify = ssl.create_default_context(**{"capath" if os.path.isdir(path) else "cafile": path})  # type: ignore[arg-type]
        mounts = {
            pattern: httpx.HTTPTransport(proxy=proxy, verify=verify, limits=limits)
            for pattern, proxy in dict(settings.proxies or {}).items()  # type: ignore[arg-type]
        }
        trust_env = settings.trust_env and not mounts
        return httpx.Client(
            headers=_DEFAULT_HEADERS, verify=verify, mounts=mounts, limits=limits, trust_env=trust_env
        )
    except ssl.SSLError as error:
        raise OptionError(f"verify_ssl is not a bundle of certificates: {error}") from None
    except ImportError:
        raise OptionError("A SOCKS proxy needs a package: pip install 'httpx[socks]'") from None
    except (httpx.InvalidURL, ValueError):
        raise OptionError("A proxy's URL, in proxies or in the environment, is malformed.") from None


def parse_url(text: str, base: httpx.URL | None = None) -> httpx.URL:
    try:
        url = base.join(text) if base else httpx.URL(text)
        url.raw_host.decode("ascii").encode("idna")  # the resolver raises on an empty or long label
        is_complete = bool(url.host) and 0 <= (url.port or 0) <= _LAST_PORT
    except (httpx.InvalidURL, ValueError):
        # The library's message may quote part of a password.
        raise Refusal(Cause.BAD_URL, "The URL is malformed.") from None
    if url.scheme not in ("http", "https"):
        raise Refusal(Cause.BAD_URL, f"Only http and https URLs are fetched, not {url.scheme!r}.")
    if not is_complete:
        raise Refusal(Cause.BAD_URL, "The URL has no host, or its port is out of range.")
    return url


def prepare(
    client: httpx.Client, settings: SourceSettings, url: httpx.URL, home: httpx.URL | None
) -> tuple[httpx.Request, httpx.Auth | None]:
    """The request and its authentication. Credentials go only to `home`, the origin that the caller named."""
    target = url.copy_with(userinfo=b"", fragment=None) if url.userinfo or "#" in str(url) else url
    headers = httpx.Headers(client.headers)
    if settings.headers:
        headers.update(settings.headers)
    if home and _is_same_origin(url, home):
        whole_url = target.copy_merge_params(client.params) if client.params else target
        request = httpx.Request("GET", whole_url, headers=headers)
        if cookies := _given_and_set_cookies(client, target, headers.get("cookie", "")):
            request.headers["cookie"] = cookies
        auth = httpx.BasicAuth(home.username, home.password) if home.userinfo else client.auth
    else:
        harmless = {name: headers[name] for name in HARMLESS_HEADERS if name in headers}
        request = httpx.Request("GET", target, headers=harmless, cookies=_scoped_cookies(client))
        auth = None
    request.headers["accept-encoding"] = _ENCODINGS
    return request, auth


def _is_same_origin(url: httpx.URL, home: httpx.URL) -> bool:
    is_upgrade = (home.scheme, url.scheme, home.port) == ("http", "https", None)
    return (url.host, url.port) == (home.host, home.port) and (url.scheme == home.scheme or is_upgrade)


def _given_and_set_cookies(client: httpx.Client, url: httpx.URL, given: str) -> str:
    """Merges the caller's Cookie header with the jar, which httpx would ignore. The server's cookies win."""
    scoped, whole_jar = (
        httpx.Request("GET", url, cookies=jar).headers.get("cookie", "") if jar else ""
        for jar in (_scoped_cookies(client), client.cookies)
    )
    pairs: list[str] = []
    for header in (scoped, given, whole_jar):
        taken = {pair.partition("=")[0] for pair in pairs}
        offered = filter(None, map(str.strip, header.split(";")))
        pairs[:0] = (pair for pair in offered if pair.partition("=")[0] not in taken)
    return "; ".join(pairs)


def _scoped_cookies(client: httpx.Client) -> CookieJar:
    """The client's cookies that name a domain. One without would be sent to every host."""
    jar = CookieJar()
    for cookie in list(client.cookies.jar):
        if cookie.domain:
            jar.set_cookie(cookie)
    return jar


def _hide_credentials(record: logging.LogRecord) -> bool:
    """httpx logs each URL whole. Only the lines about our own requests are changed."""
    if threading.current_thread().name == THREAD_NAME and isinstance(record.args, tuple):
        record.args = tuple(
            without_credentials(str(value)) if isinstance(value, httpx.URL) else value
            for value in record.args
        )
    return True


logging.getLogger("httpx").addFilter(_hide_credentials)
