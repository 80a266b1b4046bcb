"""Addresses other than loopback are only ever classified, or answered by a mock transport."""

import httpx
import pytest

from readability_loaders.sources.web.guard import is_public
from tests.sources.helpers import items, only
from tests.sources.pages import article
from tests.sources.server import redirect

PUBLIC = "93.184.215.14"


@pytest.mark.parametrize(
    "address",
    [
        *(
            "127.0.0.2",
            "0.0.0.0",
            "10.1.2.3",
            "172.16.0.9",
            "192.168.7.7",
            "169.254.7.7",
            "100.64.0.9",
            "224.0.0.9",
        ),
        *("::1", "::", "fe80::7%eth0", "fd12::7", "fec0::7", "ff0e::7"),
        *("::ffff:127.0.0.1", "::127.0.0.1", "64:ff9b::10.1.2.3", "64:ff9b:1::7", "2002:a01:203::"),
    ],
)
def test_addresses_that_are_not_public(address):
    assert not is_public(address)


@pytest.mark.parametrize("address", [PUBLIC, f"::ffff:{PUBLIC}", f"64:ff9b::{PUBLIC}", "2606:2800:21f::7"])
def test_addresses_that_are_public(address):
    assert is_public(address)


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "site.test"])
@pytest.mark.parametrize("kind", [{}, {"sitemap": True}, {"crawl_depth": 1}])
def test_loopback_is_refused_without_connecting_and_the_message_says_how_to_allow_it(server, host, kind):
    failure = only(server.url(host=host), allow_private=False, **kind)
    assert failure.cause == "private_address"
    assert f"allow_hosts=['{host}'] or allow_private=True" in failure.message
    assert server.connections == 0


def test_naming_a_host_allows_no_other_on_a_later_hop(server):
    server.routes = {"/": article("a"), "/out": redirect(server.url("/", "other.test"))}
    settings = {"allow_private": False, "allow_hosts": ["SITE.test"]}
    assert only(server.url("/out", "site.test"), **settings).cause == "private_address"
    assert server.paths == ["/out"]
    assert only(server.url("/", "site.test"), **settings).html == article("a").encode()


@pytest.mark.parametrize("own_client", [False, True])
def test_a_name_that_turns_private_after_the_first_look_up_is_sent_nothing(server, names, own_client):
    names["turns.test"] = [PUBLIC, "127.0.0.1"]
    with httpx.Client() as client:
        failure = only(
            server.url(host="turns.test"), allow_private=False, client=client if own_client else None
        )
    assert failure.cause == "private_address"
    assert server.seen == []


def test_a_public_page_cannot_redirect_to_a_private_host(names):
    names.update({"public.test": PUBLIC, "inner.test": "10.1.2.3"})
    asked = []

    def answer(request):
        asked.append(request.url.host)
        if request.url.path == "/page":
            return httpx.Response(200, html=article("a"))
        return httpx.Response(302, headers={"Location": "http://inner.test/page"})

    client = httpx.Client(transport=httpx.MockTransport(answer))
    page, failure = items(
        ["http://public.test/page", "http://public.test/out"], allow_private=False, client=client
    )
    assert page.html == article("a").encode()
    assert failure.cause == "private_address"
    assert asked == ["public.test"] * 2


def test_only_http_and_https_are_fetched_at_any_hop(server, tmp_path):
    (tmp_path / "local.html").write_text(article("local"))
    server.routes["/"] = redirect((tmp_path / "local.html").as_uri())
    for failure in items(
        [(tmp_path / "local.html").as_uri(), server.url("/").replace("http", "ftp"), server.url()]
    ):
        assert failure.cause == "bad_url"
        assert "Only http and https" in failure.message
