"""Fits the weights that choose a page's authors, and scores them by cross-validation over sites.

python -m readability_loaders.training.authors CORPUS [--out FILE]
"""

import argparse
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from readability_loaders.errors import ReadabilityError
from readability_loaders.extraction.metadata.authors.candidates import AuthorCandidate, find_candidates
from readability_loaders.extraction.metadata.authors.choice import choose, dump_weights
from readability_loaders.extraction.metadata.authors.features import features_of
from readability_loaders.extraction.metadata.fields import gather_evidence
from readability_loaders.extraction.metadata.values import words
from readability_loaders.extraction.page import flatten
from readability_loaders.extraction.page.arrays import Page
from readability_loaders.extraction.parse import parse
from readability_loaders.training.corpora import FOLDS, Sample, fold_of, read_trafilatura, read_wcxb

_STEPS = 400
_STEP_SIZE = 0.05
_PENALTY = 0.7
"""How strongly a weight is held to its starting value."""
_START_WEIGHTS = {
    "sign:json_ld": 2.0,
    "sign:label": 2.0,
    "sign:microdata": 1.5,
    "sign:link": 1.5,
    "sign:class": 1.5,
    "sign:far_class": 1.5,
    "sign:far_label": 1.5,
    "sign:meta": 1.0,
    "sign:biography": 1.0,
    "sign:twitter": 1.0,
    "first_poster": 2.0,
    "one_of_a_crowd": -2.0,
    "portrait": 1.0,
    "biography": 1.0,
    "adds_known_person": 2.0,
    "adds_another_name": 1.0,
    "spells_out_another": 1.5,
    "site": -2.0,
    "personal_site": -0.5,
    "unstated": -1.0,
    "common_word": -1.0,
    "in_headline": -1.0,
}
"""Each feature's weight before fitting. A feature that few labelled pages have stays near this value."""
_CONJUNCTIONS = {"and", "und"}


class AuthorChoice(NamedTuple):
    """A labelled page's candidates, their features, and which of them the label names."""

    set_name: str
    site: str
    has_author: bool
    candidates: list[AuthorCandidate]
    features: list[list[str]]
    is_right: list[bool]


def is_labelled(sample: Sample) -> bool:
    """Whether the author label can be trusted. In trafilatura's set an empty one cannot: two in five such
    pages do name an author.
    """
    return bool(sample.author) or (sample.author == "" and sample.set_name != "trafilatura")


def choice_of(sample: Sample, page: Page) -> AuthorChoice:
    evidence = gather_evidence(page, sample.url)
    candidates = find_candidates(evidence.data, evidence.tags, evidence.area, evidence.titles)
    label = set(words(sample.author or "")) - _CONJUNCTIONS
    is_right = [set(words(" ".join(each.names))) - _CONJUNCTIONS == label for each in candidates]
    features = features_of(candidates, evidence.area)
    return AuthorChoice(sample.set_name, sample.site, bool(label), candidates, features, is_right)


def _choices(samples: Iterable[Sample]) -> Iterator[AuthorChoice]:
    for sample in samples:
        try:
            page = flatten(parse(sample.html))
        except ReadabilityError as error:
            print(f"Left out {sample.id}: {error}", file=sys.stderr)
        else:
            yield choice_of(sample, page)


def fit(choices: Iterable[AuthorChoice]) -> dict[str, float]:
    """The weight of each feature, by a softmax regression over each page's candidates, fitted with Adam."""
    rows, pages, wanted = [], [], []
    for number, options in enumerate(filter(None, map(_options, choices))):
        for features, is_right in options:
            rows.append(features)
            pages.append(number)
            wanted.append(is_right)
    names = sorted({name for row in rows for name in row} | set(_START_WEIGHTS))
    matrix = np.array([[name in row for name in names] for row in map(set, rows)], dtype=float)
    page_of, is_wanted = np.array(pages), np.array(wanted, dtype=float)
    start = np.array([_START_WEIGHTS.get(name, 0.0) for name in names])
    weights, mean, variance = start.copy(), np.zeros(len(names)), np.zeros(len(names))
    for step in range(1, _STEPS + 1):
        odds = np.exp(matrix @ weights)
        given = odds / np.bincount(page_of, odds)[page_of]
        target = odds * is_wanted / np.bincount(page_of, odds * is_wanted)[page_of]
        gradient = matrix.T @ (given - target) + _PENALTY * (weights - start)
        mean, variance = 0.9 * mean + 0.1 * gradient, 0.99 * variance + 0.01 * gradient**2
        weights -= _STEP_SIZE * mean / (1 - 0.9**step) / (np.sqrt(variance / (1 - 0.99**step)) + 1e-8)
    return {name: round(float(weight), 2) for name, weight in zip(names, weights, strict=True)}


def _options(choice: AuthorChoice) -> list[tuple[list[str], bool]]:
    """The features of each possible answer, and whether it is right. "No author" is an answer unless the page
    states one. Empty if the page teaches nothing: it has one answer, or no right one.
    """
    options = list(zip(choice.features, choice.is_right, strict=True))
    if not any(each.is_stated for each in choice.candidates):
        options.append(([], not choice.has_author))
    return options if len(options) > 1 and any(is_right for _, is_right in options) else []


def cross_validate(choices: Sequence[AuthorChoice]) -> Iterator[tuple[AuthorChoice, int | None]]:
    """Each page with the candidate that is chosen by weights fitted without its site."""
    for fold in range(FOLDS):
        weights = fit(choice for choice in choices if fold_of(choice.site) != fold)
        for choice in choices:
            if fold_of(choice.site) == fold:
                yield choice, choose(choice.candidates, choice.features, weights)


def report(choices: Sequence[AuthorChoice]) -> str:
    """For each corpus: how often the author is right, and how often one is given where the label has none."""
    outcomes: dict[str, list[bool]] = defaultdict(list)
    for choice, chosen in cross_validate(choices):
        if choice.has_author:
            outcomes[f"{choice.set_name}: right"].append(chosen is not None and choice.is_right[chosen])
        else:
            outcomes[f"{choice.set_name}: given, label has none"].append(chosen is not None)
    return "\n".join(f"{name} {np.mean(each):.3f} of {len(each)}" for name, each in sorted(outcomes.items()))


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description="Fit the weights that choose a page's authors.")
    parser.add_argument("corpus", type=Path, help="a folder that holds wcxb and trafilatura")
    parser.add_argument("--out", type=Path, help="where to write the weights")
    args = parser.parse_args(arguments)
    samples = (*read_wcxb(args.corpus / "wcxb"), *read_trafilatura(args.corpus / "trafilatura"))
    choices = list(_choices(filter(is_labelled, samples)))
    print(report(choices))
    if args.out:
        args.out.write_text(dump_weights(fit(choices)), encoding="utf-8")


if __name__ == "__main__":
    main()
