"""Parts that the markup gives away. The scores are stated in the pages: see scored.py."""

import pytest

from tests.extraction.judge.scored import judged, kept, story, sure
from tests.extraction.readability.prose import MORE, STORY, TITLE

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
        '<p id="qr-code">{}</p>',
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
        ('<div class="footer-widgets"><p><a href="/all">{}</a></p></div>', LABEL),
        ('<p class="card-footer">{}</p>', "Serves four"),
        ('<p class="qrcode">{}</p>', MORE[0][:90].strip()),
        ('<p>Skip <a href="#a">ahead</a></p>', LABEL),
        ('<p><a href="#a">Top</a></p><p><a href="/all">{}</a></p><p><a href="#a">End</a></p>', LABEL),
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


def test_a_link_to_unsubscribe_goes_and_a_step_that_says_so_stays():
    body = story(after='<p data-p="0.4"><a href="/u">Unsubscribe</a></p>')
    assert "Unsubscribe" not in kept(body)
    assert "Unsubscribe first." in kept(story(after='<p data-p="0.6">Unsubscribe first.</p>'))


def test_a_control_stays_if_the_model_is_sure_of_it():
    assert LABEL in kept(story(after=f'<p data-p="0.97"><button>{LABEL}</button></p>'))
    assert LABEL not in kept(story(after=f'<p data-p="0.9"><button>{LABEL}</button></p>'))


def test_a_control_is_not_kept_for_the_list_that_it_is_in():
    item = '<li data-p="0.78">Leeks</li>'
    body = story(after=f'<ul>{item}<li data-p="0.3"><button>{LABEL}</button></li>{item}</ul>')
    assert judged(body)[LABEL][:2] == (False, "boilerplate")


def test_what_the_model_drops_from_an_authors_box_keeps_its_reason():
    body = with_box("author-bio").replace("</div>", "<p>Follow</p></div>")
    assert judged(body)["Follow"][:3] == (False, "boilerplate", "bio")


@pytest.mark.parametrize(
    "body",
    [
        f'<div class="author-bio">{sure(MORE)}</div>{sure(STORY)}',
        f'<p>{STORY[0]}</p><div class="author-bio">{sure(MORE)}</div>',
        f'<h2 data-p="0.99">{STORY[0]}</h2><div class="author-bio">{sure(MORE)}</div>',
    ],
    ids=["first on the page", "under dropped text", "under a heading"],
)
def test_an_authors_box_stays_unless_a_post_comes_before_it(body):
    assert MORE[0] in kept(body)


def test_an_embed_keeps_only_its_own_blocks_and_a_mere_link_to_a_post_is_no_embed():
    post = embed("https://a.test/wren/status/101")
    assert kept(story(amid=f"<p>Before</p>{post}<p>After</p>")) == [*STORY[:2], LABEL, "7 May", *STORY[2:]]
    assert LABEL not in kept(story(amid=post.replace("embed", "box")))


def test_a_list_of_ingredients_outside_a_recipe_is_no_card():
    assert LABEL not in kept(story(after=recipe("ingredients").replace('"recipe"', '"product"')))
    assert LABEL not in kept(story(after=recipe("tags") + '<p class="ingredients">Salt</p>'))


@pytest.mark.parametrize("shape", ["<h2><button>{}</button></h2>", '<h2 class="qrcode">{}</h2>'])
def test_a_heading_is_no_control(shape):
    assert judged(story(amid=f'<div data-p="0.6">{shape.format(LABEL)}</div>'))[LABEL].reason == "content"


def test_a_recipes_ingredients_may_be_named_by_an_id():
    assert "Leeks" in kept(story(after=recipe().replace("ul class=", "ul id=")))
