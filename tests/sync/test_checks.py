"""Stores that lie, forget or refuse, and what the report then says."""

import logging
import uuid

import pytest
from langchain_core.documents import Document
from langchain_core.vectorstores import VectorStore

from readability_loaders import ReadabilityError
from readability_loaders.langchain import ReadabilityLoader
from readability_loaders.sync import checker, ledger
from tests.sync.sites import SETTINGS, Cupboard, Killed, Nightly, causes, counts, page

BYLINE = '<meta name="author" content="Ada Quill">'


@pytest.fixture
def night(folder, state):
    """After its first night."""
    night = Nightly(state, folder, Cupboard())
    night()
    return night


def edit(folder):
    (folder / "a.html").write_text(page("a", edits=[1]))
    (folder / "b.html").write_text(page("b", head=BYLINE))
    (folder / "c.html").unlink()
    (folder / "e.html").write_text(page("e"))


def names(pages):
    return {source[-6]: change for source, change in pages.items()}


class Blind(VectorStore):
    """Only what LangChain's interface demands, and `delete`. `fault` names what it does wrong."""

    from_texts = None

    def __init__(self, fault=""):
        self.rows, self.fault = [], fault

    def add_texts(self, texts, metadatas=None, *, ids=None, **_):
        if self.fault == "refuses booleans" and any("flagged" in metadata for metadata in metadatas):
            raise TypeError("Invalid input of type: 'bool'.")
        if self.fault == "makes up ids":
            ids = [str(uuid.uuid4()) for _ in ids]
        if self.fault == "overwrites":
            self.rows = []
        if self.fault == "fixes its keys" and self.rows:
            metadatas = [{key: each.get(key) for key in self.rows[0][2]} for each in metadatas]
        if self.fault not in ("duplicates", "keeps the old"):
            self.rows = [row for row in self.rows if row[0] not in ids]
        old = {row[0] for row in self.rows} if self.fault == "keeps the old" else ()
        if self.fault != "stores nothing":
            self.rows += [row for row in zip(ids, texts, metadatas, strict=True) if row[0] not in old]
        return ids

    def delete(self, ids=None, **_):
        if self.fault not in ("ignores deletions", "fails to delete"):
            self.rows = [row for row in self.rows if row[0] not in ids]
        return self.fault != "fails to delete"

    def similarity_search(self, query, k=4, **_):
        raise NotImplementedError


class Searchable(Blind):
    """As in LanceDB, a result has no id."""

    def similarity_search(self, query, k=4, **_):
        nearest = sorted(self.rows, key=lambda row: row[1] != query)[:k]
        return [Document(text, metadata=metadata) for _, text, metadata in nearest]


class Readable(Blind):
    def get_by_ids(self, ids):
        return [Document(text, id=id, metadata=metadata) for id, text, metadata in self.rows if id in ids]


def assert_true_to(store, loader):
    assert sorted(store.rows) == sorted((each.id, each.page_content, each.metadata) for each in loader.load())


@pytest.mark.slow
@pytest.mark.parametrize("kind", [Readable, Searchable])
@pytest.mark.parametrize(
    ("fault", "words"),
    [
        ("overwrites", "Set it up to append"),
        ("stores nothing", "does not store what it is given"),
        ("fixes its keys", "loses or changes the keys published_ts, price"),
        ("refuses booleans", "raises TypeError"),
        ("duplicates", "it has 2 copies"),
        ("keeps the old", "it has another text"),
        ("makes up ids", "made up ids"),
        ("ignores deletions", "does not delete"),
    ],
)
def test_a_store_that_fails_its_trial_gets_no_page(folder, state, kind, fault, words):
    store, loader = kind(fault), ReadabilityLoader(folder, **SETTINGS)
    with pytest.raises(ReadabilityError, match=words):
        loader.sync(store, state=state)
    assert len(store.rows) == (3 if fault == "ignores deletions" else 0)
    store = kind()
    assert counts(loader.sync(store, state=state)) == (12, 0, 0, 0)
    assert_true_to(store, loader)


@pytest.mark.slow
@pytest.mark.parametrize("kind", [Readable, Searchable])
@pytest.mark.parametrize("fault", ["stores nothing", "ignores deletions"])
def test_a_store_that_starts_to_lie_is_reported_and_healed_later(folder, state, kind, fault):
    store, loader = kind(), ReadabilityLoader(folder, **SETTINGS)
    loader.sync(store, state=state)
    (folder / "a.html").write_text(page("a", edits=[1]))
    store.fault = fault
    report = loader.sync(store, state=state)
    assert counts(report) == (fault == "ignores deletions", 0, 0, 12) and len(store.rows) == report.added + 12
    assert [(each.source, each.cause, each.skipped) for each in report.failures] == [
        (str(folder / "a.html"), "store", False)
    ]
    store.fault = ""
    assert loader.sync(store, state=state).failures == []
    assert_true_to(store, loader)


@pytest.mark.slow
@pytest.mark.parametrize("kind", [Readable, Searchable])
@pytest.mark.parametrize("is_emptied", [False, True])
def test_a_store_that_is_restored_or_emptied_is_healed(folder, state, kind, is_emptied):
    store, loader = kind(), ReadabilityLoader(folder, **SETTINGS)
    loader.sync(store, state=state)
    yesterday = [] if is_emptied else list(store.rows)
    edit(folder)
    loader.sync(store, state=state)
    store.rows = yesterday
    assert loader.sync(store, state=state).failures == []
    assert_true_to(store, loader)


