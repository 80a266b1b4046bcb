"""Where text is cut."""

from itertools import pairwise

import pytest
import regex
from markdown_it import MarkdownIt

from readability_loaders.chunking import ChunkSettings
from tests.chunking.promises import cut

PARSER = MarkdownIt("commonmark").enable("table")
HEADER = "| Port | Depth |\n| --- | --- |\n"
ROWS = [f"| Harbour {n} | {n} metres |" for n in range(80)]
CODE = [f"{'    ' * (n % 3)}value_{n} = measure({n})  # step {n}" for n in range(80)]


def texts(chunks):
    return [piece.text for piece in chunks]


@pytest.mark.parametrize("source", ["", " \n\n\t"])
def test_no_text_gives_no_chunks(source):
    assert cut(source, 64) == []


def test_a_text_that_fits_exactly_is_one_chunk(write):
    source = f"## One\n\n{write.paragraph(4)}\n\n## Two\n\n{write.paragraph(4)}"
    tokens = ChunkSettings().count(source)
    assert texts(cut(source, tokens)) == [source]
    assert len(cut(source, tokens - 1)) == 2


def test_sections_come_before_blocks(write):
    sections = [f"## Part {n}\n\n{write.paragraph(5)}\n\n{write.paragraph(5)}" for n in range(8)]
    chunks = cut("\n\n".join(sections), 256)
    assert texts(chunks) == sections
    assert [piece.headings for piece in chunks] == [(f"Part {n}",) for n in range(8)]


def test_small_sections_merge(write):
    chunks = cut("\n\n".join(f"## Part {n}\n\n{write.sentence()}" for n in range(100)), 512)
    assert len(chunks) > 1
    assert all(piece.tokens >= 64 and piece.text.startswith("## Part") for piece in chunks)


def test_a_paragraph_that_fits_is_not_cut(write):
    paragraphs = write.paragraphs(60)
    chunks = cut("\n\n".join(paragraphs), 200)
    assert [part for piece in chunks for part in piece.text.split("\n\n")] == paragraphs


@pytest.mark.parametrize(
    ("sentence", "space"),
    [
        ("Dr. Lee measured 3.5 metres at pier {}.", " "),
        ("Pier {} is **closed.**", " "),
        ("Pier {} is closed.[^1]", " "),
        ("Call pier{}.Close and wait.", " "),
        ("Die Flut erreichte den Pegel {} am Abend!", " "),
        ("工程师在第{}号码头测量了水位，然后写了报告。", ""),
    ],
)
def test_a_long_paragraph_is_cut_between_sentences(sentence, space):
    chunks = cut(space.join(sentence.format(n) for n in range(300)), 64)
    assert len(chunks) > 10
    assert all(text.startswith(sentence[:3]) and text.endswith(sentence[-1]) for text in texts(chunks))


def test_a_long_sentence_is_cut_at_commas_and_then_between_words():
    clauses = cut(", ".join(f"then pier {n} flooded" for n in range(100)), 32)
    assert all(text.startswith("then pier") for text in texts(clauses))
    words = [f"harbourmaster{n}" for n in range(200)]
    assert [word for text in texts(cut(" ".join(words), 32)) for word in text.split()] == words


@pytest.mark.parametrize("character", ["👨‍👩‍👧‍👦", "🇩🇪", "e\u0301", "𠮷", "कि"])
def test_a_character_is_never_cut(character):
    chunks = cut(character * 1500, 40)
    assert len(chunks) > 1
    assert {found for text in texts(chunks) for found in regex.findall(r"\X", text)} == {character}


@pytest.mark.parametrize("format", ["markdown", "text"])
@pytest.mark.parametrize("max_tokens", [32, 64, 100, 256])
def test_a_heading_never_ends_a_chunk(write, format, max_tokens):
    outer, inner = ("## ", "### ") if format == "markdown" else ("", "")
    sections = (f"{outer}Part {n}\n\n{inner}Step {n}\n\n{write.paragraph()}" for n in range(60))
    for text in texts(cut("\n\n".join(sections), max_tokens, format=format)):
        assert not text.splitlines()[-1].lstrip("# ").startswith(("Part", "Step"))


def test_the_heading_path_follows_the_levels(write):
    titles = ["## A", "### B", "#### C", "### D", "## E", "#### F"]
    chunks = cut("\n\n".join(f"{title}\n\n{write.paragraph(5)}" for title in titles), 128)
    assert ["".join(piece.headings) for piece in chunks] == ["A", "AB", "ABC", "AD", "E", "EF"]


