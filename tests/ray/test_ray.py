"""These start a real Ray, so they run only under .ci/ray, whose network has nothing but loopback."""

import json
import os

import pytest

from readability_loaders.errors import OptionError
from readability_loaders.loading import Job
from readability_loaders.sources import Failure, RawPage
from tests.promo_and_encoding_checks import CHECKS
from tests.sources.pages import article, warc_record, write_pages, zipped
from tests.sources.server import serving
from tests.steering_checks import STEERING_CHECKS, copies_are_skipped

if not os.environ.get("READABILITY_LOADERS_TEST_RAY"):
    pytest.skip("starts Ray; run `bash .ci/ray PYTHON`", allow_module_level=True)

import pyarrow.parquet
import ray

from readability_loaders.ray import load_dataset

pytestmark = pytest.mark.filterwarnings(
    r"ignore::DeprecationWarning:ray\.data\.context"
)  # of its own defaults

SETTINGS = {"max_tokens": 60, "tokenizer": lambda text: len(text.split()), "positions": True}


@pytest.fixture(scope="module", autouse=True)
def cluster():
    ray.init(address="local", num_cpus=2, include_dashboard=False, object_store_memory=200_000_000)
    yield
    ray.shutdown()


@pytest.fixture
def files(tmp_path):
    folder = tmp_path / "files"
    write_pages(folder, ["a.html", "b.html"])
    (folder / "blank.html").write_text("<html></html>")
    records = [warc_record(f"https://site.test/{number}", article(number), gzip=True) for number in range(5)]
    (folder / "whole.warc.gz").write_bytes(b"".join(records[:3]))
    (folder / "cut.warc").write_bytes(warc_record("https://site.test/x", article("x")) + b"WARC/1.0\r\nWARC-")
    return folder


def without_nulls(rows):
    filled = ({key: value for key, value in row.items() if value is not None} for row in rows)
    return sorted(filled, key=lambda row: (row["source"], row.get("id", "")))


def on_one_machine(sources, **settings):
    rows = []
    for result in Job(mode="chunks", **SETTINGS, **settings).results(sources):
        if isinstance(result, Failure):
            rows.append({key: getattr(result, key) for key in ("source", "cause", "message", "skipped")})
        else:
            rows += ({"id": record.id, "text": record.text, **record.metadata} for record in result)
    return without_nulls(rows)


def test_parquet_holds_the_same_chunks_as_one_machine_gives_and_failures_as_rows(files, tmp_path):
    with serving() as server:
        server.routes["/"] = article("web")
        sources = [files, tmp_path / "missing.html", server.url(), server.url("/gone")]
        load_dataset(sources, **SETTINGS, allow_private=True).write_parquet(str(tmp_path / "out"))
        expected = on_one_machine(sources, allow_private=True)
    rows = without_nulls(pyarrow.parquet.read_table(tmp_path / "out").to_pylist())
    assert rows == expected
    assert sorted(row["cause"] for row in rows if "cause" in row) == [
        "damaged",
        "http_status",
        "no_content",
        "not_found",
    ]
    assert len({row["source"] for row in rows if "id" in row}) == 7


def test_a_dataset_of_files_or_of_their_paths(files):
    expected = on_one_machine(files)
    contents = ray.data.read_binary_files(str(files), include_paths=True)
    paths = ray.data.from_items(sorted(map(str, files.iterdir())))
    for dataset in (contents, paths):
        assert without_nulls(load_dataset(dataset, **SETTINGS).take_all()) == expected


def test_other_types(tmp_path):
    (tmp_path / "a.md").write_text("# Notes\n\nText.")
    (tmp_path / "b.zip").write_bytes(zipped({"b.html": article("b")}))
    (tmp_path / "c.pdf").write_bytes(b"Fares")
    settings = {"include_types": ["md", "zip"], "parsers": {"application/pdf": lambda data: data.decode()}}
    expected = on_one_machine(tmp_path, **settings)
    assert len({row["source"] for row in expected if "id" in row}) == 3
    for sources in (tmp_path, ray.data.read_binary_files(str(tmp_path), include_paths=True)):
        assert without_nulls(load_dataset(sources, **SETTINGS, **settings).take_all()) == expected


def test_a_dataset_of_pages():
    pages = [
        {"url": "https://me:pw@site.test/a", "html": article("a")},
        {"url": "https://site.test/b", "html": None},
    ]
    page, failure = without_nulls(load_dataset(ray.data.from_items(pages), mode="page").take_all())
    assert (page["source"], page["url"], page["title"]) == (
        "https://site.test/a",
        "https://site.test/a",
        "Story a",
    )
    assert failure["cause"] == "not_found"


@pytest.mark.parametrize("check", CHECKS)
@pytest.mark.parametrize("as_bytes", [False, True])
def test_promos_and_encoding(check, as_bytes, tmp_path):
    def load(path, **settings):
        sources = ray.data.from_items([{"path": str(path), "bytes": path.read_bytes()}]) if as_bytes else path
        rows = load_dataset(sources, mode="page", **settings).take_all()
        return [(row["text"], row) for row in without_nulls(rows)]

    check(load, tmp_path)


@pytest.mark.parametrize("check", [*STEERING_CHECKS, copies_are_skipped])
def test_the_callers_own_settings(check, tmp_path):
    def load(path, **settings):
        rows = without_nulls(load_dataset(path, mode="page", **settings).take_all())
        return [(row["text"], row) for row in rows if "text" in row]

    check(load, tmp_path)


def test_metadata_that_has_no_column_is_kept_as_json():
    pages = [RawPage("a", article("a"), metadata={"tags": ["x"], "id": 7, "title": "Own", "price": "ask"})]
    (row,) = load_dataset(pages, mode="page", metadata={"year": 2020}).take_all()
    assert (row["year"], row["title"], row["price"]) == (2020, "Own", None)
    assert json.loads(row["other_metadata"]) == {"tags": ["x"], "id": 7, "price": "ask"}
    (row,) = load_dataset(RawPage("a", article("a")), metadata=lambda page: {"n": page["title"]}).take_all()
    assert json.loads(row["other_metadata"]) == {"n": "Story a"}


def test_copies_in_other_tasks_become_rows_that_name_their_original(files):
    pages = [RawPage(name, article("same")) for name in "cab"]
    rows = without_nulls(load_dataset([*pages, files / "blank.html"], skip_duplicates=True).take_all())
    assert [row.get("message") for row in rows[1:]] == [None, "It is a copy of a.", "It is a copy of a."]
    assert rows[0]["cause"] == "no_content"
    assert load_dataset([], skip_duplicates=True).take_all() == []


def test_no_sources_give_no_rows():
    assert load_dataset([]).take_all() == []


@pytest.mark.parametrize(
    "settings",
    [{"workers": 2}, {"learn_sites": True}, {"on_error": "raise"}, {"max_token": 5}, {"metadata": {"id": 1}}],
)
def test_settings_are_checked_before_any_task_runs(settings):
    with pytest.raises(OptionError):
        load_dataset("pages", **settings)
