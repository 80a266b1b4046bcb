"""Settings reach the page on every route. tests/ray runs the same checks on Ray."""

import json
import uuid
from functools import partial

import chromadb
import pytest
from click.testing import CliRunner
from langchain_chroma import Chroma
from langchain_core.documents import Document
from langchain_core.documents.base import Blob
from langchain_core.embeddings import DeterministicFakeEmbedding
from llama_index.core import Document as LlamaDocument
from llama_index.core import SimpleDirectoryReader, VectorStoreIndex
from llama_index.core.embeddings import MockEmbedding
from llama_index.core.schema import MetadataMode
from llama_index.core.vector_stores import MetadataFilter, MetadataFilters

from readability_loaders.cli import main
from readability_loaders.langchain import (
    ReadabilityBlobParser,
    ReadabilityChunker,
    ReadabilityLoader,
    ReadabilityTransformer,
)
from readability_loaders.llamaindex import ReadabilityNodeParser, ReadabilityReader, ReadabilityTransform
from tests.promo_and_encoding_checks import (
    CHECKS,
    DISCLOSURE,
    PAGE,
    PROMO_CHECKS,
    RUSSIAN,
    SUBSCRIBE,
    promo_roles,
    saved,
    text_of,
)
from tests.sources.pages import article
from tests.steering_checks import STEERING_CHECKS, copies_are_skipped, the_sites_name_leads_the_context


def of_langchain(documents):
    return [(document.page_content, document.metadata) for document in documents]


def of_llamaindex(nodes):
    """What the embedding model sees, so a `role` that is not hidden from it fails the checks."""
    return [(node.get_content(MetadataMode.EMBED), node.metadata) for node in nodes]


def flags_for(name, value, folder):
    if name == "metadata":
        return [f"--metadata={key}={text}" for key, text in value.items()]
    if name == "languages":
        return [f"--language={code}" for code in value]
    if name == "drop_patterns":
        name = "drop_pattern"
    if name == "context":
        return [f"--context-{value}"]
    if name == "process":
        value = f"{value.__module__}:{value.__name__}"
    if name == "sites":
        tables = (
            f'["{host}"]\n' + "".join(f"{key} = {json.dumps(item)}\n" for key, item in own.to_dict().items())
            for host, own in value.items()
        )
        (value := folder / "sites.toml").write_text("".join(tables))
    return [f"--{name.replace('_', '-')}" + ("" if value is True else f"={value}")]


def command(name):
    def load(path, **settings):
        flags = [flag for key, value in settings.items() for flag in flags_for(key, value, path.parent)]
        state = [f"--state={path.with_name(uuid.uuid4().hex)}"] if name == "sync" else []
        result = CliRunner().invoke(main, [name, str(path), *flags, *state])
        assert result.exit_code == 0, result.stderr
        return [
            (record["text"], record["metadata"]) for record in map(json.loads, result.stdout.splitlines())
        ]

    return load


def from_directory(path, **settings):
    extractors = {".html": ReadabilityReader(**settings)}
    return of_llamaindex(SimpleDirectoryReader(input_files=[path], file_extractor=extractors).load_data())


