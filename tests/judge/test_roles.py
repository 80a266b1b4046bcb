"""What a block is for. The scores are stated in the pages: see scored.py."""

import pytest

from tests.judge.scored import judged, kept, story
from tests.rules.prose import MORE, STORY, TEASER


def block(text, promo, role="offer", tag="p", p=0.9):
    return f'<{tag} data-p="{p}" data-promo="{promo}" data-role="{role}">{text}</{tag}>'


@pytest.mark.parametrize("role", ["subscribe", "teaser", "offer", "advert", "disclosure"])
def test_a_promo_in_the_content_goes_and_is_named(role):
    assert judged(story(amid=block(TEASER, 0.9, role)))[TEASER] == (False, "pitch", role, True)


def test_promo_threshold_is_the_probability_that_a_promo_needs():
    body = story(amid=block(TEASER, 0.7))
    assert TEASER not in kept(body, promo_threshold=0.65)
    assert judged(body, promo_threshold=0.75)[TEASER] == (True, "content", "content", False)


def test_the_button_in_a_promos_box_goes_with_it():
    parts = block(TEASER, 0.95) + block("Start now", 0.45)
    assert judged(story(amid=f"<div>{parts}</div>"))["Start now"] == (False, "with_group", "offer", True)
    assert "Start now" in kept(story(amid=parts))


def test_a_promos_list_goes_with_it():
    items = "".join(block(f"Item {n}", promo, tag="li") for n, promo in enumerate((0.4, 0.4)))
    assert kept(story(amid=f"{block('Members get:', 0.95)}<ul>{items}</ul>".replace("0.4", "0.45"))) == [
        *STORY
    ]
    assert "Item 1" in kept(story(amid=f"{block('Join us.', 0.95)}<ul>{items}</ul>"))


def test_a_promos_heading_goes_with_it_and_has_its_role():
    body = story(after='<h2 data-p="0.7">Work with us</h2>' + block(TEASER, 0.95))
    assert judged(body)["Work with us"] == (False, "with_section", "offer", True)


def test_a_heading_that_is_a_promo_is_not_kept_for_the_text_under_it():
    assert "Join today" not in kept(story(amid=block("Join today", 0.95, tag="h2")))


def test_a_promo_is_in_the_content_only_amid_it_or_at_its_edge():
    promo = block(TEASER, 0.95, p=0.01)
    links = block(f'<a href="/more">{TEASER}</a>', 0.95, p=0.01)
    assert judged(story(amid=links))[TEASER].is_promo_in_content
    assert judged(story(after=promo))[TEASER].is_promo_in_content
    assert judged(story(after=links))[TEASER] == (False, "links", "offer", False)
    assert judged(story(after=f"<p>Top</p>{promo}"))[TEASER] == (False, "boilerplate", "offer", False)


@pytest.mark.parametrize("role", ["bio", "boilerplate"])
def test_a_bio_or_boilerplate_in_the_content_goes_only_if_that_is_clear(role):
    text = f'<p data-p="0.9" data-other="{{}}" data-role="{role}">{MORE[0]}</p>'
    assert judged(story(after=text.format(0.97)))[MORE[0]] == (False, "wording", role, False)
    assert MORE[0] in kept(story(after=text.format(0.55)))


@pytest.mark.parametrize(
    ("name", "role"),
    [("related", "teaser"), ("share", "subscribe"), ("ads", "advert"), ("menu", "boilerplate")],
)
def test_a_block_away_from_the_content_has_the_role_of_its_surroundings(name, role):
    assert judged(story() + f'<div class="{name}"><p>One</p><p>Two</p></div>')["One"].role == role


def test_a_page_that_has_nothing_but_an_offer_keeps_it():
    assert judged("<h1>Join us</h1>" + block(TEASER, 0.99))[TEASER] == (True, "content", "content", False)


def test_a_heading_in_doubt_stays_with_the_content_under_it():
    assert judged(story(amid=block("Offer less", 0.55, tag="h2")))["Offer less"][::2] == (True, "content")


@pytest.mark.parametrize(("label", "goes"), [("With our friends", True), ("The tide came in.", False)])
def test_a_label_that_opens_a_promos_box_goes_with_it(label, goes):
    box = f"<div>{block(label, 0.01)}{block(TEASER, 0.95)}</div>"
    assert (label not in kept(story(amid=box))) is goes


def test_a_tiny_promo_threshold_brings_no_promo_back():
    assert TEASER not in kept(story(amid=block(TEASER, 0.9)), promo_threshold=1e-6)


def test_on_a_page_that_sells_a_promo_must_be_plainer():
    assert TEASER in kept(story(amid=block(TEASER, 0.7)), sells=True)
    assert TEASER not in kept(story(amid=block(TEASER, 0.9)), sells=True)
