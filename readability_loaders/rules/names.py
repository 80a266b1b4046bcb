"""What an element's class and id say about it."""

import re
from functools import cache, lru_cache

from readability_loaders.rules import vocabulary

# Pages of one site share most of their names.
_remember = lru_cache(maxsize=8192)


@cache
def _any_of(words: str) -> re.Pattern[str]:
    return re.compile("|".join(map(re.escape, words.split())))


@_remember
def unlikely_word(names: str) -> str:
    """The word that marks these names as page furniture, or ""."""
    found = _any_of(vocabulary.UNLIKELY_WORDS).search(names.lower())
    return found[0] if found else ""


@_remember
def is_rescued(names: str) -> bool:
    return bool(_any_of(vocabulary.RESCUING_WORDS).search(names.lower()))


@_remember
def leaning(names: str) -> int:
    """1 for names that speak of content, -1 for those that speak against it, 0 for both or neither."""
    names = names.lower()
    against = _any_of(vocabulary.NEGATIVE_WORDS).search(names) or vocabulary.NEGATIVE_NAME in names.split()
    return bool(_any_of(vocabulary.POSITIVE_WORDS).search(names)) - bool(against)


@_remember
def is_share_widget(names: str) -> bool:
    names = names.lower()
    return "share" in names and not set(re.split("[^a-z0-9]", names)).isdisjoint(
        vocabulary.SHARE_WORDS.split()
    )
