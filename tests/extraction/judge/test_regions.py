"""Where the content is. The scores are stated in the pages: see scored.py."""

import numpy as np
import pytest

from readability_loaders.extraction.judge.signals.scored_page import page_threshold
from tests.extraction.judge.scored import NOTE, doubtful, judged, kept, story, sure
from tests.extraction.readability.prose import MORE, STORY, TITLE


def test_a_doubtful_block_stays_amid_sure_content_and_goes_after_it():
    assert judged(story(amid=f"<div>{doubtful(0.31)}</div>"))[NOTE][:3] == (True, "in_region", "content")
    assert judged(story(after=f"<div>{doubtful(0.31)}</div>"))[NOTE][:3] == (
        False,
        "boilerplate",
        "boilerplate",
    )


def test_a_block_that_the_model_is_sure_of_goes_even_amid_content():
    assert NOTE not in kept(story(amid=doubtful(0.01)))


def test_a_link_with_no_sign_of_another_role_needs_less():
    assert NOTE in kept(story(after=f'<p data-p="0.3"><a href="/source">{NOTE}</a></p>'))
    assert NOTE not in kept(story(after=doubtful(0.3)))


def test_a_manual_keeps_what_an_article_would_lose():
    body = story(amid=doubtful(0.15))
    assert NOTE in kept(body, manual=0.0)
    assert NOTE not in kept(body)


def items(*probabilities):
    return "<ul>" + "".join(f'<li data-p="{p}">Item {n}</li>' for n, p in enumerate(probabilities)) + "</ul>"


def test_the_items_of_a_list_share_a_verdict():
    assert judged(story(after=items(0.78, 0.2, 0.78)))["Item 1"][:2] == (True, "with_group")
    assert judged(story(after=items(0.05, 0.6, 0.05)))["Item 1"][:3] == (False, "with_group", "boilerplate")


def test_a_table_keeps_its_caption():
    rows = "<tr><th>Day</th><th>Tide</th></tr><tr><td>Monday</td><td>4.1</td></tr>"
    table = f'<table data-p="0.99"><caption data-p="0.1">{NOTE}</caption>{rows}</table>'
    assert NOTE in kept(story(after=table))


def test_a_page_on_which_nothing_stands_out_still_gives_its_best_block():
    assert kept(f'{doubtful(0.2)}<div><p data-p="0.02">{STORY[0]}</p><p>Home</p></div>') == [NOTE]


def test_a_lower_keep_threshold_keeps_more():
    assert NOTE in kept(story(after=doubtful(0.1)), keep_threshold=0.05)


@pytest.mark.parametrize(
    ("probabilities", "threshold"), [([1.0, 0.0], 0.5), ([0.5, 0.5], 1 / 3), ([0.01] * 2, 0.0099), ([], 0.5)]
)
def test_the_threshold_is_half_of_the_best_f1_that_can_be_expected(probabilities, threshold):
    lengths = np.full(len(probabilities), 100)
    assert page_threshold(np.array(probabilities), lengths, 0.5) == pytest.approx(threshold, abs=1e-4)


def test_the_headline_is_no_part_of_the_text():
    assert judged(f'<h1 data-p="0.99">{TITLE}</h1>{sure(STORY)}')[TITLE][:2] == (False, "boilerplate")


def test_a_link_that_the_role_model_has_not_judged_gains_nothing():
    assert NOTE not in kept(story(after=f'<p data-p="0.3" data-promo="0"><a href="/source">{NOTE}</a></p>'))


def test_a_manual_keeps_more_at_the_edge_of_its_container_too():
    body = f"<div>{sure(STORY)}{doubtful(0.15)}</div><p>{MORE[0]}</p>"
    assert NOTE in kept(body, manual=0.0)
    assert NOTE not in kept(body)


def test_a_tie_does_not_hide_why_a_block_stays_or_goes():
    verdicts = judged(story(amid=doubtful(0.6), after='<p data-p="0.1"><button>Go</button></p>'))
    assert (verdicts[NOTE].reason, verdicts["Go"].reason) == ("content", "boilerplate")


@pytest.mark.parametrize("shape", ["<li>{}{}</li>", "{}{}"], ids=["in the item", "beside it"])
def test_a_nested_list_shares_a_verdict_with_the_items_around_it(shape):
    outer = f'<li data-p="0.3">{NOTE}</li>' if shape == "{}{}" else NOTE
    assert NOTE in kept(story(after=f'<ul data-p="0.3">{shape.format(outer, items(0.78, 0.78))}</ul>'))
    assert NOTE in kept(story(after=f"<ul><li>{items(0.78, 0.78)}</li>{doubtful(0.3, 'li')}</ul>"))


def test_an_item_is_tied_neither_to_the_next_list_nor_to_a_paragraph():
    weak, text = f"<ul>{doubtful(0.3, 'li') * 2}</ul>", '<p data-p="0.78">Text</p>'
    assert NOTE not in kept(story(after=items(0.78, 0.78) + weak + items(0.78, 0.78)))
    assert NOTE not in kept(story(after=f"<div>{text}{doubtful(0.3, 'li')}{text}</div>"))


@pytest.mark.parametrize(
    "shape",
    [
        '<div><p data-p="0.1">{note}</p>{table}</div>',
        '<figure><figcaption data-p="0.1">{note}</figcaption><p data-p="0.99">Text</p></figure>',
        '<figure><p>Photo</p><figcaption data-p="0.1">{note}</figcaption></figure>{table}',
    ],
    ids=["no caption", "no table", "another figure's"],
)
def test_a_table_keeps_nothing_but_its_own_caption(shape):
    table = '<table data-p="0.99"><tr><th>Day<th>Tide<tr><td>Monday<td>4.1</table>'
    assert NOTE not in kept(story(after=shape.format(note=NOTE, table=table)))


def test_a_row_of_page_numbers_points_at_no_footnote():
    numbers = '<p data-p="0.99">p. <a href="#note">12</a> <a href="#other">13</a></p>'
    assert NOTE not in kept(story(amid=numbers) + f'<p id="note">{NOTE}</p>')


@pytest.mark.parametrize("shape", ["{text}{article}", "{article}{text}"])
def test_the_article_reaches_as_far_as_its_surest_text(shape):
    box = doubtful(0.6, attributes='data-other="0.2"')
    assert NOTE in kept(shape.format(text=sure(MORE[:1]), article=f"<div>{story()}</div>") + box)


def test_a_dropped_block_is_said_to_be_links_if_most_of_it_is():
    verdicts = judged(
        story(after='<p>To <a href="/a">the top</a></p><p>Back to the <a href="/a">top</a></p>')
    )
    assert (verdicts["To the top"].reason, verdicts["Back to the top"].reason) == ("links", "boilerplate")
