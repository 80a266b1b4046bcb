"""Posts and live blogs. The scores are stated in the pages: see scored.py."""

import pytest

from tests.extraction.judge.scored import judged, kept
from tests.extraction.readability.prose import MORE, STORY, TITLE

THANKS = "Thanks, that worked."
NAMES = ("wren", "osprey", "Tern Lover", "gannet")
DAYS = ("3 May 2021, 09:14", "3 May 2021, 11:40", "4 May 2021, 08:02", "6 May 2021, 17:55")
BODIES = (STORY[0], STORY[1], THANKS, STORY[2])
FORUM = 0.0


def thread(days=DAYS, extra="", inside="", names=NAMES):
    posts = "".join(
        f"""<div class="post"><div class="user"><a href="/u/{n}">{name}</a></div>
        <div class="rank">Posts: {n}7</div>{extra.format(n=n)}<div class="when">{day}</div>
        <div class="text">
        <p data-p="{0.02 if body == THANKS else 0.95}" data-promo="0.9">{body}</p>{inside}</div>
        <div class="foot">Report this post</div></div>"""
        for n, (name, day, body) in enumerate(zip(names, days, BODIES, strict=True))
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


def in_second_post(more):
    return thread().replace(f"{STORY[1]}</p>", f"{STORY[1]}</p>{more}")


def test_a_post_that_needs_no_help_keeps_its_reason():
    assert judged(thread(), forum=FORUM)[STORY[1]].reason == "content"


@pytest.mark.parametrize(
    ("block", "stays"),
    [
        ('<p data-p="0.06">{}</p>', True),
        ('<p data-p="0.01">{}</p>', False),
        ('<p data-p="0.55" data-other="0.8" data-promo="0.9">{}</p>', True),
    ],
    ids=["doubtful", "plainly no content", "likely, whatever its role"],
)
def test_a_block_in_a_post_stays_unless_much_is_against_it(block, stays):
    assert ("Cheers" in kept(in_second_post(block.format("Cheers")), forum=FORUM)) is stays


def test_a_line_that_half_of_the_posts_have_is_a_button_though_the_model_only_doubts_it():
    body = thread(inside='<p data-p="0.2">Quote</p>').replace("Quote", "Cheers", 1).replace("Quote", "Bye", 1)
    texts = kept(body, forum=FORUM)
    assert "Cheers" in texts and "Quote" not in texts


def test_a_post_that_repeats_another_without_quoting_it_stays():
    more = f'<p data-p="0.2">{STORY[0][:60]}</p><blockquote data-p="0.2">{MORE[1]}</blockquote>'
    assert STORY[0][:60] in kept(in_second_post(more), forum=FORUM)


def test_what_lies_between_posts_has_the_benefit_of_the_doubt_only_in_a_manual():
    body = thread().replace('class="foot"', 'class="foot" data-p="0.35"')
    assert "Report this post" not in kept(body, forum=FORUM)
    assert "Report this post" in kept(body, forum=FORUM, manual=0.0)


def test_the_lines_after_the_last_post_and_before_the_first_are_found_too():
    below = "".join(
        f'<div class="text"><p data-p="0.95">{body}</p></div><div class="when">{day}</div>'
        for body, day in zip(STORY, DAYS, strict=True)
    )
    assert kept(below, forum=FORUM)[1::2] == [*DAYS]
    assert "2 May 2021" in kept(f'<p>Home</p><div class="when">2 May 2021</div>{below}', forum=FORUM)


@pytest.mark.parametrize(
    "names",
    [
        ("Posts: many", "Posts: few", "Rank: high", "Rank: low"),
        tuple(f"Read the rest of what {name} wrote" for name in NAMES),
        ("1st post", "2nd post", "3rd post", "4th post"),
        ("#1 a", "#2 b", "#3 c", "#4 d"),
        ("Seen today", "Here yesterday", "Left long ago", "Back today"),
    ],
    ids=["a colon", "many words", "a number first", "one letter", "a day"],
)
def test_a_line_that_is_no_name_is_not_kept_as_one(names):
    assert not {*names[1:]} & {*kept(thread(names=names), forum=FORUM)}


@pytest.mark.parametrize(
    ("names", "is_marked", "is_linked", "stays"),
    [
        (NAMES, False, False, True),
        (("wren", "tern") * 2, False, False, False),
        (("wren", "tern") * 2, True, False, True),
        (("wren", "tern") * 2, False, True, True),
        (("wren",) * 4, True, True, True),
        (("wren",) * 4, True, False, False),
        (("wren",) * 4, False, True, False),
    ],
)
def test_the_less_names_vary_the_more_their_markup_must_say(names, is_marked, is_linked, stays):
    body = thread(names=names).replace('"user"', '"author"' if is_marked else '"who"')
    if not is_linked:
        body = body.replace("<a ", "<span ").replace("</a>", "</span>")
    assert (names[-1] in kept(body, forum=FORUM)) is stays


def test_a_line_of_the_template_is_short_and_in_most_posts():
    long = tuple(f"{day}, {STORY[3][:100]}." for day in DAYS)
    assert not {*long} & {*kept(thread(long), forum=FORUM)}
    few = thread().replace('<div class="when">4', "<div>4").replace('<div class="when">6', "<p>6")
    assert DAYS[1] not in kept(few.replace("17:55</div>", "17:55</p>"), forum=FORUM)


def test_two_lines_with_the_same_markup_are_told_apart_by_their_order():
    body = thread().replace('class="rank"', 'class="when"')
    assert replies(kept(body, forum=FORUM)) == signed()


@pytest.mark.parametrize(
    "other",
    [
        '<div class="since">201{n}</div>',
        '<div class="since">Opened 09:00</div>',
        '<div class="author-seen">Seen: 1{n}:00</div>',
    ],
    ids=["no time of day", "always the same", "in the profile"],
)
def test_of_two_dates_that_of_the_post_is_kept(other):
    assert replies(kept(thread(extra=other), forum=FORUM)) == signed()


def test_of_two_names_the_first_is_the_posters():
    body = thread(extra='<div class="user"><a href="/e">Editor</a></div>')
    for name in ("ann", "bo", "cy", "di"):
        body = body.replace("Editor", name, 1)
    assert replies(kept(body, forum=FORUM)) == signed()


def test_times_that_are_not_over_the_entries_make_no_live_blog():
    timetable = "".join(f'<p data-p="0.9">1{n}:30</p>' for n in range(4))
    days = ("3 May 2021", "4 May 2021", "5 May 2021", "6 May 2021")
    assert THANKS not in kept(thread(days).replace("</h1>", f"</h1>{timetable}"))
    assert THANKS not in kept(thread(("09:14", "10:02", *days[2:])).replace("</h1>", f"</h1>{timetable}"))


def test_a_live_blog_may_have_a_longer_lead_than_a_thread():
    lead = f'<div class="lead" data-p="0.99">{MORE[1]} {MORE[2]}</div>'
    body = thread(("09:14", "10:02", "11:40", "17:55")).replace("</h1>", f"</h1>{lead}")
    assert THANKS in kept(body)
    assert THANKS not in kept(body, forum=FORUM)


def test_three_entries_make_a_live_blog_far_down_the_page():
    entries = "".join(
        f'<div class="when">1{n}:30</div><div class="text"><p data-p="0.95">{text}</p></div>'
        for n, text in enumerate(STORY[:3])
    )
    assert kept("<p>Menu</p>" * 9 + entries)[::2] == ["10:30", "11:30", "12:30"]


def test_a_post_is_never_left_empty():
    body = thread().replace(f"{THANKS}</p>", f'{THANKS}</p><p data-p="0.03">Bye</p>')
    assert kept(body, forum=FORUM)[-4] == "Bye"


def test_doubtful_text_between_posts_and_under_them_is_no_post():
    assert MORE[0] not in kept(thread().replace(f"<p>{MORE[0]}", f'<p data-p="0.1">{MORE[0]}'), forum=FORUM)


def test_two_posts_are_a_thread_and_what_only_one_of_them_says_is_no_button():
    posts = (f'<p data-p="0.95">{STORY[0]}</p>', f'<p data-p="0.95">{STORY[1]}</p><p data-p="0.1">Cheers</p>')
    body = "".join(
        f'<div class="rank">Rank: {n}</div><div class="text">{p}</div>' for n, p in enumerate(posts)
    )
    assert kept(body, forum=FORUM) == [*STORY[:2], "Cheers"]


def test_a_lines_containers_tell_it_from_one_with_the_same_markup_that_some_posts_have():
    body = thread().replace('<div class="when">', '<div class="top"><p>Posted</p><div class="when">')
    body = body.replace('<div class="text">', '</div><div class="text">')
    pinned = body.replace("Posts: 17</div>", 'Posts: 17</div><div class="when">Pinned</div>')
    assert replies(kept(pinned, forum=FORUM)) == signed()


def test_a_date_is_found_though_its_containers_vary():
    entries = "".join(
        f'<div class="{name}"><div class="when">{day}</div><p>Share</p></div>'
        f'<div class="text"><p data-p="0.95">{text}</p></div>'
        for name, day, text in zip(("lead", "key", "plain", "last"), DAYS, STORY, strict=True)
    )
    assert kept(entries, forum=FORUM)[::2] == [*DAYS]


def test_a_thread_with_no_dates_keeps_no_line_in_their_place():
    assert replies(kept(thread(["Rank: high"] * 4, names=["Rank: low"] * 4), forum=FORUM)) == [*BODIES[1:]]


def test_a_page_with_nothing_but_a_headline_has_no_thread():
    assert kept(f"<h1>{TITLE}</h1>") == []


def test_dated_posts_make_a_thread_of_a_page_that_hardly_reads_like_one():
    days = ("2h", "5h", "1d", "3d")
    assert THANKS in kept(thread(days), forum=-6.0)
    assert THANKS not in kept(thread(days), forum=-7.0)
    under_article = thread(days).replace("</h1>", f'</h1><p data-p="0.55">{MORE[1]} {MORE[2][:60]}</p>')
    assert THANKS not in kept(under_article, forum=-6.0)
    assert THANKS in kept(under_article, forum=-3.0)
