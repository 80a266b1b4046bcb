"""Removes secrets and tracking from URLs, and tells when two URLs are the same page or site."""

import re
from functools import lru_cache
from urllib.parse import unquote_to_bytes, urlsplit

from readability_loaders.session_ids import without_session_id
from readability_loaders.sources.seen import fingerprint as fingerprint

_SCHEME = re.compile(r"\s*[a-z][a-z0-9+.-]+://", re.IGNORECASE)
_WEB_SCHEME = re.compile(r"\s*https?://", re.IGNORECASE)
# Matches `user:password@`, even if the password has an unescaped "/", "?" or "#".
_USERINFO = re.compile(r"^([^/?#]*//)(?:[^/?#]*|[^/?#:\[]*:(?!\d+(?:[/?#]|$)).*)@")
_ORIGIN = re.compile(r"[^/?#]*//[^/?#]*")
_INDEX_PAGE = re.compile(r"(?:^|(?<=/))index\.html?$")
_DEFAULT_PORTS = {"http": 80, "https": 443}

_TRACKING_PREFIXES = ("utm_", "mtm_", "_hs")
_TRACKING = frozenset({
    "_ga", "_gl", "dclid", "fbclid", "gad_source", "gbraid", "gclid", "igshid", "mc_cid", "mc_eid",
    "mkt_tok", "msclkid", "ref_src", "srsltid", "ttclid", "twclid", "wbraid", "yclid",
    # Matomo's are listed one by one, since the prefix pk_ also stands for a primary key.
    "pk_campaign", "pk_cid", "pk_content", "pk_cpn", "pk_keyword", "pk_kwd", "pk_medium",
    "pk_source", "pk_vid",
})  # fmt: skip
_SECRET_PREFIXES = ("x-amz-", "x-goog-")  # signed storage URLs
_SECRETS = frozenset({
    "access_token", "api-key", "api_key", "apikey", "auth_token", "client_secret", "id_token", "passwd",
    "password", "private_token", "secret",
})  # fmt: skip
# These may be secret or may name the page. A long value is replaced by its hash, so pages stay distinct.
_MAYBE_SECRETS = frozenset({"auth", "key", "sig", "signature", "token"})
_SECRET_LENGTH = 16
_MAYBE_SESSION = re.compile(
    r"[?&]((?:s|sid|sess|sessid|session|session_?id)=[\w-]{16,})(?=&|$)", re.IGNORECASE
)
"""A parameter that is a session id on some sites, and names the page on others."""


def is_url(text: str) -> bool:
    return bool(_SCHEME.match(text))


def is_web_url(text: str) -> bool:
    return bool(_WEB_SCHEME.match(text))


def without_credentials(url: str) -> str:
    """The URL as it may be stored or logged. It works on malformed URLs too, which get reported."""
    start, parameters, fragment = _split(without_session_id(_USERINFO.sub(r"\1", url)))
    shown = [_masked(parameter) for parameter in parameters if not _is_secret(_name(parameter))]
    return _join(start, shown) + fragment


def without_tracking(url: str) -> str:
    """The URL without its fragment, tracking parameters and session id."""
    start, parameters, _ = _split(without_session_id(url))
    return _join(start, [parameter for parameter in parameters if not _is_tracking(_name(parameter))])


def without_shared_session_id(links: list[str], page_url: str) -> list[str]:
    """A page's links without a parameter such as `sid`, if it has one value on links to several pages.

    With several values, or in the page's own URL too, the parameter names pages and stays.
    """
    found = [(match[1], link) for link in links if "?" in link and (match := _MAYBE_SESSION.search(link))]
    if len({parameter for parameter, _ in found}) != 1 or (session := found[0][0]) in page_url:
        return links
    if len({link for _, link in found}) < 2:
        return links
    return [
        _join(start, [p for p in parameters if p != session]) for start, parameters, _ in map(_split, links)
    ]


def path_of(url: str) -> str:
    """What stands between the host and the query."""
    return _ORIGIN.sub("", _split(url)[0], count=1)


def bare_address(url: str) -> str:
    """The URL without its query and `;` parameters, where sites put session ids and cache busters."""
    return re.sub(r";[^/]*", "", _split(url)[0])


def site_of(url: str) -> str:
    """The host without `www.`, and the port unless it is the scheme's own. Empty for a malformed URL."""
    origin = _ORIGIN.match(url)
    return _site_of_origin(origin[0] if origin else url)


@lru_cache(256)
def _site_of_origin(url: str) -> str:
    try:
        parts = urlsplit(url)
        host = (parts.hostname or "").rstrip(".").encode("idna").decode().removeprefix("www.")
        return host if parts.port in (None, _DEFAULT_PORTS.get(parts.scheme)) else f"{host}:{parts.port}"
    except ValueError:
        return ""


def page_key(url: str) -> bytes:
    """A key that is the same for every spelling of one page's URL."""
    start, parameters, _ = _split(without_tracking(url))
    path = _INDEX_PAGE.sub("", start.partition("//")[2].partition("/")[2])
    query = sorted(_unescaped(parameter) for parameter in parameters if parameter)
    return fingerprint(repr((site_of(url) or start, _unescaped(path), query)))


def _unescaped(text: str) -> bytes:
    return unquote_to_bytes(text.encode("utf-8", "surrogatepass"))


def _split(url: str) -> tuple[str, list[str], str]:
    rest, mark, fragment = url.partition("#")
    start, has_query, query = rest.partition("?")
    return start, query.split("&") if has_query else [], mark + fragment


def _join(start: str, parameters: list[str]) -> str:
    return f"{start}?{'&'.join(parameters)}" if parameters else start


def _name(parameter: str) -> str:
    return parameter.partition("=")[0].lower()


def _is_tracking(name: str) -> bool:
    return name in _TRACKING or name.startswith(_TRACKING_PREFIXES)


def _is_secret(name: str) -> bool:
    return name in _SECRETS or name.startswith(_SECRET_PREFIXES)


def _masked(parameter: str) -> str:
    name, _, value = parameter.partition("=")
    if name.lower() in _MAYBE_SECRETS and len(value) >= _SECRET_LENGTH:
        return f"{name}=hidden-{fingerprint(value).hex()[:8]}"
    return parameter
