"""How URLs are fetched, and how far sitemaps and crawls go. docs/options.md describes each setting."""

import math
import os
import re
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, date, datetime
from functools import partial
from typing import Any, Literal

from readability_loaders.charsets import check_encoding
from readability_loaders.checks import as_patterns, as_strings
from readability_loaders.errors import OptionError
from readability_loaders.settings import Settings, setting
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
_DAY = 86_400


def parse_moment(text: str) -> datetime | None:
    """An ISO 8601 date or time, in UTC unless it names a zone."""
    try:
        moment = datetime.fromisoformat(text.strip())
    except ValueError:
        return None
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


def _encoding(_name: str, value: str) -> str:
    check_encoding(value)
    return value


def _positive(name: str, value: object, most: float = math.inf) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 < value <= most:
        bound = "" if most == math.inf else f" and at most {most:,}"
        raise OptionError(f"{name} must be a number above 0{bound}, not {value!r}")
    return value


def _rate(name: str, value: object) -> float | None:
    return None if value is None else _positive(name, value)


def _client(_name: str, client: object) -> object:
    httpx = sys.modules.get("httpx")
    if not httpx or not isinstance(client, httpx.Client | httpx.AsyncClient):
        kind = type(client)
        raise OptionError(f"client must be an httpx client, not {kind.__module__}.{kind.__name__}")
    return client


def _headers(_name: str, headers: object) -> dict[str, str]:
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


def _proxies(_name: str, proxies: object) -> dict[str, str] | None:
    """Proxies keyed by httpx's URL patterns. The keys of `requests`, such as "https", are accepted too."""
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


def _verification(_name: str, value: object) -> bool | str:
    if isinstance(value, bool):
        return value
    if isinstance(value, str | os.PathLike) and os.path.exists(value):
        return str(value)
    raise OptionError(f"verify_ssl must be True, False or the path of a CA bundle, not {value!r}")


def _program(_name: str, value: object) -> str | None:
    if not isinstance(value, str | os.PathLike):
        raise OptionError(f"browser_path must be the path or name of a program, not {value!r}")
    return os.path.expanduser(value) if value else None


def _strings(name: str, value: object) -> tuple[str, ...]:
    return () if value is None else as_strings(name, value)


def _parsers(_name: str, value: object) -> Parsers:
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


def _types(names: tuple[str, ...], parsers: Parsers) -> tuple[str, ...]:
    """The media type of each name, which is a file suffix or already a media type."""
    types = set()
    for name in names:
        media_type = canonical_type(name.lower()) if "/" in name else type_of_name(f".{name}")
        if media_type not in DEFAULT_TYPES.union(OPTIONAL_TYPES, parsers):
            raise OptionError(
                f"include_types takes {', '.join(OPTIONAL_SUFFIXES)}. For {name!r}, pass parsers."
            )
        types.add(media_type)
    return tuple(sorted(types - DEFAULT_TYPES))


def _hosts(name: str, value: object) -> tuple[str, ...]:
    hosts = [host.lower() for host in _strings(name, value)]
    if not all(_HOST.fullmatch(host) for host in hosts):
        raise OptionError(
            "allow_hosts takes bare hosts, such as 'wiki.internal': no scheme, port or wildcard."
        )
    return tuple(host.strip("[]").rstrip(".") for host in hosts)


def _patterns(name: str, value: object) -> tuple[str, ...]:
    return as_patterns(name, _strings(name, value))


def _since(_name: str, value: object) -> datetime:
    moment = parse_moment(str(value)) if isinstance(value, str | date) else None
    if moment is None:
        raise OptionError(f"modified_since must be a date, or a string such as '2025-01-31', not {value!r}")
    return moment


# Declares a setting that affects only how or which pages are fetched, and not their Documents.
_fetching = partial(setting, changes_output=False)


@dataclass(frozen=True, kw_only=True)
class FetchSettings(Settings):
    """How one page is fetched and decoded. No error shows a value that may hold a credential."""

    encoding: str | None = setting(
        None, "The pages' charset, where they declare none or the wrong one.", clean=_encoding, metavar="NAME"
    )
    timeout: float = _fetching(30.0, "Seconds for a whole request.", clean=partial(_positive, most=_DAY))
    retries: int = _fetching(2, "Further tries after a failure that may pass.")
    requests_per_second: float | None = _fetching(5.0, "For each host; inf for no limit.", clean=_rate)
    max_redirects: int = _fetching(10, "The most redirects for one URL.")
    headers: Mapping[str, str] = _fetching(
        {}, "A header for the hosts that you name.", clean=_headers, metavar="'NAME: VALUE'", secret=True
    )
    proxies: str | Mapping[str, str] | None = _fetching(
        None, "Send requests through this proxy.", clean=_proxies, metavar="URL", secret=True
    )
    verify_ssl: bool | str = _fetching(True, "Check certificates.", clean=_verification)
    trust_env: bool = _fetching(True, "Obey HTTPS_PROXY, SSL_CERT_FILE and the like.")
    client: Any = _fetching(None, clean=_client, secret=True)
    allow_private: bool = _fetching(False, "Allow every private, loopback and link-local address.")
    allow_hosts: tuple[str, ...] = _fetching((), "Allow this private host.", clean=_hosts, metavar="HOST")
    render: Render = setting("never", "When to run a page's scripts in Chromium.")
    browser_path: str | None = _fetching(
        None, "Chromium or Chrome, if it is not on PATH.", clean=_program, metavar="PROGRAM"
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.client is not None and (self.proxies or self.verify_ssl is not True):
            raise OptionError("With client, set proxies and verify_ssl on the client itself.")


@dataclass(frozen=True, kw_only=True)
class SourceSettings(FetchSettings):
    """Adds the settings that choose the pages of a folder, archive, sitemap or crawl."""

    include_types: tuple[str, ...] = setting(
        (), f"Take one of {', '.join(OPTIONAL_SUFFIXES)} from folders and sites too.", metavar="TYPE"
    )
    parsers: Parsers = setting(
        {}, "A function from this media type's bytes to Markdown.", clean=_parsers, metavar="TYPE=MODULE:NAME"
    )
    concurrency: int = _fetching(8, "Requests at once.", least=1)
    sitemap: bool | None = _fetching(None, "Whether URLs are sitemaps. By default their names decide.")
    crawl_depth: int = _fetching(0, "Follow links this many steps from each URL.")
    # The default is as many as one sitemap may list.
    max_pages: int = _fetching(50_000, "The most pages from one sitemap or crawl.", least=1)
    max_sitemap_depth: int = _fetching(3, "How deep sitemap indexes may nest.")
    include_urls: tuple[str, ...] = _fetching(
        (), "Load only found URLs that match.", clean=_patterns, metavar="REGEX"
    )
    exclude_urls: tuple[str, ...] = _fetching(
        (), "Leave out found URLs that match.", clean=_patterns, metavar="REGEX"
    )
    modified_since: datetime | None = _fetching(
        None, "Leave out sitemap entries with an earlier lastmod.", clean=_since, metavar="DATE"
    )
    same_site: bool = setting(True, "Keep sitemaps and crawls on their site.")
    respect_robots: bool = setting(True, "Obey robots.txt in sitemaps and crawls.")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.sitemap and self.crawl_depth:
            raise OptionError("Pass sitemap=True or crawl_depth, not both.")
        object.__setattr__(self, "include_types", _types(self.include_types, self.parsers))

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