@pytest.mark.slow
def test_a_store_that_cannot_be_checked_gives_a_warning_and_is_healed_by_a_rebuild(folder, state):
    def sync(**arguments):
        with pytest.warns(UserWarning, match="Blind can neither be read by id nor searched") as warned:
            report = loader.sync(store, state=state, **arguments)
        assert len(warned) == 1
        return counts(report)

    store, loader = Blind(), ReadabilityLoader(folder, **SETTINGS)
    sync()
    yesterday = list(store.rows)
    edit(folder)
    assert sync() == (4, 3, 4, 5)
    store.rows = yesterday
    sync(rebuild=True)
    assert_true_to(store, loader)


def test_a_deletion_that_the_store_says_has_failed_is_tried_again(folder, state):
    store, loader = Readable(), ReadabilityLoader(folder, **SETTINGS)
    loader.sync(store, state=state)
    (folder / "a.html").unlink()
    store.fault = "fails to delete"
    with pytest.raises(ReadabilityError, match="failed to delete"):
        loader.sync(store, state=state)
    store.fault = ""
    assert counts(loader.sync(store, state=state)) == (0, 0, 3, 9)


@pytest.mark.slow
def test_a_store_that_shows_changes_late_is_no_liar(folder, state):
    shelf, seen = Cupboard(), {}

    def read(ids):
        late = Cupboard(dict(seen)).read(ids)
        seen.clear()
        seen.update(shelf.records)
        return late

    shelf.read = read
    night = Nightly(state, folder, shelf)
    assert night().failures == []
    edit(folder)
    report = night()
    assert (counts(report), report.failures) == ((4, 3, 4, 5), [])


@pytest.mark.slow
def test_a_quiet_night_reads_a_sample_but_a_fault_or_a_rebuild_has_all_read(night, folder, monkeypatch):
    monkeypatch.setattr(checker, "SAMPLE", 2)
    asked, read, yesterday = [], night.shelf.read, dict(night.shelf.records)
    night.shelf.read = lambda ids: asked.extend(ids) or read(ids)
    assert counts(night()) == (0, 0, 0, 12) and len(asked) <= 4 and night.shelf.log == []
    edit(folder)
    night()
    night.shelf.records = dict(yesterday)
    assert counts(night()) == (4, 3, 4, 5)
    assert night.shelf.records == night.loaded()


def test_a_write_that_destroys_older_records_is_not_reported_as_unchanged(night, folder):
    night.shelf.overwrites = True
    (folder / "e.html").write_text(page("e"))
    report = night()
    assert (counts(report), causes(report)) == ((3, 0, 0, 0), ["store"] * 4)


@pytest.mark.slow
def test_lost_chunks_of_a_page_that_cannot_be_read_are_reported_each_night(night, folder):
    night.shelf.records.clear()
    (folder / "a.html").write_text("")
    for added in (9, 0):
        report = night()
        assert (counts(report), causes(report)) == ((added, 0, 0, 9 - added), ["no_content", "store"])


@pytest.mark.slow
@pytest.mark.parametrize("fuse", range(9))
def test_the_probes_of_a_killed_run_are_removed(folder, state, fuse):
    night = Nightly(state, folder, Cupboard(fuse=fuse + 3))
    with pytest.raises(Killed):
        night()
    assert any("Test record" in text for text, _ in night.shelf.records.values())
    night()
    assert night.shelf.records == night.loaded()


@pytest.mark.slow
def test_a_refused_text_is_its_pages_failure_and_the_rest_is_applied(night, folder):
    night.shelf.refuses = "Since revised"
    before = night.loaded()
    edit(folder)
    for expected in ((3, 3, 3, 6), (0, 0, 0, 12)):
        report = night()
        (failure,) = report.failures
        assert (counts(report), failure.source, failure.skipped) == (expected, str(folder / "a.html"), False)
        assert "ValueError: This text is not allowed" in failure.message
    assert {id for id in before if "a.html" in before[id][1]["source"]} <= night.shelf.records.keys()
    (folder / "a.html").write_text(page("a"))
    assert counts(night()) == (0, 0, 0, 12)
    assert night.shelf.records == night.loaded()


@pytest.mark.slow
@pytest.mark.parametrize("quota", [50, 150])
def test_a_long_page_makes_progress_under_a_rate_limit(folder, state, quota):
    (folder / "a.html").write_text(page("a", sections=400))
    night, stored = Nightly(state, folder / "a.html", Cupboard()), [0]
    while stored[-1] < 400:
        night.shelf.quota = quota
        try:
            night()
        except ConnectionError as error:
            assert str(error) == "Too many requests."
        stored.append(len(night.shelf.records))
        assert stored[-1] >= min(400, stored[-2] + quota // 2)
    assert night.shelf.records == night.loaded() and ledger.BATCH > 50


def test_a_dry_run_reports_what_the_real_run_then_does(night, folder, state, caplog):
    edit(folder)
    before = state.read_bytes(), dict(night.shelf.records)
    with caplog.at_level(logging.INFO):
        plan = night(dry_run=True)
        assert (state.read_bytes(), night.shelf.records) == before and night.shelf.log == []
        assert night() == plan
    assert names(plan.pages) == {"a": "changed", "b": "changed", "c": "deleted", "e": "added"}
    assert {f"would be deleted: {folder / 'c.html'}", f"added: {folder / 'e.html'}"} <= set(caplog.messages)


def test_a_first_dry_run_makes_no_state_file_and_writes_no_probe(folder, state):
    night = Nightly(state, folder, Cupboard())
    assert counts(night(dry_run=True)) == (12, 0, 0, 0)
    assert not state.exists() and night.shelf.log == []


def test_a_state_file_keeps_to_its_namespace(night):
    with pytest.raises(ReadabilityError, match="belongs to namespace=None, not 'acme'"):
        night(namespace="acme")
    for wrong in ("", 7):
        with pytest.raises(ReadabilityError, match="namespace must be a name"):
            night(namespace=wrong)
    assert counts(night()) == (0, 0, 0, 12)
