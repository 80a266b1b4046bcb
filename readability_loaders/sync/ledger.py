"""Changes the store, and keeps account of it in the state.

The two cannot commit together. So the state first commits that it is unsure of some records, then the store
is changed, then the state is made sure again. Wherever a run is killed, the next knows what to do over.
"""

import hashlib
import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from readability_loaders.documents import Record
from readability_loaders.sources.visits import Visit
from readability_loaders.sync.pages import Pages
from readability_loaders.sync.store import Store

T = TypeVar("T")

BATCH = 64
"""Records in one call to the store, and so about as many as a killed run embeds twice."""
_PROBED = 4


@dataclass
class _Batch:
    pages: list[tuple[str, Visit, dict[str, tuple[bytes, bytes]]]] = field(default_factory=list)
    """Each page's source and visit, and the digests of its records by their ids."""
    written: list[Record] = field(default_factory=list)
    replacing: set[str] = field(default_factory=set)
    relabelled: list[Record] = field(default_factory=list)


class Ledger:
    def __init__(self, pages: Pages, store: Store) -> None:
        self._pages = pages
        self._state = pages.state
        self._store = store
        self._batch = _Batch()
        self.added = self.updated = self.deleted = 0

    def has_records(self, source: str) -> bool:
        return bool(self._state.value("SELECT 1 FROM records WHERE source = ? AND NOT is_stale", source))

    def count_pages(self) -> int:
        return int(self._state.value("SELECT count(DISTINCT source) FROM records WHERE NOT is_stale"))

    def count_records(self) -> int:
        return int(self._state.value("SELECT count(*) FROM records"))

    def find_losses(self) -> None:
        """Notices a store that was emptied or not saved, by asking it for the oldest and newest records."""
        sure = "SELECT id FROM records WHERE text_digest IS NOT NULL"
        ends = {
            id
            for order in ("ASC", "DESC")
            for (id,) in self._state.rows(f"{sure} ORDER BY rowid {order} LIMIT {_PROBED}")
        }
        if not (ends and self._store.absent(sorted(ends))):
            return
        last = ""
        query = f"{sure} AND id > ? ORDER BY id LIMIT {BATCH}"
        while ids := [id for (id,) in self._state.rows(query, last)]:
            last = ids[-1]
            for id in self._store.absent(ids):
                self._state.run("UPDATE records SET text_digest = NULL WHERE id = ?", id)
                source = self._state.value("SELECT source FROM records WHERE id = ?", id)
                self._state.run("UPDATE pages SET is_current = 0 WHERE source = ?", source)

    def put(self, source: str, visit: Visit, records: Sequence[Record]) -> None:
        """These are the page's records from now on. Its others are stale once these are stored."""
        batch = self._batch
        query = "SELECT id, text_digest, metadata_digest FROM records WHERE source = ?"
        stored = {id: (text, metadata) for id, text, metadata in self._state.rows(query, source)}
        digests = {record.id: self._digests(record) for record in records}
        self._state.run("UPDATE pages SET is_current = 0 WHERE source = ?", source)
        for record in records:
            text, metadata = stored.get(record.id, (None, None))
            if text != digests[record.id][0]:
                batch.written.append(record)
                batch.replacing.update(stored.keys() & {record.id})
                self._state.run("REPLACE INTO records (id, source) VALUES (?, ?)", record.id, source)
            elif metadata != digests[record.id][1]:
                batch.relabelled.append(record)
                self._state.run("UPDATE records SET metadata_digest = NULL WHERE id = ?", record.id)
        batch.pages.append((source, visit, digests))
        if max(len(batch.written), len(batch.relabelled), len(batch.pages)) >= BATCH:
            self.flush()

    def flush(self) -> None:
        batch, self._batch = self._batch, _Batch()
        self._state.commit()
        for records in _slices(batch.written):
            self._store.write(records, [record.id for record in records if record.id in batch.replacing])
        for records in _slices(batch.relabelled):
            self._store.relabel(records)
        self.added += len(batch.written)
        self.updated += len(batch.relabelled)
        for source, visit, digests in batch.pages:
            self._state.run("UPDATE records SET is_stale = 1 WHERE source = ?", source)
            for id, (text, metadata) in digests.items():
                change = "UPDATE records SET text_digest = ?, metadata_digest = ?, is_stale = 0 WHERE id = ?"
                self._state.run(change, text, metadata, id)
            self._pages.adopt(source, visit)
        self._state.commit()

    def delete_stale(self) -> None:
        self._state.run("UPDATE records SET text_digest = NULL WHERE is_stale")
        self._state.commit()
        last = ""
        query = f"SELECT id FROM records WHERE is_stale AND id > ? ORDER BY id LIMIT {BATCH}"
        while ids := [id for (id,) in self._state.rows(query, last)]:
            last = ids[-1]
            self._store.delete(ids)
            for id in ids:
                self.deleted += self._state.run("DELETE FROM records WHERE id = ?", id)
            self._state.commit()

    def _digests(self, record: Record) -> tuple[bytes, bytes]:
        metadata = json.dumps(record.metadata, sort_keys=True, default=str)
        return _digest(self._store.embedded_text(record)), _digest(metadata)


def _digest(text: str) -> bytes:
    return hashlib.blake2b(text.encode("utf-8", "surrogatepass"), digest_size=16).digest()


def _slices(items: Sequence[T]) -> Iterator[Sequence[T]]:
    return (items[start : start + BATCH] for start in range(0, len(items), BATCH))
