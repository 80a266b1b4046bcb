"""The table of keys decides what is embedded and what is keyed."""

from dataclasses import fields, replace

import pytest
from llama_index.core import Document
from llama_index.core.schema import MetadataMode

from readability_loaders import extract
from readability_loaders.documents import Record, keys
from readability_loaders.documents.records import index_key
from readability_loaders.llamaindex import ReadabilityNodeParser, ReadabilityReader, ReadabilityTransform
from readability_loaders.loading import Job
from readability_loaders.sources import RawPage
from tests.sources.pages import article

PAGE = RawPage("https://shop.test/a", article("a"))
NEW = ("price", "currency", "sku", "brand", "availability", "breadcrumbs", "next_url")


def shown(nodes):
    assert nodes
    return {node.get_metadata_str(mode) for node in nodes for mode in (MetadataMode.EMBED, MetadataMode.LLM)}


def every_route(own):
    held = [Document(text=PAGE.html, metadata=own)]
    pages = ReadabilityReader().load_data(PAGE, extra_info=own)
    extracted = ReadabilityTransform()(held)
    parser = ReadabilityNodeParser()
    return [*pages, *extracted, *parser(held), *parser(pages), *parser(extracted)]


@pytest.mark.parametrize("name", ["brand", "not_in_the_table"])
def test_a_key_of_ours_is_not_embedded_even_if_the_table_lacks_it(monkeypatch, name):
    found = keys.page_metadata
    monkeypatch.setattr(keys, "page_metadata", lambda *given: {**found(*given), name: "Oak"})
    nodes = every_route({})
    assert {node.metadata[name] for node in nodes} == {"Oak"} and shown(nodes) == {""}


def test_the_table_has_every_key_that_is_read_from_a_page():
    article = extract(PAGE.html)
    texts = {field.name: "https://shop.test/a" for field in fields(article) if field.type == str | None}
    emitted = keys.page_metadata(replace(article, **texts), "a")
    assert "sku" in emitted and emitted.keys() <= set(keys.PAGE_KEYS)


def test_a_callers_own_brand_is_embedded_as_it_was_before_we_had_one():
    assert shown(every_route({"brand": "Elm"})) == {"brand: Elm"}


@pytest.mark.parametrize("name", NEW)
def test_our_value_of_a_new_key_is_not_keyed_but_the_callers_is(name):
    (record,) = Job().records(PAGE)
    assert index_key(replace(record, metadata={**record.metadata, name: "1"})) == index_key(record)
    (own,) = Job().records(PAGE, metadata={name: "1"})
    assert index_key(own) != index_key(record)


def test_a_callers_price_gives_the_key_that_release_0_2_0_gave():
    metadata = {"flagged": False, "ancestry": "body", **keys.merged({"sku": "ours"}, {"price": 5})}
    assert index_key(Record("id", "Text.", metadata)) == "b8e76a03-b3a5-5028-ac52-63ba2cacd208"
