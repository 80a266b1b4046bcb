import pytest

from readability_loaders import extract, is_readerable
from readability_loaders.errors import OptionError
from readability_loaders.langchain import ReadabilityLoader
from tests.sources.pages import warc_record
from tests.sources.server import reply

RUSSIAN = "Паром уходит на рассвете и возвращается до закрытия магазинов."
PROSE = "The ferry leaves the harbour at dawn, and it is back before the shops close in the evening."
LEGACY = [
    ("cp1252", "The café is shut."),
    ("cp1252", "It’s shut."),
    ("cp1251", "Паром уходит на рассвете."),
    ("iso-8859-2", "Prom odpływa o świcie."),
    ("iso-8859-7", "Το πλοίο φεύγει την αυγή."),
    ("shift_jis", "フェリーは夜明けに港を出ます。"),
    ("gb18030", "渡轮在黎明时分离开港口。"),
    ("euc-kr", "여객선은 새벽에 항구를 떠난다."),
]


def page(words, declared=None):
    meta = f'<meta charset="{declared}">' if declared else ""
    return f"{meta}<article><h1>Ferry</h1><p>{PROSE} {words}</p><p>{PROSE[::-1]}</p></article>"


def loaded(source, **options):
    (document,) = ReadabilityLoader(source, allow_private=True, **options).load()
    return document.page_content


@pytest.mark.slow
@pytest.mark.parametrize(("charset", "words"), LEGACY)
def test_a_file_is_read_by_its_bytes(charset, words):
    for declared, real in ((charset, charset), (charset, "utf-8"), (charset, "utf-16"), (None, "utf-8")):
        assert words in extract(page(words, declared).encode(real)).text


@pytest.mark.parametrize("charset", ["cp1251", "koi8-r", "utf-16-le", "utf-32"])
def test_an_undeclared_charset_is_detected(charset):
    assert RUSSIAN in extract(page(RUSSIAN * 5).encode(charset)).text


@pytest.mark.parametrize(("charset", "words"), LEGACY)
def test_encoding_wins_over_a_false_declaration(charset, words):
    saved = page(words, "koi8-r").encode(charset)
    assert words in extract(saved, encoding=charset).text
    assert is_readerable(saved, encoding=charset)


def test_a_file_is_read_past_a_long_start_in_ascii():
    saved = f"<script>{'var a = 1; ' * 30_000}</script>{page('It’s shut, the café.')}".encode()
    assert "It’s shut, the café." in extract(saved).text


def test_a_stray_byte_costs_a_response_only_that_byte(server, tmp_path):
    damaged = page(RUSSIAN, "utf-8").encode().replace(b"dawn", b"da\xffwn")
    server.routes["/a"] = reply(damaged, content_type="text/html")
    (archive := tmp_path / "a.warc").write_bytes(warc_record("https://site.test/", damaged))
    for text in (loaded(server.url("/a")), loaded(archive), extract(damaged, encoding="utf-8").text):
        assert RUSSIAN in text and "da\ufffdwn" in text


def test_a_server_is_believed_until_the_encoding_is_given(server):
    server.routes["/a"] = reply(page("café").encode(), content_type="text/html; charset=iso-8859-1")
    assert "cafÃ©" in loaded(server.url("/a"))
    assert "café" in loaded(server.url("/a"), encoding="utf-8")


@pytest.mark.parametrize("charset", ["utf-8", "cp1251", "koi8-r"])
@pytest.mark.parametrize(
    ("name", "head"),
    [
        ("a.txt", ""),
        ("a.md", ""),
        ("a.eml", "Subject: a\n\n"),
        ("a.eml", "Content-Type: text/plain; charset=us-ascii\n\n"),
    ],
)
def test_text_and_mail_are_decoded_as_a_page_is(tmp_path, name, head, charset):
    (path := tmp_path / name).write_bytes(f"{head}{RUSSIAN}".encode(charset))
    assert loaded(path) == RUSSIAN


def test_encoding_wins_over_the_label_of_an_email(tmp_path):
    (path := tmp_path / "a.eml").write_bytes("Content-Type: text/plain; charset=latin1\n\ncafé".encode())
    assert (loaded(path), loaded(path, encoding="utf-8")) == ("cafÃ©", "café")


def test_an_unknown_encoding_is_an_error():
    with pytest.raises(OptionError, match="encoding"):
        extract(b"<p>a", encoding="utf-9")
