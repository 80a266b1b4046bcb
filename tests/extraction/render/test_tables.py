import pytest

from tests.extraction.render.rendering import markdown, read_back, text, views


def cells(html):
    return [[cell.text_content() for cell in row] for row in read_back(html).iter("tr")]


def test_spans_keep_columns_in_line():
    html = """<table><tr><th rowspan=2>Town<th colspan=2>Rain<th>Wind<tr><th>May<th>June<th>all
    <tr><td>Ayr<td rowspan=2>1<td>2<td>3<tr><td>Oban<td colspan=2>4</table>"""
    assert cells(html) == [
        ["Town", "Rain May", "Rain June", "Wind all"],
        ["Ayr", "1", "2", "3"],
        ["Oban", "", "4", ""],
    ]


@pytest.mark.parametrize("span", ["colspan", "rowspan"])
@pytest.mark.parametrize("value", ["999999999999999999999", "0", "-1", "²", ""])
def test_absurd_spans_cost_nothing(span, value):
    assert len(markdown(f'<table><tr><th {span}="{value}">a<th>b<tr><td>c<td>d</table>')) < 70


def test_a_staircase_of_spans_stays_linear():
    html = "<table><tr><th>a<th>b" + "<tr><td rowspan=9999>x" * 2000 + "</table>"
    assert len(markdown(html)) < len(html)


def test_a_span_ends_with_its_section():
    html = "<table><thead><tr><th rowspan=5>a<th>b</thead><tbody><tr><td>c<td>d</tbody></table>"
    assert cells(html) == [["a", "b"], ["c", "d"]]


def test_pipes_and_backslashes():
    html = r"<table><tr><th>a|b<th>c\<tr><td><code>d|e</code><td>f\|g</table>"
    assert cells(html) == [["a|b", "c\\"], ["d|e", r"f\|g"]]


def test_a_caption_is_a_block_before_its_table():
    html = "<table> <caption>Rain</caption><tr><th>a<th>b<tr><td>1<td>2</table>"
    assert [(block.kind, block.text) for block in views(html).blocks] == [
        ("caption", "Rain"),
        ("table", "a\tb\n1\t2"),
    ]
    assert markdown(html) == "Rain\n\n| a | b |\n| --- | --- |\n| 1 | 2 |"


def test_nested_content_stays_in_its_cell():
    html = """<table><tr><th>a<th>b<tr><td><p>one</p><ul><li>two<li>three</ul><pre>x\ny</pre>
    <td><table><tr><td>p<td>q<tr><td>r</table></table>"""
    assert markdown(html).endswith("| one<br>two<br>three<br>`x`<br>`y` | p q<br>r |")


def test_labels_with_values_get_no_false_header():
    assert cells("<table><tr><th>Mass<td>2 kg<tr><th>Size<td>S</table>") == [
        ["", ""],
        ["Mass", "2 kg"],
        ["Size", "S"],
    ]


def test_ragged_rows_and_stray_text_lose_nothing():
    html = "<table>x<tr><th>a<th>b<tr><td>1<td>2<td>3</td>y</tr><tr><td></td></tr></table>"
    assert [word for row in cells(html) for word in row if word] == text(html).split() == list("xab123y")


def test_text_keeps_empty_cells():
    assert text("<table><tr><th>a<th>b<th>c<tr><td>1<td><td>3</table>") == "a\tb\tc\n1\t\t3"


def test_a_table_made_of_roles():
    row = "<div role=row><span role={0}>{1}</span><span role={0}>{2}</span></div>"
    html = f"<div role=table>{row.format('columnheader', 'a', 'b')}{row.format('cell', 1, 2)}</div>"
    assert cells(html) == [["a", "b"], ["1", "2"]]
    assert text(html) == "a\tb\n1\t2"


@pytest.mark.parametrize(
    "html",
    [
        "<table role=presentation><tr><td>a<td>b<tr><td>c<td>d</table>",
        "<table><tr><td>a<td>b</table>",
        "<table><tr><td>a<tr><td>b</table>",
        "<table><tr><td><img src=i><td>a<tr><td><img src=i><td>b</table>",
        "<table><tr><td>a<td><h1>b</h1><tr><td>c<td>d</table>",
        f"<table><tr><td>a<td>{'word ' * 200}<tr><td>c<td>d</table>",
        f"<table><tr><th>Author<th>Post<tr><td>a<td><blockquote>b</blockquote>{'word ' * 200}</table>",
    ],
)
def test_layout_is_no_table(html):
    assert "|" not in markdown(html)
