import gzip

import pytest

from readability_loaders.sources import RawPage
from tests.sources.helpers import causes, items, page_sources
from tests.sources.pages import article, warc_record

URLS = [f"https://site.test/{number}" for number in range(3)]


@pytest.fixture
def read_archive(tmp_path):
    def read(data, name="crawl.warc", **settings):
        (tmp_path / name).write_bytes(data)
        return items(tmp_path / name, **settings)

    return read


@pytest.mark.parametrize("packing", ["none", "each record", "whole file"])
def test_each_page_comes_with_its_url_and_charset(read_archive, packing):
    body = article("日本語").encode("shift_jis")
    headers = {"Content-Type": "text/html; charset=Shift_JIS"}
    data = b"".join(warc_record(url, body, headers=headers, gzip=packing == "each record") for url in URLS)
    found = read_archive(gzip.compress(data) if packing == "whole file" else data, "CRAWL.WARC.GZ")
    assert found == [RawPage(url, body, url, "shift_jis") for url in URLS]


def test_a_chunked_gzipped_body_is_decoded(read_archive):
    packed = gzip.compress(article("a").encode())
    chunked = b"".join(b"%x\r\n%s\r\n" % (len(piece), piece) for piece in (packed[:50], packed[50:], b""))
    headers = {"Transfer-Encoding": "chunked", "Content-Encoding": "gzip"}
    (page,) = read_archive(warc_record(URLS[0], chunked, headers=headers))
    assert page.html == article("a").encode()


def test_what_is_not_a_good_page_loses_no_other(read_archive):
    found = read_archive(
        warc_record("https://site.test/logo", b"PNG", headers={"Content-Type": "image/png"})
        + warc_record("https://site.test/moved", "Moved", status="301 Moved")
        + warc_record("https://site.test/gone", article("404"), status="404 Not Found")
        + warc_record(
            "https://site.test/bomb", gzip.compress(bytes(5_000_000)), headers={"Content-Encoding": "gzip"}
        )
        + warc_record("https://site.test/huge", bytes(1_000_001))
        + warc_record("https://site.test/part", "<p>Hal", warc_headers={"WARC-Truncated": "length"})
        + warc_record(URLS[0], article("first"))
        + warc_record(URLS[0], article("second"))
    )
    assert page_sources(found) == URLS[:1]
    assert causes(found) == {
        "https://site.test/gone": "http_status",
        "https://site.test/bomb": "too_large",
        "https://site.test/huge": "too_large",
        "https://site.test/part": "damaged",
        URLS[0]: "duplicate",
    }


@pytest.mark.slow
@pytest.mark.parametrize("is_packed", [False, True])
def test_an_archive_cut_anywhere_gives_its_whole_records_and_then_a_failure(read_archive, is_packed):
    first, second, last = (warc_record(url, "<p>A page.</p>", gzip=is_packed) for url in URLS)
    for length in range(1, len(last)):
        *pages, failure = read_archive(first + second + last[:length])
        assert page_sources(pages) in (URLS[:2], URLS), length
        assert all(page.html == b"<p>A page.</p>" for page in pages), length
        assert (failure.cause, failure.skipped) == ("damaged", False), length
        assert f"after record {len(pages)}" in failure.message


@pytest.mark.parametrize("data", [b"", b"<html>not an archive</html>\n\n", gzip.compress(b"\x00\x01" * 100)])
def test_another_kind_of_file_is_said_not_to_be_an_archive(read_archive, data):
    (failure,) = read_archive(data)
    assert "not a WARC archive" in failure.message


WHOLE = article("a").encode()
HALF = WHOLE[: len(WHOLE) // 2]
CHUNKED = {"headers": {"Transfer-Encoding": "chunked"}}


@pytest.mark.parametrize(
    ("body", "fields"),
    [
        (HALF, {"warc_headers": {"WARC-Segment-Number": "1"}}),
        (HALF, {"headers": {"Content-Length": str(len(WHOLE))}}),
        (b"%x\r\n%s" % (len(WHOLE), HALF), CHUNKED),
        (b"%x\r\n%s\r\n" % (len(HALF), HALF), CHUNKED),
    ],
    ids=["segment", "short", "inside a chunk", "between chunks"],
)
def test_a_part_of_a_response_is_not_taken_for_the_page(read_archive, body, fields):
    failure, page = read_archive(warc_record(URLS[0], body, **fields) + warc_record(URLS[1], WHOLE))
    assert (failure.source, failure.cause, page.html) == (URLS[0], "damaged", WHOLE)


@pytest.mark.parametrize(
    ("body", "fields"),
    [
        (HALF, CHUNKED),
        (HALF, {"headers": {"Content-Length": "9", "Content-Encoding": "gzip"}}),
        (HALF + b"</html>\n", {"headers": {"Content-Length": "999999"}}),
    ],
)
def test_headers_that_the_crawler_has_outdated_lose_no_page(read_archive, body, fields):
    assert read_archive(warc_record(URLS[0], body, **fields))[0].html == body


@pytest.mark.parametrize("status", ["100 Continue", "103 Early Hints"])
def test_the_response_after_interim_ones_is_read(read_archive, status):
    rest = b"HTTP/1.1 103 Early Hints\r\nLink: </a>\r\n\r\nHTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n"
    data = warc_record(URLS[0], rest + WHOLE, status=status, headers={"Content-Type": None})
    assert [page.html for page in read_archive(data + warc_record(URLS[1], b"", status=status))] == [WHOLE]
