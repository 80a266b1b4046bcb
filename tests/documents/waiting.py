"""Shows, without a clock, that work is not running on the event loop."""

import asyncio
import threading

from tests.documents.pages import words


class OffLoopCounter:
    """A tokenizer that notes each thread in which it is called."""

    def __init__(self):
        self.threads = set()

    def __call__(self, text):
        self.threads.add(threading.get_ident())
        return words(text)

    def run(self, work):
        """The awaitable's result, having checked that it counted tokens, and never in the loop's thread."""

        async def main():
            self.threads.clear()
            return await work()

        result = asyncio.run(main())
        assert self.threads
        assert threading.get_ident() not in self.threads
        return result
