"""Fits the content model and the role model.

Each stage is fitted on the previous stage's scores for sites which that stage was not trained on.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from readability_loaders.extraction.model.context import CONTEXT_FEATURES, ContextInputs
from readability_loaders.extraction.model.lexicon import WORD_FEATURES, Lexicon, WordInputs
from readability_loaders.extraction.model.models import ContentModel, RoleModel, role_candidates
from readability_loaders.extraction.model.role_words import ROLE_FEATURES, RoleInputs
from readability_loaders.extraction.model.table import all_features
from readability_loaders.extraction.model.trees import Forest, Matrix
from readability_loaders.extraction.page.arrays import Floats, Ints
from readability_loaders.roles import BIO, BOILERPLATE, PROMOS
from readability_loaders.training.boosting import Boosting, Rows, fit_forest
from readability_loaders.training.examples import Example
from readability_loaders.training.linear import LexiconData
from readability_loaders.training.role_lexicon import RoleLexiconData
from readability_loaders.training.written import Written

Folds = frozenset[int]

FIRST_STAGE = Boosting(trees=120, rate=0.15)
SECOND_STAGE = Boosting(trees=200, rate=0.1)
PROMO_TREES = Boosting(trees=220, rate=0.11, penalty=20, offset=0.3, random_splits=True)
"""The offset makes up for the blocks that are presumed to be content, which make promos seem too rare."""
OTHER_TREES = Boosting(trees=80, rate=0.2, penalty=20)

_CONTENT_SAMPLING_WEIGHT = 0.03
"""Blocks that weigh less than this, as most do, are sampled for the content model, to save time."""
_ROLE_SAMPLING_WEIGHT = 0.7
"""Blocks that weigh less than this are sampled for the role model."""
_UNLIKELY_PROBABILITY = 0.1
"""A block with a lower probability of content is dropped whatever its role."""
_UNLIKELY_WEIGHT = 0.25
"""A factor on the role model's weight for a block under `_UNLIKELY_PROBABILITY`."""
_CONTENT_ONLY_FEATURES = ("wording.", "name_odds.")
"""Features whose scale differs from one content model to the next, so the role model must not use them."""


class Staged(NamedTuple):
    """An example with the features that one stage of a model sees."""

    example: Example
    names: Sequence[str]
    matrix: Matrix

    def plus(self, names: Sequence[str], matrix: Matrix) -> "Staged":
        return Staged(self.example, [*self.names, *names], np.concatenate([self.matrix, matrix]))


class Trainer:
    def __init__(self, examples: Sequence[Example], written: Sequence[Written], seed: int) -> None:
        self._examples = examples
        self._seed = seed
        self.lexicon = cache(LexiconData.of(examples).fit)
        self.role_lexicon = cache(RoleLexiconData.of(examples, written).fit)

    def fit(
        self, folds: Folds, content: ContentModel | None, roles: RoleModel | None
    ) -> tuple[ContentModel, RoleModel]:
        """Fits whichever model is not given, using only the examples in these folds."""
        examples = [example for example in self._examples if example.fold in folds]
        first_rows: list[Rows] = []
        if content:
            stages = dict.fromkeys(folds, (content.lexicon, content.first_stage))
        else:
            lexicons = {fold: self.lexicon(folds - {fold}) for fold in folds}
            first_rows = self._content_rows(_with_words(e, lexicons[e.fold]) for e in examples)
            stages = {fold: (lexicons[fold], self._first_stage_without(fold, first_rows)) for fold in folds}
        second_rows, role_rows = [], []
        for staged, probabilities in with_context(examples, stages):
            second_rows += self._content_rows([staged])
            if not roles and len(staged.example.spelling.blocks):
                role_rows.append(self.role_rows(staged, probabilities, folds))
        content = content or ContentModel(
            self.lexicon(folds),
            fit_forest(first_rows, FIRST_STAGE, self._seed),
            fit_forest(second_rows, SECOND_STAGE, self._seed),
        )
        roles = roles or RoleModel(
            self.role_lexicon(folds),
            self.role_forest(role_rows, PROMOS, PROMO_TREES),
            self.role_forest(role_rows, (BIO, BOILERPLATE), OTHER_TREES),
        )
        return content, roles

    def role_rows(self, staged: Staged, probabilities: Floats, folds: Folds) -> Rows:
        example = staged.example
        inputs = RoleInputs(example.evidence, self.role_lexicon(folds - {example.fold}), example.spelling)
        staged = staged.plus(*all_features(ROLE_FEATURES, inputs))
        weights, blocks = np.zeros(len(probabilities)), role_candidates(example.evidence, probabilities)
        weights[blocks] = (
            example.role_weights * np.where(probabilities < _UNLIKELY_PROBABILITY, _UNLIKELY_WEIGHT, 1)
        )[blocks]
        return self._sampled(staged, example.roles, weights, _ROLE_SAMPLING_WEIGHT)

    def role_forest(self, rows: Sequence[Rows], roles: Sequence[int], boosting: Boosting) -> Forest:
        marked = [part._replace(labels=np.isin(part.labels, roles).astype(float)) for part in rows]
        return fit_forest(marked, boosting, self._seed, without=_CONTENT_ONLY_FEATURES)

    def _first_stage_without(self, fold: int, rows: Sequence[Rows]) -> Forest:
        return fit_forest([part for part in rows if part.fold != fold], FIRST_STAGE, self._seed)

    def _content_rows(self, pages: Iterable[Staged]) -> list[Rows]:
        return [
            self._sampled(s, s.example.labels, s.example.weights, _CONTENT_SAMPLING_WEIGHT) for s in pages
        ]

    def _sampled(self, staged: Staged, labels: Floats | Ints, weights: Floats, light: float) -> Rows:
        """Takes each block under the weight `light` with a chance in proportion to its weight, and then
        counts it as `light`. Heavier blocks are all taken.
        """
        draws = np.random.default_rng([self._seed, len(weights), int(weights.sum() * 1e6)]).random(
            len(weights)
        )
        blocks = np.flatnonzero(draws < weights / light)
        names, values = _shared(tuple(staged.names)), staged.matrix.T[blocks]
        weights = np.maximum(weights[blocks], light)
        return Rows(names, values, labels[blocks].astype(float), weights, staged.example.fold)


def with_context(
    examples: Iterable[Example], stages: dict[int, tuple[Lexicon, Forest]]
) -> Iterator[tuple[Staged, Floats]]:
    """Each example with the second stage's features added, and the first stage's probabilities for it.

    `stages` has the lexicon and the first stage to use for each fold.
    """
    forests: dict[int, Forest] = {}
    for example in examples:
        lexicon, forest = stages[example.fold]
        staged = _with_words(example, lexicon)
        if example.fold not in forests:
            forests[example.fold] = forest.reading_from({name: row for row, name in enumerate(staged.names)})
        probabilities = forests[example.fold].probabilities(staged.matrix)
        rarities = WordInputs(example.evidence, lexicon).term_rarities
        context = ContextInputs(example.evidence, rarities, probabilities)
        yield staged.plus(*all_features(CONTEXT_FEATURES, context)), probabilities


def _with_words(example: Example, lexicon: Lexicon) -> Staged:
    words = all_features(WORD_FEATURES, WordInputs(example.evidence, lexicon))
    return Staged(example, example.names, example.matrix).plus(*words)


@cache
def _shared(names: tuple[str, ...]) -> tuple[str, ...]:
    """Interns a tuple of feature names, so that all pages share one copy."""
    return names
