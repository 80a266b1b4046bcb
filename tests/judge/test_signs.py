"""Parts that the markup gives away. The scores are stated in the pages: see scored.py."""

import pytest

from tests.judge.scored import judged, kept, story, sure
from tests.rules.prose import MORE, STORY, TITLE

LABEL = "Skip ahead"


@pytest.mark.parametrize(
    "control",
    [
        '<div role="navigation"><p><a href="/all">{}</a></p></div>',
        '<div class="breadcrumb"><a href="/all">{}</a></div>',
        "<div><button>{}</button></div>",
        '<div class="pagefooter"><a href="/all">{}</a></div>',
        '<p><a href="#card">{}</a></p>',
        '<div class="qrcode"><p>{}</p></div>',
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
        ('<div class="footer-widgets"><p><a href="/all">{}</a></p></div>', LABEL),
        ('<p class="card-footer">{}</p>', "Serves four"),
        ('<p><a href="#a">{}</a></p>', "How deep are the piles driven into the bedrock?"),
    ],
)
def test_what_only_resembles_a_control_stays(shape, text):
    assert text in kept(story(after=f'<div data-p="0.6">{shape.format(text)}</div>'))


def test_in_a_manual_a_link_down_the_page_is_a_cross_reference():
    assert LABEL in kept(story(after=f'<p data-p="0.6"><a href="#card">{LABEL}</a></p>'), manual=0.0)


def with_box(name, post=STORY[:1]):
    return f'<h1>{TITLE}</h1>{sure(post)}<div class="{name}">{sure(MORE)}</div>'


@pytest.mark.parametrize("name", ["author-box", "post_authorBio", "about-the-author"])
def test_an_authors_box_goes_though_it_is_longer_than_the_post(name):
    assert judged(with_box(name))[MORE[0]][:3] == (False, "wording", "bio")


@pytest.mark.parametrize("body", [with_box("author-bio", post=["Columnist"]), with_box("post author-wren")])
def test_an_authors_own_page_and_a_post_that_is_tagged_with_its_author_stay(body):
    assert MORE[0] in kept(body)


def embed(address):
    date = f'<div><a href="{address}">7 May</a></div>'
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


def test_a_link_to_unsubscribe_goes_and_a_step_that_says_so_stays():
    body = story(after='<p data-p="0.4"><a href="/u">Unsubscribe</a></p>')
    assert "Unsubscribe" not in kept(body)
    assert "Unsubscribe first." in kept(story(after='<p data-p="0.6">Unsubscribe first.</p>'))
