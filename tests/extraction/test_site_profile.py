"""A site's promo goes, and nothing that a site has good reason to repeat goes with it."""

import dataclasses
import json
import os
import pickle
import random
import subprocess
import sys
import tracemalloc

import numpy as np
import pytest
from bs4 import BeautifulSoup
from lxml import html as lxml_html

from readability_loaders.errors import ReadabilityError
from readability_loaders.extraction.page import flatten
from readability_loaders.extraction.parse import parse
from readability_loaders.extraction.pipeline import extract
from readability_loaders.extraction.site_profile import SiteProfile
from readability_loaders.options import Options

PROMO = "The full series, with maps and planting tables, is collected in the Orchard Almanac for this year."
FRUITS = ("Apple", "Pear", "Plum", "Quince", "Cherry", "Medlar")

# Written by the first release from `orchard()`. Every later one must read it, and match the same text.
STORED = """{"format": "readability-loaders site profile", "version": 1, "pages": 6, "blocks": [
{"text": "253dcf6f39afd2b8", "pages": 6, "title": "0000000000000000"},
{"text": "4b63939d26839e2f", "pages": 6, "title": "0000000000000000"},
{"text": "6e0c24cda07a5efe", "pages": 6, "title": "0000000000000000"}
]}"""


def paragraphs(fruit):
    return [
        f"{fruit} trees are best planted in late autumn, while the soil is warm, so that roots settle first.",
        f"Prune a young {fruit} lightly, take out crossing branches, and leave the leader for two years.",
        f"A ripe {fruit} comes away with a gentle twist, and keeps longest in a cool, dark and airy shed.",
    ]


def layout(title, main):
    return f"""<html><head><title>{title} | Orchard</title></head><body>
    <nav><a href="/">Home</a> <a href="/about">About</a></nav><main>{main}</main>
    <footer><p>Orchard is written by growers for growers, and has been since the first frost.</p></footer>
    </body></html>"""


def page(fruit, middle=f"<p>{PROMO}</p>", end="", headline=None):
    first, second, third = paragraphs(fruit)
    headline = headline or f"Growing the {fruit}"
    body = f"<h1>{headline}</h1><p>{first}</p><p>{second}</p>{middle}<p>{third}</p>{end}"
    return layout(headline, f"<article>{body}</article>")


def orchard(**parts):
    return [page(fruit, **parts) for fruit in FRUITS]


def dropped(profile, html):
    """What the profile takes from an engine that keeps the whole of <main>."""
    flat = flatten(parse(html))
    shares = profile.repeats(flat, flat.within(flat.tagged("main"))[flat.nodes])
    return [flat.texts[block] for block in np.flatnonzero(shares)]


@pytest.mark.parametrize("engine", ["learned", "readability"])
def test_a_repeated_block_goes_even_inside_the_article_of_an_unseen_page(engine):
    profile = SiteProfile.learn([*orchard()[:3], page("Fig", middle="")])
    assert PROMO in extract(page("Damson"), engine=engine).text
    article = extract(page("Damson"), engine=engine, site_profile=profile)
    assert article.text == "\n\n".join(paragraphs("Damson"))
    [block] = [block for block in article.blocks if block.text == PROMO]
    assert (block.verdict, block.reason) == ("drop", "site_repeat")
    assert block.reason.details == {"share_of_pages": 0.75}


def test_a_keep_selector_overrules_the_profile():
    pages = orchard(middle=f"<p id='note'>{PROMO}</p>")
    assert PROMO in extract(pages[0], site_profile=SiteProfile.learn(pages), keep_selectors=["#note"]).text


def test_a_promo_takes_its_box_with_it():
    pages = orchard(
        middle=f"<div><h3>Read on</h3><p>{PROMO}</p><ul><li>Maps</li></ul><a href=/b>Buy</a></div>"
    )
    assert dropped(SiteProfile.learn(pages), pages[0]) == ["Read on", PROMO, "Maps", "Buy"]


def test_a_promo_is_known_in_other_markup_case_and_spacing():
    variant = f"<blockquote><em>{PROMO.upper().replace(' ', '&nbsp; ')}</em></blockquote>"
    assert len(dropped(SiteProfile.learn(orchard()), page("Fig", middle=variant))) == 1


def test_a_promo_that_opens_every_page_is_learnt():
    pages = [html.replace("</h1>", f"</h1><p>{PROMO}</p>") for html in orchard(middle="")]
    assert dropped(SiteProfile.learn(pages), pages[0]) == [PROMO]


def test_a_site_with_one_title_for_all_pages_is_learnt():
    pages = orchard(headline="Orchard notes")
    assert dropped(SiteProfile.learn(pages), pages[0]) == [PROMO]


def test_a_short_chinese_promo_is_not_taken_for_a_label():
    promo = "订阅我们的果园周报，每周获取种植建议。"
    pages = orchard(middle=f"<p>{promo}</p>")
    assert dropped(SiteProfile.learn(pages), pages[0]) == [promo]


