"""WARC archives, a record at a time."""

import io
import math
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import IO, Any, NamedTuple

from warcio.archiveiterator import WARCIterator
from warcio.bufferedreaders import ChunkedDataReader
from warcio.exceptions import ArchiveLoadFailed
from warcio.statusandheaders import StatusAndHeadersParser

from readability_loaders.charsets import UNLABELLED
from readability_loaders.sources.body import check_size, decode_content, parse_content_type
from readability_loaders.sources.compression import unpacked_blocks
from readability_loaders.sources.files import page_of_body
from readability_loaders.sources.media import HTML, ZIP, starts_as_html, type_of
from readability_loaders.sources.results import Cause, Failure, RawPage, Refusal
from readability_loaders.sources.settings import SourceSettings
from readability_loaders.sources.urls import is_web_url, path_of, without_credentials

_HTTP_HEADERS = StatusAndHeadersParser(["HTTP/1.0", "HTTP/1.1"], verify=False)
_INTERIM_STATUSES = ("100", "102", "103")
"""Interim statuses. The final response follows them in the same record."""
_RECORD_ENDS = (b"\r\n\r\n", b"\n\n")
_BLOCK = 1 << 16
_LONGEST_HEAD = 1 << 20
_FIRST_CHUNK = re.compile(rb"[0-9a-fA-F]+(?:;[^\r\n]*)?\r\n")
_LAST_CHUNK = re.compile(rb"(?:^|\r\n)0+(?:;[^\r\n]*)?(?:\r\n|\Z)")


class Capture(NamedTuple):
    page: RawPage
    names: tuple[str, ...]
    """The ids, digests and URLs by which a revisit record may refer to this capture."""


class Revisit(NamedTuple):
    """A record without a body. It says that a URL returned the same bytes as an earlier capture."""

    url: str
    original: tuple[str, ...]
    is_page: bool
    """Whether its Content-Type is that of a page."""


class _Unpacked:
    """Feeds warcio the unpacked archive, and notes any damage, at which warcio would just stop."""

    def __init__(self, file: IO[bytes]) -> None:
        self._blocks = unpacked_blocks(file)
        self._tail = _RECORD_ENDS[0]
        self.is_damaged = False
        self.allowance: float = _LONGEST_HEAD
        """Bytes left for the current header. warcio would take quadratic time over an endless one."""

    def read(self, _size: int) -> bytes:
        try:
            block = next(self._blocks, b"") if self.allowance > 0 else b""
            self.is_damaged |= self.allowance <= 0
        except Refusal:
            block, self.is_damaged = b"", True
        self.allowance -= len(block)
        self._tail = (self._tail + block[-4:])[-4:]
        if not block and not self._tail.endswith(_RECORD_ENDS):
            self.is_damaged = True
        return block


def warc_records(
    name: str, file: IO[bytes], max_bytes: int, settings: SourceSettings
) -> Iterator[Capture | Revisit | Failure]:
    """The archive's pages, revisits and failures. Requests, redirects and images are passed over."""
    archive = _Unpacked(file)
    whole_records = 0
    try:
        for record in WARCIterator(archive, no_record_parse=True):
            archive.allowance = math.inf  # `max_bytes` limits what is kept of the body
            found = _read(record, max_bytes, settings)
            if not _is_whole(record, archive):
                archive.is_damaged = True
                break
            whole_records += 1
            archive.allowance = _LONGEST_HEAD
            if found:
                yield found
    except ArchiveLoadFailed:
        archive.is_damaged = True
    if not whole_records:
        yield Failure(name, Cause.DAMAGED, "It is not a WARC archive, or is cut short in its first record.")
    elif archive.is_damaged:
        yield Failure(
            name, Cause.DAMAGED, f"The archive is cut short or damaged after record {whole_records:,}."
        )


def _is_whole(record: Any, archive: _Unpacked) -> bool:
    if not record.length:  # a cut in the headers leaves no length, or 0
        return record.length == 0 and not archive.is_damaged
    while record.raw_stream.read(_BLOCK):
        pass
    return bool(record.raw_stream.tell() == record.length)


