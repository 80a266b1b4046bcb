"""LlamaIndex's vector stores, as `sync` needs them."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from llama_index.core import VectorStoreIndex
from llama_index.core.base.embeddings.base import BaseEmbedding
from llama_index.core.schema import BaseNode, MetadataMode, NodeRelationship, RelatedNodeInfo, TextNode
from llama_index.core.vector_stores.types import BasePydanticVectorStore, VectorStoreQuery
from llama_index.core.vector_stores.utils import metadata_dict_to_node

from readability_loaders.documents import Record
from readability_loaders.documents.ids import Ids
from readability_loaders.errors import OptionError
from readability_loaders.llamaindex.conversion import Presentation
from readability_loaders.sync.lance import LanceTable
from readability_loaders.sync.store import SEARCHED, Held, Store, class_names, namespaced

# These replace a node that is added again. Others keep the old one, or both, unless it is deleted first.
_REPLACING = {"SimpleVectorStore", "QdrantVectorStore", "PineconeVectorStore"}


class NodeStore(Store):
    """With `loop`, the engine is on another thread, and an async-only client works on that loop."""

    def __init__(
        self,
        store: BasePydanticVectorStore | VectorStoreIndex,
        embed_model: BaseEmbedding,
        presentation: Presentation,
        namespace: str | None = None,
        loop: asyncio.AbstractEventLoop | None = None,
    ) -> None:
        self._index = store if isinstance(store, VectorStoreIndex) else None
        self._store: Any = store.vector_store if isinstance(store, VectorStoreIndex) else store
        if not isinstance(self._store, BasePydanticVectorStore):
            raise OptionError(f"sync takes a vector store or a VectorStoreIndex, not {type(store).__name__}.")
        if not isinstance(embed_model, BaseEmbedding):
            raise OptionError(f"embed_model must be a BaseEmbedding, not {type(embed_model).__name__}.")
        self._embed_model = embed_model
        self._presentation = presentation
        self._kinds = class_names(self._store)
        self._namespace = namespace
        self._loop = loop if loop and _is_async_only(self._store) else None
        self.name = type(self._store).__name__

    def embedded_text(self, record: Record) -> str:
        return self._node(record).get_content(MetadataMode.EMBED)

    def write(self, records: Sequence[Record], replacing: Sequence[str]) -> None:
        self._put(records, replacing, {})

    def relabel(self, records: Sequence[Record]) -> None:
        ids = [record.id for record in records]
        self._put(records, ids, {held.id: vector for held, vector in self._stored(ids) or ()})

    def delete(self, ids: Sequence[str]) -> None:
        if table := self._lance_table():
            table.delete(ids)
        elif self._has_collection():
            self._call("delete_nodes", "adelete_nodes", list(ids))
        if self._index and not self._store.stores_text:
            for id in ids:
                self._index.index_struct.nodes_dict.pop(id, None)
                self._index.docstore.delete_document(id, raise_error=False)
            self._index.storage_context.index_store.add_index_struct(self._index.index_struct)

    def read(self, ids: Sequence[str]) -> Sequence[Held] | None:
        stored = self._stored(ids)
        return None if stored is None else [held for held, _ in stored]

    def search(self, text: str) -> Sequence[Held] | None:
        vector = self._embed_model.get_query_embedding(text)
        try:
            found = self._call("query", "aquery", VectorStoreQuery(vector, SEARCHED, query_str=text))
        except NotImplementedError:
            return None
        return list(map(self._held, found.nodes)) if found.nodes else list(map(Held, found.ids or ()))

    def _put(self, records: Sequence[Record], replacing: Sequence[str], vectors: dict[str, Any]) -> None:
        nodes = list(map(self._node, records))
        new = [node for node in nodes if vectors.get(node.node_id) is None]
        texts = [node.get_content(MetadataMode.EMBED) for node in new]
        embedded = self._embed_model.get_text_embedding_batch(texts) if new else []
        vectors = {**vectors, **{node.node_id: vector for node, vector in zip(new, embedded, strict=True)}}
        for node in nodes:
            node.embedding = list(map(float, vectors[node.node_id]))
        if table := self._lance_table():
            table.make_room([node.metadata for node in nodes])
        if replacing and not self._kinds & _REPLACING:  # not before the embedding, which may fail
            self.delete(replacing)
        if self._index and not self._loop:
            self._index.insert_nodes(nodes)
        else:
            self._call("add", "async_add", nodes)

    def _node(self, record: Record) -> TextNode:
        """Without links to its neighbours, which would have to be written again when one of them changes."""
        page = RelatedNodeInfo(
            node_id=namespaced(Ids().page(record.metadata.get("source", "")), self._namespace)
        )
        return self._presentation.node(record, relationships={NodeRelationship.SOURCE: page})

    def _stored(self, ids: Sequence[str]) -> list[tuple[Held, Any]] | None:
        """Each node that is there, with any vector that the store gives. None if it cannot be read by id."""
        store = self._store
        if "SimpleVectorStore" in self._kinds:
            return [(self._simple(id), store.get(id)) for id in ids if id in store.data.embedding_dict]
        if "ChromaVectorStore" in self._kinds:
            found = store.client.get(list(ids), include=["documents", "metadatas", "embeddings"])
            nodes = map(_whole, map(metadata_dict_to_node, found["metadatas"], found["documents"]))
            return list(zip(nodes, found["embeddings"], strict=True))
        if table := self._lance_table():
            return [
                (
                    _whole(metadata_dict_to_node(row["metadata"], row[store.text_key])),
                    row[store.vector_column_name],
                )
                for row in table.rows(ids)
            ]
        if not self._has_collection():
            return []
        with suppress(NotImplementedError, ValueError):  # Pinecone's raises ValueError for any ids
            nodes = self._call("get_nodes", "aget_nodes", list(ids))
            return [(self._held(node), node.embedding) for node in nodes]
        return None

    def _held(self, node: BaseNode) -> Held:
        return _whole(node) if self._store.stores_text else Held(node.node_id)

    def _simple(self, id: str) -> Held:
        """A `SimpleVectorStore` holds no text. Its index does."""
        node = self._index and self._index.docstore.get_node(id, raise_error=False)
        return _whole(node) if node else Held(id, "" if self._index else None)

    def _lance_table(self) -> LanceTable | None:
        """LanceDB's own `get_nodes` and `delete_nodes` quote ids in a way that LanceDB no longer reads."""
        return LanceTable(self._store._table) if "LanceDBVectorStore" in self._kinds else None

    def _has_collection(self) -> bool:
        """Qdrant's store makes its collection with the first node, and until then can only add."""
        if "QdrantVectorStore" not in self._kinds:
            return True
        return bool(self._call("_collection_exists", "_acollection_exists", self._store.collection_name))

    def _call(self, method: str, async_method: str, argument: object) -> Any:
        if self._loop is None:
            return getattr(self._store, method)(argument)
        call = getattr(self._store, async_method)(argument)
        return asyncio.run_coroutine_threadsafe(call, self._loop).result()


def _whole(node: BaseNode) -> Held:
    return Held(node.node_id, node.get_content(MetadataMode.NONE), node.metadata)


def _is_async_only(store: Any) -> bool:
    try:
        return bool(getattr(store, "_aclient", None)) and store.client is None
    except Exception:  # Weaviate's `client` raises if it has only an async one
        return True
