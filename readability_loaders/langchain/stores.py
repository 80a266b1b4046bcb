"""LangChain's vector stores, as `sync` needs them.

`VectorStore` has no way to change metadata without embedding, and some stores do not replace a Document as
its interface says. The subclasses here make up for both, in the stores that we know.
"""

import asyncio
from collections.abc import Sequence
from typing import Any

from langchain_core.vectorstores import VectorStore

from readability_loaders.documents import Record
from readability_loaders.errors import OptionError, ReadabilityError
from readability_loaders.langchain.conversion import document_of
from readability_loaders.sync.store import Store, class_names


def store_of(store: VectorStore, loop: asyncio.AbstractEventLoop | None = None) -> Store:
    """With `loop`, the engine is on another thread, and a store's async methods are run on that loop."""
    if not isinstance(store, VectorStore):
        raise OptionError(f"sync takes a LangChain VectorStore, not {type(store).__name__}.")
    kind = next((kind for name, kind in _KNOWN.items() if name in class_names(store)), _AnyStore)
    return kind(store, loop if kind in (_AnyStore, _InMemory) else None)


class _AnyStore(Store):
    def __init__(self, store: Any, loop: asyncio.AbstractEventLoop | None) -> None:
        self._store = store
        self._loop = loop

    def write(self, records: Sequence[Record], replacing: Sequence[str]) -> None:
        ids = _ids(records)
        given = self._call("add_documents", list(map(document_of, records)), ids=ids)
        if given and _plain(ids[0]) not in _plain(given):  # Redis gives them back with a prefix
            raise ReadabilityError("The store made up ids of its own, so sync could never delete from it.")

    def delete(self, ids: Sequence[str]) -> None:
        # Some stores also answer False if there was nothing to delete.
        if self._call("delete", ids=list(ids)) is False and len(self.absent(ids)) < len(ids):
            raise ReadabilityError("The store failed to delete. The next run will try again.")

    def absent(self, ids: Sequence[str]) -> Sequence[str]:
        try:
            documents = self._call("get_by_ids", list(ids))
        except NotImplementedError:
            return ()
        found = {_plain(document.id or document.metadata.get("_id", "")) for document in documents}
        return () if "" in found else [id for id in ids if _plain(id) not in found]

    def _call(self, method: str, *arguments: Any, **keywords: Any) -> Any:
        if self._loop is None:
            return getattr(self._store, method)(*arguments, **keywords)
        call = getattr(self._store, f"a{method}")(*arguments, **keywords)
        return asyncio.run_coroutine_threadsafe(call, self._loop).result()


class _Relabelling(_AnyStore):
    """A store whose metadata we know how to change in place."""

    def relabel(self, records: Sequence[Record]) -> None:
        absent = set(self.absent(_ids(records)))
        if lost := [record for record in records if record.id in absent]:
            self.write(lost, ())
        if held := [record for record in records if record.id not in absent]:
            self._set_metadata(held)

    def _set_metadata(self, records: Sequence[Record]) -> None:
        raise NotImplementedError


class _InMemory(_Relabelling):
    def _set_metadata(self, records: Sequence[Record]) -> None:
        for record in records:
            self._store.store[record.id]["metadata"] = record.metadata


class _Chroma(_Relabelling):
    """Chroma merges new metadata into the old, and drops a key only if it is set to None."""

    def write(self, records: Sequence[Record], replacing: Sequence[str]) -> None:
        super().write(records, replacing)
        if replacing:
            self._set_metadata(records)

    def _set_metadata(self, records: Sequence[Record]) -> None:
        stored = self._store.get(_ids(records), include=["metadatas"])
        old = dict(zip(stored["ids"], stored["metadatas"], strict=True))
        metadatas = [{**dict.fromkeys(old[record.id] or ()), **record.metadata} for record in records]
        self._store._collection.update(ids=_ids(records), metadatas=metadatas)


class _Qdrant(_Relabelling):
    def _set_metadata(self, records: Sequence[Record]) -> None:
        store = self._store
        for record in records:
            payload = {store.metadata_payload_key: record.metadata}
            store.client.set_payload(store.collection_name, payload, points=[record.id])


class _Milvus(_Relabelling):
    """Milvus holds an id twice if it is added twice, and Milvus Lite's upsert keeps old metadata keys."""

    def __init__(self, store: Any, loop: asyncio.AbstractEventLoop | None) -> None:
        if store.auto_id or not (store.enable_dynamic_field or store._metadata_field):
            raise OptionError(
                "Milvus would lose ids or metadata: use a new collection, made with "
                "Milvus(..., enable_dynamic_field=True, auto_id=False)."
            )
        super().__init__(store, loop)

    def write(self, records: Sequence[Record], replacing: Sequence[str]) -> None:
        if replacing and self._exists():
            self._store.upsert(_ids(records), list(map(document_of, records)))
            self._set_metadata(records)
        else:
            super().write(records, replacing)

    def delete(self, ids: Sequence[str]) -> None:
        if self._exists():
            super().delete(ids)

    def absent(self, ids: Sequence[str]) -> Sequence[str]:
        found = self._rows(ids, []) if self._exists() else {}
        return [id for id in ids if id not in found]

    def _set_metadata(self, records: Sequence[Record]) -> None:
        store = self._store
        vectors = store._vector_fields_from_embedding
        rows = self._rows(_ids(records), vectors)
        entities = store._prepare_insert_list(
            texts=[record.text for record in records],
            embeddings=[[rows[record.id][name] for record in records] for name in vectors],
            metadatas=[record.metadata for record in records],
            ids=_ids(records),
        )
        self.delete(_ids(records))
        store.client.insert(store.collection_name, entities)

    def _exists(self) -> bool:
        return bool(self._store.client.has_collection(self._store.collection_name))

    def _rows(self, ids: Sequence[str], fields: list[str]) -> dict[str, Any]:
        store, key = self._store, self._store._primary_field
        rows = store.client.get(
            store.collection_name, list(ids), output_fields=[key, *fields], consistency_level="Strong"
        )
        return {row[key]: row for row in rows}


class _Faiss(_AnyStore):
    """FAISS refuses to add an id that it holds, and to delete one that it does not."""

    def write(self, records: Sequence[Record], replacing: Sequence[str]) -> None:
        self.delete(replacing)
        super().write(records, replacing)

    def delete(self, ids: Sequence[str]) -> None:
        if held := sorted(set(ids) - set(self.absent(ids))):
            super().delete(held)


_KNOWN: dict[str, type[_AnyStore]] = {
    "Chroma": _Chroma,
    "FAISS": _Faiss,
    "InMemoryVectorStore": _InMemory,
    "Milvus": _Milvus,
    "QdrantVectorStore": _Qdrant,
}


def _ids(records: Sequence[Record]) -> list[str]:
    return [record.id for record in records]


def _plain(id: object) -> str:
    """Some stores give a UUID back as an object, or without its hyphens."""
    return str(id).replace("-", "")
