"""Where a page runs on into further articles, only the first is its content."""

from tests.extraction.kinds._frames import bootstrap, case, drupal, each, hashed, wordpress
from tests.extraction.kinds._stories import BATTERY, FERRY, LIBRARY, ORCHARD


def run_on(name, frame, story, later, template):
    after = each(template, [(other.title, other.html()) for other in later])
    page = frame(story.title, story.html(), after, f'<meta property="og:title" content="{story.title}">')
    return case(
        name, page, story.paragraphs, [text for other in later for text in (other.title, *other.paragraphs)]
    )


CASES = [
    run_on(
        "infinite-scroll",
        wordpress,
        FERRY,
        [LIBRARY, ORCHARD],
        '<div class="infinite-wrap infinite-view-{n}"><article class="type-post status-publish hentry"><header class="entry-header"><h1 class="entry-title">{0}</h1></header><div class="entry-content">{1}</div></article></div>',
    ),
    run_on(
        "next-story",
        drupal,
        LIBRARY,
        [FERRY],
        '<div class="next-story"><div class="next-story__label">Next story</div><article class="node node--view-mode-full"><h2><a href="/news/{n}">{0}</a></h2><div class="node__content">{1}</div></article></div>',
    ),
    run_on(
        "addresses-in-data",
        bootstrap,
        ORCHARD,
        [BATTERY, FERRY],
        '<hr><article data-url="/stories/{n}" data-title="{0}"><h1 class="mb-4">{0}</h1><p class="text-muted">By Noor Haddam, 4 March 2024</p>{1}</article>',
    ),
    run_on(
        "hashed",
        hashed,
        BATTERY,
        [ORCHARD, LIBRARY],
        '<div class="css-b52rxo"><h1 class="css-e6y3mc">{0}</h1><div class="css-w0d8sj">{1}</div></div>',
    ),
]
