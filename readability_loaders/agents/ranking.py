"""Ranks a page's passages for a query with BM25. It needs no model and no word list."""

import math
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence

import regex

_SATURATION = 1.2
"""BM25's k1, at its usual value."""
_LENGTH_WEIGHT = 0.75
"""BM25's b, at its usual value."""
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}ー"
_WORD = regex.compile(rf"([{_UNSPACED}]+)|[^\W{_UNSPACED}]+")
_NAME_PARTS = regex.compile(r"_+|(?<=\p{Ll})(?=\p{Lu})")
_ACCENTS = regex.compile(r"(?<=\p{Latin})\p{Mn}+")
_ENDING = regex.compile(r"(?<=...)(?:ies|ied|ing|ed|es|(?<!s)s|e|y)$")
_LINK_TARGET = regex.compile(r"\]\([^()\s]*\)")


def ranked(texts: Sequence[str], query: str) -> list[int]:
    """The indexes of the texts that share a term with the query, the best first."""
    wanted = set(_terms(query))
    counts = [Counter(_terms(_LINK_TARGET.sub("]", text))) for text in texts]
    mean_length = sum(count.total() for count in counts) / max(len(counts), 1) or 1
    holders = Counter(term for count in counts for term in count.keys() & wanted)
    rarity = {term: math.log(1 + (len(texts) - n + 0.5) / (n + 0.5)) for term, n in holders.items()}

    def score(count: Counter[str]) -> float:
        damping = _SATURATION * (1 - _LENGTH_WEIGHT + _LENGTH_WEIGHT * count.total() / mean_length)
        return math.fsum(
            rarity[term] * count[term] / (count[term] + damping) for term in count.keys() & wanted
        )

    scores = list(map(score, counts))
    return sorted((index for index, value in enumerate(scores) if value), key=lambda index: -scores[index])


def _terms(text: str) -> Iterator[str]:
    """The stems of words, and of the parts of names like `max_retries`. For Chinese and other scripts
    without spaces, each character and each pair of characters.
    """
    for match in _WORD.finditer(unicodedata.normalize("NFKC", text)):
        if run := match[1]:
            yield from run
            yield from (run[start : start + 2] for start in range(len(run) - 1))
        else:
            yield from map(_stem, {match[0], *filter(None, _NAME_PARTS.split(match[0]))})


def _stem(word: str) -> str:
    if not word.isascii():
        word = _ACCENTS.sub("", unicodedata.normalize("NFD", word))
    return _ENDING.sub("", word.casefold())
