"""What pages tell a crawler: refreshes, noindex, canonical links, log-outs, documents and sign-in forms."""

import pytest

from readability_loaders.sources.urls import without_tracking
from readability_loaders.sources.web.sessions import is_log_out
from tests.sources.helpers import causes, items, only, page_sources
from tests.sources.pages import article
from tests.sources.server import redirect, reply
from tests.sources.test_sites import index, linking, paths, urlset

NOINDEX = '<meta name="robots" content="NOINDEX, follow">'
FORM = "<title>{}</title><p>Welcome to the staff portal. Use is monitored.</p><form><input {}></form>"


def stub(content):
    return f'<meta http-equiv="Refresh" content="{content}"><p>Redirecting…</p>'


def canonical(url):
    return f'<link rel="canonical" href="{url}">'


@pytest.fixture
def site(server):
    server.routes = {f"/{name}": article(name) for name in "abcd"}
    return server


@pytest.mark.slow
@pytest.mark.parametrize("content", ["0; url=/b", "3;URL='b'", "0.5, /b"])
def test_a_refresh_is_followed_at_no_cost_in_depth(site, content):
    site.routes |= {"/": stub("0;url=/home"), "/home": linking("/old"), "/old": stub(content)}
    assert paths(items(site.url(), crawl_depth=1), site) == ["/home", "/b"]
    site.routes["/sitemap.xml"] = urlset(site.url("/old"), site.url("/a"))
    assert paths(items(site.url("/sitemap.xml")), site) == ["/a", "/b"]


def test_a_page_with_text_is_kept_whatever_it_refreshes_to(site):
    site.routes |= {
        "/": linking("/live", "/moved", "/plain", "/loop"),
        "/live": article("live", head='<meta http-equiv="refresh" content="0; url=/live">'),
        "/moved": article("moved", head='<meta http-equiv="refresh" content="5; url=/b">'),
        "/plain": article("plain", head=f"<noscript>{stub('0; url=/c')}</noscript>"),
        "/loop": stub("0; url=/pool"),
        "/pool": stub("0; url=/loop"),
    }
    assert paths(items(site.url(), crawl_depth=1), site) == ["/", "/live", "/moved", "/plain", "/b"]


def test_endless_refreshes_end_in_a_failure(site):
    site.routes["/"] = lambda handler: reply(stub(f"0; url={handler.path}0"))(handler)
    assert only(site.url("/?"), crawl_depth=1, max_redirects=3).cause == "redirects"


@pytest.mark.slow
def test_noindex_leaves_a_page_out_and_its_links_in(site):
    site.routes |= {
        "/": linking("/hub", "/b", "/c", "/d"),
        "/hub": linking("/a", head=NOINDEX),
        "/b": reply(article("b"), X_Robots_Tag="noarchive, noindex"),
        "/c": reply(article("c"), X_Robots_Tag="otherbot: nofollow, noindex"),
        "/d": article("d", head='<meta name="robots" content="max-image-preview: none">'),
    }
    found = items(site.url(), crawl_depth=2)
    assert paths(found, site) == ["/", "/c", "/d", "/a"]
    assert causes(found) == {site.url("/hub"): "noindex", site.url("/b"): "noindex"}
    assert len(page_sources(items(site.url(), crawl_depth=2, respect_robots=False))) == 6
    assert paths(items(site.url("/hub")), site) == ["/hub"]


@pytest.mark.parametrize("order", [("/a", "/print"), ("/print", "/a")])
def test_a_copy_gives_way_to_its_canonical_page_but_another_text_does_not(site, order):
    site.routes |= {
        "/": article(
            "home", "".join(f'<a href="{path}">x</a>' for path in (*order, "/two", "/twin", "/lone"))
        ),
        "/print": article("a", head=canonical("/a")) + "<nav>Back</nav>",
        "/two": article("page two", head=canonical("/a")),
        "/twin": article("a"),
        "/lone": article("lone", head=canonical("/unlinked")),
    }
    found = items(site.url(), crawl_depth=1)
    assert paths(found, site) == ["/", "/a", "/two", "/twin", "/lone"]
    assert causes(found) == {site.url("/print"): "duplicate"}


def test_a_log_out_link_is_never_requested(site):
    site.routes |= {
        "/": linking("/logout", "/via", "/how-to-log-out") + '<a href="/bye"> <b>Sign</b> out</a>',
        "/via": redirect("/users/sign_out"),
    }
    items(site.url(), crawl_depth=2)
    assert sorted(site.paths) == ["/", "/how-to-log-out", "/robots.txt", "/via"]


def test_spellings_of_a_log_out():
    ends = [
        "/Account/LogOff",
        "/logout.php?x=1",
        "/wp-login.php?action=logout",
        "/?logout",
        "/Special%3AUserLogout",
    ]
    assert [end for end in ends if not is_log_out(f"https://site.test{end}")] == []
    assert not is_log_out("https://logout.test/blog/logout-considered-harmful")


