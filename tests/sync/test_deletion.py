"""A page that is gone is deleted. One that only ails is kept, and so are the pages that hang on it."""

import shutil

import pytest

from tests.sources.pages import warc_record, zipped
from tests.sources.server import cut_off, drip, in_turn, redirect, reply
from tests.sync.sites import BOT_CHECK, MENUS_ONLY, Nightly, causes, counts, page, sitemap, tagged

pytestmark = pytest.mark.slow

LOGIN_WALL = (
    "<html><head><title>Sign in</title></head><body><h1>Sign in to continue</h1>"
    '<form><input name="user"><input type="password"><button>Sign in</button></form></body></html>'
)
EVERY_PAGE = ["a", "b", "c", "d", "home"]


def refresh(path):
    return f'<html><head><meta http-equiv="refresh" content="0; url={path}"></head></html>'


@pytest.mark.parametrize(
    ("routes", "cause"),
    [
        ({"/c": reply(status=404)}, ["http_status"]),
        ({"/c": reply(status=410)}, ["http_status"]),
        ({"/c": page("c", head='<meta name="robots" content="none">')}, ["noindex"]),
        ({"/c": MENUS_ONLY}, ["no_content"]),
        ({"/c": redirect("/b")}, []),
        ({"/c": refresh("/b")}, []),
        ({"/a": page("a")}, []),
        ({"/robots.txt": reply("User-agent: *\nDisallow: /c", content_type="text/plain")}, ["robots"]),
    ],
)
def test_a_page_that_is_gone_takes_along_those_that_only_it_led_to(crawl, server, routes, cause):
    before = dict(server.routes)
    server.routes.update(routes)
    report = crawl()
    assert (counts(report), causes(report)) == ((0, 0, 6, 9), cause)
    assert crawl.shelf.names == ["a", "b", "home"]
    server.routes = before
    assert counts(crawl()) == (6, 0, 0, 9)


@pytest.mark.parametrize("path", ["/", "/a"])
@pytest.mark.parametrize(
    "ailment",
    [
        *(reply(status=status) for status in (401, 403, 429, 500, 503)),
        cut_off(b""),
        BOT_CHECK,
        LOGIN_WALL,
        "",
        redirect("/login"),
        redirect("/check"),
        refresh("/check"),
        reply(b"%PDF-1.7\n\0"),
        reply("{}", content_type="application/json"),
    ],
)
def test_an_ailing_page_keeps_its_chunks_and_so_do_those_that_hang_on_it(crawl, server, path, ailment):
    healthy = server.routes[path]
    server.routes.update({path: ailment, "/login": LOGIN_WALL, "/check": BOT_CHECK})
    for _ in range(2):
        report = crawl(max_deleted=1)
        assert counts(report) == (0, 0, 0, 15) and report.failures
    server.routes[path] = healthy
    assert counts(crawl()) == (0, 0, 0, 15)
    assert server.bodies == []


def test_a_timeout_is_an_ailment(crawl, server):
    server.routes["/a"] = drip(b"HTTP/1.1 200 OK\r\nX-Slow: ")
    report = crawl(timeout=0.3, max_deleted=1)
    assert report.deleted == 0 and "timeout" in causes(report)


def test_a_wall_counts_as_a_failure_if_it_hides_a_page_that_we_have(crawl, server):
    server.routes.update({"/b": BOT_CHECK, "/d": page("d", "/new"), "/new": LOGIN_WALL})
    assert [(failure.reason, failure.skipped) for failure in crawl().failures] == [
        ("bot_check", False),
        ("login_wall", True),
    ]


def test_pages_that_all_redirect_to_one_wall_are_all_kept(crawl, server):
    server.routes.update({"/a": redirect("/check"), "/b": redirect("/check"), "/check": BOT_CHECK})
    assert crawl(max_deleted=1).deleted == 0
    server.routes.update({"/a": refresh("/b"), "/b": refresh("/check")})
    assert crawl(max_deleted=1).deleted == 0
    wall = BOT_CHECK.replace(
        '<meta name="robots" content="noindex,nofollow">', '<link rel="canonical" href="/x">'
    )
    server.routes.update({"/a": wall, "/b": wall})
    assert crawl(max_deleted=1).deleted == 0


