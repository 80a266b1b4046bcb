import json
import re
import shlex
import unicodedata

import pytest
from click.testing import CliRunner

from readability_loaders import extract
from readability_loaders.cli import main
from readability_loaders.explain import Terminal
from readability_loaders.explain.sentences import SENTENCES
from tests.explain.pages import FERRY, explain, hostile, story

ROW = re.compile(r"^(keep|flag|drop) +\d+ +(\w+) +(\w+) +(.+?)(?:, role \w+)?\n {6}(.*)", re.MULTILINE)


def rows(output):
    return ROW.findall(output)


@pytest.mark.parametrize(
    ("flags", "options"),
    [
        ([], {}),
        (["--engine", "readability", "--siblings", "flag"], {"engine": "readability", "siblings": "flag"}),
        (
            ["--drop-selector", "figure", "--char-threshold", "9000"],
            {"drop_selectors": ["figure"], "char_threshold": 9000},
        ),
    ],
)
def test_it_lists_the_very_blocks_that_extract_gives(flags, options):
    article = extract(FERRY.read_bytes(), **options)
    blocks = (*article.blocks, *article.hidden_blocks)
    result = explain(FERRY, *flags)
    assert result.exit_code == 0
    assert rows(result.stdout) == [(b.verdict, b.origin, b.kind, b.reason.describe(), b.text) for b in blocks]
    assert all(SENTENCES[block.reason] in result.stdout for block in blocks)
    assert f"Maren Okafor  (from {article.metadata_sources['authors']})" in result.stdout
    assert "Winning container: html > body > div#page > article.story" in result.stdout


@pytest.mark.parametrize(
    ("passage", "openings"),
    [
        ("SUBSCRIBE\u00a0\n today", ["Enjoying"]),
        ("the island’s power", ["The ferry"]),
        ("oystercatchers.”\n\nWho pays", ['"The first', "Who pays"]),
        ("Who pays", ["Who pays"]),
        ("my account", ["My account"]),
    ],
)
def test_search_finds_text_as_it_is_typed_or_pasted(passage, openings):
    found = [row[-1] for row in rows(explain(FERRY, "--search", passage).stdout)]
    assert len(found) == len(openings) and all(map(str.startswith, found, openings))


def test_search_says_when_text_is_hidden_or_nowhere():
    hidden = explain(FERRY, "--search", "My account").stdout
    assert "is in 1 hidden block" in hidden and SENTENCES["hidden_rule"] in hidden
    nowhere = explain(FERRY, "--search", "a.*submarine").stdout
    assert "is nowhere in the page's text, visible or hidden" in nowhere and not rows(nowhere)


def test_the_flag_that_a_search_suggests_works_in_load():
    flag = re.search("Drop it: (.+)", explain(FERRY, "--search", "Fares are frozen").stdout)[1]
    text = json.loads(CliRunner().invoke(main, ["load", str(FERRY), *shlex.split(flag)]).stdout)["text"]
    assert "Fares are frozen" not in text and "Not everyone" in text


@pytest.mark.parametrize("flags", [[], ["--search", "o"], ["--search", "absent\x1b\u202e"], ["--html", "-"]])
def test_control_characters_never_reach_the_terminal(flags):
    page = hostile("http://127.0.0.1")
    output = explain("-", "--url", "http://127.0.0.1/\x1b\u202e", *flags, input=page.encode()).output
    assert {char for char in output if unicodedata.category(char) in ("Cc", "Cf")} <= {"\n", "\t"}
    assert "\\u001b" in output and "\\u202e" in output


def test_a_page_cannot_forge_a_verdict():
    page = hostile("http://127.0.0.1")
    article = extract(page)
    for terminal in (Terminal(), Terminal(width=30)):
        verdicts = [
            line for line in terminal.everything(article, "page") if line.startswith(("keep", "drop"))
        ]
        assert len(verdicts) == len(article.blocks) + len(article.hidden_blocks)


def test_joiners_that_spelling_needs_stay():
    assert "می\u200cرود" in explain("-", input="<p>می\u200cرود</p>".encode()).stdout


def test_a_terminal_gets_colour_and_wrapped_text():
    article = extract(FERRY.read_bytes())
    assert "\x1b[1;32mkeep" in "".join(Terminal(colour=True).everything(article, "page"))
    text = [line for line in Terminal(width=60).everything(article, "page") if line.startswith(" " * 6)]
    assert max(map(len, text)) <= 60


@pytest.mark.parametrize(
    "page", ["", "<title>Page not found</title><h1>404 Not Found</h1>", "<p hidden>Soon</p>"]
)
@pytest.mark.parametrize("flags", [[], ["--search", "o"], ["--html", "-"]])
def test_a_page_without_content_is_explained_too(page, flags):
    result = explain("-", *flags, input=page)
    assert result.exit_code == 0 and SENTENCES[extract(page).reason] in result.stdout


def test_a_url_is_fetched_as_load_fetches_it(server):
    server.routes["/wall"] = f"<article>{story()}</article>"
    assert "private_address" in explain(server.url("/wall")).stderr
    assert len(rows(explain(server.url("/wall"), "--allow-host", "127.0.0.1").stdout)) == 6


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["missing\u202e.html"], 1, "missing\\u202e.html"),
        ([FERRY.parent], 1, "takes one page"),
        ([FERRY, "--max-elements", "5"], 1, "max_elements"),
        ([FERRY, "--html", FERRY.parent / "missing" / "report.html"], 1, "Cannot write"),
        ([FERRY, "--html", ""], 2, "name of a file"),
        ([FERRY, "--search", " "], 2, "needs some text"),
        ([FERRY, "--search", "a", "--html", "-"], 2, "both write"),
        ([FERRY, "--url", "https://example.com/"], 2, "standard input"),
        ([FERRY, "--drop-selector", "p["], 2, "not a usable CSS selector"),
    ],
)
def test_a_mistake_gets_a_message(arguments, status, message):
    result = explain(*arguments)
    assert (result.exit_code, result.stdout) == (status, "") and message in result.stderr


def test_the_report_never_overwrites_the_page(tmp_path):
    page = tmp_path / "page.html"
    page.write_text(story())
    assert explain(page, "--html", page).exit_code == 2
    assert page.read_text() == story()


def test_it_names_each_promo_in_an_article():
    output = explain(FERRY.with_name("blog-sourdough.html")).stdout
    assert re.findall(r"^drop .* pitch .*, role (\w+)\n +(\w+ \w+)", output, re.MULTILINE) == [
        ("disclosure", "This post"),
        ("subscribe", "Want more"),
        ("teaser", "Read also"),
        ("offer", "Ready to"),
    ]
