import pytest

from readability_loaders.extraction.page.marks import OUTSIDE, SIBLING
from tests.extraction.readability.prose import (
    LEAD,
    MORE,
    STORY,
    TAIL,
    TEASER,
    TITLE,
    article,
    linked,
    paragraphs,
)
from tests.extraction.readability.running import Run

BODY = f'<div class="copy">{paragraphs(STORY + MORE)}</div>'
HEADLINE = f"<h1>{TITLE}</h1>"


def test_a_sibling_passes_on_its_score():
    run = Run(f'{BODY}<div id="x">{paragraphs([LEAD, TAIL])}</div>')
    assert run.findings.siblings.tolist() == [run.node("x")]
    assert run.reason(TAIL) == "gate_score"
    assert run.reason(TAIL).details == {"score": run.score("x"), "needed": 10}


@pytest.mark.parametrize(("names", "origin"), [("copy", SIBLING), ("other", OUTSIDE)])
def test_the_winners_class_is_worth_a_bonus(names, origin):
    assert Run(f'{BODY}<main class="{names}"><p>{TAIL}</p></main>').origin(TAIL) == origin


def test_a_refused_container_shows_its_score():
    reason = Run(f"{BODY}<main><p>{TAIL}</p></main>").reason(TAIL)
    assert (reason, reason.details) == ("gate_refused", {"score": 5, "needed": 10})


@pytest.mark.parametrize("shape", ["<p>{}</p>", "<div>{}</div>", "<div><p>{}</p></div>", "{}", "<b>{}</b>"])
def test_whatever_acts_as_a_paragraph_is_gated_as_one(shape):
    run = Run(f"<div>{BODY}{shape.format(TEASER)}</div>")
    assert (run.origin(TEASER), run.reason(TEASER)) == (SIBLING, "gate_long_paragraph")
    assert run.kept[-1] == TEASER


@pytest.mark.parametrize(("text", "origin"), [("Done. Go on", SIBLING), ("See example.org", OUTSIDE)])
def test_a_full_stop_must_end_a_sentence(text, origin):
    assert Run(f"{BODY}<p>{text}</p>").origin(text) == origin


def test_a_fragment_link_counts_for_less():
    assert Run(f"{BODY}<p>{linked(TEASER, 60, '#note')}</p>").origin(TEASER) == SIBLING


def test_only_siblings_are_gated():
    run = Run(f"<main>{BODY}<hr></main><p>{TEASER}</p>")
    assert (run.origin(TEASER), run.reason(TEASER)) == (OUTSIDE, "outside_container")


def test_an_appended_sibling_is_cleaned_too():
    run = Run(f"{BODY}<div>{paragraphs([LEAD, TAIL])}<aside>{TEASER}</aside></div>")
    assert (run.origin(TEASER), run.reason(TEASER)) == (SIBLING, "furniture")


@pytest.mark.parametrize(
    "body",
    [
        pytest.param(f"{article()}<p>{TEASER}</p>", id="after the article"),
        pytest.param(f"<p>{TEASER}</p>{article()}", id="before the article"),
        pytest.param(f"<div>{article()}</div><p>{TEASER}</p>", id="beside its wrapper"),
        pytest.param(f"<main>{HEADLINE}{paragraphs()}</main><p>{TEASER}</p>", id="outside main"),
        pytest.param(f"<p>{TEASER}</p>{HEADLINE}{BODY}", id="above the headline"),
        pytest.param(f"{article()}<div>{paragraphs([TEASER] * 2)}</div>", id="a box outside the article"),
    ],
)
def test_a_sibling_outside_the_articles_edge_is_a_promo(body):
    assert set(Run(body).promos()) == {TEASER}


@pytest.mark.parametrize(
    "body",
    [
        pytest.param(f"{HEADLINE}<p>{TAIL}</p>{BODY}", id="between headline and body"),
        pytest.param(f"<article>{HEADLINE}{BODY}<p>{TAIL}</p></article>", id="in the same article"),
        pytest.param(f'<div role="article">{BODY}<p>{TAIL}</p></div>', id="in the same article by role"),
        pytest.param(f'{BODY}<hr><div class="copy">{paragraphs([LEAD, TAIL])}</div>', id="a twin"),
        pytest.param(f"{BODY}<div>{paragraphs([LEAD, TAIL])}</div>", id="a second body of text"),
    ],
)
def test_a_sibling_tied_to_the_article_is_not(body):
    run = Run(body)
    assert run.origin(TAIL) == SIBLING
    assert run.promos() == []
