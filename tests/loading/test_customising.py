"""`metadata`, `process`, `sites`, `languages` and `RawPage` in detail. test_every_route.py has the routes."""

import json
import pickle
import re

import pytest
from click.testing import CliRunner
from langchain_core.documents import Document

from readability_loaders import Options, RawPage, ReadabilityError
from readability_loaders.cli import main
from readability_loaders.langchain import (
    ReadabilityChunker,
    ReadabilityLoader,
    ReadabilityTransformer,
    key_encoder,
)
from readability_loaders.llamaindex import ReadabilityReader
from readability_loaders.loading import Job
from readability_loaders.loading.description import digest_of
from tests.sources.pages import article, paragraph
from tests.steering_checks import PRODUCT, redact

PAGE = RawPage("https://docs.test/a", article("a"), metadata={"team": "ops"})
SMALL = {"max_tokens": 40, "tokenizer": lambda text: len(text.split())}


def load(sources=PAGE, mode="page", **settings):
    return ReadabilityLoader(sources, mode, **settings).load()


def ids(documents):
    return [document.id for document in documents]


def test_a_function_makes_metadata_from_the_pages_and_leaves_the_ids_alone():
    chunks = load(mode="chunks", **SMALL, metadata=lambda page: {"label": f"{page['team']}/{page['title']}"})
    assert len(chunks) > 1 and {chunk.metadata["label"] for chunk in chunks} == {"ops/Story a"}
    assert ids(chunks) == ids(load(mode="chunks", **SMALL))


def test_a_function_that_returns_our_keys_does_not_make_them_the_callers():
    page = RawPage("chair", article("chair", head=PRODUCT))
    assert key_encoder(load(page, metadata=lambda found: found)[0]) == key_encoder(load(page)[0])


def test_text_that_is_not_html_gets_metadata_and_is_processed_too():
    page = RawPage("a.md", "# Notes\n\nThe ferry is late.", media_type="text/markdown")
    (document,) = load(page, metadata={"tenant": "acme"}, process=redact)
    assert document.page_content.endswith("The [boat] is late.") and document.metadata["tenant"] == "acme"


@pytest.mark.parametrize("mode", ["blocks", "chunks"])
def test_ids_and_links_do_not_depend_on_what_process_removed(mode):
    def hide(text, metadata):
        return re.sub(r"\d{4}", "####", text)

    settings = {**SMALL, "text_fragments": True} if mode == "chunks" else {}
    first, second = (
        load(RawPage(PAGE.source, article("a").replace("Report", pin)), mode, process=hide, **settings)
        for pin in ("4821", "7730")
    )
    assert first == second and "4821" not in repr(first) and len(set(ids(first))) == len(first) > 1


def test_none_leaves_a_chunk_out_and_the_others_keep_their_ids():
    kept = load(mode="chunks", **SMALL, process=lambda text, _: None if "part 1" in text else text)
    every = load(mode="chunks", **SMALL)
    assert kept == [chunk for chunk in every if "part 1" not in chunk.page_content] != every


@pytest.mark.parametrize(
    ("settings", "cause", "message"),
    [
        ({"process": lambda text, _: None}, "no_content", "process left out"),
        ({"process": lambda text, _: 1 / 0}, "error", "ZeroDivisionError"),
        ({"process": lambda text, _: text.encode()}, "error", "must return a str or None, not bytes"),
        ({"metadata": lambda page: "acme"}, "error", "metadata must be a dict"),
    ],
)
def test_a_page_that_a_function_empties_or_fails_on_is_reported(settings, cause, message):
    loader = ReadabilityLoader(PAGE, on_error="skip", **settings)
    assert loader.load() == []
    assert [(failure.cause, message in failure.message) for failure in loader.failures] == [(cause, True)]


def test_a_page_in_hand_without_html_loses_no_other():
    loader = ReadabilityLoader([RawPage("draft", None), PAGE], on_error="skip")
    assert len(loader.load()) == 1 and "NoneType" in loader.failures[0].message


def test_a_page_in_hand_needs_text_for_its_source():
    with pytest.raises(ReadabilityError, match="source must be a str"):
        RawPage(7, "<p>Text.</p>")


def test_process_may_clear_the_metadata_in_a_transformer():
    transformer = ReadabilityTransformer(process=lambda text, metadata: metadata.clear() or text)
    assert [each.metadata for each in transformer.transform_documents([Document(article("a"))])] == [{}]


