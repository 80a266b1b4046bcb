"""Tables that are typeset for print: signs in cells of their own, spacer columns, and no `<th>`."""

import pytest

from tests.extraction.render.rendering import markdown, read_back, text, views


def cells(html):
    return [[cell.text_content() for cell in row] for row in read_back(html).iter("tr")]


def table(*rows):
    """Each row is its cells between bars. "2:" before a cell's text makes it span two columns."""

    def cell(content):
        span, _, rest = content.partition(":")
        return f"<td colspan={span}>{rest}</td>" if rest and span.isdigit() else f"<td>{content}</td>"

    return "<table>" + "".join(f"<tr>{''.join(map(cell, row.split('|')))}</tr>" for row in rows) + "</table>"


SPANNED = table("||2:2025|||2:2024|", "Sales||$|910|||$|(45|)", "Costs|||(7|)|||12|")
UNSPANNED = table("|2025||||2024||", "Sales|$|910|||$|(45|)", "Costs||(7|)|||12|")
IN_PARAGRAPHS = table(
    "|||||||",
    "<p>&#8203;</p>|3:<p>2025</p>|&nbsp;|3:<p>2024</p>",
    "<p>Sales</p>|<p>$</p>|<p> 910</p>|||<p>$&nbsp;</p>|<p>(45</p>|<p>)</p>",
    "<p>Costs</p>|2:<p>(7</p>|<p>)</p>||2:<p>12</p>|",
)
WITH_RULES = table("|3:2025|3:2024", "|3:<hr>|3:<hr>", "Sales|$|910||$|(45|)", "Costs||(7|)||12|")


@pytest.mark.parametrize("html", [SPANNED, UNSPANNED, IN_PARAGRAPHS, WITH_RULES])
def test_amounts_stand_under_their_years_in_every_view(html):
    expected = [["", "2025", "2024"], ["Sales", "$910", "$(45)"], ["Costs", "(7)", "12"]]
    assert cells(html) == expected
    assert [line.split("\t") for line in text(html).split("\n")] == expected
    assert "<tr><td>Sales</td><td>$910</td><td>$(45)</td></tr>" in views(html).html


def test_a_sign_after_its_amount():
    html = table("|2:Umsatz|2:Marge", "Nord|12,50|€|4|%", "Süd|9,10|€|(2|)%")
    assert cells(html)[1:] == [["Nord", "12,50€", "4%"], ["Süd", "9,10€", "(2)%"]]


def test_a_currency_code_and_a_footnote_mark():
    html = table("|3:2025|3:2024", "Sales|CHF|910||CHF|(45|)<sup>(a)</sup>", "Costs|2:7||2:12|")
    assert cells(html)[1:] == [["Sales", "CHF 910", "CHF (45)(a)"], ["Costs", "7", "12"]]


def test_a_currency_code_that_names_its_row_stays_apart():
    assert cells(table("USD|1.00", "GBP|0.79"))[-2:] == [["USD", "1.00"], ["GBP", "0.79"]]


def test_a_unit_further_down_does_not_part_a_sign_from_its_amount():
    html = table("|2:Change", "Sales|6|%", "Margin|110|bps")
    assert cells(html)[1][:2] == ["Sales", "6%"]


def test_the_rows_above_the_first_figure_are_the_header():
    html = table(
        "||5:Year ended May 31,",
        "(in millions)||2:2025||2:2024",
        "7:Revenue:",
        "Boats||$|3||$|4",
    )
    assert cells(html) == [
        ["(in millions)", "Year ended May 31, 2025", "Year ended May 31, 2024"],
        ["Revenue:", "", ""],
        ["Boats", "$3", "$4"],
    ]


def test_a_header_under_a_title_needs_no_padding():
    assert cells(table("3:Rain", "Town|May|June", "Ayr|1|2"))[0] == ["Rain Town", "May", "June"]


def test_a_row_without_figures_is_not_always_header():
    assert cells(table("Town|May|June", "Ayr|dry|wet", "Oban|1|2"))[0] == ["Town", "May", "June"]


def test_amounts_in_the_first_row_are_no_header():
    assert cells(table("Cash|$|5|$|6", "Debt||7||8"))[:2] == [["", "", ""], ["Cash", "$5", "$6"]]


@pytest.mark.parametrize(
    "rows",
    [
        ("Currency|Symbol|Rate", "Dollar|$|1.00", "Pound|£|0.79"),
        ("Measure|Value|Unit", "Humidity|40|%", "Salt|3|%"),
        ("Group|2024|%", "Under ten|40|12", "Older|3|88"),
        ("Place|Price|Kind", "Rosa's|$|Pizza", "Luigi's|$|Pasta"),
    ],
)
def test_a_real_column_of_signs_stays(rows):
    assert cells(table(*rows)) == [row.split("|") for row in rows]


def test_debits_and_credits_stay_in_their_own_columns():
    html = table("5:Ledger", "Rent|$|5||", "Sales|||$|7")
    assert cells(html)[-2:] == [["Rent", "$5", ""], ["Sales", "", "$7"]]


def test_wide_spans_stay_linear():
    html = table("|".join(["a", "", ""] * 300), *["900: |b"] * 300)
    assert len(markdown(html)) + len(text(html)) < len(html)
