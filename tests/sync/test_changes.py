"""What an unchanged page costs, what an edit costs, and what makes pages be read again."""

import shutil
import time
from dataclasses import dataclass
from functools import partial

import pytest
from bs4 import SoupStrainer

from readability_loaders import ReadabilityError, SiteProfile
from readability_loaders.documents import OutputShape
from readability_loaders.extraction.model.model_file import SHIPPED
from readability_loaders.loading import Job
from readability_loaders.sources import RawPage
from readability_loaders.sync import fingerprint, ledger
from tests.sources.pages import paragraph, warc_record
from tests.sources.server import reply
from tests.sync.sites import BOT_CHECK, MENUS_ONLY, Nightly, causes, counts, page, sitemap, tagged

pytestmark = pytest.mark.slow

BYLINE = '<meta name="author" content="Ada Quill">'
NOINDEX = '<meta name="robots" content="noindex">'


def test_unchanged_files_are_not_extracted(files, folder, extracted):
    (folder / "a.html").write_text(page("a"))
    assert counts(files()) == (0, 0, 0, 12)
    assert extracted == files.shelf.log == []


def test_an_edit_embeds_one_chunk_and_then_deletes_the_old_one(files, folder, extracted):
    (folder / "b.html").write_text(page("b", edits=[1]))
    assert counts(files()) == (1, 0, 1, 11)
    assert (extracted, files.shelf.log) == (["b.html"], [("write", 1), ("delete", 1)])
    assert files.shelf.records == files.loaded()


def test_a_chunk_that_moved_gets_its_new_place_without_being_embedded(folder, state):
    night = Nightly(state, folder, positions=True)
    night()
    (folder / "a.html").write_text(page("a", edits=[0]))
    assert counts(night()) == (1, 2, 1, 9)
    assert night.shelf.records == night.loaded()


def test_a_crawl_goes_on_through_pages_that_answer_304(crawl, server, extracted):
    assert counts(crawl()) == (0, 0, 0, 15)
    assert server.bodies == extracted == []
    server.routes["/d"] = tagged(page("d", "/e", edits=[0]))
    server.routes["/e"] = tagged(page("e"))
    assert counts(crawl()) == (4, 0, 1, 14)
    assert server.bodies == ["/d", "/e"]


def test_last_modified_is_sent_back_and_a_server_without_validators_costs_no_extraction(
    server, state, extracted
):
    date = "Wed, 01 Jan 2025 00:00:00 GMT"
    server.routes.update({"/a": reply(page("a"), Last_Modified=date), "/b": page("b")})
    night = Nightly(state, [server.url("/a"), server.url("/b")])
    night()
    assert counts(night()) == (0, 0, 0, 6)
    assert extracted == ["a", "b"]
    assert [seen.headers.get("if-modified-since") for seen in server.seen if seen.path == "/a"] == [
        None,
        date,
    ]


def test_an_edit_in_the_second_of_the_last_visit_is_noticed(server, state):
    def send(handler):
        handler.date_time_string = lambda: date
        is_same = handler.headers.get("if-modified-since") == date
        (reply(status=304) if is_same else reply(html, Last_Modified=date))(handler)

    date, html = "Wed, 01 Jan 2025 00:00:00 GMT", page("a")
    server.routes["/a"] = send
    night = Nightly(state, server.url("/a"))
    night()
    html = page("a", edits=[0])
    assert night().added == 1


def test_a_new_etag_on_the_same_bytes_is_remembered(server, state):
    night = Nightly(state, server.url("/a"))
    for etag in "122":
        server.routes["/a"] = reply(page("a"), ETag=etag)
        night()
    assert [seen.headers.get("if-none-match") for seen in server.seen] == [None, "1", "2"]


def test_lastmod_spares_the_request_for_a_week_and_is_not_stored(server, state, monkeypatch):
    server.routes.update(
        {"/sitemap.xml": sitemap(server, "/a", lastmod="2020-01-01"), "/a": tagged(page("a"))}
    )
    night = Nightly(state, server.url("/sitemap.xml"))
    night()
    night()
    assert server.paths.count("/a") == 1
    server.routes.update(
        {"/sitemap.xml": sitemap(server, "/a", lastmod="2020-01-02"), "/a": tagged(page("a", edits=[0]))}
    )
    assert counts(night()) == (1, 0, 1, 2)
    monkeypatch.setattr(time, "time", partial(float, time.time() + 8 * 86_400))
    assert counts(night()) == (0, 0, 0, 3)
    assert server.paths.count("/a") == 3


@pytest.mark.parametrize("html", [page("b", head=NOINDEX), MENUS_ONLY])
def test_a_page_that_gives_nothing_is_not_downloaded_again_either(crawl, server, extracted, html):
    server.routes["/b"] = tagged(html)
    assert crawl().deleted == 3
    crawl()
    assert server.bodies == ["/b"] and extracted == ["b"]


