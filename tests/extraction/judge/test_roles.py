"""What a block is for. The scores are stated in the pages: see scored.py."""

import pytest

from tests.extraction.judge.scored import judged, kept, story, sure
from tests.extraction.readability.prose import MORE, STORY, TEASER, TITLE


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
    parts = block(TEASER, 0.95) + block("Start now", 0.45, p=0.6)
    assert judged(story(amid=f"<div>{parts}</div>"))["Start now"] == (False, "with_group", "offer", True)
    assert "Start now" in kept(story(amid=parts))


def test_a_promos_list_goes_with_it():
    items = "".join(block(f"Item {n}", promo, tag="li", p=0.5) for n, promo in enumerate((0.4, 0.4)))
    assert kept(story(amid=f"{block('Members get:', 0.95)}<ul>{items}</ul>".replace("0.4", "0.45"))) == [
        *STORY
    ]
    assert "Item 1" in kept(story(amid=f"{block('Join us.', 0.95)}<ul>{items}</ul>"))


def test_a_promos_heading_goes_with_it_and_has_its_role():
    body = story(after='<h2 data-p="0.52">Work with us</h2>' + block(TEASER, 0.95))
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
    text = f'<p data-p="0.7" data-other="{{}}" data-role="{role}">{MORE[0]}</p>'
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


def test_a_tiny_promo_threshold_brings_no_promo_back():
    assert TEASER not in kept(story(amid=block(TEASER, 0.9)), promo_threshold=1e-6)


def test_on_a_page_that_sells_a_promo_must_be_plainer():
    assert TEASER in kept(story(amid=block(TEASER, 0.9)), catalogue=1.0)
    assert TEASER not in kept(story(amid=block(TEASER, 0.98)), catalogue=1.0)


def test_a_block_that_the_role_model_has_not_judged_is_tied_to_no_promo_and_has_no_other_role():
    label = '<p data-p="0.9" data-promo="0" data-other="0.99">Tide table</p>'
    for box in (label + block(TEASER, 0.6), block(TEASER, 0.6) + label):
        assert kept(story(amid=f"<div>{box}</div>")) == [*STORY[:2], "Tide table", *STORY[2:]]


@pytest.mark.parametrize("order", [1, -1])
def test_a_list_item_that_was_not_judged_saves_no_promo(order):
    parts = [block("Tide table", 0, tag="li"), block(TEASER, 0.6, tag="li")][::order]
    assert TEASER not in kept(story(amid=f"<ul>{''.join(parts)}</ul>"))


def test_a_promo_that_also_reads_like_boilerplate_is_a_promo():
    body = story(amid=f'<div data-other="0.9">{block(TEASER, 0.9, p=0.99)}</div>')
    assert judged(body)[TEASER] == (False, "pitch", "offer", True)


def test_a_bio_that_the_content_model_drops_keeps_its_reason():
    body = story(after=f'<p data-other="0.8" data-role="bio">{MORE[0]}</p>')
    assert judged(body)[MORE[0]] == (False, "boilerplate", "bio", False)


def test_headings_notices_and_dropped_text_do_not_make_an_article_of_an_offer():
    notice = f'<p data-p="0.9" data-other="0.9">{MORE[0]}</p>'
    rest = '<p>Home</p><p data-other="0.9" data-role="bio">Wren</p>' + block("Sale", 0.9, "advert", p=0.001)
    verdicts = judged(f'<h2 data-p="0.9">Members</h2>{block(TEASER, 0.99)}{notice}{rest}')
    assert verdicts[TEASER].kept and verdicts[MORE[0]].kept
    assert [verdicts[text].role for text in ("Home", "Wren", "Sale")] == ["boilerplate", "bio", "advert"]


def test_text_that_is_a_promo_only_by_a_low_threshold_or_none_by_a_high_one_makes_an_article():
    assert TEASER not in kept(block(MORE[0], 0.3) + block(TEASER, 0.99), promo_threshold=0.2)
    assert TEASER not in kept(block(MORE[0], 0.7) + block(TEASER, 0.99), promo_threshold=0.8)


def test_a_promo_above_the_content_is_in_it_only_at_its_edge():
    promo = block(TEASER, 0.95, p=0.01)
    assert judged(promo + sure(STORY))[TEASER].is_promo_in_content
    assert not judged(f"{promo}<p>Top</p>{sure(STORY)}")[TEASER].is_promo_in_content


