import gzip
import logging
import ssl
import threading
import time
import zlib
from email.utils import formatdate
from itertools import pairwise

import httpx
import pytest
import trustme

from readability_loaders.sources import RawPage
from readability_loaders.sources.urls import without_credentials
from readability_loaders.sources.web.pace import seconds_to_wait
from tests.sources.helpers import causes, items, only, page_sources
from tests.sources.pages import article
from tests.sources.server import cut_off, drip, in_turn, redirect, reply, serving

PAGE = article("a").encode()


def test_the_source_stays_what_was_asked_for_beside_the_final_url_and_charset(server):
    server.routes = {
        "/old": redirect("/new"),
        "/new": reply(PAGE, content_type='Text/HTML; Charset="KOI8-R"'),
    }
    asked = server.url("/old?utm_source=mail#top")
    assert only(asked) == RawPage(asked, PAGE, server.url("/new"), "koi8-r")
    assert only(asked, encoding="cp1251").charset == "cp1251"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("encoding", "body"),
    [("gzip", gzip.compress(PAGE)), ("deflate", zlib.compress(PAGE)), ("deflate", zlib.compress(PAGE)[2:-4])],
    ids=["gzip", "zlib", "raw deflate"],
)
def test_a_compressed_body_is_unpacked_within_the_limit(server, encoding, body):
    server.routes = {
        "/": reply(body, Content_Encoding=encoding),
        "/cut": reply(body[:-30], Content_Encoding=encoding),
    }
    assert only(server.url(), max_bytes=len(PAGE)).html == PAGE
    assert only(server.url(), max_bytes=len(PAGE) - 1).cause == "too_large"
    assert only(server.url("/cut")).cause == "damaged"