@pytest.mark.parametrize(
    "markup",
    [
        "<h2>Pests and diseases that you should look out for in the first year</h2>",
        "<pre>from orchard import calendar, planting, pruning, harvest</pre>",
        "<table><tr><th>Rootstock<th>Height in metres<tr><td>Dwarfing<td>2<tr><td>Very vigorous<td>6</table>",
        "<p>Returns:</p>",
        "<p>New in version 3.2.</p>",
        "<p>Before you start, make sure that you have all of the following:</p>",
        "<ul><li>A sharp pair of secateurs, cleaned with spirit between trees</li></ul>",
        "<dl><dt>depth</dt><dd><p>How deep to dig, in centimetres from the graft union.</p></dd></dl>",
    ],
)
def test_repeated_structure_stays(markup):
    pages = orchard(middle=f"{markup}<p>{PROMO}</p>")
    assert dropped(SiteProfile.learn(pages), pages[0]) == [PROMO]


def test_sentences_that_differ_only_in_figures_stay():
    pages = [
        page(fruit, middle=f"<p>The national collection held {40 + number} varieties at the last count.</p>")
        for number, fruit in enumerate(FRUITS)
    ]
    assert dropped(SiteProfile.learn(pages), pages[0]) == []


def comments(number):
    return "".join(
        f"<p>Reader {number}.{reply} tried this on clay, and reports that it took longer than hoped.</p>"
        for reply in range(12)
    )


VERSIONS = {
    "copies": lambda number: page("Apple"),
    "a counter": lambda number: page(
        "Apple", end=f"<p>Read {number} times since it was put up on 3 May.</p>"
    ),
    "print views": lambda number: page("Apple", headline=f"Print {'ABCDEF'[number]}: Apples"),
    "no headline": lambda number: page("Apple", end=f"<p>Printed at 9:0{number}</p>").replace("h1", "b"),
    "a revised lead": lambda number: page("Apple").replace("late autumn", f"week {40 + number}"),
    "pages of comments": lambda number: page(
        "Apple", end=comments(number), headline="Growing the Apple" + f", page {number}" * bool(number)
    ),
}


@pytest.mark.parametrize("version", VERSIONS.values(), ids=VERSIONS)
def test_versions_of_one_page_count_once(version):
    versions = [version(number) for number in range(6)]
    assert SiteProfile.learn(versions).pages == 1
    profile = SiteProfile.learn(versions + orchard()[1:4])
    assert [dropped(profile, html) for html in versions] == [[PROMO]] * 6


@pytest.mark.slow
def test_a_flood_of_copies_does_not_crowd_out_the_other_pages():
    flood = [VERSIONS["a counter"](number) for number in range(300)]
    assert SiteProfile.learn(flood + orchard()).pages == len(FRUITS)


@pytest.mark.parametrize("title", ["<h2><a href=/x>{}</a></h2>", "<div><a href=/x>{}</a></div>"])
def test_a_lead_quoted_on_index_pages_stays_in_its_article(title):
    def index(name):
        return layout(
            name,
            f"<h1>{name}</h1>"
            + "".join(
                f"<div>{title.format(f'Growing the {fruit}')}<p>3 May</p><p>{paragraphs(fruit)[0]}</p></div>"
                for fruit in ("Apple", f"{name} gage", f"{name} sloe")
            ),
        )

    indexes = [index(name) for name in ("Latest", "Autumn", "Trees", "Popular")]
    profile = SiteProfile.learn(indexes + orchard()[1:4])
    assert dropped(profile, page("Apple")) == [PROMO]
    assert dropped(profile, indexes[0]) == []


def test_a_lead_quoted_in_cards_without_titles_stays():
    def shelf(name):
        cards = "".join(
            f"<div><a href=/x><img src=x.jpg></a><b>£12</b><p class=summary>{paragraphs(fruit)[0]}</p></div>"
            for fruit in ("Apple", f"{name} gage", f"{name} sloe")
        )
        return layout(name, f"<h1>{name}</h1>{cards}")

    shelves = [shelf(name) for name in ("Latest", "Autumn", "Trees")]
    profile = SiteProfile.learn(shelves + orchard())
    assert dropped(profile, page("Apple")) == [PROMO]
    assert dropped(profile, shelves[0]) == []


def test_whole_articles_shown_on_archive_pages_stay_in_their_own():
    def archive(name):
        posts = "".join(
            f"<h2><a href=/x>Growing the {fruit}</a></h2><p>{'</p><p>'.join(paragraphs(fruit))}</p>"
            for fruit in ("Apple", f"{name} gage", f"{name} sloe")
        )
        return layout(name, f"<h1>{name}</h1>{posts}")

    archives = [archive(name) for name in ("Latest", "Autumn", "Trees")]
    profile = SiteProfile.learn(archives + orchard())
    assert dropped(profile, page("Apple")) == [PROMO]
    assert dropped(profile, archives[0]) == []


