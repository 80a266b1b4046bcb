"""Fits the content model's lexicon: a logistic regression over hashed words for each of its tables."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np
from scipy import optimize, sparse

from readability_loaders.extraction.model.hashed_words import BUCKETS, Bag
from readability_loaders.extraction.model.lexicon import TYPE_STEP, Lexicon, Weights
from readability_loaders.extraction.model.model_file import model_at
from readability_loaders.extraction.model.name_groups import PAGE_TYPES
from readability_loaders.extraction.page.arrays import Floats, Ints
from readability_loaders.training.examples import Example

_FEWEST_SITES = 3
"""A word gets a weight only if this many sites use it. A rarer word would only identify its sites."""
_FEWEST_SITES_FOR_TYPE = 6
"""How many sites must use a word for it to count towards a page's type."""
_SMALL_PAGE_BLOCKS = 50
"""A page with at most this many blocks counts as small."""
_WEIGHT_STEP = 1 / 32
"""Weights are rounded to multiples of this, so that the model file compresses well."""


class _SparseRows(NamedTuple):
    matrix: Any
    labels: Floats
    weights: Floats
    fold: int


class _Problem:
    """The rows of one logistic regression, in one part for each site."""

    def __init__(self, parts: Iterable[_SparseRows], penalty: float, fewest: int = _FEWEST_SITES) -> None:
        self._parts = [part for part in parts if len(part.labels)]
        self._penalty = penalty
        self._fewest = fewest

    def fit(self, folds: Collection[int]) -> Weights:
        parts = [part for part in self._parts if part.fold in folds]
        table = np.zeros(BUCKETS, dtype=np.float32)
        if not parts:
            return table
        sources = np.bincount(
            np.concatenate([np.unique(part.matrix.indices) for part in parts]), minlength=BUCKETS
        )
        known = np.flatnonzero(sources >= self._fewest)
        matrix = sparse.vstack([part.matrix for part in parts], format="csr")[:, known]
        labels = np.concatenate([part.labels for part in parts])
        weights = np.concatenate([part.weights for part in parts])
        table[known] = (
            np.round(_regress(matrix, labels, weights, self._penalty) / _WEIGHT_STEP) * _WEIGHT_STEP
        )
        return table


@dataclass(frozen=True)
class LexiconData:
    """The lexicon's training rows. They are built once, and can be fitted on any choice of folds."""

    content: _Problem
    names: _Problem
    page_types: list[_Problem]
    vocabularies: list[tuple[int, Ints]]

    @classmethod
    def of(cls, examples: Sequence[Example]) -> Self:
        sites: dict[str, list[Example]] = {}
        # The corpora have no small pages, so the types of small pages are learnt from variants.
        small: dict[str, list[Example]] = {}
        for example in examples:
            if not example.is_variant and example.weights.any():
                sites.setdefault(example.site, []).append(example)
            elif example.is_variant and example.page_type and len(example.labels) <= _SMALL_PAGE_BLOCKS:
                small.setdefault(example.site, []).append(example)
        pages = [example for site in sites.values() for example in site]
        typed = [
            (
                site,
                sparse.vstack([sparse_rows(example.evidence.page_words) for example in site], format="csr"),
            )
            for site in [*sites.values(), *small.values()]
            if all(example.page_type for example in site)
        ]
        return cls(
            _Problem((_joined(map(_content_rows, site)) for site in sites.values()), 0.02),
            _Problem((_joined(map(_name_rows, site)) for site in sites.values()), 0.1),
            [
                _Problem((_type_rows(*site, kind) for site in typed), 0.05, _FEWEST_SITES_FOR_TYPE)
                for kind in PAGE_TYPES
            ],
            [(example.fold, example.evidence.prose.term_buckets) for example in pages],
        )

    def fit(self, folds: Collection[int]) -> Lexicon:
        vocabularies = [terms for fold, terms in self.vocabularies if fold in folds]
        pages = np.bincount(np.concatenate([np.zeros(0, np.int64), *vocabularies]), minlength=BUCKETS)
        floor = 1 + len(vocabularies) / 200  # hashed words collide, so very small counts are noise
        rarity = np.log((len(vocabularies) + 2) / np.maximum(pages, floor)) / np.log(
            (len(vocabularies) + 2) / floor
        )
        types = np.stack([problem.fit(folds) for problem in self.page_types], axis=1)
        if not types.any():  # no page is labelled with a type, so use the shipped model's table
            types = model_at(None).content.lexicon.page_types * TYPE_STEP
        return Lexicon(
            self.content.fit(folds),
            self.names.fit(folds),
            np.clip(np.round(types / TYPE_STEP), -127, 127).astype(np.int8),
            (np.round(rarity * 16) / 16).astype(np.float32),
        )


def _regress(matrix: Any, labels: Floats, weights: Floats, penalty: float) -> Floats:
    transposed = matrix.T.tocsr()
    # Each word is scaled by the loss's curvature, so that common and rare words converge equally fast.
    scales = 1 / np.sqrt(transposed.multiply(transposed) @ weights / 8 + penalty)

    def loss(scaled: Floats) -> tuple[float, Floats]:
        values = scaled * scales
        odds = matrix @ values
        errors = (np.tanh(odds / 2) + 1) / 2 - labels
        total = (weights * (np.logaddexp(0, odds) - labels * odds)).sum() + penalty / 2 * (
            values * values
        ).sum()
        return total, (transposed @ (weights * errors) + penalty * values) * scales

    result = optimize.minimize(
        loss, np.zeros(len(scales)), jac=True, method="L-BFGS-B", options={"maxiter": 30}
    )
    fitted: Floats = result.x * scales
    return fitted


def sparse_rows(bag: Bag) -> Any:
    return sparse.csr_matrix(
        (bag.scales[bag.rows].astype(np.float32), (bag.rows, bag.buckets)), (bag.size, BUCKETS)
    )


def _chosen(matrix: Any, labels: Floats, weights: Floats, fold: int) -> _SparseRows:
    rows = np.flatnonzero(weights)
    return _SparseRows(matrix[rows], labels[rows], weights[rows], fold)


def _joined(pages: Iterable[_SparseRows]) -> _SparseRows:
    """Joins the rows of one site's pages. Its n pages weigh as much as sqrt(n) pages of different sites."""
    matrices, labels, weights, folds = zip(*pages, strict=True)
    matrix = sparse.vstack(matrices, format="csr")
    return _SparseRows(
        matrix, np.concatenate(labels), np.concatenate(weights) / np.sqrt(len(folds)), folds[0]
    )


def _content_rows(example: Example) -> _SparseRows:
    evidence = example.evidence
    matrix = sparse_rows(evidence.prose.phrases) + sparse_rows(evidence.names.inline_words)
    return _chosen(matrix, example.labels, example.weights, example.fold)


def _name_rows(example: Example) -> _SparseRows:
    evidence = example.evidence
    content, weight = evidence.containers.totals(
        np.array([example.labels * example.weights, example.weights])
    )
    weight = np.where(weight > 1e-9, weight, 0)
    labels = np.clip(content / np.maximum(weight, 1e-9), 0, 1)
    return _chosen(sparse_rows(evidence.names.container_words), labels, np.minimum(weight, 0.3), example.fold)


def _type_rows(site: Sequence[Example], matrix: Any, page_type: str) -> _SparseRows:
    labels = np.array([float(example.page_type == page_type) for example in site])
    return _SparseRows(matrix, labels, np.full(len(site), len(site) ** -0.5), site[0].fold)
