"""A page's WebSocket, whose handshake the fetcher makes like any other request."""

import asyncio
import base64
import os
from collections.abc import Callable
from contextlib import closing, suppress
from queue import SimpleQueue

import httpcore
import httpx
from playwright.async_api import WebSocketRoute
from wsproto import ConnectionType
from wsproto.connection import Connection
from wsproto.events import BytesMessage, CloseConnection, Ping, TextMessage

from readability_loaders.sources.parallel import Threads
from readability_loaders.sources.results import Refusal
from readability_loaders.sources.web.browser.relay import PageRequest, Relay
from readability_loaders.sources.web.browser.traffic import Traffic

# One thread reads and writes in turns, since a TLS socket cannot do both at once.
_TURN_SECONDS = 0.05
_BLOCK = 65_536
_ABNORMAL_CLOSURE = 1006


class PageSocket:
    def __init__(self, route: WebSocketRoute, relay: Relay, traffic: Traffic) -> None:
        self.answered = asyncio.Event()
        self._route = route
        self._relay = relay
        self._traffic = traffic
        self._outbox: SimpleQueue[str | bytes] = SimpleQueue()
        self._is_over = False

    async def serve(self) -> None:
        route, loop = self._route, asyncio.get_running_loop()
        route.on_message(lambda data: self._outbox.put(data))  # Playwright 1.60 takes no built-in method
        route.on_close(lambda *_: setattr(self, "_is_over", True))
        try:
            with suppress(Refusal, httpcore.NetworkError, httpcore.TimeoutException), Threads(1) as thread:
                response = await self._shake_hands()
                self.answered.set()
                pump = thread.submit(
                    lambda: self._pump(response, lambda data: loop.call_soon_threadsafe(route.send, data))
                )
                await asyncio.wrap_future(pump)
            await route.close(code=_ABNORMAL_CLOSURE)
        finally:
            self._is_over = True
            self.answered.set()

    async def _shake_hands(self) -> httpx.Response:
        url, page = "http" + self._route.url.removeprefix("ws"), self._traffic.url
        headers = {
            "origin": f"{page.scheme}://{page.netloc.decode()}",
            "sec-websocket-version": "13",
            "sec-websocket-key": base64.b64encode(os.urandom(16)).decode(),
        }
        if protocols := self._route.protocols:
            headers["sec-websocket-protocol"] = ", ".join(protocols)
        with self._traffic.request(url) as before_sending:
            request = PageRequest(url, self._traffic.home, before_sending, headers)
            return await self._traffic.on_thread(lambda: self._relay.upgrade(request))

    def _pump(self, response: httpx.Response, deliver: Callable[[str | bytes], object]) -> None:
        connection, timeout = Connection(ConnectionType.CLIENT), self._relay.settings.timeout
        parts: list[bytes | bytearray] = []
        with closing(response):
            stream = response.extensions["network_stream"]
            while not self._is_over:
                while not self._outbox.empty():
                    data = self._outbox.get()
                    self._traffic.spend(len(data))
                    message = TextMessage(data) if isinstance(data, str) else BytesMessage(data)
                    stream.write(connection.send(message), timeout)
                try:
                    received = stream.read(_BLOCK, _TURN_SECONDS)
                except httpcore.ReadTimeout:
                    continue
                self._traffic.spend(len(received))
                connection.receive_data(received or None)
                for event in connection.events():
                    if isinstance(event, CloseConnection):
                        return
                    if isinstance(event, Ping):
                        stream.write(connection.send(event.response()), timeout)
                    elif isinstance(event, TextMessage | BytesMessage):
                        parts.append(event.data.encode() if isinstance(event.data, str) else event.data)
                        if event.message_finished:
                            whole, parts = b"".join(parts), []
                            deliver(whole.decode() if isinstance(event, TextMessage) else whole)
