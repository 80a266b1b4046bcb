import json
import pickle
import uuid
from dataclasses import replace

import lxml.html
import pytest

from readability_loaders import extract
from readability_loaders.documents import OutputShape, records_of
from readability_loaders.documents.ids import Ids
from readability_loaders.documents.keys import KEYS
from readability_loaders.documents.records import Record, index_key
from readability_loaders.errors import OptionError
from tests.documents.pages import EXAMPLES, PROMO, RULES, page, paragraph, words

MODES = ["page", "blocks", "chunks"]
URL = "https://example.com/marsh"
# Never update these: people's indexes hold ids made by the same recipes.
PINNED = [
    "29e870b3-1804-55fb-80d4-c8465f160f36",
    "888722b3-2b5c-5b57-8642-3422d9f400e7",
    "e785b12a-eb03-5f04-bd62-d3fc9a79a180",
    "4398b7e1-4675-5f5a-a350-da3804ff991f",
    "150a4dd4-b038-53a2-88e2-dcba01fd5783",
    "3c8da927-bc9c-5f7d-8ac4-278f878d5a60",
    "37a32d65-eab4-50a6-9ec0-6bc1e6c6992a",
]


def records(html=None, metadata=None, siblings="drop", **shape):
    article = extract(html or page(), siblings=siblings, **RULES)
    return records_of(article, URL, OutputShape(**{"max_tokens": 90, "tokenizer": words, **shape}), metadata)


def test_a_page_is_its_markdown_with_flat_metadata():
    (record,) = records()
    assert record.text == extract(page(), siblings="drop", **RULES).markdown
    assert record.metadata == {
        "source": URL,
        "title": "A winter on the marsh",
        "byline": "Ada Lindqvist",
        "site_name": "Marsh Post",
        "published": record.metadata["published"],
        "published_ts": 1709596800,
        "language": "en",
        "origin": "primary",
        "flagged": False,
        "ancestry": "body > div#page > article.story",
    }
    assert record.metadata["published"].startswith("2024-03-05")


def test_ids_are_pinned_for_ever():
    ids = Ids()
    page_id = ids.page(URL)
    assert [
        page_id,
        ids.flagged(page_id),
        ids.flagged(page_id),
        ids.block(page_id, "Größe"),
        ids.chunk(page_id, "Größe"),
        ids.chunk(page_id, "Größe"),
        index_key(Record(page_id, "Größe", {"title": "É", "flagged": False})),
    ] == PINNED


def test_records_take_their_ids_from_the_pinned_recipes():
    article, promo = records(siblings="flag")
    assert [article.id, promo.id] == PINNED[:2]
    block, chunk = records(mode="blocks")[0], records(mode="chunks")[0]
    assert block.id == Ids().block(article.id, block.text)
    assert chunk.id == Ids().chunk(article.id, chunk.text)


@pytest.mark.parametrize("mode", ["blocks", "chunks"])
def test_repeated_text_gets_distinct_ids(mode):
    html = f"<article>{''.join(f'<p>{paragraph(n % 2)}</p>' for n in range(12))}</article>"
    found = records(html, mode=mode, max_tokens=40)
    assert len({record.text for record in found}) < len(found)
    assert len({uuid.UUID(record.id) for record in found}) == len(found)


@pytest.mark.parametrize("format", ["markdown", "text"])
@pytest.mark.parametrize("mode", MODES)
def test_flagged_text_stands_alone_and_nothing_is_lost(mode, format):
    found = records(siblings="flag", mode=mode, format=format)
    assert [(r.text, r.metadata["origin"]) for r in found if r.metadata["flagged"]] == [(PROMO, "sibling")]
    article = extract(page(), siblings="flag", **RULES)
    assert " ".join(r.text for r in found).split() == getattr(article, format).split()


def test_flagged_runs_on_both_sides_leave_the_article_in_one_piece():
    html = page().replace("<article", f"<p>{paragraph(99)}</p><article")
    article, lead, promo = records(html, siblings="flag")
    assert (article.text, lead.text, promo.text) == (records()[0].text, paragraph(99), PROMO)
    assert promo.metadata["ancestry"] == "body > div#page > p.offer"


@pytest.mark.parametrize("format", ["markdown", "text"])
@pytest.mark.parametrize("mode", ["blocks", "chunks"])
def test_passages_carry_their_headings(mode, format):
    (found,) = [r for r in records(mode=mode, format=format) if paragraph(6) in r.text]
    assert found.metadata["headings"] == "Week 1"


