"""Readability.js's behaviour on controlled pages, which the rules reproduce, and our default beside it."""

import lxml.html
import pytest
from bs4 import BeautifulSoup

from readability_loaders import extract, is_readerable
from tests.extraction.readability.prose import (
    LEAD,
    MORE,
    STORY,
    TEASER,
    TITLE,
    article,
    cut_to,
    document,
    linked,
    paragraphs,
)

AS_READABILITY = {"engine": "readability", "siblings": "keep"}

in_both_columns = pytest.mark.parametrize("options", [AS_READABILITY, {}], ids=["readability", "default"])


def kept(result):
    return [block.text for block in result.blocks if block.verdict != "drop"]


def block_of(result, text):
    (block,) = (block for block in result.blocks if block.text == text)
    return block


def with_teaser(text, link_length=0):
    return document(f'{article()}\n<p class="teaser-block">{linked(text, link_length)}</p>')


# A teaser beside the article

SENTENCE = "Sign up for our free newsletter and never miss a great deal."
LONG, SHORT, REFUSED = "gate_long_paragraph", "gate_short_sentence", "gate_refused"
TEASERS = [
    pytest.param(cut_to(TEASER + " Join.", 126), 0, LONG, id="link density 0"),
    pytest.param(cut_to(TEASER + " Join.", 126), 18, LONG, id="link density 0.143"),
    pytest.param(cut_to(TEASER + " Join.", 126), 35, REFUSED, id="link density 0.278"),
    pytest.param(cut_to(TEASER, 120), 29, LONG, id="link density 0.242"),
    pytest.param(cut_to(TEASER, 120), 30, REFUSED, id="link density 0.25"),
    pytest.param(SENTENCE, 0, SHORT, id="60 characters and a full stop"),
    pytest.param(SENTENCE[:-1], 0, REFUSED, id="59 characters and none"),
    pytest.param(SENTENCE, 5, REFUSED, id="a sentence with a link"),
    pytest.param(cut_to(TEASER, 79), 0, SHORT, id="79 characters"),
    pytest.param(cut_to(TEASER, 80), 0, REFUSED, id="80 characters"),
    pytest.param(cut_to(TEASER, 81), 0, LONG, id="81 characters"),
]


@pytest.mark.parametrize(("text", "link_length", "reason"), TEASERS)
def test_the_gate_flips_where_readability_does(text, link_length, reason):
    result = extract(with_teaser(text, link_length), **AS_READABILITY)
    teaser = block_of(result, text)
    leaks = reason != REFUSED
    assert kept(result) == [*STORY, *[text] * leaks]
    assert (text in result.text) == leaks
    assert teaser.origin == ("sibling" if leaks else "outside")
    assert teaser.reason == reason
    assert teaser.reason.details["length"] == len(text)
    assert teaser.reason.details.get("link_density", 0) == pytest.approx(link_length / len(text))


@pytest.mark.parametrize(("text", "link_length", "reason"), TEASERS)
def test_by_default_a_teaser_is_dropped_on_either_side_of_the_gate(text, link_length, reason):
    result = extract(with_teaser(text, link_length))
    assert kept(result) == list(STORY)
    assert text not in result.text
    assert block_of(result, text).origin == ("outside" if reason == REFUSED else "sibling")
    assert {block_of(result, paragraph).origin for paragraph in STORY} == {"primary"}


@pytest.mark.parametrize("engine", [{"engine": "readability"}, {}], ids=["readability", "default"])
@pytest.mark.parametrize(
    ("page", "option", "before", "after"),
    [
        (with_teaser(TEASER, 35), {"sibling_max_link_density": 0.3}, "outside", "sibling"),
        (with_teaser(TEASER, 18), {"sibling_max_link_density": 0.1}, "sibling", "outside"),
        (with_teaser(TEASER, 18), {"sibling_min_length": 200}, "sibling", "outside"),
        (with_teaser(SENTENCE[:-1]), {"sibling_min_length": 40}, "outside", "sibling"),
        (
            document(f"{article(texts=STORY + MORE)}<div>{paragraphs([TEASER, SENTENCE])}</div>"),
            {"sibling_score_ratio": 0.9},
            "sibling",
            "outside",
        ),
    ],
    ids=["more links", "fewer links", "longer", "shorter", "score ratio"],
)
def test_the_gate_can_be_tuned(engine, page, option, before, after):
    for options, origin in (({}, before), (option, after)):
        teaser = extract(page, siblings="keep", **engine, **options).blocks[-1]
        assert (teaser.origin, teaser.verdict) == (origin, "keep" if origin == "sibling" else "drop")


# What both keep and both drop

