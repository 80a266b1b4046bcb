import json
import os
import signal
import subprocess
import sys
import time

import pytest
from click.testing import CliRunner

from readability_loaders.cli import main
from readability_loaders.extraction.model.model_file import SHIPPED
from tests.sources.pages import write_pages
from tests.sources.server import drip

resource = pytest.importorskip("resource")
COMMAND = [sys.executable, "-m", "readability_loaders"]


@pytest.fixture(autouse=True)
def pages(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_pages(tmp_path, [f"pages/{name}.html" for name in "abcd"])


def run(*arguments):
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


def spawn(*arguments, before, **details):
    return subprocess.run(
        [*COMMAND, *arguments], preexec_fn=before, stderr=subprocess.PIPE, text=True, timeout=120, **details
    )


def small_disk():
    resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))


def test_output_holds_what_standard_output_would_and_keeps_its_link_and_mode(tmp_path):
    (tmp_path / "real").write_text("old")
    (tmp_path / "real").chmod(0o600)
    (tmp_path / "link").symlink_to("real")
    result = run("load", "pages", "missing.html", "--output", "link")
    assert (result.exit_code, result.stdout) == (1, "")
    assert (tmp_path / "real").read_text() == run("load", "pages").stdout != ""
    assert (tmp_path / "real").stat().st_mode & 0o777 == 0o600
    assert sorted(os.listdir()) == ["link", "pages", "real"]


def test_output_that_cannot_be_used_is_refused():
    assert "Cannot write nowhere/out" in run("chunk", "pages", "--output", "nowhere/out").stderr
    assert run("load", "pages/a.html", "--output", "pages/a.html").exit_code == 2


@pytest.mark.slow
def test_a_full_disk_leaves_the_old_output(tmp_path):
    (tmp_path / "out").write_text("old")
    done = spawn("load", "pages", "--output", "out", before=small_disk)
    assert (done.returncode, done.stderr) == (1, "Error: Cannot write out: File too large.\n")
    assert ((tmp_path / "out").read_text(), sorted(os.listdir())) == ("old", ["out", "pages"])


@pytest.mark.slow
def test_a_full_disk_leaves_whole_lines_on_standard_output(tmp_path):
    with open("out", "wb") as file:
        done = spawn("load", "pages", before=small_disk, stdout=file)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert 0 < len([json.loads(line) for line in (tmp_path / "out").read_text().splitlines()]) < 4


@pytest.mark.slow
def test_a_terminated_run_leaves_no_output(server):
    server.routes["/"] = drip(b"HTTP/1.1 200 OK\r\n")
    with subprocess.Popen(
        [*COMMAND, "load", "pages", server.url(), "--allow-private", "-o", "out"]
    ) as process:
        while not server.seen and process.poll() is None:
            time.sleep(0.02)
        process.send_signal(signal.SIGTERM)
    assert (process.returncode, os.listdir()) == (143, ["pages"])


@pytest.mark.slow
@pytest.mark.parametrize("command", ["load", "explain"])
def test_a_closed_standard_output_is_one_line_of_error(command):
    done = spawn(command, "pages/a.html", before=lambda: os.close(1))
    assert (done.returncode, done.stderr) == (1, "Error: Standard output is closed.\n")


@pytest.mark.parametrize("command", ["load", "explain"])
@pytest.mark.parametrize("start", [70, 400, -600])
def test_a_damaged_model_is_one_line_of_error(tmp_path, command, start):
    data = bytearray(SHIPPED.read_bytes())
    data[start : start + 300] = b"\xff" * 300
    (tmp_path / "model.npz").write_bytes(data)
    result = run(command, "pages" if command == "load" else "pages/a.html", "--model", "model.npz")
    assert (result.exit_code, result.stderr.count("\n")) == (1, 1)
    assert "model.npz" in result.stderr and "is damaged" in result.stderr


@pytest.mark.slow
def test_chunking_needs_no_room_on_disk():
    done = spawn("chunk", "pages", before=small_disk, stdout=subprocess.PIPE)
    assert done.returncode == 0 and done.stdout


@pytest.mark.slow
def test_a_full_temporary_folder_is_named_when_learning_sites(tmp_path):
    (tmp_path / "pages/a.html").write_text(f"<p>Text</p><!--{'x' * 5_000_000}-->")
    done = spawn("load", "pages", "--learn-sites", before=small_disk, stdout=subprocess.PIPE)
    assert done.stderr.startswith("Error: learn_sites keeps the pages in the temporary folder")
