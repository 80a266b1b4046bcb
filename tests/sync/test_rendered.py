"""An app's shell stays the same while its data changes."""

import pytest

from tests.sources.browser.app import data, install, needs_chromium
from tests.sources.server import reply
from tests.sync.sites import Nightly

pytestmark = pytest.mark.slow


@needs_chromium
def test_a_rendered_crawl_follows_the_data_and_outlasts_its_outage(server, state, extracted):
    install(server, a=["/b"], b=[])
    night = Nightly(state, server.url("/a"), crawl_depth=1, render="auto")
    assert night().added and night.shelf.names == ["a", "b"]

    extracted.clear()
    server.routes["/api/b"] = data("edited")
    night()
    assert extracted == ["b"] and all("Report edited" in text for text in night.shelf.embedded)

    server.routes["/api/a"] = reply(status=503)
    report = night(max_deleted=1)
    assert night.shelf.log == [] and report.failures
