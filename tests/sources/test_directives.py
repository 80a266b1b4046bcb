"""Robots directives, session ids and base URLs, as servers really write them."""

import pytest

from readability_loaders import extract
from readability_loaders.sources.urls import without_credentials, without_tracking
from readability_loaders.sources.web.feeds import entries_of
from tests.sources.helpers import causes, items, only, page_sources
from tests.sources.pages import article
from tests.sources.server import redirect, reply
from tests.sources.test_sites import linking, paths

ID = "9f86d081884c7d659a2feaa0c55ad015"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("directives", "is_noindex"),
    [
        ("max-image-preview: none", False),
        ("index, max-snippet:-1, Max-Image-Preview : NONE", False),
        ("readability-loaders: max-image-preview: none", False),
        ("unavailable_after: 25 Jun 2040 15:00:00 PST", False),
        ("otherbot: unavailable_after: Friday, 25-Jun-40 15:00:00 GMT, noindex", False),
        ("otherbot/2.1: nofollow, noindex", False),
        ("unavailable_after: Friday, 25-Jun-40 15:00:00 GMT, noindex", True),
        ("unavailable_after: Fri, 25 Jun 2040 15:00:00 +01:00, noindex", True),
        ("unavailable_after: 2040-06-25T15:00:00Z,noindex", True),
        ("max-image-preview: large, none", True),
        ("noarchive; noindex", True),
        ("otherbot: index, readability-loaders: noindex", True),
    ],
)
def test_x_robots_tag(server, directives, is_noindex):
    server.routes["/"] = reply(article("a"), X_Robots_Tag=directives)
    assert causes(items(server.url(), crawl_depth=1)) == ({server.url(): "noindex"} if is_noindex else {})


@pytest.mark.slow
@pytest.mark.parametrize("names", [("", "/1.0"), ("/1.0", ""), (" (docs)", "/2 # ours"), ("", "")])
def test_all_the_groups_for_our_name_count(server, names):
    first, second = (f"User-Agent: Readability-Loaders{name}" for name in names)
    rules = f"{first}\rDisallow: /a\r\rUser-agent: readability\rDisallow: /C\r\r{second}\rDisallow: /B"
    server.routes |= {"/robots.txt": rules, "/": linking("/a", "/B", "/C"), "/C": article("c")}
    assert causes(items(server.url(), crawl_depth=1)) == {server.url(path): "robots" for path in ("/a", "/B")}


@pytest.mark.parametrize(
    ("feed", "entry", "link", "expected"),
    [
        ("", "", "/posts/", "https://site.test/posts/a"),
        ("https://other.test/blog/", "2025/", "may/", "https://other.test/blog/2025/may/a"),
        ("../news/", "", "", "https://site.test/news/a"),
        ("/old/", "/older/", "https://other.test/für/", "https://other.test/für/a"),
    ],
)
def test_atom_links_take_every_xml_base_above_them(feed, entry, link, expected):
    body = (
        f'<feed xmlns="http://www.w3.org/2005/Atom" xml:base="{feed}"><entry xml:base="{entry}">'
        f'<link rel="edit" xml:base="/admin/" href="b"/><link xml:base="{link}" href="a"/></entry></feed>'
    )
    assert [entry.url for entry in entries_of(body.encode(), "https://site.test/feeds/all.atom")] == [
        expected
    ]


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        (f"/a.jsp;jsessionid={ID}.node1?id=3", "/a.jsp?id=3"),
        (f"/a;lang=de;JSESSIONID={ID}/b", "/a;lang=de/b"),
        (f"/a?PHPSESSID={ID}", "/a"),
        (f"/a?CFID=1234&CFTOKEN={ID}&id=3", "/a?id=3"),
        (f"/(X(1)S({ID[:24]}))/a.aspx", "/a.aspx"),
        (f"/talk?session_id={ID}", f"/talk?session_id={ID}"),
        ("/a?cfid=3&session=4", "/a?cfid=3&session=4"),
        ("/wiki/(S(n))/a", "/wiki/(S(n))/a"),
    ],
)
def test_a_session_id_is_no_part_of_a_link_or_a_source(path, expected):
    url = f"https://site.test{path}"
    assert without_tracking(url) == without_credentials(url) == f"https://site.test{expected}"


def test_a_session_id_is_sent_where_it_was_given_and_never_stored(server):
    start = f"/home;jsessionid={ID}"
    server.routes |= {"/": redirect(start), start: linking(f"/a;jsessionid={ID}"), "/a": article("a")}
    found = items(server.url(), crawl_depth=1)
    assert [page.url for page in found] == [server.url("/home"), server.url("/a")]
    assert only(server.url(start)).source == server.url("/home")


def test_an_article_is_the_same_in_every_session():
    head = f'<link rel="canonical" href="/a;jsessionid={ID}">'
    page = article("a", f'<p>The rest is in <a href="b?PHPSESSID={ID}#top">the table</a> of fares.</p>', head)
    found = extract(page, url="https://site.test/a", links=True)
    assert found.canonical_url == "https://site.test/a" and "(https://site.test/b#top)" in found.markdown


@pytest.mark.slow
def test_sid_is_a_session_id_only_if_several_links_share_it(server):
    server.routes |= {"/a": article("a"), "/b": article("b")}
    server.routes["/"] = linking(f"/a?t=1&sid={ID}", f"/b?sid={ID}")
    assert paths(items(server.url(), crawl_depth=1), server) == ["/", "/a?t=1", "/b"]
    for links in ([f"/a?sid={ID}"], [f"/a?sid={ID}", f"/b?sid={ID[::-1]}"], ["/a?sid=7", "/b?sid=7"]):
        server.routes["/"] = linking(*links)
        assert page_sources(items(server.url(), crawl_depth=1))[1:] == list(map(server.url, links))
