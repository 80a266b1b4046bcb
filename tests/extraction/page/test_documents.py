"""The structure of filings, laws and handbooks: styled headings, numbered provisions and diagrams."""

import pytest
from lxml import etree

from readability_loaders.extraction.page import flatten
from readability_loaders.extraction.parse import parse
from tests.extraction.render.rendering import markdown, views

PROSE = "The mill buys its grain from forty farms, and sells flour to bakers in three counties. " * 2
BODY = f"<p>{PROSE}</p>"


def headings(html):
    return [line for line in markdown(html).split("\n") if line.startswith("#")]


def texts(html):
    return list(flatten(parse(html)).texts)


@pytest.mark.parametrize(
    "line",
    [
        "<p><b>{} {}</b></p>",
        "<p align=center><font size=2><b>{}</b></font> <font size=2><b>{}</b></font></p>",
        '<div style="font:bold 10pt Times"><a name=x>{}&nbsp;&nbsp;{}</a></div>',
        "<style>.s1{{font-weight:700}}</style><div><span class=s1>{} {}</span></div>",
        '<div><span style="font-size:22pt">{} {}</span></div>',
        "<table><tr><td><b>{}</b></td><td><b>{}</b></td></tr></table>",
        "<table><tr><th>{}</th><th>{}</th></tr></table>",
        "<div><b>{}</b><span style='display:inline-block;width:2em'></span><b>{}</b></div>",
        f"<p><b>{{}} {{}}</b><br>{PROSE}</p>",
        "<table><tr><td></td><td></td></tr><tr><td>{}</td><td><p>{}</p></td></tr></table>",
    ],
)
def test_items_are_headings_below_their_part(line):
    items = line.format("Item 1.", "Business") + BODY + line.format("Item 1A.", "Risk Factors") + BODY
    assert headings(f"<p>PART I</p>{items}") == [
        "# PART I",
        "## Item 1. Business",
        "## Item 1A. Risk Factors",
    ]


@pytest.mark.parametrize("line", ["<p>{} <u>{}</u>.</p>" + BODY, "<p><b>{} {}.</b> " + PROSE + "</p>"])
def test_a_heading_that_ends_in_a_full_stop(line):
    html = line.format("Item 1.", "Business") + line.format("Item 2.", "Sale of Mills")
    assert headings(html) == ["# Item 1. Business.", "# Item 2. Sale of Mills."]
    assert texts(html)[1::2] == [PROSE.strip()] * 2


def test_a_link_to_the_contents_on_each_page_sets_no_level():
    page = f"<h5><a href=#top>Contents</a></h5><p><b>{{}}</b></p>{BODY}<hr class=page-break>"
    found = headings(page.format("Milling") + page.format("Sales"))
    assert found[1::2] == ["# Milling", "# Sales"]


def test_an_article_takes_its_title_even_among_heading_tags():
    html = f"<h2>Rules</h2><p>Article 1</p><p>Scope</p>{BODY}<p>Article 2</p>{BODY}"
    assert headings(html) == ["## Rules", "### Article 1 Scope", "### Article 2"]
    assert views(html).blocks[2].headings == ("Rules", "Article 1 Scope")


@pytest.mark.parametrize(
    "line",
    [
        "<p style='font-size:1.5em'>{}</p>",
        "<p style='font-size:140%'>{}</p>",
        "<p><font size=+1>{}</font></p>",
        "<p><big>{}</big></p>",
    ],
)
def test_a_line_that_is_larger_than_the_rest(line):
    assert headings(line.format("Milling") + BODY + line.format("Sales") + BODY) == ["# Milling", "# Sales"]


def test_an_item_may_link_back_to_the_contents():
    item = f"<p><a href=#top><b>Item {{}}. Mills</b></a></p>{BODY}"
    assert flatten(parse(item.format(1) + item.format(2))).heading_levels == {0: 1, 2: 1}


def test_levels_follow_the_look():
    big, small = '<p style="font-size:18pt">{}</p>', "<p><b>{}</b></p>"
    html = (
        big.format("Milling")
        + small.format("Stones")
        + BODY
        + "<p><u>Care</u></p>"
        + BODY
        + big.format("Sales")
    )
    assert headings(html + BODY) == ["# Milling", "## Stones", "### Care", "# Sales"]


def test_a_long_text_has_styled_headings_though_its_footer_has_tags():
    html = f"<p><b>Milling</b></p>{BODY * 30}<p><b>Sales</b></p>{BODY * 30}<h3>Contact</h3>"
    assert headings(html) == ["# Milling", "# Sales", "### Contact"]


