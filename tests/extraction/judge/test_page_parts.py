"""Footnotes, later articles and comments. The scores are stated in the pages: see scored.py."""

import pytest

from tests.extraction.judge.scored import NOTE, doubtful, judged, kept, story, sure
from tests.extraction.readability.prose import MORE, STORY, TITLE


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


def test_a_footnote_is_no_promo_and_one_that_needs_no_help_keeps_its_reason():
    assert NOTE in kept(footnoted(note=f'<p id="note" data-promo="0.9">{NOTE}</p>'))
    assert judged(footnoted(note=f'<p id="note" data-p="0.9">{NOTE}</p>'))[NOTE].reason == "content"


def test_a_footnote_stays_with_all_its_blocks_and_no_others():
    note = f'<p>Before</p><div id="note">{"<p>Line</p>" * 11}<p>{NOTE}</p></div><p>After</p>'
    assert kept(footnoted("(1234)", note=note))[-2:] == ["Line", NOTE]
    assert "Before" not in kept(footnoted(note=note))


def test_an_empty_anchor_stands_for_the_block_after_it():
    assert kept(footnoted(note=f'<a id="note"></a><p>{NOTE}</p><p>After</p>'))[-1] == NOTE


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
