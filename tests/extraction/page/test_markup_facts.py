"""Facts that a page states by its markup, each in several of the ways in which sites write it."""

import json

import pytest
from lxml import etree

from readability_loaders import extract
from readability_loaders.extraction.page import flatten
from readability_loaders.extraction.parse import parse

PROSE = "The ferry leaves the harbour at dawn, and it is back before the shops close in the evening."
BODY = f"<p>One. {PROSE}</p><p>Two. {PROSE}</p><p>Three. {PROSE}</p>"


def texts(html):
    page = flatten(parse(html))
    for node in page.nodes:
        assert len(etree.HTML(html).xpath(page.outline.xpath(node))) == 1
    return page.texts


def sources(html):
    """The id of the element that each block's XPath finds."""
    page = flatten(parse(html))
    return [etree.HTML(html).xpath(page.outline.xpath(node))[0].get("id") for node in page.nodes]


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("<del>60</del><ins>30</ins>", "60 30"),
        ("$30<strike>$60</strike>", "$30 $60"),
        ('<span style="text-decoration:line-through">60€</span>30€', "60€ 30€"),
        ("<style>.o{text-decoration:line-through}</style><span class=o>60</span>30", "60 30"),
        ("<del>sixty</del><ins>thirty</ins>", "sixty thirty"),
        ("colo<del>u</del>r", "colour"),
        ('a <img alt="🚗" src=x.png> b', "a 🚗 b"),
        ('a <img class=emoji alt=":car:" src=/e/1f697.png> b', "a 🚗 b"),
        ('a <img class=smilies alt=":)" src=s.gif>', "a :)"),
        ('a <span class=emoji role=img aria-label="👍🏽"></span>', "a 👍🏽"),
        ('a <img alt="© Ann" src=x.png> b', "a b"),
        ("a <span>b<span role=tooltip>tip</span></span> c", "a b c"),
        ("a <a href=x>b</a><span class=hovercard>All about the letter b</span> c", "a b c"),
        ("a <span class=tooltip>b<span class=tooltip-text>tip</span></span> c", "a b c"),
        ('<i>a <span class=tooltip title="tip">words that have a tip</span></i>', "a words that have a tip"),
        ("a <span class=tooltip-text>plain words</span> c", "a plain words c"),
        ("a<embed hidden> b", "a b"),
    ],
)
def test_a_sentence_reads_as_it_is_shown(html, expected):
    assert texts(f"<p>{html}</p>") == [expected]


@pytest.mark.parametrize(
    "note",
    [
        "<label class=margin-toggle>⊕</label><span id=n class=sidenote>A note.</span>",
        "<span class=footnote><span id=n class=footnote-content>A note.</span></span>",
        "<small id=n role=note>A note.</small>",
    ],
)
def test_a_sidenote_follows_its_paragraph(note):
    html = f"<p id=a>Lanes were laid{note} by hand.</p><p id=b>Next.</p>"
    assert texts(html) == ["Lanes were laid by hand.", "A note.", "Next."]
    assert sources(html) == ["a", "n", "b"]


@pytest.mark.parametrize(
    "html",
    [
        "<ul role=tablist><li id=t role=tab>A<li id=u role=tab>B</ul>"
        "<div><div id=p role=tabpanel>a</div><div id=q role=tabpanel hidden>b</div></div>",
        "<div role=tablist><button id=t role=tab aria-controls=p>A</button>"
        "<button id=u role=tab aria-controls=q>B</button></div><pre id=p>a</pre><pre id=q hidden>b</pre>",
        "<div class=tabbed-labels><label id=t>A</label><label id=u>B</label></div>"
        "<div class=tabbed-content><p id=p class=tabbed-block>a<p id=q class=tabbed-block>b</div>",
        '<ul class="nav nav-tabs"><li id=t><a href=#p>A</a><li id=u><a href=#q>B</a></ul><p id=p>a<p id=q>b',
    ],
)
def test_a_tab_label_stands_before_its_panel(html):
    assert texts(html + "<p id=z>z") == ["A", "a", "B", "b", "z"]
    assert sources(html + "<p id=z>z") == ["t", "p", "u", "q", "z"]