def _read(record: Any, max_bytes: int, settings: SourceSettings) -> Capture | Revisit | Failure | None:
    field = record.rec_headers.get_header
    url = without_credentials(field("WARC-Target-URI") or "")
    is_revisit = record.rec_type == "revisit"
    if not is_web_url(url) or not (
        is_revisit or (record.length and record.rec_type in ("response", "resource"))
    ):
        return None
    try:
        status, headers = _http_head(record)
        label, charset = parse_content_type(headers.get("content-type", ""))
        media_type = type_of(path_of(url), label, settings.asked_types)
        if media_type not in {HTML, "", *settings.asked_types} - {ZIP}:
            return None
        if is_revisit and status in ("200", "304"):
            return Revisit(url, _original(record), is_page=bool(media_type))
        if is_revisit or status.startswith(("1", "3")):
            return None
        if not media_type and not status.startswith("2"):
            return None
        _check_capture(record, status)
        body = _body(record, headers, max_bytes) if media_type else _unlabelled(record, headers, max_bytes)
        if body is None:
            return None
        page = page_of_body(
            url, body, media_type, settings.encoding, is_parsed=media_type in settings.parsers
        )
    except Refusal as refusal:
        return refusal.of(url)
    except EOFError:
        return None  # cut short, which the caller finds out
    names = (field("WARC-Record-ID"), field("WARC-Payload-Digest"), f"{url} {field('WARC-Date')}", url)
    return Capture(replace(page, url=url, charset=charset or UNLABELLED), tuple(filter(None, names)))


def _original(revisit: Any) -> tuple[str, ...]:
    field = revisit.rec_headers.get_header
    url, date = without_credentials(field("WARC-Refers-To-Target-URI") or ""), field("WARC-Refers-To-Date")
    exact = (field("WARC-Refers-To"), field("WARC-Payload-Digest"), date and f"{url} {date}")
    return tuple(filter(None, exact)) or (url,)


def _check_capture(record: Any, status: str) -> None:
    if not status.startswith("2") or status == "206":
        raise Refusal(Cause.HTTP_STATUS, f"It was archived with HTTP {status}.", skipped=True)
    if record.rec_headers.get_header("WARC-Truncated"):
        raise _partly_archived()
    if record.rec_headers.get_header("WARC-Segment-Number"):
        message = "The crawler split it over several records, which are not joined."
        raise Refusal(Cause.DAMAGED, message, skipped=True)


def _partly_archived() -> Refusal:
    return Refusal(Cause.DAMAGED, "The crawler archived only a part of it.", skipped=True)


def _http_head(record: Any) -> tuple[str, dict[str, str]]:
    if record.rec_type == "resource":
        return "200", {"content-type": record.content_type or ""}
    if not record.length:
        return "200", {}
    head = _HTTP_HEADERS.parse(record.raw_stream)
    while head.get_statuscode() in _INTERIM_STATUSES:
        head = _HTTP_HEADERS.parse(record.raw_stream)
    return head.get_statuscode(), {name.lower(): value for name, value in head.headers}


def _unlabelled(record: Any, headers: dict[str, str], max_bytes: int) -> bytes | None:
    """The body of a response without a Content-Type if it starts like HTML. Errors count as skipped."""
    try:
        body = _body(record, headers, max_bytes)
    except Refusal as refusal:
        raise Refusal(refusal.cause, str(refusal), skipped=True) from None
    return body if starts_as_html(body) else None


def _body(record: Any, headers: dict[str, str], max_bytes: int) -> bytes:
    check_size(record.length - record.raw_stream.tell(), max_bytes)
    body = record.raw_stream.read()
    if "chunked" in headers.get("transfer-encoding", "").lower():
        # Some crawlers join the chunks, and keep the header.
        is_cut = bool(_FIRST_CHUNK.match(body)) and not _LAST_CHUNK.search(body)
        body = ChunkedDataReader(io.BytesIO(body)).read()
    else:
        length = headers.get("content-length", "")
        is_cut = length.isdecimal() and len(body) < float(length)
    # A crawler that rewrites a page may leave its old length in the header.
    if is_cut and body.rstrip()[-7:].lower() != b"</html>":
        raise _partly_archived()
    return decode_content(body, headers.get("content-encoding", ""), max_bytes)
