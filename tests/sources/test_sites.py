import gzip
from datetime import date

import pytest

from readability_loaders.sources.urls import page_key
from tests.sources.helpers import causes, items, only, page_sources
from tests.sources.pages import article
from tests.sources.server import redirect, reply

NAMESPACE = 'xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"'


def urlset(*entries):
    rows = (entry if isinstance(entry, tuple) else (entry, "") for entry in entries)
    body = "".join(
        f"<url><loc>\n {url.replace('&', '&amp;')} </loc><lastmod>{day}</lastmod></url>" for url, day in rows
    )
    return f'<?xml version="1.0"?><urlset {NAMESPACE}>{body}</urlset>'


def index(*urls):
    body = "".join(f"<sitemap><loc>{url}</loc></sitemap>" for url in urls)
    return f"<sitemapindex {NAMESPACE}>{body}</sitemapindex>"


def linking(*targets, head=""):
    return article("a", "".join(f'<a href="{target}">link</a>' for target in targets), head)


@pytest.fixture
def site(server):
    server.routes = {f"/{name}": article(name) for name in "abcd"}
    return server


def paths(found, site):
    return [source.removeprefix(site.url("")) for source in page_sources(found)]


def test_an_index_leads_to_gzipped_and_plain_text_sitemaps_and_survives_a_bad_one(site):
    site.routes |= {
        "/sitemap.xml": index(
            *map(site.url, ("/1.xml.gz", "/gone.xml", "/sitemap.xml", "/html.xml", "/2.txt"))
        ),
        "/1.xml.gz": reply(
            gzip.compress(b"\xef\xbb\xbf\n" + urlset(site.url("/b"), site.url("/a")).encode())
        ),
        "/html.xml": "<html><body>Sorry</body></html>",
        "/2.txt": f"{site.url('/c')}\r\n\r\n{site.url('/a')}\r\n",
    }
    found = items(site.url("/sitemap.xml"))
    assert paths(found, site) == ["/b", "/a", "/c"]
    assert causes(found) == {site.url("/gone.xml"): "http_status", site.url("/html.xml"): "bad_sitemap"}


@pytest.mark.slow
def test_a_front_page_stands_for_the_sites_sitemaps(site):
    site.routes |= {"/sitemap.xml": urlset(site.url("/a")), "/map": urlset(site.url("/b"))}
    assert paths(items(site.url(""), sitemap=True), site) == ["/a"]
    site.routes["/robots.txt"] = f"Sitemap: {site.url('/map')}"
    assert paths(items(site.url("/"), sitemap=True), site) == ["/b"]


def test_a_sitemap_on_disk_is_read(site, tmp_path):
    (tmp_path / "sitemap.xml").write_text(urlset(site.url("/a")), encoding="utf-16")
    assert paths(items(tmp_path / "sitemap.xml"), site) == ["/a"]


@pytest.mark.slow
def test_an_images_address_is_not_a_page(site):
    image = f'<i:image xmlns:i="urn:image"><i:loc>{site.url("/b")}</i:loc></i:image>'
    site.routes["/sitemap.xml"] = urlset(site.url("/a")).replace("<url>", f"<url>{image}")
    assert paths(items(site.url("/sitemap.xml")), site) == ["/a"]


@pytest.mark.slow
def test_filters_and_lastmod_choose_the_pages(site):
    days = {"/a": "2024-12-31", "/b": "2025-01-01", "/c": "2025-01-01T00:30:00+01:00", "/d": ""}
    site.routes["/sitemap.xml"] = urlset(*((site.url(path), day) for path, day in days.items()))
    url = site.url("/sitemap.xml")
    assert paths(items(url, include_urls="/[a-c]$", exclude_urls=["/b$"]), site) == ["/a", "/c"]
    recent = items(url, modified_since=date(2025, 1, 1))
    assert paths(recent, site) == ["/b", "/d"]
    assert [page.metadata for page in recent] == [{"lastmod": "2025-01-01"}, {}]
    assert paths(items(url, modified_since="2025-01-01T15:00"), site) == ["/b", "/d"]


