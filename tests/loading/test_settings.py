import pickle

import httpx
import pytest
from bs4 import SoupStrainer

from readability_loaders.errors import OptionError
from readability_loaders.loading import Job
from readability_loaders.sources import RawPage
from tests.sources.pages import article
from tests.sources.server import reply


def test_flat_settings_reach_their_records_and_survive_pickling():
    job = pickle.loads(pickle.dumps(Job(siblings="flag", mode="chunks", timeout=3, workers=2)))
    assert (job.options.siblings, job.shape.mode, job.source_settings.timeout, job.workers) == (
        "flag",
        "chunks",
        3,
        2,
    )


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"max_token": 5}, "Did you mean 'max_tokens'"),
        ({"sibling": "flag"}, "Did you mean 'siblings'"),
        ({"max_depth": 2}, "crawl_depth, which is one less"),
        ({"mode": "pages"}, "mode must be"),
        ({"on_error": "ignore"}, "on_error must be"),
        ({"workers": 0}, "workers must be"),
        ({"timeout": float("nan")}, "timeout must be"),
        ({"requests_per_second": 0}, "requests_per_second must be"),
        ({"allow_private": "false"}, "allow_private must be True or False"),
        ({"allow_hosts": ["http://wiki"]}, "bare hosts"),
        ({"include_urls": "("}, "not a regular expression"),
        ({"modified_since": "01/02/2024"}, "such as '2025-01-31'"),
        ({"encoding": "cp850"}, "encoding must name"),
        ({"verify_ssl": "missing.pem"}, "CA bundle"),
        ({"client": "httpx"}, "client must be"),
        ({"sitemap": True, "crawl_depth": 1}, "not both"),
        ({"continue_on_failure": True, "on_error": "raise"}, "only one of them"),
        ({"requests_kwargs": {"stream": True}}, "cannot take 'stream'"),
        ({"bs_kwargs": {"parse_only": "article"}}, "must be a bs4.SoupStrainer"),
    ],
)
def test_a_bad_setting_fails_at_construction(settings, words):
    with pytest.raises(OptionError, match=words):
        Job(**settings)


def test_credentials_show_in_no_repr():
    job = Job(
        headers={"X-Key": "SECRET"}, proxies="http://me:SECRET@proxy.test", web_path="http://me:SECRET@a.test"
    )
    assert "SECRET" not in repr(job) + repr(job.source_settings)
    assert repr(Job(timeout=3, workers=2)) == "Job(workers=2, timeout=3)"


@pytest.mark.parametrize(
    "settings",
    [
        {"headers": {"X-Key": "SECRET\nmore"}},
        {"headers": {"X-Key: SECRET": ""}},
        {"headers": "X-Key: SECRET"},
        {"proxies": "ftp://me:SECRET@proxy.test"},
        {"requests_kwargs": {"auth": "SECRET"}},
        {"allow_hosts": "me:SECRET@wiki"},
    ],
)
def test_credentials_show_in_no_error(settings):
    with pytest.raises(OptionError) as raised:
        Job(**settings)
    assert "SECRET" not in str(raised.value)


def test_web_base_loaders_arguments_work_as_they_are(server):
    page = article(
        "a", '<div class="wanted box"><p>Only this.</p></div>', '<meta name="author" content="Ada Pike">'
    )
    server.routes = {"/": reply(page), "/other": article("b")}
    failures = []
    job = Job(
        web_paths=[server.url("/gone"), server.url(), server.url("/other")],
        header_template={"User-Agent": "ours"},
        requests_per_second=100,
        continue_on_failure=True,
        proxies=None,
        verify_ssl=False,
        session=None,
        show_progress=False,
        raise_for_status=True,
        default_parser="lxml",
        requests_kwargs={"timeout": (5, 10), "auth": ("me", "pw"), "cookies": {"id": "7"}},
        bs_kwargs={"parse_only": SoupStrainer(class_=("wanted", "absent"))},
        allow_private=True,
    )
    (record,) = job.records(failures=failures)
    assert (record.text, record.metadata["title"], record.metadata["byline"]) == (
        "Only this.",
        "Story a",
        "Ada Pike",
    )
    assert [failure.cause for failure in failures] == ["http_status", "no_content"]
    sent = server.seen[0].headers
    assert (sent["user-agent"], sent["authorization"], sent["cookie"]) == ("ours", "Basic bWU6cHc=", "id=7")


@pytest.mark.slow
def test_a_strainer_works_in_a_worker_and_in_the_pages_charset():
    page = RawPage(
        "a", article("a", "<aside>日本語の本文です。</aside>").encode("shift_jis"), charset="shift_jis"
    )
    (record,) = Job(bs_kwargs={"parse_only": SoupStrainer("aside")}, workers=2).records(page)
    assert record.text == "日本語の本文です。"


def test_sitemap_loaders_filters_match_from_the_start():
    settings = Job(filter_urls=["https://a.test/docs/"]).source_settings
    assert settings.wants("https://a.test/docs/x")
    assert not settings.wants("https://a.test/?next=https://a.test/docs/x")


def test_an_async_client_is_refused_by_the_sync_methods():
    with pytest.raises(OptionError, match="only the async methods"):
        list(Job(client=httpx.AsyncClient()).records("http://site.test/"))


def test_there_must_be_sources_and_only_one_set():
    with pytest.raises(OptionError, match="nothing to load"):
        list(Job().records())
    with pytest.raises(OptionError, match="not both"):
        list(Job(web_path="http://site.test/").records("pages"))
