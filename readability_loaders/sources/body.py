"""A body's size limit, compression and media type, wherever it came from."""

import gzip
import io
import zlib
from email.message import Message
from typing import IO

from readability_loaders.sources.model import Cause, Refusal

GZIP_MAGIC = b"\x1f\x8b"
HTML_TYPES = frozenset({"text/html", "application/xhtml+xml"})
# What gzip and zlib raise for data that is cut short or corrupt.
GZIP_ERRORS = (EOFError, gzip.BadGzipFile, zlib.error)

_BLOCK = 1 << 20


def check_size(size: int, max_bytes: int) -> None:
    if size > max_bytes:
        raise Refusal(Cause.TOO_LARGE, f"It holds more than max_bytes={max_bytes:,} bytes.")


def read_within(stream: IO[bytes] | gzip.GzipFile, max_bytes: int) -> bytes:
    """Reads in blocks, since `read(n)` sets n bytes aside however small the file is."""
    blocks = []
    size = 0
    while block := stream.read(min(_BLOCK, max_bytes + 1 - size)):
        size += len(block)
        check_size(size, max_bytes)
        blocks.append(block)
    return b"".join(blocks)


def gunzip(data: bytes, max_bytes: int) -> bytes:
    """Goes by the bytes, not the label: browsers and crawlers unpack a file and keep its name."""
    if not data.startswith(GZIP_MAGIC):
        return data
    try:
        return read_within(gzip.GzipFile(fileobj=io.BytesIO(data)), max_bytes)
    except GZIP_ERRORS as error:
        raise Refusal(Cause.DAMAGED, f"The gzip data is damaged: {error}.") from None


def decode_content(data: bytes, content_encoding: str, max_bytes: int) -> bytes:
    """Undoes HTTP's Content-Encoding. The HTTP and WARC libraries would do it with no limit on size."""
    encoding = content_encoding.strip().lower()
    if encoding == "deflate":
        return _inflate(data, max_bytes)
    if encoding in ("br", "zstd", "compress"):
        raise Refusal(Cause.UNREADABLE, f"The body is compressed with {encoding}; gzip and deflate are read.")
    return gunzip(data, max_bytes)


def _inflate(data: bytes, max_bytes: int) -> bytes:
    # Servers send "deflate" both with zlib's header and without.
    for window in (zlib.MAX_WBITS, -zlib.MAX_WBITS):
        inflater = zlib.decompressobj(window)
        try:
            inflated = inflater.decompress(data, max_bytes + 1)
        except zlib.error:
            continue
        check_size(len(inflated), max_bytes)
        if inflater.eof:
            return inflated
    raise Refusal(Cause.DAMAGED, "The deflate data is damaged.")


def parse_content_type(header: str) -> tuple[str, str | None]:
    """The media type, empty if none is given, and the charset."""
    message = Message()
    message["Content-Type"] = header
    # A header that was sent twice arrives joined by a comma.
    charset = (message.get_content_charset() or "").partition(",")[0]
    return header.partition(";")[0].partition(",")[0].strip().lower(), charset or None
