"""What the entry points take: the same for a type checker as at run time."""

import inspect
import json
import pickle
import subprocess
import sys
import warnings
from dataclasses import fields
from pathlib import Path

import pytest
from langchain_core.documents import Document
from langchain_core.documents.base import Blob
from llama_index.core import Document as LlamaDocument

import readability_loaders
from readability_loaders import Failure, Options, ReadabilityError, chunk, extract, is_readerable
from readability_loaders.keywords import OptionKeywords
from readability_loaders.langchain import (
    ReadabilityBlobParser,
    ReadabilityChunker,
    ReadabilityLoader,
    ReadabilityTool,
    ReadabilityTransformer,
)
from readability_loaders.llamaindex import (
    ReadabilityNodeParser,
    ReadabilityReader,
    ReadabilityToolSpec,
    ReadabilityTransform,
)
from readability_loaders.loading.aliases import ALIASES
from readability_loaders.loading.keywords import JobKeywords
from tests.settings import DEFAULTS
from tests.sources.server import serving

ROOT = Path(__file__).parents[1]
FERRY = ROOT / "examples/pages/news-ferry.html"
HTML = FERRY.read_text(encoding="utf-8")


@pytest.mark.slow
def test_mypy_passes_the_right_calls_and_refuses_the_wrong_ones():
    command = [sys.executable, "-m", "mypy", "--strict", "tests/typed_calls.py"]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert "1 source file" in result.stdout, result.stderr
    assert [line for line in result.stdout.splitlines() if line.startswith("tests/")] == []


def test_every_keyword_has_a_default_and_every_default_a_keyword():
    assert OptionKeywords.__annotations__.keys() == {field.name for field in fields(Options)}
    assert JobKeywords.__annotations__.keys() == {*DEFAULTS, *ALIASES, "options"}


@pytest.mark.parametrize(
    "entry", [chunk, ReadabilityLoader, ReadabilityBlobParser, ReadabilityTransformer, ReadabilityChunker]
)
def test_a_default_in_a_signature_is_the_records(entry):
    parameters = inspect.signature(entry).parameters
    spelt = {name: parameters[name].default for name in parameters.keys() & DEFAULTS.keys()}
    assert spelt and spelt == {name: DEFAULTS[name] for name in spelt}


def texts(documents):
    return "\n".join(getattr(each, "page_content", None) or each.text for each in documents)


def from_tool(read):
    with serving() as server:
        server.routes["/"] = HTML
        return read(server.url())


ROUTES = {
    "extract": lambda **given: extract(HTML, **given).markdown,
    "loader": lambda **given: texts(ReadabilityLoader(FERRY, **given).load()),
    "blob parser": lambda **given: texts(ReadabilityBlobParser(**given).parse(Blob.from_path(FERRY))),
    "transformer": lambda **given: texts(
        ReadabilityTransformer(**given).transform_documents([Document(HTML)])
    ),
    "chunker": lambda **given: texts(ReadabilityChunker(**given).split_documents([Document(HTML)])),
    "tool": lambda **given: from_tool(ReadabilityTool(allow_private=True, **given).invoke),
    "reader": lambda **given: texts(ReadabilityReader(**given).load_data(FERRY)),
    "transform": lambda **given: texts(ReadabilityTransform(**given)([LlamaDocument(text=HTML)])),
    "node parser": lambda **given: texts(ReadabilityNodeParser(**given)([LlamaDocument(text=HTML)])),
    "tool spec": lambda **given: from_tool(ReadabilityToolSpec(allow_private=True, **given).read_page),
}


@pytest.mark.slow
@pytest.mark.parametrize("route", ROUTES)
def test_options_are_taken_whole_and_a_field_beside_them_wins(route):
    read, only_the_footer = ROUTES[route], Options(content_selector="footer")
    lead = extract(HTML).text[:30]
    assert lead not in read(options=only_the_footer)
    assert lead in read(options=only_the_footer, content_selector=None)
    assert lead in read(options=None)
    with pytest.raises(ReadabilityError, match="must be an Options"):
        read(options={"links": True})


