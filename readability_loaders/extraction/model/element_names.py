"""Reads tags, classes, ids and roles into columns by node and by container."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import count
from typing import Self

import numpy as np
from numpy.typing import NDArray

from readability_loaders.extraction.kernels import prefix_sums, spread_words
from readability_loaders.extraction.kernels.types import STEM
from readability_loaders.extraction.model import name_groups
from readability_loaders.extraction.model.containers import Containers
from readability_loaders.extraction.model.hashed_words import (
    Bag,
    Characters,
    Hashes,
    Words,
    bucket,
    name_words,
)
from readability_loaders.extraction.page.arrays import Ints, Page

Bits = NDArray[np.uint64]

GROUPS = [
    *(f"name_{group}" for group in name_groups.NAME_GROUPS),
    *(f"tag_{group}" for group in name_groups.TAG_GROUPS),
]
_LONGEST_NAME = 160
"""Characters of a class attribute that are read. Past them it is utility classes."""
_PART = 6
"""How many letters at each end of a long word, such as "mainfooter", are compared with listed words."""
_INLINE_SALT = 9
_ROLE_WORDS = {"contentinfo": "footer"}
"""Replacements for ARIA roles. Only a word's first letters are hashed, so this would read as "content"."""


@dataclass(frozen=True)
class ElementNames:
    tags: Sequence[str]
    """The page's distinct tags."""
    tag_of_node: Ints
    style_of_node: Ints
    """Equal for nodes with the same tag and the same first two words of class."""
    container_groups: NDArray[np.uint8]
    """By container and group in `GROUPS`: 1 if a member is in the group."""
    inline_groups: NDArray[np.uint8]
    """By block and group: 1 if an inline element of the block is."""
    container_words: Bag
    inline_words: Bag

    @classmethod
    def of(cls, page: Page, containers: Containers) -> Self:
        tags, tag_of_node = page.tag_names, page.tag_numbers
        inline_nodes, inline_blocks = _inline_nodes(page)
        nodes = np.concatenate([containers.members, inline_nodes])
        rows = np.concatenate([containers.of_member, inline_blocks + len(containers.tops)])
        names, name_of = _names(page, nodes.tolist())
        characters = Characters.of(names)
        words = name_words(characters)
        hashes = characters.hash(words.starts, words.sizes)

        name_bits = np.zeros(len(names), dtype=np.uint64)
        np.bitwise_or.at(name_bits, words.rows, _group_bits(characters, words, hashes))
        tag_bits = np.array([_tag_bits().get(tag, 0) for tag in tags], dtype=np.uint64)
        bits = np.zeros(len(containers.tops) + len(page.texts), dtype="<u8")
        np.bitwise_or.at(bits, rows, name_bits[name_of] | tag_bits[tag_of_node[nodes]])
        groups = np.unpackbits(
            bits.view(np.uint8).reshape(-1, 8), axis=1, count=len(GROUPS), bitorder="little"
        )

        bounds = prefix_sums(np.bincount(words.rows, minlength=len(names)))
        opening = np.arange(len(hashes)) - bounds[words.rows] < 3  # the tag, then two words
        styles = np.zeros(len(page.ends), dtype=np.int64)
        styles[nodes] = np.bincount(words.rows, hashes * opening, len(names))[name_of]
        split = len(containers.members)
        return cls(
            tags,
            tag_of_node,
            styles,
            groups[: len(containers.tops)],
            groups[len(containers.tops) :],
            _bag(containers.of_member, name_of[:split], bounds, bucket(hashes), len(containers.tops)),
            _bag(inline_blocks, name_of[split:], bounds, bucket(hashes, _INLINE_SALT), len(page.texts)),
        )

    def in_groups(self, groups: Mapping[str, str]) -> NDArray[np.bool_]:
        """By group and node: whether the node's tag is in the group."""
        table = np.zeros((len(groups), len(self.tags)), dtype=bool)
        places = {tag: place for place, tag in enumerate(self.tags)}
        for row, tags in enumerate(groups.values()):
            for tag in tags.split():
                if tag in places:
                    table[row, places[tag]] = True
        return table.take(self.tag_of_node, axis=1)