def test_a_page_that_has_moved_is_kept_until_its_new_address_answers(crawl, server):
    server.routes.update({"/d": refresh("/new"), "/new": reply(status=500)})
    assert crawl().deleted == 0
    server.routes["/new"] = page("d")
    assert counts(crawl()) == (3, 0, 3, 12)


def test_an_ailing_page_does_not_shield_pages_that_it_never_led_to(crawl, server):
    server.routes.update({"/b": reply(status=500), "/c": page("c")})
    crawl()
    assert crawl.shelf.names == ["a", "b", "c", "home"]


def test_pages_beyond_the_depth_because_of_an_outage_are_kept(crawl, server):
    server.routes.update({"/": page("home", "/a", "/b", "/c"), "/b": page("b", "/e"), "/e": page("e", "/a2")})
    server.routes.update({"/a": page("a", "/a2"), "/a2": page("a2", "/a3"), "/a3": page("a3")})
    crawl(crawl_depth=3)
    server.routes["/a"] = reply(status=500)
    assert crawl(crawl_depth=3).deleted == 0


@pytest.mark.parametrize("ailment", [reply(status=500), BOT_CHECK])
def test_a_new_page_that_ails_may_lead_to_what_was_lost_when_it_came_but_not_later(crawl, server, ailment):
    server.routes.update({"/c": page("c", "/new"), "/new": ailment})
    assert crawl().deleted == 0
    server.routes["/"] = page("home", "/a")
    crawl()
    assert crawl.shelf.names == ["a", "c", "d", "home"]
    server.routes["/new"] = page("new")
    crawl()
    assert crawl.shelf.names == ["a", "c", "home", "new"]


@pytest.mark.parametrize(
    ("route", "depth"), [(reply("{}", content_type="application/json"), 4), (reply(status=500), 3)]
)
def test_a_new_link_that_could_not_have_led_on_shields_nothing(crawl, server, route, depth):
    server.routes.update({"/c": page("c", "/new"), "/new": route})
    assert crawl(crawl_depth=depth).deleted == 3


def test_pages_that_only_a_wall_leads_to_are_kept_while_it_is_down(server, state):
    server.routes.update(
        {"/": page("home", "/wall"), "/wall": LOGIN_WALL + '<a href="/help">?</a>', "/help": page("help")}
    )
    night = Nightly(state, server.url(), crawl_depth=2)
    night()
    server.routes["/wall"] = reply(status=500)
    assert counts(night()) == (0, 0, 0, 6)
    server.routes["/wall"] = page("wall")
    night()
    assert night.shelf.names == ["home", "wall"]


def test_a_wall_that_has_gone_shields_its_links_no_longer(crawl, server):
    healthy = server.routes["/b"]
    for route in (LOGIN_WALL + '<a href="/d">?</a>', healthy):
        server.routes["/b"] = route
        crawl()
    server.routes.update({"/b": reply(status=500), "/c": page("c")})
    assert crawl().deleted == 3


@pytest.mark.parametrize("routes", [{"/": reply(status=404)}, {"/robots.txt": reply(status=503)}])
def test_a_crawl_that_cannot_start_deletes_no_other_page(crawl, server, routes):
    server.routes.update(routes)
    crawl(max_deleted=1)
    assert set(crawl.shelf.names) >= set("abcd")


def test_a_crawl_that_is_cut_off_by_max_pages_deletes_nothing(crawl):
    report = crawl(max_pages=3)
    assert (report.deleted, causes(report)) == (0, ["page_limit"])


@pytest.fixture
def mapped(server, state):
    """Two sitemaps, which share the page b."""
    server.routes.update({f"/{name}": tagged(page(name)) for name in "abcd"})
    server.routes["/sitemap-1.xml"] = sitemap(server, "/a", "/b", lastmod="2020")
    server.routes["/sitemap-2.xml"] = sitemap(server, "/b", "/c", "/d")
    night = Nightly(state, [server.url("/sitemap-1.xml"), server.url("/sitemap-2.xml")])
    assert night().added == 12
    return night


@pytest.mark.parametrize("broken", [reply(status=500), reply(status=404), BOT_CHECK, "<urlset><url><loc>ht"])
def test_an_unreadable_sitemap_keeps_its_own_pages_alone(mapped, server, broken):
    server.routes.update({"/sitemap-2.xml": broken})
    mapped()
    server.routes.update({"/sitemap-1.xml": sitemap(server, "/c")})
    mapped()
    assert mapped.shelf.names == ["b", "c", "d"]


