"""Turns one file's bytes into a page. The file may be compressed, MHTML or an email."""

import io
import os
import re
from codecs import BOM_UTF8
from email import message_from_bytes
from email.message import Message
from typing import IO, cast

from readability_loaders.sources.body import check_size, read_within, unpack
from readability_loaders.sources.media import (
    HTML,
    MAIL,
    MARKDOWN,
    MHTML,
    TEXT,
    canonical_type,
    is_html_in_disguise,
    starts_as_html,
    type_of_name,
)
from readability_loaders.sources.results import Cause, Failure, Item, RawPage, Refusal
from readability_loaders.sources.urls import is_web_url, without_credentials

WARC_MAGIC = (b"WARC/1.", b"WARC/0.")

# MHTML and mail also hold the page's images, in base64; `max_bytes` itself applies to the HTML.
_MIME_ALLOWANCE = 10
_MIME_START = re.compile(rb"[A-Za-z-]+:")
_MIME_VERSION = re.compile(rb"^MIME-Version:", re.IGNORECASE | re.MULTILINE)
_MIME_HEADER_BYTES = 8192
_MOVED_STYLE = re.compile(rb'<link rel="stylesheet" type="text/css" href="(cid:[^"<>]*)"([^<>]*?) ?/?>')


def source_name(path: str) -> str:
    """The path, with bytes that are not UTF-8 spelt out, since stores reject lone surrogates."""
    return os.fsencode(path).decode("utf-8", "backslashreplace")


def unreadable(path: str, error: OSError) -> Failure:
    cause = Cause.NOT_FOUND if isinstance(error, FileNotFoundError) else Cause.UNREADABLE
    return Failure(source_name(path), cause, f"{error.strerror or error}.")


def page_of_file(name: str, data: bytes, max_bytes: int) -> Item:
    """The page in a file that has already been read."""
    return read_page(name, io.BytesIO(data), max_bytes)


def read_page(
    name: str,
    stream: IO[bytes],
    max_bytes: int,
    media_type: str = "",
    encoding: str | None = None,
    *,
    is_parsed: bool = False,
) -> Item:
    """The page in an open file, which is not read past the limit."""
    source = source_name(name)
    media_type = media_type or type_of_name(name)
    limit = max_bytes * _MIME_ALLOWANCE if media_type in (MHTML, MAIL) else max_bytes
    try:
        data = unpack(read_within(stream, limit), limit)
        page = page_of_body(source, data, media_type, encoding, is_parsed=is_parsed)
        check_size(len(page.html), max_bytes)
    except Refusal as refusal:
        if refusal.cause is Cause.TOO_LARGE:
            return Failure(source, refusal.cause, f"The page is larger than max_bytes={max_bytes:,} allows.")
        return refusal.of(source)
    return page


def page_of_body(
    source: str, data: bytes, media_type: str, encoding: str | None, *, is_parsed: bool
) -> RawPage:
    """A body as a page. `is_parsed` says that the caller has a parser for it. An unknown type is HTML.

    `encoding` is for mail, which alone is decoded here, since each of its parts has a charset of its own.
    """
    if is_html_in_disguise(data, media_type):
        return RawPage(source, data)
    if is_parsed or media_type in (MARKDOWN, TEXT):
        return RawPage(source, data, media_type=media_type)
    if data.startswith(WARC_MAGIC):
        raise Refusal(Cause.NOT_HTML, "It is a WARC archive, not one page. Give its path as the source.")
    if media_type == MAIL and not starts_as_html(data):
        from readability_loaders.sources.mail import page_of_mail

        return page_of_mail(source, data.removeprefix(BOM_UTF8), encoding)
    return _page_of_mhtml(source, data.removeprefix(BOM_UTF8)) if _is_mime(data) else RawPage(source, data)


def _is_mime(data: bytes) -> bool:
    start = data[:_MIME_HEADER_BYTES].removeprefix(BOM_UTF8)
    return bool(_MIME_START.match(start) and _MIME_VERSION.search(start))


def _page_of_mhtml(source: str, data: bytes) -> RawPage:
    archive = message_from_bytes(data)
    pages = [part for part in archive.walk() if canonical_type(part.get_content_type()) == HTML]
    if not pages:
        raise Refusal(Cause.NOT_HTML, "The MHTML file has no HTML part.")
    # The page is the HTML part that `start` names, or else the first. The other parts are its frames.
    start = str(archive.get_param("start", "")).strip("<>")
    page = next((part for part in pages if start and str(part["Content-ID"]).strip("<>") == start), pages[0])
    if archive.defects and page is list(archive.walk())[-1]:
        raise Refusal(Cause.DAMAGED, "The MHTML file is cut short inside its page.")
    location = "".join(str(page["Content-Location"] or archive["Snapshot-Content-Location"] or "").split())
    url = without_credentials(location) if is_web_url(location) else None
    return RawPage(source, _with_own_styles(page, archive), url, page.get_content_charset())


def _with_own_styles(page: Message, archive: Message) -> bytes:
    """The page with its `<style>` elements, which Chromium saves as separate parts. They may hide text."""
    styles = {
        str(part["Content-Location"]).encode("ascii", "replace"): cast(bytes, part.get_payload(decode=True))
        for part in archive.walk()
        if part.get_content_type() == "text/css"
    }

    def inlined(link: re.Match[bytes]) -> bytes:
        if (style := styles.pop(link[1], None)) is None:
            return link[0]
        return b"<style%s>%s</style>" % (link[2], style.replace(b"</", b"<\\/"))

    return _MOVED_STYLE.sub(inlined, cast(bytes, page.get_payload(decode=True)))
