"""Renders one page in a fresh profile, and returns its HTML once its scripts have finished."""

import asyncio
import base64
import logging
import math
import re
import time
from collections.abc import Coroutine
from contextlib import suppress
from dataclasses import replace
from importlib.resources import files
from typing import Any, NamedTuple

import httpx
from playwright.async_api import Browser, BrowserContext, CDPSession, Error, WebSocketRoute

from readability_loaders.sources.body import check_size
from readability_loaders.sources.results import Assess, Cause, Completeness, Refusal
from readability_loaders.sources.urls import is_web_url
from readability_loaders.sources.web.browser.relay import Relay
from readability_loaders.sources.web.browser.sockets import PageSocket
from readability_loaders.sources.web.browser.traffic import Traffic

_log = logging.getLogger("readability_loaders")

# Seconds without new text or answers after which a page is done. One that shows little may be on a timer.
QUIET = {
    Completeness.WHOLE: 0.5,
    Completeness.SHORT: 2.0,
    Completeness.PARTIAL: 4.0,
    Completeness.MISSING: 4.0,
}
# Seconds after which a page with text is no longer kept waiting for a request: it may be a long poll.
_PATIENCE = {Completeness.WHOLE: 5.0, Completeness.SHORT: 10.0}
_INTERVAL = 0.2
_CLOSING_SECONDS = 5
_SNAPSHOT = files(__package__).joinpath("snapshot.js").read_text("utf-8")
_TAG = re.compile(r"<[^<>]*>")
_DIGITS_AND_DOTS = re.compile(r"[\d.…]")
"""Clocks and "Loading..." change these for ever, so they do not count as new words."""
_NUMBER = re.compile(r"\d+")
_LONGEST_COUNT = 8.0
"""Seconds for which a number may count up after the last new word. One that goes on is a stopwatch."""


class Snapshot(NamedTuple):
    html: str
    url: str