def test_is_readerable_takes_options_whole():
    assert is_readerable(HTML) and not is_readerable(HTML, options=Options(drop_patterns="."))


@pytest.mark.parametrize("component", [ReadabilityReader, ReadabilityTransform, ReadabilityNodeParser])
def test_a_component_saves_options_as_their_fields(component):
    whole, one_by_one = component(options=Options(links=True)), component(links=True)
    assert whole.to_dict() == one_by_one.to_dict() == pickle.loads(pickle.dumps(whole)).to_dict()


@pytest.mark.parametrize(
    ("adapter", "setting", "taker"),
    [
        (ReadabilityChunker, {"crawl_depth": 3}, "ReadabilityLoader"),
        (ReadabilityTransformer, {"encoding": "cp1251"}, "ReadabilityLoader"),
        (ReadabilityBlobParser, {"header_template": {"X-Key": "SECRET"}}, "ReadabilityLoader"),
        (ReadabilityNodeParser, {"crawl_depth": 3}, "ReadabilityReader"),
        (ReadabilityTransform, {"render": "auto"}, "ReadabilityReader"),
    ],
)
def test_a_setting_for_another_class_warns_at_the_callers_line(adapter, setting, taker):
    with pytest.warns(UserWarning) as caught:
        adapter(**setting)
    message = f"{min(setting)} has no effect on {adapter.__name__}. Pass it to {taker}."
    assert [(str(each.message), each.filename) for each in caught] == [(message, __file__)]


def test_a_setting_that_a_class_uses_is_quiet():
    with warnings.catch_warnings(action="error"):
        ReadabilityBlobParser("chunks", max_tokens=50, encoding="cp1251", include_types="md", headers=None)
        ReadabilityTransform(mode="chunks", max_tokens=50, workers=2, shown_keys="title")
        ReadabilityNodeParser(50, overlap=5, promos="flag", include_metadata=False)


@pytest.mark.parametrize("chunker", [ReadabilityChunker, ReadabilityNodeParser])
def test_a_chunker_tells_its_budget(chunker):
    given = chunker(max_tokens=99, overlap=9)
    assert (given.max_tokens, given.overlap, chunker().max_tokens) == (99, 9, 512)


@pytest.mark.slow
def test_failures_and_the_version_are_exported():
    loader = ReadabilityLoader("no-such-page.html", on_error="skip")
    assert loader.load() == [] and type(loader.failures[0]) is Failure
    printed = subprocess.check_output([sys.executable, "-m", "readability_loaders", "--version"], text=True)
    assert printed.split()[-1] == ReadabilityReader().release == readability_loaders.__version__


@pytest.mark.parametrize("engine", ["learned", "readability"])
@pytest.mark.parametrize("path", sorted(FERRY.parent.iterdir()), ids=lambda path: path.stem)
def test_an_article_as_a_dict_is_plain_json_with_every_public_attribute(path, engine):
    article = extract(path.read_bytes(), "https://site.test/page", engine=engine)
    data = article.to_dict()
    assert json.loads(json.dumps(data, allow_nan=False)) == data
    assert (data["markdown"], data["authors"]) == (article.markdown, list(article.authors))
    for record, values in [(article, data), *zip(article.blocks, data["blocks"], strict=True)]:
        assert values.keys() == {name for name in dir(record) if name[0] != "_"} - {"to_dict"} | {"details"}
    last, values = article.blocks[-1], data["blocks"][-1]
    assert (values["reason"], values["details"]) == (last.reason, last.reason.details)
    assert type(values["reason"]) is str and values["ancestry"] == list(map(str, last.ancestry))


def test_a_page_without_content_says_why_in_its_dict():
    data = extract("<html></html>").to_dict()
    assert (data["has_content"], data["reason"], data["blocks"]) == (False, "empty_page", [])
