"""Cleans the text and URLs that a page gives, and limits their length."""

import html
import re
from collections.abc import Callable
from functools import cache, lru_cache, partial
from typing import Generic, NamedTuple, TypeVar
from urllib.parse import urljoin, urlsplit

from readability_loaders.extraction.page.text import without_invisibles
from readability_loaders.session_ids import without_session_id

T = TypeVar("T")

LONGEST_TEXT = 500
LONGEST_URL = 2048
CACHED_CALLS = 32
"""The size of small caches. A page's URL and names are each looked up many times."""
ELEMENT_BREAK = "¦"
"""Stands between the texts of two elements while a byline is read, since a name often ends there."""


class Found(NamedTuple, Generic[T]):
    """A value, the label of its source and, if it stands on the visible page, its block."""

    value: T
    source: str
    block: int | None = None


def lazy_pattern(pattern: str, flags: int = 0) -> Callable[[], re.Pattern[str]]:
    """A pattern that is compiled on first use, to keep the import cheap."""
    return cache(partial(re.compile, pattern, flags))


def word_list(text: str) -> tuple[str, ...]:
    return tuple(text.split())


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


_WORD = lazy_pattern(r"[\u3040-\u30ff\u4e00-\u9fff]|[^\W_\u3040-\u30ff\u4e00-\u9fff]+")
_ASCII_WORDS = bytes(ord(char.lower() if char.isalnum() else " ") for char in map(chr, range(128))).ljust(256)
"""A table that lower-cases letters and turns punctuation into spaces, which is quicker than a pattern."""
_PLAIN_URL = lazy_pattern(r"https?://([\w.-]+)(/[\w./%-]*)", re.A)
"""An address that needs no cleaning, resolving or checking."""
# An HTML entity. The semicolon is required, since a URL's "&reg=1" is not one.
_ENTITY = lazy_pattern(r"&#?\w{1,32};")
# Tags that publishing systems leak into titles. Others stay, as in "Vec<T>" or "The <video> element".
_LEAKED_TAG = lazy_pattern(
    r"<(?:(p|br)|a|b|i|em|strong|span|sub|sup)(?: [^<>]{0,300})?/?>|</(?:(p)|\w{1,6})>"
)
# Controls and direction overrides. Joiners and direction marks are not among them: Persian needs them.
_UNPRINTABLE = lazy_pattern(
    r"[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff]"
)


def clean(raw: object, limit: int = LONGEST_TEXT, *, markup: bool = True) -> str:
    """One line of plain text, cut at a word if it is too long. Empty for anything but a string."""
    if not isinstance(raw, str):
        return ""
    text = raw.lstrip()[: 4 * limit]
    if markup and "&" in text:
        for _ in range(2):  # templates often escape twice
            text = _ENTITY().sub(lambda entity: html.unescape(entity[0]), text)
    if markup and "</" in text:
        text = _LEAKED_TAG().sub(lambda tag: " " if tag.lastindex else "", text)
    is_printable = text.isprintable()  # if so, its only white space is the plain space
    if not is_printable:
        text = printable(text.replace("\0", " "))
    if not text.isascii():
        text = without_invisibles(text)
    text = text.strip() if is_printable and "  " not in text else " ".join(text.split())
    return text if len(text) <= limit else text[:limit].rsplit(" ", 1)[0]


def printable(text: str) -> str:
    return _UNPRINTABLE().sub("", text)


def words(text: str) -> list[str]:
    """Lower-cased words. A Chinese or Japanese character counts as one."""
    if text.isascii():
        return text.encode().translate(_ASCII_WORDS).decode().split()
    return _WORD().findall(text.lower())


@lru_cache(maxsize=CACHED_CALLS)
def letters_of(text: str) -> str:
    """The lower-cased letters and digits, for comparing two spellings of a title or name."""
    return "".join(words(text))


def web_url(raw: object, base: str | None) -> str:
    """The absolute http(s) URL that `raw` stands for, or ""."""
    if not isinstance(raw, str) or len(raw) > LONGEST_URL:
        return ""
    raw = without_session_id(raw)
    if _PLAIN_URL().fullmatch(raw):
        return raw
    target = clean(raw, LONGEST_URL).replace(" ", "%20")
    try:
        if target and base and not target.startswith(("https://", "http://")):
            target = urljoin(base, target)
        parts = urlsplit(target)
    except ValueError:
        return ""
    return target if parts.scheme in ("http", "https") and parts.netloc and len(target) <= LONGEST_URL else ""


@lru_cache(maxsize=CACHED_CALLS)
def host_and_path(url: str | None) -> tuple[str, str]:
    if url and len(url) <= LONGEST_URL and (plain := _PLAIN_URL().fullmatch(url)):
        return plain[1].lower().removeprefix("www."), plain[2].rstrip("/")
    try:
        parts = urlsplit((url or "")[:LONGEST_URL])
    except ValueError:
        return "", ""
    return (parts.hostname or "").removeprefix("www."), parts.path.rstrip("/")
