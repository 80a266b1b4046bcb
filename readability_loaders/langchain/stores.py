"""LangChain's vector stores, as `sync` needs them.

`VectorStore` has no way to change metadata without embedding, and some stores do not replace a Document as
its interface says. The subclasses here make up for both, in the stores that we know.
"""

import asyncio
import json
from collections.abc import Callable, Coroutine, Sequence
from contextlib import suppress
from typing import Any

from langchain_core.documents import Document
from langchain_core.vectorstores import VectorStore

from readability_loaders.documents import Record
from readability_loaders.errors import OptionError, ReadabilityError
from readability_loaders.langchain.conversion import document_of
from readability_loaders.sync.lance import LanceTable
from readability_loaders.sync.store import SEARCHED, Held, Store, class_names


def store_of(store: VectorStore, loop: asyncio.AbstractEventLoop | None = None) -> Store:
    """With `loop`, the engine is on another thread, and a store's async methods are run on that loop."""
    if not isinstance(store, VectorStore):
        raise OptionError(f"sync takes a LangChain VectorStore, not {type(store).__name__}.")
    kind = next((kind for name, kind in _KNOWN.items() if name in class_names(store)), _AnyStore)
    if not kind.applies_to(store):
        kind = _AnyStore
    is_async = kind in (_AnyStore, _InMemory) or getattr(store, "async_mode", False)
    return kind(store, loop if is_async else None)


class _AnyStore(Store):
    def __init__(self, store: Any, loop: asyncio.AbstractEventLoop | None) -> None:
        self.name = type(store).__name__
        self._store = store
        self._loop = loop

    @staticmethod
    def applies_to(store: Any) -> bool:
        """Whether this class suits a store that has the name for which `_KNOWN` lists it."""
        return True

    def write(self, records: Sequence[Record], replacing: Sequence[str]) -> None:
        ids = _ids(records)
        given = self._call("add_documents", list(map(document_of, records)), ids=ids)
        if given and _plain(ids[0]) not in _plain(given):  # Redis gives them back with a prefix
            with suppress(Exception):
                self.delete(given)
            raise OptionError(
                f"{self.name} made up ids of its own, so sync could never delete from it. "
                "Set it up to take the ids that it is given."
            )

    def delete(self, ids: Sequence[str]) -> None:
        # Some stores also answer False if there was nothing to delete.
        if self._call("delete", ids=list(ids)) is False and self.read(ids) not in ([], ()):
            raise ReadabilityError(f"{self.name} failed to delete. The next run will try again.")

    def read(self, ids: Sequence[str]) -> Sequence[Held] | None:
        try:
            found = list(map(_held, self._call("get_by_ids", list(ids))))
        except (NotImplementedError, KeyError):  # MongoDB's raises KeyError if its fields are renamed
            return None
        asked = {_plain(id): id for id in ids}
        if not all(_plain(held.id) in asked for held in found):
            return None
        return [held._replace(id=asked[_plain(held.id)]) for held in found]

    def search(self, text: str) -> Sequence[Held] | None:
        with suppress(NotImplementedError):
            if callable(self._store.similarity_search):
                return list(map(_held, self._call("similarity_search", text, k=SEARCHED)))
        return None

    def _call(self, method: str, *arguments: Any, **keywords: Any) -> Any:
        if self._loop is None:
            return getattr(self._store, method)(*arguments, **keywords)
        return self._await(getattr(self._store, f"a{method}")(*arguments, **keywords))

    def _await(self, call: Coroutine[Any, Any, Any]) -> Any:
        assert self._loop
        return asyncio.run_coroutine_threadsafe(call, self._loop).result()


class _Relabelling(_AnyStore):
    """A store whose metadata we know how to change in place."""

    def relabel(self, records: Sequence[Record]) -> None:
        present = self._present(_ids(records))
        if lost := [record for record in records if record.id not in present]:
            self.write(lost, ())
        if held := [record for record in records if record.id in present]:
            self._set_metadata(held)

    def _present(self, ids: Sequence[str]) -> set[str]:
        return {held.id for held in self.read(ids) or ()}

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
        # A trial would find this too, but its first probe would fix the collection's schema for good.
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

    def read(self, ids: Sequence[str]) -> Sequence[Held]:
        store = self._store
        rows = self._rows(ids, ["*"]) if self._exists() else {}
        return [
            Held(id, row[store._text_field], row.get(store._metadata_field, row)) for id, row in rows.items()
        ]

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
        return {row[key]: dict(row) for row in rows}


class _Faiss(_Relabelling):
    """FAISS refuses to add an id that it holds, and to delete one that it does not."""

    def write(self, records: Sequence[Record], replacing: Sequence[str]) -> None:
        texts = [record.text for record in records]
        vectors = self._store._embed_documents(texts)  # first, so that a failure leaves the old records
        self.delete(_ids(records))
        self._store.add_embeddings(zip(texts, vectors, strict=True), _metadatas(records), _ids(records))

    def delete(self, ids: Sequence[str]) -> None:
        if present := self._present(ids):
            super().delete(sorted(present))

    def _set_metadata(self, records: Sequence[Record]) -> None:
        self._store.docstore.delete(_ids(records))
        self._store.docstore.add({record.id: document_of(record) for record in records})


