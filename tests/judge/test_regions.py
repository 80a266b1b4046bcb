"""Where the content is. The scores are stated in the pages: see scored.py."""

import numpy as np
import pytest

from readability_loaders.judge.regions import page_threshold
from tests.judge.scored import judged, kept, story, sure
from tests.rules.prose import MORE, STORY, TITLE

NOTE = "The tide tables were printed in March."


def doubtful(probability, tag="p", attributes=""):
    return f'<{tag} data-p="{probability}" {attributes}>{NOTE}</{tag}>'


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
    assert NOTE not in kept(f"<main>{body}</main>", sells=True)


def test_a_link_with_no_sign_of_another_role_needs_less():
    assert NOTE in kept(story(after=f'<p data-p="0.3"><a href="/source">{NOTE}</a></p>'))
    assert NOTE not in kept(story(after=doubtful(0.3)))


def test_apart_from_the_article_a_little_doubt_about_a_box_is_enough():
    box = f'<div data-p="0.8"><p data-other="0.5">{MORE[0]}</p><p>{NOTE}</p></div>'
    assert NOTE not in kept(f"<div>{story()}</div>{box}")
    assert NOTE in kept(f"<div>{story(after=box)}</div>")
    assert NOTE in kept(f"<div>{story()}</div>{box}", forum=0.0)
    assert NOTE in kept(f"<div>{story()}</div>{box}", sells=True)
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


def test_a_heading_stays_with_the_text_under_it():
    verdicts = judged(story(after=f'<h2 data-p="0.2">Tides</h2>{doubtful(0.7)}'))
    assert verdicts["Tides"][:3] == (True, "with_section", "content")


def test_a_heading_that_the_model_is_sure_of_goes_though_text_follows():
    assert "Advertisement" not in kept(story(amid='<h2 data-p="0.01">Advertisement</h2>'))


def test_a_heading_goes_with_the_text_under_it_unless_the_model_is_sure_of_it():
    section = '<h2 data-p="{}">Elsewhere</h2><p>Beaches</p><h2 data-p="0.99">Next</h2>'
    assert judged(story(amid=section.format(0.55)), keep_threshold=0.5)["Elsewhere"][:2] == (
        False,
        "with_section",
    )
    assert "Elsewhere" in kept(story(amid=section.format(0.99)))


def test_a_heading_stays_for_the_text_of_its_subsections():
    assert "Tides" in kept(story(amid='<h2 data-p="0.6">Tides</h2><p>Top</p><h3 data-p="0.9">Springs</h3>'))


def test_headings_stay_where_they_are_all_that_a_page_has():
    listing = "".join(f'<h2 data-p="0.7">Part {n}</h2><p>Read on</p>' for n in range(3))
    assert kept(listing) == ["Part 0", "Part 1", "Part 2"]


def footnoted(mark="[1]", target="note", note=f'<p id="note">{NOTE}</p>', probability=0.99):
    pointing = f'<p data-p="{probability}">{MORE[0]}<a href="#{target}">{mark}</a></p>'
    return story(amid=pointing) + note


@pytest.mark.parametrize("mark", ["[1]", "12", "†", "iv", "²"])
def test_a_footnote_stays(mark):
    assert judged(footnoted(mark))[NOTE][:2] == (True, "footnote")


def test_a_footnote_is_found_by_an_escaped_or_inline_target():
    assert NOTE in kept(footnoted(target="n%3A1", note=f'<p><a id="n:1"></a>{NOTE}</p>'))


@pytest.mark.parametrize(
    "body",
    [
        footnoted("below"),
        footnoted(probability=0.001),
        footnoted(note=f'<div id="note"><h2>Part 1</h2><p>{NOTE}</p></div>'),
        footnoted(note=f'<div id="note"><p>{NOTE}</p>{"<p>Line</p>" * 12}</div>'),
        f'<p id="note">{NOTE}</p>' + footnoted(note=""),
    ],
    ids=["a word", "from dropped text", "a section", "a long target", "backwards"],
)
def test_other_links_within_the_page_keep_nothing(body):
    assert NOTE not in kept(body)


