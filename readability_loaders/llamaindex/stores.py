"""LlamaIndex's vector stores, as `sync` needs them."""

import asyncio
from collections.abc import Sequence
from typing import Any

from llama_index.core import VectorStoreIndex
from llama_index.core.base.embeddings.base import BaseEmbedding
from llama_index.core.schema import MetadataMode, NodeRelationship, RelatedNodeInfo, TextNode
from llama_index.core.vector_stores.types import BasePydanticVectorStore

from readability_loaders.documents import Record
from readability_loaders.documents.ids import Ids
from readability_loaders.errors import OptionError
from readability_loaders.llamaindex.conversion import Presentation
from readability_loaders.sync.store import Store, class_names

# These replace a node that is added again. Others keep the old one, or both, unless it is deleted first.
_REPLACING = {"SimpleVectorStore", "QdrantVectorStore", "PineconeVectorStore"}


class NodeStore(Store):
    """With `loop`, the engine is on another thread, and an async-only client works on that loop."""

    def __init__(
        self,
        store: BasePydanticVectorStore | VectorStoreIndex,
        embed_model: BaseEmbedding,
        presentation: Presentation,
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
        is_async_only = getattr(self._store, "_aclient", None) and self._store.client is None
        self._loop = loop if is_async_only else None

    def embedded_text(self, record: Record) -> str:
        return self._node(record).get_content(MetadataMode.EMBED)

    def write(self, records: Sequence[Record], replacing: Sequence[str]) -> None:
        self._put(records, replacing, {})

    def relabel(self, records: Sequence[Record]) -> None:
        ids = [record.id for record in records]
        self._put(records, ids, self._vectors(ids) or {})

    def delete(self, ids: Sequence[str]) -> None:
        if not self._has_collection():
            return
        try:
            self._call("delete_nodes", "adelete_nodes", list(ids))
        except NotImplementedError:
            raise OptionError(f"sync needs delete_nodes, which {type(self._store).__name__} lacks.") from None
        if self._index and not self._store.stores_text:
            for id in ids:
                self._index.index_struct.nodes_dict.pop(id, None)
                self._index.docstore.delete_document(id, raise_error=False)
            self._index.storage_context.index_store.add_index_struct(self._index.index_struct)

    def absent(self, ids: Sequence[str]) -> Sequence[str]:
        found = self._vectors(ids)
        return () if found is None else [id for id in ids if id not in found]

    def _put(self, records: Sequence[Record], replacing: Sequence[str], vectors: dict[str, Any]) -> None:
        nodes = list(map(self._node, records))
        new = [node for node in nodes if vectors.get(node.node_id) is None]
        texts = [node.get_content(MetadataMode.EMBED) for node in new]
        embedded = self._embed_model.get_text_embedding_batch(texts) if new else []
        vectors = {**vectors, **{node.node_id: vector for node, vector in zip(new, embedded, strict=True)}}
        for node in nodes:
            node.embedding = list(map(float, vectors[node.node_id]))
        if replacing and not self._kinds & _REPLACING:  # not before the embedding, which may fail
            self.delete(replacing)
        if self._index and not self._loop:
            self._index.insert_nodes(nodes)
        else:
            self._call("add", "async_add", nodes)

    def _node(self, record: Record) -> TextNode:
        """Without links to its neighbours, which would have to be written again when one of them changes."""
        page = RelatedNodeInfo(node_id=Ids().page(record.metadata.get("source", "")))
        return self._presentation.node(record, relationships={NodeRelationship.SOURCE: page})

    def _vectors(self, ids: Sequence[str]) -> dict[str, Any] | None:
        """By id, for the nodes that are there; a vector is None if the store keeps it to itself."""
        store = self._store
        if "SimpleVectorStore" in self._kinds:
            return {id: store.get(id) for id in ids if id in store.data.embedding_dict}
        if "ChromaVectorStore" in self._kinds:
            found = store.client.get(list(ids), include=["embeddings"])
            return dict(zip(found["ids"], found["embeddings"], strict=True))
        if not self._has_collection():
            return {}
        try:
            return {node.node_id: node.embedding for node in self._call("get_nodes", "aget_nodes", list(ids))}
        except NotImplementedError:
            return None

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
