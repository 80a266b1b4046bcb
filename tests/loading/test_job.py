import asyncio
import gzip
import pickle
import subprocess
import sys
import threading
from itertools import count

import httpx
import pytest

from readability_loaders.errors import ReadabilityError
from readability_loaders.loading import Job
from readability_loaders.sources import RawPage, SourceError
from tests.sources.helpers import QUICK
from tests.sources.pages import article
from tests.sources.server import cut_off, drip, in_turn, redirect, reply

JAPANESE = "港の新しい電気フェリーは月曜日から運航を始め、所要時間は二十五分になります。"


def page(name):
    return RawPage(name, article(name))


def sources_of(records):
    return [record.metadata["source"] for record in records]


def collect(job, sources, failures=None):
    async def run():
        return [record async for record in job.arecords(sources, failures)]

    return asyncio.run(run())


@pytest.mark.slow
@pytest.mark.parametrize(
    "load", [lambda job, *rest: list(job.records(*rest)), collect], ids=["sync", "async"]
)
def test_of_200_urls_each_good_page_arrives_once_and_each_bad_one_with_its_cause(server, load):
    head = b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\nContent-Length: 99999\r\n\r\n<p>"
    bad = {
        "/missing": (reply(article("404"), 404), "http_status"),
        "/limited": (reply(article("429"), 429), "http_status"),
        "/down": (reply(article("503"), 503), "http_status"),
        "/loop": (redirect("/loop"), "redirects"),
        "/drip": (drip(head), "timeout"),
        "/dropped": (cut_off(head), "connection"),
        "/bomb": (reply(gzip.compress(bytes(30_000_000), 1), Content_Encoding="gzip"), "too_large"),
        "/report": (reply(b"%PDF-1.7\n", content_type="application/pdf"), "not_html"),
        "/mislabelled": (reply(b"%PDF-1.7\n\0\0"), "bad_page"),
    }
    good = {
        "/japanese": reply(
            article("j", f"<p>{JAPANESE}</p>").encode("shift_jis"),
            content_type="text/html; charset=Shift_JIS",
        ),
        "/busy": in_turn(reply(status=429, Retry_After=0), reply(article("busy"))),
        "/waking": in_turn(reply(status=503), reply(article("waking"))),
        **{f"/{number}": article(number) for number in range(188)},
    }
    server.routes = good | {path: route for path, (route, _) in bad.items()}
    urls = [server.url(path) for path in sorted(server.routes, key=lambda path: path[::-1])]
    assert len(urls) == 200
    failures = []
    records = load(Job(**{**QUICK, "retries": 1}, timeout=2, on_error="skip"), urls, failures)
    assert sources_of(records) == [url for url in urls if url.removeprefix(server.url("")) in good]
    assert sorted((failure.source, failure.cause) for failure in failures) == sorted(
        (server.url(path), cause) for path, (_, cause) in bad.items()
    )
    assert sum(JAPANESE in record.text for record in records) == 1


@pytest.mark.slow
def test_the_final_url_and_lastmod_are_in_the_metadata(server):
    server.routes = {
        "/sitemap.xml": f"<urlset><url><loc>{server.url('/old')}</loc>"
        "<lastmod>2025-01-02</lastmod></url></urlset>",
        "/old": redirect("/new"),
        "/new": article("a"),
    }
    (record,) = Job(**QUICK).records(server.url("/sitemap.xml"), metadata={"team": "docs"})
    expected = {
        "source": server.url("/old"),
        "url": server.url("/new"),
        "lastmod": "2025-01-02",
        "team": "docs",
    }
    assert expected.items() <= record.metadata.items()


def test_by_default_a_failure_raises_after_the_pages_before_it():
    failures = []
    records = Job().records([page("a"), "missing.html", page("b")], failures)
    assert next(records).metadata["source"] == "a"
    with pytest.raises(SourceError, match=r"missing\.html: No such file") as raised:
        next(records)
    assert failures == [raised.value.failure] == [pickle.loads(pickle.dumps(raised.value)).failure]


