"""Finds the blocks that hold a passage, as a person would type it or paste it from a browser."""

import unicodedata
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate

from readability_loaders.article import Block

_PLAIN = str.maketrans(
    {
        **dict.fromkeys("‘’‚ʼ", "'"),
        **dict.fromkeys("“”„«»", '"'),
        **dict.fromkeys("‐‒–—−", "-"),
        **dict.fromkeys("\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"),
    }
)


def search_key(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().translate(_PLAIN).split())


def find(blocks: Sequence[Block], passage: str) -> list[int]:
    """The indexes of the blocks that hold the passage, in order. It may run over several blocks."""
    wanted = search_key(passage)
    keys = [search_key(block.text) for block in blocks]
    ends = list(accumulate(len(key) + 1 for key in keys))
    text = " ".join(keys)
    found: dict[int, None] = {}
    start = text.find(wanted) if wanted else -1
    while start >= 0:
        end = start + len(wanted)
        found.update(dict.fromkeys(range(bisect_right(ends, start), bisect_right(ends, end - 1) + 1)))
        start = text.find(wanted, end)
    return list(found)
