import html
import json

import pytest

from readability_loaders import extract
from tests.extraction.judge.pages import block_with, page
from tests.extraction.readability.prose import MORE, STORY, TAIL, TEASER, cut_to, paragraphs


def linked(body):
    data = {"@context": "https://schema.org", "@type": "NewsArticle", "articleBody": body}
    return f'<script type="application/ld+json">{json.dumps(data)}</script>'


@pytest.mark.parametrize("engine", ["learned", "readability"])
@pytest.mark.parametrize("body", ["\n".join(STORY), paragraphs(), html.escape(paragraphs())])
@pytest.mark.parametrize("visible", [(), STORY[:1]], ids=["shell", "teaser"])
def test_text_that_is_only_in_json_ld_is_used_once(engine, body, visible):
    article = extract(page(story=visible, head=linked(body)), engine=engine)
    assert article.text == "\n\n".join(STORY)
    kept = [block for block in article.blocks if block.verdict == "keep"]
    assert {(block.reason, block.xpath) for block in kept} == {("json_ld", "/html/head/script")}


@pytest.mark.parametrize("body", [" ".join(STORY + MORE), TEASER * 3])
def test_json_ld_adds_nothing_to_a_visible_article(body):
    article = extract(page(story=STORY + MORE, head=linked(body)))
    assert article.text == "\n\n".join(STORY + MORE)
    assert "json_ld" not in {block.reason for block in article.blocks}


def from_json_ld(body, visible=(), **options):
    article = extract(page(story=visible, head=linked(body)), **options)
    return [block.text for block in article.blocks if block.reason == "json_ld"]


@pytest.mark.parametrize("shape", ["{}", "<p class='markup counts for nothing'>{}</p>"])
@pytest.mark.parametrize(("visible", "needed"), [((), 120), ((cut_to(STORY[0], 150),), 300)])
def test_json_ld_must_bring_a_paragraph_and_twice_what_is_visible(shape, visible, needed):
    text, options = " ".join(MORE), {"engine": "readability", "drop_selectors": "footer"}
    assert from_json_ld(shape.format(cut_to(text, needed + 40)), visible, **options)
    assert not from_json_ld(shape.format(cut_to(text, needed - 1)), visible, **options)


@pytest.mark.parametrize(("shown", "is_used"), [(MORE[:1], True), (MORE, False)])
def test_json_ld_is_not_used_where_most_of_it_is_on_the_page_and_dropped(shown, is_used):
    html = page(head=linked(" ".join(MORE * 3)), below=f"<nav>{paragraphs(shown)}</nav>")
    assert ("json_ld" in {block.reason for block in extract(html, engine="readability").blocks}) is is_used


def test_visible_text_that_json_ld_lacks_stays_and_what_was_dropped_keeps_its_reason():
    article, plain = (extract(page(story=[TAIL], head=head)) for head in (linked("\n".join(STORY)), ""))
    assert article.text == "\n\n".join([TAIL, *STORY])
    assert all(text in article.html for text in STORY)
    assert article.markdown.strip().endswith(article.text)
    assert block_with(article, "Sport").reason == block_with(plain, "Sport").reason
    assert 0.5 < block_with(article, STORY[0]).confidence <= 1


def test_escaped_markup_in_json_lds_html_stays_text():
    assert from_json_ld(f"<p>{STORY[0]} &lt;b&gt;</p>") == [f"{STORY[0]} <b>"]


def test_a_content_selector_rules_out_json_ld():
    article = extract(page(story=(), head=linked("\n".join(STORY))), content_selector="footer")
    assert not any(STORY[0] in block.text for block in article.blocks)
