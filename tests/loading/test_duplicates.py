import random

import pytest
from langchain_core.documents import Document

from readability_loaders import RawPage
from readability_loaders.langchain import ReadabilityLoader, ReadabilityTransformer
from readability_loaders.loading.duplicates import find_copies, signature_of
from tests.sources.pages import article


def prose(seed, words=400):
    return " ".join(f"w{number}" for number in random.Random(seed).choices(range(5000), k=words))


def page(path, text, **metadata):
    if "canonical_url" in metadata:
        metadata["canonical_url"] = f"https://docs.test{metadata['canonical_url']}"
    return signature_of(f"https://docs.test{path}", text, metadata)


def copies(*pages):
    return {copy[17:]: original[17:] for copy, original in find_copies(pages).items()}


@pytest.mark.parametrize(
    ("text", "is_copy"),
    [
        (prose(1).upper(), True),
        (f"Printed on Monday. {prose(1)}", True),
        (prose(1).replace(" ", "\n"), True),
        (f"{prose(1)} {prose(2, 150)}", False),
        (prose(2), False),
    ],
    ids=["case", "a line more", "spacing", "a section more", "another text"],
)
def test_how_near_a_copy_is(text, is_copy):
    assert copies(page("/a", prose(1)), page("/b", text)) == ({"/b": "/a"} if is_copy else {})


def test_text_without_spaces_is_compared_by_its_characters():
    text = "".join(map(chr, random.Random(0).choices(range(0x4E00, 0x5E00), k=600)))
    assert copies(page("/a", text), page("/b", f"印刷{text}"), page("/c", text[::-1])) == {"/b": "/a"}


def test_a_products_variants_are_not_copies():
    assert (
        copies(page("/red", prose(1), sku="R"), page("/blue", prose(1), sku="B", canonical_url="/red")) == {}
    )


@pytest.mark.parametrize(
    ("path", "metadata", "is_copy"),
    [
        ("/v1/guide", {"canonical_url": "/latest/guide"}, True),
        ("/v1/guide", {"canonical_url": "/absent/guide"}, False),
        ("/v1/guide", {"canonical_url": "/"}, False),
        ("/latest/guide?page=2", {"canonical_url": "/latest/guide"}, False),
        ("/latest/guide/page/2", {"canonical_url": "/latest/guide"}, False),
        ("/fr/guide", {"canonical_url": "/latest/guide", "language": "fr"}, False),
    ],
)
def test_which_canonical_links_count(path, metadata, is_copy):
    pages = (
        page(path, prose(1), **metadata),
        page("/latest/guide", prose(2), language="en"),
        page("/", prose(3)),
    )
    assert copies(*pages) == copies(*reversed(pages)) == ({path: "/latest/guide"} if is_copy else {})


def test_one_page_of_a_circle_of_canonical_links_stays():
    assert copies(page("/a", prose(1), canonical_url="/b"), page("/b", prose(2), canonical_url="/a")) == {
        "/b": "/a"
    }


def test_a_saved_old_version_gives_way_to_the_latest_that_comes_after_it(tmp_path):
    head = '<link rel="canonical" href="https://docs.test/latest/guide.html">'
    for version in ("1.0", "latest"):
        (tmp_path / version).mkdir()
        (tmp_path / version / "guide.html").write_text(article(version, head=head))
    loader = ReadabilityLoader(tmp_path, skip_duplicates=True)
    assert [document.metadata["title"] for document in loader.load()] == ["Story latest"]
    (failure,) = loader.failures
    assert (failure.cause, failure.skipped) == ("duplicate", True) and "latest" in failure.message


def test_pages_stream_while_no_canonical_link_names_another():
    pages = (RawPage(str(number), article(number)) for number in range(1000))
    next(ReadabilityLoader(pages, skip_duplicates=True).lazy_load())
    assert len(list(pages)) > 900


def test_documents_without_a_source_are_compared_too():
    transformer = ReadabilityTransformer(skip_duplicates=True)
    documents = transformer.transform_documents([Document(article(name)) for name in "aab"])
    assert [document.metadata["title"] for document in documents] == ["Story a", "Story b"]
