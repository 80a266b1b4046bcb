import gzip
import json
import random
from pathlib import Path

import lxml.html
import pytest
from bs4 import BeautifulSoup
from lxml import etree

from readability_loaders import ReadabilityError, extract
from readability_loaders.extraction.page import flatten
from readability_loaders.extraction.parse import parse

PROSE = "The café by the harbour opens at dawn, and it stays open until the last ferry is back."
BODY = f"<article><p>{PROSE}</p><p>{PROSE[::-1]}</p></article>"
PAGE = f"<html><head><title>Café</title></head><body><nav>menu</nav>{BODY}</body></html>"


def texts(html, **limits):
    return flatten(parse(html, **limits)).texts


@pytest.mark.parametrize(
    "html",
    [
        pytest.param("<div>" * 1000 + "a" + "</div>" * 1000 + "<p>b", id="deep"),
        pytest.param(f"<p>a</p><script>{'x' * 12_000_000}</script><p>b", id="huge script"),
        pytest.param(f"<p>a</p><img src='data:,{'x' * 12_000_000}'><p>b", id="huge data URI"),
        "<html><body><p>a</p></body></html><p>b</p>",
        "<html><body><p>a</p></body>b</html>",
        "<head><x-y>a</x-y></head><body>b",
        "<title>t</title><article>a</article><p>b",
        "<div>a</p>b</div>",
        "<div>a</P><b>b</b></div>",
        "<div>a</br>b</div>",
        "<h2><p>a</h2>b",
        "<ul><li><div><li>a</ul>b",
        "<p>a</p><template><p>x</p></template><p>b",
        '<?xml version="1.0" encoding="iso-8859-1"?><html><p>a</p><p>b</p></html>',
        '<?xml version="1.0"?><html><title/><script src="a"/><p>a <![CDATA[b]]></p></html>',
        "\ufeff<p>a<p>b",
        "<div>a <svg><path/><p>b</p></div>",
        "<P>a<BR>b</P>",
        "a b",
    ],
)
def test_no_trap_loses_or_glues_text(html):
    assert " ".join(texts(html)).split() == ["a", "b"]


def test_a_lone_surrogate_does_not_cut_the_page():
    assert texts("<p>a\ud800</p><p>b</p>") == ["a\ufffd", "b"]


@pytest.mark.parametrize(
    ("label", "codec", "words"),
    [
        ("shift_jis", "shift_jis", "日本語"),
        ("gb2312", "gb18030", "中文𠀀"),
        ("iso-8859-1", "cp1252", "“€”"),
        ("koi8-r", "koi8-r", "да"),
    ],
)
def test_a_declared_charset_is_read(label, codec, words):
    assert texts(f'<meta charset="{label}"><p>{words}'.encode(codec)) == [words]
    assert texts(f'<meta charset="utf-8"><p>{words}'.encode(codec), charset=label) == [words]


@pytest.mark.parametrize("codec", ["utf-8-sig", "utf-16"])
def test_a_byte_order_mark_wins(codec):
    assert texts('<meta charset="iso-8859-1"><p>café'.encode(codec)) == ["café"]


@pytest.mark.parametrize(
    "label", ["nonsense", "utf-16", "hex", "idna", "unicode_escape", "utf-7", "undefined"]
)
def test_a_false_charset_does_no_harm(label):
    assert texts(f'<meta charset="{label}"><p>café +2AA- \\ud800'.encode()) == ["café +2AA- \\ud800"]


@pytest.mark.parametrize(
    "make",
    [
        str.encode,
        lambda html: bytearray(html.encode()),
        lxml.html.fromstring,
        lambda html: etree.HTML(html).getroottree(),
        lambda html: etree.HTML(html).find(".//article"),
        lambda html: etree.XML(html.replace("<html>", '<html xmlns="http://www.w3.org/1999/xhtml">')),
        lambda html: BeautifulSoup(html, "html.parser"),
        lambda html: BeautifulSoup(html, "lxml").article,
    ],
)
def test_every_input_type_gives_the_same_text(make):
    assert extract(make(PAGE)).text == f"{PROSE}\n\n{PROSE[::-1]}"


def test_part_of_a_tree_has_paths_in_that_tree_and_no_tail():
    tree = etree.HTML(f"<div>x</div><div>{BODY}tail</div>")
    blocks = extract(tree.find(".//article")).blocks
    assert [tree.xpath(block.xpath)[0].text for block in blocks] == [PROSE, PROSE[::-1]]


@pytest.mark.parametrize(
    "html",
    [
        "",
        b"",
        " \n",
        "\ufeff",
        "<!-- x -->",
        "<!DOCTYPE html>",
        "</p>",
        etree.Comment("x"),
        etree.ElementTree(),
    ],
)
def test_empty_input_gives_an_empty_result(html):
    article = extract(html)
    assert (article.has_content, article.text, article.markdown, article.html) == (False, "", "", "")


@pytest.mark.parametrize(
    ("data", "named"),
    [
        (b"%PDF-1.7\n1 0 obj", "PDF"),
        ("%PDF-1.7\n1 0 obj", "PDF"),
        (b"\x89PNG\r\n\x1a\n\x00\x00", "PNG image"),
        (b"\xff\xd8\xff\xe0\x00\x10JFIF", "JPEG image"),
        (b"GIF89a\x01\x00", "GIF image"),
        (b'<?xml version="1.0"?>\n<svg xmlns="x"><path/></svg>\n', "SVG image"),
        (b"PK\x03\x04", "ZIP"),
        (gzip.compress(PAGE.encode(), mtime=0), "gzip"),
        (json.dumps({"html": PAGE}), "JSON"),
        (json.dumps([{"a": 1}], indent=2).encode("utf-16"), "JSON"),
        ("[1, 2]", "JSON"),
        (random.Random(0).randbytes(5000), "binary"),
        (b"<" + random.Random(0).randbytes(5000), "binary"),
        (bytes(100), "binary"),
        (None, "NoneType"),
        (Path("a.html"), "Read the file"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_other_formats_are_named(data, named):
    with pytest.raises(ReadabilityError, match=named):
        extract(data)


@pytest.mark.parametrize(
    "html", ["[1] A note [2]", "{{ name }}", "<svg></svg><p>a</p><svg></svg>", "<p>a\x00</p>"]
)
def test_html_is_not_taken_for_another_format(html):
    assert texts(html)


@pytest.mark.parametrize(
    ("html", "limits", "named"),
    [
        (PAGE, {"max_bytes": 100}, "max_bytes=100"),
        (PAGE.encode(), {"max_bytes": 100}, "max_bytes=100"),
        (PAGE, {"max_elements": 7}, "max_elements=7"),
        ("<br>" * 100, {"max_elements": 7}, "max_elements=7"),
        (etree.HTML(PAGE), {"max_elements": 7}, "max_elements=7"),
        ("<div>" * 2047 + "a", {}, "2,048"),
        ("</x>" * 500 + "<b>" * 5000 + "a", {}, "2,048"),
        ("<p " + " ".join(f"a{number}=1" for number in range(100_000)) + ">", {}, "5,000 attributes"),
    ],
    ids=range(8),
)
def test_input_past_a_limit_is_refused(html, limits, named):
    with pytest.raises(ReadabilityError, match=named):
        extract(html, **limits)


def test_input_at_a_limit_is_read():
    assert texts(PAGE, max_bytes=len(PAGE.encode()), max_elements=8)
    assert texts("<div>" * 2046 + "a") == ["a"]
    assert texts(f"<script>a<b {'c ' * 20_000}</script>a") == ["a"]