def test_a_list_is_cut_between_its_outer_items():
    source = "\n".join(f"{n}. Pier {n}\n    - north side\n    - south side" for n in range(10, 70))
    chunks = cut(source, 64)
    assert len(chunks) > 1
    assert all(text[0].isdigit() and text.endswith("south side") for text in texts(chunks))


@pytest.mark.parametrize("margin", ["", "> "])
def test_a_long_table_repeats_its_header(margin):
    header = "".join(margin + line for line in HEADER.splitlines(keepends=True))
    rows = [margin + row for row in ROWS]
    chunks = cut(header + "\n".join(rows), 64)
    assert len(chunks) > 1
    assert all(text.startswith(header) for text in texts(chunks))
    assert [row for text in texts(chunks) for row in text.removeprefix(header).split("\n")] == rows


def test_a_header_that_would_fill_the_chunk_is_not_repeated():
    header = "| " + "very long label " * 18 + "| b |\n| --- | --- |\n"
    assert "".join(texts(cut(header + "\n".join(ROWS), 64))).count("very") == 18


@pytest.mark.parametrize(("marker", "margin"), [("", ""), ("> ", "> "), ("- ", "  "), ("> 1. ", ">    ")])
def test_long_code_is_fenced_again(marker, margin):
    lines = [*CODE, "```", "# not a heading", "| a |", "| --- |", *CODE]
    source = f"{marker}````python\n" + "".join(f"{margin}{line}\n" for line in lines) + f"{margin}````"
    chunks = cut(source, 64)
    fences = [[t for t in PARSER.parse(text) if t.type in ("fence", "inline")] for text in texts(chunks)]
    assert all([token.info for token in found] == ["python"] for found in fences)
    assert all(text.endswith(f"\n{margin}````") for text in texts(chunks))
    assert [line for (fence,) in fences for line in fence.content.splitlines()] == lines
    assert {piece.headings for piece in chunks} == {()}


def test_plain_text_is_not_read_as_markdown():
    chunks = cut("# a comment\n```\n" + "\n".join(CODE), 64, format="text")
    assert {piece.headings for piece in chunks} == {()}
    assert "".join(texts(chunks)).count("```") == 1


def test_windows_line_ends_give_the_same_structure(write):
    source = f"## Ports\n\n{HEADER}" + "\n".join(ROWS) + "\n\n## Code\n\n```\n" + "\n".join(CODE) + "\n```"
    chunks = cut(f"{source}\n\n## End\n\n{write.paragraph(20)}".replace("\n", "\r\n"), 100)
    marks = {("Ports",): "| Port |", ("Code",): "```", ("End",): ".", (): "## "}  # () joins two sections
    assert {piece.headings for piece in chunks} == set(marks)
    assert all(marks[piece.headings] in piece.text for piece in chunks)


def test_overlap_is_whole_sentences_from_the_chunk_before(write):
    sentences = [write.sentence() for _ in range(120)]
    source = "\n\n".join(" ".join(sentences[at : at + 6]) for at in range(0, 120, 6))
    chunks = cut(source, 128, overlap=40)
    assert len(chunks) > 10
    for before, piece in pairwise(chunks):
        repeated = piece.text.removesuffix(source[piece.start : piece.end]).rstrip()
        assert before.text.endswith(repeated)
        assert repeated.startswith(tuple(sentences))
        assert ChunkSettings().count(repeated) <= 40


def test_overlap_stays_in_its_section(write):
    sections = [f"## Part {n}\n\n{write.paragraph(8)}" for n in range(5)]
    assert texts(cut("\n\n".join(sections), 256, overlap=40)) == sections


def test_a_part_of_a_sentence_is_no_overlap():
    source = ", ".join(f"then pier {n} flooded" for n in range(100))
    assert all(piece.text == source[piece.start : piece.end] for piece in cut(source, 64, overlap=20))


@pytest.mark.slow
@pytest.mark.parametrize("heading_every", [1000, 7])
def test_a_new_paragraph_changes_only_the_chunks_near_it(write, heading_every):
    for _ in range(10):
        blocks = write.paragraphs(100)
        blocks[1::heading_every] = [f"## Part\n\n{block}" for block in blocks[1::heading_every]]
        known = set(texts(cut("\n\n".join(blocks), 512)))
        assert len(known) > 10
        for at, most in ((0, 3), (50, 4), (100, 3)):
            edited = "\n\n".join([*blocks[:at], write.paragraph(), *blocks[at:]])
            assert 1 <= len(set(texts(cut(edited, 512))) - known) <= most