def test_a_noindex_page_is_extracted_only_when_it_changes(server, state, extracted):
    server.routes["/"] = page("home", "/a")
    night = Nightly(state, server.url(), crawl_depth=1)
    for edits in ([], [1], [1]):
        server.routes["/a"] = page("a", head=NOINDEX, edits=edits)
        assert causes(night()) == ["noindex"]
    assert extracted == ["", "a", "a"]


def test_a_noindex_header_comes_and_goes_while_the_etag_stays(crawl, server):
    for _ in range(2):
        server.routes["/b"] = tagged(page("b"), X_Robots_Tag="noindex")
        assert crawl().deleted == 3
        assert counts(crawl()) == (0, 0, 0, 12)
        server.routes["/b"] = tagged(page("b"))
        assert crawl().added == 3


def test_other_settings_extract_again_but_embed_only_what_differs(files, extracted):
    assert counts(files(timeout=5, headers={"Authorization": "Bearer new"})) == (0, 0, 0, 12)
    assert extracted == []
    assert counts(files(drop_patterns="Report a part 1"))[:2] <= (1, 0)
    assert len(extracted) == 4
    assert files.shelf.records == files.loaded(drop_patterns="Report a part 1")


def to_markdown(data, level=1):
    return "#" * level


def test_what_the_fingerprint_covers(tmp_path, monkeypatch):
    def of(presentation=None, **settings):
        return fingerprint.settings_fingerprint(Job(**{"mode": "chunks", **settings}), presentation)

    def profile(name):
        return SiteProfile.learn(
            page(own).replace("</article>", f"<p>{paragraph(name)}</p>") for own in "abc"
        )

    model = shutil.copy(SHIPPED, tmp_path / "own.npz")
    variants = [
        dict,
        lambda: {"presentation": ("title",)},
        lambda: {"model": model},
        lambda: {"max_tokens": 100},
        lambda: {"learn_sites": True},
        lambda: {"render": "auto"},
        lambda: {"headers": {"Accept-Language": "de"}},
        lambda: {"tokenizer": lambda text: len(text)},
        lambda: {"tokenizer": lambda text: len(text.split())},
        lambda: {"site_profile": profile("x")},
        lambda: {"site_profile": profile("y")},
        lambda: {"bs_kwargs": {"parse_only": SoupStrainer("p", class_=lambda name: True)}},
        lambda: {"bs_kwargs": {"parse_only": SoupStrainer("div")}},
        lambda: {"parsers": {"application/pdf": to_markdown}},
        lambda: {"parsers": {"application/pdf": bytes.decode}},
        lambda: {"parsers": {"application/pdf": partial(to_markdown, level=2)}},
        lambda: {"parsers": {"application/pdf": partial(to_markdown, level=3)}},
    ]
    settings = [[variant() for variant in variants] for _ in range(2)]
    first, again = ([of(**each) for each in made] for made in settings)
    assert first == again and len(set(first)) == len(variants)

    model.write_bytes(b"trained again")
    assert of(model=model) not in first
    with monkeypatch.context() as patched:
        patched.setattr(fingerprint, "__version__", "99")
        assert of() not in first
    monkeypatch.setattr(fingerprint.learned, "__file__", str(tmp_path / "__init__.py"))
    shipped = of()
    model.write_bytes(b"and again")
    assert of() != shipped


def test_rebuild_writes_everything_again(files):
    assert counts(files(rebuild=True)) == (12, 0, 0, 0)
    assert counts(files()) == (0, 0, 0, 12)


def test_a_site_is_learnt_once_from_all_its_pages(folder, state):
    def write(name, repeated="everywhere", **changes):
        html = page(name * 3, **changes).replace("</article>", f"<p>{paragraph(repeated)}</p></article>")
        (folder / f"{name}.html").write_text(html)

    def has(word):
        return any(word in text for text, _ in night.shelf.records.values())

    night = Nightly(state, folder, learn_sites=True)
    for name in "abcd":
        write(name)
    night()
    write("a", edits=[0])
    assert counts(night()) == (1, 0, 1, 11)
    assert not has("everywhere") and night.shelf.records == night.loaded()
    for name in "abcd":
        write(name, "lately")
    night()
    assert has("lately")
    night(rebuild=True)
    assert not has("lately")


def test_workers_give_the_same_store(folder, state):
    night = Nightly(state, folder, workers=2)
    night()
    assert night.shelf.records == night.loaded(workers=1)


def test_records_go_in_batches(folder, state, monkeypatch):
    monkeypatch.setattr(ledger, "BATCH", 2)
    night = Nightly(state, folder)
    night()
    assert night.shelf.log == [("write", 2), ("write", 1)] * 4
    (folder / "a.html").unlink()
    (folder / "b.html").write_text(page("b", head=BYLINE))
    (folder / "c.html").write_text(page("c", edits=[0]))
    night()
    assert night.shelf.log == [("relabel", 2), ("relabel", 1), ("write", 1), ("delete", 2), ("delete", 2)]


