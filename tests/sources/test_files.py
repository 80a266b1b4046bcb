import base64
import gzip
import os
import quopri
import sys
from pathlib import Path

import pytest

from readability_loaders.errors import OptionError
from readability_loaders.sources import RawPage, page_of_file
from tests.sources.helpers import causes, items, only, page_sources
from tests.sources.pages import article, write_pages

PAGE = article("one", "<p>Grüße</p>").encode()
posix_only = pytest.mark.skipif(sys.platform != "linux", reason="needs links, pipes or free-form file names")


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def found(sources):
    return [Path(source).as_posix() for source in page_sources(items(sources))]


def mhtml(*parts, start=""):
    head = "From: <Saved by Blink>\r\nMIME-Version: 1.0\r\n"
    head += f'Content-Type: multipart/related;{start}\r\n\tboundary="b"\r\n\r\n'
    return head.encode() + b"".join(b"--b\r\n" + part + b"\r\n" for part in parts) + b"--b--\r\n"


def part(body, headers="Content-Type: text/html"):
    return f"{headers}\r\nContent-Transfer-Encoding: base64\r\n\r\n".encode() + base64.encodebytes(body)


def test_a_folder_gives_its_pages_in_order_whatever_their_letter_case(tmp_path):
    pages = ["B.HTM", "a/z.html", "a.xhtml", "b.Html.GZ", "c.MHT", "d.mhtml"]
    write_pages(tmp_path / "saved", [*reversed(pages), "notes.txt", "._a.html", ".git/x.html", "style.css"])
    assert found("saved") == [f"saved/{name}" for name in pages]


@pytest.mark.parametrize(
    "spelling", ["saved", "./saved", "saved/", Path("saved"), "saved/*", "./saved/*.html", "saved/**"]
)
def test_every_spelling_of_a_folder_gives_the_same_source(tmp_path, spelling):
    write_pages(tmp_path, ["saved/a.html", "saved/logo.png"])
    assert found(spelling) == ["saved/a.html"]


@pytest.mark.parametrize("folder", ["pages [2024]", "my pages (1)", "Größe 日本語", "100% #1"])
def test_odd_folder_names_work_as_folders_and_in_globs(tmp_path, folder):
    write_pages(tmp_path, [f"{folder}/a [1].html", f"{folder}/deep/b.html"])
    both = [f"{folder}/a [1].html", f"{folder}/deep/b.html"]
    assert found(folder) == found(f"{folder}/**/*.html") == both
    assert found(both[0]) == both[:1]


@pytest.mark.parametrize("source", [".", "*", "**/*.html"])
def test_a_browsers_asset_folders_are_passed_over(tmp_path, source):
    assets = ["News_files/ad.html", "Wetter-Dateien/frame.html"]
    write_pages(tmp_path, ["News.html", "Wetter.HTM.html", "Wetter.html", "case_files/real.html", *assets])
    assert found(source) == ["News.html", "Wetter.HTM.html", "Wetter.html", "case_files/real.html"]
    assert found("News_files") == assets[:1]


def test_a_file_named_twice_is_read_once_but_pages_in_hand_all_come_through(tmp_path):
    write_pages(tmp_path, ["a.html", "b.html"])
    assert found(["b.html", ".", tmp_path / "a.html"]) == ["b.html", "a.html"]
    assert len(items([RawPage("", "<p>one"), RawPage("", "<p>two")])) == 2


def test_a_named_file_or_suffix_is_read_whatever_the_suffix(tmp_path):
    write_pages(tmp_path, ["index.php", "page"])
    assert found(["*.php", "page"]) == ["index.php", "page"]


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("missing.html", "No such file"),
        ("example.com/page", "https://"),
        ("", "No such file"),
        ("a\0*", "No such file"),
        ("empty", "holds no HTML"),
        ("empty/*.html", "matches"),
        ("<html><p>" + "long " * 2000, "This is HTML"),
    ],
)
def test_what_is_not_there_is_a_failure_that_says_so(tmp_path, source, words):
    (tmp_path / "empty").mkdir()
    failure = only(source)
    assert failure.cause == "not_found"
    assert words in failure.message
    assert len(failure.source) <= 60


