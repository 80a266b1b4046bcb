"""A client-rendered app: an empty shell, ES modules, a router, and text that comes only from an API."""

import json
import shutil

import pytest
from wsproto import ConnectionType, WSConnection
from wsproto.events import AcceptConnection, TextMessage

from readability_loaders.loading import Job
from readability_loaders.sources import Failure
from tests.sources.helpers import QUICK
from tests.sources.pages import paragraph
from tests.sources.server import reply

needs_chromium = pytest.mark.skipif(not shutil.which("chromium"), reason="Chromium is not on PATH")

SHELL = """<!doctype html><html lang="en"><head><title>Harbour</title>
<link rel="stylesheet" href="/app.css"><script type="module" src="/app.js"></script></head>
<body><noscript>Please enable JavaScript.</noscript><div id="root"></div></body></html>"""
ROUTER = """import { show } from "/view.js";
document.getElementById("root").textContent = "Loading…";
const answer = await fetch("/api" + location.pathname);
if (answer.ok) show(await answer.json());
else document.getElementById("root").innerHTML = "<p>We could not get that story for you just now.</p>";"""
VIEW = """const make = (tag, facts, ...children) => {
  const element = Object.assign(document.createElement(tag), facts);
  element.append(...children);
  return element;
};
export function show({ title, paragraphs, links }, root = document.getElementById("root")) {
  document.title = title;
  root.replaceChildren(
    make("nav", {}, ...links.map(href => make("a", { href }, href))),
    make("article", {}, make("h1", {}, title), make("img", { src: "/photo.png" }),
      ...paragraphs.map(text => make("p", {}, text))));
}"""
STYLE = "@font-face { font-family: own; src: url(/own.woff2) } body { font-family: own }"


def script(code, **headers):
    return reply(code, content_type="text/javascript", **headers)


def story(name, links=()):
    paragraphs = [paragraph(name, number) for number in range(4)]
    return json.dumps({"title": f"Story {name}", "paragraphs": paragraphs, "links": links})


def data(name, links=(), **headers):
    return reply(story(name, links), content_type="application/json", **headers)


def install(server, **stories):
    """Each story is at /NAME, and links to the paths given."""
    server.routes |= {
        "/app.js": script(ROUTER),
        "/view.js": script(VIEW),
        "/app.css": reply(STYLE, content_type="text/css"),
    }
    for name, links in stories.items():
        server.routes |= {f"/{name}": reply(SHELL, ETag='"shell"'), f"/api/{name}": data(name, links)}


def shell(code, body=""):
    """A page that runs `code`, which may call `show`. It needs `install`."""
    module = f'<script type="module">import {{ show }} from "/view.js";\n{code}</script>'
    return f'<!doctype html><title>Harbour</title><div id="root"></div>{body}{module}'


def web_socket(answer):
    """A route that answers a WebSocket's first message."""

    def serve(handler):
        handler.close_connection = True
        connection = WSConnection(ConnectionType.SERVER)
        headers = [(name.lower().encode(), value.encode()) for name, value in handler.headers.items()]
        connection.initiate_upgrade_connection(headers, handler.path)
        list(connection.events())
        handler.wfile.write(connection.send(AcceptConnection()))
        while received := handler.connection.recv(4096):
            connection.receive_data(received)
            for event in connection.events():
                if isinstance(event, TextMessage):
                    handler.wfile.write(connection.send(TextMessage(answer(event.data))))

    return serve


def load(sources, **settings):
    """For each page, its record or its failure."""
    results = Job(**{**QUICK, "render": "auto", **settings}).results(sources)
    return [result if isinstance(result, Failure) else result[0] for result in results]


def tells(result, name):
    return not isinstance(result, Failure) and all(paragraph(name, n) in result.text for n in range(4))
