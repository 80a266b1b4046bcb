"""Compares the store with the state, and marks the records that it has wrong so that they are put right."""

import json
import logging
import warnings
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from readability_loaders.documents import Record
from readability_loaders.documents.ids import derive_id
from readability_loaders.sources.results import Cause, Failure
from readability_loaders.sync.pages import Pages
from readability_loaders.sync.store import (
    SEARCHED,
    UNKNOWN,
    Held,
    Store,
    checksum,
    comparable,
    digest,
    lasting,
)

SAMPLE = 64
"""Records in each sample, and in each read of the store."""
_SEARCHES = 4
"""Written records to search for, in a store that cannot be read by id. Each search embeds its query."""
_ANY_QUERY = "What is this site about?"

_log = logging.getLogger("readability_loaders")

Faults = dict[str, Sequence[Held]]
"""From each id that the store has wrong to what it holds under that id."""


class Checker:
    def __init__(self, pages: Pages, store: Store) -> None:
        self._state = pages.state
        self._run = pages.run
        self._store = store
        self._keys: set[str] = set(json.loads(self._state.fact("keys") or "[]"))
        """Every metadata key that has been written. A store adds keys of its own, which are not compared."""
        self._examples: list[Record] = []
        self._has_warned = self._is_by_search = False

    def note_keys(self, records: Iterable[Record]) -> None:
        if new := {key for record in records for key in comparable(record.metadata)} - self._keys:
            self._keys |= new
            self._state.set_fact("keys", json.dumps(sorted(self._keys)))

    def note_written(self, record: Record) -> None:
        """Keeps the first few records of the run and the last one, to search for."""
        self._examples[_SEARCHES - 1 :] = [record]

    def check_before(self, rebuild: bool) -> None:
        """Notices a store that was emptied, not saved or restored from an older copy.

        A restore always undoes the latest changes, so those are sampled. One fault has all records checked.
        """
        sample = self._sample()
        if not sample:
            return
        faults = self._read_faults(sample)
        if faults is None:
            if self._search_shows_fault([]):
                self._mark_all("1", ("records", "deletions"))
            elif rebuild:
                self._state.run(
                    "INSERT INTO records (id, source, is_stale) SELECT id, source, 1 FROM deletions"
                )
                self._state.run("DELETE FROM deletions")
        elif faults or rebuild:
            self._check_where("1")
        if wrong := self._state.value("SELECT count(*) FROM records WHERE is_wrong"):
            _log.warning("%s differs from the state file. Chunks to put right: %d.", self._store.name, wrong)

    def check_writes(self) -> None:
        """Reads back all that the run wrote, and a sample of the older records, which a write may destroy."""
        if self._examples:
            self._check_run("records", self._examples)

    def check_deletions(self) -> None:
        if self._state.value("SELECT 1 FROM deletions WHERE run = ?", self._run):
            self._check_run("deletions", [])

    def failures(self) -> Iterator[Failure]:
        """One for each page that the store still has wrong."""
        query = "SELECT source, sum(NOT is_stale), sum(is_stale) FROM records WHERE is_wrong GROUP BY source"
        lacks, keeps = ("may lack", "may still hold") if self._is_by_search else ("lacks", "still holds")
        for source, lacking, undeleted in self._state.rows(query):
            faults = [
                *([f"{lacks} {lacking:,} of its chunks as they were written"] if lacking else []),
                *([f"{keeps} {undeleted:,} of its deleted chunks"] if undeleted else []),
            ]
            message = f"{self._store.name} {' and '.join(faults)}. The next run will try again."
            yield Failure(source, Cause.STORE, message)

    def _check_run(self, table: str, examples: Sequence[Record]) -> None:
        sample = self._sample()
        if self._store.read(sample[:1]) is None:
            if lasting(partial(self._search_shows_fault, examples)):
                self._mark_all(f"run = {self._run}", [table], are_held=table == "deletions")
        elif lasting(partial(self._read_faults, sample)):
            self._check_where("1")
        else:
            self._check_where(f"run = {self._run}", [table], is_patient=True)

    def _sample(self) -> list[str]:
        """The latest writes, the latest deletions, and other records that differ from run to run."""
        start = derive_id("sample", str(self._run))
        queries = [
            ("SELECT id FROM records ORDER BY run DESC, id",),
            ("SELECT id FROM deletions ORDER BY run DESC, id",),
            ("SELECT id FROM records ORDER BY id < ?, id", start),
        ]
        rows = (self._state.rows(f"{query} LIMIT {SAMPLE}", *values) for query, *values in queries)
        return sorted({id for found in rows for (id,) in found})

    def _check_where(
        self, condition: str, tables: Sequence[str] = ("records", "deletions"), *, is_patient: bool = False
    ) -> None:
        """Reads each record that meets the SQL condition. With `is_patient`, a first fault may yet pass."""
        for table in tables:
            for ids in self._state.batches(table, condition, SAMPLE):
                find = partial(self._read_faults, ids)
                if faults := lasting(find) if is_patient else find():
                    is_patient = False
                    self._mark(faults)

    def _read_faults(self, ids: Sequence[str]) -> Faults | None:
        """None if the store cannot be read by id."""
        copies: dict[str, list[Held]] = {id: [] for id in ids}
        for start in range(0, len(ids), SAMPLE):
            if (found := self._store.read(ids[start : start + SAMPLE])) is None:
                return None
            for held in found:
                copies.get(held.id, []).append(held)
        return {id: found for id, found in copies.items() if self._is_fault(id, found)}

    def _is_fault(self, id: str, copies: Sequence[Held]) -> bool:
        query = "SELECT checksum, text_digest NOTNULL AND metadata_digest NOTNULL FROM records WHERE id = ?"
        if (row := self._state.row(query, id)) is None:
            return bool(copies and self._state.value("SELECT 1 FROM deletions WHERE id = ?", id))
        expected, is_sure = row
        if not is_sure:  # a change to it failed or was cut off, and will be made again
            self._state.run("UPDATE records SET checksum = ? WHERE id = ?", UNKNOWN if copies else None, id)
            return False
        return len(copies) != 1 or len({expected, self._checksum(copies[0])} - {UNKNOWN}) > 1

    def _search_shows_fault(self, written: Sequence[Record]) -> bool:
        """Searches for each written record, or else for anything, and looks at all that comes back."""
        targets: Sequence[Record | None] = written
        for record in targets or [None]:
            hits = self._store.search(record.text if record else _ANY_QUERY)
            if hits is None:
                self._warn("can neither be read by id nor searched, so sync cannot check what it holds")
                return False
            if any(map(self._is_wrong_hit, hits)):
                return True
            if not hits:
                return bool(self._state.value("SELECT 1 FROM records WHERE checksum NOTNULL"))
            if record and not any(self._is_hit_of(record, hit) for hit in hits):
                if len(hits) < SEARCHED:
                    return True
                self._warn(
                    f"does not show a new chunk among {SEARCHED} results for its text, and may lack it"
                )
        return False

    def _is_hit_of(self, record: Record, hit: Held) -> bool:
        return hit.id == record.id or self._checksum(hit) == checksum(record.text, record.metadata)

    def _is_wrong_hit(self, hit: Held) -> bool:
        if hit.id and self._is_fault(hit.id, [hit]):
            return True
        query = (
            "SELECT 1 FROM deletions WHERE checksum = :1 "
            "AND NOT EXISTS (SELECT 1 FROM records WHERE checksum = :1)"
        )
        return not hit.id and bool(self._state.value(query, self._checksum(hit)))

    def _checksum(self, held: Held) -> bytes:
        if held.text is None:
            return UNKNOWN
        return checksum(held.text, {key: held.metadata[key] for key in self._keys & held.metadata.keys()})

    def _mark_all(self, condition: str, tables: Sequence[str], *, are_held: bool = False) -> None:
        """A search cannot tell which records are wrong, so all that meet the SQL condition count as wrong."""
        self._is_by_search = True
        for table in tables:
            for ids in self._state.batches(table, condition, SAMPLE):
                self._mark({id: [Held(id)] if are_held else [] for id in ids})

    def _mark(self, faults: Faults) -> None:
        """Takes back what the run has counted for these records, and has them written or deleted again."""
        run = self._state.run
        for id, copies in faults.items():
            run(
                "INSERT INTO records (id, source, is_stale) SELECT id, source, 1 FROM deletions WHERE id = ?",
                id,
            )
            run("DELETE FROM deletions WHERE id = ?", id)
            run("DELETE FROM changes WHERE id = ?", id)
            run(
                "UPDATE records SET is_wrong = 1, checksum = :1, metadata_digest = NULL, "
                "text_digest = CASE WHEN text_digest = :2 THEN :2 END WHERE id = :3",
                *(UNKNOWN if copies else None, self._text_digest(copies), id),
            )
            source = self._state.value("SELECT source FROM records WHERE id = ? AND NOT is_stale", id)
            run("UPDATE pages SET is_current = 0 WHERE source = ?", source)
        self._state.set_fact("tried", None)  # it may be another store than the one that passed the trial
        self._state.commit()

    def _text_digest(self, copies: Sequence[Held]) -> bytes | None:
        """If it matches the state's, the stored vector is right and only the metadata needs writing."""
        if len(copies) != 1 or copies[0].text is None:
            return None
        id, text, metadata = copies[0]
        return digest(self._store.embedded_text(Record(id, text or "", dict(metadata))))

    def _warn(self, fault: str) -> None:
        if self._store.takes_probes and not self._has_warned:
            self._has_warned = True
            warnings.warn(f"{self._store.name} {fault}.", stacklevel=2)
