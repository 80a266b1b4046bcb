"""Runs a `Converter` over pages in input order, here or in worker processes.

A worker is a fresh interpreter with a pipe of its own. It is never forked, and never imports the caller's
script. When one dies we know which page it held; a `multiprocessing` pool would lose every page in flight.
"""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import CancelledError
from contextlib import suppress
from functools import partial
from queue import SimpleQueue
from typing import Any, TypeAlias, TypeVar

from readability_loaders.errors import OptionError, ReadabilityError
from readability_loaders.loading.convert import Converter
from readability_loaders.sources.parallel import in_order
from readability_loaders.sources.results import Cause, Failure, RawPage

T = TypeVar("T")
Task: TypeAlias = tuple[RawPage, *tuple[Any, ...]]
"""The arguments of one of `Converter`'s methods."""

# Each worker has one core, on which numpy's thread pools would only compete.
_ONE_THREAD = {
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "VECLIB_MAXIMUM_THREADS": "1",
    "TOKENIZERS_PARALLELISM": "false",
}
_PIPE_ERRORS = (EOFError, OSError, ValueError, pickle.UnpicklingError)
_STARTS = 3


class _DiedStarting(Exception):
    """A worker died before it had a page, perhaps for lack of memory while several loaded the model."""


class Workers:
    """A pool of worker processes. With a count of 1, the work is done in this process."""

    def __init__(self, converter: Converter, count: int) -> None:
        self._converter = converter
        self._count = count
        self._all: list[_Worker] = []
        self._idle: SimpleQueue[_Worker] = SimpleQueue()
        self._working = count
        self._lock = threading.Lock()
        if count > 1:
            setup = _pickled(converter)
            for _ in range(count):
                self._all.append(_Worker(setup))
                self._idle.put(self._all[-1])

    def map(
        self, method: Callable[..., T], tasks: Iterable[Task | Failure]
    ) -> Generator[T | Failure, None, None]:
        """One result for each task, in order. A `Failure` among the tasks is passed on as it is."""
        if self._count == 1:
            return (task if isinstance(task, Failure) else method(self._converter, *task) for task in tasks)
        calls: Iterable[Any] = (
            task if isinstance(task, Failure) else partial(self._call, method, task) for task in tasks
        )
        return in_order(calls, self._count)

    def close(self) -> None:
        for worker in self._all:
            worker.close()

    def _call(self, method: Callable[..., T], task: Task) -> T | Failure:
        request = _pickled((method, task))
        while True:
            worker = self._idle.get()
            is_retired = False
            try:
                result: T | Failure = worker.call(request, task[0].source)
                return result
            except _DiedStarting as death:
                with self._lock:  # the others take over its pages, unless it is the last
                    is_retired = self._working > 1
                    self._working -= is_retired
                if not is_retired:
                    raise _cannot_start(str(death)) from None
            finally:
                if not is_retired:
                    self._idle.put(worker)


class _Worker:
    """One worker process, started on first use and again if it dies."""

    def __init__(self, setup: bytes) -> None:
        self._setup = setup
        self._process: subprocess.Popen[bytes] | None = None
        self._is_closed = False
        self._lock = threading.Lock()

    def call(self, request: bytes, source: str) -> Any:
        process = self._process
        if process is None or process.poll() is not None:
            process = self._start()
        try:
            return _exchange(process, request)
        except _PIPE_ERRORS:
            return Failure(source, Cause.WORKER_DIED, f"Its worker process {_fate(_stop(process))}.")

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            if self._process:
                _stop(self._process)

    def _start(self) -> "subprocess.Popen[bytes]":
        for _ in range(_STARTS):
            try:
                process = self._spawn()
            except OSError as error:
                fate = f"its process could not be created ({error.strerror or error})"
                continue
            try:
                problem = _exchange(process, self._setup)
            except _PIPE_ERRORS:
                fate = f"it {_fate(_stop(process))}"
                continue
            if problem:
                _stop(process)
                raise _cannot_start(problem)
            return process
        raise _DiedStarting(fate)

    def _spawn(self) -> "subprocess.Popen[bytes]":
        with self._lock:
            if self._is_closed:
                raise CancelledError
            if self._process:
                _stop(self._process)
            process = self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", "readability_loaders.loading.serve"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env={
                    **_ONE_THREAD,
                    **os.environ,
                    "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path)),
                },
                # Ctrl-C then reaches only the parent, which ends the workers.
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
        return process


def _cannot_start(problem: str) -> ReadabilityError:
    return ReadabilityError(f"A worker could not start: {problem}. Try workers=1.")


def _pickled(value: object) -> bytes:
    import cloudpickle  # unlike pickle, it takes a tokenizer that is a lambda or is defined in the script

    try:
        return bytes(cloudpickle.dumps(value))
    except (pickle.PicklingError, TypeError) as error:
        raise OptionError(
            f"With workers, the tokenizer, parsers, process and any metadata must be picklable: {error}."
        ) from None


def _exchange(process: "subprocess.Popen[bytes]", request: bytes) -> Any:
    assert process.stdin and process.stdout
    process.stdin.write(request)
    process.stdin.flush()
    return pickle.load(process.stdout)


def _stop(process: "subprocess.Popen[bytes]") -> int:
    process.kill()
    status = process.wait()
    for pipe in filter(None, (process.stdin, process.stdout)):
        with suppress(OSError):
            pipe.close()
    return status


def _fate(status: int) -> str:
    return f"was killed by signal {-status}" if status < 0 else f"exited with status {status}"
