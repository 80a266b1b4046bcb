"""Fits the role model's lexicon: a softmax regression over hashed words for each of its tables."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from scipy import optimize, sparse, special

from readability_loaders.extraction.model.hashed_words import BUCKETS
from readability_loaders.extraction.model.prose import Prose
from readability_loaders.extraction.model.role_words import (
    LEARNT_ROLES,
    NEAR_LEVELS,
    ROLE_STEP,
    RoleLexicon,
    Steps,
    letter_runs,
)
from readability_loaders.extraction.page.arrays import Floats, Ints
from readability_loaders.roles import PROMOS
from readability_loaders.training.examples import Example
from readability_loaders.training.linear import sparse_rows
from readability_loaders.training.written import Written

_FEWEST_SITES = 2
"""A word gets a weight only if this many sites use it."""
_WRITTEN_WEIGHT = 2.5
"""The weight of a model-written text."""
_PENALTIES = {"words": 0.7, "names": 1.5, "letters": 2.0, "targets": 1.5}


@dataclass(frozen=True)
class RoleLexiconData:
    """One row for each labelled block. Built once, and fitted on any choice of folds."""

    matrices: dict[str, Any]
    roles: Ints
    weights: Floats
    folds: Ints
    sites: Ints

    @classmethod
    def of(cls, examples: Sequence[Example], written: Sequence[Written]) -> Self:
        pages = [example for example in examples if len(example.spelling.blocks) and not example.is_variant]
        parts = [*map(_page_matrices, pages), _written_matrices(written)]
        numbers: dict[str, int] = {}
        rows = [
            (
                page.roles[block],
                page.role_weights[block],
                page.fold,
                numbers.setdefault(page.site, len(numbers)),
            )
            for page in pages
            for block in page.spelling.blocks
        ]
        rows += [
            (text.role, _WRITTEN_WEIGHT, text.fold, site) for site, text in enumerate(written, len(numbers))
        ]
        roles, weights, folds, sites = map(np.array, zip(*rows, strict=True))
        matrices = {name: sparse.vstack([part[name] for part in parts], format="csr") for name in _PENALTIES}
        return cls(matrices, roles, weights, folds, sites)

    def fit(self, folds: Collection[int]) -> RoleLexicon:
        by_role = self.roles[:, None] == np.array(LEARNT_ROLES)
        is_promo = np.isin(self.roles, PROMOS)
        as_promo = np.stack([~is_promo, is_promo], axis=1)
        return RoleLexicon(
            words=_in_steps(self._regress("words", by_role, folds)),
            names=_in_steps(self._regress("names", by_role, folds)),
            letters=_in_steps(np.diff(self._regress("letters", as_promo, folds))[:, 0]),
            targets=_in_steps(np.diff(self._regress("targets", as_promo, folds))[:, 0]),
        )

    def _regress(self, name: str, wanted: Any, folds: Collection[int]) -> Floats:
        """Fits one table of log odds, of shape (hash buckets, columns of `wanted`)."""
        rows = np.flatnonzero(np.isin(self.folds, list(folds)) & (self.matrices[name].getnnz(axis=1) > 0))
        matrix, table = self.matrices[name][rows], np.zeros((BUCKETS, wanted.shape[1]))
        site_of_row = sparse.csr_matrix(
            (np.ones(len(rows), np.float32), (self.sites[rows], np.arange(len(rows)))),
            (self.sites.max() + 1, len(rows)),
        )
        known = np.flatnonzero((site_of_row @ matrix).getnnz(axis=0) >= _FEWEST_SITES)
        if len(known):
            table[known] = _softmax_regression(
                matrix[:, known], wanted[rows], self.weights[rows], _PENALTIES[name]
            )
        return table


def _softmax_regression(matrix: Any, wanted: Any, weights: Floats, penalty: float) -> Floats:
    """The intercept is fixed at each role's frequency, and is not returned: the trees learn it again."""
    transposed = matrix.T.tocsr()
    prior = np.log(weights @ wanted + 1)
    # Each word is scaled by the loss's curvature, so that common and rare words converge equally fast.
    scales = 1 / np.sqrt(transposed.multiply(transposed) @ weights / 12 + penalty)[:, None]
    shape = matrix.shape[1], wanted.shape[1]

    def loss(scaled: Floats) -> tuple[float, Floats]:
        values = scaled.reshape(shape) * scales
        logs = special.log_softmax(matrix @ values.astype(np.float32) + prior, axis=1)
        errors = (weights[:, None] * (np.exp(logs) - wanted)).astype(np.float32)
        total = penalty / 2 * (values * values).sum() - weights @ logs[wanted]
        return total, ((transposed @ errors + penalty * values) * scales).ravel()

    options = {"maxiter": 20, "maxcor": 4}
    result = optimize.minimize(loss, np.zeros(shape).ravel(), jac=True, method="L-BFGS-B", options=options)
    fitted: Floats = result.x.reshape(shape) * scales
    return fitted


def _in_steps(odds: Floats) -> Steps:
    steps: Steps = np.clip(np.round(odds / ROLE_STEP), -127, 127).astype(np.int8)
    return steps


def _page_matrices(example: Example) -> dict[str, Any]:
    evidence, (blocks, texts, targets) = example.evidence, example.spelling
    letters = letter_runs(texts)
    containers, by_container = evidence.containers, sparse_rows(evidence.names.container_words)
    levels = [containers.own, *containers.around[: NEAR_LEVELS - 1]]
    inline = sparse_rows(evidence.names.inline_words)[blocks]
    return {
        "words": sparse_rows(evidence.prose.phrases)[blocks],
        "names": sum((by_container[level[blocks]] for level in levels), inline),
        "letters": sparse_rows(letters),
        "targets": sparse_rows(targets),
    }


def _written_matrices(written: Iterable[Written]) -> dict[str, Any]:
    texts = [text.filled("", "") for text in written]
    nothing = sparse.csr_matrix((len(texts), BUCKETS), dtype=np.float32)
    phrases = Prose.of(texts, np.array([len(text) for text in texts]), []).phrases
    return {
        "words": sparse_rows(phrases),
        "letters": sparse_rows(letter_runs(texts)),
        "names": nothing,
        "targets": nothing,
    }
