"""The reader of inline Markdown, and the one table of styles that it shares with the writer."""

import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from readability_loaders.chunking.inline_reader import plain

PARSER = MarkdownIt("commonmark").enable("strikethrough")
MARKS = [
    "*",
    "**",
    "***",
    "_",
    "__",
    "~",
    "~~",
    "\\*",
    "\\\\",
    " ",
    " ",
    ".",
    "a",
    "b",
    "é",
    "!",
    "&amp;",
    "&no;",
]
WHOLES = ["`a*b*c`", "`` `x` ``", "[*a](/u)", '[b_](/u "t")', "![*i*](/u)", "[c]", "<https://e.com/a_b_>"]


@pytest.mark.slow
@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(MARKS * 2 + WHOLES), min_size=1, max_size=12).map("".join))
def test_it_shows_what_markdown_it_shows(markdown):
    tokens = PARSER.parseInline(markdown)[0].children
    shown = "".join(token.content for token in tokens if token.type != "image")
    assert plain(markdown) == " ".join(shown.split())


@pytest.mark.parametrize(
    ("markdown", "text"),
    [
        ("one<br>two", "one two"),
        ("A fact[^1]", "A fact"),
        ("$a*b*c$ and $5", "$a*b*c$ and $5"),
        ("a](b)", "a](b)"),
    ],
)
def test_breaks_notes_and_formulas(markdown, text):
    assert plain(markdown) == text


NEW_STYLE = """
from importlib.machinery import SourceFileLoader

def with_a_new_row(loader, name, get_code=SourceFileLoader.get_code):
    if not name.endswith(".inline_styles"):
        return get_code(loader, name)
    row = 'STYLES = {"mark": InlineStyle(("mark",), "=="),'
    return compile(loader.get_source(name).replace("STYLES = {", row, 1), name, "exec")

SourceFileLoader.get_code = with_a_new_row
from readability_loaders import chunk, extract

page = "<h2>A <mark>new</mark> style</h2><p>It is <mark>marked</mark> here, and a==b==c is not.</p>"
article = extract(page, "https://example.com/", engine="readability")
(piece,) = chunk(article, text_fragments=True, tokenizer=len)
print(article.markdown, piece.headings, piece.link, article.html, sep="\\n")
"""


@pytest.mark.slow
def test_a_new_style_takes_one_row():
    shown = subprocess.run(
        [sys.executable, "-c", NEW_STYLE], capture_output=True, text=True, check=True
    ).stdout
    assert "## A ==new== style\n\nIt is ==marked== here, and a\\=\\=b\\=\\=c is not." in shown
    assert "('A new style',)" in shown
    assert "#:~:text=It%20is%20marked%20here%2C%20and%20a%3D%3Db%3D%3Dc" in shown
    assert "<mark>marked</mark>" in shown