@pytest.mark.parametrize(
    "html",
    [
        f"<p><b>Only one</b></p>{BODY}",
        f"<h2>Tagged</h2><p><b>One</b></p>{BODY}<p><b>Two</b></p>{BODY}",
        f"<p><b>Do not touch it.</b></p>{BODY}<p><b>You will need:</b></p>{BODY}",
        f"<p><b>Ann</b> Reed</p>{BODY}<p><b>Tom</b> Reed</p>{BODY}",
        f"<div style='font-weight:bold'><p>One</p>{BODY}<p>Two</p>{BODY}</div>",
        f"<p><a href=#a><b>Item 1. Business</b></a></p><p><a href=#b><b>Item 2. Mills</b></a></p>{BODY}",
        f"<p><b>Section 3 Mills</b> {PROSE}</p><p><b>Section 4 Sales</b> {PROSE}</p>",
        f"<p>Section 3. Every mill is inspected.</p>{BODY}<p>Section 4. Fines are doubled.</p>{BODY}",
        f"<div style='font-size:9pt'>{f'<p style=font-size:100%>One</p>{BODY}' * 2}</div>",
        f"<p><a href=#a>Item 1. Business</a></p><p><a href=#b>Item 2. Mills</a></p>{BODY}" * 2,
        f"<p>Section 3 applies to mills</p>{BODY}<p>Section 4 does not</p>{BODY}",
        f"{BODY}<p><b>Ann Reed</b></p><p>Director</p><p><b>Tom Reed</b></p><p>Clerk</p>",
    ],
)
def test_lines_that_are_no_headings(html):
    assert flatten(parse(html)).heading_levels == {}


def test_a_running_header_is_one_heading_at_most():
    page = f'<p><b>Notes to the accounts</b></p>{BODY}<hr style="page-break-after:always">'
    assert headings(f"<p><b>Accounts</b></p>{BODY}{page * 4}") == ["# Accounts", "# Notes to the accounts"]


FIRST, SECOND = (
    "has been inspected in the last ninety days by a fitter;",
    "is fitted with lights at the front and the back.",
)


@pytest.mark.parametrize(
    ("outer", "row"),
    [
        ("{}", "<table><tr><td><p>{}</p></td><td><p>{}</p></td></tr></table>"),
        ("<table>{}</table>", "<tr><td></td><td>{}</td><td>{}</td></tr>"),
        ("<dl>{}</dl>", "<dt>{}</dt><dd><div>{}</div></dd>"),
        ("{}", "<section><span class=num>{}</span><div class=content><p>{}</p></div></section>"),
        ("<div>{}</div>", "<div class=n>{}<br></div><div class=t>{}</div>"),
        ("{}", "<p><span class=no>{}</span><span class=text>{}</span></p>"),
        ("{}", "<p><span>{}</span>{}</p>"),
    ],
)
@pytest.mark.parametrize("marks", [("(a)", "(b)"), ("1.", "2."), ("(ii)", "(iii)")])
def test_a_number_stays_with_its_provision(outer, row, marks):
    html = outer.format(row.format(marks[0], FIRST) + row.format(marks[1], SECOND))
    expected = [f"{marks[0]} {FIRST}", f"{marks[1]} {SECOND}"]
    assert texts(html) == expected
    assert markdown(html).replace("\\", "").split("\n\n") == expected
    for block, mark in zip(views(html).blocks, marks, strict=True):
        (element,) = etree.HTML(html).xpath(block.xpath)
        assert mark in "".join(element.itertext()) and block.text[-20:] in "".join(element.itertext())


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("<sup>1</sup>the miller", "1 the miller"),
        ("<b>12</b>The miller", "12 The miller"),
        ("<sup>14</sup>C dating", "14C dating"),
        ("<b>2</b>nd place", "2nd place"),
        ("<b>T</b>he miller", "The miller"),
    ],
)
def test_a_number_that_opens_a_line_is_parted_from_a_word_only(html, text):
    assert texts(f"<p>{html}</p>") == [text]


def test_a_bare_letter_joins_where_it_counts_up():
    row = "<div><div>{}</div><div>{}</div></div>"
    assert texts(row.format("a", FIRST) + row.format("b", SECOND)) == [f"a {FIRST}", f"b {SECOND}"]


@pytest.mark.parametrize(("marks", "opening"), [("ab", "- (a) has"), ("ba", "1. (b) has")])
def test_items_that_number_themselves_get_no_second_number(marks, opening):
    items = "".join(f"<li><span>({mark})</span><div>{FIRST}</div></li>" for mark in marks)
    assert markdown(f"<ol>{items}</ol>").startswith(opening)


