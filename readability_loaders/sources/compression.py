"""gzip, zstd, deflate and Brotli, a block at a time, so that a small input cannot fill the memory."""

import sys
import zlib
from collections.abc import Iterator
from typing import IO

from readability_loaders.sources.results import Cause, Refusal

_BLOCK = 1 << 16
_GZIP_MAGIC = b"\x1f\x8b"
_ZSTD_MAGIC = b"\x28\xb5\x2f\xfd"
# A frame that zstd passes over, in which a .warc.zst keeps the dictionary of its other frames.
_DICTIONARY_MAGIC = b"\x5d\x2a\x4d\x18"
_LARGEST_DICTIONARY = 1 << 25
# Bytes that servers and editors add after a compressed stream.
_PADDING = b"\0 \t\r\n"


def is_packed(data: bytes) -> bool:
    return data.startswith((_GZIP_MAGIC, _ZSTD_MAGIC, _DICTIONARY_MAGIC))


def unpacked_blocks(stream: IO[bytes]) -> Iterator[bytes]:
    """The stream's content, unpacked if it is gzip or zstd. If damaged, it raises after the good blocks."""
    start = stream.read(_BLOCK)
    if start.startswith(_GZIP_MAGIC):
        yield from _gzip_blocks(start, stream)
    elif is_packed(start):
        yield from _zstd_blocks(start, stream)
    elif start:
        yield start
        yield from iter(lambda: stream.read(_BLOCK), b"")


def deflate_blocks(data: bytes) -> Iterator[bytes]:
    # Servers send "deflate" both with zlib's header and without.
    has_header = data[:1] != b"" and data[0] & 0x0F == zlib.DEFLATED and int.from_bytes(data[:2]) % 31 == 0
    inflater = zlib.decompressobj(zlib.MAX_WBITS if has_header else -zlib.MAX_WBITS)
    try:
        while not inflater.eof and (block := inflater.decompress(data, 16 * _BLOCK)):
            yield block
            data = inflater.unconsumed_tail
    except zlib.error as error:
        raise _damage("deflate", error) from None
    if not inflater.eof:
        raise _damage("deflate")


def brotli_blocks(data: bytes) -> Iterator[bytes]:
    import brotli

    decoder = brotli.Decompressor()
    try:
        while not decoder.is_finished() and (block := decoder.process(data, output_buffer_limit=_BLOCK)):
            yield block
            data = b""
    except brotli.error as error:
        raise _damage("Brotli", error) from None
    if not decoder.is_finished():
        raise _damage("Brotli")


def _gzip_blocks(data: bytes, stream: IO[bytes]) -> Iterator[bytes]:
    while data := _after_padding(data, stream):
        member = zlib.decompressobj(16 + zlib.MAX_WBITS)
        while not member.eof:
            data = data or stream.read(_BLOCK)
            try:
                block = member.decompress(data, _BLOCK)
            except zlib.error as error:
                raise _damage("gzip", error) from None
            if block:
                yield block
            elif not data:
                raise _damage("gzip")
            data = member.unconsumed_tail
        data = member.unused_data


def _zstd_blocks(data: bytes, stream: IO[bytes]) -> Iterator[bytes]:
    if sys.version_info >= (3, 14):
        from compression import zstd
    else:
        from backports import zstd

    try:
        dictionary = None
        if data.startswith(_DICTIONARY_MAGIC):
            end = 8 + min(int.from_bytes(data[4:8], "little"), _LARGEST_DICTIONARY)
            data += stream.read(max(0, end - len(data)))
            content, data = data[8:end], data[end:]
            if content.startswith(_ZSTD_MAGIC):
                content = zstd.ZstdDecompressor().decompress(content, _LARGEST_DICTIONARY)
            dictionary = zstd.ZstdDict(content, is_raw=True)
        while data := _after_padding(data, stream):
            frame = zstd.ZstdDecompressor(dictionary)
            while not frame.eof:
                if frame.needs_input and not (data := data or stream.read(_BLOCK)):
                    raise _damage("zstd")
                if block := frame.decompress(data, _BLOCK):
                    yield block
                data = b""
            data = frame.unused_data
    except (zstd.ZstdError, ValueError) as error:
        raise _damage("zstd", error) from None


def _after_padding(data: bytes, stream: IO[bytes]) -> bytes:
    while not (data := data.lstrip(_PADDING)) and (data := stream.read(_BLOCK)):
        pass
    return data


def _damage(compression: str, detail: object = "it is cut short") -> Refusal:
    return Refusal(Cause.DAMAGED, f"The {compression} data is damaged: {detail}.")