NAV = (
    '<nav class="site-menu"><ul><li><a href="/">Home</a></li><li><a href="/politics">Politics</a></li>'
    '<li><a href="/sport">Sport</a></li><li><a href="/culture">Culture</a></li></ul></nav>'
)
FURNISHED = document(f"""{NAV}
<div class="ad-banner"><p>Mattress sale: save up to half on every sprung model, this weekend only.</p></div>
{article()}
<div class="sidebar"><h3>Most read</h3>
  <p>Ten slow-cooker suppers for busy weeknights, from smoky chilli to a fragrant lentil and coconut dhal.</p>
</div>
<div class="comments"><h3>2 comments</h3>
  <div class="comment"><p>About time! My grandad reckoned they'd never get round to it, lol.</p></div>
  <div class="comment"><p>Typical waste of taxpayers' money, if you ask me. What about the potholes?</p></div>
</div>
<div class="footer"><p>Copyright 2024 Western Gazette Ltd. All rights reserved worldwide.</p></div>""")


@in_both_columns
def test_boilerplate_with_telling_classes_is_dropped(options):
    result = extract(FURNISHED, **options)
    assert kept(result) == list(STORY)
    assert result.text.split("\n\n") == list(STORY)


def story_of(length):
    """Paragraphs of this many characters in all."""
    texts = []
    for text in STORY + MORE:
        if length <= len(text):
            return [*texts, cut_to(text, length)]
        texts.append(text)
        length -= len(text)
    raise AssertionError("the story is too short")


@in_both_columns
@pytest.mark.parametrize("threshold", [200, 500, 1000])
@pytest.mark.parametrize("length", [120, 300, 499, 500, 900, 1500])
def test_a_clean_article_is_whole_at_any_threshold(options, threshold, length):
    texts = story_of(length)
    result = extract(document(article(texts=texts)), char_threshold=threshold, **options)
    assert result.has_content
    assert result.text.split("\n\n") == texts


BARE_DIVS = document(f'<div class="x1">{paragraphs(tag="div")}</div>')


@in_both_columns
def test_bare_divs_under_a_meaningless_class_are_whole(options):
    assert kept(extract(BARE_DIVS, **options)) == list(STORY)


CODE = "surge = tide + pressure_rise\nif surge > parapet:\n    close_flood_gate()"
CAPTION = "The breach at low water, seen from the lifeboat station."
SHORT_LINE = "Not everyone agrees."
STRUCTURED = document(
    article(
        texts=STORY[:2],
        inside=f"""<table><tr><th>Stage</th><th>Months</th><th>Cost</th></tr>
<tr><td>Piling</td><td>5</td><td>£1.2m</td></tr><tr><td>Facing</td><td>7</td><td>£0.9m</td></tr></table>
<p>{SHORT_LINE}</p><p>{STORY[2]}</p><pre>{CODE}</pre>
<figure><img src="breach.jpg" alt=""><figcaption>{CAPTION}</figcaption></figure><p>{STORY[3]}</p>""",
    )
)


@in_both_columns
def test_tables_code_captions_and_short_lines_are_kept(options):
    result = extract(STRUCTURED, **options)
    assert [block.text for block in result.blocks if block.verdict == "drop"] == [TITLE]
    for text in (*STORY, "Stage", "Piling", "£0.9m", SHORT_LINE, CODE, CAPTION):
        assert text in result.text


def emphasised(closing):
    return STORY[1].replace("steel piles into", f"<b>steel <i>piles{closing} into")


WELL_FORMED = document(article(texts=(STORY[0], emphasised("</i></b>"), *STORY[2:])))
MALFORMED = {
    "unclosed p": WELL_FORMED.replace("</p>", ""),
    "misnested b and i": WELL_FORMED.replace("</i></b>", "</b></i>"),
    "stray </div>": WELL_FORMED.replace("</p>", "</p></div>", 1),
}
MALFORMED["all three"] = MALFORMED["stray </div>"].replace("</i></b>", "</b></i>").replace("</p>", "")


@in_both_columns
@pytest.mark.parametrize("fault", MALFORMED)
def test_malformed_markup_reads_as_its_well_formed_twin(options, fault):
    result = extract(MALFORMED[fault], **options)
    assert kept(result) == list(STORY)
    assert result.text == extract(WELL_FORMED, **options).text


# Where we do better

NAV_ONLY = document(f"{NAV}<p>Nothing here just yet</p>")


def test_the_rules_take_a_nav_bar_for_the_article():
    blocks = extract(NAV_ONLY, **AS_READABILITY).blocks
    assert {block.origin for block in blocks} == {"primary"}