def test_a_sitemap_that_has_dropped_a_page_shields_it_no_longer(mapped, server):
    server.routes["/sitemap-2.xml"] = sitemap(server, "/c", "/d")
    assert mapped().deleted == 0
    server.routes.update({"/sitemap-1.xml": sitemap(server, "/a"), "/sitemap-2.xml": reply(status=500)})
    mapped()
    assert mapped.shelf.names == ["a", "c", "d"]


def test_a_page_that_is_too_old_to_load_is_still_there(mapped, server):
    server.routes["/sitemap-2.xml"] = sitemap(server, "/c", "/d")
    assert counts(mapped(modified_since="2024-01-01")) == (0, 0, 0, 12)


def test_a_page_that_a_sitemap_gave_still_leads_a_crawl_on(crawl, server):
    server.routes["/sitemap.xml"] = sitemap(server, "/a")
    crawl.sources = [server.url("/sitemap.xml"), server.url()]
    crawl(rebuild=True)
    server.routes["/a"] = reply(status=500)
    assert counts(crawl()) == (0, 0, 0, 15)


def test_a_source_that_is_no_longer_named_is_gone(mapped):
    del mapped.sources[0]
    mapped()
    assert mapped.shelf.names == ["b", "c", "d"]


def test_a_named_url_that_says_noindex_is_deleted_unless_robots_are_ignored(server, state):
    server.routes["/a"] = page("a", head='<meta name="robots" content="noindex">')
    night = Nightly(state, server.url("/a"))
    assert night(respect_robots=False).added == 3
    assert night(max_deleted=1).deleted == 3


@pytest.mark.parametrize("names", [lambda folder: folder, lambda folder: sorted(folder.iterdir())])
def test_a_removed_file_is_gone_but_a_broken_link_is_not(folder, state, names):
    night = Nightly(state, names(folder))
    night()
    for name in "ab":
        (folder / f"{name}.html").unlink()
    (folder / "b.html").symlink_to(folder / "elsewhere")
    night()
    assert night.shelf.names == ["b", "c", "d"]


@pytest.mark.parametrize("leaves_mount_point", [False, True])
@pytest.mark.parametrize("name", ["site", "./site/", "site/*.html", "~/site", "s*/**/*.html", "site/a.html"])
def test_a_folder_that_is_not_mounted_keeps_its_pages(folder, state, monkeypatch, name, leaves_mount_point):
    monkeypatch.chdir(folder.parent)
    monkeypatch.setenv("HOME", str(folder.parent))
    night = Nightly(state, name)
    stored = night().added
    shutil.rmtree(folder)
    if leaves_mount_point:
        folder.mkdir()
    report = night(max_deleted=1)
    assert (counts(report), causes(report)) == ((0, 0, 0, stored), ["not_found"])


def test_one_missing_folder_does_not_shield_another(folder, state, monkeypatch):
    monkeypatch.chdir(folder.parent)
    night = Nightly(state, ["site", "sit", "other/*.html"])
    night()
    (folder / "a.html").unlink()
    assert night().deleted == 3


def test_an_archive_that_is_cut_short_keeps_its_later_pages(tmp_path, state):
    path = tmp_path / "site.warc"
    records = [warc_record(f"https://site.test/{name}", page(name)) for name in "abc"]
    night = Nightly(state, path)
    for content, deleted in ((records, 0), ([records[0], records[1][:-99]], 0), (records[:2], 3)):
        path.write_bytes(b"".join(content))
        assert night(max_deleted=1).deleted == deleted


def test_too_many_deletions_delete_nothing_and_say_why(files, folder):
    for name in "abc":
        (folder / f"{name}.html").unlink()
    (folder / "d.html").write_text(page("d", edits=[0]))
    report = files()
    assert counts(report) == (1, 0, 0, 12)
    (failure,) = report.failures
    assert (failure.cause, failure.skipped) == ("max_deleted", False)
    assert "3 of the 4 known pages" in failure.message
    assert causes(files(max_deleted=0.74)) == ["max_deleted"]
    assert counts(files(max_deleted=0.75)) == (0, 0, 10, 3)
    assert files.shelf.records == files.loaded()


def test_pages_that_come_back_after_a_refusal_cost_nothing(crawl, server):
    healthy = dict(server.routes)
    server.routes["/a"] = reply(status=404)
    assert "max_deleted" in causes(crawl())
    server.routes = healthy
    assert counts(crawl(max_deleted=0)) == (0, 0, 0, 15)
    assert crawl.shelf.names == EVERY_PAGE and server.bodies == []


