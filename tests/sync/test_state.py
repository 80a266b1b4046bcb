"""The state file: kills, locks, damage, versions and secrets."""

import asyncio
import json
import logging
import shutil
import sqlite3
import threading
from contextlib import closing
from pathlib import Path

import pytest

from readability_loaders import ReadabilityError
from readability_loaders.loading import Job
from readability_loaders.sync import Sync, ledger
from readability_loaders.sync.pages import Pages
from readability_loaders.sync.state import State
from tests.sources.server import reply
from tests.sync.sites import FETCHING, SETTINGS, Cupboard, Killed, Nightly, Shelf, counts, page, tagged

BYLINE = '<meta name="author" content="Ada Quill">'


def alter(state, statement):
    with closing(sqlite3.connect(state)) as database, database:
        return database.execute(statement).fetchall()


@pytest.mark.slow
@pytest.mark.parametrize("then", ["stays", "reverts"])
@pytest.mark.parametrize("fuse", range(11))
def test_killed_at_any_step_the_next_run_ends_as_a_clean_one(files, folder, fuse, then):
    (folder / "a.html").write_text(page("a", edits=[0]))
    (folder / "b.html").write_text(page("b", head=BYLINE))
    (folder / "c.html").unlink()
    files.shelf.fuse = fuse
    with pytest.raises(Killed):
        files()
    assert sum("Report a part 0" in text for text, _ in files.shelf.records.values()) >= 1
    for name in "abc" if then == "reverts" else "":
        (folder / f"{name}.html").write_text(page(name))
    files()
    assert files.shelf.records == files.loaded()


def test_a_killed_run_is_resumed_and_not_started_over(folder, state, extracted, monkeypatch):
    monkeypatch.setattr(ledger, "BATCH", 3)
    night = Nightly(state, folder)
    night.shelf.fuse = 9
    with pytest.raises(Killed):
        night()
    extracted.clear()
    assert counts(night()) == (6, 0, 0, 6)
    assert extracted == ["c.html", "d.html"]


def test_two_runs_cannot_share_a_state(files, folder, state):
    def meddle(*_):
        with pytest.raises(ReadabilityError, match="in use by another sync"):
            Nightly(state, folder)()
        tries.append(True)

    tries = []
    files.shelf.write = files.shelf.read = meddle
    (folder / "e.html").write_text(page("e"))
    files()
    assert len(tries) > 1


@pytest.mark.parametrize(
    "damage",
    [
        lambda state: state.write_text("A note to self. " * 20),
        lambda state: state.write_bytes(state.read_bytes()[:-5000]),
        lambda state: state.write_bytes(state.read_bytes()[:-4096] + b"\xff" * 4096),
        lambda state: alter(state, "PRAGMA application_id = 7"),
        lambda state: alter(state, "DROP TABLE records"),
        lambda state: alter(state, "UPDATE pages SET visit = '{'"),
        lambda state: alter(state, "UPDATE pages SET visit = '[]'"),
    ],
)
def test_a_damaged_state_is_an_error_and_is_left_alone(files, state, damage):
    damage(state)
    before = state.read_bytes()
    with pytest.raises(ReadabilityError, match=r"site\.db is damaged"):
        files()
    assert state.read_bytes() == before and files.shelf.log == []


def test_a_damaged_profile_is_a_damaged_state(files, folder, state):
    files(learn_sites=True)
    alter(state, "UPDATE profiles SET profile = '{}'")
    (folder / "e.html").write_text(page("e"))
    with pytest.raises(ReadabilityError, match=r"site\.db is damaged"):
        files(learn_sites=True)


def test_a_state_from_a_newer_release(files, state):
    alter(state, "PRAGMA user_version = 3")
    with pytest.raises(ReadabilityError, match=r"newer release.*version 3.*Upgrade") as refusal:
        files()
    alter(state, "PRAGMA user_version = 2")  # the file is free, though the error is still held
    assert refusal.value and counts(files()) == (0, 0, 0, 12)


def test_a_state_that_cannot_be_made(folder):
    with pytest.raises(ReadabilityError, match=r"Cannot write the state file .*folder must exist"):
        Nightly(folder / "missing/site.db", folder)()
    for wrong in ("", None):
        with pytest.raises(ReadabilityError, match="state must be the path"):
            Nightly(wrong, folder)()


