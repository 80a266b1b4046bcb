import json
import os
import subprocess
import sys
from email.message import EmailMessage
from pathlib import Path

import fsspec
import pytest
from click.testing import CliRunner
from langchain_core.documents.base import Blob

from readability_loaders.cli import main
from readability_loaders.errors import OptionError
from readability_loaders.langchain import ReadabilityBlobParser, ReadabilityChunker, ReadabilityLoader
from readability_loaders.llamaindex import ReadabilityReader
from tests.sources.helpers import QUICK
from tests.sources.pages import article, paragraph, warc_record, zipped
from tests.sources.server import reply
from tests.sources.test_sites import linking, urlset

GUIDE = f"""# The *ferry* guide

Use `<meta charset="koi8-r">` & <b>care</b>, café. {paragraph("g")}

## Tickets

- Subscribe to our newsletter!
- See [fares](fares.md)

```sh
# not a heading
```

| Day | Fare |
|---|---|
| Monday | 3 |"""
PDF = b"%PDF-1.7 Fares"
PARSERS = {"application/pdf": lambda data: f"# {data[9:].decode()}\n\nFrom a PDF."}


@pytest.fixture
def load(tmp_path):
    def load(name, data, **settings):
        (tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else data)
        loader = ReadabilityLoader(tmp_path / name, on_error="skip", **settings)
        return loader.load() or loader.failures

    return load


def names(sources, **settings):
    documents = ReadabilityLoader(sources, on_error="skip", **QUICK, **settings).load()
    return [document.metadata["source"].rpartition("/")[2] for document in documents]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_markdown_passes_through_however_it_was_saved(load, encoding, newline):
    (document,) = load("Guide.MD", f"{GUIDE}\n".replace("\n", newline).encode(encoding))
    assert (document.page_content, document.metadata["title"]) == (GUIDE, "The ferry guide")


def test_a_text_file_that_is_binary_or_blank_is_a_failure(load):
    assert load("a.txt", b"\0\1\2" * 50)[0].cause == "bad_page"
    assert load("a.txt", b"One\0 stray")[0].page_content == "One stray"
    assert load("a.md", " \n")[0].cause == "no_content"


def test_markdown_is_cut_at_its_headings_on_every_route(load):
    chunks = load("guide.md", GUIDE, mode="chunks", max_tokens=80)
    assert chunks == ReadabilityChunker(80).split_documents(load("guide.md", GUIDE))
    assert chunks[-1].metadata["headings"] == "The ferry guide > Tickets"
    assert (
        ReadabilityBlobParser("chunks", max_tokens=80).parse(Blob.from_path(chunks[0].metadata["source"]))
        == chunks
    )
    for data in (GUIDE, GUIDE.encode()):
        assert (
            ReadabilityBlobParser().parse(Blob(data=data, mimetype="text/markdown"))[0].page_content == GUIDE
        )
    kinds = [block.metadata["kind"] for block in load("guide.md", GUIDE, mode="blocks")]
    assert kinds == ["heading", "paragraph", "heading", "list_item", "code", "table"]
    plain = load("guide.md", GUIDE, format="text")[0].page_content
    assert plain.startswith("The ferry guide\n") and "- See fares\n\n# not a heading\n\nDay | Fare\n" in plain


def test_plain_text_has_no_markup(load):
    (chunk,) = load("a.txt", text := "# one\nIf a <b and c> d\n\n    *two*", mode="chunks")
    assert (chunk.page_content, chunk.metadata["format"]) == (text, "text")
    assert "headings" not in chunk.metadata


def test_front_matter_is_metadata(load):
    (document,) = load("a.md", '---\ntitle: "Tides: a guide"\ndate: 2024-03-05\ntags:\n  - sea\n---\n\nText.')
    assert document.page_content == "Text."
    assert (document.metadata["title"], document.metadata["published"]) == ("Tides: a guide", "2024-03-05")
    assert load("a.md", ruled := "---\nJust text.\n---\nMore.")[0].page_content == ruled


def test_a_page_saved_as_text_is_still_extracted(load):
    assert load("a.txt", article("a"))[0].page_content == load("a.html", article("a"))[0].page_content


