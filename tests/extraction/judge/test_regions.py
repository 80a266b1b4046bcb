"""Where the content is. The scores are stated in the pages: see scored.py."""

import numpy as np
import pytest

from readability_loaders.extraction.judge.signals.scored_page import page_threshold
from tests.extraction.judge.scored import NOTE, doubtful, judged, kept, story, sure
from tests.extraction.readability.prose import MORE, STORY, TITLE


def test_a_doubtful_block_stays_amid_sure_content_and_goes_after_it():
    assert judged(story(amid=f"<div>{doubtful(0.38)}</div>"))[NOTE][:3] == (True, "in_region", "content")
    assert judged(story(after=f"<div>{doubtful(0.38)}</div>"))[NOTE][:3] == (
        False,
        "boilerplate",
        "boilerplate",
    )


def test_a_doubtful_block_stays_at_the_edge_of_the_container_that_holds_the_content():
    inside = f"<div>{sure(STORY)}<div>{doubtful(0.45)}<hr><i>.</i></div></div><p>{MORE[0]}</p>"
    assert NOTE in kept(inside)
    assert NOTE not in kept(f"<div>{sure(STORY)}</div>{doubtful(0.45)}<p>{MORE[0]}</p>")


def test_a_block_that_the_model_is_sure_of_goes_even_amid_content():
    assert NOTE not in kept(story(amid=doubtful(0.01)))


@pytest.mark.parametrize("role", ["promo", "other"])
def test_a_sign_of_another_role_takes_away_the_benefit_of_the_doubt(role):
    box = doubtful(0.42, attributes=f'data-{role}="0.45"')
    assert NOTE not in kept(story(amid=f"<div>{box}<div>Photo</div></div>"))


def test_a_doubtful_block_stays_in_what_the_page_marks_as_its_content():
    body = story(after=f"<div>{doubtful(0.42)}</div>")
    assert NOTE in kept(f"<main>{body}</main>")
    assert NOTE not in kept(f"<div>{body}</div>")
    assert NOTE not in kept(f"<main>{body}</main>", catalogue=1.0)


def test_a_link_with_no_sign_of_another_role_needs_less():
    assert NOTE in kept(story(after=f'<p data-p="0.3"><a href="/source">{NOTE}</a></p>'))
    assert NOTE not in kept(story(after=doubtful(0.3)))


def test_apart_from_the_article_a_little_doubt_about_a_box_is_enough():
    box = f'<div data-p="0.8"><p data-other="0.5">{MORE[0]}</p><p>{NOTE}</p></div>'
    assert NOTE not in kept(f"<div>{story()}</div>{box}")
    assert NOTE in kept(f"<div>{story(after=box)}</div>")
    assert NOTE in kept(f"<div>{story()}</div>{box}", forum=0.0)
    assert NOTE in kept(f"<div>{story()}</div>{box}", catalogue=1.0)
    assert NOTE in kept(f"<div><h1>{TITLE}</h1>{sure(STORY[:1])}</div>{box}")


def test_a_manual_keeps_what_an_article_would_lose():
    body = story(amid=doubtful(0.15))
    assert NOTE in kept(body, manual=0.0)
    assert NOTE not in kept(body)


@pytest.mark.parametrize("tag", ["pre", "blockquote"])
def test_code_and_quotations_amid_content_need_less(tag):
    assert NOTE in kept(story(amid=doubtful(0.2, tag)))
    assert NOTE not in kept(story(amid=doubtful(0.2)))


def items(*probabilities):
    return "<ul>" + "".join(f'<li data-p="{p}">Item {n}</li>' for n, p in enumerate(probabilities)) + "</ul>"


def test_the_items_of_a_list_share_a_verdict():
    assert judged(story(after=items(0.78, 0.3, 0.78)))["Item 1"][:2] == (True, "with_group")
    assert judged(story(after=items(0.05, 0.7, 0.05)))["Item 1"][:3] == (False, "with_group", "boilerplate")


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