def test_a_state_of_format_1_is_read_whole(folder, state, monkeypatch):
    """It was made from site/a.html to site/d.html, and a crawl of http://site.test/ that links to /a."""
    shutil.copy(Path(__file__).with_name("state-v1.db"), state)
    with closing(State(state)) as opened:
        visit = Pages(opened).recall("http://site.test/")
    assert (visit.etag, visit.directions.links, visit.is_extracted) == ('"1"', ("http://site.test/a",), True)
    (stored,) = alter(state, "SELECT profile FROM profiles WHERE site = ''")
    assert json.loads(stored[0])["pages"] == 4

    monkeypatch.chdir(folder.parent)
    night = Nightly(state, "site", learn_sites=True)
    loaded = night.loaded()
    night.shelf.records = {
        id: (loaded.get(id, ("",))[0], {}) for (id,) in alter(state, "SELECT id FROM records")
    }
    report = night()
    assert (report.added, report.deleted) == (0, 6)
    assert night.shelf.records.keys() == loaded.keys()


def test_a_state_of_format_2_is_read_whole(folder, state, monkeypatch):
    """It was made from site/a.html to site/d.html with these settings. Then d was removed."""
    shutil.copy(Path(__file__).with_name("state-v2.db"), state)
    alter(state, "UPDATE deletions SET time = 1e10")
    monkeypatch.chdir(folder.parent)
    night = Nightly(state.with_name("other.db"), "site", Cupboard(), skip_duplicates=True)
    night(namespace="acme")  # the store is as it was before the removal
    night.state = state
    (folder / "d.html").unlink()
    (folder / "c.html").write_text("")
    (folder / "copy.html").write_text(page("c"))  # only the stored signature of c can tell that it is a copy
    report = night(namespace="acme")
    assert (report.added, report.deleted, night.shelf.names) == (0, 3, ["a", "b", "c"])


def test_the_state_holds_no_credential_and_yet_secret_links_are_followed(server, state):
    def guarded(handler):
        (tagged(page("a")) if "hunter4" in handler.path else reply(status=403))(handler)

    with_password = server.url("/b").replace("//", "//bo:hunter7@")
    server.routes["/"] = tagged(
        page("home", "/a?access_token=hunter4", "/b", with_password), Set_Cookie="session=hunter5"
    )
    server.routes["/a"] = guarded
    server.routes["/b"] = '<meta http-equiv="refresh" content="0; url=/c?api_key=hunter6">'
    start = server.url("/?api_key=hunter1").replace("//", "//ada:hunter2@")
    night = Nightly(state, start, crawl_depth=1, headers={"X-Key": "hunter3"})
    night()
    report = night()
    assert counts(report) == (0, 0, 0, 6) and [failure.status for failure in report.failures] == [404]
    assert b"hunter" not in state.read_bytes()


def test_the_state_forgets_pages_that_are_gone(files, folder, state):
    (folder / "a.html").unlink()
    files()
    for table in ("pages", "places", "records"):
        assert alter(state, f"SELECT count(DISTINCT source) FROM {table}") == [(3,)]


def test_failures_are_logged(folder, state, caplog):
    with caplog.at_level(logging.WARNING):
        Nightly(state, folder / "missing")()
    assert "not_found" in caplog.text


@pytest.mark.slow
@pytest.mark.parametrize("learn_sites", [False, True])
def test_a_cancelled_run_stops_and_frees_the_state(folder, state, learn_sites, monkeypatch):
    monkeypatch.setattr(ledger, "BATCH", 3)
    shelf, is_writing, may_go_on = Shelf(), threading.Event(), threading.Event()
    write = shelf.write
    shelf.write = lambda *given: (is_writing.set(), may_go_on.wait(10), write(*given))

    async def cancel_and_resume():
        job = Job(**SETTINGS, **FETCHING, learn_sites=learn_sites)
        task = asyncio.create_task(Sync(job, folder, shelf, state).arun())
        await asyncio.to_thread(is_writing.wait, 10)
        task.cancel()
        asyncio.get_running_loop().call_later(0.01, may_go_on.set)
        with pytest.raises(asyncio.CancelledError):
            await task
        return await Sync(job, folder, shelf, state).arun()

    assert counts(asyncio.run(cancel_and_resume())) == (9, 0, 0, 3)


@pytest.mark.parametrize("pause", [0, 4])
def test_a_run_without_changes_can_be_cancelled_up_to_its_end(files, folder, state, pause):
    is_waiting, may_go_on, given = threading.Event(), threading.Event(), []

    def sources():
        for number, path in enumerate([*sorted(folder.iterdir()), None]):
            if number == pause:
                is_waiting.set()
                may_go_on.wait(10)
            if path:
                given.append(path)
                yield path

    async def cancel():
        task = asyncio.create_task(Sync(Job(**files.settings), sources(), files.shelf, str(state)).arun())
        await asyncio.to_thread(is_waiting.wait, 10)
        task.cancel()
        asyncio.get_running_loop().call_later(0.01, may_go_on.set)
        await task

    with pytest.raises(asyncio.CancelledError):
        asyncio.run(cancel())
    assert len(given) == max(pause, 1)
