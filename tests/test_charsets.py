import pytest

from readability_loaders import ReadabilityError, extract, is_readerable
from readability_loaders.errors import OptionError
from readability_loaders.extraction.pipeline import extract_with
from readability_loaders.options import Options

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


@pytest.mark.parametrize(("charset", "words"), LEGACY)
def test_a_false_declaration_is_refused_until_the_encoding_is_given(charset, words):
    as_western = [("iso-8859-1", charset)] * (charset != "cp1252")
    for declared, real in ((charset, "utf-8"), ("utf-8", charset), *as_western):
        saved = page(words, declared).encode(real)
        with pytest.raises(ReadabilityError, match="encoding="):
            extract(saved)
        assert words in extract(saved, encoding=real).text
        assert is_readerable(saved, encoding=real)
    for declared in (charset, None):
        assert words in extract(page(words, declared).encode(charset)).text


def test_a_false_charset_from_the_transport_is_refused():
    with pytest.raises(ReadabilityError, match='encoding="utf-8"'):
        extract_with(page("café", "utf-8").encode(), None, Options(), "iso-8859-1")


@pytest.mark.parametrize(
    "saved",
    [
        page("Паром уходит на рассвете", "utf-8").encode().replace(b"dawn", b"da\xffwn"),
        page("", "utf-8").encode() + b"<script>caf\xe9</script><!-- caf\xe9 --><footer>\xa9 2020</footer>",
        page("Não há ações. Hääyöaie, þjóðfélagið, ¿qué? 2m³ ¡¡¡¡ «été»").encode("cp1252"),
        page("caf\ufffd").encode(),
        page("<script>café</script>", "cp1252").encode(),
    ],
)
def test_a_little_damage_loses_no_page(saved):
    assert "before the shops close" in extract(saved).text


def test_an_unknown_encoding_is_an_error():
    with pytest.raises(OptionError, match="encoding"):
        extract(b"<p>a", encoding="utf-9")
