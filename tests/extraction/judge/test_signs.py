"""Parts that the markup gives away. The scores are stated in the pages: see scored.py."""

import pytest

from tests.extraction.judge.scored import judged, kept, story
from tests.extraction.readability.prose import STORY

LABEL = "Skip ahead"


@pytest.mark.parametrize(
    "control",
    [
        '<div role="navigation"><p><a href="/all">{}</a></p></div>',
        '<div class="breadcrumb"><a href="/all">{}</a></div>',
        "<div><button>{}</button></div>",
        '<div class="pagefooter"><a href="/all">{}</a></div>',
        '<p><a href="#card">{}</a></p>',
        '<nav><p>Skip <a href="/all">ahead</a></p></nav>',
        '<p><a href="/all">Skip</a><a href="#card"> ahead</a></p>',
    ],
)
def test_a_control_goes_though_the_model_leans_towards_it(control):
    verdict = judged(story(after=f'<div data-p="0.6">{control.format(LABEL)}</div>'))[LABEL]
    assert verdict[:3] == (False, "furniture", "boilerplate")


@pytest.mark.parametrize(
    ("shape", "text"),
    [
        ('<p><a href="/all">{}</a></p>', LABEL),
        ('<div class="menu"><p>{}</p></div>', "Soup of the day"),
        ("<div><button>{}</button></div>", "How deep are the piles driven into the bedrock?"),
        ('<p class="card-footer">{}</p>', "Serves four"),
        ('<p>Skip <a href="#a">ahead</a></p>', LABEL),
        ('<p><a href="#a">Top</a></p><p><a href="/all">{}</a></p><p><a href="#a">End</a></p>', LABEL),
        ('<p><a href="#a">{}</a></p>', "How deep are the piles driven into the bedrock?"),
    ],
)
def test_what_only_resembles_a_control_stays(shape, text):
    assert text in kept(story(after=f'<div data-p="0.6">{shape.format(text)}</div>'))


def test_in_a_manual_a_link_down_the_page_is_a_cross_reference():
    assert LABEL in kept(story(after=f'<p data-p="0.6"><a href="#card">{LABEL}</a></p>'), manual=0.0)


def embed(address):
    date = f'<div><a href="/wren">7</a> <a href="{address}">May</a></div>'
    return f'<div class="embed" data-promo="0.9"><div>{LABEL}</div>{date}</div>'


@pytest.mark.parametrize(
    "address",
    ["https://a.test/wren/status/101", "https://a.test/@wren/101", "https://a.test/profile/wren/post/3k"],
)
def test_a_post_that_an_article_quotes_stays_with_its_date(address):
    verdicts = judged(story(amid=embed(address)))
    assert verdicts[LABEL][:3] == verdicts["7 May"][:3] == (True, "thread", "content")


def test_a_feed_under_the_article_and_other_embeds_go():
    assert LABEL not in kept(story(after=embed("https://a.test/wren/status/101")))
    assert LABEL not in kept(story(amid=embed("https://a.test/posts/101")))


def recipe(part="recipe-ingredients"):
    return f'<div class="recipe" data-p="0.05"><p>{LABEL}</p><ul class="{part}"><li>Leeks</li></ul></div>'


def test_a_recipe_card_stays_if_it_has_ingredients_and_is_not_the_whole_page():
    assert {LABEL, "Leeks"} <= {*kept(story(after=recipe()))}
    assert LABEL not in kept(story(after=recipe("recipe-tags")))
    page = story(after=f'<p data-p="0.05">{LABEL}</p><p class="ingredient">Leeks</p>')
    assert LABEL not in kept(f'<div class="single-recipe">{page}</div>')


def test_a_control_stays_if_the_model_is_sure_of_it():
    assert LABEL in kept(story(after=f'<p data-p="0.97"><button>{LABEL}</button></p>'))
    assert LABEL not in kept(story(after=f'<p data-p="0.9"><button>{LABEL}</button></p>'))


def test_a_control_is_not_kept_for_the_list_that_it_is_in():
    item = '<li data-p="0.78">Leeks</li>'
    body = story(after=f'<ul>{item}<li data-p="0.3"><button>{LABEL}</button></li>{item}</ul>')
    assert judged(body)[LABEL][:2] == (False, "boilerplate")


def test_an_embed_keeps_only_its_own_blocks_and_needs_no_name_if_the_model_is_in_doubt():
    post = embed("https://a.test/wren/status/101")
    assert kept(story(amid=f"<p>Before</p>{post}<p>After</p>")) == [*STORY[:2], LABEL, "7 May", *STORY[2:]]
    assert LABEL not in kept(story(amid=post.replace("embed", "box")))
    assert LABEL in kept(story(amid=post.replace('class="embed"', 'data-p="0.1"')))


def test_a_list_of_ingredients_outside_a_recipe_is_no_card():
    assert LABEL not in kept(story(after=recipe("ingredients").replace('"recipe"', '"product"')))
    assert LABEL not in kept(story(after=recipe("tags") + '<p class="ingredients">Salt</p>'))


@pytest.mark.parametrize("shape", ["<h2><button>{}</button></h2>", "<h2><label>{}</label></h2>"])
def test_a_heading_is_no_control(shape):
    assert judged(story(amid=f'<div data-p="0.6">{shape.format(LABEL)}</div>'))[LABEL].reason == "content"


def test_a_recipes_ingredients_may_be_named_by_an_id():
    assert "Leeks" in kept(story(after=recipe().replace("ul class=", "ul id=")))
