"""What the browser may send, and to whom. Every address here is a loopback server of the test's own."""

import socket
from itertools import pairwise

import pytest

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
from tests.sources.server import redirect, reply

pytestmark = [pytest.mark.slow, needs_chromium]

RELAYED = {"/fetch", "/xhr", "/script", "/style", "/redirected", "/socket", "/worker", "/framed", "/events"}


def reaching_page(server, target):
    """Tries each of a browser's ways to `target`, and then shows its story."""
    socket_url = target.replace("http", "ws")
    install(server)
    server.routes |= {
        "/hop": redirect(f"{target}/redirected"),
        "/worker.js": script(f'fetch("{target}/worker"); new WebSocket("{socket_url}/worker-socket")'),
        "/shared.js": script(f'fetch("{target}/shared")'),
        "/frame": f'<script>fetch("{target}/framed"); new WebSocket("{socket_url}/socket")</script>',
    }
    markup = f"""<script async src="{target}/script"></script><link rel="stylesheet" href="{target}/style">
        <link rel="preconnect" href="{target}"><link rel="prefetch" href="{target}/prefetch">
        <img src="{target}/image"><video src="{target}/video"></video><object data="{target}/object"></object>
        <iframe src="/frame"></iframe><iframe src="{target}/frame"></iframe>
        <iframe sandbox="allow-scripts" srcdoc="<script>fetch('{target}/sandboxed')</script>"></iframe>
        <script type="speculationrules">{{"prefetch": [{{"urls": ["{target}/guess"]}}]}}</script>"""
    code = f"""const request = new XMLHttpRequest(); request.open("GET", "{target}/xhr"); request.send();
        new WebSocket("{socket_url}/socket"); new EventSource("{target}/events");
        new Worker("/worker.js"); new SharedWorker("/shared.js");
        navigator.sendBeacon("{target}/beacon"); open("{target}/popup");
        await Promise.allSettled([fetch("{target}/fetch"), fetch("/hop")]);
        setTimeout(() => show({story("a")}), 500);"""
    return shell(code, markup)


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost"])
def test_no_request_reaches_a_private_host(server, other, host, caplog):
    server.routes["/"] = reaching_page(server, other.url("", host))
    server.routes["/away"] = shell(f'location.assign("{other.url("/", host)}")')
    urls = [server.url(path, "site.test") for path in ("/", "/away")]
    record, failure = load(urls, allow_private=False, allow_hosts=["site.test"])
    assert other.connections == 0
    assert tells(record, "a")
    assert failure.cause == "private_address"
    assert "/redirected was refused" in caplog.text and "/socket was refused" in caplog.text


def test_allowed_requests_keep_the_pace_and_take_credentials_only_home(server, other):
    server.routes["/"] = reaching_page(server, other.url("", "other.test"))
    secrets = {"X-Key": "secret-1", "Cookie": "session=secret-2"}
    url = server.url("/?access_token=secret-3", "user:secret-4@site.test")
    (record,) = load(url, headers=secrets, requests_per_second=10)
    assert tells(record, "a") and "secret" not in str(record.metadata)

    assert set(other.paths) >= RELAYED
    assert not {"/image", "/video", "/frame", "/popup", "/beacon", "/prefetch"} & set(other.paths)
    for request in other.seen:
        assert "secret" not in str(request) and "authorization" not in request.headers
    for request in server.seen:
        assert request.headers["x-key"] == "secret-1" and "session=secret-2" in request.headers["cookie"]
        assert request.headers["authorization"].startswith("Basic ")
    for seen in (server.seen, other.seen):
        # Over several requests, since one that is late on its way shortens the gap after it.
        assert sum(b.time - a.time for a, b in pairwise(seen)) > 0.08 * (len(seen) - 2)


def test_another_site_cannot_use_the_credentials(server, other):
    install(other)
    home = server.url("", "site.test")
    server.routes["/"] = f'<script>location.assign("{other.url("/", "other.test")}")</script>'
    server.routes |= {"/data": data("a", Access_Control_Allow_Origin="*"), "/socket": web_socket(str)}
    other.routes["/"] = shell(f"""new WebSocket("{home.replace("http", "ws")}/socket");
        show(await (await fetch("{home}/data")).json())""")
    assert tells(load(home + "/", headers={"X-Key": "secret"})[0], "a")
    keyed = {request.path: "x-key" in request.headers for request in server.seen}
    assert keyed == {"/": True, "/data": False, "/socket": False}
    assert "secret" not in str(other.seen)


def test_a_page_cannot_read_another_origin_or_change_anything(server, other):
    install(server)
    other.routes["/private"] = data("private")
    server.routes["/"] = shell(f"""await fetch("/story", {{method: "DELETE"}}).catch(() => 0);
        show(await fetch("{other.url("/private")}").then(answer => answer.json(), () => ({story("a")})))""")
    assert tells(load(server.url())[0], "a")
    assert "/story" not in server.paths


def test_a_script_gets_the_cookies_that_are_meant_for_it(server):
    install(server)
    code = f"await fetch('/saw?' + document.cookie); show({story('a')})"
    server.routes["/"] = redirect("/page", Set_Cookie="session=1; HttpOnly")
    server.routes["/page"] = reply(shell(code), Set_Cookie="token=2")
    load(server.url("/", "site.test"))
    assert server.seen[-1].path == "/saw?token=2"
    assert sorted(server.seen[-1].headers["cookie"].split("; ")) == ["session=1", "token=2"]


def test_webrtc_sends_nothing(server):
    install(server)
    with socket.socket(type=socket.SOCK_DGRAM) as listener:
        listener.bind(("127.0.0.1", 0))
        listener.setblocking(False)
        servers = f'{{iceServers: [{{urls: "stun:127.0.0.1:{listener.getsockname()[1]}"}}]}}'
        server.routes["/"] = shell(f"""const peer = new RTCPeerConnection({servers});
            peer.createDataChannel("x"); await peer.setLocalDescription(); show({story("a")})""")
        assert tells(load(server.url())[0], "a")
        with pytest.raises(BlockingIOError):
            listener.recv(100)


def test_a_crawls_rules_hold_where_a_script_navigates(server, other):
    install(server, a=["/hidden", "/away"])
    server.routes |= {
        "/robots.txt": reply("User-agent: *\nDisallow: /closed", content_type="text/plain"),
        "/hidden": shell('location.assign("/closed")'),
        "/away": shell(f'location.assign("{other.url()}")'),
    }
    _, hidden, away = load(server.url("/a"), crawl_depth=1)
    assert (hidden.cause, away.cause) == ("robots", "off_site")
    assert "/closed" not in server.paths and other.connections == 0