FROM_BYTES = {
    "loader": lambda path, **given: of_langchain(ReadabilityLoader(path, **given).load()),
    "loader, chunks": lambda path, **given: of_langchain(ReadabilityLoader(path, "chunks", **given).load()),
    "loader, then chunker": lambda path, **given: of_langchain(
        ReadabilityChunker().split_documents(ReadabilityLoader(path, **given).load())
    ),
    "blob parser": lambda path, **given: of_langchain(
        ReadabilityBlobParser(**given).parse(Blob.from_path(path))
    ),
    "reader": lambda path, **given: of_llamaindex(ReadabilityReader(**given).load_data(path)),
    "reader, then node parser": lambda path, **given: of_llamaindex(
        ReadabilityNodeParser()(ReadabilityReader(**given).load_data(path))
    ),
    "directory reader": from_directory,
    **{f"command {name}": command(name) for name in ("load", "chunk", "sync")},
}
FROM_TEXT = {
    "transformer": lambda path, **given: of_langchain(
        ReadabilityTransformer(**given).transform_documents([Document(path.read_text())])
    ),
    "chunker": lambda path, **given: of_langchain(
        ReadabilityChunker(**given).split_documents([Document(path.read_text())])
    ),
    "transform": lambda path, **given: of_llamaindex(
        ReadabilityTransform(**given)([LlamaDocument(text=path.read_text())])
    ),
    "node parser": lambda path, **given: of_llamaindex(
        ReadabilityNodeParser(**given)([LlamaDocument(text=path.read_text())])
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("check", CHECKS)
@pytest.mark.parametrize("route", FROM_BYTES)
def test_from_a_file(route, check, tmp_path):
    check(FROM_BYTES[route], tmp_path)


@pytest.mark.parametrize("check", PROMO_CHECKS)
@pytest.mark.parametrize("route", FROM_TEXT)
def test_from_html_in_hand(route, check, tmp_path):
    check(FROM_TEXT[route], tmp_path)


ROUTES = FROM_BYTES | FROM_TEXT


@pytest.mark.parametrize("check", STEERING_CHECKS)
@pytest.mark.parametrize("route", ROUTES)
def test_the_callers_own_settings(route, check, tmp_path):
    check(ROUTES[route], tmp_path)


@pytest.mark.parametrize("route", ["loader", "loader, chunks", "reader", "command load", "command chunk"])
def test_copies(route, tmp_path):
    copies_are_skipped(ROUTES[route], tmp_path)


@pytest.mark.parametrize(
    "route", sorted(ROUTES.keys() - {"loader, then chunker", "reader, then node parser", "command load"})
)
def test_the_sites_name_as_context(route, tmp_path):
    is_chunker = route.startswith("command") or route in ("loader, chunks", "chunker", "node parser")
    mode = {} if is_chunker else {"mode": "chunks"}
    the_sites_name_leads_the_context(partial(ROUTES[route], **mode), tmp_path)


def test_every_block_has_its_role(tmp_path):
    blocks = ReadabilityLoader(saved(tmp_path, PAGE.encode()), "blocks", promos="flag").load()
    assert [block.metadata["role"] for block in blocks[-3:]] == [
        "subscribe",
        "content",
        promo_roles()[DISCLOSURE],
    ]


def with_role(role):
    return {SUBSCRIBE} | {text for text, its_role in promo_roles().items() if its_role == role}


@pytest.mark.slow
def test_a_langchain_store_filters_by_role(tmp_path):
    client = chromadb.PersistentClient(tmp_path / "store", chromadb.Settings(anonymized_telemetry=False))
    store = Chroma("pages", DeterministicFakeEmbedding(size=8), client=client)
    loader = ReadabilityLoader(saved(tmp_path, PAGE.encode()), "chunks", promos="flag")
    loader.sync(store, state=tmp_path / "state.db")
    found = store.similarity_search("ferry", filter={"role": "subscribe"})
    assert {document.page_content for document in found} == with_role("subscribe")


@pytest.mark.slow
def test_a_llamaindex_store_filters_by_role(tmp_path):
    index = VectorStoreIndex([], embed_model=(model := MockEmbedding(embed_dim=8)))
    reader = ReadabilityReader(mode="chunks", promos="flag")
    reader.sync(saved(tmp_path, PAGE.encode()), index, model, state=tmp_path / "state.db")
    filters = MetadataFilters(filters=[MetadataFilter(key="role", value="subscribe")])
    assert {hit.text for hit in index.as_retriever(filters=filters).retrieve("ferry")} == with_role(
        "subscribe"
    )


def test_a_file_saved_again_under_its_old_meta_is_read(tmp_path):
    path = saved(tmp_path, article("ferry", f"<p>{RUSSIAN}</p>" * 9, '<meta charset="iso-8859-1">').encode())
    for route in ("loader", "blob parser", "reader"):
        assert RUSSIAN in text_of(FROM_BYTES[route](path))
    for name in ("load", "explain"):
        assert RUSSIAN[:20] in CliRunner().invoke(main, [name, str(path)]).stdout
