"""What each signal says, whatever its weight. The scores are stated in the pages: see scored.py."""

import json

import pytest
from pytest import approx

from readability_loaders.extraction.judge.signals import SIGNALS
from readability_loaders.extraction.model.model_file import model_at
from tests.extraction.judge.scored import NOTE, doubtful, judged, kept, signal, story, sure
from tests.extraction.readability.prose import MORE, STORY, TITLE

BOX = f"<div>{doubtful(0.3)}</div>"


def test_the_shipped_model_has_a_weight_of_the_right_sign_for_every_signal():
    weights = model_at(None).weights
    assert weights.keys() == SIGNALS.keys()
    for name, defined in SIGNALS.items():
        assert weights[name] * defined.weight > 0 if defined.is_fitted else weights[name] == defined.weight


def test_a_block_is_in_the_content_between_sure_text_and_in_the_container_of_it():
    assert signal("in_content", story(amid=BOX)) == approx(1, abs=0.01)
    assert signal("in_content", f"<div>{sure(STORY)}{BOX}</div><p>{MORE[0]}</p>") == approx(1, abs=0.01)
    assert signal("in_content", story(after=BOX)) == 0
    assert signal("in_content", story(after=f'{BOX}<h2 data-p="0.99">Tides</h2>')) == 0


@pytest.mark.parametrize("role", ["promo", "other"])
def test_a_sign_of_another_role_takes_away_the_benefit_of_the_doubt(role):
    assert signal("in_content", story(amid=doubtful(0.4, attributes=f'data-{role}="0.7"'))) == 0


def test_a_manual_counts_by_degrees():
    found = [signal("in_manual", story(amid=BOX), manual=odds) for odds in (-2, -0.5, 0)]
    assert found == approx([0, 0.5, 1], abs=0.01)


def test_a_caption_counts_and_a_paragraph_does_not():
    assert signal("caption", story(amid=f"<figure>{doubtful(0.3, 'figcaption')}</figure>")) > 0.9
    assert signal("caption", story(amid=BOX)) == 0


def test_a_box_outside_the_article_stands_apart_with_the_mean_of_its_doubt():
    box = f'<div data-p="0.8"><p data-other="0.6">{MORE[0]}</p><p>{NOTE}</p></div>'
    assert signal("apart", f"<div>{story()}</div>{box}") == approx(0.3, abs=0.01)
    assert signal("apart", f"{box}<div>{story()}</div>") == approx(0.3, abs=0.01)
    assert signal("apart", f"<div>{story(after=box)}</div>") == 0
    assert signal("apart", f"<div>{sure(STORY)}</div>{box}") == 0
    assert signal("apart", f"<div>{story()}</div>{box}", forum=0.0) == 0
    assert signal("apart", f"<div>{story()}</div>{box}", catalogue=1.0) == 0


def test_a_catalogue_keeps_a_doubtful_line_but_not_its_menu():
    assert NOTE in kept(story(after=BOX), catalogue=1.0) and NOTE not in kept(story(after=BOX))
    assert signal("in_catalogue", story(after=doubtful(0.01)), catalogue=1.0) == 0


def test_the_lines_under_a_catalogues_headline_count_up_to_its_first_sure_text():
    assert signal("under_headline", f"<h1>{TITLE}</h1>{BOX}{sure(STORY)}", catalogue=0.5) == 0.5
    assert signal("under_headline", story(amid=BOX), catalogue=0.5) == 0


@pytest.mark.parametrize(
    "card",
    [
        '<div class="card"><h3 data-p="{p}">Oak lamp number {n}</h3><p data-p="0.2">£{n}9</p></div>',
        '<li><div data-p="{p}">The weight of lamp {n}</div><div data-p="0.2">£{n}9</div></li>',
        '<article><div><p data-p="0.2">£{n}9</p></div><p data-p="{p}">Oak lamp number {n}</p></article>',
    ],
)
def test_a_price_shares_the_verdict_of_its_card(card):
    def cards(p):
        return story(after=f"<div>{''.join(card.format(n=n, p=p) for n in range(1, 4))}</div>")

    assert judged(cards(0.95))["£29"][:2] == (True, "with_group")
    assert signal("in_record", cards(0.95), "£29") > 0.5 > -0.5 > signal("in_record", cards(0.05), "£29")


@pytest.mark.parametrize(
    ("under", "least", "most"),
    [
        (doubtful(0.99), 0.9, 1),
        (f"<p>Top</p>{doubtful(0.99)}", 0.9, 1),
        (f"<p>Top</p><p>Top</p>{doubtful(0.99)}", -1, -0.9),
        (f'<h3 data-p="0.99">Springs</h3>{doubtful(0.99)}', 0.9, 1),
        (f'<h2 data-p="0.99">Springs</h2>{doubtful(0.99)}', -1, -1),
    ],
)
def test_a_heading_follows_the_two_blocks_under_it_in_its_own_section(under, least, most):
    assert least <= signal("heads_text", story(after=f"<h2>Tides</h2>{under}"), "Tides") <= most


