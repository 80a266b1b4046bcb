import pytest

from tests.sources.browser.app import SHELL, data, install, needs_chromium
from tests.sources.server import reply
from tests.sync.sites import Nightly, tagged

pytestmark = [pytest.mark.slow, needs_chromium]

MENU = '<nav><a href="/a">Home</a> <a href="/b">Shop</a></nav>'


def test_a_store_follows_an_apps_data_while_its_shell_stays_the_same(server, tmp_path):
    install(server, a=["/b"], b=[])
    server.routes |= dict.fromkeys(("/a", "/b"), tagged(SHELL))
    night = Nightly(tmp_path / "site.db", server.url("/a"), crawl_depth=1, render="auto")
    night(render="never")
    assert night.shelf.names == []
    assert night().added and night.shelf.names == ["a", "b"]

    server.routes["/api/b"] = data("revised")
    night()
    assert night.shelf.embedded and all("Report revised" in text for text in night.shelf.embedded)
    stored = dict(night.shelf.records)
    assert not any("Report b" in text for text, _ in stored.values())

    # Its data is down; then it has lost its script, and shows only its menu.
    for routes, cause in [
        ({"/api/b": reply(status=503)}, "http_status"),
        ({"/b": MENU + '<script src="/stale.js"></script>'}, "no_content"),
    ]:
        server.routes |= routes
        (failure,) = night(max_deleted=1).failures
        assert (failure.cause, failure.skipped) == (cause, False)
        assert night.shelf.records == stored

    night(browser_path="/no/such/chromium", max_deleted=1)
    assert night.shelf.records == stored