def _names(page: Page, nodes: list[int]) -> tuple[list[str], Ints]:
    """The distinct names of these nodes, and which one each has. A name is a tag, classes and an id."""
    tags, classes, ids = page.outline.tags, list(page.outline.classes), page.outline.ids
    for attribute in (page.roles, page.itemprops):
        for node, value in attribute.items():
            classes[node] += " " + _ROLE_WORDS.get(value, value)
    for node in page.tagged("html", "body").tolist():  # their classes describe the whole page
        classes[node] = ""
    places: dict[tuple[str, ...], int] = defaultdict(count().__next__)
    # `zip` reuses its tuple for a name that is known already, which spares the garbage collector.
    keys = zip(*(map(column.__getitem__, nodes) for column in (tags, classes, ids)), strict=True)
    name_of = np.fromiter(map(places.__getitem__, keys), np.int64, len(nodes))
    # The prefix keeps a tag apart from the same word in a class.
    return [f"x{tag} {names} {name}"[:_LONGEST_NAME] for tag, names, name in places], name_of


def _inline_nodes(page: Page) -> tuple[Ints, Ints]:
    """The inline elements directly around over a fifth of a block's text, and the block of each."""
    blocks = np.bincount(page.starts[1:], minlength=len(page.pieces))[: len(page.pieces)].cumsum()
    telling = (page.owners != page.nodes[blocks]) & (5 * page.piece_lengths > page.lengths[blocks])
    if "code" in page.kinds:  # a highlighter's "comment" or "tag" says nothing of the page
        telling &= np.array([kind != "code" for kind in page.kinds])[blocks]
    return page.owners[telling], blocks[telling]


def _bag(rows: Ints, names: Ints, bounds: Ints, buckets: Ints, size: int) -> Bag:
    return Bag(*spread_words(rows, names, bounds, buckets), size)


def _group_bits(characters: Characters, words: Words, hashes: Hashes) -> Bits:
    """By word: its groups. One that no group lists, such as "mainfooter", is known by its start or end."""
    bits = _look_up(_whole_words(), _whole_hashes(characters, words, hashes))
    long = np.flatnonzero((words.sizes > _PART) & (bits == 0))
    starts = np.concatenate([words.starts[long], words.starts[long] + words.sizes[long] - _PART])
    parts = _look_up(_word_parts(), characters.hash(starts, np.full(len(starts), _PART)))
    bits[long] = parts[: len(long)] | parts[len(long) :]
    return bits


def _whole_hashes(characters: Characters, words: Words, stems: Hashes) -> Hashes:
    """Longer hashes, which tell "content" from "contentinfo". `stems` cover only the first letters."""
    rests = characters.hash(words.starts + STEM, np.maximum(words.sizes - STEM, 0))
    return stems + rests * np.uint32(31)


def _look_up(table: tuple[Hashes, Bits], hashes: Hashes) -> Bits:
    known, bits = table
    places = known.searchsorted(hashes)
    found: Bits = bits.take(places, mode="clip") * (known.take(places, mode="clip") == hashes)
    return found


def _table(groups_of: Mapping[str, int]) -> tuple[Hashes, Bits]:
    """The words' hashes in order, and the bits of each one's groups."""
    characters = Characters.of(list(groups_of))
    words = name_words(characters)
    hashes = _whole_hashes(characters, words, characters.hash(words.starts, words.sizes))
    order = hashes.argsort()
    return hashes[order], np.array(list(groups_of.values()), dtype=np.uint64)[order]


@cache
def _groups_of_words() -> dict[str, int]:
    bits: dict[str, int] = defaultdict(int)
    for bit, group in enumerate(name_groups.NAME_GROUPS.values()):
        for word in group.split():
            bits[word] |= 1 << bit
    return bits


@cache
def _whole_words() -> tuple[Hashes, Bits]:
    listed = _groups_of_words()
    plurals = {word + "s": bits for word, bits in listed.items() if len(word) >= _PART}
    return _table(plurals | listed | dict.fromkeys(name_groups.LOOKALIKES, 1 << len(GROUPS)))


@cache
def _word_parts() -> tuple[Hashes, Bits]:
    listed = _groups_of_words()
    joined = name_groups.JOINED_WORDS
    return _table({part: listed[word] for word in joined for part in (word[:_PART], word[-_PART:])})


@cache
def _tag_bits() -> dict[str, int]:
    groups = enumerate(name_groups.TAG_GROUPS.values(), start=len(name_groups.NAME_GROUPS))
    return {tag: 1 << bit for bit, tags in groups for tag in tags.split()}