@pytest.mark.slow
def test_a_page_comes_once_whatever_its_fragment_tracking_or_redirects(site):
    spellings = ["/a?utm_source=x#top", "/a", "/%61?fbclid=1", "/alias", "/b?x=1&y=2", "/b?y=2&x=1", "/b?x=2"]
    site.routes |= {
        "/alias": redirect("/a"),
        "/sitemap.xml": urlset(*map(site.url, spellings)),
        "/": linking(*spellings),
    }
    assert paths(items(site.url("/sitemap.xml")), site) == ["/a", "/b?x=1&y=2", "/b?x=2"]
    assert paths(items(site.url("/"), crawl_depth=1), site) == ["/", "/a", "/b?x=1&y=2", "/b?x=2"]


def test_spellings_of_an_address():
    assert page_key("HTTP://WWW.Site.test:80") == page_key("https://site.test/")
    assert page_key("https://site.test/docs/index.html") == page_key("https://site.test/docs/")
    assert page_key("https://site.test/genindex.html") != page_key("https://site.test/gen")
    assert page_key("https://site.test/é") == page_key("https://site.test/%C3%A9")
    assert page_key("https://site.test/%E9") != page_key("https://site.test/%E8")


@pytest.mark.parametrize("same_site", [True, False])
def test_a_sitemap_cannot_make_us_read_a_local_file(site, tmp_path, same_site):
    page, sitemap, entity = tmp_path / "a.html", tmp_path / "sitemap.xml", tmp_path / "entity.txt"
    page.write_text(article("local"))
    sitemap.write_text(urlset(site.url("/a")))
    entity.write_text(site.url("/b"))
    site.routes |= {
        "/sitemap.xml": index(
            str(sitemap), sitemap.as_uri(), site.url("/files.xml"), site.url("/entity.xml")
        ),
        "/files.xml": urlset(str(page), page.as_uri()),
        "/entity.xml": f'<!DOCTYPE u [<!ENTITY e SYSTEM "{entity.as_uri()}">]>'
        "<urlset><url><loc>&e;</loc></url></urlset>",
    }
    found = items(site.url("/sitemap.xml"), same_site=same_site)
    assert page_sources(found) == []
    assert set(causes(found).values()) == {"bad_url"}


def test_another_sites_pages_are_left_out_or_get_no_credentials(site):
    site.routes["/sitemap.xml"] = urlset(site.url("/a", "www.site.test"), site.url("/b", "other.test"))
    url = site.url("/sitemap.xml", "site.test")
    assert causes(items(url)) == {site.url("/b", "other.test"): "off_site"}
    site.seen.clear()
    assert len(page_sources(items(url, same_site=False, headers={"X-Key": "k"}))) == 2
    assert [request.path for request in site.seen if "x-key" in request.headers] == ["/sitemap.xml"]


@pytest.mark.slow
def test_sitemap_depth_and_pages_are_capped(site):
    site.routes |= {
        "/sitemap.xml": index(site.url("/1.xml")),
        "/1.xml": urlset(*(site.url(f"/{name}") for name in "abc")),
    }
    url = site.url("/sitemap.xml")
    assert "max_sitemap_depth=0" in only(url, max_sitemap_depth=0).message
    assert causes(items(url, max_sitemap_depth=1, max_pages=3)) == {}
    capped = items(url, max_pages=2)
    assert (paths(capped, site), causes(capped)) == (["/a", "/b"], {url: "page_limit"})


