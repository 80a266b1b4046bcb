"""The `promos` option, alone and beside `siblings`, with the shipped model and with the rules."""

import pickle

import pytest

from readability_loaders import extract
from readability_loaders.extraction.judge import deferred_rules
from tests.documents.pages import EXAMPLES
from tests.extraction.judge.pages import block_with, page
from tests.extraction.readability.prose import MORE, STORY, TAIL, TEASER

BLOG = (EXAMPLES / "blog-sourdough.html").read_bytes()
ITS_PROMOS = {
    "affiliate links": "disclosure",
    "weekly newsletter": "subscribe",
    "Read also": "teaser",
    "weekend workshops": "offer",
}


@pytest.mark.parametrize("policy", ["drop", "flag", "keep"])
def test_the_promos_in_an_article_follow_the_policy_and_nothing_else_does(policy):
    article = extract(BLOG, promos=policy)
    promos = [block_with(article, words) for words in ITS_PROMOS]
    assert [(block.role, block.verdict) for block in promos] == [(r, policy) for r in ITS_PROMOS.values()]
    assert {block.reason for block in promos} == {"pitch" if policy == "drop" else "promo_policy"}
    texts = {block.text for block in promos}
    others = [block for block in article.blocks if block.verdict != "drop" and block.text not in texts]
    assert "\n\n".join(block.text for block in others) == extract(BLOG).text
    assert {(block.role, block.verdict) for block in others} == {("content", "keep")}


@pytest.mark.parametrize("engine", ["learned", "readability"])
@pytest.mark.parametrize("promos", ["drop", "flag", "keep"])
@pytest.mark.parametrize("siblings", ["auto", "drop", "flag", "keep"])
def test_for_a_sibling_the_siblings_option_wins(engine, promos, siblings):
    article = extract(page(after=f"<p>{TEASER}</p>"), engine=engine, promos=promos, siblings=siblings)
    block = block_with(article, TEASER)
    assert (block.origin, block.role) == ("sibling", "subscribe")
    assert block.verdict == (promos if siblings == "auto" else siblings)


def test_the_rules_name_what_they_remove_by_its_class():
    boxes = f'<div class="promo"><p>{TEASER}</p><p>Go</p></div><div class="sponsor">Cheap flights</div>'
    html = page(story=STORY + MORE, amid=boxes, below='<div class="comments"><p>First!</p></div>')
    article = extract(html, engine="readability")
    texts = (STORY[0], TEASER, "Cheap flights", "First!", "Printed")
    roles = ["content", "subscribe", "advert", "comment", "boilerplate"]
    assert [block_with(article, text).role for text in texts] == roles
    assert block_with(extract(html, engine="readability", promos="flag"), TEASER).verdict == "flag"


def test_the_rules_take_a_linked_sibling_for_a_teaser():
    html = page(after=f'<p>{TAIL} <a href="/lantern">More</a></p>')
    assert block_with(extract(html, engine="readability"), TAIL).role == "teaser"


@pytest.mark.parametrize("shape", ["<pre>{}</pre>", "<table><tr><th>A<th>B<tr><td>{}<td>2</table>"])
def test_code_and_tables_are_never_promos(shape):
    block = block_with(extract(page(amid=shape.format(TEASER)), promo_threshold=0.001), TEASER)
    assert block.role == "content" and block.verdict == "keep"


def test_what_a_selector_keeps_is_content_and_comments_keep_their_role():
    article = extract(BLOG, keep_selectors=["footer"], comments=True)
    assert [block_with(article, text).role for text in ("fictional blog", "cooler trick")] == [
        "content",
        "comment",
    ]


def test_the_rules_run_only_when_an_origin_is_read_and_a_pickle_has_their_result(monkeypatch):
    runs, apply_rules = [], deferred_rules.apply_rules
    monkeypatch.setattr(deferred_rules, "apply_rules", lambda *a, **k: runs.append(1) or apply_rules(*a, **k))
    article = extract(page(after=f"<p>{TAIL}</p>"))
    assert TAIL in article.markdown and not runs
    assert block_with(pickle.loads(pickle.dumps(article)), TAIL).origin == "sibling"
    assert block_with(article, TAIL).origin == "sibling" and len(runs) == 1


def test_the_rules_name_a_sibling_by_its_class_before_they_guess():
    html = page(after=f'<p><span class="advert">{TEASER}</span></p>')
    block = block_with(extract(html, engine="readability"), TEASER)
    assert (block.origin, block.reason, block.role) == ("sibling", "sibling_promo", "advert")


@pytest.mark.parametrize("engine", ["learned", "readability"])
@pytest.mark.parametrize("options", [{"promos": "keep"}, {"siblings": "keep"}])
def test_no_policy_brings_back_what_lies_outside_the_article(engine, options):
    html = page(below='<footer><div class="sponsor"><a href="/ad">Cheap flights</a></div></footer>')
    assert extract(html, engine=engine, **options).text == "\n\n".join(STORY)


@pytest.mark.parametrize("engine", ["learned", "readability"])
def test_a_sibling_that_stays_anyway_keeps_its_reason(engine):
    article = extract(page(after=f"<p>{TAIL}</p>"), engine=engine, siblings="keep")
    assert block_with(article, TAIL).reason != "sibling_policy"


@pytest.mark.parametrize("engine", ["learned", "readability"])
def test_keeping_promos_brings_back_no_other_boilerplate_from_amid_the_article(engine):
    html = page(amid='<nav class="pager"><a href="/2">Next page</a></nav>')
    assert extract(html, engine=engine, promos="keep").text == "\n\n".join(STORY)
