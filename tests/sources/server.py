"""A real HTTP server on loopback, and a resolver that knows only the names that a test gives it."""

import os
import socket
import threading
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

import pytest


class Seen(NamedTuple):
    path: str
    headers: dict
    time: float


def reply(body=b"", status=200, content_type="text/html", **headers):
    """A route. Header names are spelt with underscores."""
    body = body.encode() if isinstance(body, str) else body

    def send(handler):
        handler.send_response(status)
        for name, value in {"Content_Type": content_type, "Content_Length": len(body), **headers}.items():
            if value is not None:
                handler.send_header(name.replace("_", "-"), str(value))
        handler.end_headers()
        handler.wfile.write(body)

    return send


def redirect(location, **headers):
    return reply(status=302, Location=location, **headers)


def in_turn(*routes):
    """Each request gets the next route, and the last one stays."""
    remaining = list(routes)
    return lambda handler: (remaining.pop(0) if len(remaining) > 1 else remaining[0])(handler)


def drip(start):
    """Sends `start`, then a byte now and then for as long as the client listens."""

    def send(handler):
        handler.close_connection = True
        handler.wfile.write(start)
        while not handler.server.stopped.wait(0.05):
            handler.wfile.write(b"a")

    return send


def cut_off(start):
    def send(handler):
        handler.close_connection = True
        handler.wfile.write(start)

    return send


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        headers = {name.lower(): value for name, value in self.headers.items()}
        self.server.seen.append(Seen(self.path, headers, time.monotonic()))
        routes = self.server.routes
        route = routes.get(self.path, routes.get(self.path.partition("?")[0], reply("Not here", 404)))
        (route if callable(route) else reply(route))(self)

    do_POST = do_DELETE = do_OPTIONS = do_GET

    def handle(self):
        self.server.connections += 1
        with suppress(OSError):
            super().handle()

    def log_message(self, *_):
        pass


class Server(ThreadingHTTPServer):
    """`routes` maps a path to a page's HTML, or to a function of the request handler."""

    request_queue_size = 64

    def __init__(self, tls=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.scheme = "https" if tls else "http"
        self.routes = {}
        self.seen = []
        self.connections = 0
        self.stopped = threading.Event()

    def url(self, path="/", host="127.0.0.1"):
        return f"{self.scheme}://{host}:{self.server_port}{path}"

    @property
    def paths(self):
        return [request.path for request in self.seen]


@contextmanager
def serving(tls=None):
    with Server(tls) as running:
        threading.Thread(target=running.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield running
        finally:
            running.stopped.set()
            running.shutdown()


@pytest.fixture
def names(monkeypatch):
    """Maps a host to its address, or to a list that gives one address for each look-up."""
    known = dict.fromkeys(("127.0.0.1", "localhost", "site.test", "www.site.test", "other.test"), "127.0.0.1")

    def resolve(host, port, *_, **__):
        answer = known.get(host.decode() if isinstance(host, bytes) else host)
        if answer is None:
            raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")
        address = answer.pop(0) if isinstance(answer, list) else answer
        return [(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP, "", (address, port))]

    monkeypatch.setattr(socket, "getaddrinfo", resolve)
    for variable in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(variable)
    monkeypatch.setenv("no_proxy", "nothing.test")  # so that the system's proxy settings are not consulted
    return known


@pytest.fixture
def server(names):
    with serving() as running:
        yield running
