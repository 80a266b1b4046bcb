import asyncio
import json
import sys
import threading
import time
from types import SimpleNamespace

import httpx
import pytest
from click.testing import CliRunner

from readability_loaders.cli import main
from readability_loaders.errors import OptionError
from readability_loaders.langchain import ReadabilityLoader
from readability_loaders.llamaindex import ReadabilityReader
from readability_loaders.loading import Job
from readability_loaders.sources.web.browser import chromium, tab, traffic
from tests.sources.browser.app import (
    data,
    install,
    load,
    needs_chromium,
    script,
    shell,
    story,
    tells,
    web_socket,
)
from tests.sources.helpers import QUICK
from tests.sources.pages import article, paragraph
from tests.sources.server import drip, redirect, reply

pytestmark = [pytest.mark.slow, needs_chromium]


@pytest.fixture
def launches(monkeypatch):
    browsers, launch = [], chromium._launch

    async def noted(*arguments):
        browsers.append(await launch(*arguments))
        return browsers[-1]

    monkeypatch.setattr(chromium, "_launch", noted)
    return browsers


def test_a_shell_has_no_content_unless_it_is_rendered(server):
    install(server, a=[])
    (failure,) = load(server.url("/a"), render="never")
    assert (failure.cause, failure.reason) == ("no_content", "app_shell")
    assert 'render="auto"' in failure.message
    server.seen.clear()

    (document,) = ReadabilityLoader(server.url("/a"), render="auto", **QUICK).load()
    assert document.page_content == "\n\n".join(paragraph("a", number) for number in range(4))
    assert (document.metadata["title"], document.metadata["source"]) == ("Story a", server.url("/a"))
    # The page once, and no image, font or icon.
    assert sorted(server.paths) == ["/a", "/api/a", "/app.css", "/app.js", "/view.js"]


def test_auto_starts_no_browser_for_a_page_with_its_text_and_always_does(server, launches):
    late = paragraph("a", 4)
    code = f'<script>document.getElementById("p").textContent = "{late}"</script>'
    server.routes["/"] = article("a", '<p id="p"></p>') + code
    assert late not in load(server.url())[0].text
    assert launches == []
    assert late in load(server.url(), render="always")[0].text


def test_a_crawl_follows_rendered_links_in_one_browser_that_ends_with_it(server, launches):
    install(server, a=["/b", "/static"], b=["/a", "/c"], c=[])
    server.routes["/static"] = article("static")
    records = load(server.url("/a"), crawl_depth=2)
    assert [record.metadata["title"] for record in records] == [
        f"Story {n}" for n in ("a", "b", "static", "c")
    ]
    assert server.paths.count("/app.js") == 1
    assert [browser.is_connected() for browser in launches] == [False]


def test_the_reader_renders_inside_a_running_loop_and_through_an_async_client(server):
    install(server, a=[])
    server.routes["/socket"] = web_socket(story)
    server.routes["/b"] = shell("""const socket = new WebSocket(`ws://${location.host}/socket`);
        socket.onopen = () => socket.send("b");
        socket.onmessage = event => show(JSON.parse(event.data));""")

    async def read():
        async with httpx.AsyncClient() as client:
            reader = ReadabilityReader(render="auto", client=client, **QUICK)
            return await reader.aload_data([server.url("/a"), server.url("/b")])

    first, second = asyncio.run(read())
    assert tells(first, "a") and tells(second, "b")


def test_the_command_line_renders(server):
    install(server, a=[])
    flags = [server.url("/a"), "--render", "auto", "--allow-private", "--browser-path", "chromium"]
    result = CliRunner().invoke(main, ["chunk", *flags], catch_exceptions=False)
    assert paragraph("a") in json.loads(result.stdout.splitlines()[0])["text"]
    assert "Report a part 0" in CliRunner().invoke(main, ["explain", *flags]).stdout


def test_the_ways_in_which_apps_bring_their_text(server, other):
    def posted(handler):
        data(handler.rfile.read(int(handler.headers["content-length"])).decode())(handler)

    def slow(name):
        return lambda handler: time.sleep(1.5) or data(name)(handler)

    install(server, moved=[])
    other.routes["/data"] = data("cors", Access_Control_Allow_Origin="*")
    server.routes |= {
        "/query": posted,
        "/slow.json": slow("slow"),
        "/poll?id=50000000003": slow("by-id"),
        "/socket": web_socket(story),
        "/old.json": redirect("/new.json"),
        "/new.json": data("redirect"),
        "/worker.json": data("worker"),
        "/worker.js": script('fetch("/worker.json").then(answer => answer.json()).then(postMessage)'),
        "/poll": "{}",
        "/endless": drip(b"HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\n\r\n"),
    }
    fetched = "show(await (await fetch({})).json())".format
    pages = {
        "post": fetched('"/query", {method: "POST", body: "post"}'),
        "slow": fetched('"/slow.json"'),
        "by-id": f"show({story('old')});"
        + 'for (const id of [1, 2]) await fetch("/poll?id=5000000000" + id);'
        + fetched('"/poll?id=50000000003"'),
        "cors": fetched(repr(other.url("/data"))),
        "redirect": fetched('"/old.json"'),
        "timer": f"setTimeout(() => show({story('timer')}), 600)",
        "worker": 'new Worker("/worker.js").onmessage = event => show(event.data)',
        "socket": """const socket = new WebSocket(`ws://${location.host}/socket`);
            socket.onopen = () => socket.send("socket");
            socket.onmessage = event => show(JSON.parse(event.data));""",
        "shadow": f'show({story("shadow")}, root.attachShadow({{mode: "open"}}))',
        "moved": 'location.replace("/moved")',
        "dialog": f'alert("Welcome"); show({story("dialog")})',
        "polling": f'show({story("polling")}); setInterval(() => fetch("/poll?" + Date.now()), 100)',
        "events": f'new EventSource("/endless"); show({story("events")})',
    }
    server.routes |= {f"/by/{name}": shell(code) for name, code in pages.items()}
    results = dict(zip(pages, load([server.url(f"/by/{name}") for name in pages]), strict=True))
    assert {name: result for name, result in results.items() if not tells(result, name)} == {}
    assert results["moved"].metadata["url"] == server.url("/moved")