class _Lance(_Relabelling):
    """The wrapper's default `mode` replaces the whole table with each batch, so we write the rows."""

    def write(self, records: Sequence[Record], replacing: Sequence[str]) -> None:
        self._put(records, self._store.embeddings.embed_documents([record.text for record in records]))

    def delete(self, ids: Sequence[str]) -> None:
        self._table().delete(ids)

    def read(self, ids: Sequence[str]) -> Sequence[Held]:
        store = self._store
        return [
            Held(row[store._id_key], row[store._text_key], row["metadata"]) for row in self._table().rows(ids)
        ]

    def _set_metadata(self, records: Sequence[Record]) -> None:
        store = self._store
        vectors = {row[store._id_key]: row[store._vector_key] for row in self._table().rows(_ids(records))}
        self._put(records, [vectors[record.id] for record in records])

    def _put(self, records: Sequence[Record], vectors: Sequence[Any]) -> None:
        store = self._store
        columns = store._vector_key, store._id_key, store._text_key, "metadata"
        rows = [
            dict(zip(columns, (vector, record.id, record.text, record.metadata), strict=True))
            for record, vector in zip(records, vectors, strict=True)
        ]
        if store.get_table() is None:
            store._table = store._connection.create_table(store._table_name, data=rows)
        else:
            self._table().make_room(_metadatas(records))
            self.delete(_ids(records))
            store.get_table().add(rows)
        store._fts_index = None  # the wrapper makes its full-text index again

    def _table(self) -> LanceTable:
        return LanceTable(self._store.get_table(), self._store._id_key)


class _PGVector(_Relabelling):
    """All its collections share one table, whose key is the id."""

    @staticmethod
    def applies_to(store: Any) -> bool:
        return hasattr(store, "async_mode")  # langchain-community has an older class of this name

    def write(self, records: Sequence[Record], replacing: Sequence[str]) -> None:
        def is_taken(session: Any) -> bool:
            rows, collections = self._store.EmbeddingStore, self._store.CollectionStore
            others = (
                session.query(rows.id)
                .join(collections)
                .filter(collections.name != self._store.collection_name)
            )
            return others.filter(rows.id.in_(_ids(records))).first() is not None

        if self._in_session(is_taken):
            raise OptionError(
                "Another PGVector collection holds these pages, and all collections share their ids. "
                f"Pass namespace={self._store.collection_name!r} to sync."
            )
        super().write(records, replacing)

    def delete(self, ids: Sequence[str]) -> None:
        self._call("delete", ids=list(ids), collection_only=True)

    def _set_metadata(self, records: Sequence[Record]) -> None:
        def update(session: Any) -> None:
            for record in records:
                session.get(self._store.EmbeddingStore, record.id).cmetadata = record.metadata
            session.commit()

        self._in_session(update)

    def _in_session(self, work: Callable[[Any], Any]) -> Any:
        async def on_loop() -> Any:
            await self._store.__apost_init__()
            async with self._store._make_async_session() as session:
                return await session.run_sync(work)

        if self._loop:
            return self._await(on_loop())
        with self._store._make_sync_session() as session:
            return work(session)


class _PGVectorStore(_Relabelling):
    @staticmethod
    def applies_to(store: Any) -> bool:
        return hasattr(store, "get") and hasattr(store, "add_embeddings")  # older releases lack them

    def _set_metadata(self, records: Sequence[Record]) -> None:
        stored = self._store.get(_ids(records), include=["embeddings"])
        vectors = dict(zip(stored["ids"], stored["embeddings"], strict=True))
        self._store.add_embeddings(
            [record.text for record in records],
            [json.loads(vectors[record.id]) for record in records],
            _metadatas(records),
            _ids(records),
        )


class _Redis(_Relabelling):
    """A Redis hash takes no booleans, so they are stored as 0 and 1. It also keeps the fields it had."""

    @staticmethod
    def applies_to(store: Any) -> bool:
        return bool(store.config.storage_type == "hash")

    def write(self, records: Sequence[Record], replacing: Sequence[str]) -> None:
        super().write([Record(record.id, record.text, _without_booleans(record)) for record in records], ())
        if replacing:
            self._set_metadata(records)

    def _set_metadata(self, records: Sequence[Record]) -> None:
        config = self._store.config
        client, separator = config.redis(), config.default_tag_separator
        own = {config.content_field, config.embedding_field, "_index_name", "_metadata_json"}
        for record in records:
            key, metadata = f"{config.key_prefix}:{record.id}", _without_booleans(record)
            fields = {
                name: separator.join(value) if isinstance(value, list) else value
                for name, value in metadata.items()
            }
            stored = {name.decode() if isinstance(name, bytes) else name for name in client.hkeys(key)}
            if "_metadata_json" in stored:
                fields["_metadata_json"] = json.dumps(metadata)
            client.hset(key, mapping=fields)
            if dropped := stored - own - fields.keys():
                client.hdel(key, *dropped)


_KNOWN: dict[str, type[_AnyStore]] = {
    "Chroma": _Chroma,
    "FAISS": _Faiss,
    "InMemoryVectorStore": _InMemory,
    "LanceDB": _Lance,
    "Milvus": _Milvus,
    "PGVector": _PGVector,
    "PGVectorStore": _PGVectorStore,
    "QdrantVectorStore": _Qdrant,
    "RedisVectorStore": _Redis,
}


def _held(document: Document) -> Held:
    return Held(
        str(document.id or document.metadata.get("_id", "")), document.page_content, document.metadata
    )


def _ids(records: Sequence[Record]) -> list[str]:
    return [record.id for record in records]


def _metadatas(records: Sequence[Record]) -> list[dict[str, Any]]:
    return [record.metadata for record in records]


def _without_booleans(record: Record) -> dict[str, Any]:
    return {key: int(value) if isinstance(value, bool) else value for key, value in record.metadata.items()}


def _plain(id: object) -> str:
    """Some stores give a UUID back as an object, or without its hyphens."""
    return str(id).replace("-", "")
