"""What a source yields: a page's bytes, or why there are none."""

import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, TypeAlias

from readability_loaders.errors import OptionError, ReadabilityError
from readability_loaders.sources.media import HTML


class Cause(StrEnum):
    """The codes are stable and listed in docs/failures.md."""

    NOT_FOUND = "not_found"
    UNREADABLE = "unreadable"
    DAMAGED = "damaged"
    TOO_LARGE = "too_large"
    NOT_HTML = "not_html"
    BAD_URL = "bad_url"
    PRIVATE_ADDRESS = "private_address"
    CONNECTION = "connection"
    TLS = "tls"
    TIMEOUT = "timeout"
    HTTP_STATUS = "http_status"
    REDIRECTS = "redirects"
    BROWSER = "browser"
    BAD_SITEMAP = "bad_sitemap"
    ROBOTS = "robots"
    NOINDEX = "noindex"
    SIGN_IN = "sign_in"
    OFF_SITE = "off_site"
    EXCLUDED = "excluded"
    PAGE_LIMIT = "page_limit"
    DUPLICATE = "duplicate"
    LANGUAGE = "language"
    BAD_PAGE = "bad_page"
    NO_CONTENT = "no_content"
    WORKER_DIED = "worker_died"
    MAX_DELETED = "max_deleted"
    STORE = "store"
    ERROR = "error"


class Completeness(StrEnum):
    """How much of its text a page shows, which tells whether its scripts still have work to do."""

    WHOLE = "whole"
    SHORT = "short"
    PARTIAL = "partial"
    """A little text, beside an empty container for the body."""
    MISSING = "missing"


@dataclass(frozen=True, slots=True)
class RawPage:
    """A page that has been read but not parsed. As a source, it is HTML that the caller already has."""

    source: str
    """What the caller asked for, without credentials. Document ids derive from it."""
    html: bytes | str = field(repr=False)
    url: str | None = None
    """Where the page really came from, after redirects."""
    charset: str | None = None
    """The charset that a server named for the bytes, or "" if it named none. With None, it is detected."""
    metadata: Mapping[str, Any] = field(default_factory=dict)
    media_type: str = HTML
    """For other types, `html` holds Markdown, plain text, or the bytes for one of the caller's parsers."""

    def __post_init__(self) -> None:
        if not isinstance(self.source, str):
            raise OptionError(f"A RawPage's source must be a str, not {type(self.source).__name__}.")


@dataclass(frozen=True, slots=True)
class Failure:
    """A source that gave no Document."""

    source: str
    cause: str
    message: str
    skipped: bool = False
    """Nothing went wrong: the page was left out on purpose. It never raises, nor changes an exit status."""
    status: int | None = None
    """The HTTP status, if that is what went wrong."""
    reason: str | None = None
    """For `no_content`, the reason's code, such as `bot_check`."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "cause", str(self.cause))

    def __str__(self) -> str:
        return f"{self.source}: {self.message} [{self.cause}]"


class SourceError(ReadabilityError):
    """A failure, raised under `on_error="raise"`."""

    def __init__(self, failure: Failure) -> None:
        super().__init__(failure)
        self.failure = failure


class Refusal(Exception):
    """An error that becomes a `Failure` where the source's name is known, through `of`."""

    def __init__(
        self,
        cause: Cause,
        message: str,
        *,
        skipped: bool = False,
        status: int | None = None,
        reason: str | None = None,
    ) -> None:
        super().__init__(message)
        self.cause = cause
        self.skipped = skipped
        self.status = status
        self.reason = reason

    def of(self, source: str) -> Failure:
        return Failure(source, self.cause, str(self), self.skipped, self.status, self.reason)


Assess: TypeAlias = Callable[[RawPage], Completeness]
HasContent: TypeAlias = Callable[[RawPage], bool]
"""Whether a page would give a Document, which only extraction can tell."""
Item: TypeAlias = RawPage | Failure
Source: TypeAlias = str | os.PathLike[str] | RawPage | Failure
Sources: TypeAlias = Source | Iterable[Source]