@pytest.mark.parametrize("learn_sites", [False, True])
def test_of_two_archives_with_one_page_the_first_real_capture_counts(tmp_path, state, learn_sites):
    def archive(name, html):
        (tmp_path / f"{name}.warc").write_bytes(warc_record("https://site.test/a", html))

    def is_revised():
        night()
        assert len(night.shelf.records) == 3
        return any("revised" in text for text, _ in night.shelf.records.values())

    night = Nightly(state, tmp_path, learn_sites=learn_sites)
    archive(3, page("a"))
    archive(4, page("a", edits=[1]))
    assert [is_revised(), is_revised()] == [False, False]
    archive(1, BOT_CHECK)
    assert not is_revised()
    archive(2, page("a", edits=[2]))
    assert is_revised()


def test_a_name_that_is_not_unicode(state):
    night = Nightly(state, [RawPage("caf\udce9.html", page("a"))])
    assert [counts(night()), counts(night())] == [(3, 0, 0, 0), (0, 0, 0, 3)]


@pytest.mark.parametrize(
    "wrong", [{"max_deleted": share} for share in (-0.1, 1.5, True, "1")] + [{"rebuild": 1}]
)
def test_a_wrong_argument_is_named(folder, state, wrong):
    with pytest.raises(ReadabilityError, match=next(iter(wrong))):
        Nightly(state, folder)(**wrong)


def test_small_pages_share_a_batch_and_the_store_is_told_which_ids_it_may_hold(folder, state):
    night, calls = Nightly(state, folder, mode="page"), []
    del night.settings["max_tokens"], night.settings["tokenizer"]
    night.shelf.write = lambda records, replacing: calls.append(
        ([record.id for record in records], replacing)
    )
    night()
    for name in "ae":
        (folder / f"{name}.html").write_text(page(name, edits=[0]))
    night()
    (first, none), (new, unheld), (edited, replacing) = calls
    assert (len(first), none, len(new), unheld) == (4, [], 1, [])
    assert edited == replacing == first[:1]


def test_a_start_page_that_is_not_wanted_is_not_extracted(crawl, server, extracted):
    server.routes["/"] = page("home", "/a", "/b", edits=[0])
    report = crawl(include_urls="/[a-d]$")
    assert (report.deleted, [failure.cause for failure in report.failures]) == (3, ["excluded"])
    assert extracted == []


def test_a_framed_page_follows_its_frame(server, state):
    server.routes |= {"/": tagged('<iframe src="/a"></iframe>'), "/a": tagged(page("a"))}
    night = Nightly(state, server.url())
    assert (counts(night()), counts(night())) == ((3, 0, 0, 0), (0, 0, 0, 3))
    server.routes["/a"] = tagged(page("a", edits=[0]))
    assert counts(night()) == (1, 0, 1, 2)


def test_a_new_session_id_each_night_changes_nothing(server, state):
    night = Nightly(state, server.url(), crawl_depth=1)
    server.routes["/a"] = page("a")
    for session, expected in (("A1", (6, 0, 0, 0)), ("B2", (0, 0, 0, 6))):
        server.routes["/"] = page("home", f"/a;jsessionid={session}")
        assert counts(night()) == expected


def test_the_order_of_metadata_is_no_change(state):
    night = Nightly(state, [RawPage("a.html", page("a"), metadata={"team": "x", "year": 1})])
    night()
    night.sources = [RawPage("a.html", page("a") + " ", metadata={"year": 1, "team": "x"})]
    assert counts(night()) == (0, 0, 0, 3)


def test_the_fingerprint_ignores_what_differs_between_processes_and_loads_no_table(monkeypatch):
    @dataclass
    class Parser:
        session: int

        def __call__(self, data):
            return ""

    kinds = ["application/pdf", "text/csv"]
    jobs = [Job(parsers=dict.fromkeys(kinds[::step], Parser(step))) for step in (1, -1)]
    monkeypatch.setattr(OutputShape, "chunk_settings", None)
    assert len({fingerprint.settings_fingerprint(job, None) for job in jobs}) == 1


@pytest.mark.parametrize("validator", [{"ETag": '"1"'}, {"Last_Modified": "Wed, 01 Jan 2025 00:00:00 GMT"}])
def test_a_validator_that_never_changes_hides_an_edit_for_a_week_at_most(
    server, state, monkeypatch, validator
):
    def send(handler):
        is_conditional = {"if-none-match", "if-modified-since"} & set(map(str.lower, handler.headers))
        (reply(status=304, Content_Length=None) if is_conditional else reply(html, **validator))(handler)

    html, server.routes["/a"] = page("a"), send
    night, start, added = Nightly(state, server.url("/a")), time.time(), []
    night()
    html = page("a", edits=[0])
    for day in (3, 6, 9, 12):
        monkeypatch.setattr(time, "time", partial(float, start + day * 86_400))
        added.append(night().added)
    assert added == [0, 0, 1, 0]


def test_the_etag_of_a_304_is_remembered(server, state):
    night = Nightly(state, server.url("/a"))
    for answer in (reply(page("a"), ETag="1"), *[reply(status=304, Content_Length=None, ETag="2")] * 2):
        server.routes["/a"] = answer
        night()
    assert [seen.headers.get("if-none-match") for seen in server.seen] == [None, "1", "2"]
