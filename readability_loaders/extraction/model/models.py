"""The two models. One finds where the content is, and the other says what each block in or near it is for."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from readability_loaders.extraction.model.context import CONTEXT_FEATURES, ContextInputs
from readability_loaders.extraction.model.evidence import Evidence
from readability_loaders.extraction.model.features import PAGE_FEATURES, PageInputs
from readability_loaders.extraction.model.lexicon import WORD_FEATURES, Lexicon, WordInputs
from readability_loaders.extraction.model.name_groups import PAGE_TYPES
from readability_loaders.extraction.model.role_words import ROLE_FEATURES, RoleInputs, RoleLexicon, Spelling
from readability_loaders.extraction.model.table import FeatureTable
from readability_loaders.extraction.model.trees import Forest, Matrix
from readability_loaders.extraction.model.version_1 import PROMO_WORD_FEATURES, RULE_FEATURES
from readability_loaders.extraction.page.arrays import Floats, Ints

FEATURE_GROUPS = frozenset(
    [*PAGE_FEATURES, *RULE_FEATURES, *WORD_FEATURES, *PROMO_WORD_FEATURES, *CONTEXT_FEATURES, *ROLE_FEATURES]
)

_SETTLED = 0.02
"""A block under this probability, as most menu links are, is not worth the second stage."""
_LIKELY = 0.5
_PAST_THE_CONTENT = 6
"""Blocks. This near to the content, a block may be a promo that belongs to it."""


@dataclass(frozen=True)
class ContentModel:
    lexicon: Lexicon
    first_stage: Forest
    """Judges each block by the page alone."""
    second_stage: Forest
    """Also sees what the first stage made of the other blocks."""


@dataclass(frozen=True)
class RoleModel:
    """Of the content model's weights it reads only word rarity, so either can be trained alone."""

    lexicon: RoleLexicon
    promos: Forest
    others: Forest
    """Finds bios and boilerplate."""


class RoleScores(NamedTuple):
    """Each array has one value for each block. A block that was not judged has the probabilities 0."""

    promo: Floats
    other: Floats
    """The probability of being a bio or boilerplate."""
    odds: Floats
    """By role in `LEARNT_ROLES` and block: log odds from its words and class names, to choose among roles."""


class Scores(NamedTuple):
    """Each array has one value for each block."""

    probabilities: Floats
    """Of being content."""
    cohesion: Floats
    """The share of its rarer words that the rest of the content has too."""
    forum_odds: float
    """Of the page: the log odds that it is a forum thread, less those of its likeliest type."""
    manual_odds: float
    """The same for a page of a manual."""
    roles: RoleScores | None
    sells: bool
    """Whether the page's likeliest type is a product, a collection of them or a service."""


@dataclass(frozen=True)
class Model:
    content: ContentModel
    roles: RoleModel | None
    """A file of format 1 has none."""

    def forests(self) -> Iterator[Forest]:
        yield from (self.content.first_stage, self.content.second_stage)
        if self.roles:
            yield from (self.roles.promos, self.roles.others)

    @cached_property
    def table(self) -> FeatureTable:
        return FeatureTable(name for forest in self.forests() for name in forest.names.tolist())

    @cached_property
    def _forests(self) -> list[Forest]:
        return [forest.reading_from(self.table.rows) for forest in self.forests()]

    def score(self, inputs: PageInputs) -> Scores:
        evidence, table = inputs.evidence, self.table
        first_stage, second_stage = self._forests[:2]
        matrix = table.matrix(len(evidence.sizes))
        words = WordInputs(evidence, self.content.lexicon)
        table.fill(matrix, {**PAGE_FEATURES, **RULE_FEATURES}, inputs)
        table.fill(matrix, {**WORD_FEATURES, **PROMO_WORD_FEATURES}, words)
        first = first_stage.probabilities(matrix)
        context = ContextInputs(evidence, words.term_rarities, first)
        table.fill(matrix, CONTEXT_FEATURES, context)
        probabilities, in_doubt = first.copy(), np.flatnonzero(first > _SETTLED)
        probabilities[in_doubt] = second_stage.probabilities(matrix, in_doubt)
        roles = None
        if self.roles:
            roles = self._score_roles(self.roles.lexicon, inputs, matrix, role_candidates(evidence, first))
        return Scores(
            probabilities,
            context.cohesion["own"],
            float(words.type_odds[PAGE_TYPES.index("forum")]),
            float(words.type_odds[PAGE_TYPES.index("documentation")]),
            roles,
            PAGE_TYPES[words.type_odds.argmax()] in ("product", "collection", "service"),
        )

    def _score_roles(
        self, lexicon: RoleLexicon, inputs: PageInputs, matrix: Matrix, blocks: Ints
    ) -> RoleScores:
        words = RoleInputs(
            inputs.evidence, lexicon, Spelling.of(inputs.page, inputs.metadata.base_url, blocks)
        )
        self.table.fill(matrix, ROLE_FEATURES, words)
        promo, other = np.zeros((2, matrix.shape[1]))
        promo[blocks], other[blocks] = (forest.probabilities(matrix, blocks) for forest in self._forests[2:])
        return RoleScores(promo, other, words.word_odds + words.name_odds / 2)


def role_candidates(evidence: Evidence, probabilities: Floats) -> Ints:
    """The blocks that the role model judges: those in or beside the content, but never code or tables."""
    is_near = probabilities > _SETTLED
    likely = np.flatnonzero(probabilities > _LIKELY)
    if len(likely):
        is_near[max(likely[0] - _PAST_THE_CONTENT, 0) : likely[-1] + 1 + _PAST_THE_CONTENT] = True
    return np.flatnonzero(is_near & ~evidence.is_kind("code", "table"))