def test_a_body_without_a_length_is_cut_off_at_the_limit(server):
    server.routes["/"] = drip(b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n" + bytes(2000))
    assert only(server.url(), max_bytes=1000).cause == "too_large"


@pytest.mark.slow
@pytest.mark.parametrize("content_type", [None, "application/octet-stream"])
def test_without_a_telling_type_the_bytes_decide(server, content_type):
    server.routes = {
        "/page": reply(PAGE, content_type=content_type),
        "/zip": reply(b"PK\3\4", content_type=content_type),
    }
    assert only(server.url("/page")).html == PAGE
    assert only(server.url("/zip")).cause == "not_html"


@pytest.mark.slow
@pytest.mark.parametrize(
    "start", [b"", b"HTTP/1.1 200 OK\r\nX-Slow: ", b"HTTP/1.1 200 OK\r\nContent-Length: 99999\r\n\r\n"]
)
def test_the_timeout_covers_the_whole_request(server, start):
    server.routes["/"] = drip(start)
    assert only(server.url(), timeout=0.3).cause == "timeout"


@pytest.mark.slow
def test_the_timeout_covers_all_the_hops_together(server):
    server.routes["/"] = lambda handler: (time.sleep(0.2), redirect("/")(handler))
    assert only(server.url(), timeout=0.5).cause == "timeout"


def test_requests_run_at_once_and_come_back_in_order(server):
    everyone = threading.Barrier(4, timeout=20)
    server.routes["/"] = lambda handler: (everyone.wait(), reply(PAGE)(handler))
    urls = [server.url(f"/?{number}") for number in range(8)]
    assert page_sources(items(urls, concurrency=4)) == urls


@pytest.mark.slow
def test_a_host_is_not_asked_faster_than_its_rate(server):
    started = time.monotonic()
    items([server.url(f"/{number}") for number in range(5)], requests_per_second=10)
    assert all(request.time >= started + turn / 10 for turn, request in enumerate(server.seen))


@pytest.mark.slow
def test_only_a_failure_that_may_pass_is_tried_again(server):
    server.routes = {"/flaky": in_turn(cut_off(b""), reply(PAGE)), "/down": reply(status=503)}
    found = items([server.url(path) for path in ("/flaky", "/down", "/gone")], retries=2)
    assert page_sources(found) == [server.url("/flaky")]
    assert [server.paths.count(path) for path in ("/flaky", "/down", "/gone")] == [2, 3, 1]


@pytest.mark.slow
def test_retry_after_holds_back_every_request_to_the_host(server):
    server.routes = {"/busy": reply(status=429, Retry_After=1), "/next": PAGE}
    items([server.url("/busy"), server.url("/next")], concurrency=1)
    assert server.seen[1].time - server.seen[0].time >= 1


@pytest.mark.slow
def test_a_retry_waits_for_retry_after_unless_that_would_stall_the_run(server):
    server.routes = {
        "/": in_turn(reply(status=503, Retry_After=1), reply(PAGE)),
        "/day": reply(status=429, Retry_After=86400),
    }
    assert only(server.url(), retries=1).html == PAGE
    assert all(later.time - earlier.time >= 1 for earlier, later in pairwise(server.seen))
    assert "Retry-After of 86,400 seconds" in only(server.url("/day"), retries=1).message


def test_retry_after_may_be_a_date_or_nonsense():
    assert seconds_to_wait(formatdate(time.time() + 1000, usegmt=True)) == pytest.approx(1000, abs=60)
    assert [seconds_to_wait(value) for value in ("soon", "-5", "nan", "", formatdate(0))] == [0] * 5


def test_redirects_are_capped(server):
    server.routes = {"/0": redirect("/1"), "/1": redirect("/2"), "/2": PAGE}
    assert only(server.url("/0"), max_redirects=2).html == PAGE
    assert only(server.url("/0"), max_redirects=1).cause == "redirects"


def test_a_cookie_set_on_the_way_is_sent_back(server):
    server.routes = {"/": redirect("/in", Set_Cookie="seen=1"), "/in": PAGE}
    only(server.url(host="site.test"))
    assert server.seen[1].headers["cookie"] == "seen=1"


@pytest.mark.slow
@pytest.mark.parametrize(
    "url",
    [
        "http://",
        "http://[::1",
        "http://site.test:99999/",
        "http://a..test/",
        "http://me:pw@site.test:x/",
        "http://me:pw/x@site.test:x/",
        "http://a\n.test/",
    ],
)
def test_a_malformed_url_is_a_failure(names, url):
    failure = only(url)
    assert failure.cause == "bad_url"
    assert "pw" not in str(failure)


@pytest.mark.slow
@pytest.mark.parametrize("location", ["http://[::1", "http://a..test/", "http://xn--/", "mailto:a@site.test"])
def test_a_redirect_to_a_malformed_url_is_a_failure(server, location):
    server.routes["/"] = redirect(location)
    assert only(server.url()).cause in ("bad_url", "connection")


def test_an_unknown_host_is_a_failure(names):
    assert causes(items("http://unknown.test/")) == {"http://unknown.test/": "connection"}


def test_credentials_reach_only_the_origin_that_was_named(server, caplog):
    caplog.set_level(logging.DEBUG)
    server.routes = {
        "/": redirect("/next"),
        "/next": redirect(server.url("/away", "other.test")),
        "/away": PAGE,
    }
    url = server.url("/?id=7&access_token=SECRET&token=SECRET-SECRET-SECRET", "me:SECRET@site.test")
    page = only(url, headers={"X-Api-Key": "SECRET", "Cookie": "id=SECRET", "User-Agent": "ours"})
    first, second, away = server.seen
    assert "access_token=SECRET" in first.path
    for request in (first, second):
        assert request.headers["authorization"] == "Basic bWU6U0VDUkVU"
        assert (request.headers["x-api-key"], request.headers["cookie"]) == ("SECRET", "id=SECRET")
    assert away.headers.keys() == {"host", "user-agent", "accept", "accept-encoding"}
    assert away.headers["user-agent"] == "ours"
    assert page.source.startswith(server.url("/?id=7&token=hidden-", "site.test"))
    assert "HTTP Request" in caplog.text
    assert "SECRET" not in caplog.text + repr(page)


def test_a_callers_client_is_used_left_open_and_keeps_its_secrets_at_home(server):
    server.routes = {"/": redirect(server.url("/away", "other.test")), "/away": PAGE}
    secrets = {
        "headers": {"X-Key": "k"},
        "cookies": {"id": "c"},
        "params": {"key": "p"},
        "auth": ("me", "pw"),
    }
    with httpx.Client(follow_redirects=True, **secrets) as client:
        assert only(server.url("/?id=7", "site.test"), client=client).html == PAGE
        assert not client.is_closed
    home, away = server.seen
    assert home.path == "/?id=7&key=p"
    assert {"x-key", "cookie", "authorization"} <= home.headers.keys()
    assert away.path == "/away"
    assert not {"x-key", "cookie", "authorization"} & away.headers.keys()


def test_a_hook_on_the_callers_client_fails_only_its_page(server):
    def hook(response):
        if response.url.path == "/odd":
            raise KeyError("odd")
        response.raise_for_status()

    server.routes["/"] = PAGE
    with httpx.Client(event_hooks={"response": [hook]}) as client:
        odd, gone, page = items([server.url("/odd"), server.url("/gone"), server.url()], client=client)
    assert (odd.cause, gone.message, page.html) == ("error", "HTTP 404 Not Found.", PAGE)


@pytest.mark.parametrize(
    "url", ["https://site.test/@ada", "https://site.test:8443/a?to=b@c", "http://[::1]:80/@a"]
)
def test_an_at_sign_after_the_host_is_no_credential(url):
    assert without_credentials(url) == url


@pytest.mark.slow
def test_a_proxy_on_loopback_carries_requests_for_public_hosts_only(server, names):
    server.routes["http://far.test/a"] = PAGE
    settings = {"proxies": {"http": server.url("", "me:pw@127.0.0.1")}, "allow_private": False}
    assert only("http://far.test/a", **settings).html == PAGE
    assert "proxy-authorization" in server.seen[0].headers
    assert only(server.url(host="site.test"), **settings).cause == "private_address"


def test_the_environments_proxy_counts_unless_trust_env_is_off(server, monkeypatch):
    monkeypatch.setenv("http_proxy", server.url(""))
    server.routes["http://far.test/a"] = PAGE
    assert only("http://far.test/a").html == PAGE
    assert only("http://far.test/a", trust_env=False).cause == "connection"


@pytest.mark.slow
def test_certificates_are_checked_unless_told_otherwise(names, tmp_path):
    authority = trustme.CA()
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("site.test").configure_cert(tls)
    with serving(tls) as server:
        server.routes["/"] = PAGE
        url = server.url(host="site.test")
        assert only(url).cause == "tls"
        assert only(url, verify_ssl=tmp_path / "ca.pem").html == PAGE
        assert only(server.url(host="other.test"), verify_ssl=tmp_path / "ca.pem").cause == "tls"
        assert only(url, verify_ssl=False).html == PAGE
