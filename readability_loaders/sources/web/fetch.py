"""Fetches one URL, with the address guard, rate limit, retries, and limits on time, redirects and size."""

import ssl
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from typing import TypeVar, cast

import httpx
import tenacity

from readability_loaders.charsets import UNLABELLED
from readability_loaders.errors import OptionError
from readability_loaders.sources.body import check_size, decode_content, parse_content_type
from readability_loaders.sources.files import page_of_body
from readability_loaders.sources.media import (
    ARCHIVE_TYPES,
    HTML,
    MHTML,
    OPTIONAL_TYPES,
    starts_as_html,
    type_of,
    type_of_name,
)
from readability_loaders.sources.parallel import Threads
from readability_loaders.sources.results import Cause, RawPage, Refusal
from readability_loaders.sources.settings import SourceSettings
from readability_loaders.sources.urls import without_credentials
from readability_loaders.sources.visits import Visit
from readability_loaders.sources.web.client import make_client, parse_url, prepare
from readability_loaders.sources.web.guard import Guard
from readability_loaders.sources.web.pace import Pace, seconds_to_wait

T = TypeVar("T")

Check = Callable[[httpx.URL], None]
"""A function that gets each URL, redirects included, before it is requested. It may raise a `Refusal`."""

LONGEST_WAIT = 60
"""The most seconds to wait for a `Retry-After`. If a server asks for more, its pages fail instead."""
PASSING_STATUSES = frozenset({408, 425, 429, 500, 502, 503, 504})


@dataclass(frozen=True, slots=True)
class Reply:
    url: str
    body: bytes
    charset: str | None
    headers: httpx.Headers
    is_unchanged: bool = False
    media_type: str = HTML


class UnaskedType(Refusal):
    """A document of an unwanted type. Its URL's suffix confirms the type, so it is not an error message."""


class HttpRefusal(Refusal):
    def __init__(self, cause: Cause, message: str, *, may_pass: bool, status: int | None = None) -> None:
        super().__init__(cause, message, status=status)
        self.may_pass = may_pass


@dataclass(frozen=True, slots=True)
class _Context:
    """The settings that stay the same across a request's retries and redirects."""

    home: httpx.URL | None
    max_bytes: int
    types: frozenset[str] | None
    """The media types to take besides HTML, or None for any body."""
    check: Check | None
    last: Visit | None


