"""The state file: SQLite, locked for the length of a run, with a format version."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from readability_loaders.errors import OptionError, ReadabilityError
from readability_loaders.sources.urls import bare_address, is_url, site_of

FORMAT_VERSION = 2
_APPLICATION_ID = int.from_bytes(b"RLsy")
_FORMAT_1 = (
    "CREATE TABLE facts (name TEXT PRIMARY KEY, value)",
    """CREATE TABLE pages (
        source TEXT PRIMARY KEY,
        key BLOB NOT NULL,  -- equal for all the spellings of its address
        visit TEXT,  -- JSON: the last one that gave the real page
        other_visit TEXT,  -- JSON: a later one that met a wall, or that is not yet acted on
        is_current INTEGER NOT NULL DEFAULT 0,  -- its records are those of `visit` under today's settings
        first_run INTEGER NOT NULL,
        last_run INTEGER NOT NULL,
        fate INTEGER NOT NULL,  -- in `last_run`
        stands_for BLOB  -- the key of the page that it was left out for
    )""",
    "CREATE INDEX pages_by_key ON pages (key)",
    # The files, sitemaps and crawls that lead to each page.
    """CREATE TABLE places (
        source TEXT, place TEXT, last_run INTEGER, PRIMARY KEY (source, place)
    ) WITHOUT ROWID""",
    # All that the store may hold. A digest is NULL while it is not sure that the store agrees with it.
    """CREATE TABLE records (
        id TEXT PRIMARY KEY,
        source TEXT NOT NULL,
        text_digest BLOB,
        metadata_digest BLOB,
        is_stale INTEGER NOT NULL DEFAULT 0
    )""",
    "CREATE INDEX records_by_source ON records (source)",
    "CREATE TABLE profiles (site TEXT PRIMARY KEY, profile TEXT NOT NULL)",
    f"PRAGMA application_id = {_APPLICATION_ID}",
)
# A new file is made as format 1 and then upgraded, so that new and upgraded files cannot differ.
_FORMAT_2 = (
    # The fields of the `Version` that was stored last.
    "ALTER TABLE pages ADD size INTEGER",
    "ALTER TABLE pages ADD text_digest BLOB",
    "ALTER TABLE pages ADD loose_digest BLOB",
    "ALTER TABLE pages ADD signature TEXT",
    "CREATE INDEX pages_by_text ON pages (text_digest)",
    # A run that may have stored or dropped the page for an error notice. Its dates are then not trusted.
    "ALTER TABLE pages ADD doubted_in INTEGER",
    # The page was there when its site last passed `max_deleted`. New pages must not dilute a loss.
    "ALTER TABLE pages ADD is_counted INTEGER NOT NULL DEFAULT 0",
    # The checksum of what the store holds: NULL if it is not known to hold the record, empty if the content
    # is not known.
    "ALTER TABLE records ADD checksum BLOB",
    "UPDATE records SET checksum = x'' WHERE text_digest NOTNULL",
    "ALTER TABLE records ADD run INTEGER NOT NULL DEFAULT 0",  # the last one that wrote it
    "ALTER TABLE records ADD is_wrong INTEGER NOT NULL DEFAULT 0",  # a check found it lost, old or undeleted
    "CREATE TABLE deletions (id TEXT PRIMARY KEY, source TEXT, checksum BLOB, run INTEGER, time REAL)",
    "CREATE INDEX deletions_by_checksum ON deletions (checksum)",
    f"PRAGMA user_version = {FORMAT_VERSION}",
)

# What one run has learnt so far. These are tables, so that memory does not grow with the number of pages.
_RUN_TABLES = (
    # The pages that had records in the store when the run began.
    "known (source TEXT PRIMARY KEY, site TEXT, has_collapsed DEFAULT 0, is_alike DEFAULT 0)",
    "met (source TEXT UNIQUE)",  # the pages that the sources gave, in order
    "unasked (source TEXT PRIMARY KEY)",  # those that their `lastmod` spared a request
    "waiting (source, visit, place, leads_on)",  # those that are being extracted
    # The extracted pages that are not stored until all have been read. `version` is a pickled `Version`.
    "postponed (source TEXT UNIQUE, text_digest, loose_digest, is_suspect, signature, version)",
    "gone (source TEXT PRIMARY KEY)",
    "moved (source TEXT PRIMARY KEY, twin TEXT)",  # pages whose text is now at another address, `twin`
    "held_sites (site TEXT PRIMARY KEY)",  # those that have lost more than `max_deleted` allows
    "changes (id TEXT PRIMARY KEY, source TEXT, kind TEXT)",  # records "added", "updated" or "deleted"
)


def site_of_source(source: str) -> str:
    """All files count as one site, whose name is empty."""
    return site_of(source) if is_url(source) else ""


class State:
    """What is not committed is lost on `close`, just as when the process is killed.

    With `dry_run`, nothing is ever committed and no file is made.
    """

    def __init__(self, path: str | os.PathLike[str], *, dry_run: bool = False) -> None:
        if not isinstance(path, str | os.PathLike) or not os.fspath(path):
            raise OptionError(f"state must be the path of a file, such as 'site.db', not {path!r}")
        self.path = os.fspath(path)
        self._is_dry_run = dry_run
        file = os.path.abspath(os.path.expanduser(self.path))
        if dry_run and not os.path.exists(file):
            file = ""  # SQLite's name for a temporary database
        with self._explained():
            self._database = sqlite3.connect(file, timeout=0, isolation_level=None)
        self._database.create_function("site", 1, site_of_source, deterministic=True)
        self._database.create_function("bare_address", 1, bare_address, deterministic=True)
        try:
            # The lock then outlasts each commit, and the system lifts it when the process ends.
            self.run("PRAGMA locking_mode = EXCLUSIVE")
            self.run("BEGIN EXCLUSIVE")
            self._check_or_create()
            for table in _RUN_TABLES:
                self.run(f"CREATE TEMP TABLE {table}")
        except BaseException:
            self.close()
            raise

    def run(self, statement: str, *values: object) -> int:
        """Returns how many rows it changed."""
        with self._explained():
            return self._database.execute(statement, _bound(statement, values)).rowcount

    def rows(self, query: str, *values: object) -> Iterator[tuple[Any, ...]]:
        with self._explained():
            for row in self._database.execute(query, _bound(query, values)):  # noqa: UP028 - that would close the cursor late
                yield row

    def row(self, query: str, *values: object) -> tuple[Any, ...] | None:
        with self._explained():
            row: tuple[Any, ...] | None = self._database.execute(query, _bound(query, values)).fetchone()
        return row

    def value(self, query: str, *values: object) -> Any:
        row = self.row(query, *values)
        return row[0] if row else None

    def batches(self, table: str, condition: str, size: int) -> Iterator[list[str]]:
        """The ids of the rows that meet the SQL condition. The table may change between batches."""
        query, last = f"SELECT id FROM {table} WHERE id > ? AND ({condition}) ORDER BY id LIMIT {size}", ""
        while ids := [id for (id,) in self.rows(query, last)]:
            last = ids[-1]
            yield ids

    def fact(self, name: str) -> Any:
        return self.value("SELECT value FROM facts WHERE name = ?", name)

    def set_fact(self, name: str, value: object) -> None:
        self.run("REPLACE INTO facts VALUES (?, ?)", name, value)

    def commit(self) -> None:
        if not self._is_dry_run:
            self.run("COMMIT")
            self.run("BEGIN")

    def close(self) -> None:
        self._database.close()

    def damaged(self, detail: object) -> ReadabilityError:
        return ReadabilityError(
            f"The state file {self.path} is damaged, or is not a state file ({detail}). "
            "Restore it from a backup, or sync into an empty collection with a new one."
        )

    def _check_or_create(self) -> None:
        application, version = self.value("PRAGMA application_id"), self.value("PRAGMA user_version")
        if not self.value("SELECT count(*) FROM sqlite_master"):
            version = 1
            for statement in _FORMAT_1:
                self.run(statement)
        elif application != _APPLICATION_ID:
            raise self.damaged("it is another program's database")
        elif version > FORMAT_VERSION:
            raise ReadabilityError(
                f"The state file {self.path} is from a newer release: it has format version {version}, "
                f"and this release reads {FORMAT_VERSION}. Upgrade readability-loaders."
            )
        elif self.value("PRAGMA quick_check(1)") != "ok":
            raise self.damaged("SQLite's check of it fails")
        if version == 1:
            for statement in _FORMAT_2:
                self.run(statement)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            code = getattr(error, "sqlite_errorname", "")
            if code.startswith("SQLITE_BUSY"):
                message = f"The state file {self.path} is in use by another sync. Wait for that run to end."
                raise ReadabilityError(message) from None
            if code.startswith(("SQLITE_CANTOPEN", "SQLITE_READONLY", "SQLITE_FULL", "SQLITE_IOERR")):
                raise ReadabilityError(
                    f"Cannot write the state file {self.path}: {error}. Its folder must exist and be "
                    "writable, and there must be room in it and in the temporary folder."
                ) from None
            raise self.damaged(error) from None


def _bound(statement: str, values: tuple[object, ...]) -> tuple[object, ...] | dict[str, object]:
    """A statement that uses a value twice numbers them, as `:1`. Python 3.12.0 to 3.12.3 warn of `?1`."""
    return {str(place): value for place, value in enumerate(values, 1)} if ":1" in statement else values
