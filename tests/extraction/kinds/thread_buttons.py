"""A forum thread keeps its posts and their writers, and loses the buttons around them."""

from tests.extraction.kinds._frames import bootstrap, case, drupal, each, hashed, tables, values

TITLE = "Boiler loses pressure overnight"
POSTS = [
    (
        "coldfeet",
        "Every morning the gauge is down from 1.5 bar to nearly nothing. I have looked under all the radiators and cannot find a drip anywhere.",
    ),
    (
        "PipeDreamer",
        "Tie a bag over the copper pipe that goes out through the wall. If there is water in it tomorrow, the relief valve is passing.",
    ),
    ("coldfeet", "Half a cup in the bag. Is that a new valve, then?"),
    (
        "OldFlue",
        "Check the expansion vessel first. When it has lost its air, the pressure climbs as the water heats, and a new valve will go the same way.",
    ),
]

CASES = [
    case(
        "phpbb",
        bootstrap(
            TITLE,
            '<div class="action-bar"><a class="button" href="/posting.php">Post Reply</a></div>'
            + each(
                """<div id="p{n}" class="post has-profile"><div class="inner"><dl class="postprofile"><dt><a class="username" href="/member/{0}">{0}</a></dt></dl><div class="postbody">
<ul class="post-buttons"><li><a class="button" href="/report/{n}"><span>Report this post</span></a></li><li><a class="button" href="/quote/{n}"><span>Quote</span></a></li></ul><div class="content">{1}</div></div><div class="back2top"><a href="#top">Back to top</a></div></div></div>""",
                POSTS,
            ),
        ),
        values(POSTS, 0, 1),
        ["Post Reply", "Report this post", "Quote", "Back to top"],
    ),
    case(
        "xenforo",
        drupal(
            TITLE,
            each(
                """<article class="message message--post" data-author="{0}"><div class="message-cell message-cell--user"><h4 class="message-name"><a class="username" href="/members/{0}">{0}</a></h4></div><div class="message-cell message-cell--main">
<div class="message-content"><div class="bbWrapper">{1}</div></div><div class="message-actionBar actionBar"><a class="actionBar-action" href="/react/{n}">Like</a> <a class="actionBar-action" href="/reply/{n}">Reply</a> <a class="actionBar-action" href="/bookmark/{n}">Add bookmark</a></div></div></article>""",
                POSTS,
            )
            + '<a class="button" href="/login">You must log in or register to post here.</a>',
        ),
        values(POSTS, 0, 1),
        ["Like", "Reply", "Add bookmark", "You must log in"],
    ),
    case(
        "vbulletin",
        tables(
            TITLE,
            each(
                """<table class="tborder" id="post{n}" width="100%"><tr><td class="alt2" width="140"><a class="bigusername" href="member.php?u={0}">{0}</a></td><td class="alt1"><div id="post_message_{n}">{1}</div></td></tr>
<tr><td class="alt2"></td><td class="alt1" align="right"><a href="newreply.php?p={n}">Reply With Quote</a> <a href="private.php?p={n}">Send PM</a></td></tr></table>""",
                POSTS,
            ),
        ),
        values(POSTS, 0, 1),
        ["Reply With Quote", "Send PM"],
    ),
    case(
        "hashed",
        hashed(
            TITLE,
            each(
                '<div class="css-o2c7uw"><div class="css-t5f0ib"><a href="/u/{0}">{0}</a> <time>{n} Feb</time></div><div class="css-e8m3ly"><p>{1}</p></div><div class="css-a4p9gd"><div role="button" tabindex="0">Helpful</div><div role="button" tabindex="0">Copy link</div><div role="button" tabindex="0">Reply</div></div></div>',
                POSTS,
            ),
        ),
        values(POSTS, 0, 1),
        ["Helpful", "Copy link", "Reply"],
    ),
]
