import pytest
from lxml import etree, html

from readability_loaders import extract
from tests.sources.pages import paragraph

PADDING = "<span\nstyle='font:7.0pt \"Times New Roman\"'>&nbsp;&nbsp;&nbsp;&nbsp;\n</span>"


def full(marker, text, level=1):
    """As "Web Page" and Outlook write a list item."""
    return (
        f"<p class=MsoListParagraphCxSpMiddle style='text-indent:-.25in;mso-list:l0 level{level} lfo1'>"
        f"<![if !supportLists]><span\nstyle='font-family:Symbol'><span style='mso-list:Ignore'>{marker}"
        f"{PADDING}</span></span><![endif]>{text}<o:p></o:p></p>\n\n"
    )


def filtered(marker, text, level=1):
    """As "Web Page, Filtered" does."""
    margin = f"margin-left:{level / 2}in;" * (level > 1)
    before = PADDING * marker.startswith("i")  # numerals are aligned to the right
    return (
        f"<p class=MsoListParagraph style='{margin}text-indent:-.25in'>{before}{marker}{PADDING}{text}</p>\n"
    )


def document(body, head=""):
    prose = [f"<p class=MsoNormal>{paragraph('w', number)}<o:p></o:p></p>\n" for number in range(4)]
    return (
        '<html xmlns:o="urn:schemas-microsoft-com:office:office"><head>'
        f'<meta name=Generator content="Microsoft Word 15">{head}</head><body lang=EN-GB>'
        "<div class=WordSection1><p class=MsoTitle>Winter ferry plan<o:p></o:p></p>"
        f"{prose[0]}<h1>Background</h1>{prose[1]}{body}{prose[2]}<h1>Next steps</h1>{prose[3]}"
        "</div></body></html>"
    )


def listed(items):
    markdown = extract(document(items), content_selector="body").markdown
    return markdown.partition(paragraph("w", 1))[2].partition(paragraph("w", 2))[0].strip()


@pytest.mark.parametrize("head", ["", "<title></title>", "<title>Winter ferry plan</title>"])
def test_the_title_style_is_the_title(head):
    article = extract(document("", head))
    assert article.title == "Winter ferry plan"
    assert "# Background" in article.markdown


@pytest.mark.parametrize("item", [full, filtered])
def test_lists_keep_their_nesting_and_numbers(item):
    items = [
        *(
            item("·", "Check <b>all</b> ropes"),
            item("o", "Bow", 2),
            item("§", "Port", 3),
            item("·", "Refuel"),
        ),
        "<p class=MsoNormal>Then, on the day of sailing:</p>",
        *(item("3.", "Board"), item("a.", "Cars", 2), item("i.", "Vans", 3), item("ii.", "Buses", 3)),
        *(item("b.", "Bicycles", 2), item("4.", "Sail")),
    ]
    real = (
        "<ul><li>Check <b>all</b> ropes<ul><li>Bow<ul><li>Port</ul></ul><li>Refuel</ul>"
        "<p>Then, on the day of sailing:</p>"
        "<ol start=3><li>Board<ol type=a><li>Cars<ol type=i><li>Vans<li>Buses</ol>"
        "<li>Bicycles</ol><li>Sail</ol>"
    )
    assert listed("".join(items)) == listed(real)
    assert "- Check **all** ropes\n  - Bow\n" in listed(real) and "\n4. Sail" in listed(real)


def test_a_letter_is_told_from_a_numeral():
    assert listed(full("h.", "Oars") + full("i.", "Sails")) == listed(
        "<ol type=a start=8><li>Oars<li>Sails</ol>"
    )
    assert listed(full("IV.", "Oars") + full("V.", "Sails")) == listed(
        "<ol type=I start=4><li>Oars<li>Sails</ol>"
    )


def test_a_clause_number_stays_in_its_text():
    assert listed(full("2.1", "The owner pays.")) == "2.1 The owner pays."


def test_small_print_is_no_marker():
    assert "small" in listed("<p class=MsoNormal>* <span style='font:7.0pt Arial'>small</span> print</p>")


def test_a_tree_is_left_as_it_is_and_xpaths_lead_into_it():
    page = document(full("·", "Ropes") + "Loose text" + full("·", "Fuel"))
    tree = html.fromstring(page)
    before = etree.tostring(tree)
    article = extract(tree)
    assert etree.tostring(tree) == before
    assert article.markdown == extract(page).markdown
    assert "- Ropes\n\nLoose text\n\n- Fuel" in article.markdown
    for block in extract(page).blocks:
        assert block.text in tree.xpath(block.xpath)[0].text_content()
