"""What each element's tag, class, id and role say about it, whatever its text."""

import re
from functools import cache
from itertools import repeat

import numpy as np

from readability_loaders.extraction.page.arrays import Ints, Mask, Page
from readability_loaders.extraction.page.class_names import WordSearch, class_and_id
from readability_loaders.extraction.readability import word_lists
from readability_loaders.extraction.readability.word_lists import TagGroups

_GROUP_BITS = (1 << np.arange(len(word_lists.TAGS))).astype(np.uint32)[:, None]
_GROUPS_OF_TAG: dict[str, int] = {}
for _index, _group in enumerate(word_lists.TAGS):
    for _tag in _group.split():
        _GROUPS_OF_TAG[_tag] = _GROUPS_OF_TAG.get(_tag, 0) | 1 << _index

# Bits for the words in a class or id. Each unlikely word has its own, so that a reason can name it.
_POSITIVE, _NEGATIVE, _RESCUING, _SHARE, _FIRST_UNLIKELY = 1, 2, 4, 8, 16
_UNLIKELY_WORDS = word_lists.UNLIKELY_WORDS.split()
_LEANINGS = np.array([0, 1, -1, 0])

_NEAR = 4
"""Some rules spare an element that has a `table`, `code` or `figure` among this many ancestors."""


class Markup:
    """Facts about tags and names, in arrays with a value for each node."""

    def __init__(self, page: Page) -> None:
        self._page = page
        outline, size = page.outline, len(page.ends)
        groups = np.fromiter(map(_GROUPS_OF_TAG.get, outline.tags, repeat(0)), np.uint32, size)
        self.tags: TagGroups[Mask] = TagGroups(*((groups & _GROUP_BITS) != 0))
        words = _word_search()([*outline.classes, *outline.ids])
        leanings = _LEANINGS[words & (_POSITIVE | _NEGATIVE)]
        self.leanings: Ints = leanings[:size] + leanings[size:]
        """From -2 to 2. The class and the id each add 1 if they suggest content, or -1 if boilerplate."""
        self._words: Ints = words[:size] | words[size:]

    def is_near(self, nodes: Ints, ancestors: Mask) -> Mask:
        """For each of `nodes`, whether one of `ancestors` is closely around it."""
        near = np.zeros(len(nodes), dtype=np.bool_)
        if ancestors.any():
            for _ in range(_NEAR):
                nodes = self._page.parents[nodes]
                near |= ancestors[nodes]
        return near

    def with_unlikely_name(self) -> Ints:
        tags, words = self.tags, self._words
        named = ((words >= _FIRST_UNLIKELY) & (words & _RESCUING == 0) & ~(tags.root | tags.a)).nonzero()[0]
        # In a table or in code, "header" and "comment" describe the content.
        unsheltered: Ints = named[~self.is_near(named, tags.table | tags.code)]
        return unsheltered

    def unlikely_word(self, node: int) -> str:
        return _UNLIKELY_WORDS[int(self._words[node]).bit_length() - _FIRST_UNLIKELY.bit_length()]

    def with_unlikely_role(self) -> Ints:
        nodes = [node for node, role in self._page.roles.items() if role in word_lists.UNLIKELY_ROLES]
        return np.array(nodes, dtype=np.int64)

    def with_share_name(self, among: Mask) -> list[int]:
        words = set(word_lists.SHARE_WORDS.split())
        return [
            node
            for node in (among & (self._words & _SHARE > 0)).nonzero()[0].tolist()
            if words.intersection(re.split("[^a-z0-9]", class_and_id(self._page, node)))
        ]


@cache
def _word_search() -> WordSearch:
    lists = {
        _POSITIVE: word_lists.POSITIVE_WORDS.split(),
        _NEGATIVE: [*word_lists.NEGATIVE_WORDS.split(), f" {word_lists.NEGATIVE_NAME} "],
        _RESCUING: word_lists.RESCUING_WORDS.split(),
        _SHARE: word_lists.SHARE_WORDS.split(),
        **{_FIRST_UNLIKELY << index: [word] for index, word in enumerate(_UNLIKELY_WORDS)},
    }
    return WordSearch((word, bit) for bit, words in lists.items() for word in words)
