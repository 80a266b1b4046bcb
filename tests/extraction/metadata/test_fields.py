import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from readability_loaders.extraction.metadata import read_metadata
from readability_loaders.extraction.page import flatten
from tests.extraction.metadata.pages import H1, PROSE, URL, article, meta, page_of, read, script

TEXT_FIELDS = ("title", "site_name", "published", "modified", "excerpt", "language", "canonical_url", "image")


def test_an_empty_page_has_nothing():
    metadata = read_metadata(flatten([]), None)
    assert not any({**vars(metadata), "structured_data": metadata.structured_data.items()}.values())


def test_sources_name_exactly_the_fields_that_have_values():
    found = read(head=meta("description", "On tides."), attributes='lang="en"')
    assert found.sources == {"title": "headline", "excerpt": "meta", "language": "attribute"}


def test_references_are_followed_across_scripts():
    head = script({"@graph": [{"@type": ["Thing", "schema:NewsArticle"], "author": {"@id": "#ada"}}]})
    head += script([{"@type": "Person", "name": "Cy Ames"}, {"@id": "#ada", "name": {"@value": "Ada Pell"}}])
    assert read(head=head).authors == ("Ada Pell",)


def test_teasers_in_json_ld_are_other_pages():
    teasers = article(url="/neap", author="Cy Ames") + article(url="/ebb", author="Di Ames")
    assert read(head=teasers).authors == ()
    assert read(head=teasers + article(url=URL, author="Ada Pell")).authors == ("Ada Pell",)


@pytest.mark.parametrize(
    "text",
    [
        '//<![CDATA[\n{"@type": "Article", "author": "Ada Pell"}\n//]]>',
        '<!-- {"@type": "Article", "author": ["Ada Pell",],}; -->',
        '{"@type": "Article", "author": "Ada\nPell"}',
    ],
)
def test_json_ld_as_sites_write_it(text):
    assert read(head=script(text)).authors == ("Ada Pell",)


@pytest.mark.parametrize(
    "text",
    [
        "[" * 100_000,
        '{"@graph":' * 500 + "1" + "}" * 500,
        '{"@type": "Article", "datePublished": ' + "9" * 5000 + "}",
        '{"@type": "Question", "@id": "q", "author": {"@id": "q"}, "comment": {"@id": "q"}}',
        '{"@type": "Article", "author": {"name": []}, "headline": {"name": [[]]}, "url": "http://["}',
        "",
    ],
    ids=["deep", "deep graph", "huge number", "cycle", "empty lists", "empty"],
)
def test_broken_json_ld_loses_nothing_else(text):
    assert read(head=script(text) + meta("author", "Ada Pell")).authors == ("Ada Pell",)


KEYS = """@type @id @graph @value name headline author publisher image url mainEntity mainEntityOfPage
datePublished dateModified articleBody text comment description inLanguage givenName"""
VALUES = st.recursive(
    st.sampled_from(["Article", "Question", "Product", "WebSite", "#a", "\ud800\0&#x1b;", "2023-03-14", None])
    | st.integers()
    | st.text(max_size=12),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS.split()), inner),
    max_leaves=12,
)


@pytest.mark.slow
@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(st.dictionaries(st.sampled_from(KEYS.split()), VALUES), st.sampled_from(["Article", "Question"]))
def test_any_json_ld_gives_clean_values(entity, kind):
    found = read(PROSE, script(json.dumps({"@type": kind, **entity}).replace("<", "\\u003c")))
    for value in filter(None, [*found.authors, *(getattr(found, name) for name in TEXT_FIELDS)]):
        assert value == " ".join(value.encode().decode().split())
        assert min(value) >= " "
    for _, text in found.bodies:
        assert b"\0" not in text.encode()


PARTS = """<h1> </h1> <p> <time> <a/href="/author/a"> <b/class="author"> <i/class="date"> <br> <img> </b>
By Ada Pell , and | - ¦ ( ) 14.03.2023 Updated <title> </title>
<u/itemprop="author"> <u/itemprop="datePublished"> :"""


