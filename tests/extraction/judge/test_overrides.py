import pytest

from readability_loaders import extract
from tests.extraction.judge.pages import block_with, page
from tests.extraction.readability.prose import STORY, TAIL, TEASER, TITLE

pytestmark = pytest.mark.parametrize("engine", ["learned", "readability"])

COMMENT = "My grandfather laid some of those stones, and he always said that the mortar was too weak."
COMMENTS = f"""<section id="comments"><h2>Comments</h2><ol><li class="comment"><p>{COMMENT}</p>
<a href="#reply">Reply</a></li></ol><form><p>Your email address will not be published.</p></form></section>"""


@pytest.mark.parametrize(
    ("policy", "verdicts"),
    [("keep", ["keep", "keep"]), ("flag", ["flag", "flag"]), ("drop", ["drop", "drop"])],
)
def test_a_policy_decides_every_sibling(engine, policy, verdicts):
    article = extract(page(after=f"<p>{TAIL}</p><p>{TEASER}</p>"), engine=engine, siblings=policy)
    siblings = [block_with(article, text) for text in (TAIL, TEASER)]
    assert [(block.origin, block.verdict) for block in siblings] == [("sibling", each) for each in verdicts]
    assert (TEASER in article.text) == (policy != "drop")
    assert all(block_with(article, text).verdict == "keep" for text in STORY)


def test_a_drop_selector_wins_and_is_the_reason(engine):
    article = extract(page(amid=f'<p class="x">{TAIL}</p>'), engine=engine, drop_selectors=["p.x"])
    reason = block_with(article, TAIL).reason
    assert (reason, reason.details, article.text) == (
        "drop_selector",
        {"selector": "p.x"},
        "\n\n".join(STORY),
    )


def test_a_dropped_inline_element_leaves_its_paragraph_whole(engine):
    story = (STORY[0].replace("Monday,", 'Monday,<sup class="ref">[note 7]</sup>'), *STORY[1:])
    article = extract(page(story=story), engine=engine, drop_selectors=".ref")
    assert article.text == "\n\n".join(STORY)
    assert block_with(article, "[note 7]").reason == "drop_selector"


def test_a_keep_selector_brings_back_boilerplate_and_hidden_text(engine):
    html = page(amid=f"<div hidden><p id='x'>{TAIL}</p></div>")
    assert TAIL not in extract(html, engine=engine).text
    article = extract(html, engine=engine, keep_selectors=["footer", "#x"])
    assert {block_with(article, text).reason for text in (TAIL, "Printed")} == {"keep_selector"}


def test_the_inner_selector_wins_and_a_pattern_wins_over_both(engine):
    options = {"drop_selectors": [".story"], "keep_selectors": [".story p:first-child, .story p:last-child"]}
    assert extract(page(), engine=engine, **options).text == f"{STORY[0]}\n\n{STORY[-1]}"
    article = extract(page(), engine=engine, drop_patterns=["county coun"], **options)
    assert (article.text, block_with(article, STORY[-1]).reason) == (STORY[0], "drop_pattern")


def test_a_content_selector_is_the_content(engine):
    article = extract(page(), engine=engine, content_selector="footer")
    assert (article.text, article.title) == ("Printed and published in Cornwall.", TITLE)
    assert block_with(article, STORY[0]).reason == "outside_content_selector"


def test_a_content_selector_that_matches_nothing_leaves_it_to_the_engine(engine):
    assert extract(page(), engine=engine, content_selector="#gone").text == "\n\n".join(STORY)


def test_comments_come_on_request_without_their_boilerplate(engine):
    assert COMMENT not in extract(page(below=COMMENTS), engine=engine).text
    text = extract(page(below=COMMENTS), engine=engine, comments=True).text
    assert COMMENT in text and "Reply" not in text and "email" not in text


def test_captions_go_on_request(engine):
    html = page(amid="<figure><img src='a.jpg'><figcaption>The sea wall at low water.</figcaption></figure>")
    assert "low water" in extract(html, engine=engine).text
    assert block_with(extract(html, engine=engine, captions=False), "low water").reason == "caption"


