"""Real vector stores in both frameworks. Each is imported when it is used, since imports take seconds.

`.ci/servers` starts PostgreSQL and Redis. Without them, their tests are skipped.
"""

import os
import uuid
import zlib

import pytest
from langchain_core.embeddings import Embeddings
from langchain_core.vectorstores import InMemoryVectorStore
from llama_index.core import VectorStoreIndex
from llama_index.core.embeddings import BaseEmbedding

from readability_loaders.langchain import ReadabilityLoader
from readability_loaders.llamaindex import ReadabilityReader
from tests.sync.sites import SETTINGS

EMBEDDED = []
"""The texts of pages, without the probes."""
OUTAGE = []


def vector_of(text):
    return [1.0, *(byte / 255 for byte in zlib.crc32(text.encode()).to_bytes(4))]


def embed(text):
    if OUTAGE:
        raise ConnectionError("The embedding service is down.")
    if "forbidden" in text:
        raise ValueError("This text is not allowed.")
    if not text.startswith("Test record"):
        EMBEDDED.append(text)
    return vector_of(text)


class ChainModel(Embeddings):
    def embed_documents(self, texts):
        return list(map(embed, texts))

    def embed_query(self, text):
        return vector_of(text)


class LlamaModel(BaseEmbedding):
    def _get_text_embedding(self, text):
        return embed(text)

    def _get_query_embedding(self, query):
        return vector_of(query)

    async def _aget_query_embedding(self, query):
        return vector_of(query)


def new_name():
    return f"pages_{uuid.uuid4().hex}"


def chroma_client():
    import chromadb

    return chromadb.EphemeralClient(chromadb.Settings(anonymized_telemetry=False))


def address_of(server):
    return os.environ.get(f"READABILITY_LOADERS_TEST_{server.upper()}") or pytest.skip(f"needs {server}")


def postgres(driver):
    return f"postgresql+{driver}://{address_of('Postgres')}"


def unpooled():
    """Arguments for an engine that leaves no connection open after a test."""
    from sqlalchemy import NullPool

    return {"poolclass": NullPool}


def chain_memory(folder):
    return InMemoryVectorStore(ChainModel())


def chain_chroma(folder):
    from langchain_chroma import Chroma

    return Chroma(new_name(), ChainModel(), client=chroma_client())


def chain_qdrant(folder):
    from langchain_qdrant import QdrantVectorStore
    from qdrant_client import QdrantClient, models

    client = QdrantClient(":memory:")
    client.create_collection("pages", models.VectorParams(size=5, distance=models.Distance.COSINE))
    return QdrantVectorStore(client, "pages", ChainModel())


# Milvus Lite drops a connection that pings it every ten seconds, as pymilvus's does.
NO_PINGS = {"grpc_options": {"grpc.keepalive_time_ms": 3_600_000}}


def chain_milvus(folder, **setup):
    from langchain_milvus import Milvus
    from pymilvus import connections

    uri = str(folder / "milvus.db")
    store = Milvus(
        ChainModel(),
        new_name(),
        connection_args={"uri": uri, **NO_PINGS},
        **{"enable_dynamic_field": True, **setup},
    )
    # langchain-milvus 0.3 counts on a connection that pymilvus no longer registers.
    connections.connect(store.alias, uri=uri, **NO_PINGS)
    return store


def chain_faiss(folder):
    import faiss
    from langchain_community.docstore.in_memory import InMemoryDocstore
    from langchain_community.vectorstores import FAISS

    return FAISS(ChainModel(), faiss.IndexFlatL2(5), InMemoryDocstore(), {})


def chain_lance(folder):
    from langchain_community.vectorstores import LanceDB

    return LanceDB(embedding=ChainModel(), uri=str(folder / new_name()))


