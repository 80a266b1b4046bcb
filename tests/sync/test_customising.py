"""`metadata`, `process`, `languages`, `skip_duplicates` and pages in hand, from night to night."""

import pytest

from readability_loaders import RawPage
from tests.sources.server import reply
from tests.sync.sites import Cupboard, Nightly, causes, counts, page, sitemap, tagged

pytestmark = pytest.mark.slow


def test_a_change_of_metadata_alone_embeds_nothing(state):
    night = Nightly(state, [RawPage("help/1", page("a"), metadata={"team": "red"})])
    night(metadata={"tenant": "acme"})
    for team, metadata in (
        ("red", {"tenant": "zenith"}),
        ("blue", {"tenant": "zenith"}),
        ("blue", lambda _: {}),
    ):
        night.sources = [RawPage("help/1", page("a"), metadata={"team": team})]
        report = night(metadata=metadata)
        assert (counts(report), report.pages, night.shelf.embedded) == (
            (0, 3, 0, 0),
            {"help/1": "changed"},
            [],
        )
        assert night.shelf.records == night.loaded(metadata=metadata)


def test_a_new_process_replaces_the_text_that_it_changes_or_leaves_out(files):
    def redact(text, metadata):
        return None if metadata["source"].endswith("b.html") else text.replace("a part 1", "[hidden]")

    assert counts(files(process=redact)) == (1, 0, 4, 8)
    assert files.shelf.records == files.loaded(process=redact)


def test_a_page_that_turns_to_another_language_is_deleted(files, folder):
    files(languages="en")
    (folder / "a.html").write_text(page("a").replace("<html>", '<html lang="de">'))
    report = files(languages="en")
    assert (report.deleted, causes(report)) == (3, ["language"])


@pytest.fixture
def night(server, state):
    """After its first night: a sitemap of a, b and c, and of two copies of a."""
    server.routes.update({f"/{name}": tagged(page(name[0])) for name in ("a", "a2", "a3", "b", "c")})
    server.routes["/sitemap.xml"] = sitemap(server, "/a", "/a2", "/a3", "/b", "/c")
    night = Nightly(state, server.url("/sitemap.xml"), Cupboard(), skip_duplicates=True)
    assert causes(night()) == ["duplicate"] * 2 and night.shelf.names == ["a", "b", "c"]
    return night


@pytest.mark.parametrize(
    ("route", "names"),
    [
        (reply(status=404), ["a2", "b", "c"]),
        (page("z"), ["a", "a2", "b", "c"]),
        (page("b"), ["a", "a2", "c"]),
        (page("a", head='<link rel="canonical" href="/a3">'), ["a2", "b", "c"]),
    ],
)
def test_a_copy_comes_back_when_its_original_goes_or_changes_and_leaves_when_it_returns(
    night, server, route, names
):
    healthy, server.routes["/a"] = server.routes["/a"], route
    night()
    assert night.shelf.names == names and night.shelf.records == night.loaded()
    server.routes["/a"] = healthy
    night()
    assert night.shelf.names == ["a", "b", "c"] and night.shelf.records == night.loaded()


def test_an_original_that_is_down_still_stands_for_its_copies(night, server):
    server.routes["/a"] = reply(status=503)
    assert counts(night()) == (0, 0, 0, 9)


def test_a_copy_keeps_its_chunks_until_its_new_original_is_stored(night, server):
    server.routes.update({"/new": page("b"), "/sitemap.xml": sitemap(server, "/new", "/a", "/b", "/c")})
    night.shelf.refuses = "Report b"
    assert night().deleted == 0
    night.shelf.refuses = None
    assert counts(night()) == (3, 0, 3, 6)


def test_pages_that_all_become_copies_overnight_are_held(night, server):
    head = '<link rel="canonical" href="/a">'
    server.routes.update({f"/{name}": page(name * 2, head=head) for name in "bc"})
    report = night()
    assert counts(report) == (0, 0, 0, 9) and "max_deleted" in causes(report)


def test_turning_the_setting_on_and_off_needs_no_leave(state):
    night = Nightly(state, [RawPage(name, page("a")) for name in "abcd"])
    for is_on, stored in ((False, 12), (True, 3), (False, 12)):
        assert "max_deleted" not in causes(night(skip_duplicates=is_on))
        assert len(night.shelf.records) == stored
