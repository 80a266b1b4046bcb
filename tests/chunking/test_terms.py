"""`term_headings`: the entries of a reference manual as sections."""

import json

import pytest
from click.testing import CliRunner

from readability_loaders import chunk, extract
from readability_loaders.cli import main
from readability_loaders.langchain import ReadabilityChunker, ReadabilityLoader
from readability_loaders.llamaindex import ReadabilityNodeParser, ReadabilityReader
from tests.chunking.promises import cut
from tests.documents.pages import RULES, paragraph

ENTRIES = "".join(
    f"<dt><code>{name}</code>(<em>**options</em>)</dt><dd><p>{paragraph(n)}</p><p>{paragraph(n + 5)}</p></dd>"
    for n, name in enumerate(("open_gate", "close_gate"))
)
PAGE = (
    f"<title>Sluice</title><main><h2>Gates</h2><dl>{ENTRIES}</dl><h2>Notes</h2><p>{paragraph(9)}</p></main>"
)
SETTINGS = {"max_tokens": 80, "context": True, "term_headings": True}


@pytest.mark.parametrize("format", ["markdown", "text"])
def test_every_chunk_of_a_definition_names_its_term(format):
    article = extract(PAGE, **RULES)
    chunks = chunk(article, format=format, **SETTINGS)
    assert [piece.headings[-1] for piece in chunks] == [
        *["open_gate(**options)"] * 2,
        *["close_gate(**options)"] * 2,
        "Notes",
    ]
    assert "Gates > close_gate(" in chunks[3].text
    assert {piece.headings for piece in chunk(article, 80, format=format)} == {("Gates",), ("Notes",)}


@pytest.mark.parametrize(
    ("line", "headings"),
    [
        ("**abs (*x*)**", ("abs (x)",)),
        ("**y = *x***", ("y = x",)),
        ("**`f(**kwargs)`**", ("f(**kwargs)",)),
        ("**One** and **two**", ()),
        ("**Note:** it is late", ()),
        (f"**{'long ' * 70}line**", ()),
    ],
)
def test_a_term_is_one_short_run_of_bold(line, headings):
    assert cut(f"{line}\n\nSome text.", 512, term_headings=True)[0].headings == headings


def test_every_front_end_takes_it(tmp_path):
    (path := tmp_path / "sluice.html").write_text(PAGE)
    expected = [piece.text for piece in chunk(extract(PAGE, **RULES), **SETTINGS)]
    loaded = ReadabilityLoader(path, mode="chunks", **SETTINGS, **RULES).load()
    split = ReadabilityChunker(**SETTINGS).split_documents(ReadabilityLoader(path, **RULES).load())
    assert [d.page_content for d in loaded] == [d.page_content for d in split] == expected
    parser = ReadabilityNodeParser.from_dict(ReadabilityNodeParser(**SETTINGS).to_dict())
    assert [node.text for node in parser(ReadabilityReader(**RULES).load_data(path))] == expected
    flags = ["--max-tokens=80", "--context", "--term-headings", "--engine=readability"]
    lines = CliRunner().invoke(main, ["chunk", str(path), *flags]).stdout.splitlines()
    assert [json.loads(line)["text"] for line in lines] == expected
