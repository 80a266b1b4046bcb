import copy
import html
import pickle
import re
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from markdown_it import MarkdownIt

from readability_loaders.agents import PageTool, Unanswered
from readability_loaders.agents.ranking import ranked
from readability_loaders.chunking import ChunkSettings
from readability_loaders.errors import OptionError
from readability_loaders.sources.recent import Recent
from tests.agents.manual import NEEDLE, SETTINGS, TOPICS, manual
from tests.sources.browser.app import SHELL, install, needs_chromium, shell, story
from tests.sources.pages import article, paragraph
from tests.sources.server import in_turn, redirect, reply


@pytest.fixture
def url(server):
    server.routes["/manual"] = manual()
    return server.url("/manual")


def tool_of(max_tokens=600, **options):
    return PageTool(max_tokens, **{**SETTINGS, **options})


def all_parts(tool, url, query=None):
    parts = []
    while True:
        number = len(parts) + 1
        try:
            parts.append(tool.read(url, query, number))
        except Unanswered as advice:
            assert str(advice) == f"There is no page {number}: the last is page={number - 1}."
            return parts


def reports(text):
    return list(dict.fromkeys(re.findall(r"Report (\S+) part", text)))


def refusal(tool, *arguments):
    with pytest.raises(Unanswered) as caught:
        tool.read(*arguments)
    return str(caught.value)


def test_a_page_that_fits_comes_whole_under_its_facts(url):
    answer = tool_of(5000).read(url)
    facts = f"Title: Ferry manual\nBy: Ada Quill\nPublished: 2025-03-04\nURL: {url}"
    assert answer.startswith(f"{facts}\n\n## About install\n\n{paragraph('install')}")
    assert answer.endswith(paragraph("Pier")) and "Fares" not in answer


@pytest.mark.slow
def test_a_long_page_comes_in_parts_that_its_outline_finds(url, server):
    parts = all_parts(tool_of(), url)
    assert f"[Page 1 of {len(parts)}. For more, pass page=2" in parts[0] and "the end" in parts[-1]
    entries = re.findall(r"^- (About \w+) \(#(\w+), page (\d+)\)$", parts[0], re.M)
    assert tuple(anchor for _, anchor, _ in entries) == TOPICS
    assert all(f"## {heading}\n" in parts[int(number) - 1] for heading, _, number in entries)
    assert re.findall(r"Report .*", "\n".join(parts)) == re.findall(r"Report .*", tool_of(5000).read(url))
    assert server.paths == ["/manual"] * 2  # once for each tool


def test_a_larger_budget_has_a_deeper_outline(url):
    first = tool_of(1500).read(url)
    assert re.search(r"^  - Details of tides \(#tides-details, page \d\)$", first, re.M)
    assert "\n  - #Ferry.sail\n" in first


@pytest.mark.slow
@pytest.mark.parametrize(
    ("max_tokens", "tokenizer"), [(300, "cl100k_base"), (437, "o200k_base"), (1200, len)]
)
def test_every_answer_fits_whatever_the_page(server, max_tokens, tokenizer):
    odd = "".join(
        f'<h2 id="{"x7" * 150}{n}">{"Lengthy 見出し " * 30}</h2><p>{paragraph(n)}</p>' for n in range(9)
    )
    odd += (
        f"<p>{'harbour' * 400} <|endoftext|></p><pre>{'sail(1, 2)' + chr(10):*<30}{'dock(3); ' * 300}</pre>"
    )
    page = manual("A long title " * 20, "Ada Quill " * 4).replace("<h2>Reference", odd + "<h2>Reference")
    server.routes["/"] = page
    tool, url = tool_of(max_tokens, tokenizer=tokenizer), server.url("/?q=" + "a1" * 400)
    size = ChunkSettings(tokenizer=tokenizer).count
    for arguments in [(url,), (url + "#none",), (url + "#tides",), (url + "#none", "harbour dock")]:
        assert max(map(size, all_parts(tool, *arguments))) <= max_tokens
    assert size(tool.read(url, "zeppelin")) <= max_tokens


@pytest.mark.slow
@pytest.mark.parametrize(
    ("fragment", "expected"),
    [
        ("tides", ["tides", "tides-details"]),
        ("old-tides", ["tides", "tides-details"]),
        ("about-tides", ["tides", "tides-details"]),
        ("tides%2Ddetails:~:text=harbour", ["tides-details"]),
        ("Ferry", ["Ferry", "sail", "dock"]),
        ("Ferry.sail", ["sail"]),
        ("Ferry.dock", ["dock"]),
        ("note", []),
    ],
)
def test_a_fragment_gives_its_section(url, fragment, expected):
    answer = tool_of().read(f"{url}#{fragment}")
    assert reports(answer) == expected
    assert (NEEDLE[:30] in answer) == (fragment == "note")


