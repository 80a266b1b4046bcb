"""A Markdown file loses no text: not to its front matter, nor when its marks are removed."""

import pytest

from readability_loaders.documents import OutputShape
from readability_loaders.documents.passthrough import records_of_text

BODY = "First.\n\n---\n\nSecond."


def record(text, **shape):
    (only,) = records_of_text(text, "markdown", "a.md", None, OutputShape(**shape), {})
    return only


@pytest.mark.parametrize(
    "front",
    [
        "---\ntitle: 'It''s high tide' # a draft\nauthor: [Ann, Bo]\ndate: 2024-03-05\nlang: no\n...",
        "--- \n# A comment\nTitle: >\n  It's high\n  tide\nauthor:\n- Ann\n- Bo\ndate: '2024-03-05'\n"
        "lang: no\n---",
        '---\r\n{title: "It\\x27s high tide", author: "Ann, Bo", date: 2024-03-05, language: no}\r\n---',
        '+++\ntitle = "It\'s high tide" # a draft\nauthor = ["Ann", "Bo"]\ndate = 2024-03-05\nlang = "no"\n'
        '[menu]\ntitle = "Tides"\n+++',
    ],
)
def test_front_matter_is_read_as_yaml_or_toml(front):
    found = record(f"{front}\n{BODY}")
    assert found.text == BODY
    stated = [found.metadata[key] for key in ("title", "byline", "published", "language")]
    assert stated == ["It's high tide", "Ann, Bo", "2024-03-05", "no"]


@pytest.mark.parametrize(
    "opening",
    [
        "---\nWarning: unplug it first.\n---",
        "---\nnote: the pier is shut.\n\nTake the bus instead.\n\n---",
        "---\n\nstatus: shut\n\n---",
        "---\n- one\n- two\n---",
        "---\ntitle: never closed",
        "+++\nadded = three lines\n+++",
        "---\ntitle: " + "[" * 600 + "\n---",
        "---\ntitle: \x00\n---",
    ],
    ids=range(8),
)
def test_what_is_not_front_matter_stays(opening):
    text = f"{opening}\n\n{BODY}"
    assert record(text).text == text


def test_odd_values_are_left_out_or_made_storable():
    found = record(
        '---\ntitle: "a \\ud83d\\ude00 \\ud800"\ndescription: null\nauthor: {a: b}\ndate: 2024-13-45\n---\nA'
    )
    assert found.metadata["title"] == "a 😀 \ufffd"
    assert not {"description", "byline", "published"} & set(found.metadata)


@pytest.mark.parametrize("mode", ["page", "chunks"])
@pytest.mark.parametrize(
    "markdown",
    [
        "Use `a*b*c`.",
        "Use `x\na*b*c`.",
        "Use:\n\n    a*b*c",
        "- Use:\n\n\t\ta*b*c",
        "> ~~~\n> a*b*c",
        "<pre>\n\na*b*c\n</pre>",
        "x | y\n-|-\n`a*b*c` | 1",
    ],
)
def test_plain_text_keeps_code_as_it_is(markdown, mode):
    assert "a*b*c" in record(markdown, format="text", mode=mode).text


def test_marks_pair_within_a_paragraph_only():
    markdown = "**Two\nlines**\n\n> 1. 2*3\n> 2. 4*5\n\n[^1]: A note."
    assert record(markdown, format="text").text == "Two\nlines\n\n1. 2*3\n2. 4*5\n\nA note."
