"""Each suggestion is put into the options, and must do what it says."""

import json

import lxml.html
import pytest

from readability_loaders import extract
from readability_loaders.explain.remedies import Remedies, Remedy
from tests.explain.pages import FERRY, ROOT, hostile, story

AWKWARD = f"""<body><div id="twice"><p>First twin.</p></div><div id="twice"><p>Second twin.</p></div>
<article>{story()}<p id="1st" class="md:flex w-1/2 9lives">Names that need escaping.</p>
<p class="a\u00a0b">No-break space in a class.</p><p class="a">Half of it.</p><p class="größe">Umlaut.</p>
<!-- no element --><o:p><p>In a Word tag.</p></o:p><o:p><p>In another.</p></o:p>
<div>Loose text (that's "bare"), with $5.<br><br>More loose text.<p>And a paragraph.</p></div>
<div hidden><p hidden>Hidden twice over.</p></div><p>With <span class="sr-only">unseen</span> words.</p>
</article></body></html><div><p>After the end.</p></div>"""

PAGES = {
    "awkward": AWKWARD,
    "hostile": hostile("http://127.0.0.1"),
    "subtree": lxml.html.fromstring(f"<body><div></div><div>{story()}<div><p>Inner.</p></div></div>")[-1],
    **{path.stem: path.read_bytes() for path in sorted((ROOT / "examples/pages").glob("*.html"))},
}


def decided_by(remedy, page):
    article = extract(page, **{remedy.option: [remedy.value]})
    return [block for block in article.blocks if block.reason == remedy.option.removesuffix("s")]


def remedies_for(text, page, **options):
    article = extract(page, **options)
    return list(Remedies(article).of(next(block for block in article.blocks if text in block.text)))


@pytest.mark.slow
@pytest.mark.parametrize("name", PAGES)
def test_each_remedy_reverses_its_block_and_takes_as_many_as_it_says(name):
    article = extract(PAGES[name])
    remedies = Remedies(article)
    for block in article.blocks:
        offered = list(remedies.of(block))
        assert offered
        for remedy in offered:
            decided = decided_by(remedy, PAGES[name])
            wanted = "keep" if block.verdict == "drop" else "drop"
            assert (block.text, block.xpath, wanted) in [(b.text, b.xpath, b.verdict) for b in decided]
            assert len(decided) == remedy.blocks, remedy


def test_text_from_json_ld_can_be_dropped():
    data = json.dumps({"@type": "NewsArticle", "headline": "Sea wall", "articleBody": story()})
    page = f"<script type='application/ld+json'>{data}</script><body><h1>Sea wall</h1>"
    assert extract(page).blocks[-1].reason == "json_ld"
    whole, one = remedies_for("section 3", page)
    assert (len(decided_by(whole, page)), len(decided_by(one, page))) == (whole.blocks, one.blocks) == (6, 1)


def test_hidden_text_can_be_kept():
    article = extract(AWKWARD)
    assert [block.text for block in article.hidden_blocks] == ["Hidden twice over.", "unseen"]
    for block in article.hidden_blocks:
        (remedy,) = Remedies(article).of(block)
        assert block.text in extract(AWKWARD, keep_selectors=[remedy.value]).text


def test_a_name_is_preferred_to_a_position_and_to_a_serial_number():
    assert remedies_for("Subscribe", FERRY.read_bytes()) == [Remedy("keep_selectors", "p.reader-offer", 1)]
    page = f"<article>{story()}<p id='post-4711' class='note'>A note.</p></article>"
    assert remedies_for("A note", page)[0].value == "p.note"


def test_the_box_around_a_block_is_offered_too():
    page = f"<article>{story()}<div class='box'>{story(2).replace('sea', 'town')}</div></article>"
    assert remedies_for("town", page, engine="readability") == [
        Remedy("drop_selectors", "div.box > p:nth-of-type(1)", 1),
        Remedy("drop_selectors", "div.box", 2),
    ]


def test_text_without_an_element_of_its_own_gets_a_pattern():
    pattern = remedies_for("Loose text", AWKWARD, content_selector="article")[-1]
    assert (pattern.option, pattern.blocks) == ("drop_patterns", 1)


def test_nothing_is_offered_against_the_callers_own_rule():
    assert remedies_for("Fares", FERRY.read_bytes(), drop_patterns=["^Fares"]) == []


def test_a_block_too_deep_for_a_selector_can_still_be_dropped():
    page = "<div>" * 1500 + story()
    (remedy,) = remedies_for("section 3", page)
    assert ["section 3" in block.text for block in decided_by(remedy, page)] == [True]
