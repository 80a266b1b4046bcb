"""robots.txt, fetched once for each origin and read as RFC 9309 says."""

import re
import threading
from typing import NamedTuple

import httpx
from protego import Protego

from readability_loaders.sources.results import Cause, Refusal
from readability_loaders.sources.web.client import PRODUCT_TOKEN
from readability_loaders.sources.web.fetch import LONGEST_WAIT, Fetcher

# The largest robots.txt. The RFC asks for 500 KiB, but some sites answer with their larger home page.
_MAX_BYTES = 5_000_000
_AGENT_LINE = re.compile(r"^[ \t]*user[- ]?agent[ \t:]+([\w.-]+).*", re.MULTILINE | re.IGNORECASE)
# The crawler's name in a User-Agent: its first word, or the one after "compatible;". "Mozilla" is none.
_CRAWLER_NAME = re.compile(r"compatible; *([\w.-]+)|^(?!mozilla\b|python-httpx\b)([\w.-]+)")


class _Rules(NamedTuple):
    file: Protego
    group: str


class Robots:
    def __init__(self, fetcher: Fetcher) -> None:
        self._fetcher = fetcher
        self._rules: dict[str, _Rules | Refusal] = {}
        self._locks: dict[str, threading.Lock] = {}

    def check(self, url: httpx.URL, home: str | None) -> None:
        rules = self._rules_for(url, home)
        if not rules.file.can_fetch(str(url), rules.group):
            message = "robots.txt disallows it. For a site of your own, pass respect_robots=False."
            raise Refusal(Cause.ROBOTS, message, skipped=True)

    def sitemaps(self, url: httpx.URL, home: str | None) -> list[str]:
        return list(self._rules_for(url, home).file.sitemaps)

    def _rules_for(self, url: httpx.URL, home: str | None) -> _Rules:
        origin = f"{url.scheme}://{url.netloc.decode('ascii')}"
        with self._locks.setdefault(origin, threading.Lock()):
            if origin not in self._rules:
                self._rules[origin] = self._fetch(origin, url.host, home)
        if isinstance(rules := self._rules[origin], Refusal):
            raise Refusal(rules.cause, str(rules))
        return rules

    def _fetch(self, origin: str, host: str, home: str | None) -> _Rules | Refusal:
        try:
            body = self._fetcher.get(f"{origin}/robots.txt", _MAX_BYTES, home=home).body
        except Refusal as refusal:
            if refusal.cause is Cause.PRIVATE_ADDRESS:
                return refusal
            if not _means_no_rules(refusal):
                return Refusal(
                    refusal.cause, f"robots.txt could not be read, so the site is closed. {refusal}"
                )
            body = b""
        # Without their versions, the groups for one crawler have one name, and Protego merges them.
        text = _AGENT_LINE.sub(r"User-agent: \1", "\n".join(body.decode("utf-8-sig", "replace").splitlines()))
        rules = _Rules(Protego.parse(text), _our_group(text, self._fetcher.user_agent))
        if self._fetcher.settings.respect_robots and (delay := rules.file.crawl_delay(rules.group)):
            self._fetcher.pace.slow_down(host, min(delay, LONGEST_WAIT))
        return rules


def _our_group(text: str, user_agent: str) -> str:
    """The robots.txt group to obey: the caller's crawler, us, or "*". Protego would match parts of names."""
    groups = {name.lower() for name in _AGENT_LINE.findall(text)}
    own = _CRAWLER_NAME.search(user_agent.lower())
    return next(
        (name for name in (own and (own[1] or own[2]), PRODUCT_TOKEN) if name and name in groups), "*"
    )


def _means_no_rules(refusal: Refusal) -> bool:
    status = refusal.status or 0
    is_absent = httpx.codes.is_client_error(status) and status != httpx.codes.TOO_MANY_REQUESTS
    return is_absent or refusal.cause is Cause.REDIRECTS
