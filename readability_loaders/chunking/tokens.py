"""Turns the `tokenizer` argument into a function that counts."""

import re
from collections.abc import Callable, Mapping, Sized
from functools import cache, partial
from numbers import Integral

from readability_loaders.errors import OptionError

Count = Callable[[str], int]
Tokenizer = str | Callable[[str], int | Sized]

# Known without importing tiktoken, which is asked only about other names: plug-ins can add encodings.
_ENCODINGS = ("cl100k_base", "o200k_base", "o200k_harmony", "p50k_base", "p50k_edit", "r50k_base", "gpt2")
# tiktoken panics on a run of about a million spaces, so such a run is counted in parts of this length.
_SAFE_RUN = 100_000
# These encodings split text into words before they merge bytes. No word spans a lone space or a line's
# start (but for a slash in o200k), so the counts on the two sides of one add up exactly.
_SPLIT_FIRST = ("cl100k_base", "o200k_base")
_CLEAN_BREAK = re.compile(r"(?<=\S) \S|(?<=\n) *+[^\s/]")
PROBES = ("Unbelievably, it's 12,345.67 km.", "def f(x):\n    return x ** 2", "東京のカフェ Größe Привет 🙂")
"""Tokenizers that count these alike are taken for the same one, in a cache key or a state file."""


def clean_break(tokenizer: Tokenizer) -> re.Pattern[str] | None:
    """A pattern for the places that no token spans, or None if they are not known for this tokenizer."""
    return _CLEAN_BREAK if tokenizer in _SPLIT_FIRST else None


def check_tokenizer(tokenizer: object) -> None:
    if callable(tokenizer) or tokenizer in _ENCODINGS:
        return
    import tiktoken

    if tokenizer not in tiktoken.list_encoding_names():
        raise OptionError(
            f"tokenizer must be a tiktoken encoding ({', '.join(_ENCODINGS)}) "
            f"or a function from a string to its number of tokens, not {tokenizer!r}"
        )


def counter(tokenizer: Tokenizer) -> Count:
    return _encoding_counter(tokenizer) if isinstance(tokenizer, str) else partial(_count_with, tokenizer)


def _count_with(tokenizer: Callable[[str], object], text: str) -> int:
    result = tokenizer(text)
    if isinstance(result, int | Integral):
        return int(result)
    if isinstance(result, Mapping):  # What a Hugging Face tokenizer returns.
        result = result.get("input_ids")
    if isinstance(result, Sized) and not isinstance(result, str):
        return len(result)
    raise OptionError(f"tokenizer must return a whole number or the tokens, not {type(result).__name__}")


@cache
def _encoding_counter(name: str) -> Count:
    from readability_loaders.chunking.encodings import load_encoding

    # Unlike `encode`, this takes "<|endoftext|>" in a page for the text that it is.
    encode = load_encoding(name).encode_ordinary

    def count(text: str) -> int:
        if len(text) < _SAFE_RUN:
            return len(encode(text))
        cuts = [
            cut
            for run in re.finditer(r"\s{100,}", text)
            for cut in range(run.start() + _SAFE_RUN, run.end(), _SAFE_RUN)
        ]
        return sum(len(encode(text[a:b])) for a, b in zip([0, *cuts], [*cuts, len(text)], strict=True))

    return count
