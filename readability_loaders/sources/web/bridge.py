"""Lets the fetching threads use a caller's `httpx.AsyncClient`, on the loop that it belongs to."""

import asyncio
from collections.abc import AsyncIterable, Awaitable, Iterator
from typing import Any, TypeVar, cast

import httpx

T = TypeVar("T")


def blocking_client(client: httpx.AsyncClient, loop: asyncio.AbstractEventLoop) -> httpx.Client:
    """A sync client with the async one's credentials, so that the same rules decide which host gets them."""
    return httpx.Client(
        transport=_Transport(client, loop),
        headers=client.headers,
        params=client.params,
        cookies=client.cookies,
        auth=client.auth,
        trust_env=False,
    )


def _wait(awaitable: Awaitable[T], loop: asyncio.AbstractEventLoop) -> T:
    async def run() -> T:
        return await awaitable

    return asyncio.run_coroutine_threadsafe(run(), loop).result()


class _Transport(httpx.BaseTransport):
    def __init__(self, client: httpx.AsyncClient, loop: asyncio.AbstractEventLoop) -> None:
        self._client = client
        self._loop = loop

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        request.extensions["trace"] = request.extensions["guard"].atrace
        response = _wait(
            self._client.send(request, auth=None, stream=True, follow_redirects=False), self._loop
        )
        return httpx.Response(
            response.status_code,
            headers=response.headers,
            stream=_Body(response, self._loop),
            extensions={"network_stream": _Socket(response.extensions.get("network_stream"), self._loop)},
        )


class _Socket:
    """The connection itself, which a WebSocket takes over after its handshake."""

    def __init__(self, stream: Any, loop: asyncio.AbstractEventLoop) -> None:
        self._stream = stream
        self._loop = loop

    def read(self, max_bytes: int, timeout: float) -> bytes:
        return cast(bytes, _wait(self._stream.read(max_bytes, timeout), self._loop))

    def write(self, data: bytes, timeout: float) -> None:
        _wait(self._stream.write(data, timeout), self._loop)


class _Body(httpx.SyncByteStream):
    def __init__(self, response: httpx.Response, loop: asyncio.AbstractEventLoop) -> None:
        self._response = response
        self._loop = loop

    def __iter__(self) -> Iterator[bytes]:
        blocks = aiter(cast(AsyncIterable[bytes], self._response.stream))
        while (block := _wait(anext(blocks, None), self._loop)) is not None:
            yield block

    def close(self) -> None:
        if not self._loop.is_closed():
            _wait(self._response.aclose(), self._loop)