class Fetcher:
    def __init__(self, settings: SourceSettings, max_bytes: int) -> None:
        if isinstance(settings.client, httpx.AsyncClient):
            raise OptionError("An httpx.AsyncClient serves only the async methods. Pass an httpx.Client.")
        self.settings = settings
        self.pace = Pace(settings.requests_per_second)
        self.max_bytes = max_bytes
        self._client: httpx.Client = settings.client or make_client(settings)
        self._parse_home = lru_cache(1)(parse_url)  # it is the same for all the pages of a site

    @property
    def user_agent(self) -> str:
        return self.settings.headers.get("user-agent") or self._client.headers.get("user-agent", "*")

    def page(
        self,
        url: str,
        *,
        home: str | None,
        check: Check | None = None,
        last: Visit | None = None,
        types: frozenset[str] | None = None,
    ) -> tuple[RawPage | None, httpx.Headers]:
        """The page and its headers. The page is None if the server says it is unchanged since `last`.

        `types` are the media types to take besides HTML: by default, all that can be read.
        """
        types = (self.settings.readable_types if types is None else types) - ARCHIVE_TYPES - {MHTML}
        reply = self.get(url, self.max_bytes, home=home, check=check, types=types, last=last)
        if reply.is_unchanged:
            return None, reply.headers
        page = RawPage(without_credentials(url), reply.body)
        if reply.media_type != HTML:
            is_parsed = reply.media_type in self.settings.parsers
            page = page_of_body(
                page.source, reply.body, reply.media_type, self.settings.encoding, is_parsed=is_parsed
            )
        return replace(
            page, url=without_credentials(reply.url), charset=reply.charset or UNLABELLED
        ), reply.headers

    def get(
        self,
        url: str,
        max_bytes: int,
        *,
        home: str | None,
        check: Check | None = None,
        types: frozenset[str] | None = None,
        last: Visit | None = None,
    ) -> Reply:
        """`home` is the URL that the caller gave: only its origin gets credentials."""
        start = parse_url(url)
        context = _Context(self._parse_home(home) if home else None, max_bytes, types, check, last)
        return self._retrying()(self._follow, start, context)

    def close(self) -> None:
        self.pace.close()
        if self._client is not self.settings.client:
            self._client.close()

    def _retrying(self) -> tenacity.Retrying:
        return tenacity.Retrying(
            retry=tenacity.retry_if_exception(
                lambda error: isinstance(error, HttpRefusal) and error.may_pass
            ),
            stop=tenacity.stop_after_attempt(self.settings.retries + 1),
            wait=tenacity.wait_exponential(multiplier=0.25, max=LONGEST_WAIT),
            sleep=self.pace.sleep,
            reraise=True,
        )

    def _follow(self, url: httpx.URL, context: _Context) -> Reply:
        time_left = self.settings.timeout
        for _ in range(self.settings.max_redirects + 1):
            if context.check:
                context.check(url)
            self.pace.wait_turn(url.host)
            deadline = time.monotonic() + time_left
            answer = self._until(deadline, url, partial(self._exchange, deadline, url, context))
            if isinstance(answer, Reply):
                return answer
            url, time_left = answer, deadline - time.monotonic()
        raise Refusal(
            Cause.REDIRECTS, f"It redirects more than max_redirects={self.settings.max_redirects} times."
        )

    def _until(self, deadline: float, url: httpx.URL, work: Callable[[], T]) -> T:
        """Runs `work` on a thread that is abandoned at the deadline. httpx's timeouts miss slow DNS."""
        with Threads(1) as thread:
            exchange = thread.submit(work)
        try:
            return exchange.result(max(0.0, deadline - time.monotonic()))
        except (TimeoutError, httpx.TimeoutException):
            message = f"No whole answer came within timeout={self.settings.timeout:g} seconds."
            raise HttpRefusal(Cause.TIMEOUT, message, may_pass=True) from None
        except (httpx.InvalidURL, UnicodeError):
            raise Refusal(Cause.BAD_URL, "It redirects to a malformed URL.") from None
        except httpx.HTTPStatusError as error:  # from a hook on the caller's client
            raise self._status_refusal(error.response, url.host) from None
        except (httpx.HTTPError, OSError) as error:
            raise _connection_refusal(error) from None
        except Refusal:
            raise
        except Exception as error:  # one odd answer must not lose the other pages
            raise Refusal(Cause.ERROR, f"{type(error).__name__}: {error}") from None

    def _send(
        self, url: httpx.URL, home: httpx.URL | None, amend: Callable[[httpx.Request], httpx.Request]
    ) -> httpx.Response:
        """Sends every request. `amend` may change the GET, which has the credentials allowed for `url`."""
        guard = Guard(url, self.settings)
        guard.check_name()
        request, auth = prepare(self._client, self.settings, url, home)
        request = amend(request)
        timeouts = httpx.Timeout(self.settings.timeout).as_dict()
        request.extensions = {"timeout": timeouts, "trace": guard.trace, "guard": guard}
        return self._client.send(request, auth=auth, stream=True, follow_redirects=False)

    def _exchange(self, deadline: float, url: httpx.URL, context: _Context) -> Reply | httpx.URL:
        conditions = _conditions(context.last, url)

        def conditional(request: httpx.Request) -> httpx.Request:
            request.headers.update(conditions)
            return request

        response = self._send(url, context.home, conditional)
        try:
            if conditions and response.status_code == httpx.codes.NOT_MODIFIED:
                response.read()  # there is no body, but the connection is kept only after it is read
                return Reply(str(url), b"", None, response.headers, is_unchanged=True)
            if response.has_redirect_location:
                return parse_url(response.headers["location"], base=url)
            if not response.is_success or response.status_code == httpx.codes.PARTIAL_CONTENT:
                raise self._status_refusal(response, url.host)
            return _read(response, url, context, deadline)
        finally:
            response.close()

    def _status_refusal(self, response: httpx.Response, host: str) -> HttpRefusal:
        status = response.status_code
        message = f"HTTP {status} {httpx.codes.get_reason_phrase(status)}".strip()
        may_pass = status in PASSING_STATUSES
        wait = seconds_to_wait(response.headers.get("retry-after", "")) if may_pass else 0.0
        if wait > LONGEST_WAIT:
            message += f", with a Retry-After of {wait:,.0f} seconds; the longest wait is {LONGEST_WAIT}"
            may_pass = False
            held = f"It was not requested, since {host} has answered {message}."
            self.pace.refuse(
                host, wait, lambda: HttpRefusal(Cause.HTTP_STATUS, held, may_pass=False, status=status)
            )
        elif wait:
            self.pace.hold(host, wait)
        return HttpRefusal(Cause.HTTP_STATUS, f"{message}.", may_pass=may_pass, status=status)