class Tab:
    def __init__(self, relay: Relay, traffic: Traffic, assess: Assess) -> None:
        self._relay = relay
        self._traffic = traffic
        self._assess = assess
        self._frame = ""
        self._latest: Snapshot | None = None
        self._has_crashed = False
        self._tasks: set[asyncio.Task[None]] = set()

    async def render(self, browser: Browser) -> Snapshot:
        context = await browser.new_context(
            user_agent=self._relay.user_agent, service_workers="block", accept_downloads=False
        )
        timeout = self._relay.settings.timeout
        try:
            session = await self._open(context)
            with suppress(TimeoutError):
                async with asyncio.timeout(timeout):
                    await session.send("Page.navigate", {"url": str(self._traffic.url)})
                    return await self._settled(session)
        finally:
            self._traffic.close()
            for task in self._tasks:
                task.cancel()
            with suppress(Error, TimeoutError):
                await asyncio.wait_for(context.close(), _CLOSING_SECONDS)
        message = f"Its scripts did not finish within timeout={timeout:g} seconds."
        if self._latest is None:
            raise Refusal(Cause.TIMEOUT, message)
        body = await self._body(self._latest)
        self._check_failures(body)
        if body is Completeness.MISSING or (body is not Completeness.WHOLE and self._traffic.was_cut_off):
            raise Refusal(Cause.TIMEOUT, message)
        _log.warning("%s: %s It is read as it was by then.", self._traffic.page.source, message)
        return self._latest

    async def _open(self, context: BrowserContext) -> CDPSession:
        url = self._traffic.url
        for name, value in self._relay.script_cookies(url):
            with suppress(Error):
                await context.add_cookies([{"name": name, "value": value, "url": str(url.join("/"))}])
        await context.route_web_socket(re.compile(""), self._connect)
        page = await context.new_page()
        page.on("crash", lambda _: setattr(self, "_has_crashed", True))
        context.on("page", lambda popup: self._spawn(popup.close()))
        # Playwright's own routing neither shows redirects nor leaves cross-origin checks to the browser.
        session = await context.new_cdp_session(page)
        self._frame = (await session.send("Page.getFrameTree"))["frameTree"]["frame"]["id"]
        session.on("Fetch.requestPaused", lambda event: self._spawn(self._serve(session, event)))
        await session.send("Fetch.enable")
        return session

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        def forget(task: asyncio.Task[None]) -> None:
            self._tasks.discard(task)
            if not task.cancelled() and (error := task.exception()):  # mostly, the page no longer wants it
                _log.debug("%s: %r", self._traffic.page.source, error)

        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(forget)

    async def _connect(self, route: WebSocketRoute) -> None:
        socket = PageSocket(route, self._relay, self._traffic)
        self._spawn(socket.serve())
        await socket.answered.wait()  # the page's socket opens when this returns

    async def _serve(self, session: CDPSession, event: dict[str, Any]) -> None:
        is_top = event["frameId"] == self._frame
        response = await self._traffic.answer(event["request"], event["resourceType"], is_top=is_top)
        if response is None:
            # After any other reason, a navigation would replace the page with the browser's error page.
            await session.send(
                "Fetch.failRequest", {"requestId": event["requestId"], "errorReason": "Aborted"}
            )
            return
        answer = {
            "requestId": event["requestId"],
            "responseCode": response.status,
            "responsePhrase": httpx.codes.get_reason_phrase(response.status) or "Unknown",
            "responseHeaders": [{"name": name, "value": value} for name, value in response.headers],
            "body": base64.b64encode(response.body).decode(),
        }
        await session.send("Fetch.fulfillRequest", answer)

    async def _settled(self, session: CDPSession) -> Snapshot:
        """Waits until the words, the numbers and the requests have all come to rest."""
        words, body = "", None
        numbers: list[str] = []
        words_changed = numbers_changed = time.monotonic()
        while True:
            await asyncio.sleep(_INTERVAL)
            if (snapshot := await self._snapshot(session)) is None:
                continue
            self._latest, text, now = snapshot, _TAG.sub("", snapshot.html), time.monotonic()
            if (new_words := _DIGITS_AND_DOTS.sub("", text)) != words:
                words, words_changed, body = new_words, now, None
            if (new_numbers := _NUMBER.findall(text)) != numbers:
                numbers, numbers_changed = new_numbers, now
            quiet = now - max(words_changed, self._traffic.last_answer)
            is_counting = now - numbers_changed < QUIET[Completeness.WHOLE]
            if quiet < (_LONGEST_COUNT if is_counting else QUIET[Completeness.WHOLE]):
                continue
            body = body or await self._body(snapshot)
            if quiet >= QUIET[body] and not self._traffic.is_waiting(_PATIENCE.get(body, math.inf)):
                self._check_failures(body)
                if is_counting:
                    _log.warning("%s: A number on it was still changing.", self._traffic.page.source)
                return snapshot

    async def _snapshot(self, session: CDPSession) -> Snapshot | None:
        """The page's HTML, or None while it navigates. The page's scripts cannot reach the one run here."""
        limit = self._relay.max_bytes
        try:
            world = await session.send(
                "Page.createIsolatedWorld", {"frameId": self._frame, "worldName": "reader"}
            )
            call = {
                "functionDeclaration": _SNAPSHOT,
                "executionContextId": world["executionContextId"],
                "arguments": [{"value": limit}],
                "returnByValue": True,
            }
            found = (await session.send("Runtime.callFunctionOn", call))["result"].get("value")
        except Error as error:
            if self._has_crashed or "closed" in str(error):
                raise
            return None
        if not found or not is_web_url(found["url"]):
            return None
        check_size(found["length"], limit)
        return Snapshot(found["html"], found["url"])

    async def _body(self, snapshot: Snapshot) -> Completeness:
        page = replace(self._traffic.page, html=snapshot.html, charset=None)
        return await asyncio.to_thread(self._assess, page)

    def _check_failures(self, body: Completeness) -> None:
        """Raises if a failed request explains the lack of text, so that no error notice is loaded."""
        if body is Completeness.WHOLE:
            return
        if body is Completeness.MISSING and self._traffic.dead_end:
            raise self._traffic.dead_end
        for is_likely, refusal in sorted(self._traffic.failures, key=lambda failure: not failure[0]):
            if is_likely or body is Completeness.MISSING:
                raise refusal