def test_the_page_whose_content_is_the_repeated_text_keeps_it():
    assert dropped(SiteProfile.learn(orchard()), layout("Almanac", f"<h1>Almanac</h1><p>{PROMO}</p>")) == []


def test_too_few_pages_or_too_small_a_share_drop_nothing():
    assert SiteProfile.learn([]).pages == 0
    assert dropped(SiteProfile.learn(orchard()[:2]), page("Apple")) == []
    others = [page(f"{one} {other}", middle="") for one in FRUITS for other in FRUITS]
    assert dropped(SiteProfile.learn(orchard()[:3] + others), page("Apple")) == []


def many_pages(count):
    return (page("".join(chr(97 + int(digit)) for digit in str(number))) for number in range(count))


@pytest.mark.slow
def test_order_does_not_matter_even_past_the_sample():
    pages = [*many_pages(90), *(version(number) for version in VERSIONS.values() for number in range(3))]
    profile = SiteProfile.learn(pages)
    assert dropped(profile, page("Fig")) == [PROMO]
    for seed in range(3):
        random.Random(seed).shuffle(pages)
        assert SiteProfile.learn(iter(pages)) == profile


@pytest.mark.slow
def test_memory_does_not_grow_with_the_site():
    def peak(count):
        tracemalloc.start()
        SiteProfile.learn(many_pages(count))
        size = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return size

    peak(3)
    assert peak(280) < 1.5 * peak(70)


@pytest.mark.slow
def test_another_hash_seed_learns_the_same_profile():
    program = (
        "import json, sys; from readability_loaders.extraction.site_profile import SiteProfile; "
        "print(json.dumps(SiteProfile.learn(json.load(sys.stdin)).to_dict()))"
    )
    output = subprocess.check_output(
        [sys.executable, "-c", program],
        input=json.dumps(orchard()).encode(),
        env={**os.environ, "PYTHONHASHSEED": "7"},
    )
    assert json.loads(output) == SiteProfile.learn(orchard()).to_dict()


@pytest.mark.parametrize(
    "convert", [str.encode, lxml_html.fromstring, lambda html: BeautifulSoup(html, "lxml")]
)
def test_it_learns_from_whatever_extract_takes(convert):
    assert SiteProfile.learn(map(convert, orchard())) == SiteProfile.learn(orchard())
    with pytest.raises(ReadabilityError, match="a list of pages"):
        SiteProfile.learn(convert(page("Apple")))


def test_a_bad_page_costs_only_itself():
    with pytest.warns(UserWarning, match="Page 1 is left out"):
        assert SiteProfile.learn([None, *orchard()]) == SiteProfile.learn(orchard())


def test_paths_are_refused(tmp_path):
    with pytest.raises(ReadabilityError, match="read_bytes"):
        SiteProfile.learn([tmp_path / "a.html"])


def test_it_is_a_frozen_value_that_survives_every_round_trip(tmp_path):
    profile = SiteProfile.learn(orchard())
    profile.save(tmp_path / "orchard.json")
    copies = {
        pickle.loads(pickle.dumps(profile)),
        SiteProfile.load(tmp_path / "orchard.json"),
        SiteProfile.from_dict(profile.to_dict()),
        Options(site_profile=str(tmp_path / "orchard.json")).site_profile,
    }
    assert copies == {profile}
    with pytest.raises(dataclasses.FrozenInstanceError):
        profile.pages = 1


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_profile_of_the_first_release_still_works(tmp_path, encoding):
    (tmp_path / "orchard.json").write_text(STORED, encoding, newline="\r\n")
    assert dropped(SiteProfile.load(tmp_path / "orchard.json"), page("Fig")) == [PROMO]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "not valid JSON"),
        (STORED[:-20], "not valid JSON"),
        ("[1]", "not a site profile"),
        ('{"version": 1}', "not a site profile"),
        (STORED.replace('"version": 1', '"version": 2'), "version 2.*Upgrade"),
        (STORED.replace('"blocks"', '"other"'), "damaged"),
        (STORED.replace('"pages": 6', '"pages": 0', 1), "damaged"),
        (STORED.replace('"text": "', '"text": "z'), "damaged"),
    ],
    ids=range(8),
)
def test_a_wrong_file_is_refused_by_name(tmp_path, content, message):
    (tmp_path / "orchard.json").write_text(content)
    with pytest.raises(ReadabilityError, match=f"orchard.json.*{message}"):
        SiteProfile.load(tmp_path / "orchard.json")


def test_a_missing_file_or_folder_is_named(tmp_path):
    with pytest.raises(ReadabilityError, match=r"Cannot read.*absent"):
        SiteProfile.load(tmp_path / "absent.json")
    with pytest.raises(ReadabilityError, match=r"Cannot write.*absent"):
        SiteProfile.learn([]).save(tmp_path / "absent" / "orchard.json")
