"""Limits the rate of requests to each host."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import CancelledError
from dataclasses import dataclass, field
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime


@dataclass(slots=True)
class _Host:
    interval: float
    last_asked: float = float("-inf")
    held_until: float = float("-inf")
    refused_until: float = float("-inf")
    refusal: Callable[[], Exception] = Exception
    queue: threading.Lock = field(default_factory=threading.Lock)


class Pace:
    """A rate limiter that a run's threads share. Closing it cancels the threads that are waiting."""

    def __init__(self, requests_per_second: float | None) -> None:
        self._interval = 1 / requests_per_second if requests_per_second else 0.0
        self._hosts: dict[str, _Host] = {}
        self._closed = threading.Event()

    def wait_turn(self, name: str) -> None:
        host = self._host(name)
        with host.queue:
            delay = 0.0
            while delay >= 0:
                self.sleep(delay)
                if time.monotonic() < host.refused_until:
                    raise host.refusal()
                delay = max(host.last_asked + host.interval, host.held_until) - time.monotonic()
            host.last_asked = time.monotonic()

    def hold(self, name: str, seconds: float) -> None:
        """Delays all requests to the host, as a `Retry-After` asks."""
        host = self._host(name)
        host.held_until = max(host.held_until, time.monotonic() + seconds)

    def refuse(self, name: str, seconds: float, refusal: Callable[[], Exception]) -> None:
        """Makes every request to the host raise for a time that is too long to wait."""
        host = self._host(name)
        host.refusal = refusal
        host.refused_until = max(host.refused_until, time.monotonic() + seconds)

    def slow_down(self, name: str, interval: float) -> None:
        host = self._host(name)
        host.interval = max(host.interval, interval)

    def sleep(self, seconds: float) -> None:
        if self._closed.wait(seconds):
            raise CancelledError

    def close(self) -> None:
        self._closed.set()

    def _host(self, name: str) -> _Host:
        return self._hosts.setdefault(name, _Host(self._interval))


def seconds_to_wait(retry_after: str) -> float:
    """`Retry-After` is a number of seconds or a date. Anything else asks for no wait."""
    try:
        return max(0.0, float(retry_after))
    except ValueError:
        try:
            moment = parsedate_to_datetime(retry_after)
        except (ValueError, OverflowError):
            return 0.0
    return max(0.0, (moment.replace(tzinfo=moment.tzinfo or UTC) - datetime.now(UTC)).total_seconds())
