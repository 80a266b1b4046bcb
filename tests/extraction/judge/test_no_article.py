"""Which pages have no article, and why."""

import numpy as np
import pytest

from readability_loaders.extraction.judge import no_article
from readability_loaders.extraction.page import flatten
from readability_loaders.extraction.parse import parse
from readability_loaders.extraction.pipeline import extract, is_readerable
from tests.extraction.judge.walls import ABOUT_A_WALL, BANNER, CONTENT, LOGIN_FORM, NEWS, NO_ARTICLE, story

engines = pytest.mark.parametrize("engine", ["learned", "readability"])


def flat(html):
    return flatten(parse(html))


@engines
@pytest.mark.parametrize(("code", "name"), [(code, name) for code in NO_ARTICLE for name in NO_ARTICLE[code]])
def test_a_page_without_an_article_is_empty_and_says_why(code, name, engine):
    html = NO_ARTICLE[code][name]
    article = extract(html, engine=engine)
    assert (article.has_content, article.reason) == (False, code)
    assert "length" in article.reason.details
    assert article.text == article.markdown == ""
    assert all(block.verdict == "drop" for block in article.blocks)
    assert not is_readerable(html, engine=engine)


@engines
@pytest.mark.parametrize("extra", ["", BANNER, LOGIN_FORM], ids=["alone", "cookie banner", "login form"])
@pytest.mark.parametrize(
    ("headline", "text"), [("Ferry news", NEWS), *ABOUT_A_WALL.items()], ids=lambda t: t[:20]
)
def test_a_short_article_is_content_whatever_its_subject(headline, text, extra, engine):
    article = extract(story(headline, text, extra), engine=engine)
    assert article.reason is None
    assert text in article.text


@pytest.mark.parametrize("extra", [BANNER, LOGIN_FORM], ids=["cookie banner", "login form"])
@pytest.mark.parametrize("headline", ABOUT_A_WALL)
def test_a_short_article_survives_an_engine_that_keeps_everything(headline, extra):
    page = flat(story(headline, ABOUT_A_WALL[headline], extra))
    kept = np.array([text != headline for text in page.texts])
    assert no_article.why_no_article(page, kept, headline) is None


@engines
@pytest.mark.parametrize("name", CONTENT)
def test_small_or_unusual_pages_are_not_taken_for_walls(name, engine):
    html, expected = CONTENT[name]
    assert expected in extract(html, engine=engine).text


def test_keeping_nothing_of_a_page_with_text_has_its_own_reason():
    assert extract(story("Ferry news", NEWS), drop_selectors=["body"]).reason == "nothing_kept"


def test_a_selector_overrules_the_verdict():
    assert "permission" in extract(NO_ARTICLE["error_page"]["apache"], content_selector="p").text


def test_a_long_page_is_not_read(monkeypatch):
    monkeypatch.delattr(no_article, "body_of")
    page = flat(story("Ferry news", f"{NEWS}</p><p>" * 30))
    assert no_article.why_no_article(page, np.ones(len(page.texts), dtype=bool), None) is None
