import gzip
import io
import sys
import zipfile

import brotli
import fsspec
import pytest
from langchain_core.documents.base import Blob
from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

from readability_loaders.langchain import ReadabilityBlobParser, ReadabilityLoader
from readability_loaders.llamaindex import ReadabilityReader
from readability_loaders.sources import page_of_file
from tests.sources.helpers import causes, items, only, page_sources
from tests.sources.pages import article, paragraph, warc_record, zipped
from tests.sources.server import reply

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

A, B, C = (f"https://site.test/{name}" for name in "abc")
PAGE = article("a").encode()
TWO = [warc_record(A, PAGE), warc_record(B, article("b"))]
BOT_CHECK = (
    "<title>Just a moment...</title><h1>Checking your browser before accessing site.test</h1>"
    "<p>Verify you are human by completing the action below.</p>"
)
PACKERS = {"br": brotli.compress, "zstd": zstd.compress, "gzip": gzip.compress}


@pytest.fixture
def saved(tmp_path):
    def save(data, name="crawl.warc"):
        (tmp_path / name).write_bytes(data)
        return tmp_path / name

    return save


def revisit(url, original=A, digest="sha1:SAME", content_type="text/html"):
    output = io.BytesIO()
    writer = WARCWriter(output, gzip=False)
    head = content_type and StatusAndHeaders("200 OK", [("Content-Type", content_type)], protocol="HTTP/1.1")
    writer.write_record(writer.create_revisit_record(url, digest, original, "2025-01-01T00:00:00Z", head))
    return output.getvalue()


@pytest.mark.slow
@pytest.mark.parametrize("encoding", PACKERS)
def test_a_packed_body_is_read_whole_and_within_the_limit(saved, server, encoding):
    packed = PACKERS[encoding](long := PAGE + b" " * 300_000)
    bodies = (packed, PAGE, packed[:-9], PACKERS[encoding](bytes(3_000_000)))
    headers = {"Content-Encoding": encoding}
    records = (warc_record(f"{A}{number}", body, headers=headers) for number, body in enumerate(bodies))
    whole, already_unpacked, cut, huge = items(saved(b"".join(records)))
    assert (whole.html, already_unpacked.html, cut.cause, huge.cause) == (long, PAGE, "damaged", "too_large")
    server.routes["/"] = reply(packed, Content_Encoding=encoding)
    assert only(server.url()).html == long


@pytest.mark.parametrize("dictionary", ["none", "plain", "packed"])
def test_a_warc_in_zstd_is_read_and_found_in_a_folder(saved, dictionary):
    trained = zstd.train_dict([article(str(number)).encode() for number in range(50)], 2000)
    content = zstd.compress(trained.dict_content) if dictionary == "packed" else trained.dict_content
    start = b"\x5d\x2a\x4d\x18" + len(content).to_bytes(4, "little") + content
    if dictionary == "none":
        start, trained = b"", None
    data = start + b"".join(zstd.compress(record, zstd_dict=trained) for record in TWO)
    assert [page.source for page in items(saved(data, "crawl.warc.zst").parent)] == [A, B]
    assert [getattr(item, "cause", "") for item in items(saved(data[:-9], "cut.warc.zst"))] == ["", "damaged"]


@pytest.mark.parametrize("padding", [b"\n", b"\r\n", b"\0\0"])
def test_a_newline_after_a_gzip_stream_is_not_damage(saved, padding):
    assert page_of_file("a.html.gz", gzip.compress(PAGE) + padding, 10_000).html == PAGE
    data = b"".join(gzip.compress(record) + padding for record in TWO)
    assert [item.source for item in items(saved(data, "crawl.warc.gz"))] == [A, B]
    assert items(saved(data + b"not gzip", "crawl.warc.gz"))[-1].cause == "damaged"


def test_a_response_without_a_content_type_is_judged_by_its_bytes(saved):
    bodies = {A: PAGE, B: b"\x89PNG\r\n", C: b'<?xml version="1.0"?><rss></rss>'}
    data = b"".join(warc_record(url, body, headers={"Content-Type": None}) for url, body in bodies.items())
    assert b"text/html" not in data
    assert only(saved(data)).html == PAGE


@pytest.mark.parametrize("content_type", ["text/html", None])
@pytest.mark.parametrize(
    "named_by", [{"WARC-Payload-Digest": "sha1:SAME"}, {"WARC-Date": "2025-01-01T00:00:00Z"}]
)
def test_a_revisit_gives_the_page_that_it_refers_to(saved, named_by, content_type):
    found = items(
        saved(
            revisit(B, content_type=content_type)
            + warc_record(A, PAGE, warc_headers=named_by)
            + revisit(A)
            + revisit(C, "https://site.test/elsewhere", "sha1:OTHER")
            + revisit("https://site.test/logo", content_type="image/png")
        )
    )
    assert [(page.source, page.url, page.html) for page in found[:2]] == [(A, A, PAGE), (B, B, PAGE)]
    assert causes(found) == {A: "duplicate", C: "duplicate"}
    assert all(failure.skipped for failure in found[2:]) and "revisit" in found[-1].message


@pytest.mark.slow
@pytest.mark.parametrize("workers", [1, 2])
def test_the_first_capture_with_content_counts(saved, workers):
    captures = [(A, BOT_CHECK), (B, article("b")), (A, BOT_CHECK), (A, PAGE), (A, article("z")), (B, PAGE)]
    loader = ReadabilityLoader(
        saved(b"".join(warc_record(*capture) for capture in captures)), workers=workers
    )
    found = [(document.metadata["source"], document.metadata["title"]) for document in loader.load()]
    assert found == [(B, "Story b"), (A, "Story a")]
    assert [failure.cause for failure in loader.failures] == ["no_content", *["duplicate"] * 3]