@pytest.mark.parametrize("sources", [b"<p>bytes", [None], 3])
def test_a_source_of_the_wrong_type_is_refused(sources):
    with pytest.raises(OptionError, match="A source is a path"):
        items(sources)


@posix_only
def test_links_in_a_circle_broken_links_and_pipes_do_not_stop_a_folder(tmp_path):
    write_pages(tmp_path, ["saved/a.html", "elsewhere/b.html"])
    (tmp_path / "saved/again").symlink_to(tmp_path / "saved")
    (tmp_path / "saved/linked").symlink_to(tmp_path / "elsewhere")
    (tmp_path / "saved/broken.html").symlink_to("gone")
    os.mkfifo(tmp_path / "saved/pipe.html")
    assert found("saved") == ["saved/a.html", "saved/linked/b.html"]
    assert causes(items("saved")) == {"saved/broken.html": "not_found"}


@posix_only
def test_a_name_that_is_not_utf8_gives_a_source_that_stores_accept(tmp_path):
    (tmp_path / os.fsdecode(b"caf\xe9.html")).write_bytes(PAGE)
    assert only(".").source == "caf\\xe9.html"


@pytest.mark.parametrize(
    ("name", "data"),
    [("a.html.gz", gzip.compress(PAGE)), ("a.html", gzip.compress(PAGE)), ("a.html.gz", PAGE)],
    ids=["gzip", "unlabelled", "unpacked"],
)
def test_gzip_is_told_by_its_bytes(name, data):
    assert page_of_file(name, data, 10_000).html == PAGE


def test_a_cut_gzip_file_is_damaged():
    assert page_of_file("a.html.gz", gzip.compress(PAGE)[:-20], 10_000).cause == "damaged"


@pytest.mark.parametrize("pack", [bytes, gzip.compress, lambda page: mhtml(part(page))])
def test_the_size_limit_holds_after_unpacking(pack):
    assert page_of_file("a.mhtml", pack(PAGE), len(PAGE)).html == PAGE
    failure = page_of_file("a.mhtml", pack(PAGE), len(PAGE) - 1)
    assert failure.cause == "too_large"
    assert f"max_bytes={len(PAGE) - 1:,}" in failure.message


def test_mhtml_gives_its_page_with_url_and_charset():
    latin = PAGE.decode().encode("latin-1")
    headers = (
        b"Content-Type: text/html; charset=iso-8859-1\r\nContent-Location: https://me:pw@site.test/a\r\n"
        b"Content-Transfer-Encoding: quoted-printable\r\n\r\n"
    )
    data = mhtml(
        headers + quopri.encodestring(latin), part(b"<p>frame"), part(bytes(5000), "Content-Type: image/png")
    )
    for saved in (data, data.replace(b"\r\n", b"\n"), b"\xef\xbb\xbf" + data, data[:-500]):
        assert page_of_file("A.MHTML", saved, 2000) == RawPage(
            "A.MHTML", latin, "https://site.test/a", "iso-8859-1"
        )


def test_mhtml_gets_back_the_styles_that_chromium_moved_out_of_the_page():
    page = b'<link rel="stylesheet" type="text/css" href="cid:css-1@mhtml.blink" /><p class="x">Hidden'
    style = part(
        b".x { display: none; }", "Content-Type: text/css\r\nContent-Location: cid:css-1@mhtml.blink"
    )
    found = page_of_file("a.mhtml", mhtml(part(page), style), 10_000)
    assert found.html == b'<style>.x { display: none; }</style><p class="x">Hidden'


def test_mhtml_can_name_its_page():
    data = mhtml(
        part(b"<p>frame"),
        part(PAGE, "Content-Type: text/html\r\nContent-ID: <main>"),
        start='start="<main>";',
    )
    assert page_of_file("a.mht", data, 10_000).html == PAGE


def test_mhtml_without_a_whole_page_is_a_failure():
    assert page_of_file("a.mht", mhtml(part(PAGE))[:-300], 10_000).cause == "damaged"
    assert page_of_file("a.mht", mhtml(part(b"x", "Content-Type: image/png")), 10_000).cause == "not_html"
