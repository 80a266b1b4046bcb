"""Where a command's results go: standard output in whole lines, or a file that appears only when whole."""

import os
import secrets
import shutil
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial

import click

from readability_loaders.cli.streams import printable, write_to, write_whole

_STDOUT = "-"
_TERMINATED = 143  # what a shell reports for a command that SIGTERM ended

output_flag = click.option(
    "--output",
    "-o",
    "destination",
    type=click.Path(dir_okay=False, allow_dash=True, readable=False),
    help="Write here, whole or not at all, and not to standard output.",
)


@contextmanager
def writing_to(path: str | None) -> Iterator[Callable[[str], None]]:
    """A function that writes text. Unless the block ends normally, a file at `path` stays as it was."""
    if path is None or path == _STDOUT:
        write_whole("")  # if it is closed, say so before any page is fetched
        yield write_whole
    elif os.path.exists(path) and not os.path.isfile(path):  # a pipe or a device cannot be replaced
        with open(path, "wb", buffering=0) as stream:
            yield partial(write_to, stream)
    else:
        with _exit_on_sigterm(), _replacing(path) as write:
            yield write


@contextmanager
def _replacing(path: str) -> Iterator[Callable[[str], None]]:
    target = os.path.realpath(path)
    draft = os.path.join(os.path.dirname(target), f".readability-loaders-{secrets.token_hex(6)}.part")

    def write(text: str) -> None:
        with _blaming(path):
            write_to(stream, text)

    try:
        with _blaming(path):
            stream = open(draft, "xb", buffering=0)  # noqa: SIM115
        with stream:
            with suppress(OSError):
                shutil.copymode(target, draft)
            yield write
            with _blaming(path):
                os.fsync(stream.fileno())
        with _blaming(path):
            os.replace(draft, target)
    finally:
        with suppress(OSError):
            os.remove(draft)


@contextmanager
def _blaming(path: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise click.ClickException(printable(f"Cannot write {path}: {error.strerror or error}.")) from None


@contextmanager
def _exit_on_sigterm() -> Iterator[None]:
    """Turns SIGTERM, with which schedulers end a job, into an exit that removes the unfinished file."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    before = signal.signal(signal.SIGTERM, lambda *_: sys.exit(_TERMINATED))
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)
