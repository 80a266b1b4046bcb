"""A private database on disk, for the pages of a run that cannot be handled until all have been read."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager

from readability_loaders.errors import ReadabilityError


@contextmanager
def temporary_database(setting: str) -> Iterator[sqlite3.Connection]:
    """`setting` is the one that needs it, for the message if the disk is full."""
    try:
        # The empty name is a private file that SQLite deletes itself, even if the process is killed.
        with closing(sqlite3.connect("", check_same_thread=False)) as database:
            yield database
    except sqlite3.OperationalError as error:
        raise ReadabilityError(
            f"{setting} keeps the pages in the temporary folder, which cannot be written: {error}. "
            "Free some disk space, or set TMPDIR to another folder."
        ) from error
