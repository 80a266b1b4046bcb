"""Nights on which pages answer 200 with a notice, and what `max_deleted` makes of them."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from readability_loaders.sources import RawPage
from tests.sources.pages import paragraph
from tests.sources.server import reply
from tests.sync.sites import MENUS_ONLY, Killed, Nightly, causes, counts, page, sitemap, tagged

pytestmark = pytest.mark.slow

NAMES = "abcdef"
WHOLE = {"mode": "page", "max_tokens": None, "tokenizer": None}


def notice(text):
    return f"<html><head><title>Notice</title></head><body><main><p>{text}</p></main></body></html>"


LONG = " ".join(paragraph("upgrade", number) for number in range(4))
NOTICES = {
    "short": lambda name: notice("Our tea break has overrun, and the shop will be with you shortly."),
    "short, with the page's name": lambda name: notice(f"The story {name} is having a lie-down. Call again."),
    "long": lambda name: notice(LONG),
    "long, with a request id": lambda name: notice(f"{LONG} Reference {ord(name)}f3 for /{name}"),
    "cut off": lambda name: page(name, sections=1).replace(paragraph(name, 0), paragraph(name, 0)[:120]),
    "short, but for one page": lambda name: notice(LONG) if name == "a" else notice(f"{name} is on a break."),
    "the home page": lambda name: page("a"),
}


def site(host, names=NAMES, html=page):
    return [RawPage(f"https://{host}/{name}", html(name)) for name in names]


@pytest.fixture
def night(state):
    night = Nightly(state, site("one.test"))
    night()
    return night


@pytest.mark.parametrize("settings", [{}, WHOLE], ids=["chunks", "pages"])
@pytest.mark.parametrize("kind", NOTICES)
def test_a_night_of_notices_changes_nothing_however_long_it_lasts(state, kind, settings):
    night = Nightly(state, site("one.test"))
    night.settings = {name: value for name, value in {**night.settings, **settings}.items() if value}
    stored, before = night().added, dict(night.shelf.records)
    night.sources = site("one.test", html=NOTICES[kind])
    for _ in range(2):
        report = night()
        assert (counts(report), causes(report), report.pages) == ((0, 0, 0, stored), ["max_deleted"], {})
    assert "of the 6 known pages of one.test" in report.failures[0].message
    assert night.shelf.records == before
    night.sources = site("one.test")
    assert counts(night()) == (0, 0, 0, stored)


def test_a_real_collapse_is_applied_with_max_deleted_1(night):
    night.sources = site("one.test", html=NOTICES["short"])
    assert night(max_deleted=1).failures == []
    assert night.shelf.records == night.loaded()


@pytest.mark.parametrize(
    "html",
    [
        lambda name: page(name * 2),
        lambda name: page(name, sections=2),
        lambda name: NOTICES["short"](name) if name in "ab" else page(name),
    ],
    ids=["all rewritten", "all shortened", "two withdrawn"],
)
def test_ordinary_changes_are_applied(night, html):
    night.sources = site("one.test", html=html)
    assert night().failures == []
    assert night.shelf.records == night.loaded()


def test_pages_that_differ_only_in_numbers_may_all_be_rewritten(state):
    night = Nightly(state, site("one.test", "123456"))
    night()
    night.sources = site("one.test", "123456", lambda name: page(name, edits=[0, 1, 2]))
    assert night().failures == []


def test_pages_that_shrink_by_the_callers_own_settings_are_no_loss(night):
    assert night(drop_patterns="part [12]|Part", content_selector="p:first-of-type").failures == []
    assert len(night.shelf.records) == 6


@pytest.mark.parametrize("html", [NOTICES["short, with the page's name"], lambda name: MENUS_ONLY])
def test_a_small_site_is_held_while_a_large_one_goes_on(state, html):
    night = Nightly(state, site("large.test", "ghijklmn") + site("small.test", "abc"))
    night()
    night.sources = site("large.test", "hijklmn") + site("small.test", "abc", html)
    report = night()
    assert report.pages == {"https://large.test/g": "deleted"}
    assert "3 of the 3 known pages of small.test" in report.failures[-1].message


def test_a_host_with_one_page_may_lose_it_and_a_site_may_be_dropped(state):
    large = site("large.test", "ghijklmn")
    night = Nightly(state, large + site("small.test", "abc") + site("tiny.test", "d"))
    night()
    night.sources = large + site("tiny.test", "d", lambda name: MENUS_ONLY)
    assert night().deleted == 12


def test_a_site_whose_sitemap_is_empty_is_held(server, state):
    server.routes.update({f"/{name}": page(name) for name in "abc"})
    server.routes["/sitemap.xml"] = sitemap(server, "/a", "/b", "/c")
    night = Nightly(state, [*site("large.test", "ghijklmn"), server.url("/sitemap.xml")])
    night()
    server.routes["/sitemap.xml"] = sitemap(server)
    assert causes(night()) == ["max_deleted"]


@pytest.mark.parametrize("is_killed", [False, True])
def test_new_pages_do_not_dilute_a_loss_on_the_second_night(night, is_killed):
    night.sources = site("one.test", "ghijklmnop")
    if is_killed:
        night.shelf.fuse = 28
        with pytest.raises(Killed):
            night()
    for _ in range(3):
        report = night()
        assert (report.deleted, causes(report)) == (0, ["max_deleted"])
        assert "6 of the 6 known pages of one.test seem to be gone." in report.failures[0].message
    assert night(max_deleted=1).deleted == 18


def test_a_crawl_whose_home_page_is_a_notice_keeps_all(crawl, server):
    before = dict(crawl.shelf.records)
    server.routes["/"] = NOTICES["short"]("home")
    assert causes(crawl()) == ["max_deleted"]
    assert crawl.shelf.records == before


def test_a_state_of_format_1_is_guarded_on_its_first_night(night, state):
    with closing(sqlite3.connect(state)) as database, database:
        database.execute(
            "UPDATE pages SET size = NULL, text_digest = NULL, loose_digest = NULL, is_counted = 0"
        )
    copy = shutil.copy(state, state.with_name("copy.db"))
    for kind in ("long", "short, with the page's name"):
        shutil.copy(copy, state)
        night.sources = site("one.test", html=NOTICES[kind])
        assert causes(night()) == ["max_deleted"]


@pytest.fixture
def dated(server, state):
    """After its first night. It takes the pages that have a new lastmod, and what they now answer."""
    nightly = Nightly(state, server.url("/sitemap.xml"))

    def run(routes, **settings):
        server.routes.update({f"/{name}": html for name, html in routes.items()})
        dates.update(dict.fromkeys(routes, 2020 if dates else 2019))
        entries = (
            f"<url><loc>{server.url(f'/{name}')}</loc><lastmod>{dates[name]}</lastmod></url>"
            for name in dates
        )
        server.routes["/sitemap.xml"] = reply(f"<urlset>{''.join(entries)}</urlset>", content_type="text/xml")
        return nightly(**settings)

    dates = {}
    run({name: page(name) for name in NAMES})
    run.nightly = nightly
    return run


@pytest.mark.parametrize(
    ("names", "html"),
    [
        ("a", NOTICES["short"]("a")),
        ("a", MENUS_ONLY),
        ("a", page("a", head='<meta name="robots" content="noindex">')),
        ("xy", NOTICES["long"]("x")),
        (NAMES, NOTICES["long"]("x")),
    ],
)
def test_the_next_healthy_night_heals_whatever_lastmod_said(dated, server, names, html):
    for _ in range(2):
        dated(dict.fromkeys(names, html), max_deleted=1)
    dated({name: page(name, edits=[0]) for name in names})
    assert dated.nightly.shelf.records == dated.nightly.loaded()
    if html != MENUS_ONLY and "noindex" not in html:
        server.seen.clear()
        dated({})
        assert set(server.paths) <= {"/robots.txt", "/sitemap.xml"}


def test_pages_that_lastmod_spared_do_not_dilute_the_same_notice_on_all_the_others(dated):
    report = dated(dict.fromkeys("ab", NOTICES["long"]("a")))
    assert (counts(report), causes(report)) == ((0, 0, 0, 18), ["max_deleted"])
    assert "2 of the 2 checked pages" in report.failures[0].message


def test_a_new_page_that_came_on_a_bad_night_is_asked_for_again(dated):
    dated({name: NOTICES["short, with the page's name"](name) for name in NAMES + "x"})
    dated({name: page(name) for name in NAMES + "x"})
    assert dated.nightly.shelf.records == dated.nightly.loaded()


@pytest.mark.parametrize("settings", [{}, {"max_pages": 4}, {"links": True}])
@pytest.mark.parametrize("link", ["/{name}?visit={night}", "/{name};v={night}"])
def test_links_that_are_new_each_night_do_not_grow_the_store(server, state, link, settings):
    night, sizes = Nightly(state, server.url(), crawl_depth=1, **settings), []
    for number in range(3):
        links = {link.format(name=name, night=number): name for name in NAMES}
        for path, name in links.items():
            server.routes[path] = page(name).replace("says", f'<a href="{path}">says</a>')
        server.routes["/"] = page("home", *links)
        assert "max_deleted" not in causes(night())
        sizes.append(len(night.shelf.records))
    assert len(set(sizes)) == 1 and night.shelf.records == night.loaded()


def test_paths_that_are_new_each_night_are_held_once_and_then_grow_no_further(state):
    night, sizes = Nightly(state, []), []
    for number in range(4):
        night.sources = site(f"one.test/{number}")
        night()
        sizes.append(len(night.shelf.records))
    assert sizes == [18, 36, 36, 36]


def test_a_broken_link_that_is_new_each_night_does_not_shield_lost_pages_for_ever(crawl, server):
    for number in range(4):
        server.routes.update({"/c": tagged(page("c", f"/x{number}")), f"/x{number}": reply(status=500)})
        assert crawl().deleted == (3 if number == 3 else 0)