def chain_pgvector(folder, **setup):
    connection = postgres("psycopg")
    from langchain_postgres import PGVector

    store = PGVector(
        ChainModel(), connection=connection, collection_name=new_name(), engine_args=unpooled(), **setup
    )
    if not setup:  # its table outlives each test
        store.drop_tables()
        store.__post_init__()
    return store


def chain_pgvectorstore(folder, **setup):
    connection = postgres("psycopg")
    from langchain_postgres import PGEngine, PGVectorStore

    engine, name = PGEngine.from_connection_string(connection, **unpooled()), new_name()
    engine.init_vectorstore_table(name, 5, **setup)
    return PGVectorStore.create_sync(engine, ChainModel(), name)


def chain_redis(folder):
    """The server lacks the search module. So no index is made, and the test searches the real hashes."""
    url = address_of("Redis")
    from unittest import mock

    import numpy as np
    from langchain_redis import RedisVectorStore
    from redisvl.index import SearchIndex

    class WithoutSearchModule(RedisVectorStore):
        def similarity_search(self, query, k):
            client = self.config.redis()

            def distance(key):
                return np.linalg.norm(np.frombuffer(client.hget(key, "embedding"), "f4") - vector_of(query))

            keys = sorted(client.keys(f"{self.key_prefix}:*"), key=distance)[:k]
            return self.get_by_ids([key.decode().rpartition(":")[2] for key in keys])

    with mock.patch.object(SearchIndex, "create"):
        return WithoutSearchModule(ChainModel(), index_name=new_name(), redis_url=url)


def llama_memory(folder):
    return VectorStoreIndex([], embed_model=LlamaModel())


def llama_chroma(folder):
    from llama_index.vector_stores.chroma import ChromaVectorStore

    return ChromaVectorStore(chroma_client().create_collection(new_name()))


def llama_qdrant(folder):
    from llama_index.vector_stores.qdrant import QdrantVectorStore
    from qdrant_client import QdrantClient

    return QdrantVectorStore("pages", client=QdrantClient(":memory:"))


def llama_milvus(folder):
    from llama_index.vector_stores.milvus import MilvusVectorStore

    uri = str(folder / "nodes.db")
    return MilvusVectorStore(uri, collection_name=new_name(), dim=5, similarity_metric="COSINE", **NO_PINGS)


def llama_lance(folder):
    from llama_index.vector_stores.lancedb import LanceDBVectorStore

    return LanceDBVectorStore(str(folder / new_name()))


def llama_pgvector(folder):
    connections = postgres("psycopg2"), postgres("asyncpg")
    from llama_index.vector_stores.postgres import PGVectorStore

    return PGVectorStore(*connections, table_name=new_name(), embed_dim=5, create_engine_kwargs=unpooled())


STORES = [make for name, make in list(globals().items()) if name.startswith(("chain_", "llama_"))]


class Rig:
    """A store, with the same two methods in either framework."""

    def __init__(self, make, folder):
        self.store, self.is_langchain = make(folder), make.__name__.startswith("chain_")

    def sync(self, sources, state, method="sync", settings=SETTINGS, **arguments):
        if self.is_langchain:
            return getattr(ReadabilityLoader(sources, **settings), method)(
                self.store, state=state, **arguments
            )
        sync = getattr(ReadabilityReader(**settings), method)
        return sync(sources, self.store, LlamaModel(), state=state, **arguments)

    def search(self, text, k=100):
        """Texts and metadata, without the store's own keys and LanceDB's nulls."""
        if self.is_langchain:
            found = [(each.page_content, each.metadata) for each in self.store.similarity_search(text, k=k)]
        else:
            index = self.store
            if not isinstance(index, VectorStoreIndex):
                index = VectorStoreIndex.from_vector_store(self.store, LlamaModel())
            found = [
                (each.text, each.metadata) for each in index.as_retriever(similarity_top_k=k).retrieve(text)
            ]
        own = ("pk", "_id", "_collection_name")
        return [
            (text, {key: value for key, value in metadata.items() if key not in own and value is not None})
            for text, metadata in found
        ]