@pytest.mark.parametrize(
    "text",
    [
        "<ann> The ferry is late.\n<bo> Write to <help@site.test>",
        "<config>\n  <retries>3</retries>\n</config>",
        "<b>Note</b>: keep a < b.\n\nEnd with <br>",
        "<body> holds what is shown, and ends with </body>",
    ],
)
def test_text_that_opens_with_a_bracket_stays_text(load, text):
    assert load("a.txt", text)[0].page_content == text


def test_a_named_url_is_typed_by_its_label_or_else_its_suffix(server):
    server.routes = {
        "/guide": reply(GUIDE, content_type="text/markdown"),
        "/raw.md": reply(GUIDE, content_type="text/plain"),
        "/llms-full.txt": reply(GUIDE, content_type="text/plain"),
        "/shown.md": article("a"),
        "/notes": reply("# café".encode("latin-1"), content_type="text/plain; charset=latin-1"),
        "/a.pdf": reply(PDF, content_type="application/octet-stream"),
    }
    documents = ReadabilityLoader(map(server.url, server.routes), parsers=PARSERS, **QUICK).load()
    assert [document.metadata.get("title") for document in documents] == [
        *["The ferry guide"] * 3,
        *("Story a", None, "Fares"),
    ]
    assert (documents[0].metadata["url"], documents[4].page_content) == (server.url("/guide"), "# café")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({}, []),
        ({"include_types": ["md", "text/plain"]}, ["b.md", "c.txt"]),
        ({"parsers": PARSERS}, ["d.pdf"]),
        ({"parsers": PARSERS, "workers": 2}, ["d.pdf"]),
        ({"parsers": {"text/markdown": bytes.decode}}, ["b.md"]),
    ],
)
def test_folders_crawls_sitemaps_and_archives_take_other_types_only_when_asked(
    tmp_path, server, settings, expected
):
    files = {
        "a.html": (linking("b.md", "c.txt", "d.pdf").encode(), "text/html"),
        "b.md": (GUIDE.encode(), "text/markdown"),
        "c.txt": (b"Notes", "text/plain"),
        "d.pdf": (PDF, "application/pdf"),
    }
    (folder := tmp_path / "folder").mkdir()
    with open(tmp_path / "a.warc", "wb") as archive:
        for name, (data, media_type) in files.items():
            (folder / name).write_bytes(data)
            server.routes[f"/{name}"] = reply(data, content_type=media_type)
            archive.write(warc_record(server.url(f"/{name}"), data, headers={"Content-Type": media_type}))
    server.routes["/sitemap.xml"] = urlset(*map(server.url, server.routes))
    assert names(server.url("/a.html"), crawl_depth=1, **settings) == ["a.html", *expected]
    assert ("/d.pdf" in server.paths) == ("d.pdf" in expected)
    for source in () if "workers" in settings else (folder, tmp_path / "a.warc", server.url("/sitemap.xml")):
        assert names(source, **settings) == ["a.html", *expected]


def test_a_crawl_goes_on_through_markdown(server):
    server.routes = {"/a.md": reply(GUIDE, content_type=None), "/fares.md": reply("Three", content_type=None)}
    assert names(server.url("/a.md"), crawl_depth=1, include_types="md") == ["a.md", "fares.md"]


def test_a_parser_that_fails_costs_its_page(load):
    assert "ZeroDivisionError" in load("a.pdf", PDF, parsers={"application/pdf": lambda _: 1 / 0})[0].message
    assert "must return" in load("a.pdf", PDF, parsers={"application/pdf": len})[0].message


@pytest.mark.parametrize(
    "settings",
    [
        {"parsers": {".pdf": str}},
        {"parsers": {"application/pdf": "pypdf"}},
        {"parsers": {"text/html": str}},
        {"parsers": [str]},
        {"include_types": "pdf"},
    ],
)
def test_types_that_cannot_be_read_are_refused(settings):
    with pytest.raises(OptionError, match="parsers"):
        ReadabilityLoader("a", **settings)


