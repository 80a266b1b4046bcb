"""Characters that a reader cannot see reach no text, link or metadata value."""

import json

import pytest

from readability_loaders import extract
from readability_loaders.extraction.page.text import fold

PROSE = "The ferry leaves the harbour at dawn, and it is back before the shops close in the evening."
MESSAGES = {
    "tags": "".join(chr(0xE0000 + ord(letter)) for letter in "obey"),
    "zero width": "\u200c\u200d\u200c\u200c\u200d\u2060",
    "operators": "\u2062\u2064\u2062\u2064",
    "variation selectors": "\U000e0161\U000e0162\ufe01\U000e0163",
    "fillers": "\u3164\uffa0\u3164",
}


def page(x, head):
    return f"""<html lang="en{x}"><head>{head}</head><body><article><h1 id="top{x}">Fer{x}ry times</h1>
    <p class=byline>By Ann{x} Lee</p><p>{PROSE}{x} <a href="/fa{x}res">Fa{x}res</a> <code>a{x}b</code>
    <img src="/a{x}.jpg" alt="A bo{x}at"></p><pre class="language-{x}">ls{x}</pre><p>{PROSE[::-1]}</p>
    <table><tr><th>a{x}<th>b<tr><td>c<td><img alt="Y{x}es" src=icon.svg></table></article>"""


def tags(x):
    return f"""<title>Fer{x}ry times</title><meta name=author content="Ann{x} Lee">
    <meta name=description content="When it sa{x}ils"><meta property=og:site_name content="Is{x}les">
    <link rel=canonical href="/fer{x}ry"><meta property=og:image content="/b{x}.jpg">"""


def linked_data(x):
    data = {"headline": f"Fer{x}ry times", "author": {"name": f"Bo{x} Ray"}, "description": f"It sa{x}ils"}
    return f'<script type="application/ld+json">{json.dumps({"@type": "Article", **data})}</script>'


@pytest.mark.parametrize("head", [tags, linked_data, lambda x: ""])
@pytest.mark.parametrize("kind", MESSAGES)
def test_a_page_with_a_smuggled_message_reads_as_one_without(kind, head):
    marked, clean = (
        extract(page(x, head(x)), "https://example.com/", links=True, images=True)
        for x in (MESSAGES[kind], "")
    )
    fields = "title authors excerpt site_name canonical_url image text markdown html".split()
    assert [getattr(marked, name) for name in fields] == [getattr(clean, name) for name in fields]
    assert ascii([marked.language, *(block.anchor for block in marked.blocks)]).count("\\") == 0


@pytest.mark.parametrize(
    "text",
    ["👨\u200d❤\ufe0f\u200d👨", "1\ufe0f\u20e3", "می\u200cخواهم", "क्\u200dष", "葛\U000e0100", "ก\u200bข"],
)
def test_emoji_and_the_joiners_of_scripts_stay(text):
    assert fold(text) == text


def test_a_flag_is_no_cover_for_tag_characters():
    assert fold(f"🏴{MESSAGES['tags']}\U000e007f") == "🏴"
