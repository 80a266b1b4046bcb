"""What a chunk is headed and cited by: its site, and the section that holds all of it."""

import json

import pytest
from click.testing import CliRunner

from readability_loaders import chunk, extract
from readability_loaders.chunking import ChunkSettings, chunk_text
from readability_loaders.cli import main
from readability_loaders.langchain import ReadabilityChunker, ReadabilityLoader
from readability_loaders.llamaindex import ReadabilityNodeParser, ReadabilityReader
from tests.documents.pages import RULES, paragraph

URL = "https://www.example.com/settings"
ENTRIES = {"alias": "The cache that holds the sessions.", "age": "A session lasts for two weeks."}
MARKUPS = {
    "headings": '<h3 id="{0}">{0}</h3><p>{1}</p>',
    "sections": '<section id="{0}"><h3>{0}</h3><p>{1}</p></section>',
    "named links": '<a name="{0}"></a><h4>{0}</h4><div>{1}</div>',
    "terms": '<dl><dt id="{0}">{0}</dt><dd>{1}</dd></dl>',
}
LONG = " ".join(map(paragraph, range(2)))


def manual(markup, head=""):
    entries = "".join(markup.format(*entry) for entry in ENTRIES.items())
    return f'{head}<title>Settings</title><main><h2 id="sessions">Sessions</h2><p>{LONG}</p>{entries}</main>'


@pytest.mark.parametrize("format", ["markdown", "text"])
@pytest.mark.parametrize("markup", MARKUPS.values(), ids=MARKUPS)
def test_joined_sections_are_headed_and_cited_by_the_section_around_them(markup, format, tmp_path):
    page = manual(markup, f'<link rel="canonical" href="{URL}">')
    settings = {"format": format, "context": True, "term_headings": True}
    settings["max_tokens"] = chunk(extract(manual(""), **RULES), **settings)[0].tokens + 2
    joined = chunk(extract(page, **RULES), **settings)[-1]
    assert all(sentence in joined.text for sentence in ENTRIES.values())
    assert LONG[-20:] not in joined.text
    assert (joined.headings, joined.anchor) == (("Sessions",), "sessions")
    assert joined.text.startswith("Settings > Sessions\n\n")
    (path := tmp_path / "settings.html").write_text(page)
    metadata = ReadabilityLoader(path, mode="chunks", **settings, **RULES).load()[-1].metadata
    assert (metadata["headings"], metadata["section_url"]) == ("Sessions", f"{URL}#sessions")


def test_sections_with_no_heading_in_common_cite_the_page():
    page = (
        f'<main><h2 id="a">First</h2><p>{paragraph(0)}</p><h2 id="b">Second</h2><p>{paragraph(1)}</p></main>'
    )
    (joined,) = chunk(extract(page, **RULES))
    assert (joined.headings, joined.anchor) == ((), None)


def test_a_section_that_holds_its_subsections_keeps_its_heading():
    (whole,) = chunk(extract(manual(MARKUPS["headings"]), **RULES))
    assert (whole.headings, whole.anchor) == (("Sessions",), "sessions")


@pytest.mark.parametrize(
    ("known", "line"),
    [
        ({"site_name": "Acme\nDocs", "url": URL, "title": "Settings"}, "Acme Docs > Settings > Sessions"),
        ({"url": URL, "title": "Settings"}, "example.com > Settings > Sessions"),
        ({"url": "https://me:secret@Docs.example.com:8443/a"}, "docs.example.com > Sessions"),
        ({"url": "file:///tmp/a.html", "title": "Settings"}, "Settings > Sessions"),
        ({"site_name": "Acme", "title": "Acme"}, "Acme > Sessions"),
        ({"site_name": "Acme", "title": "long " * 300}, "Acme > Sessions"),
        ({"site_name": "long " * 300}, "Sessions"),
        ({"site_name": "# *A*"}, r"\# \*A\* > Sessions"),
    ],
)
def test_the_site_comes_first_in_the_context(known, line):
    (piece,) = chunk_text("## Sessions\n\nText.", ChunkSettings(context="site"), **known)
    assert piece.text == f"{line}\n\n## Sessions\n\nText."


def test_plain_context_names_no_site():
    (piece,) = chunk_text("Text.", ChunkSettings(context=True), site_name="Acme", title="Settings", url=URL)
    assert piece.text == "Settings\n\nText."


@pytest.mark.parametrize("format", ["markdown", "text"])
@pytest.mark.parametrize(
    ("head", "site"),
    [
        ('<meta property="og:site_name" content="Acme">', "Acme"),
        (f'<link rel="canonical" href="{URL}">', "example.com"),
    ],
)
def test_every_front_end_names_the_site(head, site, format, tmp_path):
    (path := tmp_path / "settings.html").write_text(page := manual(MARKUPS["headings"], head))
    settings = {"context": "site", "format": format}
    expected = [piece.text for piece in chunk(extract(page, **RULES), **settings)]
    assert expected[0].startswith(f"{site} > Settings > Sessions\n\n")
    loaded = ReadabilityLoader(path, mode="chunks", **settings, **RULES).load()
    split = ReadabilityLoader(path, format=format, **RULES).load_and_split(ReadabilityChunker(**settings))
    assert [d.page_content for d in loaded] == expected
    # A Document of plain text has no heading marks for a later chunker to read.
    without_headings = [text.replace(" > Sessions", "", 1) for text in expected]
    assert [d.page_content for d in split] == (expected if format == "markdown" else without_headings)
    parser = ReadabilityNodeParser.from_dict(ReadabilityNodeParser(**settings).to_dict())
    assert parser(ReadabilityReader(**RULES).load_data(path))[0].text.startswith(f"{site} > Settings")
    flags = ["--context-site", f"--text-format={format}", "--engine=readability"]
    lines = CliRunner().invoke(main, ["chunk", str(path), *flags]).stdout.splitlines()
    assert [json.loads(line)["text"] for line in lines] == expected
