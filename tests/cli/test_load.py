import gzip
import json
import os
import signal
import subprocess
import sys

import pytest
from click.testing import CliRunner

from readability_loaders.cli import main
from readability_loaders.loading import Job
from tests.sources.pages import article, paragraph, write_pages
from tests.sources.server import drip

COMMAND = [sys.executable, "-m", "readability_loaders"]
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX signals and file names")


@pytest.fixture(autouse=True)
def pages(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_pages(tmp_path, ["pages/a.html", "pages/b.html"])


def run(*arguments, **details):
    return CliRunner().invoke(main, arguments, catch_exceptions=False, **details)


def lines(text):
    return [json.loads(line) for line in text.splitlines()]


@pytest.mark.parametrize(
    ("arguments", "settings"),
    [
        (["load"], {}),
        (
            ["load", "--mode", "blocks", "--positions", "--text-format", "text"],
            {"mode": "blocks", "positions": True, "format": "text"},
        ),
        (
            ["load", "--drop-pattern", "part 1", "--drop-pattern", "part 2", "--char-threshold", "10"],
            {"drop_patterns": ["part [12]"]},
        ),
        (["chunk", "--max-tokens", "60", "--context"], {"mode": "chunks", "max_tokens": 60, "context": True}),
    ],
)
def test_the_output_is_the_librarys(arguments, settings):
    result = run(*arguments, "pages")
    expected = [
        {"id": r.id, "text": r.text, "metadata": r.metadata} for r in Job(**settings).records("pages")
    ]
    assert (result.exit_code, result.stderr, lines(result.stdout)) == (0, "", expected)


@pytest.mark.parametrize(("output", "between"), [("markdown", "\n\n---\n\n"), ("text", "\n\n\n")])
def test_load_can_write_the_text_alone(output, between):
    texts = ["\n\n".join(paragraph(name, number) for number in range(4)) for name in "ab"]
    assert run("load", "pages", "--format", output).stdout == between.join(texts) + "\n"


def test_a_failed_source_stops_no_other_and_sets_the_status(tmp_path):
    result = run("load", "missing.html", "pages", "--failures", "failures.jsonl")
    assert (result.exit_code, len(lines(result.stdout))) == (1, 2)
    assert result.stderr.startswith("error: missing.html: No such file")
    (failure,) = lines((tmp_path / "failures.jsonl").read_text())
    assert (failure["source"], failure["cause"], failure["skipped"]) == ("missing.html", "not_found", False)


def test_a_page_without_content_is_noted_and_is_no_error():
    result = run("load", "-", input="")
    assert (result.exit_code, result.stdout) == (0, "")
    assert result.stderr.startswith("skipped: -: The page has no content")


def test_standard_input_is_a_page_that_url_names():
    page = gzip.compress(
        article(
            "a", '<p>The engineer <a href="b">said</a> that the ferry left the harbour on time.</p>'
        ).encode()
    )
    (record,) = lines(run("load", "-", "--links", "--url", "https://me:pw@site.test/a", input=page).stdout)
    assert record["metadata"]["source"] == "https://site.test/a"
    assert "(https://site.test/b)" in record["text"]


def test_sources_can_come_from_a_list():
    result = run(
        "load", "--sources-from", "-", input="\ufeffpages/b.html\r\n\r\n# later\r\npages/a.html\r\n".encode()
    )
    assert [record["metadata"]["title"] for record in lines(result.stdout)] == ["Story b", "Story a"]


@pytest.mark.slow
def test_a_crawl_with_a_header_on_an_allowed_host(server):
    server.routes = {"/": article("a", '<a href="/b">b</a>'), "/b": article("b")}
    assert "--allow-host" in run("load", server.url()).stderr
    result = run(
        "load", server.url(), "--crawl-depth=1", "--allow-host=127.0.0.1", "--header=X-Key: a:b", "--progress"
    )
    assert len(lines(result.stdout)) == 2
    assert "2 pages" in result.stderr
    assert {request.headers["x-key"] for request in server.seen} == {"a:b"}


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["load"], "Name a source"),
        (["chunk", "pages", "--max-tokens", "0"], "max_tokens must be"),
        (["load", "pages", "--drop-selector", "p["], "drop_selectors"),
        (["load", "pages", "--header", "SECRET"], "Name: value"),
        (["load", "pages", "--url", "https://site.test/"], "standard input"),
    ],
)
def test_a_mistake_is_explained(arguments, words):
    result = run(*arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert words in result.stderr
    assert "SECRET" not in result.stderr


@pytest.mark.slow
@posix_only
def test_control_characters_reach_neither_stream_and_output_is_utf8_in_any_locale(tmp_path):
    name = "odd\x1b[2J\x9b\u2028.html"
    (tmp_path / name).write_text(article("日本語"), encoding="utf-8")
    environment = {**os.environ, "PYTHONIOENCODING": "ascii"}
    done = subprocess.run([*COMMAND, "load", name, f"no\n{name}x"], capture_output=True, env=environment)
    assert not set("\x1b\x9b\u2028") & set((done.stdout + done.stderr).decode())
    assert done.stderr.count(b"\n") == 1
    assert "日本語".encode() in done.stdout
    assert json.loads(done.stdout)["metadata"]["source"] == name


def start_long_run(tmp_path, workers):
    """Each line is larger than a pipe's buffer, so the command is mostly in the middle of one."""
    for number in range(30):
        (tmp_path / f"pages/{number}.html").write_text(article(number, f"<p>{paragraph(number) * 1000}</p>"))
    command = [*COMMAND, "load", "pages", "--workers", workers]
    return subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, bufsize=0, preexec_fn=obey_ctrl_c
    )


def obey_ctrl_c():
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # a shell's background jobs inherit "ignore"


@pytest.mark.slow
@posix_only
@pytest.mark.parametrize("workers", ["1", "2"])
def test_ctrl_c_in_the_middle_of_a_line_leaves_whole_lines(tmp_path, workers):
    with start_long_run(tmp_path, workers) as process:
        start = process.stdout.read(10)
        process.send_signal(signal.SIGINT)
        rest, errors = process.communicate(timeout=60)
    assert (process.returncode, errors) == (130, b"")
    assert rest.endswith(b"\n")
    assert 1 <= len(lines((start + rest).decode())) < 30


@pytest.mark.slow
@posix_only
def test_ctrl_c_does_not_wait_for_a_slow_server(server):
    command = [*COMMAND, "load", server.url(), "--allow-private", "--timeout", "3600"]
    server.routes["/"] = lambda handler: (process.send_signal(signal.SIGINT), drip(b"")(handler))
    with subprocess.Popen(command, stderr=subprocess.PIPE, preexec_fn=obey_ctrl_c) as process:
        assert process.communicate(timeout=60)[1] == b""
    assert process.returncode == 130


@pytest.mark.slow
@posix_only
@pytest.mark.parametrize("workers", ["1", "2"])
def test_a_closed_pipe_ends_the_run_quietly(tmp_path, workers):
    with start_long_run(tmp_path, workers) as process:
        process.stdout.read(10)
        process.stdout.close()
        assert process.stderr.read() == b""  # it ends only when the workers, which share it, have gone
    assert process.returncode == 141