def two_articles(own=STORY, heading="<h1>Ferry fares rise</h1>"):
    return f"<article><h1>{TITLE}</h1>{sure(own)}</article><article>{heading}{sure(MORE)}</article>"


def test_an_article_that_is_loaded_below_the_first_goes():
    verdicts = judged(two_articles())
    assert verdicts[MORE[0]][:3] == (False, "other_article", "teaser") and verdicts[STORY[-1]].kept


@pytest.mark.parametrize("body", [two_articles(heading="<h2>Next</h2>"), two_articles(own=STORY[:1])])
def test_a_later_article_element_stays_if_it_has_no_headline_or_the_first_is_a_mere_header(body):
    assert MORE[0] in kept(body)


def commented(article=STORY[:2]):
    return f'<h1>{TITLE}</h1>{sure(article)}<div class="comments">{sure(MORE)}</div>'


def test_comments_go_though_they_are_longer_than_the_article():
    assert judged(commented())[MORE[0]][:3] == (False, "comment", "comment")


def test_comments_stay_where_they_are_the_page():
    assert MORE[0] in kept(commented(article=["A question."]))
    assert MORE[0] in kept(commented(), forum=-2.0)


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


@pytest.mark.parametrize(("between", "stays"), [(1, True), (2, False)])
def test_a_doubtful_heading_stays_only_for_text_that_is_near(between, stays):
    section = f'<h2 data-p="0.2">Tides</h2>{"<p>Top</p>" * between}{doubtful(0.7)}'
    assert ("Tides" in kept(story(after=section))) is stays


def test_a_heading_right_over_the_next_is_kept_neither_by_it_nor_by_its_text():
    section = f'<h2 data-p="{{}}">Tides</h2><h2 data-p="0.7">Springs</h2>{doubtful(0.7)}'
    assert "Tides" not in kept(story(after=section.format(0.2)))
    assert judged(story(after=section.format(0.55)))["Tides"][:2] == (False, "with_section")


def test_a_heading_is_not_text_for_the_heading_above_it():
    assert "Tides" not in kept(story(after='<h2 data-p="0.55">Tides</h2><h3 data-p="0.55">Springs</h3>'))


def test_a_heading_is_measured_against_the_pages_threshold():
    assert "Tides" in kept(story(after='<h2 data-p="0.4">Tides</h2>'), keep_threshold=0.1)


def test_a_heading_that_needs_no_help_keeps_its_reason():
    verdicts = judged(story(amid='<h2 data-p="0.9">Tides</h2>', after="<h2>Elsewhere</h2>"))
    assert (verdicts["Tides"].reason, verdicts["Elsewhere"].reason) == ("content", "boilerplate")


def test_a_footnote_is_no_promo_and_one_that_needs_no_help_keeps_its_reason():
    assert NOTE in kept(footnoted(note=f'<p id="note" data-promo="0.9">{NOTE}</p>'))
    assert judged(footnoted(note=f'<p id="note" data-p="0.9">{NOTE}</p>'))[NOTE].reason == "content"


def test_a_footnote_stays_with_all_its_blocks_and_no_others():
    note = f'<p>Before</p><div id="note">{"<p>Line</p>" * 11}<p>{NOTE}</p></div><p>After</p>'
    assert kept(footnoted("(1234)", note=note))[-2:] == ["Line", NOTE]
    assert "Before" not in kept(footnoted(note=note))


def test_an_empty_anchor_stands_for_the_block_after_it():
    assert kept(footnoted(note=f'<a id="note"></a><p>{NOTE}</p><p>After</p>'))[-1] == NOTE


def test_a_row_of_page_numbers_points_at_no_footnote():
    numbers = '<p data-p="0.99">p. <a href="#note">12</a> <a href="#other">13</a></p>'
    assert NOTE not in kept(story(amid=numbers) + f'<p id="note">{NOTE}</p>')


@pytest.mark.parametrize(
    "body",
    [
        two_articles(heading='<h1 class="part">Next</h1>'),
        two_articles(heading=""),
        f"<article><h1>Fares</h1>{sure(MORE)}</article><article><h1>{TITLE}</h1>{sure(STORY)}</article>",
        f"<h1>{TITLE}</h1>" + two_articles().replace(TITLE, "Part one"),
        two_articles(own=STORY[:1]).replace("</article>", f"<p>{STORY[1]}</p></article>", 1),
    ],
    ids=["another style", "no heading", "earlier", "under one headline", "little kept in the first"],
)
def test_other_article_elements_stay(body):
    assert MORE[0] in kept(body)