def test_a_skipped_failure_is_kept_and_logged(caplog):
    failures = []
    assert sources_of(Job(on_error="skip").records(["missing.html", page("b")], failures)) == ["b"]
    assert [failure.cause for failure in failures] == ["not_found"]
    assert "missing.html" in caplog.text


def test_a_page_without_content_is_kept_with_its_reason_and_does_not_raise():
    failures = []
    assert sources_of(Job().records([RawPage("blank", b""), page("b")], failures)) == ["b"]
    assert [(failure.cause, failure.skipped) for failure in failures] == [("no_content", True)]
    assert "empty_page" in failures[0].message


def test_a_tokenizer_that_cannot_count_stops_the_run_whatever_on_error_says():
    with pytest.raises(ReadabilityError, match="tokenizer"):
        list(Job(mode="chunks", tokenizer=str.upper, on_error="skip").records(page("a")))


@pytest.mark.slow
@pytest.mark.parametrize("workers", [1, 2])
def test_the_first_record_arrives_before_the_rest_are_read(workers):
    numbers = count()
    records = Job(workers=workers).records(page(f"n{number}") for number in numbers)
    assert next(records).metadata["source"] == "n0"
    assert next(numbers) <= 4 * workers
    records.close()


def test_urls_are_fetched_only_a_little_ahead(server):
    server.routes["/"] = article("a")
    records = Job(**QUICK, concurrency=2).records(server.url(f"/?{number}") for number in count())
    next(records)
    records.close()
    assert len(server.seen) <= 8


@pytest.mark.slow
def test_async_loading_streams_and_leaves_the_loop_free(server):
    loop_ran = threading.Event()
    server.routes = {
        "/a": article("a"),
        "/b": lambda handler: (loop_ran.wait(20), reply(article("b"))(handler)),
    }

    async def run():
        records = Job(**QUICK, timeout=10).arecords([server.url("/a"), server.url("/b")])
        first = await anext(records)
        asyncio.get_running_loop().call_later(0.1, loop_ran.set)
        return [first, await anext(records)]

    assert sources_of(asyncio.run(run())) == [server.url("/a"), server.url("/b")]


def test_sync_loading_works_inside_a_running_loop(server):
    server.routes["/"] = article("a")

    async def run():
        return list(Job(**QUICK).records(server.url()))

    assert sources_of(asyncio.run(run())) == [server.url()]


def test_async_loading_can_be_cancelled(server):
    server.routes["/"] = drip(b"")

    async def run():
        await asyncio.wait_for(anext(Job(**QUICK, timeout=3600).arecords(server.url())), 0.2)

    with pytest.raises(TimeoutError):
        asyncio.run(run())


def test_a_callers_async_client_serves_the_async_methods_under_the_same_rules(server, names):
    names["turns.test"] = ["93.184.215.14", "127.0.0.1"]
    server.routes = {"/": redirect(server.url("/away", "other.test")), "/away": article("a")}
    urls = [server.url("/", "site.test"), server.url("/private", "turns.test")]
    failures = []

    async def run():
        async with httpx.AsyncClient(auth=("me", "pw")) as client:
            job = Job(client=client, allow_hosts=["site.test", "other.test"], on_error="skip")
            return [record async for record in job.arecords(urls, failures)]

    assert sources_of(asyncio.run(run())) == urls[:1]
    assert [failure.cause for failure in failures] == ["private_address"]
    assert [(request.path, "authorization" in request.headers) for request in server.seen] == [
        ("/", True),
        ("/away", False),
    ]


def test_progress_goes_to_standard_error(capsys):
    list(Job(progress=True).records([page("a"), page("b")]))
    captured = capsys.readouterr()
    assert "2/2" in captured.err
    assert captured.out == ""


@pytest.mark.slow
def test_loading_files_imports_nothing_for_http_or_archives(tmp_path):
    (tmp_path / "a.html").write_text(article("a"))
    script = (
        "import sys; from readability_loaders.loading import Job; assert list(Job().records('a.html'));"
        "print(sorted({'httpx', 'warcio', 'protego', 'tiktoken', 'bs4', 'cloudpickle'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True) == "[]\n"
