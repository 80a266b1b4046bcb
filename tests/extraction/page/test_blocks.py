import numpy as np
import pytest

from readability_loaders.extraction.page import flatten
from readability_loaders.extraction.parse import parse


def texts(html):
    return flatten(parse(html)).texts


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("<a href=a>terms</a><a href=b>privacy</a>", "terms privacy"),
        ("<span class=a>Ann Lee</span><span class=b>3 May</span>", "Ann Lee 3 May"),
        ("<span class=flex><span>one</span><span>two</span></span>", "one two"),
        ('one<span style="display:block">two</span>three', "one two three"),
        ("one<button>two</button>three", "one two three"),
        ("one<svg></svg>two<img src=a>three<input>four", "one two three four"),
        ("10<sup>6</sup> or 10<sup>-3</sup>", "10^6 or 10^-3"),
    ],
)
def test_things_that_stand_apart_are_not_glued(html, expected):
    assert texts(f"<p>{html}</p>") == [expected]


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("<span>Java</span><span>Script</span>", "JavaScript"),
        ("<span class=cap>T</span><span class=caps>HE end</span>", "THE end"),
        ("<span class=a>ha</span><span class=b>ve</span>", "have"),
        ("<a href=a>chair</a><a href=a>s</a>", "chairs"),
        ("<a href=a>chair</a>s, 21<sup>st</sup>, H<sub>2</sub>O", "chairs, 21st, H2O"),
        ("<code><span class=a>get</span><span class=b>Name</span></code>", "getName"),
        ("un<!-- -->br<wbr>ok<x-y>e</x-y>n", "unbroken"),
        ("<a href=a>北京</a><a href=b>大学</a>", "北京大学"),
        ("<ruby>漢<rp>(</rp><rt>kan</rt><rp>)</rp></ruby>字", "漢字"),
    ],
)
def test_a_word_is_not_split_at_a_tag(html, expected):
    assert texts(f"<p>{html}</p>") == [expected]


def test_text_around_inner_blocks_keeps_its_order():
    assert texts("<div>a<p>b</p>c<a href=x>d<div>e</div>f</a><hr>g</div>") == ["a", "b", "cd", "e", "f", "g"]


def test_kinds():
    page = flatten(
        parse(
            """<h2>a</h2><ul><li><p>b</ul><dl><dt>c<dd>d</dl><blockquote><p>e</blockquote><pre>f</pre>
            <figure><figcaption>g</figcaption></figure><p class="wp-caption-text">h</p><p>i</p>"""
        )
    )
    assert " ".join(page.kinds) == "heading list_item term definition quote code caption caption paragraph"


@pytest.mark.parametrize(
    "html",
    ["<p>a <b>x</b> c</p>", "<pre>a <b>x</b>c</pre>", "<h2>a <b>x</b> c</h2>", "<p>a <b><i>x</i></b> c</p>"],
)
def test_text_that_is_set_apart_gets_a_block_of_its_own(html):
    assert flatten(parse(html), set_apart=["b"]).texts == ["a c", "x"]


def test_a_link_around_other_links_is_found_in_each_of_its_blocks():
    inner = "".join(f"<div><a href=/inner{number}>inner</a></div>" for number in range(5))
    page = flatten(parse(f"<a href=/outer><div>{inner}<div>last</div></div></a><p>after</p>"))
    blocks = np.arange(len(page.texts))
    links, firsts, stops = page.links_in(blocks, blocks + 1)
    assert page.ends[links[0]] > links[-1]
    assert [0 in range(first, stop) for first, stop in zip(firsts, stops, strict=True)] == [True] * 6 + [
        False
    ]
