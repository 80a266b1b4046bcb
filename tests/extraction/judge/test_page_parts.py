"""Footnotes and comments. The scores are stated in the pages: see scored.py."""

import pytest

from tests.extraction.judge.scored import NOTE, judged, kept, story, sure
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