@pytest.mark.slow
@pytest.mark.parametrize(("start", "settings"), [("/sitemap.xml", {}), ("/", {"crawl_depth": 1})])
def test_robots_txt_is_read_once_and_obeyed_on_every_hop(site, start, settings):
    targets = ["/a", "/b?print=1", "/c", "/cd", "/via"]
    site.routes |= {
        "/robots.txt": "\ufeffUser-agent: *\nDisallow: /\n\n"
        "User-agent: readability-loaders\nDisallow: /*print=\nDisallow: /c\nAllow: /c$",
        "/sitemap.xml": urlset(*map(site.url, targets)),
        "/": linking(*targets),
        "/via": redirect("/cd"),
    }
    found = items(site.url(start), **settings)
    assert causes(found) == dict.fromkeys(map(site.url, ("/b?print=1", "/cd", "/via")), "robots")
    assert sorted(site.paths) == sorted([start, "/robots.txt", "/a", "/c", "/via"])
    assert "robots" not in causes(items(site.url(start), respect_robots=False, **settings)).values()


def test_a_site_whose_robots_txt_is_down_is_closed(site):
    site.routes["/robots.txt"] = reply(status=503)
    assert "robots.txt could not be read" in only(site.url("/a"), crawl_depth=1).message
    assert site.paths == ["/robots.txt"]


def test_a_crawl_that_may_not_start_is_an_error_but_a_named_page_is_fetched(site):
    site.routes["/robots.txt"] = "User-agent: *\nDisallow: /"
    failure = only(site.url("/a"), crawl_depth=1)
    assert (failure.cause, failure.skipped) == ("robots", False)
    assert paths(items(site.url("/a")), site) == ["/a"]


@pytest.mark.slow
def test_crawl_delay_slows_the_crawl(site):
    site.routes |= {"/robots.txt": "User-agent: *\nCrawl-delay: 0.3", "/": linking("/a", "/b", "/c")}
    items(site.url(), crawl_depth=1)
    assert site.seen[-1].time - site.seen[0].time >= 0.9


@pytest.mark.slow
def test_a_crawl_goes_breadth_first_to_its_depth(site):
    site.routes |= {
        "/": linking("b", "a"),
        "/a": linking("/", "/c"),
        "/b": linking("/e"),
        "/c": linking("/d"),
        "/e": linking(),
    }
    assert paths(items(site.url(), crawl_depth=1), site) == ["/", "/b", "/a"]
    assert paths(items(site.url(), crawl_depth=2), site) == ["/", "/b", "/a", "/e", "/c"]
    start, *rest = items(site.url(), crawl_depth=9, include_urls="/[acd]$")
    assert (start.source, start.cause, start.skipped) == (site.url(), "excluded", True)
    assert paths(rest, site) == ["/a", "/c", "/d"]


def test_a_crawl_follows_only_links_to_the_sites_pages(site, tmp_path):
    away = site.url("/d", "other.test")
    unfollowed = [away, "mailto:a@site.test", "javascript:go()", "http://[", tmp_path.as_uri(), "/logo.PNG"]
    site.routes |= {
        "/in/": linking("a", "/out", "/report", "/shy", *unfollowed, head='<base href="/">')
        + '<a href="/b">b</a><a rel="nofollow" href="/c">c</a>',
        "/out": redirect(away),
        "/report": reply(b"%PDF", content_type="application/pdf"),
        "/shy": linking("/d", head='<meta name="ROBOTS" content="index,NOFOLLOW">'),
    }
    found = items(site.url("/in/"), crawl_depth=3)
    assert paths(found, site) == ["/in/", "/a", "/shy", "/b"]
    assert causes(found) == {site.url("/out"): "off_site", site.url("/report"): "not_html"}
    assert all(item.skipped for item in found if item.source in causes(found))
    assert not {"/c", "/d", "/logo.PNG"} & set(site.paths)


def test_a_crawl_moves_with_its_first_page(site):
    site.routes |= {"/": redirect(site.url("/home", "other.test")), "/home": linking("/a")}
    assert page_sources(items(site.url(), crawl_depth=1)) == [site.url(), site.url("/a", "other.test")]


@pytest.mark.slow
def test_an_endless_site_ends_at_max_pages(site):
    site.routes["/"] = lambda handler: reply(linking(f"{handler.path}0", f"{handler.path}1"))(handler)
    found = items(site.url("/?"), crawl_depth=10**9, max_pages=10)
    assert len(page_sources(found)) == 10
    assert found[-1].cause == "page_limit"