@pytest.mark.slow
@pytest.mark.parametrize(("fragment", "is_known"), [("top", True), ("nowhere", False), ("menu", False)])
def test_other_fragments_give_the_whole_page(url, fragment, is_known):
    answer = tool_of().read(f"{url}#{fragment}")
    assert "About signals (#signals" in answer
    assert ("no such #fragment" not in answer) == is_known


def test_a_query_gives_the_best_passages_with_urls_that_open_their_sections(url):
    tool = tool_of()
    best = tool.read(url, "refunds for cancelling").split("\n--- ")[1]
    assert best.startswith(f"About tickets > Details of tickets\nsection_url: {url}#tickets-details\n")
    assert NEEDLE[:30] in best and NEEDLE[:30] in tool.read(f"{url}#tickets-details")
    assert f"section_url: {url}#Ferry.dock\n" in tool.read(url, "dock")
    assert reports(tool.read(f"{url}#engines", "harbour")) in (
        ["engines", "engines-details"],
        ["engines-details", "engines"],
    )
    nothing = tool.read(url, "zeppelin")
    assert "No passage has the query's words" in nothing and "- About tides (#tides)" in nothing


@pytest.mark.parametrize(
    ("query", "best"),
    [
        ("retries", 1),
        ("MAX_RETRY", 1),
        ("the pool size", 2),
        ("東京の天気", 3),
        ("cafe", 4),
        ("example", None),
    ],
)
def test_ranking_reads_names_endings_and_unspaced_scripts(query, best):
    texts = [
        "The the the [link](https://example.com).",
        "Set max_retry.",
        "See poolSize.",
        "明日の東京は晴れ",
        "Café",
    ]
    assert next(iter(ranked(texts, query)), None) == best


def test_markdown_is_read_by_its_headings(server):
    text = "# Guide\n\n" + "".join(f"## Step {n}\n\n{paragraph(n)}\n\n" for n in range(30))
    server.routes["/guide.md"] = reply(text, content_type="text/markdown")
    tool, url = tool_of(), server.url("/guide.md")
    assert re.search(r"^Title: Guide\n.*Step 1 \(page 1\)", tool.read(url), re.S)
    assert reports(tool.read(url + "#step-12")) == ["12"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("route", "words"),
    [
        (reply(status=404), "no such page (HTTP 404). Check the URL"),
        (reply(status=403), "refused the request (HTTP 403)"),
        (reply(status=503), "Try once more later"),
        (reply(b"%PDF-1.7", content_type="application/pdf"), "Look for an HTML version"),
        (SHELL, "only through scripts"),
        (
            "<title>Just a moment...</title><p>Checking your browser before accessing.</p>",
            "automated readers",
        ),
        (redirect("file:///page.html"), "Check the URL"),
    ],
)
def test_a_failure_is_a_sentence_and_is_not_cached(server, route, words):
    server.routes["/"] = in_turn(route if callable(route) else reply(route), reply(article("a")))
    tool = tool_of()
    assert words in refusal(tool, server.url())
    assert reports(tool.read(server.url())) == ["a"]


def test_only_public_web_pages_are_read(server, tmp_path):
    (page := tmp_path / "a.html").write_text(article("a"))
    tool = PageTool(600)
    for source in (str(page), page.as_uri(), str(tmp_path), "site.test/page", "", None):
        assert "https://" in refusal(tool, source)
    assert "malformed" in refusal(tool, "http://")
    message = refusal(tool, server.url())
    assert "private network" in message and "allow_" not in message and server.connections == 0


def test_a_sitemap_is_not_followed(server):
    server.routes["/llms.txt"] = reply(f"# Site\n\n- [A]({server.url('/a')})", content_type="text/plain")
    assert server.url("/a") in tool_of().read(server.url("/llms.txt"))
    assert server.paths == ["/llms.txt"]


@pytest.mark.parametrize("page", [0, -1, "two", 1.5, True, "9" * 5000])
def test_a_wrong_page_number_is_explained(url, page):
    assert refusal(tool_of(), url, None, page) == "page must be a whole number, from 1."


def test_credentials_go_only_to_the_hosts_named_and_never_to_the_model(server):
    server.routes["/"] = article("a")
    tool = tool_of(headers={"X-Key": "secret"}, allow_hosts=["site.test"])
    answers = [tool.read(server.url("/?access_token=secret", host)) for host in ("site.test", "other.test")]
    assert ["x-key" in request.headers for request in server.seen] == [True, False]
    assert "secret" not in str(answers)
    with pytest.raises(OptionError, match="allow_hosts"):
        tool_of(headers={"X-Key": "secret"})


