"""Work on several threads, with results in input order and a bounded number waiting."""

import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future
from queue import SimpleQueue
from typing import Any, Self, TypeVar

T = TypeVar("T")

THREAD_NAME = "readability-loaders"
# Tasks queued per thread. With fewer, one slow page would leave the other threads idle.
_AHEAD = 4


class Threads:
    """An executor on daemon threads. The standard one would hold up Ctrl-C until a slow server answers."""

    def __init__(self, count: int) -> None:
        self._count = count
        self._started = 0
        self._tasks: SimpleQueue[tuple[Future[Any], Callable[[], Any]] | None] = SimpleQueue()

    def submit(self, task: Callable[[], T]) -> Future[T]:
        future: Future[T] = Future()
        self._tasks.put((future, task))
        if self._started < self._count:
            self._started += 1
            threading.Thread(target=self._serve, name=THREAD_NAME, daemon=True).start()
        return future

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        """Lets the threads end after the tasks that are not cancelled, and does not wait for them."""
        for _thread in range(self._started):
            self._tasks.put(None)

    def _serve(self) -> None:
        for future, task in iter(self._tasks.get, None):
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(task())
                except BaseException as error:
                    future.set_exception(error)


def in_order(tasks: Iterable[T | Callable[[], T]], threads: int) -> Generator[T, None, None]:
    """Calls the callables concurrently; any other item is its own result."""
    waiting: deque[T | Future[T]] = deque()
    with Threads(threads) as pool:
        try:
            for task in tasks:
                waiting.append(pool.submit(task) if callable(task) else task)
                while waiting and (len(waiting) >= threads * _AHEAD or _is_ready(waiting[0])):
                    yield _result(waiting.popleft())
            while waiting:
                yield _result(waiting.popleft())
        finally:
            for entry in waiting:
                if isinstance(entry, Future):
                    entry.cancel()


def _is_ready(entry: object) -> bool:
    return not isinstance(entry, Future) or entry.done()


def _result(entry: T | Future[T]) -> T:
    return entry.result() if isinstance(entry, Future) else entry