def test_only_a_copy_for_another_width_is_a_duplicate(engine):
    switched = f'<div class="only-desktop"><p>{TAIL}</p></div><div class="only-mobile"><p>{TAIL}</p></div>'
    assert extract(page(amid=switched), engine=engine).text.count(TAIL) == 1
    assert extract(page(amid=f"<p>{TAIL}</p>" * 2), engine=engine).text.count(TAIL) == 2


def test_on_the_same_element_a_drop_selector_wins(engine):
    html = page(amid=f'<p class="x">{TAIL}</p>')
    assert TAIL not in extract(html, engine=engine, keep_selectors=".x", drop_selectors=".x").text


def test_a_selector_takes_the_block_around_a_single_character(engine):
    html = page(below="<nav><p>Page <b>2</b></p></nav>")
    assert "Page 2" in extract(html, engine=engine, keep_selectors="nav b").text


def test_a_selector_changes_the_role_only_of_boilerplate_that_it_keeps(engine):
    options = {"keep_selectors": ["#comments", "nav"], "drop_patterns": "Sport"}
    article = extract(page(below=COMMENTS), engine=engine, **options)
    assert [block_with(article, text).role for text in (COMMENT, "Sport")] == ["comment", "boilerplate"]


@pytest.mark.parametrize(
    ("shape", "is_comment"),
    [
        ('<aside><p itemprop="comment">{}</p></aside>', True),
        ('<aside class="form"><div class="comments"><p>{}</p></div></aside>', True),
        ('<footer><div class="comments"><p>{}</p></div></footer>', True),
        ('<aside><p itemprop="text">{}</p></aside>', False),
        ('<aside class="comments"><p class="comment-meta">{}</p></aside>', False),
        ('<aside class="comments"><p>By <a href="/u">{}</a></p></aside>', False),
    ],
)
def test_comments_are_known_by_the_names_inside_them(engine, shape, is_comment):
    block = block_with(extract(page(below=shape.format(COMMENT)), engine=engine, comments=True), COMMENT)
    assert (block.verdict == "keep" and block.role == "comment") is is_comment


def test_a_wrapper_that_is_named_for_its_comments_is_not_one(engine):
    html = page(below="<aside>Closed on Sundays</aside>").replace(
        "<body>", '<body><div class="has-comments">'
    )
    assert extract(html, engine=engine, comments=True).text == "\n\n".join(STORY)


def test_a_caption_that_goes_anyway_keeps_its_reason(engine):
    html = page(below="<footer><figure><img src='a.jpg'><figcaption>Our logo</figcaption></figure></footer>")
    assert block_with(extract(html, engine=engine, captions=False), "Our logo").reason != "caption"


def test_the_headline_is_content_and_the_byline_is_not_and_neither_lowers_the_confidence(engine):
    article = extract(page(before='<p class="byline">By Tobias Wren</p>'), engine=engine)
    found = [(block.reason, block.role) for block in (block_with(article, t) for t in (TITLE, "By Tobias"))]
    assert found == [("headline", "content"), ("byline", "boilerplate")]
    text = [block for block in article.blocks if block.reason not in ("headline", "byline")]
    kept = [block for block in text if block.verdict == "keep"]
    expected, found = (sum(block.confidence * len(block.text) for block in each) for each in (text, kept))
    f1 = 2 * found / (expected + sum(len(block.text) for block in kept))
    assert article.confidence == pytest.approx(f1, abs=0.002)


def test_a_page_without_text_gives_no_blocks(engine):
    assert not extract("<p></p>", engine=engine).blocks


def test_a_notice_is_no_article_unless_a_selector_asks_for_it(engine):
    html = (
        "<title>Just a moment...</title><p>Checking your browser before accessing the site.</p><p>Ray 1</p>"
    )
    article = extract(html, engine=engine, keep_selectors="#gone")
    assert (article.text, article.confidence) == ("", 0)
    assert "Checking" in extract(html, engine=engine, keep_selectors="p:first-of-type").text
