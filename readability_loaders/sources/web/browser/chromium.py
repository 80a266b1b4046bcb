"""One Chromium for a run, driven from its own thread, so that any thread or event loop may use it."""

import asyncio
import logging
import os
import shutil
import sys
import threading
from contextlib import suppress

import httpx
from playwright.async_api import Browser, Error, Playwright, async_playwright

from readability_loaders.sources.parallel import THREAD_NAME
from readability_loaders.sources.results import Assess, Cause, RawPage, Refusal
from readability_loaders.sources.web.browser.relay import Relay
from readability_loaders.sources.web.browser.tab import Snapshot, Tab
from readability_loaders.sources.web.browser.traffic import Traffic
from readability_loaders.sources.web.fetch import Check

_log = logging.getLogger("readability_loaders")

MOST_TABS = 4
_CLOSING_SECONDS = 10
_PROGRAMS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
_INSTALL = "Install it with `playwright install chromium` or `apt install chromium`, or pass browser_path."
_FLAGS = (
    # No name or address resolves, so whatever is not intercepted fails.
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--disable-quic",
    # WebRTC's UDP needs no resolver. The headless shell and the full browser spell this differently.
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--js-flags=--max-old-space-size=512",
    "--disable-gpu",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
)


class Chromium:
    def __init__(self, relay: Relay, assess: Assess) -> None:
        self._relay = relay
        self._assess = assess
        self._tabs = asyncio.Semaphore(min(MOST_TABS, relay.settings.concurrency))
        self._launching = asyncio.Lock()
        self._playwright: Playwright | None = None
        self._browser: Browser | None = None
        self._cannot_start = ""
        self._renderings: set[asyncio.Task[Snapshot]] = set()
        self._closing = asyncio.Event()
        self._loop = _new_loop()
        # After Ctrl-C, Playwright leaves failed futures behind, which asyncio would print.
        self._loop.set_exception_handler(lambda _, context: _log.debug("%s", context["message"]))
        self._thread = threading.Thread(target=self._run, name=THREAD_NAME, daemon=True)
        self._thread.start()

    def render(self, page: RawPage, url: httpx.URL, home: str | None, check: Check | None) -> Snapshot:
        """`page` came from `url`, and is not fetched again. `check` sees where its scripts navigate to."""
        traffic = Traffic(self._relay, page, url, home, check)
        return asyncio.run_coroutine_threadsafe(self._render(traffic), self._loop).result()

    def close(self) -> None:
        self._loop.call_soon_threadsafe(self._closing.set)
        if threading.current_thread() is not self._thread:
            self._thread.join(_CLOSING_SECONDS)

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve())

    async def _serve(self) -> None:
        await self._closing.wait()
        async with self._launching:
            for rendering in self._renderings:
                rendering.cancel()
            await asyncio.gather(*self._renderings, return_exceptions=True)
            # After Ctrl-C, Playwright's driver is gone already, and says so with a bare Exception.
            with suppress(Exception):
                if self._browser:
                    await self._browser.close()
            with suppress(Exception):
                if self._playwright:
                    await self._playwright.stop()

    async def _render(self, traffic: Traffic) -> Snapshot:
        if task := asyncio.current_task():
            self._renderings.add(task)
            task.add_done_callback(self._renderings.discard)
        async with self._tabs:
            try:
                return await Tab(self._relay, traffic, self._assess).render(await self._running())
            except Refusal:
                raise
            except Exception as error:  # one page's crash must not lose the others
                raise Refusal(Cause.BROWSER, f"The browser failed: {_first_line(error)}.") from None

    async def _running(self) -> Browser:
        """The browser, started again if it has died. After one failed start, it is not tried again."""
        async with self._launching:
            if self._cannot_start:
                raise Refusal(Cause.BROWSER, self._cannot_start)
            if not (self._browser and self._browser.is_connected()):
                self._playwright = self._playwright or await async_playwright().start()
                path = _find_program(self._relay.settings.browser_path, self._playwright)
                try:
                    self._browser = await _launch(self._playwright, path)
                except Error as error:
                    self._cannot_start = f"{path} did not start: {_first_line(error)}. {_INSTALL}"
                    raise Refusal(Cause.BROWSER, self._cannot_start) from None
            return self._browser


def _new_loop() -> asyncio.AbstractEventLoop:
    """A loop that can start Chromium. On Windows the selector loop, which Jupyter sets, cannot."""
    if sys.platform == "win32":
        return asyncio.ProactorEventLoop()
    return asyncio.new_event_loop()


def _find_program(setting: str | None, playwright: Playwright) -> str:
    names = [setting] if setting else [*_PROGRAMS, playwright.chromium.executable_path]
    if path := next(filter(None, map(shutil.which, names)), None):
        return path
    place = f"at browser_path={setting!r}" if setting else "on PATH"
    raise Refusal(Cause.BROWSER, f"Rendering needs Chromium, and there is none {place}. {_INSTALL}")


async def _launch(playwright: Playwright, path: str) -> Browser:
    async def launch(*, sandbox: bool) -> Browser:
        return await playwright.chromium.launch(
            executable_path=path,
            args=_FLAGS,
            ignore_default_args=["--disable-popup-blocking"],
            chromium_sandbox=sandbox,
        )

    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    if not is_root:
        try:
            return await launch(sandbox=True)
        except Error as error:
            if "sandbox" not in str(error).lower():
                raise
            _log.warning("Chromium's sandbox is not available on this system, so pages run without it.")
    return await launch(sandbox=False)


def _first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0].rstrip(".") or type(error).__name__
