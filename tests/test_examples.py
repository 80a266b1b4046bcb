"""Runs the example scripts. READABILITY_TEST_MODEL=1 adds runs with the real model, which is downloaded."""

import json
import os
import re
import runpy
import subprocess
import sys

import pytest

from tests.documents.pages import EXAMPLES, WordModel
from tests.sources.server import serving

pytestmark = pytest.mark.slow

SCRIPTS = EXAMPLES.parent
RAG_SCRIPTS = ["rag_langchain.py", "rag_llamaindex.py"]


def run(script, *arguments, cwd):
    command = [sys.executable, "-X", "utf8", SCRIPTS / script, *arguments]
    return subprocess.run(command, cwd=cwd, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout


def test_strip_promos(tmp_path):
    output = run("strip_promos.py", cwd=tmp_path)
    verdicts = [line.split(":")[0].strip() for line in output.splitlines() if "Subscribe today" in line]
    assert verdicts == ["keep", "flag", "drop"]


def test_chunk_with_metadata(tmp_path):
    output = run("chunk_with_metadata.py", cwd=tmp_path)
    for line in (
        "byline: Maren Okafor",
        "site_name: Crumb Notes",
        "headings: Setting a policy",
        "ancestry: body",
    ):
        assert line in output
    assert "Subscribe today" not in output


def test_help_centre(capsys):
    example = runpy.run_path(str(SCRIPTS / "help_centre.py"))
    last = example["SAMPLE"]
    first = {
        **last["articles"][0],
        "html_url": "https://help.example.com/1",
        "body": "<p>Ask _jo_b@x.test.</p>",
    }
    with serving() as server:
        server.routes["/1"] = json.dumps({"articles": [first], "next_page": server.url("/2")})
        server.routes["/2"] = json.dumps(last)
        example["main"](server.url("/1"))
    output = capsys.readouterr().out
    assert "Ask [email]." in output and "five working days" in output and "@" not in output
    assert output.count("'tenant': 'acme'") == 2


@pytest.mark.parametrize("script", RAG_SCRIPTS)
def test_rag_with_a_stand_in_model(script, tmp_path, monkeypatch, capsys):
    monkeypatch.syspath_prepend(SCRIPTS)
    main = runpy.run_path(str(SCRIPTS / script))["main"]
    outputs = []
    for _ in range(2):
        main("The ferry recharges in eight minutes", str(EXAMPLES), str(tmp_path), WordModel())
        outputs.append(capsys.readouterr().out)
    check_rag(*outputs)


@pytest.mark.skipif(not os.environ.get("READABILITY_TEST_MODEL"), reason="set READABILITY_TEST_MODEL=1")
@pytest.mark.parametrize("script", RAG_SCRIPTS)
def test_rag_with_the_real_model(script, tmp_path):
    check_rag(
        *(run(script, "How long does it take to top up the boat's battery?", cwd=tmp_path) for _ in range(2))
    )


def check_rag(*outputs):
    # Older versions of LlamaIndex print a line for each store that they load.
    first, second = (re.sub(r"(?m)^Loading llama_index.*\n", "", output) for output in outputs)
    assert not first.startswith("Embedded 0 ")
    assert second.startswith("Embedded 0 ")
    for output in (first, second):
        _, _, credit, link, *_ = output.splitlines()
        assert credit == "Electric ferry cuts the island crossing to 25 minutes, by Maren Okafor"
        assert link.startswith("https://courier.example.com/news/electric-ferry#:~:text=")
        assert "recharges in eight minutes" in output
