"""The default engine on model-written pages. None of this wording is in the training texts."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from readability_loaders import extract
from tests.extraction.judge.pages import block_with, page
from tests.extraction.readability.prose import LEAD, MORE, STORY, TAIL, TEASER, paragraphs

SHAPES = ["<p>{}</p>", '<p class="note">{}</p>', '<div class="story"><p>{}</p></div>']

FINNISH = (
    "Porthenysin uuden aallonmurtajan rakentaminen alkoi maanantaina, lähes kaksi vuotta sen jälkeen, kun "
    "talvimyrsky repi vanhaan muuriin aukon ja nosti veden sataman mökkeihin.",
    "Insinöörit upottavat teräspaalut kallioon ja verhoavat ne graniitilla, jotta valmis "
    "aallonmurtaja näyttää "
    "samalta kuin vanha muuri ennen myrskyä.",
    "Kalastajat ovat purkaneet saaliinsa naapurikylässä, mutta he uskovat palaavansa satamaan ensi syksynä, "
    "kun aallonmurtaja suojaa veneitä jälleen.",
    "Maakunta maksaa korjauksesta kaksi kolmasosaa, ja loput rahat Porthenysin asukkaat keräsivät itse "
    "talvimyrskyn jälkeen sataman hyväksi.",
)
FINNISH_TAIL = (
    "Kun aallonmurtajan viimeinen graniittikivi on paikallaan, Porthenysin kalastajat "
    "sytyttävät sataman lyhdyn, "
    "joka sammui talvimyrskyssä."
)
FINNISH_PROMO = (
    "Tilaa uutiskirjeemme nyt, niin saat viikon parhaat jutut ilmaiseksi suoraan sähköpostiisi perjantaisin."
)


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize(("place", "own"), [("before", LEAD), ("after", TAIL)])
def test_in_the_same_place_and_shape_a_promo_goes_and_the_article_stays(shape, place, own):
    assert own in extract(page(**{place: shape.format(own)})).text
    assert extract(page(**{place: shape.format(TEASER)})).text == "\n\n".join(STORY)


def test_the_reason_for_a_promo_has_its_numbers():
    article = extract(page(after=f"<p>{TAIL}</p><p>{TEASER}</p>"))
    own, promo = (block_with(article, text).reason for text in (TAIL, TEASER))
    assert (own, promo) == ("sibling_article", "sibling_promo")
    assert promo.details["pitch"] > 0.5 > own.details["pitch"]
    assert promo.details["cohesion"] < own.details["cohesion"]


def test_a_promo_in_the_middle_goes():
    block = block_with(extract(page(story=STORY + MORE, amid=f"<p>{TEASER}</p>")), TEASER)
    assert (block.origin, block.verdict, block.reason) == ("primary", "drop", "pitch")


def test_a_promo_is_told_from_the_article_in_a_language_that_was_never_trained_on():
    finnish = {"story": FINNISH, "title": "Porthenys saa uuden aallonmurtajan", "lang": "fi"}
    assert FINNISH_TAIL in extract(page(after=f"<p>{FINNISH_TAIL}</p>", **finnish)).text
    assert FINNISH_PROMO not in extract(page(after=f"<p>{FINNISH_PROMO}</p>", **finnish)).text


def test_the_rest_of_an_article_after_an_advert_stays():
    advert = '<div class="ad"><a href="/ad">Cheap flights to the sun</a></div>'
    article = extract(page(after=f'{advert}<div class="story">{paragraphs(MORE[:2])}</div>'))
    assert article.text == "\n\n".join(STORY + MORE[:2])


def test_a_list_stays_whole_with_its_heading():
    items = [*MORE[:2], '<a href="/plans">Plans</a>']
    html = page(amid="<h2>Next</h2><ul>" + "".join(f"<li>{item}</li>" for item in items) + "</ul>")
    assert f"## Next\n\n- {MORE[0]}\n- {MORE[1]}\n- Plans\n" in extract(html).markdown


def test_a_heading_goes_with_its_dropped_section():
    links = "".join(f'<li><a href="/{n}">Ten best beaches, part {n}</a></li>' for n in range(5))
    assert extract(
        page(after=f'<h2>Around the coast</h2><ul class="related">{links}</ul>')
    ).text == "\n\n".join(STORY)


def test_a_dropped_block_says_what_it_is_inside():
    assert block_with(extract(page()), "Printed").reason.details["inside"] == "footer"


@pytest.mark.slow
def test_keep_threshold_trades_recall_for_precision():
    pages = [path.read_bytes() for path in (Path(__file__).parents[1] / "cases").glob("[a-d]*.html")]
    loose, usual, strict = (
        {line for html in pages for line in extract(html, keep_threshold=threshold).text.splitlines()}
        for threshold in (0.01, 0.5, 0.99)
    )
    assert loose >= usual > strict > set()


def test_confidence_is_lower_where_nothing_stands_out():
    scraps = "".join(f"<div><span>Item {n}</span> <a href='/{n}'>in stock today</a></div>" for n in range(30))
    assert extract(scraps).confidence < extract(page()).confidence <= 1


@pytest.mark.slow
def test_the_result_is_the_same_under_any_hash_seed():
    code = "import sys, readability_loaders as r; print(r.extract(sys.stdin.buffer.read()).blocks)"
    html = page(after=f"<p>{TEASER}</p>").encode()
    outputs = {
        subprocess.run(
            [sys.executable, "-c", code],
            input=html,
            env={**os.environ, "PYTHONHASHSEED": seed, "PYTHONUTF8": "1"},
            capture_output=True,
            check=True,
        ).stdout.decode()
        for seed in ("1", "2")
    }
    assert {output.strip() for output in outputs} == {str(extract(html).blocks)}


def test_a_highlighted_comment_is_not_a_readers_comment():
    code = '<pre><span class="comment"># sound the depth at every pile</span>\nsound(piles)</pre>'
    assert "# sound the depth" in extract(page(story=STORY + MORE, amid=code), "https://a.test/news/1").text


def test_a_dropped_block_outside_any_named_part_is_inside_nothing():
    block = block_with(extract(page(below='<div><a href="/top">Back to top</a></div>')), "Back to top")
    assert block.reason == "links" and "inside" not in block.reason.details


@pytest.mark.parametrize(
    "promo",
    [
        "Follow us on Twitter and Facebook for daily updates.",
        "If you enjoyed this article, please consider supporting our journalism with a donation.",
    ],
)
def test_a_promos_own_words_give_it_away_amid_the_article(promo):
    assert block_with(extract(page(amid=f"<p>{promo}</p>")), promo).reason.code == "pitch"
    assert promo in extract(page(amid=f"<p>{promo}</p>"), promo_threshold=0.99).text
