"""Both frameworks' `sync`, on real stores."""

import asyncio
import json
import uuid
import zlib

import chromadb
import pytest
from langchain_chroma import Chroma
from langchain_core.embeddings import Embeddings
from langchain_core.vectorstores import InMemoryVectorStore, VectorStore
from langchain_milvus import Milvus
from langchain_qdrant import QdrantVectorStore
from llama_index.core import VectorStoreIndex
from llama_index.core.embeddings import BaseEmbedding
from llama_index.core.vector_stores import SimpleVectorStore
from llama_index.vector_stores.chroma import ChromaVectorStore
from llama_index.vector_stores.milvus import MilvusVectorStore
from llama_index.vector_stores.qdrant import QdrantVectorStore as QdrantNodeStore
from pymilvus import connections
from qdrant_client import AsyncQdrantClient, QdrantClient, models

from readability_loaders import ReadabilityError
from readability_loaders.langchain import ReadabilityLoader
from readability_loaders.llamaindex import ReadabilityReader
from tests.sync.sites import SETTINGS, counts, page

pytestmark = pytest.mark.filterwarnings("ignore:.*(ORM-style PyMilvus|Payload indexes)")

BYLINE = '<meta name="author" content="Ada Quill">'
WHOLE = {"mode": "page", "engine": "readability"}
EMBEDDED = []
OUTAGE = []


def vector_of(text):
    return [1.0, *(byte / 255 for byte in zlib.crc32(text.encode()).to_bytes(4))]


def embed(text):
    if OUTAGE:
        raise ConnectionError("The embedding service is down.")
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
    return chromadb.EphemeralClient(chromadb.Settings(anonymized_telemetry=False))


class ChainRig:
    def __init__(self, kind, milvus):
        if kind == "chroma":
            self.store = Chroma(new_name(), ChainModel(), client=chroma_client())
        elif kind == "qdrant":
            client = QdrantClient(":memory:")
            client.create_collection("pages", models.VectorParams(size=5, distance=models.Distance.COSINE))
            self.store = QdrantVectorStore(client, "pages", ChainModel())
        elif kind == "milvus":
            self.store = Milvus(
                ChainModel(), new_name(), connection_args={"uri": milvus}, enable_dynamic_field=True
            )
            # langchain-milvus 0.3 counts on a connection that pymilvus no longer registers.
            connections.connect(self.store.alias, uri=milvus)
        else:
            self.store = InMemoryVectorStore(ChainModel())

    def sync(self, folder, state, method="sync", **settings):
        return getattr(ReadabilityLoader(folder, **(settings or SETTINGS)), method)(self.store, state=state)

    def search(self, text, k):
        own = ("pk", "_id", "_collection_name")
        return [
            (found.page_content, {key: value for key, value in found.metadata.items() if key not in own})
            for found in self.store.similarity_search(text, k=k)
        ]


class LlamaRig:
    def __init__(self, kind, milvus):
        if kind == "chroma":
            self.store = ChromaVectorStore(chroma_client().create_collection(new_name()))
        elif kind == "qdrant":
            self.store = QdrantNodeStore("pages", client=QdrantClient(":memory:"))
        elif kind == "milvus":
            self.store = MilvusVectorStore(
                milvus, collection_name=new_name(), dim=5, similarity_metric="COSINE"
            )
        else:
            self.store = VectorStoreIndex([], embed_model=LlamaModel())

    def sync(self, folder, state, method="sync", **settings):
        reader = ReadabilityReader(**(settings or SETTINGS))
        return getattr(reader, method)(folder, self.store, LlamaModel(), state=state)

    def search(self, text, k):
        index = self.store
        if not isinstance(index, VectorStoreIndex):
            index = VectorStoreIndex.from_vector_store(self.store, LlamaModel())
        return [
            (found.text, found.metadata) for found in index.as_retriever(similarity_top_k=k).retrieve(text)
        ]


@pytest.fixture(scope="module")
def milvus(tmp_path_factory):
    return str(tmp_path_factory.mktemp("milvus") / "milvus.db")


@pytest.fixture(autouse=True)
def model_is_up():
    OUTAGE.clear()
    EMBEDDED.clear()


@pytest.fixture(
    params=[(rig, kind) for rig in (ChainRig, LlamaRig) for kind in ("memory", "chroma", "qdrant", "milvus")],
    ids=lambda param: f"{param[0].__name__}-{param[1]}",
)
def new_rig(request, milvus):
    rig, kind = request.param
    return lambda: rig(kind, milvus)


def assert_true_to(rig, folder, **settings):
    documents = ReadabilityLoader(folder, **(settings or SETTINGS)).load()
    expected = [(document.page_content, document.metadata) for document in documents]
    order = lambda pair: json.dumps(pair, sort_keys=True)  # noqa: E731
    assert sorted(rig.search("anything", 100), key=order) == sorted(expected, key=order)
    for text, _ in expected[:3]:
        assert rig.search(text, 1)[0][0] == text  # it still has its own vector


def test_a_week_of_nights(new_rig, folder, state):
    rig = new_rig()

    def night():
        EMBEDDED.clear()
        report = rig.sync(folder, state)
        assert len(EMBEDDED) == report.added
        assert_true_to(rig, folder)
        return counts(report)

    assert night() == (12, 0, 0, 0)
    assert night() == (0, 0, 0, 12)
    (folder / "a.html").write_text(page("a", edits=[1]))
    assert night() == (1, 0, 1, 11)
    (folder / "a.html").write_text(page("a", edits=[1], head=BYLINE, wrapper="post"))
    assert night() == (0, 3, 0, 9)
    (folder / "a.html").write_text(page("a", edits=[1]))
    assert night() == (0, 3, 0, 9)
    (folder / "b.html").unlink()
    assert night() == (0, 0, 3, 9)

    rig = new_rig()  # the state outlives a collection
    assert night() == (9, 0, 0, 0)


