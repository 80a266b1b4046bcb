"""One run meets a page twice, and gets two different answers."""

import pytest

from tests.sources.server import in_turn, reply
from tests.sync.sites import Nightly, counts, page, sitemap

pytestmark = pytest.mark.slow

DOWN, GONE = reply(status=500), reply(status=404)
SAME, EDITED = reply(page("a"), ETag="new"), reply(page("a", edits=[0]))


@pytest.fixture
def night(server, state):
    """A sitemap lists the page, and then it is named too."""
    server.routes.update({"/sitemap.xml": sitemap(server, "/a", lastmod="2020"), "/a": page("a")})
    night = Nightly(state, [server.url("/sitemap.xml"), server.url("/a")], concurrency=1)
    night(learn_sites=True)
    server.routes["/sitemap.xml"] = sitemap(server, "/a")
    return night


@pytest.mark.parametrize(
    ("answers", "added", "statuses"),
    [
        ((DOWN, GONE), 0, [500, 404]),
        ((GONE, DOWN), 0, [404, 500]),
        ((DOWN, EDITED), 1, [500]),
        ((EDITED, DOWN), 1, [500]),
        ((EDITED, GONE), 1, [404]),
        ((EDITED, SAME), 1, []),
        ((SAME, EDITED), 0, []),
        ((SAME, DOWN), 0, [500]),
    ],
)
def test_the_first_real_page_counts_and_an_ailment_outweighs_a_404(night, server, answers, added, statuses):
    server.routes["/a"] = in_turn(*answers)
    report = night(learn_sites=True, max_deleted=1)
    assert counts(report) == (added, 0, added, 3 - added)
    assert [failure.status for failure in report.failures] == statuses


def test_a_page_that_answers_the_second_time_has_its_new_etag_remembered(night, server):
    server.routes["/a"] = in_turn(DOWN, SAME)
    for _ in range(2):
        night(learn_sites=True)
    assert server.seen[-2].headers["if-none-match"] == "new"


def test_a_page_that_is_too_old_for_its_sitemap_is_read_if_it_is_named(night, server):
    server.routes.update({"/sitemap.xml": sitemap(server, "/a", lastmod="2020"), "/a": EDITED})
    assert night(learn_sites=True, modified_since="2024-01-01").added == 1
