"""Fits the weights of the judge's signals. Each page is scored by models that never saw its site."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import numpy as np
from scipy import optimize, special

from readability_loaders.errors import ReadabilityError
from readability_loaders.extraction.judge.signals import SIGNALS, columns_of
from readability_loaders.extraction.judge.signals.scored_page import ScoredPage
from readability_loaders.extraction.model.models import CATALOGUE_TYPES, Model
from readability_loaders.extraction.page.arrays import Floats
from readability_loaders.extraction.parse import parse
from readability_loaders.roles import BIO, CONTENT, is_promo
from readability_loaders.training.block_labels import PageLabels
from readability_loaders.training.corpora import Sample, fold_of
from readability_loaders.training.examples import Targets, study, targets_of


class Costs(NamedTuple):
    loss: float
    """The cost of dropping content, as a multiple of the cost of keeping as much boilerplate."""
    promo: float
    """The extra cost of keeping a promo or a bio. For scale, all of a page's content weighs about 1."""


COSTS = Costs(loss=2.0, promo=0.12)
CATALOGUE_COSTS = Costs(loss=9.0, promo=0.02)
"""The costs on products, services and listings, where a reader may ask about nearly any line."""
LABELLED_COST = 0.02
"""The extra cost of dropping a block whose role is labelled as content."""
_PENALTY = 2.0
"""How strongly a weight is held to its default, which matters for the signals that few pages have."""


class SignalRows(NamedTuple):
    """The labelled blocks of one page."""

    columns: Floats
    """Signal values, of shape (signals, blocks), in the order of `SIGNALS`."""
    as_content: Floats
    """What it costs to drop each block."""
    as_other: Floats
    """What it costs to keep each block."""
    fold: int


def signal_rows(
    samples: Sequence[Sample], labels: Sequence[PageLabels], by_fold: Sequence[Model], seed: int
) -> list[SignalRows]:
    rows = []
    for sample, given in zip(samples, labels, strict=True):
        try:
            studied = study(parse(sample.html), sample.url)
        except ReadabilityError:
            continue  # `read_examples` has already reported this page
        if studied.page.texts:
            fold = fold_of(sample.site)
            page = ScoredPage(studied.inputs, by_fold[fold].score(studied.inputs))
            targets = targets_of(sample, studied, given, Random(f"{seed} {sample.id}"))
            rows.append(rows_of(page, targets, sample.page_type, fold))
    return rows


def rows_of(page: ScoredPage, targets: Targets, page_type: str | None, fold: int) -> SignalRows:
    found, nothing = dict(columns_of(page)), np.zeros(len(targets.labels))
    columns = np.array([found.get(name, nothing) for name in SIGNALS], dtype=np.float64)
    is_labelled = targets.role_weights >= 1
    is_a_promo = is_labelled & is_promo(targets.roles)
    is_a_bio = is_labelled & (targets.roles == BIO)
    labels = np.where(is_a_promo | is_a_bio, 0, targets.labels)
    loss_cost, promo_cost = CATALOGUE_COSTS if page_type in CATALOGUE_TYPES else COSTS
    as_content = loss_cost * targets.weights * labels
    as_content += LABELLED_COST * (is_labelled & (targets.roles == CONTENT))
    as_other = targets.weights * (1 - labels) + promo_cost * (is_a_promo | is_a_bio)
    # Reference texts include many promos, so a likely promo is left out unless its role is labelled.
    is_unknown = ~is_labelled & (page.promo_odds > -1)
    # So is a block that a signal with a fixed weight applies to.
    is_settled = columns[[not signal.is_fitted for signal in SIGNALS.values()]].any(axis=0)
    blocks = (as_content + as_other > 0) & page.inputs.is_text & ~is_settled & ~is_unknown
    return SignalRows(columns[:, blocks], as_content[blocks], as_other[blocks], fold)


def fit_weights(rows: Sequence[SignalRows]) -> dict[str, float]:
    """Each signal's weight, by a logistic regression in which each mistake is weighted by its cost."""
    columns, as_content, as_other = (np.hstack(part) for part in list(zip(*rows, strict=True))[:3])
    defaults = np.array([signal.weight for signal in SIGNALS.values()])

    def loss(weights: Floats) -> tuple[float, Floats]:
        margins, moved = weights @ columns, weights - defaults
        total = as_content @ np.logaddexp(0, -margins) + as_other @ np.logaddexp(0, margins)
        errors = (as_content + as_other) * special.expit(margins) - as_content
        return total + _PENALTY / 2 * moved @ moved, columns @ errors + _PENALTY * moved

    # A weight may not change sign, or a reason for dropping a block could end up on a kept one.
    signs = [(0, None) if default > 0 else (None, 0) for default in defaults]
    fitted = optimize.minimize(loss, defaults, jac=True, method="L-BFGS-B", bounds=signs).x
    return dict(zip(SIGNALS, fitted.round(2).tolist(), strict=True))
