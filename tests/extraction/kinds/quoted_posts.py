"""Social posts that an article quotes stay, with who wrote them."""

from tests.extraction.kinds._frames import bootstrap, case, drupal, each, hashed, values, wordpress
from tests.extraction.kinds._stories import FERRY, LIBRARY

ON_THE_FERRY = [
    ("First crossing done. She is quieter than I remember.", "Wend Harbour Board"),
    ("Got to work in nine minutes and did not know what to do with myself", "Pip Lindqvist"),
]
ON_THE_LIBRARY = [
    ("Bring them back, however late. We will not ask.", "Eastgate Branch"),
    ("Eleven years on the run and I can finally go home", "Sam Petrakis"),
]


def quoting(name, frame, story, posts, embed):
    body = (
        story.html(0, 2) + each(embed, posts[:1]) + story.html(2, 3) + each(embed, posts[1:]) + story.html(3)
    )
    share = '<div><a href="https://social.example/share">Share this story</a> <a href="mailto:?subject=story">Email a friend</a></div>'
    return case(
        name, frame(story.title, body, share), [*story.paragraphs, *values(posts, 0, 1)], ["Share this story"]
    )


CASES = [
    quoting(
        "twitter",
        wordpress,
        FERRY,
        ON_THE_FERRY,
        '<figure class="wp-block-embed is-provider-twitter wp-block-embed-twitter"><div class="wp-block-embed__wrapper"><blockquote class="twitter-tweet"><p lang="en" dir="ltr">{0}</p>&mdash; {1} (@wend{n}) <a href="https://social.example/status/{n}">March 5, 2024</a></blockquote></div></figure>',
    ),
    quoting(
        "instagram",
        drupal,
        LIBRARY,
        ON_THE_LIBRARY,
        '<div class="social-embed"><blockquote class="instagram-media" data-instgrm-captioned><div style="padding:16px"><p><a href="https://social.example/p/{n}">{0}</a></p><p>A post shared by <a href="https://social.example/u/{n}">{1}</a></p></div></blockquote></div>',
    ),
    quoting(
        "bluesky",
        bootstrap,
        LIBRARY,
        ON_THE_LIBRARY,
        '<div class="embed social-widget"><blockquote class="bluesky-embed"><p lang="en">{0}</p>&mdash; <a href="https://social.example/profile/{n}">{1}</a> <a href="https://social.example/post/{n}">5 March 2024 at 09:14</a></blockquote></div>',
    ),
    quoting(
        "hashed",
        hashed,
        FERRY,
        ON_THE_FERRY,
        '<div class="css-d1s6oq"><div class="css-r8i2ym"><img src="/avatar.webp" alt="" width="48" height="48"><a href="https://social.example/u/{n}">{1}</a></div><p class="css-n4u9ka">{0}</p><a class="css-b7z0xe" href="https://social.example/status/{n}"><time>9:14 AM · Mar 5, 2024</time></a></div>',
    ),
]
