"""A worker process: it reads a `Converter`, then answers calls on it until its parent goes."""

import os
import pickle
import sys
from contextlib import suppress
from typing import BinaryIO

import cloudpickle


def _send(replies: BinaryIO, value: object) -> None:
    replies.write(cloudpickle.dumps(value))
    replies.flush()


def _serve(requests: BinaryIO, replies: BinaryIO) -> None:
    try:
        converter = pickle.load(requests)
        converter.warm_up()
    except Exception as error:
        _send(replies, f"{type(error).__name__}: {error}".rstrip("."))
        return
    _send(replies, None)
    while True:
        method, arguments = pickle.load(requests)
        _send(replies, method(converter, *arguments))


def _main() -> None:
    # Whatever a tokenizer prints must not land among the replies.
    pipe = os.dup(1)
    os.dup2(2, 1)
    with suppress(EOFError, BrokenPipeError, pickle.UnpicklingError), open(pipe, "wb") as replies:
        _serve(sys.stdin.buffer, replies)


if __name__ == "__main__":
    _main()
