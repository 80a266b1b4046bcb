"""A feed lists only the latest posts, so a post that leaves it is not gone."""

import pytest

from tests.sources.server import reply
from tests.sync.sites import Nightly, causes, counts, page, tagged

pytestmark = pytest.mark.slow

FORMATS = {
    "rss": ("<rss><channel>{}</channel></rss>", "<item><link>{}</link></item>"),
    "atom": (
        '\ufeff\n<feed xmlns="http://www.w3.org/2005/Atom">{}</feed>',
        '<entry><link href="{}"/></entry>',
    ),
    "rdf": ('<?xml version="1.0"?><r:RDF xmlns:r="r">{}</r:RDF>', "<item><link>{}</link></item>"),
}


@pytest.fixture(params=FORMATS)
def night(request, server, state):
    """After its first night, with the posts a and b. It takes the paths that the feed lists."""
    whole, entry = FORMATS[request.param]
    nightly = Nightly(state, server.url("/feed.xml"))

    def run(*paths, **settings):
        entries = "".join(entry.format(server.url(f"/{path}")) for path in paths)
        server.routes["/feed.xml"] = reply(whole.format(entries), content_type="application/xml")
        return nightly(**settings)

    server.routes.update({f"/{name}": tagged(page(name)) for name in "abcd"})
    run(*"ab")
    run.shelf = nightly.shelf
    return run


def test_an_older_post_is_kept_up_to_date_until_it_is_gone(night, server):
    assert counts(night(*"cd")) == (6, 0, 0, 6)
    assert counts(night()) == (0, 0, 0, 12)
    server.routes.update({"/a": reply(status=410), "/b": page("b", edits=[0])})
    assert counts(night(*"cd")) == (1, 0, 4, 8)
    server.seen.clear()
    assert night(*"cd").failures == [] and "/a" not in server.paths


def test_older_posts_obey_the_filters_and_the_cap(night):
    report = night(*"cd", max_pages=3)
    assert (report.deleted, causes(report)) == (0, ["page_limit"])
    night(*"cd", exclude_urls="/a$")
    assert night.shelf.names == ["b", "c", "d"]


def test_a_post_whose_link_is_new_each_night_is_stored_once(night, server):
    for number in range(3):
        server.routes[f"/a?visit={number}"] = page("a")
        night(f"a?visit={number}")
    assert night.shelf.names == ["a?visit=2", "b"]
