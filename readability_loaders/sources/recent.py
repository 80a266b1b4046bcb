"""A cache that forgets by age and by size."""

import threading
import time
from collections import OrderedDict
from collections.abc import Hashable
from typing import Generic, TypeVar

T = TypeVar("T")


class Recent(Generic[T]):
    """A thread-safe cache. Over `capacity`, it drops the least recently used values, but never the newest."""

    def __init__(self, seconds: float, capacity: int) -> None:
        self._seconds = seconds
        self._room = capacity
        self._entries: OrderedDict[Hashable, tuple[T, int, float]] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: Hashable) -> T | None:
        with self._lock:
            if key not in self._entries:
                return None
            self._entries.move_to_end(key)
            value, _, expiry = self._entries[key]
            return value if time.monotonic() < expiry else None

    def put(self, key: Hashable, value: T, size: int) -> None:
        with self._lock:
            if key in self._entries:
                self._room += self._entries.pop(key)[1]
            self._room -= size
            while self._room < 0 and self._entries:
                self._room += self._entries.popitem(last=False)[1][1]
            self._entries[key] = value, size, time.monotonic() + self._seconds
