"""Random edits, outages, notices, refused texts, lying stores and kills, against a clean load."""

import os
import tempfile
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from readability_loaders import ReadabilityError
from readability_loaders.sync import ledger
from tests.sources.server import redirect, reply
from tests.sync.sites import BOT_CHECK, Cupboard, Killed, Nightly, page, sitemap, tagged

NAMES = "abcde"
AILMENTS = {"down": reply(status=503), "checked": BOT_CHECK, "locked": redirect("/login")}
NOTICES = ["Back after our tea break.", "The works are overrunning, and we are sorry for that. " * 20]
FAULTS = [
    {"refuses": "revised"},
    {"drops": "revised"},
    {"deletes": False},
    {"overwrites": True},
    {"quota": 2},
]
HEADS = ["", '<meta name="author" content="Ada Quill">', '<meta name="robots" content="noindex">']

some_names = st.lists(st.sampled_from(NAMES), unique=True, max_size=3)
versions = st.one_of(
    st.none(),  # deleted
    st.sampled_from(NAMES),  # a redirect
    *[
        st.tuples(
            some_names,
            st.frozensets(st.integers(0, 1)),
            st.sampled_from(HEADS),
            st.sampled_from([None, None, "a", "b"]),
        )
    ]
    * 4,
)
nights = st.fixed_dictionaries(
    {
        "edits": st.dictionaries(st.sampled_from(NAMES), versions, max_size=3),
        "listed": st.none() | st.lists(st.sampled_from(NAMES), unique=True, min_size=2),
        "outages": st.dictionaries(
            st.sampled_from([*NAMES, "start"]), st.sampled_from(list(AILMENTS)), max_size=2
        ),
        "fuse": st.none() | st.integers(0, 8),
        "notice": st.sampled_from([None] * 4 + NOTICES),
        "fault": st.sampled_from([{}] * 3 + FAULTS),
        "restored": st.sampled_from([None] * 4 + [0, 1, -1]),  # which earlier copy of the store is put back
    }
)


def serve(server, site, listed, is_crawl, outages):
    routes = {"/login": '<title>Sign in</title><form><input type="password"></form>'}
    for name, version in site.items():
        if isinstance(version, str):
            routes[f"/{name}"] = redirect(f"/{version}")
        elif version:
            links, edits, head, copied = version
            routes[f"/{name}"] = tagged(page(copied or name, *links, edits=edits, head=head, sections=2))
    routes["/start"] = (
        tagged(page("start", *listed, sections=2))
        if is_crawl
        else sitemap(server, *(f"/{name}" for name in listed))
    )
    server.routes = {**routes, **{f"/{name}": AILMENTS[kind] for name, kind in outages.items()}}


def pages_in(shelf):
    return {id: record for id, record in shelf.records.items() if record[1]["source"] != "probe"}


def assert_is_true(report, before, after, is_destructive):
    """A store that overwrites also loses records that the run never touched."""
    changed = {id for id in after if after[id] != before.get(id)}
    assert report.added + report.updated + report.unchanged == len(after)
    assert report.added + report.updated >= len(changed)
    assert {after[id][1]["source"] for id in changed} <= report.pages.keys()
    if not is_destructive:
        removed = before.keys() - after.keys()
        assert report.deleted == len(removed)
        assert {before[id][1]["source"] for id in removed} <= report.pages.keys()
    held = {metadata["source"] for _, metadata in after.values()}
    assert all((source in held) == (change != "deleted") for source, change in report.pages.items())


def live_through(night, events):
    """One night, which may end early. Returns its report, if it has one."""
    shelf, before = night.shelf, pages_in(night.shelf)
    max_deleted = 0.5 if events["notice"] else 1
    plan = night(max_deleted, dry_run=True)
    assert pages_in(shelf) == before
    night.shelf = Cupboard(shelf.records, fuse=events["fuse"], **events["fault"])
    try:
        report = night(max_deleted)
    except (Killed, ConnectionError, ReadabilityError) as error:
        assert isinstance(error, Killed) or events["fault"]
        return None
    finally:
        faulty, night.shelf = night.shelf, shelf
    assert_is_true(report, before, pages_in(shelf), faulty.overwrites)
    assert events["fault"] or report == plan
    return report


@pytest.mark.slow
@pytest.mark.parametrize(("is_crawl", "skip_duplicates"), [(True, False), (False, False), (False, True)])
@settings(
    max_examples=int(os.environ.get("READABILITY_LOADERS_TEST_HISTORIES", 12)),
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
@given(history=st.lists(nights, min_size=2, max_size=4))
def test_each_report_is_true_and_a_quiet_night_ends_as_a_clean_run(
    server, monkeypatch, is_crawl, skip_duplicates, history
):
    monkeypatch.setattr(ledger, "BATCH", 3)
    site = {name: (NAMES[number + 1 : number + 2], (), "", None) for number, name in enumerate(NAMES)}
    listed = "ac" if is_crawl else NAMES
    with tempfile.TemporaryDirectory() as folder:
        way = {"crawl_depth": 3} if is_crawl else {"sitemap": True, "skip_duplicates": skip_duplicates}
        state = Path(folder, "site.db")
        night = Nightly(state, server.url("/start"), Cupboard(), positions=True, max_redirects=3, **way)
        serve(server, site, listed, is_crawl, {})
        night()
        backups, is_sound = [{}], True
        for events in history:
            site, listed = {**site, **events["edits"]}, events["listed"] or listed
            backups.append(pages_in(night.shelf))
            if events["restored"] is not None:
                night.shelf.records = dict(backups[events["restored"]])
            before = pages_in(night.shelf)
            serve(server, site, listed, is_crawl, events["outages"])
            if events["notice"]:
                server.routes.update({f"/{name}": f"<p>{events['notice']}</p>" for name in NAMES})
            report = live_through(night, events)
            if report and all(failure.cause in ("noindex", "duplicate") for failure in report.failures):
                assert pages_in(night.shelf) == night.loaded()
            is_safe = not (events["edits"] or events["listed"] or "overwrites" in events["fault"])
            if (
                is_safe
                and is_sound
                and events["notice"]
                and not events["outages"]
                and events["restored"] is None
            ):
                assert before.items() <= night.shelf.records.items()
            if is_safe and events["outages"] and not (events["notice"] or skip_duplicates):
                serve(server, site, listed, is_crawl, {})
                assert before.keys() & night.loaded().keys() <= night.shelf.records.keys()
            is_sound = (
                is_sound and pages_in(night.shelf) == backups[1] and not (events["edits"] or events["listed"])
            )

        serve(server, site, listed, is_crawl, {})
        is_ailing = any(failure.cause == "redirects" for failure in night(max_deleted=1).failures)
        clean = night.loaded()
        if not is_ailing:
            assert pages_in(night.shelf) == clean
        elif not skip_duplicates:  # pages that redirect in a circle keep their records
            assert {id: night.shelf.records.get(id) for id in clean} == clean
        night()
        assert night.shelf.log == []
