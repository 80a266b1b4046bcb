"""Finds a document's media type from its name, its Content-Type ("label") or its first bytes.

To read a new type, give it a suffix here and add it to `OPTIONAL_TYPES`. If a file holds one page, read it in
`files.page_of_body`; if many, add it to `ARCHIVE_TYPES` and to `stored.FileReader.pages`.
"""

import mimetypes
import re
from collections.abc import Callable, Container, Mapping
from typing import TypeAlias

Parsers: TypeAlias = Mapping[str, Callable[[bytes], str]]
"""The caller's functions from a file's bytes to Markdown, keyed by media type."""

HTML = "text/html"
MARKDOWN = "text/markdown"
TEXT = "text/plain"
MAIL = "message/rfc822"
MHTML = "multipart/related"
ZIP = "application/zip"
WARC = "application/warc"
WACZ = "application/wacz"

DEFAULT_TYPES = frozenset({HTML, MHTML, WARC, WACZ})
"""The types that are loaded from a folder by default."""
OPTIONAL_TYPES = frozenset({MARKDOWN, TEXT, MAIL, ZIP})
"""Types that need no parser. Folders, crawls and sitemaps give them only with `include_types`."""
ARCHIVE_TYPES = frozenset({WARC, WACZ, ZIP})
"""Types of which one file holds many pages."""
UNKNOWN_TYPES = frozenset({"", "application/octet-stream", "binary/octet-stream"})
"""The labels that a server sends when it does not know a file's type."""

_OFFICE = "application/vnd.openxmlformats-officedocument"
# Python's own table varies with its version and the machine, and calls source code plain text.
_BY_SUFFIX = {
    **dict.fromkeys(("html", "htm", "xhtml"), HTML),
    **dict.fromkeys(("mhtml", "mht"), MHTML),
    **dict.fromkeys(("md", "markdown", "mdx"), MARKDOWN),
    **dict.fromkeys(("txt", "text"), TEXT),
    "eml": MAIL,
    "zip": ZIP,
    "warc": WARC,
    "wacz": WACZ,
    "docx": f"{_OFFICE}.wordprocessingml.document",
    "pptx": f"{_OFFICE}.presentationml.presentation",
    "xlsx": f"{_OFFICE}.spreadsheetml.sheet",
    "odt": "application/vnd.oasis.opendocument.text",
    "epub": "application/epub+zip",
    "rst": "text/x-rst",
    "rtf": "application/rtf",
}
OPTIONAL_SUFFIXES = tuple(
    next(suffix for suffix, named in _BY_SUFFIX.items() if named == media_type)
    for media_type in sorted(OPTIONAL_TYPES)
)
"""The usual suffix of each optional type, for help and error messages."""
_SYNONYMS = {
    "application/xhtml+xml": HTML,
    "text/x-markdown": MARKDOWN,
    "application/x-zip-compressed": ZIP,
    "application/x-pdf": "application/pdf",
}
_SNIFFED_BYTES = 1024
_BLANKS = b"\xef\xbb\xbf\xff\xfe\0 \t\r\n"
_PAGE_START = re.compile(
    rb"(?:<\?xml[^>]*>\s*|<!--.*?-->\s*)*+"
    # Another tag must follow, since a text file about HTML may start with "<html> is the root".
    rb"<(?:!doctype\s+html[\s>]|(?:html|head|body)(?:\s[^>]*+)?(?:>\s*+(?:<|\Z)|\Z))",
    re.S,
)
_OTHER_XML = re.compile(rb"<(?:\?xml|svg|rss|feed|urlset)[\s>]")


def canonical_type(media_type: str) -> str:
    return _SYNONYMS.get(media_type, media_type)


def type_of_name(name: str) -> str:
    """The media type for a path's suffix, ignoring `.gz` and `.zst`. Empty if the suffix is unknown."""
    _, dot, suffix = name.lower().removesuffix(".gz").removesuffix(".zst").rpartition(".")
    if not (dot and suffix.isalnum()):
        return ""
    if name.lower().endswith(("llms.txt", "llms-full.txt")):
        return MARKDOWN
    if suffix in _BY_SUFFIX:
        return _BY_SUFFIX[suffix]
    guess = canonical_type(mimetypes.guess_type(f"name.{suffix}")[0] or "")
    return "" if guess in DEFAULT_TYPES | OPTIONAL_TYPES | UNKNOWN_TYPES else guess


def type_of(name: str, label: str, readable: Container[str]) -> str:
    """The media type that `label` gives. If that is missing or generic, a `readable` suffix decides."""
    label = "" if label in UNKNOWN_TYPES else canonical_type(label)
    if label == MAIL and type_of_name(name) == MHTML:  # as `mimetypes` labels it
        return MHTML
    named = type_of_name(name) if label in ("", TEXT) else ""
    return named if named in readable else label


def is_llms_txt(path: str) -> bool:
    return re.split(r"[/\\]", path)[-1].lower() == "llms.txt"


def starts_as_html(data: bytes) -> bool:
    start = _start(data)
    return start.startswith(b"<") and (not _OTHER_XML.match(start) or b"<html" in start)


def starts_as_page(data: bytes) -> bool:
    return bool(_PAGE_START.match(_start(data)))


def is_html_in_disguise(data: bytes, media_type: str) -> bool:
    """Whether a whole page was saved or served as text. Text that merely opens with a tag stays text."""
    return media_type in (TEXT, MARKDOWN) and starts_as_page(data)


def _start(data: bytes) -> bytes:
    return data[:_SNIFFED_BYTES].lstrip(_BLANKS).replace(b"\0", b"").lower()
