"""The reader of Markdown's blocks, held to markdown-it-py."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from readability_loaders.chunking.markdown_blocks import markdown_units
from tests.chunking.promises import cut

PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
KIND_OF_TOKEN = {"heading_open": "heading", "table_open": "table", "fence": "code", "code_block": "code"}
MARGINS = ["", "", "", "", " ", "  ", "   ", "> ", ">", "- ", "* ", "1. ", "2) ", "> - ", "- > ", "  - "]
BLOCKS = [
    *("", "", "", "text", "more *text*", "# One", "## Two ##", "### `a*b*c`", "#", "#no", "===", "---"),
    *("* * *", "-", "```", "```sh", "````", "~~~", "``` a ` b", "<div>", "<pre>", "</pre>", "<!--", "-->"),
    *("<img src='a'>", "<b>bold</b>"),
]
TABLES = ["a | b\n--- | ---", "| a | b |\n|:-|-:|\n| 1 | 2 |", "a | b\n-|-\n1 | 2", "a \\| b | c\n-|-|-"]
LINES = st.one_of(
    st.tuples(st.sampled_from(MARGINS), st.sampled_from(BLOCKS)).map("".join),
    st.sampled_from(BLOCKS),
    st.tuples(st.sampled_from(["    ", "\t", "      ", "-\t", ">\t", "-     "]), st.sampled_from(BLOCKS)).map(
        "".join
    ),
    st.tuples(st.sampled_from(["", "  ", "> "]), st.sampled_from(TABLES)).map(
        lambda pair: "\n".join(pair[0] + line for line in pair[1].split("\n"))
    ),
)
DOCUMENTS = st.lists(LINES, max_size=10).map("\n".join)


def lines_with_text(text, first, stop):
    lines = text.split("\n")
    return [first] + [number for number in range(first + 1, stop) if lines[number].strip("> \t")]


def theirs(text):
    tokens = PARSER.parse(text)
    for index, token in enumerate(tokens):
        if kind := KIND_OF_TOKEN.get(token.type):
            heading = None
            if kind == "heading":
                shown = "".join(
                    child.content or " " * ("break" in child.type) for child in tokens[index + 1].children
                )
                heading = int(token.tag[1]), " ".join(shown.split())
            yield kind, lines_with_text(text, *token.map), heading


def ours(text):
    for unit in markdown_units(text):
        if unit.kind != "prose":
            lines = lines_with_text(text, text.count("\n", 0, unit.start), text.count("\n", 0, unit.end) + 1)
            yield unit.kind, lines, (unit.level, unit.name) if unit.kind == "heading" else None


@settings(max_examples=400, derandomize=True, deadline=None, database=None)
@given(DOCUMENTS)
@pytest.mark.slow
def test_it_finds_the_headings_tables_and_code_that_markdown_it_finds(text):
    assert list(ours(text)) == list(theirs(text))


@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(DOCUMENTS, st.integers(12, 60))
@pytest.mark.slow
def test_chunks_of_any_markdown_keep_their_promises(text, size):
    cut(text, size, tokenizer=len)


@pytest.mark.parametrize(
    "header",
    ["Port | Fare\n--- | ---", "Port | Fare |\n:-|-:|", "Fares:\nPort|Fare\n-|-", "| Port | Fare\n| - | -"],
)
def test_a_table_without_outer_pipes_repeats_its_header(header):
    chunks = cut(
        header + "".join(f"\nPier {number} | {number}.50" for number in range(40)), 120, tokenizer=len
    )
    assert len(chunks) > 5
    assert all(header.removeprefix("Fares:\n") in piece.text for piece in chunks if "Pier" in piece.text)


@pytest.mark.parametrize(
    "unclosed",
    [
        "- Run:\n  ```sh\n  # a comment",
        "1. ~~~\n   # a comment",
        "> ```\n> # a comment",
        "[^1]: A note.\n\n    ```\n    # a comment",
        "$$\nx = 1 $$",
        "Run:\n\n    # a comment",
        "<!--\n\n# a comment\n-->",
    ],
)
def test_code_hides_its_own_comments_and_no_later_heading(unclosed):
    units = markdown_units(f"{unclosed}\n\n## Later\n\nText.")
    assert [unit.name for unit in units if unit.kind == "heading"] == ["Later"]


def test_a_block_from_inside_a_list_is_not_taken_for_indented_code():
    chunks = cut("      ```\n" + "      print(1)\n" * 20 + "      ```", 100, tokenizer=len)
    assert len(chunks) > 2
    assert all(piece.text.count("```") == 2 for piece in chunks)