def test_a_run_starts_at_the_first_sure_text_and_a_heading_does_not_end_one():
    box, padding = f"<div>{doubtful(0.34)}</div>", f"<p>{' '.join(MORE)}</p>" * 2
    assert NOTE in kept(sure(STORY[:1]) + box + sure(STORY[1:]) + padding)
    assert NOTE not in kept(box + sure(STORY) + padding)
    assert NOTE not in kept(story(after=f'{box}<h2 data-p="0.99">Tides</h2>'))
    assert NOTE not in kept(story(after=f'{box}<p data-p="0.7">{MORE[0]}</p>'))


def test_what_is_marked_as_content_begins_under_the_headline():
    box = f"<div>{doubtful(0.42)}</div>"
    assert NOTE not in kept(f"<main>{box}{story()}</main>")
    assert NOTE in kept(f"<main>{story().replace('</h1>', f'</h1>{box}')}</main>")


def test_a_link_that_the_role_model_has_not_judged_gains_nothing():
    assert NOTE not in kept(story(after=f'<p data-p="0.3" data-promo="0"><a href="/source">{NOTE}</a></p>'))


def test_a_caption_amid_content_needs_more():
    assert NOTE not in kept(story(amid=f"<figure>{doubtful(0.35, 'figcaption')}</figure>"))
    assert NOTE in kept(story(amid=f"<figure>{doubtful(0.45, 'figcaption')}</figure>"))
    assert NOTE in kept(story(amid=doubtful(0.35)))


def test_a_manual_gains_by_degrees_and_up_to_a_limit():
    assert NOTE in kept(story(amid=doubtful(0.2)), manual=-0.5)
    assert NOTE not in kept(story(amid=doubtful(0.1)), manual=-0.5)
    assert NOTE not in kept(story(amid=doubtful(0.03)), manual=0.0)


def test_a_manual_keeps_more_at_the_edge_of_its_container_too():
    body = f"<div>{sure(STORY)}{doubtful(0.15)}</div><p>{MORE[0]}</p>"
    assert NOTE in kept(body, manual=0.0)
    assert NOTE not in kept(body)


def test_a_box_above_the_article_stands_apart_and_nothing_does_without_a_headline():
    box = f'<div data-p="0.8"><p data-other="0.5">{MORE[0]}</p><p>{NOTE}</p></div>'
    assert NOTE not in kept(f"{box}<div>{story()}</div>")
    assert NOTE in kept(f"<div>{sure(STORY)}</div>{box}")


def test_apart_from_the_article_a_loose_block_answers_for_itself_and_a_box_for_its_mean():
    doubted = f'<p data-other="0.9">{MORE[0]}</p>'
    assert NOTE in kept(f"<div>{story()}</div>{doubtful(0.6)}{doubted * 3}")
    assert NOTE not in kept(f"<div>{story()}</div>" + doubtful(0.6, attributes='data-other="0.2"'))
    assert NOTE in kept(f'<div>{story()}</div><div data-other="0.1" data-p="0.8">{doubtful(0.8) * 4}</div>')


def test_a_tie_does_not_hide_why_a_block_stays_or_goes():
    verdicts = judged(story(amid=doubtful(0.6), after='<p data-p="0.1"><button>Go</button></p>'))
    assert (verdicts[NOTE].reason, verdicts["Go"].reason) == ("content", "boilerplate")


def test_a_paragraph_leans_on_its_siblings_but_not_on_a_heading_or_another_container():
    def between(neighbour, note=None):
        return kept(story(after=f"<div>{neighbour}{note or doubtful(0.42)}{neighbour}</div>"))

    text = '<p data-p="0.7">Text</p>'
    assert NOTE in between(text)
    assert NOTE not in between(f"<div>{text * 2}</div>")
    assert NOTE not in between('<h2 data-p="0.7">Text</h2>', doubtful(0.44))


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