def _conditions(last: Visit | None, url: httpx.URL) -> dict[str, str]:
    """Headers for a conditional request. They apply only to the URL that gave the validators."""
    if last is None or last.url != without_credentials(str(url)):
        return {}
    conditions = {"if-none-match": last.etag, "if-modified-since": last.last_modified}
    return {name: value for name, value in conditions.items() if value}


def _read(response: httpx.Response, url: httpx.URL, context: _Context, deadline: float) -> Reply:
    label, charset = parse_content_type(response.headers.get("content-type", ""))
    media_type = type_of(url.path, label, (context.types or frozenset()) | OPTIONAL_TYPES - ARCHIVE_TYPES)
    if context.types is not None and media_type not in {HTML, "", *context.types}:
        refusal = UnaskedType if type_of_name(url.path) == media_type else Refusal
        raise refusal(Cause.NOT_HTML, f"It is {media_type}, not HTML. {_advice(media_type)}")
    body = read_body(response, context.max_bytes, deadline)
    if context.types is not None and not media_type and not starts_as_html(body):
        raise Refusal(Cause.NOT_HTML, "It is not labelled as HTML, and does not start like HTML.")
    return Reply(str(url), body, charset, response.headers, media_type=media_type or HTML)


def read_body(response: httpx.Response, max_bytes: int, deadline: float) -> bytes:
    if (length := response.headers.get("content-length", "")).isdecimal():
        check_size(int(length), max_bytes)
    packed = bytearray()
    for block in cast(Iterable[bytes], response.stream):
        packed += block
        check_size(len(packed), max_bytes)
        if time.monotonic() > deadline:
            raise TimeoutError
    return decode_content(bytes(packed), response.headers.get("content-encoding", ""), max_bytes)


def _advice(media_type: str) -> str:
    if media_type in ARCHIVE_TYPES or media_type == MHTML:
        return "Download it, and give its path."
    return f"To load it, pass {'include_types' if media_type in OPTIONAL_TYPES else 'parsers'}."


def _connection_refusal(error: Exception) -> HttpRefusal:
    detail = str(error).rstrip(".") or type(error).__name__
    link: BaseException | None = error
    while link and not isinstance(link, ssl.SSLCertVerificationError):
        link = link.__cause__ or link.__context__
    if link:
        message = f"The certificate is not trusted: {detail}. verify_ssl takes the path of a CA bundle."
        return HttpRefusal(Cause.TLS, message, may_pass=False)
    return HttpRefusal(Cause.CONNECTION, f"The connection failed: {detail}.", may_pass=True)
