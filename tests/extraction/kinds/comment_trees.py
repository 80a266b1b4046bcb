"""On a page that is a tree of comments, each comment keeps its writer's name."""

from tests.extraction.kinds._frames import bootstrap, case, drupal, each, hashed, tables, values

TITLE = "How do you keep a cellar dry without a pump?"
POSTS = [
    (
        "oxbowjen",
        "Ours was wet for years, and the cause turned out to be a cracked downpipe. Walk round the house in heavy rain before you spend anything.",
    ),
    (
        "limewasher",
        "Same here. We also took the cement render off the inside, and the wall dried within a summer once it could breathe.",
    ),
    ("tarnfoot", "Did you put anything back on it?"),
    (
        "quoin77",
        "Open two vents on opposite sides, but shut them on humid days. Warm air condenses on cold stone, and makes things worse.",
    ),
]


def tree(template):
    """The second post answers the first, and the third the second. `{2}` is a post's answers."""
    branch = ""
    for post in reversed(POSTS[:3]):
        branch = template.format(*post, branch)
    return branch + template.format(*POSTS[3], "")


CASES = [
    case(
        "things",
        bootstrap(
            TITLE,
            '<div class="commentarea"><div class="sitetable nestedlisting">'
            + tree(
                '<div class="thing comment"><div class="entry"><p class="tagline"><a class="author" href="/user/{0}">{0}</a> <span class="score">14 points</span> <time>3 hours ago</time></p><div class="usertext-body"><div class="md"><p>{1}</p></div></div><ul class="flat-list buttons"><li><a href="/c">permalink</a></li><li><a href="/r">report</a></li></ul></div><div class="child">{2}</div></div>'
            )
            + "</div></div>",
        ),
        values(POSTS, 0, 1),
        ["permalink"],
    ),
    case(
        "nested-lists",
        drupal(
            TITLE,
            '<ol class="comments">'
            + tree(
                '<li class="comments_subtree"><div class="comment"><div class="details"><div class="byline"><a href="/~{0}">{0}</a> <span>5 hours ago</span> | <a href="/c">permalink</a></div><div class="comment_text"><p>{1}</p></div></div></div><ol class="comments">{2}</ol></li>'
            )
            + "</ol>",
        ),
        values(POSTS, 0, 1),
    ),
    case(
        "indented-tables",
        tables(
            TITLE,
            each(
                '<table><tr><td><img src="s.gif" height="1" width="{n}0"></td><td><font size="1"><a href="user?id={0}">{0}</a> {n} hours ago</font><br><div>{1}</div><font size="1"><a href="reply?id={n}">reply to this</a></font></td></tr></table>',
                POSTS,
            ),
        ),
        values(POSTS, 0, 1),
        ["reply to this"],
    ),
    case(
        "hashed",
        hashed(
            TITLE,
            tree(
                '<div class="css-j3w8pc"><div class="css-v0g5ar"><a href="/u/{0}">{0}</a><span> · 2h</span></div><div class="css-l6y1te"><p>{1}</p></div><div class="css-q4k7sn"><button>Upvote</button><button>Reply</button></div><div class="css-x9b2hm">{2}</div></div>'
            ),
        ),
        values(POSTS, 0, 1),
        ["Upvote"],
    ),
]
