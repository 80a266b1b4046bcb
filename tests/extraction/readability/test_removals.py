import pytest

from readability_loaders.extraction.page.marks import PRIMARY
from tests.extraction.readability.prose import STORY, TITLE, article, linked, paragraphs
from tests.extraction.readability.running import Run

NOTE = "Tide tables are posted at the harbour office"
P = f"<p>{NOTE}</p>"
TWO = f"{P}<p>Ask there</p>"
IMAGE = '<img src="a.jpg">'
VIDEO = '<iframe src="https://www.youtube.com/embed/1"></iframe>'
LINKY = f"<p>{linked(NOTE, 14)}</p>"
DATA_TABLE = "<table><tr><th>High</th><th>Low</th></tr><tr><td>4.1</td><td>0.6</td></tr></table>"


@pytest.mark.parametrize(
    ("inside", "code", "details"),
    [
        (f'<div class="Related-Links">{P}</div>', "unlikely", {"word": "related"}),
        (f'<div id="disqus_thread"><div class="menu">{P}</div></div>', "unlikely", {"word": "disqus"}),
        (f'<p><span class="sponsor">{NOTE}</span></p>', "unlikely", {"word": "sponsor"}),
        (f'<div role="navigation">{P}</div>', "role", {"role": "navigation"}),
        (f'<div aria-modal="true">{P}</div>', "role", {"role": "dialog"}),
        (f"<aside>{P}</aside>", "furniture", {"tag": "aside"}),
        (f"<footer>{P}</footer>", "furniture", {"tag": "footer"}),
        (f"<div><button>{NOTE}</button><hr></div>", "furniture", {"tag": "button"}),
        (f'<p class="post_share">{NOTE}</p>', "share_widget", {"length": len(NOTE)}),
        (f'<h2 class="widget">{NOTE}</h2>', "negative_weight", {"weight": -25}),
        (f'<div class="promo" id="tags">{TWO}</div>', "negative_weight", {"weight": -50}),
        (f"<div>{LINKY}</div>", "clutter", {"test": "links", "link_density": 14 / len(NOTE)}),
        (f'<div class="text"><p>{linked(NOTE, 30)}</p></div>', "clutter", {"test": "links"}),
        (f"<div>{P}<figure>{IMAGE * 3}</figure></div>", "clutter", {"test": "images", "images": 3}),
        (f"<div>{P}<menu>{'<li>x</li>' * 102}</menu></div>", "clutter", {"test": "items", "items": 102}),
        (f"<form>{P}<input></form>", "clutter", {"test": "inputs", "inputs": 1}),
        (f'<form>{P}<iframe src="/ad"></iframe></form>', "clutter", {"test": "embeds"}),
        (f"<div><h3>{NOTE}</h3><div>{linked('More', 4)}</div></div>", "clutter", {"test": "no_paragraphs"}),
    ],
)
def test_what_is_taken_out_of_the_container_and_why(inside, code, details):
    run = Run(article(inside))
    assert run.kept == list(STORY)
    assert run.origin(NOTE) == PRIMARY
    assert run.reason(NOTE) == code
    assert details.items() <= run.reason(NOTE).details.items()


@pytest.mark.parametrize(
    ("inside", "text", "test"),
    [
        ("<div><div>Advertisement</div></div>", "Advertisement", "filler"),
        ("<div><p>Loading…</p><hr></div>", "Loading…", "filler"),
        (f"<div><p>{linked('Back to the top', 3)}</p><hr></div>", "Back to the top", "short"),
    ],
)
def test_labels_are_clutter(inside, text, test):
    assert Run(article(inside)).reason(text).details["test"] == test


@pytest.mark.parametrize(
    "inside",
    [
        pytest.param(f'<section class="extra" id="main">{P}</section>', id="a rescuing word"),
        pytest.param(f'<p><a class="footer" href="/">{NOTE}</a></p>', id="a link is never unlikely"),
        pytest.param(f'<table><tr><td><p class="header">{NOTE}</p></td></tr></table>', id="in a table"),
        pytest.param(f'<pre><code><span class="comment">{NOTE}</span></code></pre>', id="in code"),
        pytest.param(f'<p class="shareholders">{NOTE}</p>', id="share inside a word"),
        pytest.param(f'<div class="media">{NOTE}</div>', id="a div that is a paragraph"),
        pytest.param(f'<div class="text">{LINKY}</div>', id="links under a good class"),
        pytest.param(f"<div>{LINKY}<p>{'1, ' * 10}</p></div>", id="ten commas"),
        pytest.param(f"<div>{LINKY}{VIDEO}</div>", id="a video"),
        pytest.param(f'<div class="widget">{LINKY}{DATA_TABLE}</div>', id="a data table"),
        pytest.param(f"<ul><li>{linked(NOTE, len(NOTE))}</li></ul>", id="a list of links"),
        pytest.param(f"<ul><li>{NOTE}{IMAGE}</li><li>{IMAGE}</li></ul>", id="an image to an item"),
        pytest.param(f"<figure><div>{P}<center>{IMAGE * 3}</center></div></figure>", id="in a figure"),
        pytest.param(f'<embed src="a.swf">{NOTE}', id="text that lxml puts inside an embed"),
        pytest.param(f"<div>{P}<input></div>", id="an input outside a form"),
        pytest.param(f"<div>{P}<div>{linked('x' * 200, 200)}</div></div>", id="links that are already out"),
    ],
)
def test_what_is_spared(inside):
    assert NOTE in Run(article(inside)).kept


def test_a_paragraph_is_not_lost_for_a_part_of_it():
    run = Run(article(f'<p><button>Play</button> {NOTE} <span class="social">Tweet</span></p>'))
    assert run.kept[-1] == f"Play {NOTE} Tweet"
    assert run.reason(run.kept[-1]) == "in_container"


def test_a_long_element_is_not_a_share_widget():
    assert NOTE in Run(article(f'<p class="share">{NOTE}</p>'), share_max_length=len(NOTE)).kept


def test_the_headline_and_byline_are_metadata():
    run = Run(article("<p>By Morwenna Hale</p>"), byline="By Morwenna Hale")
    assert run.kept == list(STORY)
    assert (run.reason(TITLE), run.reason("By Morwenna Hale")) == ("headline", "byline")


def test_the_classes_of_html_and_body_are_never_unlikely():
    run = Run(f'<html class="menu-open"><body class="has-sidebar">{article()}<p class="popup">{NOTE}.</p>')
    assert run.kept == list(STORY)


def test_a_short_result_is_retried_without_the_unlikely_rule():
    body = f'<article id="x" class="extra">{paragraphs()}</article><div>{TWO}</div>'
    run = Run(body)
    assert run.kept[:4] == list(STORY)
    assert run.findings.unlikely[run.node("x")]
    assert Run(body, char_threshold=10).kept == [NOTE, "Ask there"]


def test_then_without_class_weights():
    body = (
        f'<main><div class="widget">{paragraphs()}</div><hr></main><main><div class="post">{TWO}</div></main>'
    )
    assert Run(body).kept == list(STORY)
    assert Run(body, char_threshold=10).kept == [NOTE, "Ask there"]


def test_then_without_conditional_clean_up():
    body = f"<article>{TWO}<div>{paragraphs([linked('b' * 100, 30)] * 5)}</div></article>"
    assert Run(body).kept[-5:] == ["b" * 100] * 5


def test_when_all_attempts_fall_short_the_longest_wins():
    run = Run(f'<article>{TWO}<p class="extra">More</p></article>')
    assert run.kept == [NOTE, "Ask there", "More"]
