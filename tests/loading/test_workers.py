import os
import subprocess
import sys
import threading

import pytest

from readability_loaders.errors import OptionError
from readability_loaders.loading import Job
from readability_loaders.sources import RawPage
from tests.sources.pages import article, paragraph

pytestmark = pytest.mark.slow

PITCH = "The harbour ferry company offers a crossing to the island market for every passenger in any weather."


def pages(names):
    return [
        RawPage(name, article(name, f"<p>{paragraph(name)}</p>" * (20 * (len(name) % 3)))) for name in names
    ]


def test_workers_give_the_same_results_in_the_same_order():
    sources = [
        *pages("n" * length for length in range(1, 20)),
        "missing.html",
        RawPage("blank", ""),
        *pages("z"),
    ]
    settings = {"mode": "chunks", "max_tokens": 60, "tokenizer": lambda text: len(text.split())}
    alone = list(Job(**settings).results(sources))
    assert len(alone) == len(sources)
    assert list(Job(**settings, workers=2).results(sources)) == alone


def test_a_page_that_kills_its_worker_or_raises_costs_that_page_only():
    def count(text):
        print("noise on standard output")
        if "fatal" in text:
            os._exit(3)
        if "raising" in text:
            raise KeyError("boom")
        return len(text.split())

    failures = []
    job = Job(mode="chunks", tokenizer=count, workers=2, on_error="skip")
    records = list(job.records(pages(["a", "fatal1", "fatal2", "b", "raising", "c"]), failures))
    assert list(dict.fromkeys(record.metadata["source"] for record in records)) == ["a", "b", "c"]
    assert [(failure.source, failure.cause) for failure in failures] == [
        ("fatal1", "worker_died"),
        ("fatal2", "worker_died"),
        ("raising", "error"),
    ]
    assert "status 3" in failures[0].message


@pytest.mark.skipif(sys.platform == "win32", reason="signal 0 is POSIX's")
def test_workers_have_one_blas_thread_and_end_with_the_run(tmp_path, monkeypatch):
    monkeypatch.delenv("OPENBLAS_NUM_THREADS", raising=False)

    def count(text):
        (tmp_path / str(os.getpid())).write_text(os.environ.get("OPENBLAS_NUM_THREADS", ""))
        return len(text.split())

    records = Job(mode="chunks", tokenizer=count, workers=2).records(pages("a"))
    next(records)
    records.close()
    (note,) = (path for path in tmp_path.iterdir() if path.name != str(os.getpid()))
    assert note.read_text() == "1"
    with pytest.raises(ProcessLookupError):
        os.kill(int(note.name), 0)


def test_a_tokenizer_that_cannot_be_sent_is_refused():
    lock = threading.Lock()
    with pytest.raises(OptionError, match="must be picklable"):
        list(Job(mode="chunks", tokenizer=lambda text: lock and len(text), workers=2).records(pages("a")))


def test_a_script_needs_no_main_guard_under_spawn_and_may_leave_a_run_unfinished(tmp_path):
    (tmp_path / "a.html").write_text(article("a"))
    (tmp_path / "script.py").write_text(
        "import multiprocessing\n"
        "from readability_loaders.loading import Job\n"
        "multiprocessing.set_start_method('spawn')\n"
        "def count(text): return len(text.split())\n"
        "records = Job(mode='chunks', tokenizer=count, workers=2).records('a.html')\n"
        "print(next(records).metadata['title'])\n"
    )
    done = subprocess.run(
        [sys.executable, "script.py"], cwd=tmp_path, capture_output=True, text=True, timeout=120
    )
    assert (done.returncode, done.stdout, done.stderr) == (0, "Story a\n", "")


def site(host, count, is_saved=False):
    """Pages with the same pitch inside each article. Saved ones have only their canonical link."""
    for number in range(count):
        name, url = f"{host}-{'abcdefgh'[number] * 3}", f"https://{host}/{number}"
        html = article(
            name, f"<p>{PITCH}</p><p>{paragraph(name, 9)}</p>", f'<link rel="canonical" href="{url}">'
        )
        yield RawPage(name, html, None if is_saved else url)


@pytest.mark.parametrize("workers", [1, 2])
def test_learn_sites_drops_what_one_site_repeats_whatever_the_order(workers):
    sources = [
        *site("big.test", 5),
        "missing.html",
        *site("small.test", 1),
        *site("saved.test", 4, is_saved=True),
    ]
    assert all(PITCH in record.text for record in Job(on_error="skip").records(sources))
    job = Job(learn_sites=True, on_error="skip", workers=workers)
    failures = []
    records = list(job.records(sources, failures))
    assert len(records) == 10
    assert [record.metadata["source"] for record in records if PITCH in record.text] == ["small.test-aaa"]
    assert all(paragraph(record.metadata["source"], 9) in record.text for record in records)
    assert [failure.source for failure in failures] == ["missing.html"]
    assert list(job.records(reversed(sources))) == records[::-1]
