"""What the role model has learnt about wording, class names and link targets, and the features from it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from readability_loaders.extraction.kernels import group_totals, hash_runs, nearest, neighbours, stack
from readability_loaders.extraction.model.columns import Features
from readability_loaders.extraction.model.evidence import Evidence
from readability_loaders.extraction.model.hashed_words import Bag, Characters, bucket, name_words
from readability_loaders.extraction.model.table import Groups
from readability_loaders.extraction.page.arrays import Floats, Ints, Page
from readability_loaders.roles import BIO, BOILERPLATE, CONTENT, PROMOS

LEARNT_ROLES = (CONTENT, *PROMOS, BIO, BOILERPLATE)
"""The columns of a table by role. Comments are known by their place, not by their words."""
ROLE_STEP = 1 / 16
NEAR_LEVELS = 3
"""The containers whose names count for a block: its own element, and two around it."""

_LONGEST_SAMPLE = 240
_LONGEST_TARGET = 120
_MOST_LINKS = 3
_GRAM = 5
_BLOCKS_AT_ONCE = 2_000
"""`letter_runs` needs 25 bytes for each character, so it gets only this many blocks at a time."""

Steps = NDArray[np.int8]


@dataclass(frozen=True)
class RoleLexicon:
    """Log odds by hashed word, in whole steps of `ROLE_STEP`."""

    words: Steps
    """By word or pair of words, and role in `LEARNT_ROLES`."""
    names: Steps
    """The same for the words of tags, classes and ids."""
    letters: Steps
    """By run of five letters: that its block is a promo. Unlike words, runs match across inflections."""
    targets: Steps
    """That a block is a promo if the address of one of its links has this word."""


class Spelling(NamedTuple):
    """The costly part of reading a block, which is done only for those that the role model judges."""

    blocks: Ints
    texts: Sequence[str]
    targets: Bag

    @classmethod
    def of(cls, page: Page, base_url: str | None, blocks: Ints) -> Self:
        characters = Characters.of(_link_targets(page, base_url, blocks))
        words = name_words(characters)
        targets = Bag(words.rows, bucket(characters.hash(words.starts, words.sizes)), len(blocks))
        return cls(blocks, [page.texts[block] for block in blocks.tolist()], targets)


def letter_runs(texts: Sequence[str]) -> Bag:
    """Every run of five characters near either end of each text, which is where a promo makes its call."""
    half = _LONGEST_SAMPLE // 2
    characters = Characters.of([t if len(t) <= _LONGEST_SAMPLE else t[:half] + t[-half:] for t in texts])
    rows, hashes = hash_runs(characters.folded, characters.stops, _GRAM)
    return Bag(rows, bucket(hashes), len(texts))


def _link_targets(page: Page, base_url: str | None, blocks: Ints) -> list[str]:
    """By block: its first links' addresses, with a made-up word for where each one leads."""
    links, firsts, stops = page.links_in(blocks, blocks + 1)
    host = (base_url or "").partition("//")[2].partition("/")[0].removeprefix("www.")
    targets = [""] * len(blocks)
    linked, nodes = np.flatnonzero(stops > firsts), links.tolist()
    for row, first, stop in zip(
        linked.tolist(), firsts[linked].tolist(), stops[linked].tolist(), strict=True
    ):
        for link in nodes[first : min(stop, first + _MOST_LINKS)]:
            href = page.attributes[link].get("href", "")[:_LONGEST_TARGET]
            authority, _, path = href.partition("//")[2].partition("/")
            if not authority:
                targets[row] += " xanchor" if href.startswith("#") else f" xsite {href}"
            else:
                targets[row] += (
                    f" xsite {path}" if host and authority.endswith(host) else f" xaway {authority} {path}"
                )
    return targets


@dataclass
class RoleInputs:
    """What these features are computed from, and the steps that several of them share."""

    evidence: Evidence
    lexicon: RoleLexicon
    spelling: Spelling

    @cached_property
    def word_odds(self) -> Floats:
        """By role in `LEARNT_ROLES` and block."""
        return self.evidence.prose.phrases.score_columns(self.lexicon.words) * ROLE_STEP

    @cached_property
    def name_odds(self) -> Floats:
        """By role in `LEARNT_ROLES` and block."""
        names, containers = self.evidence.names, self.evidence.containers
        by_container = names.container_words.score_columns(self.lexicon.names)
        odds: Floats = by_container.take(containers.own, axis=1)
        for around in containers.around[: NEAR_LEVELS - 1]:
            odds += by_container.take(around, axis=1)
        odds += names.inline_words.score_columns(self.lexicon.names)
        odds *= ROLE_STEP
        return odds


def _against_content(odds: Floats) -> Floats:
    """The log odds of a promo of any role, of a bio and of boilerplate, each against content."""
    promo = np.logaddexp.reduce(odds[1 : 1 + len(PROMOS)], axis=0)
    against: Floats = stack(promo, odds[-2], odds[-1]) - odds[0]
    return against


def _role_words(inputs: RoleInputs) -> Features:
    """How much like a promo the block reads, and so its neighbours, heading, section and containers."""
    evidence, odds = inputs.evidence, inputs.word_odds
    containers, against = evidence.containers, _against_content(odds)
    promo = against[0]
    weights = np.sqrt(evidence.sizes)
    weight, *totals = containers.totals(stack(weights, *(weights * against)))
    last_heading, _ = nearest(evidence.is_heading)
    sections = evidence.is_heading.cumsum()
    near = containers.around[:3]
    return {
        "own": against,
        "by_promo": (odds[1 : 1 + len(PROMOS)] - odds[0]).astype(np.float32),
        "neighbours": neighbours(promo, 2),
        "heading": np.where(last_heading < 0, 0, against[:, last_heading]),
        "section": group_totals(sections, weights * promo) / group_totals(sections, weights),
        "containers": (np.array(totals) / weight).astype(np.float32).take(near, axis=1),
        "edges": np.array([promo[containers.starts[near[:2]]], promo[containers.stops[near[:2]] - 1]]),
        "against_page": promo - totals[0][0] / weight[0],
    }


def _role_names(inputs: RoleInputs) -> Features:
    return {"own": _against_content(inputs.name_odds)}


def _spelling(inputs: RoleInputs) -> Features:
    spelling, lexicon = inputs.spelling, inputs.lexicon
    odds = np.zeros((2, len(inputs.evidence.sizes)))
    for start in range(0, len(spelling.blocks), _BLOCKS_AT_ONCE):
        part = slice(start, start + _BLOCKS_AT_ONCE)
        odds[0, spelling.blocks[part]] = letter_runs(spelling.texts[part]).score(lexicon.letters) * ROLE_STEP
    odds[1, spelling.blocks] = spelling.targets.score(lexicon.targets) * ROLE_STEP
    return {"letters": odds[0], "targets": odds[1]}


ROLE_FEATURES: Groups[RoleInputs] = {
    "role_words": _role_words,
    "role_names": _role_names,
    "spelling": _spelling,
}