def test_linked_documents_are_reported_once_and_not_requested(site):
    site.routes |= {"/": linking("/a.PDF", "/a.PDF#page=2", "/b.docx?v=1", "/logo.png")}
    found = items(site.url(), crawl_depth=1, max_pages=1)
    assert [(item.source, item.cause, item.skipped) for item in found[1:]] == [
        (site.url(path), "not_html", True) for path in ("/a.PDF", "/b.docx?v=1")
    ]
    assert site.paths == ["/robots.txt", "/"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("host", "path", "form"),
    [
        ("site.test", "/login?next=/secret", FORM.format("Acme", 'type="password"')),
        ("site.test", "/portal", FORM.format("Sign in to Acme", 'type="password"')),
        ("other.test", "/sso/start", FORM.format("Acme", 'type="email"')),
        ("other.test", "/x?client_id=1&redirect_uri=2", "<p>Choose an account.</p>"),
    ],
)
def test_a_redirect_to_a_sign_in_form_is_a_failure(site, host, path, form):
    site.routes |= {"/": linking("/secret"), "/secret": redirect(site.url(path, host)), path: form}
    secret = site.url("/secret", "site.test")
    for found in (
        only(secret),
        only(secret, crawl_depth=1),
        items(site.url("/", "site.test"), crawl_depth=1)[1],
    ):
        assert (found.source, found.cause, found.skipped) == (secret, "sign_in", False)


def test_a_redirect_to_an_article_with_a_login_box_is_not(site):
    box = '<form><input type="password"></form>'
    site.routes |= {"/old": redirect("/a"), "/a": article("a", box)}
    site.routes |= {"/docs/auth": redirect("/docs/auth/"), "/docs/auth/": article("on login", box)}
    assert paths(items([site.url("/old"), site.url("/docs/auth")]), site) == ["/old", "/docs/auth"]


def test_a_failure_has_its_http_status(site):
    site.routes |= {"/gone": reply(status=410), "/robots.txt": reply(status=503)}
    assert only(site.url("/gone")).status == 410
    assert only(site.url("/a"), crawl_depth=1).status is None
    assert only("missing.html").status is None


@pytest.mark.slow
def test_feeds_are_sitemaps(site):
    site.routes |= {
        "/feed.xml": f"""<rss><channel><link>{site.url("/d")}</link><image><url>/logo</url></image>
            <item><title>Q&A&nbsp;</title><link>{site.url("/a")}</link>
            <pubDate>Tue, 03 Jun 2025 09:00:00 GMT</pubDate></item>
            <item><guid>{site.url("/b")}</guid><pubDate>Mon, 01 Jan 2024 09:00:00 GMT</pubDate></item>
            </channel></rss>""",
        "/news.atom": """<feed xmlns="http://www.w3.org/2005/Atom"><link href="/d"/><entry>
            <link rel="edit" href="/d"/><link href="c"/>
            <updated>2025-02-03T04:05:06Z</updated></entry></feed>""",
        "/sitemap.xml": index(site.url("/feed.xml"), site.url("/news.atom")),
    }
    assert paths(items([site.url("/feed.xml"), site.url("/news.atom")]), site) == ["/a", "/b", "/c"]
    recent = items(site.url("/sitemap.xml"), modified_since="2025-01-01")
    assert [page.metadata["lastmod"] for page in recent] == [
        "2025-06-03T09:00:00+00:00",
        "2025-02-03T04:05:06Z",
    ]


def test_a_raw_ampersand_loses_nothing(site):
    locs = [site.url("/a?x=1&copy=2"), site.url("/b?x=1&amp;y=2"), f"<![CDATA[{site.url('/c?x=1&y=2')}]]>"]
    site.routes["/sitemap.xml"] = (
        f"<urlset>{''.join(f'<url><loc>{loc}</loc></url>' for loc in locs)}</urlset>"
    )
    assert paths(items(site.url("/sitemap.xml")), site) == ["/a?x=1&copy=2", "/b?x=1&y=2", "/c?x=1&y=2"]


def test_a_sitemap_that_is_cut_short_gives_its_whole_entries_and_a_failure(site):
    site.routes["/sitemap.xml"] = urlset(site.url("/a"), site.url("/b"))[:-40]
    found = items(site.url("/sitemap.xml"))
    assert (paths(found, site), list(causes(found).values())) == (["/a"], ["bad_sitemap"])


def test_lastmod_may_be_a_year_or_a_month(site):
    days = {"/a": "2024", "/b": "2025", "/c": "2025-05", "/d": "2025-06"}
    site.routes["/sitemap.xml"] = urlset(*((site.url(path), day) for path, day in days.items()))
    assert paths(items(site.url("/sitemap.xml"), modified_since="2025-06-30"), site) == ["/b", "/d"]
    assert paths(items(site.url("/sitemap.xml"), modified_since="2025-01-01"), site) == ["/b", "/c", "/d"]


def test_a_primary_key_is_not_a_tracking_parameter():
    assert without_tracking("https://site.test/?pk_id=7&pk_campaign=x") == "https://site.test/?pk_id=7"
