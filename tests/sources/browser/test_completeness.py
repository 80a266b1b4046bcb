import pytest

from readability_loaders.loading import Job
from readability_loaders.sources import RawPage
from tests.sources.browser.app import SHELL
from tests.sources.pages import article, paragraph

SCRIPT = '<script src="/app.js"></script>'
MENU = '<nav><a href="/">Home</a> <a href="/news">News</a> <a href="/about">About</a></nav>'
OPENING = f"<h1>Story</h1><p>{paragraph('a')}</p>"


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        (SHELL, "missing"),
        (MENU + SCRIPT, "missing"),
        (f'{OPENING}<div class="article-body"></div>{SCRIPT}', "partial"),
        (f"{OPENING}<main><p>Loading the story…</p></main>{SCRIPT}", "partial"),
        (f'{OPENING}<div aria-busy="true"><svg><title>Spinner</title></svg></div>{SCRIPT}', "partial"),
        (f'{OPENING}<div role="main"><br></div>{SCRIPT}', "partial"),
        (f'{OPENING}<div class="content" hidden>The terms of sale.</div>{SCRIPT}', "short"),
        (MENU, "short"),
        (MENU + '<script type="application/ld+json">{}</script>', "short"),
        (f'{OPENING}<div class="clear"></div>{SCRIPT}', "short"),
        (f'{OPENING}<div class="article-body"></div>', "short"),
        (f"<title>404 Not Found</title><h1>Not Found</h1>{SCRIPT}", "short"),
        (article("a") + '<div id="app"></div>' + SCRIPT, "whole"),
        (b"%PDF-1.7", "whole"),
    ],
)
def test_which_pages_need_a_browser(html, expected):
    assert Job().converter.completeness(RawPage("page", html)) == expected
