"""How URLs are fetched, and how far sitemaps and crawls go. docs/options.md describes each setting."""

import math
import os
import re
import sys
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import UTC, date, datetime
from typing import Any, Literal

from readability_loaders.charsets import check_encoding
from readability_loaders.checks import as_strings, check_choice, check_count, check_flag, check_patterns
from readability_loaders.errors import OptionError
from readability_loaders.sources.media import (
    DEFAULT_TYPES,
    OPTIONAL_SUFFIXES,
    OPTIONAL_TYPES,
    Parsers,
    canonical_type,
    type_of_name,
)

Render = Literal["never", "auto", "always"]

_HEADER_NAME = re.compile(r"[!#$%&'*+.^_`|~0-9A-Za-z-]+")
_HEADER_VALUE = re.compile(r"[\t\x20-\x7e]*")
_PROXY = re.compile(r"(https?|socks5h?)://\S+", re.IGNORECASE)
_HOST = re.compile(r"[^\s/:@*]+|\[?[0-9a-f]*:[0-9a-f]*:[0-9a-f:.]*\]?")
_MEDIA_TYPE = re.compile(r"[\w.+-]+/[\w.+-]+")
_FLAGS = ("allow_private", "trust_env", "respect_robots", "same_site")
_LEAST = {
    "concurrency": 1,
    "retries": 0,
    "max_redirects": 0,
    "crawl_depth": 0,
    "max_pages": 1,
    "max_sitemap_depth": 0,
}
_DAY = 86_400


@dataclass(frozen=True, kw_only=True)
class SourceSettings:
    """Fields that can hold a credential are left out of the repr, and their values out of errors."""

    encoding: str | None = None
    include_types: tuple[str, ...] = ()
    parsers: Parsers = field(default_factory=dict)

    timeout: float = 30.0
    retries: int = 2
    concurrency: int = 8
    requests_per_second: float | None = 5.0
    max_redirects: int = 10
    headers: Mapping[str, str] = field(default_factory=dict, repr=False)
    proxies: str | Mapping[str, str] | None = field(default=None, repr=False)
    verify_ssl: bool | str = True
    trust_env: bool = True
    client: Any = field(default=None, repr=False)
    allow_private: bool = False
    allow_hosts: tuple[str, ...] = ()
    render: Render = "never"
    browser_path: str | None = None

    sitemap: bool | None = None
    crawl_depth: int = 0
    max_pages: int = 50_000  # as many as one sitemap may list
    max_sitemap_depth: int = 3
    include_urls: tuple[str, ...] = ()
    exclude_urls: tuple[str, ...] = ()
    modified_since: datetime | None = None
    same_site: bool = True
    respect_robots: bool = True

    def __post_init__(self) -> None:
        for name in _FLAGS:
            check_flag(name, getattr(self, name))
        for name, least in _LEAST.items():
            check_count(name, getattr(self, name), least)
        _check_positive("timeout", self.timeout, _DAY)
        if self.requests_per_second is not None:
            _check_positive("requests_per_second", self.requests_per_second, math.inf)
        if self.sitemap is not None:
            check_flag("sitemap", self.sitemap)
        if self.sitemap and self.crawl_depth:
            raise OptionError("Pass sitemap=True or crawl_depth, not both.")
        check_choice("render", self.render, Render)
        check_encoding(self.encoding)
        _check_client(self)
        parsers = _parsers(self.parsers)
        for name, value in {
            "parsers": parsers,
            "include_types": _types(self.include_types, parsers),
            "headers": _headers(self.headers),
            "proxies": _proxies(self.proxies),
            "verify_ssl": _verification(self.verify_ssl),
            "allow_hosts": _hosts(self.allow_hosts),
            "browser_path": _program(self.browser_path),
            "include_urls": _patterns("include_urls", self.include_urls),
            "exclude_urls": _patterns("exclude_urls", self.exclude_urls),
            "modified_since": _since(self.modified_since),
        }.items():
            object.__setattr__(self, name, value)

    @property
    def asked_types(self) -> frozenset[str]:
        """The media types that folders, crawls, sitemaps and web archives give besides HTML."""
        return frozenset((*self.include_types, *self.parsers))

    @property
    def readable_types(self) -> frozenset[str]:
        """The media types that a file or URL may have if the caller names it."""
        return DEFAULT_TYPES.union(OPTIONAL_TYPES, self.parsers)

    def wants(self, url: str) -> bool:
        """Whether the filters let a URL from a sitemap or a link through."""
        included = not self.include_urls or any(re.search(pattern, url) for pattern in self.include_urls)
        return included and not any(re.search(pattern, url) for pattern in self.exclude_urls)


def parse_moment(text: str) -> datetime | None:
    """An ISO 8601 date or time, in UTC unless it names a zone."""
    try:
        moment = datetime.fromisoformat(text.strip())
    except ValueError:
        return None
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


