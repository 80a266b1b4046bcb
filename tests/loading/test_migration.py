import asyncio

import pytest
from langchain_core.documents import Document
from llama_index.core import Document as LlamaDocument

from readability_loaders.errors import OptionError
from readability_loaders.langchain import ReadabilityChunker, ReadabilityLoader, ReadabilityTransformer
from readability_loaders.llamaindex import ReadabilityNodeParser, ReadabilityReader, ReadabilityTransform
from readability_loaders.loading import Job
from tests.sources.pages import article

URL = "https://site.test/story"
RAW = article("a").replace("Story a</title>", "\n Story a | Salt &amp; Sea</title>")


@pytest.mark.slow
def test_the_reader_takes_urls_by_keyword(server):
    server.routes["/"] = RAW
    reader, urls = ReadabilityReader(allow_private=True), [server.url()]
    (document,) = reader.load_data(urls=urls)
    assert [document] == asyncio.run(reader.aload_data(urls=urls)) == reader.load_data(urls)
    with pytest.raises(OptionError, match="not both"):
        reader.load_data(urls, urls=urls)


def test_get_text_separator_and_no_timeout_are_accepted(server):
    server.routes["/"] = RAW
    assert ReadabilityLoader(server.url(), allow_private=True, timeout=None, get_text_separator=" ").load()
    assert Job(timeout=None).source_settings.timeout == 86_400
    assert Job(timeout=None, requests_kwargs={"timeout": 3}).source_settings.timeout == 3


@pytest.mark.slow
def test_settings_that_are_set_after_construction_count(server):
    server.routes["/"] = RAW
    loader = ReadabilityLoader([server.url(), server.url("/gone")], allow_private=True, concurrency=1)
    loader.continue_on_failure = True
    loader.requests_kwargs["headers"] = {"X-Key": "one"}
    loader.load()
    loader.requests_kwargs = {"headers": {"X-Key": "two"}}
    asyncio.run(loader.aload())
    assert [request.headers["x-key"] for request in server.seen] == ["one", "one", "two", "two"]
    loader.requests_kwargs = {"stream": True}
    with pytest.raises(OptionError, match="cannot take 'stream'"):
        loader.load()


def in_langchain(step):
    return lambda html, metadata: step().transform_documents([Document(html, metadata=metadata)])[0].metadata


def in_llamaindex(step):
    return lambda html, metadata: step()([LlamaDocument(text=html, metadata=metadata)])[0].metadata


@pytest.mark.slow
@pytest.mark.parametrize(
    "route",
    [
        *map(in_langchain, (ReadabilityTransformer, ReadabilityChunker)),
        *map(in_llamaindex, (ReadabilityTransform, ReadabilityNodeParser)),
    ],
)
def test_other_loaders_raw_metadata_gives_way_but_the_callers_own_does_not(route):
    theirs = {
        "Source": URL,
        "title": "\n Story a | Salt & Sea",
        "language": "No language found.",
        "description": "No description found.",
    }
    assert route(RAW, theirs) == {**route(RAW, {"source": URL}), "Source": URL}
    assert route(RAW, theirs)["title"] == "Story a"
    tagged = RAW.replace("<html>", '<html class="js" lang="en_us">')
    assert route(tagged, {"language": "en_us"})["language"] == route(tagged, {})["language"] != "en_us"
    mine = {"title": "My name for it", "language": "fr"}
    assert mine.items() <= route(tagged, mine).items()


def test_link_regex_is_refused_with_advice():
    with pytest.raises(ValueError, match="Links come from"):
        ReadabilityLoader("a", link_regex='href="(.*?)"')
