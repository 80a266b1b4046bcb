"""Random edits, deletions, outages and kills, against a clean rebuild."""

import tempfile
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from readability_loaders.sync import ledger
from tests.sources.server import redirect, reply
from tests.sync.sites import BOT_CHECK, Killed, Nightly, page, sitemap, tagged

NAMES = "abcde"
AILMENTS = {"down": reply(status=503), "checked": BOT_CHECK, "locked": redirect("/login")}
HEADS = ["", '<meta name="author" content="Ada Quill">', '<meta name="robots" content="noindex">']

some_names = st.lists(st.sampled_from(NAMES), unique=True, max_size=3)
versions = st.one_of(
    st.none(),  # deleted
    st.sampled_from(NAMES),  # a redirect
    *[st.tuples(some_names, st.frozensets(st.integers(0, 1)), st.sampled_from(HEADS))] * 4,
)
nights = st.fixed_dictionaries(
    {
        "edits": st.dictionaries(st.sampled_from(NAMES), versions, max_size=3),
        "listed": st.none() | st.lists(st.sampled_from(NAMES), unique=True, min_size=2),
        "outages": st.dictionaries(
            st.sampled_from([*NAMES, "start"]), st.sampled_from(list(AILMENTS)), max_size=2
        ),
        "fuse": st.none() | st.integers(0, 8),
    }
)


def serve(server, site, listed, is_crawl, outages):
    routes = {"/login": '<title>Sign in</title><form><input type="password"></form>'}
    for name, version in site.items():
        if isinstance(version, str):
            routes[f"/{name}"] = redirect(f"/{version}")
        elif version:
            links, edits, head = version
            routes[f"/{name}"] = tagged(page(name, *links, edits=edits, head=head, sections=2))
    routes["/start"] = (
        tagged(page("start", *listed, sections=2))
        if is_crawl
        else sitemap(server, *(f"/{name}" for name in listed))
    )
    server.routes = {**routes, **{f"/{name}": AILMENTS[kind] for name, kind in outages.items()}}


@pytest.mark.parametrize("is_crawl", [True, False])
@settings(
    max_examples=12, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
@given(history=st.lists(nights, min_size=2, max_size=4))
def test_after_any_history_a_quiet_night_ends_as_a_clean_run(server, monkeypatch, is_crawl, history):
    monkeypatch.setattr(ledger, "BATCH", 3)
    site = {name: (NAMES[number + 1 : number + 2], (), "") for number, name in enumerate(NAMES)}
    listed = "ac" if is_crawl else NAMES
    with tempfile.TemporaryDirectory() as folder:
        way = {"crawl_depth": 3} if is_crawl else {"sitemap": True}
        night = Nightly(Path(folder, "site.db"), server.url("/start"), positions=True, max_redirects=3, **way)
        serve(server, site, listed, is_crawl, {})
        night()
        for events in history:
            site, listed = {**site, **events["edits"]}, events["listed"] or listed
            before = dict(night.shelf.records)
            serve(server, site, listed, is_crawl, events["outages"])
            night.shelf.fuse = events["fuse"]
            with suppress(Killed):
                night(max_deleted=1)
            if events["outages"] and not (events["edits"] or events["listed"]):
                serve(server, site, listed, is_crawl, {})
                assert before.keys() & night.loaded().keys() <= night.shelf.records.keys()

        night.shelf.fuse = None
        serve(server, site, listed, is_crawl, {})
        is_ailing = any(failure.cause == "redirects" for failure in night(max_deleted=1).failures)
        clean = night.loaded()
        if is_ailing:  # redirects in a circle
            assert {id: night.shelf.records.get(id) for id in clean} == clean
        else:
            assert night.shelf.records == clean
        night()
        assert night.shelf.log == []