BUTTON, PLAIN = block("Start now.", 0.45, p=0.6), block(TEASER, 0.95)


@pytest.mark.parametrize(
    "box",
    [
        f"<div>{BUTTON}{PLAIN}</div>",
        f"<div><div>{PLAIN * 2}</div>{BUTTON}</div>",
        f"<div>{BUTTON}<div>{PLAIN * 2}</div></div>",
        f"<div><div><div>{PLAIN}<div>{PLAIN * 2}</div></div></div>{BUTTON}</div>",
    ],
)
def test_a_promos_box_may_have_boxes_in_it(box):
    assert "Start now." not in kept(story(amid=box))


@pytest.mark.parametrize(
    "amid",
    [
        f"<div>{PLAIN * 2}</div>{BUTTON}",
        f"{BUTTON}<div>{PLAIN * 2}</div>",
        f"<div>{PLAIN * 2}</div><div>{BUTTON * 2}</div>",
        f"<div>{PLAIN * 5}{BUTTON}</div>",
    ],
    ids=["after the box", "before it", "in the next box", "in a long box"],
)
def test_a_promo_takes_nothing_from_outside_a_small_box(amid):
    assert "Start now." in kept(story(amid=amid, after=sure(MORE)))


def test_a_box_that_is_much_of_the_page_is_not_small():
    assert "Start now." in kept(f"{sure(STORY[:1])}<div>{PLAIN}{BUTTON}</div>")


@pytest.mark.parametrize(
    ("first", "second", "shape", "goes"),
    [
        ("li", "li", "<ul>{}{}</ul>", True),
        ("li", "li", "<ul>{}</ul><ul>{}<li data-p='0.6'>Last</li></ul>", False),
        ("li", "p", "{}{}", False),
        ("p", "li", "{}{}", False),
    ],
)
def test_a_promo_takes_a_doubtful_item_of_its_own_list(first, second, shape, goes):
    amid = shape.format(block(TEASER, 0.95, tag=first), block("Start now.", 0.2, tag=second, p=0.55))
    assert ("Start now." not in kept(story(amid=amid))) is goes


def test_a_colon_ties_a_promo_only_to_a_list():
    assert "Start now." in kept(story(amid=block("Members get:", 0.95) + BUTTON))


def test_only_a_heading_that_a_promo_takes_with_it_counts_as_a_promo():
    assert judged(story(amid=f"<h2>Tides</h2>{PLAIN}"))["Tides"] == (
        False,
        "boilerplate",
        "boilerplate",
        False,
    )
    over_text = story(amid=f'<h2 data-p="0.7">Tides</h2>{PLAIN}')
    assert judged(over_text)["Tides"] == (True, "content", "content", False)
    over_nothing = story(after='<h2 data-p="0.55">Tides</h2><p class="related">Beaches</p>')
    assert judged(over_nothing)["Tides"] == (False, "with_section", "boilerplate", False)


def test_a_heading_that_stays_after_all_is_no_promo():
    assert not judged(story(amid=block("Offer less", 0.55, tag="h2")))["Offer less"].is_promo_in_content


def test_a_heading_that_the_model_is_very_sure_of_stays_over_a_promo():
    assert "Tides" in kept(story(after=f'<h2 data-p="0.99">Tides</h2>{PLAIN}'))


def test_a_promo_that_only_just_passes_goes_for_its_own_sake():
    assert judged(story(amid=block(TEASER, 0.6)))[TEASER].reason == "pitch"


def test_a_headline_is_no_promo():
    body = story().replace("<h1>", '<h1 data-promo="0.99">')
    assert not judged(body)[TITLE].is_promo_in_content


@pytest.mark.parametrize(("label", "goes"), [("With our friends", True), ("The tide came in.", False)])
def test_a_label_that_opens_a_promos_box_goes_with_it(label, goes):
    assert (label not in kept(story(amid=f"<div>{block(label, 0.01)}{PLAIN}</div>"))) is goes


@pytest.mark.parametrize(
    ("label", "goes"),
    [("TOGETHER WITH ACME", True), ("Sponsored", True), ("Anzeige", True), ("Key points", False)],
)
def test_a_box_that_names_its_sponsor_goes_on_a_hint(label, goes):
    box = f"<div>{block(label, 0.01)}{{}}</div>"
    assert (TEASER not in kept(story(amid=box.format(block(TEASER, 0.3))))) is goes
    assert TEASER in kept(story(amid=box.format(block(TEASER, 0.02))))
