"""The state file: SQLite, locked for the length of a run, with a format version."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from readability_loaders.errors import OptionError, ReadabilityError

FORMAT_VERSION = 1
_APPLICATION_ID = int.from_bytes(b"RLsy")
_SCHEMA = (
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
    f"PRAGMA user_version = {FORMAT_VERSION}",
)


class State:
    """What is not committed is lost on `close`, just as when the process is killed."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        if not isinstance(path, str | os.PathLike) or not os.fspath(path):
            raise OptionError(f"state must be the path of a file, such as 'site.db', not {path!r}")
        self.path = os.fspath(path)
        with self._explained():
            self._database = sqlite3.connect(
                os.path.abspath(os.path.expanduser(self.path)), timeout=0, isolation_level=None
            )
        try:
            # The lock then outlasts each commit, and the system lifts it when the process ends.
            self.run("PRAGMA locking_mode = EXCLUSIVE")
            self.run("BEGIN EXCLUSIVE")
            self._check_or_create()
        except BaseException:
            self.close()
            raise

    def run(self, statement: str, *values: object) -> int:
        """Returns how many rows it changed."""
        with self._explained():
            return self._database.execute(statement, values).rowcount

    def rows(self, query: str, *values: object) -> Iterator[tuple[Any, ...]]:
        with self._explained():
            for row in self._database.execute(query, values):  # noqa: UP028 - that would close the cursor late
                yield row

    def row(self, query: str, *values: object) -> tuple[Any, ...] | None:
        with self._explained():
            row: tuple[Any, ...] | None = self._database.execute(query, values).fetchone()
        return row

    def value(self, query: str, *values: object) -> Any:
        row = self.row(query, *values)
        return row[0] if row else None

    def fact(self, name: str) -> Any:
        return self.value("SELECT value FROM facts WHERE name = ?", name)

    def set_fact(self, name: str, value: object) -> None:
        self.run("REPLACE INTO facts VALUES (?, ?)", name, value)

    def commit(self) -> None:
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
            for statement in _SCHEMA:
                self.run(statement)
        elif application != _APPLICATION_ID:
            raise self.damaged("it is another program's database")
        elif version != FORMAT_VERSION:
            raise ReadabilityError(
                f"The state file {self.path} is from a newer release: it has format version {version}, "
                f"and this release reads {FORMAT_VERSION}. Upgrade readability-loaders."
            )
        elif self.value("PRAGMA quick_check(1)") != "ok":
            raise self.damaged("SQLite's check of it fails")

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