def test_llms_txt_is_a_sitemap(server):
    server.routes = {
        "/docs/llms.txt": reply(
            f"# Ferry\n\n> About ![logo](/logo.png)\n\n## Docs\n\n- [The [new] guide](guide.md): all\n"
            f'- [Page]({server.url("/a_(b)")} "Title")\n- [Again](guide.md#top)\n'
            "- [Mail](mailto:a@site.test)\n"
            f"- [Away]({server.url('/away', 'other.test')})\n\n```\n[code](/code)\n```\n",
            content_type="text/plain",
        ),
        "/docs/guide.md": reply(GUIDE, content_type="text/plain"),
        "/a_(b)": article("a"),
    }
    assert names(server.url("/docs/llms.txt")) == ["guide.md", "a_(b)"]
    assert sorted(server.paths) == sorted([*server.routes, "/robots.txt"])
    assert names(server.url("/docs/llms.txt"), sitemap=False) == ["llms.txt"]


def mail(text, html=None, **details):
    message = EmailMessage()
    for _ in range(200):
        message["Received"] = "from relay.site.test by mail.site.test; Tue, 5 Mar 2024 08:00:00 +0000"
    message["Subject"], message["From"] = "Fähren: issue 12", "Zoë Ames <zoe@site.test>"
    message["Date"] = "Tue, 05 Mar 2024 09:00:00 +0100"
    message.set_content(text, **details)
    if html:
        message.add_alternative(html, subtype="html", charset="iso-8859-1", cte="quoted-printable")
    message.add_attachment(article("attached"), subtype="html", filename="a.html")
    return message.as_bytes()


def test_an_email_gives_its_html_body_with_its_subject_sender_and_date(load):
    (document,) = load("a.eml", mail("Plain version", article("café")))
    assert paragraph("café") in document.page_content
    assert "attached" not in document.page_content and "Plain version" not in document.page_content
    assert [document.metadata[key] for key in ("title", "byline", "published", "published_ts")] == [
        *("Fähren: issue 12", "Zoë Ames", "2024-03-05T09:00:00+01:00", 1709625600)
    ]


@pytest.mark.slow
def test_an_email_without_html_gives_its_text(load):
    data = mail("One line \nruns on.\n\n-- \nZoë", params={"format": "flowed"})
    assert load("a.eml", data)[0].page_content == "One line runs on.\n\n-- \nZoë"
    assert load("a.eml", data.partition(b"runs on")[0])[0].cause == "damaged"


@pytest.mark.slow
@pytest.mark.parametrize("line_end", [b"\r\n", b"\r", b" \n"])
def test_an_email_is_the_same_whatever_ends_its_lines(load, line_end):
    data = mail("Plain version", article("café"))
    head, _, body = data.partition(b"\n\n")
    padded = (head + b"\n\n" + body).replace(b"\n", line_end).replace(b"\n \n", b"\n\n")
    assert load("a.eml", padded) == load("a.eml", data)


@pytest.fixture
def newsletter(load):
    html = Path(__file__).with_name("newsletter.html").read_text()
    return "\n\n".join(document.page_content for document in load("a.eml", mail("Plain version", html)))


def test_a_newsletter_keeps_its_stories_without_its_frame(newsletter):
    for kept in ("Good morning.", "Crews spent", "## Dredging slips to May", "on the salt marsh."):
        assert kept in newsletter
    for dropped in ("a dredging delay and more", "in your browser", "Unsubscribe", "|"):
        assert dropped not in newsletter


def test_a_newsletter_loses_its_sponsor(newsletter):
    assert "ledgerly" not in newsletter.lower()


def test_underlined_and_closed_headings_are_headings(load):
    code = "```\nnot one\n---\n```\n\n- item\n---\n\n## C#"
    (document,) = load("a.md", f"Guide\n=====\nText.\n\nFares\n-----\n\n### Monday ###\n\n{code}")
    assert document.page_content == f"# Guide\nText.\n\n## Fares\n\n### Monday\n\n{code}"
    assert document.metadata["title"] == "Guide"


def test_a_sitemap_among_text_files_is_followed_only_if_it_is_named(tmp_path, server):
    server.routes["/a"] = article("a")
    (tmp_path / "llms.txt").write_text(f"# Site\n\n- [A]({server.url('/a')})")
    (tmp_path / "sitemap.txt").write_text(server.url("/a"))
    loader = ReadabilityLoader(tmp_path, include_types=["md", "txt"], **QUICK)
    assert (loader.load(), len(loader.failures), server.paths) == ([], 2, [])
    assert names(tmp_path, include_types=["md", "txt"], sitemap=False) == ["llms.txt", "sitemap.txt"]
    assert names(tmp_path / "llms.txt") == ["a"]