def test_numbers_of_two_levels_both_join():
    html = f"<div><b>2.</b><div><b>(iv)</b><p>{FIRST}</p></div></div>"
    assert texts(html) == [f"2. (iv) {FIRST}"]


@pytest.mark.parametrize(("name", "blocks"), [("para-num", 2), ("vote-count", 4), ("", 4)])
def test_a_bare_number_joins_only_where_it_is_named_as_one(name, blocks):
    row = '<div><div class="{}">{}</div><p>{}</p></div>'
    assert len(texts(row.format(name, 1, FIRST) + row.format(name, 2, SECOND))) == blocks


@pytest.mark.parametrize(
    "html",
    [
        f"<div><p>Reviews</p><p>(12)</p><p>{FIRST}</p></div>",
        f"<ul><li>1.</li><li>2.</li><li>{FIRST}</li></ul>",
        "<div><p>(3)</p><p>Reviews</p></div><p>Sort</p>",
    ],
)
def test_a_count_joins_nothing(html):
    assert len(texts(html)) == 3


@pytest.mark.parametrize(
    ("numbers", "blocks"), [("4.1 4.2 4.3", 3), ("4.2 4.1", 4), ("4.2 4.2 4.1", 6), ("4.5 4.7 4.6", 6)]
)
def test_ratings_are_not_the_numbers_of_clauses(numbers, blocks):
    html = "".join(f"<div><div>{number}</div><p>{FIRST}</p></div>" for number in numbers.split())
    assert len(texts(html)) == blocks


def test_a_number_that_the_caller_drops_stays_apart():
    page = flatten(parse(f"<div><span class=n>(a)</span><p>{FIRST}</p></div>"), set_apart=[".n"])
    assert list(page.texts) == ["(a)", FIRST]


def test_a_ranking_stays_a_table():
    assert texts("<table><tr><td>1.<td>Ayr<tr><td>2.<td>Oban</table>") == ["1.\tAyr\n2.\tOban"]


@pytest.mark.parametrize(
    "drawing",
    [
        "<g><title>a</title><text>Weigh the grain</text></g><g><title>b</title><text>Grind it</text></g>",
        '<text><tspan x="0">Weigh the</tspan><tspan x="0" dy="9">gr<tspan>ain</tspan></tspan></text>'
        "<text>Grind it</text>",
        "<switch><foreignObject><div>Weigh the<br>grain</div></foreignObject>"
        "<text>Weigh the...</text></switch>"
        "<foreignObject><p>Grind it</p></foreignObject><switch><g></g><text>Cannot display</text></switch>",
        "<style>a{fill:red}</style><defs><text>Unused</text></defs>"
        "<text>Weigh the grain</text><a><text>Grind it</text></a>",
    ],
)
def test_a_diagram_gives_its_labels(drawing):
    assert texts(f"<p>Before<svg>{drawing}</svg>after") == ["Before", "Weigh the grain\nGrind it", "after"]


LABELS = "<text>Weigh</text><text>Grind</text>"


@pytest.mark.parametrize(
    "svg",
    [
        "<svg><title>Search the site for a word</title><path/></svg>",
        "<svg><text>Mill</text></svg>",
        "<svg><text>1</text><text>2</text></svg>",
        f'<svg width="24">{LABELS}</svg>',
        f'<svg class="site-logo">{LABELS}</svg>',
        f'<svg aria-hidden="true">{LABELS}</svg>',
        f"<a href=/><svg>{LABELS}</svg></a>",
    ],
)
def test_an_icon_gives_no_words(svg):
    assert texts(f"<p>Before {svg} after") == ["Before after"]


@pytest.mark.parametrize("wrapper", ["<pre class=mermaid>{}</pre>", "<a href=large.svg>{}</a>"])
def test_a_diagram_in_a_listing_or_a_link(wrapper):
    assert texts(wrapper.format(f"<svg>{LABELS}<text>Sift</text></svg>")) == ["Weigh\nGrind\nSift"]


@pytest.mark.parametrize("hiding", ['display="none"', 'style="display:none"', 'class="off"'])
def test_a_hidden_label_is_hidden_text(hiding):
    page = flatten(
        parse(f"<style>.off{{display:none}}</style><svg>{LABELS}<g {hiding}><text>Obey</text></g></svg>")
    )
    assert (list(page.texts), [hidden.text for hidden in page.hidden]) == (["Weigh\nGrind"], ["Obey"])


def test_an_empty_date_fills_its_hole():
    assert texts(
        '<p>Due <time datetime="2026-03-31T09:00"></time>, or <time datetime="2027">later</time>.'
    ) == ["Due 2026-03-31, or later."]