@pytest.mark.slow
@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(PARTS.split()), max_size=25))
def test_any_markup_gives_blocks_of_the_page(parts):
    page = page_of(" ".join(parts))
    found = read_metadata(page, URL)
    blocks = found.headline_blocks + found.byline_blocks
    assert len(set(blocks)) == len(blocks)
    assert set(blocks) <= set(range(len(page.texts)))


def test_values_are_plain_and_bounded():
    found = read(
        PROSE, article(headline="Salt &amp;amp; <b>sea</b>\u202e\x1b\n air", description="wave " * 9999)
    )
    assert found.title == "Salt & sea air"
    assert found.excerpt.endswith("wave")
    assert len(found.excerpt) <= 500


@pytest.mark.parametrize(
    ("entity", "texts"),
    [
        ({"@type": "Article", "articleBody": "<b>One</b>\nTwo", "description": "No"}, ["<b>One</b>\nTwo"]),
        ({"@type": "Article", "articleBody": "One", "comment": [{"text": "No"}]}, ["One"]),
        ({"@type": "Product", "description": "One"}, ["One"]),
        ({"@type": "WebPage", "description": "No"}, []),
        (
            {
                "@type": "DiscussionForumPosting",
                "text": "One",
                "comment": [{"text": "Two", "comment": {"text": "Three"}}, {"text": "Four"}],
            },
            ["One", "Two", "Three", "Four"],
        ),
        (
            {
                "@type": "QAPage",
                "mainEntity": {"@type": "Question", "text": "One", "acceptedAnswer": {"text": "Two"}},
            },
            ["One", "Two"],
        ),
    ],
)
def test_bodies(entity, texts):
    page = page_of(head=script(entity))
    assert read_metadata(page, URL).bodies == tuple((page.tagged("script")[0], text) for text in texts)


def test_a_long_thread_comes_whole_and_once_however_often_it_is_referred_to():
    replies = {"@id": "#replies", "comment": [{"text": f"Reply {number}"} for number in range(20_000)]}
    questions = [{"@type": "Question", "comment": {"@id": "#replies"}}] * 100
    assert len(read(head=script([{"@type": "QAPage"}, replies, *questions])).bodies) == 20_000


def test_urls_are_absolute_and_follow_the_base():
    found = read(
        head='<base href="/a/"><link rel="canonical" href="b?x=1&reg=2">' + meta("og:image", "c d.png")
    )
    assert found.base_url == "https://www.tidetables.example/a/"
    assert (found.canonical_url, found.image) == (
        f"{found.base_url}b?x=1&reg=2",
        f"{found.base_url}c%20d.png",
    )


@pytest.mark.parametrize(
    "target", ["javascript:alert(1)", "data:image/png;base64,AA", "http://[", "file:///a"]
)
def test_only_web_urls_are_given(target):
    found = read(
        head=f'<base href="{target}"><link rel="canonical" href="{target}">' + meta("og:image", target)
    )
    assert (found.base_url, found.canonical_url, found.image) == (URL, None, None)


@pytest.mark.parametrize(
    ("attributes", "head", "language", "direction"),
    [
        ('lang="EN_us" dir="LTR"', "", "en-US", "ltr"),
        ('xml:lang="zh-hant-tw"', "", "zh-Hant-TW", None),
        ('lang="{{ lang }}"', meta("og:locale", "fa_IR"), "fa-IR", "rtl"),
        ("", '<meta http-equiv="Content-Language" content="de, en">', "de", None),
        ('dir="sideways"', "", None, None),
    ],
)
def test_language_and_direction(attributes, head, language, direction):
    found = read(head=head, attributes=attributes)
    assert (found.language, found.direction) == (language, direction)


def test_the_direction_is_the_articles_own():
    assert read(f'<article dir="rtl">{H1}{PROSE}</article>', attributes='dir="ltr"').direction == "rtl"
