import pytest

from readability_loaders.extraction.page import flatten
from readability_loaders.extraction.page.markup.pagination import page_furniture
from readability_loaders.extraction.parse import parse

BODY = f"<p>{'The mill buys its grain from forty farms, and sells flour to bakers. ' * 6}</p>"
BREAK = '<hr style="page-break-after:always">'


def furniture(page_html, numbers=(1, 2, 3, 4)):
    page = flatten(parse("".join(page_html.replace("#", str(number)) for number in numbers)))
    return [text for text, is_furniture in zip(page.texts, page_furniture(page), strict=True) if is_furniture]


@pytest.mark.parametrize(
    ("html", "line"),
    [
        (f"{BODY}<p>#</p>{BREAK}", "#"),
        (f'<div style="break-after:page">{BODY}<p>F-#</p></div>', "F-#"),
        (f'<div style="PAGE-BREAK-BEFORE: always"><p>#</p>{BODY}</div>', "#"),
        (
            f'{BODY}<p>Mill Co. | 2025 Report | #</p><div class="page-break"></div>',
            "Mill Co. | 2025 Report | #",
        ),
        (f"{BODY}<table><tr><td><td><tr><td>Report<td>#</table>{BREAK}", "Report\t#"),
        (f"{BODY}<p align=center>#</p><hr>", "#"),
        (f"{BODY}<p>Page # of 4</p>", "Page # of 4"),
        (f"{BODY}<p>- # -</p>", "- # -"),
        (f"{BODY}<p>Mill Co. | #</p><hr>", "Mill Co. | #"),
    ],
)
def test_page_numbers(html, line):
    assert furniture(html) == [line.replace("#", number) for number in "1234"]


def test_a_running_line_is_kept_once():
    assert furniture(f"<p>Mill Co.</p>{BODY}{BREAK}") == ["Mill Co."] * 3


@pytest.mark.parametrize(
    "html",
    [
        f"<p>#</p>{BODY}<hr>",
        f"<p>Step #</p><hr>{BODY}",
        f"<p>Chapter #</p>{BODY}{BREAK}",
        f"<h2>#</h2>{BODY}{BREAK}",
        f"{BODY}<p>Total due: ##</p>{BREAK}",
        f"{BODY}<p>(1) Excludes the old mill.</p>{BREAK}",
        f"{BODY}<p>None.</p>{BODY}<p>None.</p>{BREAK}",
        "<p>Page #</p>",
    ],
)
def test_content_beside_a_break_is_no_furniture(html):
    assert furniture(html) == []


def test_an_empty_page():
    assert furniture("") == furniture(BREAK) == []
