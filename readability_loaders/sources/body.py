"""A body's size limit, compression and media type, wherever it came from."""

import io
from collections.abc import Iterable
from email.message import Message
from typing import IO

from readability_loaders.charsets import decode
from readability_loaders.sources.compression import brotli_blocks, deflate_blocks, is_packed, unpacked_blocks
from readability_loaders.sources.media import canonical_type, starts_as_html
from readability_loaders.sources.results import Cause, Refusal

_MOST_ENCODINGS = 3
_MOST_NULS = 0.001  # as a share of a text; random bytes have four times that
_BLOCK = 1 << 20


def check_size(size: int, max_bytes: int) -> None:
    if size > max_bytes:
        raise Refusal(Cause.TOO_LARGE, f"It holds more than max_bytes={max_bytes:,} bytes.")


def read_within(stream: IO[bytes], max_bytes: int) -> bytes:
    """Reads in blocks, since `read(n)` sets n bytes aside however small the file is."""
    return _joined(iter(lambda: stream.read(min(_BLOCK, max_bytes + 1)), b""), max_bytes)


def unpack(data: bytes, max_bytes: int) -> bytes:
    """Unpacks gzip or zstd, known by its first bytes, since files are often unpacked and keep their name."""
    return _joined(unpacked_blocks(io.BytesIO(data)), max_bytes) if is_packed(data) else data


def decode_content(data: bytes, content_encoding: str, max_bytes: int) -> bytes:
    """Undoes HTTP's Content-Encoding. The HTTP and WARC libraries would do it with no limit on size."""
    for encoding in map(str.strip, reversed(content_encoding.lower().split(",")[-_MOST_ENCODINGS:])):
        if encoding == "compress":
            raise Refusal(Cause.UNREADABLE, "The body is packed with Unix's compress, which is not read.")
        blocks = {"deflate": deflate_blocks, "br": brotli_blocks}.get(encoding)
        try:
            data = _joined(blocks(data), max_bytes) if blocks else unpack(data, max_bytes)
        except Refusal as refusal:
            # deflate and br have no magic bytes, so try them first: a crawler may have unpacked the body.
            if refusal.cause is Cause.TOO_LARGE or not starts_as_html(data):
                raise
    return data


def _joined(blocks: Iterable[bytes], max_bytes: int) -> bytes:
    joined = io.BytesIO()
    for block in blocks:
        check_size(joined.tell() + len(block), max_bytes)
        joined.write(block)
    return joined.getvalue()


def decode_text(data: bytes | str, charset: str | None) -> str:
    """The text of a Markdown or plain text file. Binary data under such a name is refused."""
    if isinstance(data, str):
        return data.removeprefix("\ufeff")
    text = decode(data, charset)
    if text.count("\0") > _MOST_NULS * len(text) + 1:
        raise Refusal(Cause.BAD_PAGE, "It is binary data, not text.")
    return text


def parse_content_type(header: str) -> tuple[str, str | None]:
    """The media type, empty if none is given, and the charset."""
    message = Message()
    message["Content-Type"] = header
    # A header that was sent twice arrives joined by a comma.
    charset = (message.get_content_charset() or "").partition(",")[0]
    return canonical_type(header.partition(";")[0].partition(",")[0].strip().lower()), charset or None