def test_slots_are_filled_and_what_no_slot_takes_is_hidden():
    html = """<x-a><p id=c>c</p><template shadowrootmode=open><p id=a>a <slot name=s>no</slot></p>
        <slot></slot><p id=d><slot name=t>d</slot></p></template>
        <b slot=s>b</b><p slot=none>unseen</p></x-a><p id=e>e</p>"""
    assert texts(html) == ["a b", "c", "d", "e"]
    assert sources(html) == ["a", "c", "d", "e"]
    assert [part.text for part in flatten(parse(html)).hidden] == ["unseen"]


def test_a_frame_is_read_in_its_place_with_its_own_styles():
    inner = "<title>t</title><style>.x{display:none}</style><p>b</p><p class=x>no</p>c"
    html = f'<p id=a>a</p><iframe id=f srcdoc="{inner}"></iframe><iframe hidden srcdoc=no></iframe><p id=d>d'
    assert texts(html) == ["a", "b", "c", "d"]
    assert sources(html) == ["a", "f", "f", "d"]


@pytest.mark.parametrize(
    "html",
    [
        '<div style="white-space:pre-wrap">a\nb\n\nc</div>',
        "<div class=whitespace-pre-line><p>a\n<i>b\n\nc</i></p></div>",
        "<style>.poem{white-space: pre-line}</style><p class=poem>a\nb\n\nc</p>",
    ],
)
def test_line_ends_that_a_style_shows_are_kept(html):
    assert texts(html + "<p>d\ne</p>") == ["a\nb", "c", "d e"]


@pytest.mark.parametrize(
    "items",
    [
        "<li><input type=checkbox checked> a<li><input type=checkbox> b",
        "<li data-checked=true><label><input type=checkbox checked></label><p>a</p><li data-checked=false>b",
        "<li><i role=checkbox aria-checked=true></i>a<li><i role=checkbox aria-checked=false></i>b",
        "<ul class=inline-task-list><li class=checked>a<li>b</ul>",
        '<li><div class="checkbox checkbox-on"></div>a<li><div class="checkbox checkbox-off"></div>b',
    ],
)
def test_a_task_keeps_its_state(items):
    assert texts(f"<ul>{items}</ul>") == ["☑ a", "☐ b"]


def test_a_form_field_is_no_task():
    assert texts("<ul><li><input type=checkbox name=size value=9> a</ul>") == ["a"]


@pytest.mark.parametrize(
    ("icon", "expected"),
    [
        ("<svg><title>Yes</title></svg>", "Yes"),
        ('<svg aria-label="Not included"></svg>', "Not included"),
        ("<svg aria-hidden=true></svg><span class=sr-only>Included</span>", "Included"),
        ("<img src=a.png alt=No>", "No"),
        ('<i class="fa fa-check"></i>', "✓"),
        ('<i class="bi bi-x-lg"></i>', "✗"),
        ('<i class="bi bi-x"></i>', "✗"),
        ('<svg><use href="#icon-cross"></use></svg>', "✗"),
        ("<span class=material-icons>check_circle</span>", "✓"),
        ("<input type=checkbox checked disabled>", "☑"),
        ('<img src=a.jpg alt="The harbour">', ""),
        ('<div class="space-x-2 no-wrap"></div>', ""),
    ],
)
def test_an_icon_alone_in_a_cell_is_read(icon, expected):
    (table,) = texts(f"<table><tr><th>a<th>b<tr><td>c<td>{icon}</table>")
    assert table == f"a\tb\nc\t{expected}".strip()


def test_a_table_of_ticks_needs_no_header():
    rows = "<tr><td>Wifi<td><input type=checkbox checked><tr><td>Meals<td><input type=checkbox>"
    assert texts(f"<table>{rows}</table>") == ["Wifi\t☑\nMeals\t☐"]


