"""`sync` over archives and over what is not HTML, through the command line's front end."""

import json

import pytest
from click.testing import CliRunner

from readability_loaders.cli import main
from tests.sources.pages import article, warc_record, zipped
from tests.sources.server import reply
from tests.sources.test_archives import BOT_CHECK, A, B, C, revisit
from tests.sources.test_sites import linking

PARSED = []


def parser(data):
    PARSED.append(data)
    return data.decode()


@pytest.fixture
def night(tmp_path):
    """Runs a sync, and returns the last step of each source in the store, and how many changes it made."""
    store = {}

    def night(source, *flags):
        flags += ("--allow-private", "--requests-per-second=999", "--retries=0", "--max-deleted=1")
        result = CliRunner().invoke(main, ["sync", str(source), f"--state={tmp_path / 'state.db'}", *flags])
        assert not result.exception or isinstance(result.exception, SystemExit)
        changes = list(map(json.loads, result.stdout.splitlines()))
        for change in changes:
            if change["op"] == "delete":
                del store[change["id"]]
            else:
                store[change["id"]] = change["metadata"]["source"].rpartition("/")[2]
        return sorted(store.values()), len(changes)

    return night


def test_a_zip_loses_a_removed_member_but_not_a_damaged_one(tmp_path, night):
    members = {"a.html": article("a"), "b.md": "# B\n\nText.", "c.md": "Sea"}
    (path := tmp_path / "export.zip").write_bytes(zipped(members))
    assert [night(path), night(path)] == [([*members], 3), ([*members], 0)]
    path.write_bytes(zipped(members)[:-30])
    assert night(path) == ([*members], 0)
    path.write_bytes(zipped(members, 0).replace(b"Text.", b"Test."))
    assert night(path) == ([*members], 0)
    del members["b.md"]
    path.write_bytes(zipped(members))
    assert night(path) == ([*members], 1)


def test_a_file_that_is_emptied_loses_its_chunks(tmp_path, night):
    (path := tmp_path / "a.md").write_text("Text.")
    assert night(path) == (["a.md"], 1)
    path.write_text("\n")
    assert night(path) == ([], 1)


@pytest.mark.slow
@pytest.mark.parametrize("first", [BOT_CHECK, "<title>Menu</title><nav><a href=/>Home</a></nav>"])
def test_later_captures_and_revisits_stay_in_the_store(tmp_path, night, first):
    same = {"WARC-Payload-Digest": "sha1:SAME"}
    records = [warc_record(A, first), warc_record(B, article("b"), warc_headers=same), revisit(C, B)]
    records += [warc_record(A, article("a")), warc_record(A, article("z")), revisit(B, B)]
    (path := tmp_path / "a.warc").write_bytes(b"".join(records))
    assert [night(path) for _ in range(3)] == [([*"abc"], 3), ([*"abc"], 0), ([*"abc"], 0)]


@pytest.mark.slow
def test_an_llms_txt_is_kept_true(server, night):
    def listing(*names):
        return reply("# Site\n" + "".join(f"- [x]({name})\n" for name in names), content_type="text/plain")

    server.routes = {f"/{name}.md": reply(name, content_type="text/plain") for name in "ab"}
    server.routes["/llms.txt"] = listing("a.md", "b.md")
    assert [night(server.url("/llms.txt")) for _ in range(2)] == [
        (["a.md", "b.md"], count) for count in (2, 0)
    ]
    server.routes["/llms.txt"] = listing()
    assert night(server.url("/llms.txt")) == (["a.md", "b.md"], 0)
    server.routes["/llms.txt"] = listing("a.md")
    assert night(server.url("/llms.txt")) == (["a.md"], 1)


@pytest.mark.slow
def test_a_crawl_parses_a_document_once_and_drops_types_no_longer_asked_for(server, night):
    server.routes = {
        "/a": linking("b.pdf", "c.md"),
        "/b.pdf": reply("Fares", content_type="application/pdf"),
        "/c.md": reply("Notes", content_type="text/markdown"),
    }
    PARSED.clear()
    flags = ("--crawl-depth=1", "--include-type=md", f"--parser=application/pdf={__name__}:parser")
    assert [night(server.url("/a"), *flags) for _ in range(2)] == [
        (["a", "b.pdf", "c.md"], n) for n in (3, 0)
    ]
    assert PARSED == [b"Fares"]
    assert night(server.url("/a"), flags[0]) == (["a"], 2)