def _check_positive(name: str, value: object, most: float) -> None:
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 < value <= most:
        bound = "" if most == math.inf else f" and at most {most:,}"
        raise OptionError(f"{name} must be a number above 0{bound}, not {value!r}")


def _check_client(settings: SourceSettings) -> None:
    if settings.client is None:
        return
    httpx = sys.modules.get("httpx")
    if not httpx or not isinstance(settings.client, httpx.Client | httpx.AsyncClient):
        kind = type(settings.client)
        raise OptionError(f"client must be an httpx client, not {kind.__module__}.{kind.__name__}")
    if settings.proxies or settings.verify_ssl is not True:
        raise OptionError("With client, set proxies and verify_ssl on the client itself.")


def _headers(headers: object) -> dict[str, str]:
    if headers is None:
        return {}
    if not isinstance(headers, Mapping):
        raise OptionError(f"headers must be a dict of names and values, not {type(headers).__name__}")
    for name, value in headers.items():
        if not isinstance(name, str) or not _HEADER_NAME.fullmatch(name):
            raise OptionError("A name in headers has a character that HTTP does not allow.")
        if not isinstance(value, str) or not _HEADER_VALUE.fullmatch(value.strip()):
            raise OptionError(f"The value of the header {name} must be one line of ASCII text.")
    return {name.lower(): value.strip() for name, value in headers.items()}


def _proxies(proxies: object) -> dict[str, str] | None:
    """By httpx's URL pattern. It takes requests' keys too: "https", "all", "https://host"."""
    if not proxies:
        return None
    by_key = proxies if isinstance(proxies, Mapping) else {"all": proxies}
    by_pattern = {}
    for key, proxy in by_key.items():
        if not proxy:
            continue
        url = str(proxy) if "://" in str(proxy) else f"http://{proxy}"
        is_known = str(key).partition("://")[0] in ("http", "https", "all")
        if not (is_known and isinstance(proxy, str) and _PROXY.fullmatch(url)):
            raise OptionError(
                'proxies must be a proxy\'s URL, or a dict of them by "http", "https" or "all".'
            )
        by_pattern[key if "://" in key else f"{key}://"] = url
    return by_pattern


def _verification(value: object) -> bool | str:
    if isinstance(value, bool):
        return value
    if isinstance(value, str | os.PathLike) and os.path.exists(value):
        return str(value)
    raise OptionError(f"verify_ssl must be True, False or the path of a CA bundle, not {value!r}")


def _program(value: object) -> str | None:
    if value is not None and not isinstance(value, str | os.PathLike):
        raise OptionError(f"browser_path must be the path or name of a program, not {value!r}")
    return os.path.expanduser(value) if value else None


def _strings(name: str, value: object) -> tuple[str, ...]:
    return () if value is None else as_strings(name, value)


def _parsers(value: object) -> Parsers:
    given = {} if value is None else value
    if not isinstance(given, Mapping) or not all(
        isinstance(key, str) and _MEDIA_TYPE.fullmatch(key) and callable(parser)
        for key, parser in given.items()
    ):
        raise OptionError(
            "parsers must map media types to functions, as in {'application/pdf': to_markdown}."
        )
    parsers = {canonical_type(key.lower()): parser for key, parser in given.items()}
    if own := DEFAULT_TYPES.intersection(parsers):
        raise OptionError(f"parsers is for what is not HTML or a web archive, and cannot take {min(own)}.")
    return parsers


def _types(value: object, parsers: Parsers) -> tuple[str, ...]:
    """Suffixes and media types, as media types."""
    types = set()
    for name in _strings("include_types", value):
        media_type = canonical_type(name.lower()) if "/" in name else type_of_name(f".{name}")
        if media_type not in DEFAULT_TYPES.union(OPTIONAL_TYPES, parsers):
            raise OptionError(
                f"include_types takes {', '.join(OPTIONAL_SUFFIXES)}. For {name!r}, pass parsers."
            )
        types.add(media_type)
    return tuple(sorted(types - DEFAULT_TYPES))


def _hosts(value: object) -> tuple[str, ...]:
    hosts = [host.lower() for host in _strings("allow_hosts", value)]
    if not all(_HOST.fullmatch(host) for host in hosts):
        raise OptionError(
            "allow_hosts takes bare hosts, such as 'wiki.internal': no scheme, port or wildcard."
        )
    return tuple(host.strip("[]").rstrip(".") for host in hosts)


def _patterns(name: str, value: object) -> tuple[str, ...]:
    patterns = _strings(name, value)
    check_patterns(name, patterns)
    return patterns


def _since(value: object) -> datetime | None:
    if value is None:
        return None
    moment = parse_moment(str(value)) if isinstance(value, str | date) else None
    if moment is None:
        raise OptionError(f"modified_since must be a date, or a string such as '2025-01-31', not {value!r}")
    return moment
