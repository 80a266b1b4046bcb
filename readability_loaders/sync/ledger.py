"""Changes the store, and keeps account of it in the state.

The two cannot commit together. So the state first commits that it is unsure of some records, then the store
is changed, then the state is made sure again. Wherever a run is killed, the next knows what to do over.
"""

import json
import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from readability_loaders.documents import Record
from readability_loaders.errors import ReadabilityError
from readability_loaders.sources.results import Cause, Failure
from readability_loaders.sync.checker import Checker
from readability_loaders.sync.pages import Pages, Version
from readability_loaders.sync.store import UNKNOWN, Store, checksum, describe, digest
from readability_loaders.sync.trial import Trial

BATCH = 64
"""Records in one call to the store, and so about as many as a killed run embeds twice."""
_FIRST_BATCH = 8
"""A run's batches start small and double, so that some get through under a tight rate limit."""
_REMEMBERED = 90 * 86_400
"""Seconds for which a deleted id is kept, to delete it again from a store that is restored from a copy."""

PageChange = Literal["added", "changed", "deleted"]


class _Write(NamedTuple):
    source: str
    record: Record
    may_exist: bool


@dataclass
class _Batch:
    pages: list[Version] = field(default_factory=list)
    added: list[_Write] = field(default_factory=list)
    updated: list[_Write] = field(default_factory=list)