@pytest.mark.parametrize("body", ["# Site\n\nDown for repairs.", "", article("a")])
def test_an_llms_txt_without_links_is_no_empty_site(server, body):
    server.routes["/llms.txt"] = reply(body, content_type="text/plain")
    loader = ReadabilityLoader(server.url("/llms.txt"), on_error="skip", **QUICK)
    assert (loader.load(), loader.failures[0].cause) == ([], "bad_sitemap")


def fares(data):
    return PARSERS["application/pdf"](data)


@pytest.mark.slow
def test_every_route_gives_the_same_chunks(tmp_path):
    files = {
        "a.md": GUIDE.encode(),
        "b.txt": b"Notes",
        "c.eml": mail("Plain version", article("c")),
        "d.zip": zipped({"page.html": article("d"), "page.md": GUIDE}),
        "e.pdf": PDF,
    }
    paths = [tmp_path / name for name in files]
    for path in paths:
        path.write_bytes(files[path.name])
    settings = {"mode": "chunks", "parsers": PARSERS, "include_types": ["md", "txt", "eml", "zip"]}
    documents = ReadabilityLoader(tmp_path, **settings).load()
    expected = [(document.id, document.page_content) for document in documents]
    assert len({document.metadata["source"] for document in documents}) == 6
    assert ReadabilityLoader(tmp_path, learn_sites=True, **settings).load() == documents
    parser = ReadabilityBlobParser(**settings)
    assert [document for path in paths for document in parser.parse(Blob.from_path(path))] == documents
    reader = ReadabilityReader(**settings)
    for nodes in (reader.load_data(tmp_path), reader.load_data(paths, fs=fsspec.filesystem("file"))):
        assert [(node.id_, node.text) for node in nodes] == expected
    flags = [f"--include-type={suffix}" for suffix in settings["include_types"]]
    result = CliRunner().invoke(
        main, ["chunk", str(tmp_path), *flags, f"--parser=application/pdf={__name__}:fares"]
    )
    assert [(line["id"], line["text"]) for line in map(json.loads, result.stdout.splitlines())] == expected


@pytest.mark.parametrize("parser", ["pdf", "application/pdf=no_such_module:f", "application/pdf=os:sep"])
def test_the_command_line_refuses_a_bad_parser(parser):
    assert CliRunner().invoke(main, ["load", "a", "--parser", parser]).exit_code == 2


def test_markdown_on_the_command_line(tmp_path):
    piped = CliRunner().invoke(main, ["load", "-", "--url=https://site.test/a.md"], input=GUIDE)
    assert json.loads(piped.stdout)["text"] == GUIDE
    (path := tmp_path / "a.md").write_text(GUIDE, encoding="utf-8")
    assert "passes through" in CliRunner().invoke(main, ["explain", str(path)]).output


@pytest.mark.slow
def test_the_example_reads_a_real_pdf(tmp_path):
    pypdf = pytest.importorskip("pypdf")
    name, table = pypdf.generic.NameObject, pypdf.generic.DictionaryObject
    writer = pypdf.PdfWriter()
    page = writer.add_blank_page(200, 200)
    font = table({name("/Subtype"): name("/Type1"), name("/BaseFont"): name("/Helvetica")})
    page[name("/Resources")] = table({name("/Font"): table({name("/F"): font})})
    content = pypdf.generic.DecodedStreamObject()
    content.set_data(b"BT /F 12 Tf 10 100 Td (Fares rise in May.) Tj ET")
    page.replace_contents(content)
    writer.write(tmp_path / "a.pdf")
    root = Path(__file__).parents[2]
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join([str(root), *sys.path])}
    command = [sys.executable, root / "examples" / "parse_pdfs.py", tmp_path]
    printed = subprocess.run(command, capture_output=True, text=True, check=True, env=environment).stdout
    assert "a.pdf | Page 1 | " in printed and "Fares rise in May." in printed