def test_articles_stay_where_no_headline_is_the_pages_title():
    assert MORE[0] in kept(two_articles().replace(TITLE, "Quay closed"))


def test_later_articles_are_found_inside_an_article_around_them_all():
    assert MORE[0] not in kept(f"<article>{two_articles()}</article>")


@pytest.mark.parametrize(
    ("body", "role"), [(two_articles(), "boilerplate"), (commented(), "comment")], ids=["later", "comments"]
)
def test_what_the_model_drops_anyway_keeps_its_reason(body, role):
    verdict = judged(body.replace(f"{MORE[0]}</p>", f"{MORE[0]}</p><p>Top</p>"))["Top"]
    assert verdict[:3] == (False, "boilerplate", role)


def test_a_comment_that_advertises_is_still_a_comment():
    body = commented().replace('class="comments"', 'class="comments" data-promo="0.9"')
    assert judged(body)[MORE[0]] == (False, "comment", "comment", False)


@pytest.mark.parametrize(
    "body",
    [
        commented().replace(f"<h1>{TITLE}</h1>", ""),
        f'{sure(STORY)}<div class="comments"><h1>{TITLE}</h1>{sure(MORE)}</div>',
        commented(article=[f'<a href="/a">{text}</a>' for text in STORY]),
        commented(article=[]).replace("</h1>", f"</h1><p>{STORY[0]}</p><p>{STORY[1]}</p>"),
        commented(article=[]).replace(
            "</h1>", "</h1>" + sure(STORY[:2]).replace("<p", "<h2").replace("p>", "h2>")
        ),
    ],
    ids=["no headline", "around the headline", "under links", "under dropped text", "under headings"],
)
def test_comments_stay_unless_they_are_under_an_articles_text(body):
    assert MORE[-1] in kept(body)


def test_headings_stay_where_they_outnumber_the_text():
    listing = "".join(f'<h2 data-p="0.55">Part {n}</h2><p>Read on</p>' for n in range(2))
    assert kept(sure(STORY[:2]) + listing) == [*STORY[:2], "Part 0", "Part 1"]
    assert kept(sure(STORY[:3]) + listing) == [*STORY[:3]]


def test_a_long_heading_makes_no_article_of_a_header():
    assert MORE[0] in kept(
        two_articles(own=STORY[:1]).replace("</h1>", f'</h1><h2 data-p="0.99">{STORY[1]}</h2>', 1)
    )


def test_a_headline_between_two_articles_is_neithers():
    before, after = two_articles().replace(f"<h1>{TITLE}</h1>", "").split("</article>", 1)
    assert MORE[0] in kept(f"{before}</article><h1>{TITLE}</h1>{sure(STORY)}{after}")


def test_a_short_article_already_has_articles_below_it_and_boxes_apart_from_it():
    assert MORE[0] not in kept(two_articles(own=STORY[:2]))
    box = doubtful(0.6, attributes='data-other="0.2"')
    assert NOTE not in kept(f"<div><h1>{TITLE}</h1>{sure(STORY[:2])}</div>{box}")
    assert NOTE in kept(f"<div><h1>{TITLE}</h1>{sure(STORY[:1])}</div>{box}")


@pytest.mark.parametrize("shape", ["{text}{article}", "{article}{text}"])
def test_the_article_reaches_as_far_as_its_surest_text(shape):
    box = doubtful(0.6, attributes='data-other="0.2"')
    assert NOTE in kept(shape.format(text=sure(MORE[:1]), article=f"<div>{story()}</div>") + box)


def test_a_dropped_block_is_said_to_be_links_if_most_of_it_is():
    verdicts = judged(
        story(after='<p>To <a href="/a">the top</a></p><p>Back to the <a href="/a">top</a></p>')
    )
    assert (verdicts["To the top"].reason, verdicts["Back to the top"].reason) == ("links", "boilerplate")