@pytest.mark.slow
def test_calls_at_once_share_one_request_and_one_pace(server):
    server.routes["/"] = article("a")
    tool, started = tool_of(requests_per_second=5), time.monotonic()
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(tool.read, [server.url(f"/?{n % 3}") for n in range(6)]))
    assert sorted(server.paths) == ["/?0", "/?1", "/?2"]
    assert server.seen[-1].time - started >= 0.4


def test_the_cache_forgets_by_age_and_by_size():
    stale, small = Recent(seconds=0, capacity=10), Recent(seconds=60, capacity=10)
    stale.put("a", 1, 1)
    for key in "abc":
        small.put(key, key, 4)
        small.get("a")
    assert (stale.get("a"), *map(small.get, "abc")) == (None, "a", None, "c")


@pytest.mark.slow
def test_a_tool_can_be_copied(url):
    tool = tool_of()
    assert tool.read(url) == pickle.loads(pickle.dumps(tool)).read(url) == copy.deepcopy(tool).read(url)


@pytest.mark.parametrize(
    "options", [{"max_tokens": 50}, {"crawl_depth": 1}, {"mode": "blocks"}, {"timout": 1}]
)
def test_settings_that_cannot_apply_are_refused(options):
    with pytest.raises(OptionError, match=next(iter(options))):
        tool_of(**options)


@pytest.mark.slow
@needs_chromium
def test_an_apps_route_is_rendered(server):
    install(server)
    server.routes["/"] = shell(f'show(location.hash == "#/b" ? {story("b")} : {story("a")})')
    assert reports(tool_of(render="auto").read(server.url("/#/b"))) == ["b"]


def live_markup(answer):
    """The kinds of markup that a chat window would draw from the answer, besides text."""
    tokens = MarkdownIt().parse(answer)
    inline = {child.type for token in tokens for child in token.children or ()}
    return (inline | {token.type for token in tokens if token.type == "html_block"}) - {"text", "softbreak"}


@pytest.mark.slow
@pytest.mark.parametrize(
    "words",
    [
        "Fares ![pixel](https://other.test/p.png)",
        "Fares [sign in](https://other.test/)",
        "Fares <img src=https://other.test/p.png>",
        "Fares <https://other.test/>",
        "`Fares *now",
    ],
)
def test_a_title_an_author_a_heading_and_an_id_stay_text(server, words):
    text = html.escape(words)
    sections = "".join(
        f'<h2 id="{text}{part}">{text}</h2>' + "".join(f"<p>{paragraph(part, n)}</p>" for n in range(9))
        for part in "abc"
    )
    head = f'<meta property="og:title" content="{text}"><meta name="author" content="Ann Lee {text}">'
    server.routes["/"] = f"<title>{text}</title>{head}<article>{sections}</article>"
    tool = tool_of()
    first, passages = tool.read(server.url()), tool.read(server.url(), "ferry")
    assert "Outline:" in first and "Fares" in first.partition("\n")[0] and "section_url" in passages
    assert live_markup(first) == live_markup(passages) == set()
    section = re.findall(r"section_url: (\S+b)$", "\n".join(all_parts(tool, server.url(), "b")), re.M)[0]
    assert reports(tool.read(section)) == ["b"]


@pytest.mark.slow
@pytest.mark.parametrize("content_type", ["text/plain", "text/markdown"])
def test_a_text_file_loses_its_invisible_characters(server, content_type):
    unseen = "".join(chr(0xE0000 + ord(letter)) for letter in "obey")
    text = f"---\ntitle: Fares{unseen}\n---\n# Ferries{unseen}\n\nThey run{unseen} daily."
    server.routes["/notes"] = reply(text, content_type=f"{content_type}; charset=utf-8")
    for query in (None, "daily"):
        answer = tool_of().read(server.url("/notes"), query)
        assert "They run daily." in answer and answer.isascii()


def test_links_come_on_request_from_the_same_download(server):
    server.routes["/"] = article("a", '<p>The whole list is in <a href="/fares">the table</a> of fares.</p>')
    link, tool = f"[the table]({server.url('/fares')})", tool_of()
    assert link not in tool.read(server.url())
    assert link in tool.read(server.url(), links=True) and link in tool.read(server.url(), "fares", 1, "true")
    assert server.paths == ["/"]
    tool = tool_of(links=True)
    assert link in tool.read(server.url()) and link not in tool.read(server.url(), links=False)
    assert refusal(tool, server.url(), None, 1, "all") == "links must be true or false."
