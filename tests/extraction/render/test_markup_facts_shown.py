"""Facts that Markdown loses if only tags are read: emphasis by style, list marks and stacked headers."""

import pytest

from tests.extraction.render.rendering import markdown, read_back, views


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        (
            '<p>a <span style="font-weight:700">b</span> <span style="font: italic 1em x">c</span>',
            "a **b** *c*",
        ),
        (
            "<style>.c1{font-weight:bold}.c2{font-style:italic}</style><p>a <span class='c1 c2'>b</span>",
            "a ***b***",
        ),
        ('<p>a <span class="font-bold">b</span> <span class="line-through">9</span> 8', "a **b** ~~9~~ 8"),
        ('<b style="font-weight:normal"><p>a <b>b</b></p><p>c</p></b>', "a **b**\n\nc"),
        ('<p><i>a <span style="font-style:normal">b</span> c</i>', "*a* b *c*"),
        ('<p>a <span class=bold style="font-weight:400">b</span>', "a b"),
        ('<div style="font-weight:600"><p>a</p><p>b</p></div>', "a\n\nb"),
        ("<style>@media print{.x{font-weight:700}}</style><p>a <span class=x>b</span>", "a b"),
        ('<h2><span style="font-weight:700">a</span></h2>', "## a"),
        ('<p><span style="text-decoration:line-through">£18</span>£12', "~~£18~~ £12"),
        ("<p>colo<del>u</del>r", "colo~~u~~r"),
    ],
)
def test_emphasis_is_what_the_reader_sees(html, expected):
    assert markdown(html) == expected


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("<ol type=a start=26><li>x<li>y</ol>", "- z. x\n- aa. y"),
        ("<ol type=I><li>x<li value=14>y</ol>", "- I. x\n- XIV. y"),
        ('<ol style="list-style:lower-roman" reversed><li>x<li>y</ol>', "- ii. x\n- i. y"),
        ('<ul style="list-style-type:upper-alpha"><li>x<li>y</ul>', "- A. x\n- B. y"),
        ("<ol class=loweralpha><li>x</ol>", "- a. x"),
        (
            "<style>ol ol{list-style:lower-alpha}</style><ol><li>x<ol><li>y</ol><li>z</ol>",
            "1. x\n   - a. y\n2. z",
        ),
        ("<ol type=a start=0><li>x</ol>", "- 0\\. x"),
    ],
)
def test_an_item_keeps_its_letter(html, expected):
    assert markdown(html) == expected


def test_a_lettered_item_may_begin_with_code_or_a_list():
    page = read_back("<ol type=a><li><pre>&lt;b>\nx</pre><li><ol start=3><li>y</ol></ol>")
    assert page.xpath("ul/li/p/text()") == ["a.", "b."]
    assert page.xpath("ul/li/pre/code/text() | ul/li/ol[@start=3]/li/text()") == ["<b>\nx\n", "y"]


def test_html_keeps_the_type_of_a_list():
    assert views("<ol type=i start=2><li>x</ol>").html.startswith('<ol type="i" start="2">')


@pytest.mark.parametrize(
    ("head", "expected"),
    [
        ("<thead><tr><th rowspan=2>R<th colspan=2>S<tr><th>a<th>b</thead>", ["R", "S a", "S b"]),
        ("<tr><th><th colspan=2>S<tr><td></td><th>a<th>b", [None, "S a", "S b"]),
        ("<tr><td colspan=2><b>S</b><td rowspan=2><b>T</b><tr><td><b>a</b><td><b>b</b>", ["S a", "S b", "T"]),
        ("<thead><tr><td>R<td>Mass<td>Span<tr><td><td>kg<td>m</thead>", ["R", "Mass kg", "Span m"]),
        ("<tr><th colspan=3>All<tr><th>R<th colspan=2>S<tr><th>r<th>a<th>b", ["All R r", "S a", "S b"]),
    ],
)
def test_the_rows_of_a_header_name_each_column_together(head, expected):
    table = read_back(f"<table>{head}<tr><td>1<td>2<td>3</table>")
    assert [cell.text for cell in table.iter("th")] == expected
    assert [cell.text for cell in table.iter("td")] == ["1", "2", "3"]


@pytest.mark.parametrize(
    "url",
    [
        "https://a.test/_b_/c",
        "https://a.test/~b/~c",
        "http://a.test/*b*?c&copy;d",
        "https://a.test/__init__.py",
    ],
)
@pytest.mark.parametrize(
    "around", ["<p>See {}.", "<p><b>See</b> {}.", "<h2>See {}.", "<table><tr><th>See {}.<th>"]
)
def test_a_bare_url_gets_no_backslash(url, around):
    html = around.format(url.replace("&", "&amp;"))
    assert f"<{url}>" in markdown(html)
    assert f"See {url}." in read_back(html).text_content()


def test_a_url_that_needs_no_escape_is_left_alone():
    assert markdown("<p>*a* https://a.test/b_c") == "\\*a\\* https://a.test/b_c"


@pytest.mark.slow
@pytest.mark.parametrize("inside", ["<p>word</p>" * 3000, f"<table>{'<tr><th>a<td>word' * 3000}</table>"])
def test_a_long_link_around_many_blocks_is_not_repeated_in_each(inside):
    html = f'<a href="https://a.test/{"x" * 30_000}"><div>{inside}</div></a>'
    rendered = views(html, links=True)
    for output in (rendered.layout("markdown").text, rendered.html):
        assert (output.count("word"), output.count("https://a.test/")) == (3000, 1)


def test_a_link_around_a_few_blocks_is_in_each():
    assert markdown("<a href=/a><div><p>b<p>c</div></a>", links=True) == "[b](/a)\n\n[c](/a)"
