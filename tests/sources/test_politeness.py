import time

import httpx
import pytest

from readability_loaders.sources.web.pace import Pace
from tests.sources.helpers import causes, items, only, page_sources
from tests.sources.pages import article
from tests.sources.server import redirect, reply

PAGE = article("a")
BROWSER = "Mozilla/5.0 (X11; Linux x86_64) Chrome/120.0 Safari/537.36"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("group", "user_agent", "is_ours"),
    [
        ("Mozilla", None, False),
        ("compatible", None, False),
        ("Readability", None, False),
        ("Readability-Loaders/0.1 # us", None, True),
        ("readability-loaders", BROWSER, True),
        ("Chrome", BROWSER, False),
        ("readability-loaders", "AcmeBot/2.0", True),
        ("acmebot", "AcmeBot/2.0 (+https://acme.test)", True),
        ("acmebot", "Mozilla/5.0 (compatible; AcmeBot/2.0)", True),
        ("acme", "AcmeBot/2.0", False),
    ],
)
def test_robots_txt_is_matched_on_the_product_token(server, group, user_agent, is_ours):
    server.routes = {"/robots.txt": f"User-agent: *\rAllow: /\r\rUser-agent: {group}\rDisallow: /", "/": PAGE}
    found = items(server.url(), crawl_depth=1, headers=user_agent and {"User-Agent": user_agent})
    assert causes(found) == ({server.url(): "robots"} if is_ours else {})


def test_a_long_retry_after_fails_the_hosts_other_pages_without_asking_for_them(server):
    server.routes = {"/busy": reply(status=429, Retry_After=61), "/next": PAGE, "/away": PAGE}
    away = server.url("/away", "other.test")
    found = items([server.url("/busy"), server.url("/next"), away], concurrency=1, retries=2)
    assert server.paths == ["/busy", "/away"]
    assert page_sources(found) == [away]
    assert (found[1].cause, found[1].skipped) == ("http_status", False)
    assert "not requested" in found[1].message and "Retry-After of 61 seconds" in found[1].message


def test_a_long_hold_ends():
    pace = Pace(None)
    pace.refuse("site.test", 0.2, LookupError)
    with pytest.raises(LookupError):
        pace.wait_turn("site.test")
    time.sleep(0.2)
    pace.wait_turn("site.test")


@pytest.mark.slow
@pytest.mark.parametrize("route", ["headers", "client's headers", "client's jar"])
@pytest.mark.parametrize(
    ("set_cookie", "sent"), [("seen=1", ["id=old", "mine=1", "seen=1"]), ("id=new", ["id=new", "mine=1"])]
)
def test_given_cookies_travel_with_the_servers(server, route, set_cookie, sent):
    server.routes = {"/": redirect("/in", Set_Cookie=set_cookie), "/in": PAGE}
    header = {"Cookie": "id=old; mine=1"}
    own = {"headers": header} if route == "client's headers" else {"cookies": {"id": "old", "mine": "1"}}
    with httpx.Client(**own) as client:
        only(
            server.url(host="site.test"), **{"headers": header} if route == "headers" else {"client": client}
        )
    assert sorted(server.seen[1].headers["cookie"].split("; ")) == sent
