"""The budget holds whatever the text, the tokenizer and what stands before the chunk."""

import pickle
import random

import pytest
from markdown_it import MarkdownIt

from readability_loaders.chunking import ChunkSettings, chunk_text
from readability_loaders.errors import OptionError, ReadabilityError
from tests.chunking.promises import cut

PIECES = [
    *(
        "word",
        "Sentence ends. ",
        "it's",
        "12345",
        "/path",
        "中文。",
        "👍🏽",
        "e\u0301",
        "\ud800",
        "<|endoftext|>",
    ),
    *(
        " ",
        " ",
        "  ",
        "\t",
        "\xa0",
        "\x1c",
        "\n",
        "\n\n",
        "\r\n",
        "  \n",
        " " * 300,
        ", ",
        ".",
        "\\",
        "*",
        "\0",
    ),
    *(
        "\n## ",
        "\n- ",
        "\n> ",
        "\n>\n",
        "\n1. ",
        "\n```\n",
        "\n$$\n",
        "\n| a | b |\n| --- | --- |\n",
        "| c |\n",
    ),
]
TOKENIZERS = {
    "cl100k_base": "cl100k_base",
    "o200k_base": "o200k_base",
    "characters": len,
    "words and two markers": lambda text: len(text.split()) + 2,
    "rounded down": lambda text: len(text) // 4,
    "dearer when joined": lambda text: len(text) ** 2 // 100,
}


@pytest.mark.slow
@pytest.mark.parametrize("tokenizer", TOKENIZERS.values(), ids=TOKENIZERS)
def test_random_text_keeps_every_promise(tokenizer):
    rng = random.Random(0)
    for _ in range(200):
        source = "".join(rng.choices(PIECES, k=rng.randrange(150)))
        max_tokens = rng.choice([5, 16, 40, 128])
        cut(
            source,
            max_tokens,
            tokenizer=tokenizer,
            overlap=rng.choice([0, max_tokens - 1]),
            context=rng.random() < 0.5,
            format=rng.choice(["markdown", "markdown", "text"]),
        )


@pytest.mark.slow
@pytest.mark.parametrize(
    "source",
    [
        "It stops at <|endoftext|> here. " * 200,
        "a" * 10**6,
        "```\nstart" + " " * 10**6 + "end\n```",
        "```\n" + " " * 10**6 + "end\n```",
        "start" + "\n" * 10**5 + "end",
        "e" + "\u0301" * 5000,
        "## " + "long heading " * 2000 + "\n\ntext",
        "## Empty\n\n" * 2000,
    ],
    ids=["special token", "word", "spaces", "indent", "blank lines", "accents", "heading", "headings"],
)
def test_hostile_text_keeps_every_promise(source):
    assert len(cut(source, 256)) > 1


@pytest.mark.slow
def test_counting_a_million_spaces_does_not_panic_tiktoken():
    assert ChunkSettings().count("start" + " " * 1_100_000 + "end") > 1_100_000 / 128


def test_context_is_the_title_and_the_path(write):
    source = f"## Tides\n\n### Spring\n\n{write.paragraph(30)}"
    settings = ChunkSettings(64, context=True)
    chunks = chunk_text(source, settings, title="The\nharbour")
    assert len(chunks) > 1
    for piece in chunks:
        assert piece.text == f"The harbour > Tides > Spring\n\n{source[piece.start : piece.end]}"
        assert settings.count(piece.text) == piece.tokens <= 64


def test_long_context_loses_outer_headings_and_then_the_title(write):
    source = f"## {'outer ' * 40}\n\n### Inner\n\n{write.paragraph(30)}"
    settings = ChunkSettings(64, context=True)
    assert chunk_text(source, settings, title="Title")[-1].text.startswith("Title > Inner\n\n")
    assert chunk_text(source, settings, title="title " * 40)[-1].text.startswith("Inner\n\n")


def test_a_title_stays_text_in_the_context():
    (piece,) = chunk_text("Body.", ChunkSettings(context=True), title="# <b>A</b> *b*")
    assert MarkdownIt().render(piece.text) == "<p># &lt;b&gt;A&lt;/b&gt; *b*</p>\n<p>Body.</p>\n"


def test_reserved_text_counts_for_each_heading_path(write):
    def reserve(headings):
        return f"source: a.html\nheadings: {' > '.join(headings)}\n\n"

    source = "\n\n".join(f"## {'long ' * (n % 3 * 8)}{n}\n\n{write.paragraph(9)}" for n in range(20))
    settings = ChunkSettings(80, overlap=20, context=True)
    chunks = chunk_text(source, settings, headings=(), reserve=reserve)
    assert 75 < max(settings.count(reserve(piece.headings) + piece.text) for piece in chunks) <= 80
    assert not any("a.html" in piece.text for piece in chunks)


def test_an_inherited_path_holds_until_a_heading_replaces_it(write):
    source = f"{write.paragraph(5)}\n\n### C\n\n{write.paragraph(5)}"
    chunks = chunk_text(source, ChunkSettings(110), headings=("A", "B"))
    assert [piece.headings for piece in chunks] == [("A", "B"), ("A", "C")]


def test_no_room_is_an_error_that_names_the_cause():
    with pytest.raises(ReadabilityError, match=r"max_tokens=16 .* tokens of metadata"):
        chunk_text("Text.", ChunkSettings(16), reserve=lambda _: "key: value\n" * 20)
    with pytest.raises(ReadabilityError, match="max_tokens=1 leaves no room"):
        chunk_text("𠮷", ChunkSettings(1))


@pytest.mark.parametrize(
    "wrong",
    [
        {"max_tokens": 0},
        {"max_tokens": "512"},
        {"max_tokens": True},
        {"overlap": -1},
        {"overlap": 512},
        {"overlap": 0.1},
        {"tokenizer": "cl100k"},
        {"tokenizer": None},
        {"format": "html"},
        {"context": "yes"},
        {"text_fragments": 1},
    ],
    ids=str,
)
def test_a_wrong_setting_fails_at_construction(wrong):
    with pytest.raises(OptionError, match=f"^{next(iter(wrong))} must"):
        ChunkSettings(**wrong)


@pytest.mark.slow
def test_settings_survive_pickling_after_use():
    settings = ChunkSettings(64, 8, "o200k_base", "text", context=True)
    assert settings.count("two words") == 2
    assert pickle.loads(pickle.dumps(settings)) == settings


@pytest.mark.slow
@pytest.mark.parametrize("part", ["word ", "Stop. ", "one, two "])
def test_an_endless_line_is_not_counted_word_by_word(part):
    source = (part * 60_000).strip()
    counted = []

    def count(text):
        counted.append(text)
        return len(text.split())

    chunks = chunk_text(source, ChunkSettings(512, tokenizer=count))
    assert " ".join(piece.text for piece in chunks) == source
    assert max(piece.tokens for piece in chunks) <= 512
    assert len(counted) < 6000


@pytest.mark.slow
def test_an_edit_to_an_endless_line_changes_few_chunks(write):
    source = write.paragraph(3000).replace(".", "")
    before = {piece.text for piece in cut(source, 512)}
    assert len({piece.text for piece in cut(f"A new start {source}", 512)} - before) <= 4
