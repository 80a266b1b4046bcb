"""Fits a whole model. Each stage learns from what the stage before says of pages that it has not seen."""

from collections.abc import Sequence

import numpy as np

from readability_loaders.learned.columns import stack
from readability_loaders.learned.context import context_features
from readability_loaders.learned.lexicon import Lexicon
from readability_loaders.learned.model import Model, probability
from readability_loaders.learned.trees import Forest, Matrix
from readability_loaders.training.boosting import fit_forest
from readability_loaders.training.examples import Example
from readability_loaders.training.linear import LexiconData
from readability_loaders.training.written import Written

Table = list[tuple[Example, Matrix]]

FIRST_LOOK = 150, 0.12
SECOND_LOOK = 500, 0.06
"""Trees, and their learning rate."""
_LIGHT = 0.025
"""Most blocks are menu links that weigh next to nothing. Under this weight, a sample stands for all."""


class Trainer:
    def __init__(self, examples: Sequence[Example], written: Sequence[Written], seed: int) -> None:
        self._examples = examples
        self._lexicon_data = LexiconData.of(examples, written)
        self._lexicons: dict[frozenset[int], Lexicon] = {}
        self._seed = seed

    def fit(self, folds: frozenset[int]) -> Model:
        """A model that has seen nothing of the other folds."""
        first, second = self.tables(folds)
        return Model(self._lexicon(folds), self.forest(first, *FIRST_LOOK), self.forest(second, *SECOND_LOOK))

    def tables(self, folds: frozenset[int]) -> tuple[Table, Table]:
        examples = [example for example in self._examples if example.fold in folds]
        lexicons = {fold: self._lexicon(folds - {fold}) for fold in folds}
        first = [
            (
                example,
                np.concatenate([example.matrix, stack(lexicons[example.fold].features(example.reading))]),
            )
            for example in examples
        ]
        forests = {
            fold: self.forest([row for row in first if row[0].fold != fold], *FIRST_LOOK)
            for fold in sorted(folds)
        }
        second = []
        for example, matrix in first:
            chances = probability(forests[example.fold].log_odds(matrix))
            context = context_features(example.reading, lexicons[example.fold], chances)
            second.append((example, np.concatenate([matrix, stack(context)])))
        return first, second

    def forest(self, table: Table, trees: int, rate: float) -> Forest:
        random = np.random.default_rng(self._seed)
        parts = [
            (matrix.T[rows], example.labels[rows], np.maximum(example.weights[rows], _LIGHT))
            for example, matrix in table
            for rows in [random.random(len(example.weights)) < example.weights / _LIGHT]
        ]
        rows, labels, weights = (np.concatenate(columns) for columns in zip(*parts, strict=True))
        return fit_forest(
            rows.T,
            labels,
            weights,
            trees=trees,
            rate=rate,
            seed=self._seed,
        )

    def _lexicon(self, folds: frozenset[int]) -> Lexicon:
        if folds not in self._lexicons:
            self._lexicons[folds] = self._lexicon_data.fit(folds)
        return self._lexicons[folds]
