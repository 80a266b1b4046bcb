"""Posts and live blogs. The scores are stated in the pages: see scored.py."""

import pytest

from tests.judge.scored import judged, kept
from tests.rules.prose import MORE, STORY, TITLE

THANKS = "Thanks, that worked."
NAMES = ("wren", "osprey", "Tern Lover", "gannet")
DAYS = ("3 May 2021, 09:14", "3 May 2021, 11:40", "4 May 2021, 08:02", "6 May 2021, 17:55")
BODIES = (STORY[0], STORY[1], THANKS, STORY[2])
FORUM = 0.0


def thread(days=DAYS, extra="", inside=""):
    posts = "".join(
        f"""<div class="post"><div class="user"><a href="/u/{n}">{name}</a></div>
        <div class="rank">Posts: {n}7</div>{extra.format(n=n)}<div class="when">{day}</div>
        <div class="text">
        <p data-p="{0.02 if body == THANKS else 0.95}" data-promo="0.9">{body}</p>{inside}</div>
        <div class="foot">Report this post</div></div>"""
        for n, (name, day, body) in enumerate(zip(NAMES, days, BODIES, strict=True))
    )
    return f"<h1>{TITLE}</h1><div>{posts}</div><p>{MORE[0]}</p>"


def replies(texts):
    """From the second post on, since the first one's author and date may be the page's byline."""
    return texts[texts.index(BODIES[0]) + 1 :]


def signed(days=DAYS):
    return [line for post in list(zip(NAMES, days, BODIES, strict=True))[1:] for line in post]


def test_every_post_stays_under_its_name_and_date_however_short_and_whatever_it_sells():
    assert replies(kept(thread(), forum=FORUM)) == signed()
    assert judged(thread(), forum=FORUM)[THANKS][:3] == (True, "thread", "content")


@pytest.mark.parametrize(
    "days", [("2 hours ago", "1 hour ago", "Yesterday", "Today"), ("4天前", "3天前", "2天前", "1天前")]
)
def test_a_relative_date_is_a_date(days):
    assert replies(kept(thread(days), forum=FORUM)) == signed(days)


def test_the_day_of_posting_is_preferred_to_the_day_of_joining():
    joined = '<div class="since">Joined 201{n}</div>'
    assert replies(kept(thread(extra=joined), forum=FORUM)) == signed()


def test_a_line_that_is_no_date_is_not_kept_as_one():
    assert not {"Member", "Guest"} & {*kept(thread(("Member", "Guest", "Member", "Member")), forum=FORUM)}


def test_a_button_in_every_post_goes():
    assert "Quote" not in kept(thread(inside="<p>Quote</p>"), forum=FORUM)


def test_a_page_that_declares_itself_a_thread_is_one():
    declared = '<script type="application/ld+json">{"@type": "DiscussionForumPosting"}</script>'
    body = thread(("3 May 2021", "4 May 2021", "5 May 2021", "6 May 2021"))
    assert THANKS in kept(body, head=declared)
    assert THANKS not in kept(body)


def test_a_live_blog_is_known_by_the_times_over_its_entries():
    times = ("09:14", "10:02", "11:40", "17:55")
    assert {*times[1:], THANKS} <= {*kept(thread(times))}


def test_the_paragraphs_of_one_text_are_not_posts():
    paragraphs = "".join(f'<p data-p="{0.02 if body == THANKS else 0.95}">{body}</p>' for body in BODIES)
    assert THANKS not in kept(f"<div>{paragraphs}</div>", forum=FORUM)


def test_a_notice_in_a_post_goes_and_so_does_a_quotation_of_another_post():
    edited = thread().replace(f"{STORY[1]}</p>", f'{STORY[1]}</p><p data-p="0.2" data-other="0.8">Edited</p>')
    assert "Edited" not in kept(edited, forum=FORUM)
    quoting = thread().replace(f"{STORY[1]}</p>", f'{STORY[1]}</p><blockquote data-p="0.4">{{}}</blockquote>')
    assert STORY[0][:60] not in kept(quoting.format(STORY[0][:60]), forum=FORUM)
    assert MORE[1][:60] in kept(quoting.format(MORE[1][:60]), forum=FORUM)
