"""Pages whose text is at another address: in a frame, or behind an app's routes."""

import pytest

from tests.sources.helpers import causes, items, only
from tests.sources.pages import article
from tests.sources.server import reply
from tests.sources.test_sites import linking, paths, urlset

FRAME = '<iframe src="/docs/a"></iframe>'


@pytest.fixture
def site(server):
    server.routes = {"/docs/a": article("a", '<a href="b">More</a>'), "/docs/b": article("b")}
    return server


@pytest.mark.slow
@pytest.mark.parametrize(
    "wrapper",
    [
        '<frameset rows="100%,*"><FRAME SRC="docs/a"><frame src="about:blank"><frame noresize>'
        '<noframes><body><p>You need frames. <a href="docs/a">Go on</a></p></body></noframes></frameset>',
        '<body><iframe\nsrc="/docs/a" style="border-width:0;height:100%">No frames here.</iframe></body>',
        '<title>Fares | Harbour</title><base href="/docs/"><h1>Fares</h1><p><iframe src="a"></iframe>',
        f'<noscript><iframe src="/count"></iframe></noscript><iframe src="/count" width="0"></iframe>{FRAME}',
        '<iframe src="/inner"></iframe>',
    ],
)
def test_a_url_that_is_one_frame_gives_the_frame(site, wrapper):
    site.routes |= {"/": wrapper, "/inner": FRAME, "/sitemap.xml": urlset(site.url())}
    for source in (site.url(), site.url("/sitemap.xml")):
        page = only(source)
        assert (page.source, page.url) == (site.url(), site.url("/docs/a")) and b"Report a" in page.html
    assert paths(items(site.url(), crawl_depth=1), site) == ["/", "/docs/b"]


@pytest.mark.parametrize(
    "page",
    [
        f"<p>Closed on Mondays.</p>{FRAME}",
        f'<nav><a href="/docs/b">More</a></nav>{FRAME}',
        f'<div id="root"></div><script type="application/json">{{"body": "Text"}}</script>{FRAME}',
        f"<noscript><p>The text, for readers without scripts.</p></noscript>{FRAME}",
        '<div id="root"></div><iframe src="/docs/a" style="display: none"></iframe>',
        '<iframe src="/docs/a" srcdoc="<p>Its own text</p>"></iframe>',
        '<iframe src="file:///docs/a"></iframe>',
        FRAME * 2,
    ],
)
def test_a_page_with_anything_else_stays_itself(site, page):
    site.routes["/"] = page
    assert only(site.url()).html == page.encode() and site.paths == ["/"]


@pytest.mark.slow
def test_a_frame_is_fetched_under_the_rules_for_a_redirect(site):
    site.routes["/"] = f'<iframe src="{site.url("/docs/a", "other.test")}"></iframe>'
    only(site.url(host="site.test"), headers={"Authorization": "Bearer a"})
    assert ["authorization" in request.headers for request in site.seen] == [True, False]
    refused = only(site.url(host="site.test"), allow_private=False, allow_hosts=["site.test"])
    assert refused.cause == "private_address" and refused.message.startswith("It is only a frame, http")

    site.routes |= {"/": FRAME, "/robots.txt": "User-agent: *\nDisallow: /docs/"}
    assert only(site.url(), crawl_depth=1).cause == "robots"


def test_the_noindex_of_the_page_around_a_frame_counts(site):
    for wrapper in (f'<meta name="robots" content="none">{FRAME}', reply(FRAME, X_Robots_Tag="none")):
        site.routes["/"] = wrapper
        assert causes(items(site.url(), crawl_depth=1)) == {site.url(): "noindex"}


def test_a_frame_that_holds_itself_ends(site):
    site.routes["/"] = '<iframe src="/"></iframe>'
    assert only(site.url()).url == site.url() and len(site.paths) == 4


@pytest.mark.slow
@pytest.mark.parametrize("links", [("#/guide", "#/fares"), ("/#!/guide", "index.html#!fares")])
def test_a_crawl_warns_of_routes_that_it_cannot_follow(site, caplog, links):
    site.routes["/"] = linking("#!", "#/", "#fares", "/docs/b#/login")
    items(site.url(), crawl_depth=1)
    assert not caplog.records
    site.routes["/"] = linking(*links)
    items(site.url(), crawl_depth=1)
    assert "does not follow its 2 routes" in caplog.text