class Ledger:
    def __init__(
        self, pages: Pages, store: Store, trial: Trial, checker: Checker, report: Callable[[Failure], None]
    ) -> None:
        self._pages = pages
        self._state = pages.state
        self._store = store
        self._trial = trial
        self._checker = checker
        self._report = report
        self._batch = _Batch()
        self._written = 0
        self._refused: set[str] = set()
        """The pages of the batch that have had a record refused."""

    def has_records(self, source: str) -> bool:
        return bool(self._state.value("SELECT 1 FROM records WHERE source = ? AND NOT is_stale", source))

    def count_stored(self, page: Version) -> tuple[int, int]:
        """How many records the page has now, and how many of this version's texts are among them."""
        query = "SELECT text_digest FROM records WHERE source = ? AND NOT is_stale"
        stored = Counter(text for (text,) in self._state.rows(query, page.source))
        return stored.total(), sum(self._digests(record)[0] in stored for record in page.records if stored)

    def put(self, page: Version) -> None:
        """These are the page's records from now on. Its others are stale once these are stored."""
        batch, source = self._batch, page.source
        query = "SELECT id, text_digest, metadata_digest FROM records WHERE source = ?"
        stored = {id: (text, metadata) for id, text, metadata in self._state.rows(query, source)}
        changed = [
            (record, new)
            for record in page.records
            if (new := self._digests(record)) != stored.get(record.id)
        ]
        if changed:
            self._trial.require(changed[0][0])
        self._checker.note_keys(page.records)
        self._state.run("UPDATE pages SET is_current = 0 WHERE source = ?", source)
        for record, (text, _) in changed:
            is_same_text = record.id in stored and stored[record.id][0] == text
            (batch.updated if is_same_text else batch.added).append(
                _Write(source, record, record.id in stored)
            )
            self._state.run("DELETE FROM deletions WHERE id = ?", record.id)
            self._state.run(
                "INSERT INTO records (id, source, run) VALUES (:1, :2, :3) ON CONFLICT (id) "
                "DO UPDATE SET source = :2, run = :3, text_digest = :4, metadata_digest = NULL, is_stale = 0",
                *(record.id, source, self._pages.run, text if is_same_text else None),
            )
        batch.pages.append(page)
        if max(len(batch.added), len(batch.updated), len(batch.pages)) >= BATCH:
            self.flush()

    def flush(self) -> None:
        batch, self._batch, self._refused = self._batch, _Batch(), set()
        self._state.commit()
        for kind, writes in (("added", batch.added), ("updated", batch.updated)):
            start = 0
            while start < len(writes):
                size = min(BATCH, max(_FIRST_BATCH, self._written))
                self._send(kind, writes[start : start + size])
                start += size
        for page in batch.pages:
            if page.source not in self._refused:
                self._complete(page)
        self._state.commit()

    def delete_stale(self) -> None:
        """A page keeps its old records until all its new ones are stored, and while its site is held."""
        self._state.run(
            "CREATE TEMP TABLE keeping AS SELECT DISTINCT source FROM records WHERE NOT is_stale "
            "AND source IN (SELECT source FROM records WHERE is_stale) "
            "AND (metadata_digest ISNULL OR site(source) IN held_sites)"
        )
        doomed = "is_stale AND (is_wrong OR source NOT IN keeping)"
        self._state.run(f"UPDATE records SET text_digest = NULL WHERE {doomed}")
        self._state.run("DELETE FROM deletions WHERE time < ?", time.time() - _REMEMBERED)
        self._state.commit()
        for ids in self._state.batches("records", doomed, BATCH):
            self._store.delete(ids)
            for id in ids:
                self._note_deleted(id)
            self._state.commit()

    def counts(self) -> tuple[int, int, int, int]:
        """The records that were added, updated and deleted, and the others that the store holds."""
        done = Counter(dict(self._state.rows("SELECT kind, count(*) FROM changes GROUP BY kind")))
        held = self._state.value("SELECT count(checksum) FROM records")
        return done["added"], done["updated"], done["deleted"], held - done["added"] - done["updated"]

    def page_changes(self) -> dict[str, PageChange]:
        query = """
            SELECT source, CASE
                WHEN NOT EXISTS (SELECT 1 FROM records WHERE source = changes.source AND checksum NOTNULL)
                    THEN 'deleted'
                WHEN source IN (SELECT source FROM known) THEN 'changed'
                ELSE 'added' END
            FROM changes GROUP BY source ORDER BY min(rowid)"""
        return dict(self._state.rows(query))

    def _send(self, kind: str, writes: Sequence[_Write]) -> None:
        """If the store or its embedding model raises, the batch is halved until one record is to blame."""
        if not (writes := [write for write in writes if write.source not in self._refused]):
            return
        records = [write.record for write in writes]
        try:
            if kind == "updated":
                self._store.relabel(records)
            else:
                self._store.write(records, [write.record.id for write in writes if write.may_exist])
        except Exception as error:
            if isinstance(error, ReadabilityError) or not self._store.takes_probes:
                raise
            if len(writes) == 1:
                self._refuse(writes[0], error)
                return
        else:
            self._note_written(kind, writes)
            return
        writes = [write._replace(may_exist=True) for write in writes]
        self._send(kind, writes[: len(writes) // 2])
        self._send(kind, writes[len(writes) // 2 :])

    def _refuse(self, write: _Write, error: Exception) -> None:
        if not self._trial.is_working(write.record):
            raise error
        self._refused.add(write.source)
        message = (
            f"The store or the embedding model refused its chunk {write.record.id} ({describe(error)}). "
            "The page keeps any old chunks, and the next run will try again."
        )
        self._report(Failure(write.source, Cause.STORE, message))

    def _note_written(self, kind: str, writes: Sequence[_Write]) -> None:
        for source, record, _ in writes:
            self._state.run(
                "UPDATE records SET text_digest = ?, metadata_digest = ?, checksum = ?, is_wrong = 0 "
                "WHERE id = ?",
                *(*self._digests(record), checksum(record.text, record.metadata), record.id),
            )
            self._state.run("REPLACE INTO changes VALUES (?, ?, ?)", record.id, source, kind)
            self._checker.note_written(record)
        self._written += len(writes)
        self._state.commit()

    def _complete(self, page: Version) -> None:
        """All of the page's records are stored. Those from a state of format 1 get their checksums here."""
        self._state.run("UPDATE records SET is_stale = 1 WHERE source = ?", page.source)
        for record in page.records:
            self._state.run(
                "UPDATE records SET is_stale = 0, checksum = coalesce(nullif(checksum, ?), ?) WHERE id = ?",
                *(UNKNOWN, checksum(record.text, record.metadata), record.id),
            )
        self._pages.adopt_version(page)

    def _note_deleted(self, id: str) -> None:
        """A record that never reached the store does not count as deleted."""
        run = self._state.run
        run(
            "REPLACE INTO changes SELECT id, source, 'deleted' FROM records "
            "WHERE id = ? AND checksum NOTNULL",
            id,
        )
        run(
            "REPLACE INTO deletions SELECT id, source, checksum, ?, ? FROM records WHERE id = ?",
            *(self._pages.run, time.time(), id),
        )
        run("DELETE FROM records WHERE id = ?", id)

    def _digests(self, record: Record) -> tuple[bytes, bytes]:
        metadata = json.dumps(record.metadata, sort_keys=True, default=str)
        return digest(self._store.embedded_text(record)), digest(metadata)
