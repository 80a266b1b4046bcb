"""The two models. One finds where the content is, and the other says what each block in or near it is for."""

from collections.abc import Mapping
from dataclasses import dataclass, field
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
from readability_loaders.extraction.model.values import Values, values_for
from readability_loaders.extraction.model.version_1 import PROMO_WORD_FEATURES, RULE_FEATURES
from readability_loaders.extraction.page.arrays import Floats, Ints

FEATURE_GROUPS = frozenset(
    [*PAGE_FEATURES, *RULE_FEATURES, *WORD_FEATURES, *PROMO_WORD_FEATURES, *CONTEXT_FEATURES, *ROLE_FEATURES]
)

CATALOGUE_TYPES = ("product", "collection", "service", "listing")
_IS_CATALOGUE = np.isin(PAGE_TYPES, CATALOGUE_TYPES)
_SETTLED = 0.02
"""A block under this probability, as most menu links are, is not worth the second stage."""
_LIKELY = 0.5
_PAST_THE_CONTENT = 6
"""The role model also judges this many blocks before and after the content, where promos often stand."""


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
    odds: Matrix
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
    roles: RoleScores
    catalogue: float
    """The probability that the page is a product, a collection, a service or a listing, whose short lines
    and offers are facts.
    """


@dataclass(frozen=True)
class Model:
    content: ContentModel
    roles: RoleModel
    weights: Mapping[str, float] = field(default_factory=dict)
    """Of the judge's signals, by name. A signal that has none here gets its default."""

    def forests(self) -> tuple[Forest, ...]:
        return self.content.first_stage, self.content.second_stage, self.roles.promos, self.roles.others

    @cached_property
    def table(self) -> FeatureTable:
        return FeatureTable(name for forest in self.forests() for name in forest.names.tolist())

    @cached_property
    def _forests(self) -> list[Forest]:
        return [forest.reading_from(self.table.rows) for forest in self.forests()]

    def score(self, inputs: PageInputs) -> Scores:
        evidence, table = inputs.evidence, self.table
        first_stage, second_stage = self._forests[:2]
        values = values_for(len(table.names), len(evidence.sizes), self._forests)
        words = WordInputs(evidence, self.content.lexicon)
        table.fill(values, {**PAGE_FEATURES, **RULE_FEATURES}, inputs)
        table.fill(values, {**WORD_FEATURES, **PROMO_WORD_FEATURES}, words)
        probabilities = values.probabilities(first_stage, np.arange(len(evidence.sizes)))
        context = ContextInputs(evidence, words.term_rarities, probabilities)
        table.fill(values, CONTEXT_FEATURES, context)
        cohesion, type_odds = context.cohesion["own"], words.type_odds
        del context, words  # lowers the peak of memory on a huge page
        roles = self._score_roles(inputs, values, role_candidates(evidence, probabilities))
        in_doubt = np.flatnonzero(probabilities > _SETTLED)
        probabilities[in_doubt] = values.probabilities(second_stage, in_doubt)
        likelihoods = np.exp(type_odds)
        return Scores(
            probabilities,
            cohesion,
            float(type_odds[PAGE_TYPES.index("forum")]),
            float(type_odds[PAGE_TYPES.index("documentation")]),
            roles,
            float(likelihoods @ _IS_CATALOGUE / likelihoods.sum()),
        )

    def _score_roles(self, inputs: PageInputs, values: Values, blocks: Ints) -> RoleScores:
        spelling = Spelling.of(inputs.page, inputs.metadata.base_url, blocks)
        words = RoleInputs(inputs.evidence, self.roles.lexicon, spelling)
        self.table.fill(values, ROLE_FEATURES, words)
        promo, other = np.zeros((2, len(inputs.evidence.sizes)))
        promo[blocks], other[blocks] = (values.probabilities(forest, blocks) for forest in self._forests[2:])
        return RoleScores(promo, other, np.add(words.word_odds, words.name_odds / 2, dtype=np.float32))


def role_candidates(evidence: Evidence, probabilities: Floats) -> Ints:
    """The blocks that the role model judges: those in or beside the content, but never code or tables."""
    is_near = probabilities > _SETTLED
    likely = np.flatnonzero(probabilities > _LIKELY)
    if len(likely):
        is_near[max(likely[0] - _PAST_THE_CONTENT, 0) : likely[-1] + 1 + _PAST_THE_CONTENT] = True
    return np.flatnonzero(is_near & ~evidence.is_kind("code", "table"))