def test_a_block_that_says_the_declared_price_stays():
    product = {"@type": "Product", "name": TITLE, "offers": {"price": "249.00", "priceCurrency": "GBP"}}
    head = f'<script type="application/ld+json">{json.dumps(product)}</script>'
    body = story(after='<div data-p="0.15">£249</div>')
    assert judged(body, head=head)["£249"][:2] == (True, "declared")
    assert "£249" not in kept(body)


@pytest.mark.parametrize("method", ["GET", "post", "Delete"])
def test_an_operation_keeps_its_method_and_its_path(method):
    button = f'<button data-p="0.2"><div>{method}</div><div>{{}}</div></button>'
    assert {method, "/tides/{day}"} <= {*kept(story(amid=button.format("/tides/{day}")))}
    assert method not in kept(story(amid=button.format("a comment")))


@pytest.mark.parametrize(
    ("first_row", "stays"), [("<th>Route<th>From", True), ('<th colspan="2">Routes', False)]
)
def test_a_table_of_links_stays_if_it_has_column_headers(first_row, stays):
    rows = '<tr><td><a href="/a">Coast</a><td><a href="/b">Quay</a>' * 2
    table = f'<table data-p="0.05"><tr>{first_row}{rows}</table>'
    assert any("Coast" in text for text in kept(story(after=table))) is stays
    assert not any("Coast" in text for text in kept(story(after=f"<aside>{table}</aside>")))


def test_a_diagram_stays_amid_content():
    labels = "".join(f'<text y="{n}0">{word}</text>' for n, word in enumerate(("Intake", "Pump", "Outfall")))
    diagram = f'<figure data-p="0.02"><svg width="600" height="300">{labels}</svg></figure>'
    assert any("Pump" in text for text in kept(story(amid=diagram)))
    assert not any("Pump" in text for text in kept(story(after=diagram)))


def test_a_linked_line_in_a_footer_goes_only_past_the_content():
    line = '<footer data-p="0.6">From <a href="/wiki">the harbour wiki</a></footer>'
    assert judged(story(after=line))["From the harbour wiki"][:2] == (False, "furniture")
    assert "From the harbour wiki" in kept(story(amid=line))


def test_a_form_goes_though_the_model_is_sure_of_it():
    fields = "".join(f"<p><label>{label}</label><input></p>" for label in ("Name", "Town", "Telephone"))
    assert judged(story(after=f'<form data-p="0.99">{fields}</form>'))["Town"][:2] == (False, "form")


def long_document(hole, link=""):
    page_break = '<p data-p="0.99">{}</p><hr style="page-break-after: always">'
    pages = "".join(sure(f"{n}. {text}" for text in STORY) + link + page_break.format(n) for n in range(60))
    return pages + hole + sure(STORY)


@pytest.mark.parametrize("hole", [doubtful(0.001), doubtful(0.9, attributes='data-promo="0.7"')])
def test_a_long_document_has_no_holes_and_no_page_numbers(hole):
    verdicts = judged(long_document(hole))
    assert verdicts[NOTE].kept and verdicts["41"][:2] == (False, "running_line")


def test_a_long_page_with_many_links_is_no_document():
    assert NOTE not in kept(long_document(doubtful(0.001), sure([f'<a href="/more">{TITLE} again</a>'])))


def test_a_raised_threshold_takes_away_the_benefit_that_every_block_has():
    found = [signal("any_block", story(amid=BOX), keep_threshold=value) for value in (0.1, 0.5, 0.75)]
    assert found == [1, 1, 0.5]


def test_the_comments_on_a_listings_items_are_no_readers_comments():
    body = f'<h1>{TITLE}</h1>{sure(STORY)}<div class="comments">{doubtful(0.9)}</div>'
    assert NOTE in kept(body, catalogue=0.6) and NOTE not in kept(body)


def test_a_dropped_article_below_the_first_is_named():
    def articles(p):
        later = f'<article data-p="{p}"><h1>Fares rise</h1><p>{MORE[0]}</p><p data-p="0.01">Top</p></article>'
        return f"<article><h1>{TITLE}</h1>{sure(STORY)}</article>{later}"

    assert judged(articles(0.01))[MORE[0]][:3] == (False, "other_article", "teaser")
    assert judged(articles(0.99))["Top"].reason == "boilerplate"