def test_a_page_keeps_its_charset(server):
    install(server)
    page = shell(f"show({story('東京')})".replace(json.dumps("東京")[1:-1], "東京"))
    server.routes["/"] = reply(page.encode("shift_jis"), content_type="text/html; charset=shift_jis")
    assert tells(load(server.url())[0], "東京")


def test_an_app_whose_data_fails_is_a_failure_and_not_its_apology(server):
    install(server, a=[])
    server.routes |= {"/api/a": reply(status=503), "/gone": shell('location.replace("/nowhere")')}
    down, gone = load([server.url("/a"), server.url("/gone")])
    assert (down.cause, down.status, down.skipped) == ("http_status", None, False)
    assert "/api/a" in down.message and "503" in down.message
    assert (gone.cause, gone.status) == ("http_status", 404)


def test_a_page_past_a_limit_fails_alone(server, monkeypatch):
    monkeypatch.setattr(traffic, "MOST_REQUESTS", 12)
    install(server, a=[])
    server.routes |= {
        "/busy": shell("while (true);"),
        "/huge": shell('root.textContent = "word ".repeat(50_000)'),
        "/greedy": shell('for (let n = 0; n < 30; n++) await fetch("/view.js?" + n)'),
        "/round": shell("location.reload()"),
    }
    urls = [server.url(path) for path in ("/huge", "/greedy", "/round", "/a")]
    *failures, record = load(urls, max_bytes=100_000, max_redirects=2)
    assert [failure.cause for failure in failures] == ["too_large", "too_large", "redirects"]
    assert tells(record, "a")
    assert load(server.url("/busy"), timeout=1)[0].cause == "timeout"


def test_tabs_are_bounded(server, monkeypatch):
    monkeypatch.setattr(chromium, "MOST_TABS", 2)
    waiting, counts, lock = set(), [], threading.Lock()

    def held(handler):
        with lock:
            waiting.add(handler)
            counts.append(len(waiting))
        time.sleep(1)
        waiting.remove(handler)
        data("a")(handler)

    install(server, a=[])
    server.routes["/api/a"] = held
    assert all(tells(record, "a") for record in load([server.url(f"/a?{n}") for n in range(4)]))
    assert max(counts) <= 2


def test_a_missing_extra_or_browser_says_what_to_install_and_loses_no_static_page(server, monkeypatch):
    install(server, a=[])
    server.routes["/static"] = article("static")
    urls = [server.url("/a"), server.url("/static")]
    failure, record = load(urls, browser_path="/no/such/chromium")
    assert failure.cause == "browser" and "playwright install chromium" in failure.message
    assert tells(record, "static")
    monkeypatch.delitem(sys.modules, chromium.__name__)
    monkeypatch.setitem(sys.modules, "playwright.async_api", None)
    assert "pip install 'readability-loaders[browser]'" in load(urls)[0].message


@pytest.mark.parametrize("settings", [{"render": True}, {"render": "yes"}, {"browser_path": 3}])
def test_wrong_settings_are_refused_at_once(settings):
    with pytest.raises(OptionError, match=next(iter(settings))):
        Job(**settings)


def counting(last):
    """A page whose text is whole from the start, but for a number that goes up ten times a second."""
    code = f"""let count = 0;
        setInterval(() => document.getElementById("n").textContent = Math.min(++count, {last}), 100);"""
    return article(
        "a", '<p>The line has carried <span id="n">0</span> million people since it opened.</p>'
    ) + (f"<script>{code}</script>")


def test_a_number_that_counts_up_is_read_at_its_end(server, caplog):
    server.routes["/"] = counting(25)
    assert "carried 25 million" in load(server.url(), render="always")[0].text
    assert "still changing" not in caplog.text


def test_a_number_that_never_stops_is_read_with_a_warning(server, caplog, monkeypatch):
    monkeypatch.setattr(tab, "_LONGEST_COUNT", 2.0)
    server.routes["/"] = counting("Infinity")
    assert tells(load(server.url(), render="always")[0], "a")
    assert "still changing" in caplog.text


def test_it_renders_where_the_default_event_loop_starts_no_process(server, monkeypatch):
    """Stands in for Windows, where only the proactor loop can start one."""

    class SelectorLoop(asyncio.SelectorEventLoop):
        async def subprocess_exec(self, *_, **__):
            raise NotImplementedError

    monkeypatch.setattr(asyncio, "ProactorEventLoop", asyncio.SelectorEventLoop, raising=False)
    monkeypatch.setattr(asyncio, "new_event_loop", SelectorLoop)
    monkeypatch.setattr(chromium, "sys", SimpleNamespace(platform="win32"))
    install(server, a=[])
    assert tells(load(server.url("/a"))[0], "a")