@pytest.mark.parametrize("mode", MODES)
def test_positions_come_only_on_request_and_leave_ids_alone(mode):
    plain, placed = records(mode=mode), records(mode=mode, positions=True)
    assert not any(
        key in record.metadata
        for record in plain
        for key in ("xpath", "block_index", "chunk_index", "end_index")
    )
    assert [record.id for record in plain] == [record.id for record in placed]
    tree = lxml.html.fromstring(page())
    for record in placed:
        (element,) = tree.xpath(record.metadata["xpath"])
        assert record.text[-6:] in element.text_content()


def test_chunk_offsets_are_into_the_page_document():
    (whole,) = records()
    for index, record in enumerate(records(mode="chunks", positions=True)):
        metadata = record.metadata
        assert whole.text[metadata["start_index"] : metadata["end_index"]] == record.text
        assert metadata["chunk_index"] == index


@pytest.mark.parametrize("mode", ["blocks", "chunks"])
def test_a_line_at_the_top_changes_nothing_further_down(mode):
    assert records(page(top=paragraph(99)), mode=mode)[-4:] == records(mode=mode)[-4:]


def test_a_stated_description_is_kept():
    html = page().replace(
        "<title>", '<meta name="description" content="Three weeks of counting birds."><title>'
    )
    assert records(html)[0].metadata["description"] == "Three weeks of counting birds."


@pytest.mark.slow
@pytest.mark.parametrize("mode", MODES)
def test_metadata_is_flat_and_documented(mode):
    manual = (EXAMPLES.parents[1] / "docs" / "metadata-keys.md").read_text(encoding="utf-8")
    shape = OutputShape(mode=mode, positions=True, tokenizer=words, text_fragments=True)
    for path in EXAMPLES.iterdir():
        for record in records_of(extract(path.read_bytes(), URL, images=True), str(path), shape):
            assert {type(value) for value in record.metadata.values()} <= {str, int, bool}
            assert "" not in record.metadata.values()
            assert set(record.metadata) <= set(KEYS)
    assert [key for key in KEYS if f"`{key}`" not in manual] == []


def test_metadata_is_bounded():
    long = "word " * 20_000
    html = page().replace("Week 1", long).replace("story", " ".join(["wide" * 9] * 999))
    article = extract(html, **RULES)
    article = replace(
        article, title=long, authors=(long,), site_name=long, url=URL + "x" * 9999, language=long
    )
    for record in records_of(article, URL, OutputShape(mode="blocks")):
        assert len(json.dumps(record.metadata)) < 4000


@pytest.mark.parametrize(
    ("published", "seconds"),
    [
        ("1970-01-02", 86400),
        ("1970-01-01T02:00:00+01:00", 3600),
        ("1970-01-01T02:00:00", 7200),
        ("1970-02", 31 * 86400),
        ("1970", 0),
        (None, None),
    ],
)
def test_published_ts_does_not_depend_on_the_machine(published, seconds):
    article = replace(extract(page(), **RULES), published=published)
    assert records_of(article, URL, OutputShape())[0].metadata.get("published_ts") == seconds


def test_the_final_url_stands_beside_the_source_without_credentials():
    (record,) = records_of(
        extract(page(), "https://ada:secret@example.org/moved", **RULES), URL, OutputShape()
    )
    assert (record.metadata["source"], record.metadata["url"]) == (URL, "https://example.org/moved")
    assert record.id == PINNED[0]


def test_a_file_name_that_is_not_utf8_can_be_stored():
    (record,) = records_of(extract(page(), **RULES), "caf\udce9.html", OutputShape())
    assert record.metadata["source"].encode() == rb"caf\udce9.html"


def test_the_callers_metadata_wins_but_cannot_blank_a_value_or_clear_a_flag():
    given = {"title": "Mine", "language": None, "byline": "", "flagged": False, "tags": ["a"], "gone": None}
    article, promo = records(metadata=given, siblings="flag")
    assert [promo.metadata[key] for key in given if key != "gone"] == [
        "Mine",
        "en",
        "Ada Lindqvist",
        True,
        ["a"],
    ]
    assert "gone" not in promo.metadata
    article.metadata["tags"].append("b")
    assert given["tags"] == promo.metadata["tags"] == ["a"]


@pytest.mark.parametrize("mode", MODES)
def test_a_page_without_content_gives_nothing(mode):
    assert records("<html><body></body></html>", mode=mode) == []


@pytest.mark.parametrize(
    "wrong",
    [{"mode": "pages"}, {"format": "html"}, {"positions": "yes"}, {"max_tokens": 0}, {"overlap": 512}],
)
def test_a_shape_is_validated(wrong):
    with pytest.raises(OptionError, match=next(iter(wrong))):
        OutputShape(**wrong)


def test_a_shape_pickles():
    shape = OutputShape(mode="chunks", tokenizer=words)
    assert pickle.loads(pickle.dumps(shape)) == shape
