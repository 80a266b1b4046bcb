"""WARC archives, a record at a time."""

import gzip
import io
from collections.abc import Iterator
from typing import Any

from warcio.archiveiterator import WARCIterator
from warcio.bufferedreaders import ChunkedDataReader
from warcio.exceptions import ArchiveLoadFailed
from warcio.statusandheaders import StatusAndHeadersParser

from readability_loaders.sources.body import (
    GZIP_ERRORS,
    GZIP_MAGIC,
    HTML_TYPES,
    check_size,
    decode_content,
    parse_content_type,
)
from readability_loaders.sources.files import source_name, unreadable
from readability_loaders.sources.model import Cause, Failure, Item, RawPage, Refusal
from readability_loaders.sources.urls import fingerprint, is_web_url, without_credentials

_HTTP_HEADERS = StatusAndHeadersParser(["HTTP/1.0", "HTTP/1.1"], verify=False)
_RECORD_END = b"\r\n\r\n"
_BLOCK = 1 << 16


class _Unpacked:
    """The archive's bytes up to the first damage, which it remembers. warcio ends quietly at a cut."""

    def __init__(self, file: io.BufferedReader) -> None:
        self._stream = gzip.GzipFile(fileobj=file) if file.peek(2).startswith(GZIP_MAGIC) else file
        self._tail = _RECORD_END
        self.is_damaged = False

    def read(self, size: int) -> bytes:
        try:
            # `read` would throw away the good bytes before the damage.
            block = b"" if self.is_damaged else self._stream.read1(size)
        except GZIP_ERRORS:
            block, self.is_damaged = b"", True
        self._tail = (self._tail + block[-len(_RECORD_END) :])[-len(_RECORD_END) :]
        if not block and not self._tail.endswith((_RECORD_END, b"\n\n")):
            self.is_damaged = True
        return block


def read_warc(path: str, max_bytes: int) -> Iterator[Item]:
    try:
        with open(path, "rb") as file:
            yield from warc_pages(source_name(path), file, max_bytes)
    except OSError as error:
        yield unreadable(path, error)


def warc_pages(name: str, file: io.BufferedReader, max_bytes: int) -> Iterator[Item]:
    """The HTML pages. Requests, redirects, images and the like are not pages, and are passed over."""
    archive = _Unpacked(file)
    whole_records = 0
    seen: set[bytes] = set()
    try:
        for record in WARCIterator(archive, no_record_parse=True):
            item = _item(record, max_bytes) if record.length else None
            if not _is_whole(record, archive):
                archive.is_damaged = True
                break
            whole_records += 1
            if item:
                yield _first_capture(item, seen)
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


def _first_capture(item: Item, seen: set[bytes]) -> Item:
    """Two captures of one URL would give Documents with the same ids."""
    if isinstance(item, RawPage):
        if (key := fingerprint(item.source)) in seen:
            return Failure(item.source, Cause.DUPLICATE, "The archive has an earlier capture.", skipped=True)
        seen.add(key)
    return item


def _item(record: Any, max_bytes: int) -> Item | None:
    url = without_credentials(record.rec_headers.get_header("WARC-Target-URI") or "")
    if record.rec_type not in ("response", "resource") or not is_web_url(url):
        return None
    try:
        status, headers = _http_head(record)
        media_type, charset = parse_content_type(headers.get("content-type", ""))
        if media_type not in HTML_TYPES or status.startswith(("1", "3")):
            return None
        if not status.startswith("2") or status == "206":
            raise Refusal(Cause.HTTP_STATUS, f"It was archived with HTTP {status}.", skipped=True)
        if record.rec_headers.get_header("WARC-Truncated"):
            raise Refusal(Cause.DAMAGED, "The crawler archived only a part of it.", skipped=True)
        return RawPage(url, _body(record, headers, max_bytes), url, charset)
    except Refusal as refusal:
        return refusal.of(url)
    except EOFError:
        return None  # cut short, which the caller finds out


def _http_head(record: Any) -> tuple[str, dict[str, str]]:
    if record.rec_type == "resource":
        return "200", {"content-type": record.content_type or ""}
    head = _HTTP_HEADERS.parse(record.raw_stream)
    return head.get_statuscode(), {name.lower(): value for name, value in head.headers}


def _body(record: Any, headers: dict[str, str], max_bytes: int) -> bytes:
    check_size(record.length - record.raw_stream.tell(), max_bytes)
    is_chunked = "chunked" in headers.get("transfer-encoding", "").lower()
    stream = ChunkedDataReader(record.raw_stream) if is_chunked else record.raw_stream
    return decode_content(stream.read(), headers.get("content-encoding", ""), max_bytes)
