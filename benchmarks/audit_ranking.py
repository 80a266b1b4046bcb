"""How many of the pages that lost an answer or a fact are in the first fifth of the audit's list.

python -m benchmarks.audit_ranking CORPUS --folds DIR [--fit]
"""

import argparse
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.scores import LABELLED_PREFIX, _folded, has_price
from benchmarks.sets import read_set
from readability_loaders import extract
from readability_loaders.auditing.doubts import Losses, Signals
from readability_loaders.training.corpora import fold_of

SETS = ("questions", "facts")
HELD_BACK_FOLD = 4
PRIOR_WEIGHT = 2.0
"""Few pages have a loss, so each weight is pulled towards this one: by PENALTY times the squared distance."""
PENALTY = 1.0
NEWTON_STEPS = 25


class Page(NamedTuple):
    set_name: str
    is_held_back: bool
    has_loss: bool
    risk: float
    confidence: float
    signals: Signals


def read_pages(corpus, folds):
    for name in SETS:
        for sample in read_set(corpus, name):
            fold = fold_of(sample.site)
            article = extract(sample.html, sample.url, model=folds / f"fold-{fold}.npz")
            has_loss = lacks_a_fact(f"{article.title or ''} {article.text}", sample.facts)
            losses = Losses(article)
            yield Page(
                name, fold == HELD_BACK_FOLD, has_loss, losses.risk(), article.confidence, losses.signals()
            )


def lacks_a_fact(text, facts):
    shown = _folded(text)
    return not all(
        has_price(text, fact) if kind == "price" else _folded(fact)[:LABELLED_PREFIX] in shown
        for kind in facts
        for fact in facts[kind]
    )


def losses_in_first_fifth(pages, key):
    return sum(page.has_loss for page in sorted(pages, key=key)[: len(pages) // 5])


def fit(pages):
    """The weights of a logistic regression, with the intercept last."""
    inputs = np.array([(*page.signals, 1) for page in pages])
    targets = np.array([page.has_loss for page in pages])
    penalty = np.diag([PENALTY] * len(Signals._fields) + [0])
    weights = np.zeros(len(penalty))
    for _ in range(NEWTON_STEPS):
        chances = 1 / (1 + np.exp(-inputs @ weights))
        curvature = inputs.T * (chances * (1 - chances)) @ inputs + penalty
        weights -= np.linalg.solve(
            curvature, inputs.T @ (chances - targets) + penalty @ (weights - PRIOR_WEIGHT)
        )
    return weights.round(2).tolist()


def main(corpus, folds, should_fit):
    pages = list(read_pages(corpus, folds))
    tuning = [page for page in pages if not page.is_held_back]
    groups = {
        "folds 0 to 3": tuning,
        "fold 4": [page for page in pages if page.is_held_back],
        "all": pages,
        **{name: [page for page in pages if page.set_name == name] for name in SETS},
    }
    print("| | pages | with a loss | in the first fifth by risk | by confidence |\n|---|---|---|---|---|")
    for name, group in groups.items():
        lost = sum(page.has_loss for page in group)
        found = (losses_in_first_fifth(group, key) for key in (lambda p: -p.risk, lambda p: p.confidence))
        shares = " | ".join(f"{count} ({count / max(lost, 1):.0%})" for count in found)
        print(f"| {name} | {len(group)} | {lost} | {shares} |")
    if should_fit:
        *weights, intercept = fit(tuning)
        print(f"For auditing/doubts.py, from folds 0 to 3: {Signals(*weights)}, intercept {intercept}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--folds", type=Path, required=True)
    parser.add_argument("--fit", dest="should_fit", action="store_true", help="also print new weights")
    main(**vars(parser.parse_args()))