@in_both_columns
def test_a_nav_bar_and_four_words_have_no_content(options):
    result = extract(NAV_ONLY, **options)
    assert not result.has_content
    assert result.text == result.markdown == ""
    assert not is_readerable(NAV_ONLY, **options)


SHORT_PARAGRAPHS = (
    "Work on the new sea wall at Porthenys began on Monday, two years after a storm broke the old one.",
    "Engineers will sink steel piles into the bedrock and face them with salvaged granite.",
    "Fishing crews have been landing their catch six miles along the coast ever since.",
    "The county council is paying for two thirds of the repairs to the harbour.",
    "Divers found that the tide had scoured deep hollows beneath the slipway.",
    "Drilling will pause in May, while kittiwakes are nesting on the cliff.",
    "Forecasters expect such surges to arrive every decade by 2060.",
    "The parapet will therefore stand almost a metre higher than before.",
    "Lorries carrying stone will use the quarry lane rather than the high street.",
    "The harbourmaster hopes to relight the lantern on the pier next autumn.",
)
ONE_PARAGRAPH = cut_to(" ".join(STORY), 408)
UNDERRATED = {
    "only list items": (article(f"<ul>{paragraphs(tag='li')}</ul>", texts=()), STORY),
    "ten short paragraphs": (article(texts=SHORT_PARAGRAPHS), SHORT_PARAGRAPHS),
    "one paragraph of 408": (article(texts=[ONE_PARAGRAPH]), [ONE_PARAGRAPH]),
}


@in_both_columns
@pytest.mark.parametrize("shape", UNDERRATED)
def test_what_can_be_extracted_is_readerable(options, shape):
    body, texts = UNDERRATED[shape]
    page = document(body.replace("article>", "div>"))
    assert kept(extract(page, **options)) == list(texts)
    assert is_readerable(page, **options)


@in_both_columns
@pytest.mark.parametrize(
    ("parse", "serialise"),
    [(lxml.html.document_fromstring, lxml.html.tostring), (lambda html: BeautifulSoup(html, "lxml"), str)],
    ids=["lxml", "soup"],
)
def test_a_tree_can_be_extracted_twice(options, parse, serialise):
    tree = parse(FURNISHED)
    before = serialise(tree)
    first, second = extract(tree, **options), extract(tree, **options)
    assert kept(first) == list(STORY)
    assert (first.blocks, first.markdown) == (second.blocks, second.markdown)
    assert serialise(tree) == before


COMPETING = document(f"<main><h1>{TITLE}</h1><div>{paragraphs()}</div><div>{paragraphs(MORE)}</div></main>")


@in_both_columns
def test_two_competing_subtrees_are_both_kept(options):
    assert kept(extract(COMPETING, **options)) == [*STORY, *MORE]


WRAPPED_LEAD = document(
    f'<article><header><h1>{TITLE}</h1><div class="standfirst"><p>{LEAD}</p></div></header>'
    f'<div class="story-body">{paragraphs(STORY + MORE)}</div></article>'
)
PLACES = ("North quay", "Slipway", "Lifeboat station", "Fish market", "Pier head", "Boat sheds")
FINDINGS = ("cracked, leaning", "scoured, undercut", "sound, weathered", "loose, bulging", "split, sunken")
ROWS = [(place, f"Masonry {finding}, to be checked again") for place in PLACES for finding in FINDINGS]
BEFORE_A_TABLE = document(
    f"<article><h1>{TITLE}</h1><div><p>{STORY[0]}</p><p>{MORE[0]}</p></div>"
    "<div><h2>The survey</h2><table><thead><tr><th>Place</th><th>Survey finding</th></tr></thead><tbody>"
    + "".join(f"<tr>{paragraphs(row, 'td')}</tr>" for row in ROWS)
    + "</tbody></table></div></article>"
)


def test_readability_loses_a_lead_in_its_own_wrapper():
    assert kept(extract(WRAPPED_LEAD, **AS_READABILITY)) == [*STORY, *MORE]


def test_by_default_a_lead_in_its_own_wrapper_is_kept():
    assert kept(extract(WRAPPED_LEAD)) == [LEAD, *STORY, *MORE]


def test_readability_loses_prose_before_a_big_table():
    text = extract(BEFORE_A_TABLE, **AS_READABILITY).text
    assert all(finding in text for _, finding in ROWS)
    assert STORY[0] not in text
    assert MORE[0] not in text


def test_by_default_prose_before_a_big_table_is_kept():
    *prose, table = kept(extract(BEFORE_A_TABLE))
    assert prose == [STORY[0], MORE[0], "The survey"]
    assert all(finding in table for _, finding in ROWS)
