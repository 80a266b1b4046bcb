"""Both frameworks' `sync`, on real stores."""

import asyncio
import shutil
from operator import itemgetter

import pytest
from llama_index.core.vector_stores import SimpleVectorStore

from readability_loaders import ReadabilityError
from readability_loaders.langchain import ReadabilityLoader
from readability_loaders.llamaindex import ReadabilityReader
from tests.sync import rigs
from tests.sync.rigs import EMBEDDED, OUTAGE, LlamaModel
from tests.sync.sites import SETTINGS, counts, page

THEIR_WARNINGS = "ignore:.*(ORM-style PyMilvus|Payload indexes|table_names)"
pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings(THEIR_WARNINGS)]

BYLINE = '<meta name="author" content="Ada Quill">'
WHOLE = {"mode": "page", "engine": "readability"}


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    return tmp_path_factory.mktemp("stores")


@pytest.fixture(autouse=True)
def model_is_up():
    OUTAGE.clear()
    EMBEDDED.clear()


# By store, and not by test: Milvus Lite drops a connection that has been idle for long.
@pytest.fixture(scope="module", params=rigs.STORES, ids=lambda make: make.__name__)
def new_rig(request, data):
    return lambda: rigs.Rig(request.param, data)


def assert_true_to(rig, folder, **settings):
    documents = ReadabilityLoader(folder, **(settings or SETTINGS)).load()
    expected = [(document.page_content, document.metadata) for document in documents]
    assert sorted(rig.search("anything", 100), key=itemgetter(0)) == sorted(expected, key=itemgetter(0))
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

    EMBEDDED.clear()
    for settings in ({**SETTINGS, "metadata": {"tenant": "acme", "doc_id": "7"}}, SETTINGS):
        assert counts(rig.sync(folder, state, settings=settings)) == (0, 9, 0, 0) and EMBEDDED == []
        assert_true_to(rig, folder, **settings)

    rig = new_rig()  # the state outlives a collection
    assert night() == (9, 0, 0, 0)


def test_a_whole_page_replaces_its_old_self_but_only_once_it_is_embedded(new_rig, folder, state):
    rig = new_rig()
    (folder / "a.html").write_text(page("a", head=BYLINE))
    rig.sync(folder, state, settings=WHOLE)
    (folder / "a.html").write_text(page("a", edits=[1]))
    OUTAGE.append(True)
    with pytest.raises(ConnectionError):
        rig.sync(folder, state, settings=WHOLE)
    assert len(rig.search("anything", 100)) == 4
    OUTAGE.clear()
    assert counts(rig.sync(folder, state, settings=WHOLE)) == (1, 0, 0, 3)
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


@pytest.mark.parametrize("settings", [SETTINGS, WHOLE], ids=["chunks", "pages"])
def test_a_refused_text_leaves_its_page_as_it_was(new_rig, folder, state, settings):
    rig = new_rig()
    rig.sync(folder, state, settings=settings)
    (folder / "a.html").write_text(page("a").replace("Part 1", "A forbidden part"))
    (folder / "b.html").write_text(page("b", edits=[0]))
    (failure,) = rig.sync(folder, state, settings=settings).failures
    assert (failure.source, failure.cause) == (str(folder / "a.html"), "store")
    (folder / "a.html").write_text(page("a"))
    assert_true_to(rig, folder, **settings)


def test_two_namespaces_share_a_store(new_rig, folder, tmp_path):
    rig = new_rig()
    for name in ("acme", "zenith"):
        assert rig.sync(folder, tmp_path / name, namespace=name).added == 12
    (folder / "a.html").unlink()
    assert counts(rig.sync(folder, tmp_path / "acme", namespace="acme")) == (0, 0, 3, 9)
    assert len(rig.search("anything")) == 9 + 12


def test_a_store_that_is_restored_from_an_older_copy_is_healed(new_rig, folder, state, tmp_path):
    yesterday = shutil.copytree(folder, tmp_path / "yesterday")
    rig = new_rig()
    rig.sync(folder, state)
    (folder / "a.html").write_text(page("a", edits=[1]))
    (folder / "b.html").write_text(page("b", head=BYLINE))
    (folder / "c.html").unlink()
    assert counts(rig.sync(folder, state)) == (1, 3, 4, 5)

    rig, today = new_rig(), folder.rename(tmp_path / "today")
    yesterday.rename(folder)
    rig.sync(folder, tmp_path / "other.db")
    shutil.rmtree(folder)
    today.rename(folder)
    EMBEDDED.clear()
    report = rig.sync(folder, state)
    assert (counts(report), report.failures, len(EMBEDDED)) == ((1, 3, 4, 5), [], 1)
    assert_true_to(rig, folder)


def test_pgvector_collections_need_a_namespace_each(data, folder, state, tmp_path):
    first, second = rigs.chain_pgvector(data), rigs.chain_pgvector(data, async_mode=False)
    loader = ReadabilityLoader(folder, **SETTINGS)
    loader.sync(first, state=tmp_path / "first.db")
    EMBEDDED.clear()
    with pytest.raises(ReadabilityError, match="Pass namespace='pages_"):
        loader.sync(second, state=state)
    assert EMBEDDED == []
    assert loader.sync(second, state=state, namespace="second").added == 12
    assert [len(store.similarity_search("anything", 100)) for store in (first, second)] == [12, 12]


def test_pgvector_in_async_mode(data, folder, state):
    async def nights():
        store, loader = rigs.chain_pgvector(data, async_mode=True), ReadabilityLoader(folder, **SETTINGS)
        await loader.async_sync(store, state=state)
        (folder / "a.html").write_text(page("a", edits=[0], head=BYLINE))
        report = await loader.async_sync(store, state=state)
        return counts(report), report.failures

    assert asyncio.run(nights()) == ((1, 2, 1, 9), [])


def test_a_postgres_table_without_a_column_for_metadata_is_refused(data, folder, state):
    store = rigs.chain_pgvectorstore(data, store_metadata=False)
    with pytest.raises(ReadabilityError, match=r"loses or changes the keys .*source"):
        ReadabilityLoader(folder).sync(store, state=state)
    assert EMBEDDED == store.similarity_search("anything") == []


def test_llamaindex_s_faiss_stores_are_refused_and_left_empty(folder, state):
    import faiss
    from llama_index.vector_stores.faiss import FaissMapVectorStore, FaissVectorStore

    for store, fault in (
        (FaissVectorStore(faiss.IndexFlatL2(5)), "cannot delete by id"),
        (FaissMapVectorStore(faiss.IndexIDMap2(faiss.IndexFlatL2(5))), "does not replace a record"),
    ):
        with pytest.raises(ReadabilityError, match=fault):
            ReadabilityReader().sync(folder, store, LlamaModel(), state=state)
        assert (EMBEDDED, store.client.ntotal) == ([], 0)


@pytest.mark.parametrize("setup", [{"enable_dynamic_field": False}, {"auto_id": True}])
def test_a_milvus_that_would_lose_keys_or_ids_is_refused_with_the_remedy(
    setup, tmp_path_factory, folder, state
):
    store = rigs.chain_milvus(tmp_path_factory.mktemp("milvus"), **setup)
    with pytest.raises(ReadabilityError, match="enable_dynamic_field=True, auto_id=False"):
        ReadabilityLoader(folder).sync(store, state=state)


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
    from llama_index.vector_stores.qdrant import QdrantVectorStore
    from qdrant_client import AsyncQdrantClient

    async def nights():
        client = AsyncQdrantClient(":memory:")
        store, reader = QdrantVectorStore("pages", aclient=client), ReadabilityReader(**SETTINGS)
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
