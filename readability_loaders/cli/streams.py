"""Reads a page from standard input, and writes whole lines without control characters."""

import json
import os
import re
import signal
import sys
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import IO, Any, TextIO

import click

from readability_loaders.errors import ReadabilityError
from readability_loaders.sources import RawPage, Source, read_page
from readability_loaders.sources.media import type_of_name
from readability_loaders.sources.urls import path_of, without_credentials

STDIN = "-"

# What a shell reports for a command that the signal ended.
_INTERRUPTED = 130
_PIPE_CLOSED = 141
# Terminals obey these, some readers of JSON Lines take some for line ends, and UTF-8 has no surrogates.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")


def source_of(argument: str, max_bytes: int, url: str | None = None) -> Source:
    """`-` is the page on standard input, which `url` names."""
    if argument != STDIN:
        return argument
    if sys.stdin is None:
        raise click.ClickException("Standard input is closed.")
    page = read_page(STDIN, sys.stdin.buffer, max_bytes, type_of_name(path_of(url or "")))
    if url and isinstance(page, RawPage):
        return replace(page, source=without_credentials(url), url=without_credentials(url))
    return page


def is_terminal(stream: TextIO | None) -> bool:
    return stream is not None and not stream.closed and stream.isatty()


def printable(text: str) -> str:
    return _UNSAFE.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def json_line(value: Mapping[str, Any]) -> str:
    return printable(json.dumps(value, ensure_ascii=False)) + "\n"


def write_whole(text: str) -> None:
    """To standard output, in UTF-8 whatever the locale."""
    if sys.stdout is None or sys.stdout.closed:
        raise click.ClickException("Standard output is closed.")
    write_to(sys.stdout.buffer, text)


def write_to(stream: IO[bytes], text: str) -> None:
    """If the disk fills up part way, what was written of `text` is taken back."""
    data = memoryview(text.encode())
    size = None
    with suppress(OSError):
        size = os.fstat(stream.fileno()).st_size
    # Skip Python's buffer: after an error it would keep the unwritten rest, and write it at exit.
    raw = getattr(stream, "raw", stream)
    with _ctrl_c_deferred():
        try:
            stream.flush()
            while data:  # a signal cuts a write short
                data = data[raw.write(data) :]
        except OSError:
            if size is not None:
                with suppress(OSError):  # only a file can be cut
                    os.ftruncate(stream.fileno(), size)
                    os.lseek(stream.fileno(), size, os.SEEK_SET)
            raise


@contextmanager
def clean_exits() -> Iterator[None]:
    """No traceback for Ctrl-C, a closed pipe, a full disk or an error that explains itself."""
    try:
        yield
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)
    except BrokenPipeError:
        _discard_output()
        sys.exit(_PIPE_CLOSED)
    except OSError as error:
        _discard_output()
        raise click.ClickException(printable(str(error))) from None
    except ReadabilityError as error:
        raise click.ClickException(printable(str(error))) from None


def _discard_output() -> None:
    """Points standard output at the null device, since Python's flush at exit would fail again."""
    with suppress(AttributeError, OSError, ValueError):  # it is closed, or is no file
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


@contextmanager
def _ctrl_c_deferred() -> Iterator[None]:
    """Delays Ctrl-C until a write ends. A second one acts at once, in case the pipe's reader is stuck."""
    is_main = threading.current_thread() is threading.main_thread()
    if not is_main or signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        yield
        return
    presses = []

    def note(*_: object) -> None:
        presses.append(True)
        signal.signal(signal.SIGINT, signal.default_int_handler)

    signal.signal(signal.SIGINT, note)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)
    if presses:
        raise KeyboardInterrupt
