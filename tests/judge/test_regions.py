"""Where the content is. The scores are stated in the pages: see scored.py."""

import pytest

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
    assert verdicts[MORE[0]][:2] == (False, "other_article") and verdicts[STORY[-1]].kept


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