def test_a_page_that_says_noindex_and_has_only_menus_is_gone(crawl, server):
    server.routes["/b"] = MENUS_ONLY.replace("<body>", '<meta name="robots" content="noindex"><body>')
    report = crawl()
    assert (report.deleted, causes(report)) == (3, ["noindex"])


def test_a_page_that_turns_into_a_download_is_kept_and_is_no_error(crawl, server):
    server.routes["/b"] = reply("{}", content_type="application/json")
    report = crawl()
    assert (report.deleted, [failure.skipped for failure in report.failures]) == (0, [True])


def test_a_shallower_crawl_lets_go_of_the_deeper_pages(crawl):
    crawl(crawl_depth=1)
    assert crawl.shelf.names == ["a", "b", "home"]


def test_of_two_new_pages_that_ail_the_later_one_shields_more(crawl, server):
    server.routes.update(dict.fromkeys(("/new", "/newer"), reply(status=500)))
    server.routes["/b"] = page("b", "/new")
    crawl()
    server.routes["/c"] = page("c", "/newer")
    assert crawl().deleted == 0


def test_a_page_that_was_behind_a_wall_when_it_went_is_new_when_it_returns(crawl, server):
    healthy = dict(server.routes)
    for routes in ({"/d": tagged(BOT_CHECK)}, {"/c": page("c")}):
        server.routes.update(routes)
        crawl()
    server.routes["/c"] = healthy["/c"]
    assert [failure.reason for failure in crawl().failures] == ["bot_check"]


def test_a_glob_that_finds_nothing_shields_no_site(mapped, server, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    mapped.sources = [*mapped.sources, "*.html"]
    server.routes["/sitemap-2.xml"] = sitemap(server, "/c")
    assert mapped().deleted == 3


def test_an_empty_folder_that_is_named_like_a_glob_shields_no_other(files, folder):
    (empty := folder.parent / "pages [2024]").mkdir()
    files.sources = [folder, empty]
    (folder / "a.html").unlink()
    assert files().deleted == 3


def test_an_archive_that_is_not_mounted_keeps_its_pages_however_it_is_spelt(tmp_path, state, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (disk := tmp_path / "disk").mkdir()
    (disk / "site.warc").write_bytes(warc_record("https://site.test/a", page("a")))
    night = Nightly(state, "./disk//site.warc")
    night()
    shutil.rmtree(disk)
    assert counts(night(max_deleted=1)) == (0, 0, 0, 3)


def test_nothing_is_deleted_from_a_zip_with_a_damaged_member(tmp_path, state):
    night = Nightly(state, path := tmp_path / "site.zip")
    path.write_bytes(zipped({"a.html": page("a"), "b.html": page("b")}))
    night()
    path.write_bytes(zipped({"a.html": page("a")}, 0).replace(b"Story", b"Sorry"))
    assert counts(night()) == (0, 0, 0, 6)


def test_a_second_capture_does_not_keep_a_page_that_has_lost_its_article(tmp_path, state):
    night = Nightly(state, path := tmp_path / "site.warc")
    for html, deleted in ((page("a"), 0), (MENUS_ONLY, 3)):
        path.write_bytes(warc_record("https://site.test/a", html) * 2)
        assert night(max_deleted=1).deleted == deleted


def test_a_new_page_that_was_read_once_shields_only_its_links(crawl, server):
    server.routes.update({"/c": page("c", "/new"), "/new": page("new")})
    assert causes(crawl(max_deleted=0)) == ["max_deleted"]
    server.routes["/new"] = reply(status=500)
    assert crawl().deleted == 3


def test_a_wall_that_fails_twice_in_one_run_keeps_its_links(server, state):
    server.routes.update(
        {"/": page("home", "/wall"), "/wall": LOGIN_WALL + '<a href="/help">?</a>', "/help": page("help")}
    )
    night = Nightly(state, server.url(), crawl_depth=2)
    night()
    server.routes["/sitemap.xml"] = sitemap(server, "/wall")
    server.routes["/wall"] = in_turn(reply(status=500), reply(status=404))
    night.sources = [server.url("/sitemap.xml"), server.url()]
    assert counts(night()) == (0, 0, 0, 6)
