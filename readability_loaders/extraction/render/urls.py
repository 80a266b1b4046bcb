"""Targets of links and images: absolute, and never able to run anything."""

import re
from urllib.parse import urljoin

from readability_loaders.extraction.page.text import without_invisibles
from readability_loaders.session_ids import without_session_id

_SCHEME = re.compile(r"([a-zA-Z][a-zA-Z0-9+.-]*):")
_SAFE_SCHEMES = frozenset(("http", "https", "ftp", "mailto", "tel"))
# Browsers skip these, so `java\tscript:` is a script.
_IGNORED = re.compile(r"[\x00-\x1f\x7f]")
_UNSAFE_CHARACTERS = re.compile(r"""[ "<>\\`|]""")


def safe_url(reference: str, base_url: str | None) -> str | None:
    """None if the scheme is not a safe one. Without a base, a relative reference stays as it is."""
    url = _IGNORED.sub("", reference if reference.isascii() else without_invisibles(reference)).strip()
    if not url:
        return None
    if scheme := _SCHEME.match(url):
        if scheme[1].lower() not in _SAFE_SCHEMES:
            return None
    elif url.startswith("//") and not (base_url or "").startswith("http"):
        url = "https:" + url
    elif base_url and _is_usable_base(base_url):
        try:
            url = urljoin(base_url, url)
        except ValueError:  # such as an unclosed IPv6 bracket
            return None
    return _UNSAFE_CHARACTERS.sub(lambda found: f"%{ord(found[0]):02X}", without_session_id(url))


def _is_usable_base(url: str) -> bool:
    return url.lower().startswith(("http:", "https:", "ftp:", "file:", "/")) and url.isprintable()