def test_a_chunker_edits_documents_that_were_extracted_earlier():
    chunker = ReadabilityChunker(**SMALL, process=redact, metadata={"tenant": "acme"})
    for chunks in (chunker.split_documents(load()), ReadabilityLoader(PAGE).load_and_split(chunker)):
        assert "[boat]" in repr(chunks) and "ferry" not in repr(chunks)
        assert {chunk.metadata["tenant"] for chunk in chunks} == {"acme"}


@pytest.mark.slow
def test_functions_reach_the_workers():
    settings = {"process": redact, "metadata": lambda page: {"n": page["title"]}, "skip_duplicates": True}
    pages = [RawPage(str(number), article(number % 3)) for number in range(6)]
    assert load(pages, workers=2, **settings) == load(pages, **settings) and len(load(pages, **settings)) == 3


@pytest.mark.parametrize(
    ("url", "applies"),
    [
        ("https://docs.test/a", True),
        ("http://WWW.Docs.test:8080/a", True),
        ("https://api.docs.test/a", False),
        ("https://other.test/docs.test", False),
    ],
)
def test_which_pages_are_a_sites(url, applies):
    (document,) = load(RawPage(url, article("a")), sites={"docs.test": Options(drop_patterns="part 1")})
    assert (paragraph("a", 1) not in document.page_content) == applies


@pytest.mark.parametrize(
    ("wanted", "declared", "is_kept"),
    [
        ("en", "en-GB", True),
        ("pt_BR", "pt", True),
        ("en-US", "en-GB", False),
        ("en", "", True),
        ("en", "de", False),
    ],
)
def test_which_languages_match(wanted, declared, is_kept):
    page = RawPage("a", article("a").replace("<html>", f'<html lang="{declared}">'))
    loader = ReadabilityLoader(page, languages=wanted)
    assert bool(loader.load()) == is_kept
    assert [failure.cause for failure in loader.failures] == ([] if is_kept else ["language"])


@pytest.mark.parametrize(
    ("wrong", "message"),
    [
        ({"metadata": "acme"}, "metadata must be a dict"),
        ({"process": "redact"}, "function of"),
        ({"languages": ["English"]}, "list of codes"),
        ({"sites": {"https://docs.test/": Options()}}, "bare hosts"),
        ({"sites": {"docs.test": Options(), "www.docs.test": Options()}}, "twice"),
        ({"sites": {"docs.test": {"link": True}}}, "docs.test.*Did you mean 'links'"),
    ],
)
def test_a_wrong_value_is_refused_before_any_page_is_read(wrong, message):
    with pytest.raises(ReadabilityError, match=message):
        Job(**wrong)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"[docs.test]\nlinks = true", "host in quotes"),
        (b"links = ", "cannot be read as TOML"),
        ('["docs.test"]'.encode("utf-16"), "in UTF-8"),
        (b'\xef\xbb\xbf["docs.test"]\r\nlinks = "yes"\r\n', "docs.test: links must be True or False"),
    ],
)
def test_a_wrong_sites_file_is_named_for_what_it_is(content, message, tmp_path):
    (path := tmp_path / "sites.toml").write_bytes(content)
    result = CliRunner().invoke(main, ["load", "page.html", "--sites", str(path)])
    assert result.exit_code == 2 and message in result.stderr


def test_a_component_saves_sites_and_metadata_and_refuses_to_forget_a_function():
    reader = ReadabilityReader(sites={"docs.test": Options(drop_patterns="part 1")}, metadata={"tenant": "a"})
    for copy in (
        ReadabilityReader.from_dict(json.loads(reader.to_json())),
        pickle.loads(pickle.dumps(reader)),
    ):
        assert copy.load_data(PAGE) == reader.load_data(PAGE) != ReadabilityReader().load_data(PAGE)
    with pytest.raises(ReadabilityError, match="pass process= again"):
        ReadabilityReader.from_dict(ReadabilityReader(process=redact).to_dict())


def test_a_functions_digest_follows_its_code_and_what_it_reads():
    def hiding(word):
        pattern = re.compile(word)
        return lambda text, _: pattern.sub("", text)

    assert digest_of(hiding("a")) == digest_of(hiding("a")) != digest_of(hiding("b"))
    assert digest_of(lambda text, _: text.lower()) != digest_of(lambda text, _: text.upper())
