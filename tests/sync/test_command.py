"""`readability-loaders sync`."""

import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from readability_loaders.cli import main
from tests.sync.sites import page

pytestmark = pytest.mark.slow


def run(*arguments):
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    return result, [json.loads(line) for line in result.stdout.splitlines()]


def applied(changes):
    store = {}
    for change in changes:
        if change["op"] == "upsert":
            store[change["id"]] = {key: value for key, value in change.items() if key != "op"}
        else:
            assert change.keys() == {"op", "id"} and change["op"] == "delete"
            store.pop(change["id"], None)
    return store


def test_the_changes_add_up_to_what_chunk_gives(folder, state):
    flags = (folder, "--max-tokens", 70, "--engine", "readability")
    _, first = run("sync", *flags, "--state", state)
    (folder / "a.html").write_text(page("a", edits=[1]))
    (folder / "b.html").unlink()
    result, second = run("sync", *flags, "--state", state)
    assert [change["op"] for change in second] == ["upsert", *["delete"] * 4]
    assert (result.exit_code, result.stderr) == (0, "Chunks: 1 added, 0 updated, 4 deleted, 8 unchanged.\n")
    assert applied(first + second) == {chunk["id"]: chunk for chunk in run("chunk", *flags)[1]}
    assert run("sync", *flags, "--state", state)[1] == []
    again = run("sync", *flags, "--state", state, "--rebuild")[1]
    assert len(again) == 9 + 4 and applied(first + again) == applied(first + second)


def test_a_dry_run_lists_the_pages_and_writes_no_line_to_apply(folder, state):
    run("sync", folder, "--state", state, "--namespace", "acme")
    (folder / "b.html").rename(folder / "e\x1b.html")
    result, changes = run("sync", folder, "--state", state, "--namespace", "acme", "--dry-run")
    added, deleted, counts = result.stderr.splitlines()
    assert changes == [] and added.startswith("would be added: ") and "\x1b" not in added
    assert deleted == f"would be deleted: {folder / 'b.html'}"
    assert counts == "Dry run. Chunks: 1 added, 0 updated, 1 deleted, 3 unchanged."


def test_a_refusal_to_delete_is_a_failure(folder, state, tmp_path):
    run("sync", folder, "--state", state)
    (folder / "b.html").unlink()
    log = tmp_path / "failures.jsonl"
    result, changes = run("sync", folder, "--state", state, "--max-deleted", 0.1, "--failures", log)
    assert (result.exit_code, changes) == (1, [])
    assert "error: " in result.stderr and json.loads(log.read_text())["cause"] == "max_deleted"


def test_a_damaged_state_gives_a_message(folder, state):
    state.write_text("not a database, " * 20)
    result, _ = run("sync", folder, "--state", state)
    assert result.exit_code == 1 and "is damaged" in result.stderr


def test_a_process_that_is_killed_holds_the_lock_no_longer_and_is_resumed(folder, state):
    for number in range(60):
        (folder / f"{number}.html").write_text(page(f"n{number}", sections=6))
    flags = (folder, "--max-tokens", "70", "--engine", "readability")
    command = [sys.executable, "-m", "readability_loaders", "sync", *flags, "--state", state]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        lines = [process.stdout.readline() for _ in range(80)]  # it then blocks on the full pipe
        assert "in use by another sync" in run("sync", *flags, "--state", state)[0].stderr
        process.kill()
        lines += process.stdout
    chunks = {chunk["id"]: chunk for chunk in run("chunk", *flags)[1]}
    _, rest = run("sync", *flags, "--state", state)
    assert 0 < len(rest) < len(chunks)
    assert applied([*map(json.loads, lines), *rest]) == chunks
