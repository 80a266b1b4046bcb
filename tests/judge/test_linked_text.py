import html
import json

import pytest

from readability_loaders import extract
from tests.judge.pages import page
from tests.rules.prose import MORE, STORY, TEASER, paragraphs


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