def test_a_whole_page_replaces_its_old_self_but_only_once_it_is_embedded(new_rig, folder, state):
    rig = new_rig()
    (folder / "a.html").write_text(page("a", head=BYLINE))
    rig.sync(folder, state, **WHOLE)
    (folder / "a.html").write_text(page("a", edits=[1]))
    OUTAGE.append(True)
    with pytest.raises(ConnectionError):
        rig.sync(folder, state, **WHOLE)
    assert len(rig.search("anything", 100)) == 4
    OUTAGE.clear()
    assert counts(rig.sync(folder, state, **WHOLE)) == (1, 0, 0, 3)
    assert_true_to(rig, folder, **WHOLE)


def test_a_first_night_that_stored_nothing_is_made_good_by_async_sync(new_rig, folder, state):
    rig = new_rig()
    OUTAGE.append(True)
    with pytest.raises(ConnectionError):
        rig.sync(folder, state)
    OUTAGE.clear()
    (folder / "a.html").unlink()
    assert asyncio.run(rig.sync(folder, state, "async_sync")).added == 9
    assert_true_to(rig, folder)


@pytest.mark.parametrize("setup", [{}, {"enable_dynamic_field": True, "auto_id": True}])
def test_a_milvus_that_would_lose_keys_or_ids_is_refused_with_the_remedy(setup, milvus, folder, state):
    store = Milvus(ChainModel(), new_name(), connection_args={"uri": milvus}, **setup)
    with pytest.raises(ReadabilityError, match="enable_dynamic_field=True, auto_id=False"):
        ReadabilityLoader(folder).sync(store, state=state)


class PlainStore(VectorStore):
    """Only what LangChain's interface demands, and `delete`."""

    from_texts = similarity_search = None

    def __init__(self, *, keeps_ids=True, deletes=True):
        self.held, self.keeps_ids, self.deletes = {}, keeps_ids, deletes

    def add_texts(self, texts, metadatas=None, *, ids=None, **_):
        ids = ids if self.keeps_ids else [str(uuid.uuid4()) for _ in ids]
        self.held.update(zip(ids, zip(texts, metadatas, strict=True), strict=True))
        return ids

    def delete(self, ids=None, **_):
        for id in ids if self.deletes else ():
            self.held.pop(id, None)
        return self.deletes


def test_a_store_that_we_do_not_know_gets_new_metadata_by_adding_again(folder, state):
    store, loader = PlainStore(), ReadabilityLoader(folder, **SETTINGS)
    loader.sync(store, state=state)
    (folder / "a.html").write_text(page("a", edits=[0], head=BYLINE))
    assert counts(loader.sync(store, state=state)) == (1, 2, 1, 9)
    assert store.held == {chunk.id: (chunk.page_content, chunk.metadata) for chunk in loader.load()}


def test_a_store_that_makes_up_ids_is_an_error(folder, state):
    with pytest.raises(ReadabilityError, match="made up ids"):
        ReadabilityLoader(folder, **SETTINGS).sync(PlainStore(keeps_ids=False), state=state)


def test_a_failed_deletion_is_tried_again(folder, state):
    store, loader = PlainStore(deletes=False), ReadabilityLoader(folder, **SETTINGS)
    loader.sync(store, state=state)
    (folder / "a.html").unlink()
    with pytest.raises(ReadabilityError, match="failed to delete"):
        loader.sync(store, state=state)
    store.deletes = True
    assert counts(loader.sync(store, state=state)) == (0, 0, 3, 9)


def test_a_shown_key_is_embedded_so_a_change_in_it_embeds_again(folder, state):
    store = SimpleVectorStore()
    reader = ReadabilityReader(**SETTINGS, shown_keys=["byline"])
    reader.sync(folder, store, LlamaModel(), state=state)
    assert len(set(store.data.text_id_to_ref_doc_id.values())) == 4
    (folder / "a.html").write_text(page("a", head=BYLINE))
    assert counts(reader.sync(folder, store, LlamaModel(), state=state)) == (3, 0, 0, 9)
    assert all("Ada Quill" in text for text in EMBEDDED[-3:])
    assert counts(ReadabilityReader(**SETTINGS).sync(folder, store, LlamaModel(), state=state)) == (
        3,
        0,
        0,
        9,
    )


def test_a_store_with_only_an_async_client(folder, state):
    async def nights():
        client = AsyncQdrantClient(":memory:")
        store, reader = QdrantNodeStore("pages", aclient=client), ReadabilityReader(**SETTINGS)
        await reader.async_sync(folder, store, LlamaModel(), state=state)
        (folder / "a.html").write_text(page("a", edits=[0], head=BYLINE))
        report = await reader.async_sync(folder, store, LlamaModel(), state=state)
        return counts(report), (await client.count("pages")).count

    assert asyncio.run(nights()) == ((1, 2, 1, 9), 12)


def test_arguments_of_the_wrong_kind_are_named(folder, state):
    with pytest.raises(ReadabilityError, match="VectorStore, not dict"):
        ReadabilityLoader(folder).sync({}, state=state)
    with pytest.raises(ReadabilityError, match="not LlamaModel"):
        ReadabilityReader().sync(folder, LlamaModel(), SimpleVectorStore(), state=state)
    with pytest.raises(ReadabilityError, match="embed_model must be"):
        ReadabilityReader().sync(folder, SimpleVectorStore(), None, state=state)
    assert not state.exists()