def test_a_table_has_its_head_first_and_its_foot_last():
    html = "<table><tfoot><tr><td>e<td>f<tbody><tr><td>c<td>d</tbody><thead><tr><th>a<th>b</thead></table>"
    assert texts(html) == ["a\tb\nc\td\ne\tf"]


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (
            "<tr><td>int add <td>(<td>int <td><i>a</i>, <tr><td><td><td>int b<tr><td><td>)",
            ["int add(int a, int b)"],
        ),
        ("<tr><td><i>E</i> = mc<td>(1)<tr><td><p>F = ma</p><td>(2a)", ["E = mc (1)", "F = ma (2a)"]),
        ("<tr><td><math display=block alttext=x></math><td>(1)", ["x (1)"]),
        ("<tr><td>Rent<td>(1)<tr><td>Food<td>(2)", ["Rent\t(1)\nFood\t(2)"]),
    ],
)
def test_a_table_that_aligns_a_signature_or_equations_is_lines(rows, expected):
    assert texts(f"<table>{rows}</table>") == expected


@pytest.mark.parametrize(
    "html",
    [
        "<div class=fragment><div class=line>if a:</div>\n<div class=line>  <b>b</b></div></div>",
        "<div class=code-block><div>if a:</div><div>  b</div></div>",
        "<div><div class=code-line>if a:</div><div class=code-line><i>  </i>b</div></div>",
        '<div style="font-family:Consolas"><div>if a:</div><div>&nbsp; b</div></div>',
        "<pre><span>if</span> <span>a:</span><div>  b</div></pre>",
        "<pre><table><tr><td>if a:</td></tr></table>  b</pre>",
    ],
)
def test_code_with_an_element_for_each_line_is_one_block(html):
    assert texts(html) == ["if a:\n  b"]
    assert flatten(parse(html)).kinds == ["code"]


def test_a_poem_with_an_element_for_each_line_is_no_code():
    assert texts("<div class=poem><div class=line>a</div><div class=line>b</div></div>") == ["a", "b"]


def test_a_carousel_has_each_slide_once():
    slides = '<li class="slick-slide slick-cloned">b<li>a<li class=splide__slide aria-hidden=true>b'
    assert texts(f"<ul>{slides}</ul>") == ["a", "b"]


def test_an_unclosed_div_ends_with_its_aside():
    html = "<div><aside hidden><div>no</aside><p id=a>a</p></div><p id=b>b</p>"
    assert texts(html) == ["a", "b"]
    assert sources(html) == ["a", "b"]


def test_a_hidden_inline_element_hides_the_paragraph_in_it():
    assert texts("<b hidden><p>no</p></b><p>a</p>") == ["a"]


def test_a_page_without_a_body_tag_has_one_in_its_ancestry():
    block = extract(f"<title>Ferry</title><article>{BODY}</article>").blocks[0]
    assert [step.tag for step in block.ancestry] == ["html", "body", "article", "p"]
    assert block.xpath == "/html/head/article/p[1]"


@pytest.mark.parametrize(
    "html",
    [
        f"<div class=post-body style='opacity:0'>{BODY}</div>",
        f"<div id=x123 hidden>{BODY}</div><script>x123.style.display = 'block'</script>",
    ],
)
def test_a_body_that_waits_for_a_script_is_read(html):
    assert f"Three. {PROSE}" in texts(
        f"<h1>Ferry</h1><p>{PROSE} It is always on time, and never full.</p>{html}"
    )


RICH_TEXT = [
    {"_type": "block", "children": [{"_type": "span", "text": f"{word}. "}, {"_type": "span", "text": PROSE}]}
    for word in ("One", "Two", "Three")
]


@pytest.mark.parametrize(
    ("script", "state"),
    [
        ("<script type=application/json>{}</script>", {"title": "The ferry", "content": {"rendered": BODY}}),
        (
            "<script>window.__STATE__ = {};go()</script>",
            {"post": {"headline": "The ferry", "bodyHtml": BODY}},
        ),
        ("<script type=application/json>{}</script>", {"title": "The ferry", "body": RICH_TEXT}),
        ("<script type=application/json>{}</script>", [{"title": 1, "body": 2}, "The ferry", BODY]),
    ],
)
def test_an_article_that_is_only_in_the_state_of_an_app_is_read(script, state):
    page = "<div id=app></div>" + script.format(json.dumps(state))
    article = extract(f"<title>The ferry | News</title>{page}")
    assert article.text.split("\n\n") == [f"{word}. {PROSE}" for word in ("One", "Two", "Three")]
    assert not extract(f"<title>Another story</title>{page}").has_content
