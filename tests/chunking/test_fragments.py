"""Links to a chunk's passage."""

from urllib.parse import unquote

import pytest

from readability_loaders.chunking import ChunkSettings, chunk_text

URL = "https://example.com/tides"


def links(source, url=URL, max_tokens=512):
    chunks = chunk_text(source, ChunkSettings(max_tokens, text_fragments=True), url=url)
    return [piece.link for piece in chunks]


def terms(link):
    return [unquote(term) for term in link.partition(":~:text=")[2].split(",")]


def test_there_is_no_link_unless_asked_for():
    assert chunk_text("Some text.", ChunkSettings(), url=URL)[0].link is None


@pytest.mark.parametrize(
    ("url", "link"),
    [
        (URL, f"{URL}#:~:text=Tide"),
        (f"{URL}#part", f"{URL}#part:~:text=Tide"),
        (f"{URL}#:~:text=old", f"{URL}#:~:text=Tide"),
        ("javascript:alert(1)", None),
        ("pages/tides.html", None),
        (None, None),
    ],
)
def test_the_directive_joins_the_url(url, link):
    assert links("Tide", url) == [link]


def test_a_directives_own_marks_are_encoded():
    assert links("R&D, so-called") == [f"{URL}#:~:text=R%26D%2C%20so%2Dcalled"]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("## Contents\n\nA **bold** [link](https://a.example/b) in `a*b`.", ["A bold link in a*b."]),
        ("- First item of this list\n- Last \\*item\\*", ["First item of this list", "Last *item*"]),
        ("| Port | Depth |\n| --- | --- |\n| Hull | 9 m |", ["Port", "9 m"]),
        ("```python\nprint(2 ** 3, 4 ** 5)\nexit()\n```", ["print(2 ** 3, 4 ** 5)", "exit()"]),
        ("The area of a circle is $\\pi r^2$ exactly.[^1]", ["The area of a circle is", "exactly."]),
        ("It costs $5, or $7 * 2 [sic].", ["It costs $5, or $7 * 2 [sic]."]),
    ],
)
def test_terms_are_the_pages_words_within_one_of_its_blocks(source, expected):
    assert terms(*links(source)) == expected


def test_terms_are_the_chunks_first_and_last_words(write):
    source = "\n\n".join(write.paragraph(3) for _ in range(20))
    for piece in chunk_text(source, ChunkSettings(128, text_fragments=True), url=URL):
        start, end = terms(piece.link)
        assert source.index(start) == piece.start
        assert piece.text.endswith(f" {end}")


def test_a_start_that_occurs_earlier_is_made_longer():
    opening = "This paragraph opens with the very same long run of words as the other one does, but"
    source = f"{opening} it is first.\n\n{opening} it is second."
    assert "second" in terms(links(source, max_tokens=30)[1])[0]


def test_a_chunk_without_words_links_to_the_page():
    assert links("![A chart](https://example.com/a.png)") == [URL]
