"""Seeded random pages, and the example pages as people save them."""

import html as entities
import random
import re
from itertools import count
from pathlib import Path

import lxml.html
import pytest
from bs4 import BeautifulSoup
from lxml import etree

from readability_loaders import ReadabilityError, extract
from tests.extraction.render.rendering import GITHUB, views

pytestmark = pytest.mark.slow

EXAMPLES = sorted((Path(__file__).parents[2] / "examples" / "pages").glob("*.html"))
SEEDS = range(8)
PAGES_A_SEED = 50

INLINE = [
    "b",
    "i",
    "s",
    "code",
    "span",
    "sup",
    "button",
    "x-y",
    "a href=/x",
    "a href=/y",
    "a href=javascript:x",
]
BLOCKS = ["p", "div", "h2", "blockquote", "pre", "ul", "ol", "li", "dl", "dt", "dd", "figcaption", "article"]
TABLES = ["table", "table", "tr", "tr", "td", "td colspan=2", "th", "th rowspan=3", "caption"]
UNSEEN = ["<script>no</script>", "<!--no-->", "<span hidden>no</span>", "<template>no</template>"]
LIKE_MARKUP = [
    *'*_`~$\\[]()!#>-+=|:<&." ',
    "  ",
    "**",
    "1.",
    "](",
    "<b>",
    "&lt;",
    "[^",
    "a",
    "b",
    "字",
    "。",
    "€",
]


def tag_soup(rng, text):
    """Tags in any order, closed or not."""
    parts, opened = [], []
    tags = rng.choice([INLINE, INLINE + BLOCKS, INLINE + BLOCKS + TABLES * 3])
    for _ in range(rng.randrange(1, 50)):
        roll = rng.random()
        if roll < 0.3:
            opened.append(rng.choice(tags))
            parts.append(f"<{opened[-1]}>")
        elif roll < 0.5 and opened:
            parts.append(f"</{opened.pop(-1 if roll < 0.47 else 0).split()[0]}>")
        elif roll < 0.58:
            parts.append(rng.choice([*UNSEEN, "<br>", "<br>", "<img src=a.png alt='*]'>"]))
        else:
            parts.append(text())
    return "".join(parts)


def numbered_page(rng):
    numbers = count()
    return tag_soup(rng, lambda: f" w{next(numbers)} ")


def tricky_page(rng):
    return "<div>" + tag_soup(
        rng, lambda: entities.escape("".join(rng.choices(LIKE_MARKUP, k=rng.randint(1, 3))))
    )


def pages(seed, make):
    rng = random.Random(seed)
    return [make(rng) for _ in range(PAGES_A_SEED)]


def squeezed(text):
    return "".join(text.split())


@pytest.mark.parametrize("seed", SEEDS)
def test_every_visible_word_is_in_exactly_one_block_in_order(seed):
    for html in pages(seed, numbered_page):
        html = html.replace("button>", "label>")  # a button in code is its copy button
        blocks = extract(html).blocks
        assert " ".join(block.text for block in blocks).split() == re.findall(r"w\d+", html), html
        for block in blocks:
            (element,) = etree.HTML(html).xpath(block.xpath)
            if element.tag != "pre":  # lxml ends one at a list or table, and a browser does not
                assert set(block.text.split()) <= set(" ".join(element.itertext()).split()), html


@pytest.mark.parametrize("seed", SEEDS)
def test_markdown_and_html_read_back_as_the_text(seed):
    for html in pages(seed, tricky_page):
        rendered = views(html, links=bool(seed % 2), images=bool(seed % 4 > 1))
        for output in GITHUB.render(rendered.layout("markdown").text), rendered.html:
            tree = lxml.html.fragment_fromstring(output, create_parent="div")
            assert squeezed(tree.text_content()) == squeezed(rendered.layout("text").text), html
            assert set(tree.xpath("//@href | //@src")) <= {"/x", "/y", "a.png"}, html


@pytest.mark.parametrize("seed", SEEDS)
def test_damaged_pages_give_a_result_or_a_clear_error(seed):
    rng = random.Random(seed)
    results = 0
    for _ in range(12):
        data = bytearray(rng.choice(EXAMPLES).read_bytes())
        for _ in range(rng.randrange(30)):
            at, source = rng.randrange(len(data)), rng.randrange(len(data))
            data[at : at + rng.randrange(60)] = rng.choice([rng.randbytes(2), data[source : source + 200]])
        try:
            article = extract(bytes(data), links=True, images=True)
        except ReadabilityError:
            continue
        results += bool(article.markdown and article.html and article.blocks)
    assert results


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_the_input_is_unchanged(path):
    tree, soup = etree.HTML(path.read_text("utf-8")), BeautifulSoup(path.read_text("utf-8"), "lxml")
    before = etree.tostring(tree), str(soup)
    assert extract(tree, drop_selectors=["a"]) == extract(tree, drop_selectors=["a"])
    assert extract(soup).text == extract(tree).text
    assert (etree.tostring(tree), str(soup)) == before


def declared(html, charset):
    return re.sub(r"(?i)(?<=charset=)([\"']?)utf-8", rf"\1{charset}", html).encode(
        charset, "xmlcharrefreplace"
    )


def upper_case_markup(html):
    def upper_case_names(tag):
        return re.sub(r"^</?\w+|\s[\w-]+(?==\")", lambda name: name[0].upper(), tag[0])

    return re.sub(r"</?[a-z][^<>]*>", upper_case_names, html)


SAVED_AS = {
    "CRLF": lambda html: html.replace("\n", "\r\n").encode(),
    "CR": lambda html: html.replace("\n", "\r").encode(),
    "UTF-8 with a mark": lambda html: html.encode("utf-8-sig"),
    "UTF-16": lambda html: html.encode("utf-16"),
    "UTF-16 big-endian": lambda html: ("\ufeff" + html).encode("utf-16-be"),
    "windows-1252": lambda html: declared(html, "windows-1252"),
    "GB18030": lambda html: declared(html, "gb18030"),
    "upper case": upper_case_markup,
}


@pytest.mark.parametrize("variant", SAVED_AS)
@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_an_example_page_gives_the_same_result_however_it_is_saved(path, variant):
    html = path.read_text("utf-8")
    assert SAVED_AS[variant](html) not in (html, html.encode())
    assert extract(SAVED_AS[variant](html), links=True, images=True) == extract(html, links=True, images=True)