def test_a_wacz_is_one_crawl(saved):
    members = {
        "datapackage.json": "{}",
        "pages/pages.jsonl": "{}",
        "archive/1.warc.gz": gzip.compress(
            warc_record(A, PAGE, warc_headers={"WARC-Payload-Digest": "sha1:SAME"})
        ),
        "archive/2.warc": TWO[1] + revisit(C) + TWO[0],
    }
    found = items(saved(zipped(members), "crawl.wacz").parent)
    assert (page_sources(found), causes(found)) == ([A, B, C], {A: "duplicate"})


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("crawl.warc", b"".join(TWO)),
        ("crawl.warc.gz", b"".join(map(gzip.compress, TWO))),
        ("crawl.wacz", zipped({"archive/data.warc": b"".join(TWO)})),
    ],
    ids=["warc", "gz", "wacz"],
)
def test_an_archive_gives_the_same_pages_on_every_route(saved, name, data):
    path = saved(data, name)
    expected = ReadabilityLoader(path).load()
    assert [document.metadata["source"] for document in expected] == [A, B]
    for blob in (Blob.from_path(path), Blob.from_data(data), Blob.from_data(data, metadata={"source": name})):
        assert ReadabilityBlobParser().parse(blob) == expected
    read = ReadabilityReader().load_data(path, fs=fsspec.filesystem("file"))
    assert [(node.id_, node.text) for node in read] == [(each.id, each.page_content) for each in expected]


def test_an_archive_is_refused_where_one_page_is_expected():
    assert "WARC archive" in page_of_file("-", TWO[0], 10_000).message


def test_a_zip_gives_its_pages_as_a_folder_would(saved):
    members = {
        "b/Größe.html": PAGE,
        "a.html": PAGE,
        "a_files/frames/advert.html": PAGE,
        "__MACOSX/._a.html": "junk",
        "c.md": "# Notes",
        "LICENSE.txt": "Free",
        "huge.html": bytes(2_000_000),
        "inner.zip": zipped({"a.html": PAGE}),
        "logo.png": "PNG",
    }
    path = saved(zipped(members), "export.zip")
    found = items(path)
    assert page_sources(found) == [f"{path}/{name}" for name in ("a.html", "b/Größe.html", "c.md")]
    assert causes(found) == {f"{path}/huge.html": "too_large", f"{path}/inner.zip": "unreadable"}
    assert only(path.parent).cause == "not_found"
    assert page_sources(items(path.parent, include_types="zip")) == page_sources(found)
    assert only(saved(zipped({"notes.txt": "Text"}), "texts.zip")).html == b"Text"


def test_a_bad_zip_or_member_is_named_and_loses_no_other(saved):
    data = zipped({"a.html": PAGE, "b.html": PAGE}, zipfile.ZIP_STORED)
    damaged, page = items(saved(data.replace(b"Story", b"Sorry", 1), "a.zip"))
    assert (damaged.cause, page.html) == ("damaged", PAGE)
    assert only(saved(data[:-30], "a.zip")).cause == "damaged"
    assert only(saved(zipped({"logo.png": "PNG"}), "a.zip")).cause == "not_found"
    assert only(saved(zipped({"a.html": PAGE}, zipfile.ZIP_BZIP2), "a.zip")).cause == "unreadable"


def test_mhtml_keeps_its_shadow_roots_on_every_route(saved):
    shadow = f'<x-note><template shadowmode="open"><p>{paragraph("shadow")}</p></template></x-note>'
    head = 'MIME-Version: 1.0\nContent-Type: multipart/related; boundary="b"\n\n--b\nContent-Type: text/html'
    path = saved(f"{head}\nContent-Location: {A}\n\n{article('a', shadow)}\n--b--\n".encode(), "a.mhtml")
    (document,) = ReadabilityLoader(path).load()
    assert paragraph("shadow") in document.page_content and document.metadata["url"] == A
    assert ReadabilityBlobParser().parse(Blob.from_path(path)) == [document]


def test_a_record_whose_header_has_no_end_is_damage(saved):
    endless = TWO[1].replace(b"WARC-Type", b"X: " + b"a" * 2_000_000 + b"\r\nWARC-Type", 1)
    page, failure = items(saved(gzip.compress(TWO[0] + endless), "a.warc.gz"))
    assert (page.source, failure.cause) == (A, "damaged")


@pytest.mark.parametrize("beside", ["README.md", "readme.html", "note.eml"])
def test_a_zip_gives_its_text_files_whatever_is_beside_them(saved, beside):
    members = {beside: "Subject: a\n\nRead me", "a.txt": "One", "b/c.TXT": "Two", "b/robots.txt": "Disallow:"}
    path = saved(zipped(members), "a.zip")
    assert set(page_sources(items(path))) == {f"{path}/{name}" for name in (beside, "a.txt", "b/c.TXT")}
    assert len(items(path, include_types="txt")) == 4


def test_members_that_share_a_name_are_all_read(saved):
    path = saved(zipped({"d/a.md": "1", "d\\a.md": "2", "d/a (1).md": "3", "./d/a.md": "4"}), "a.zip")
    found = {page.source.removeprefix(f"{path}/d/"): page.html for page in items(path)}
    assert found == {"a (1).md": b"3", "a (2).md": b"1", "a (3).md": b"2", "a.md": b"4"}
