"""Fails if a score falls below its floor: python -m benchmarks.floor CORPUS

The shipped model is scored on the pages that it was never trained on. It has seen all of WCXB, the facts and
the manuals, so there the stored model of the tests stands in, on the fifth of the sites that it has not seen.
"""

import argparse
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from benchmarks.extractors import ours
from benchmarks.scores import figures_of
from benchmarks.sets import TRAINING_SETS, read_set
from readability_loaders.training.corpora import Sample, fold_of

ARTICLES = "article-extraction-benchmark"
STORED_MODEL, ITS_UNSEEN_FOLD = Path(__file__).parents[1] / "tests/extraction/model/model-v3.npz", 1


class Floor(NamedTuple):
    set_name: str
    options: Mapping[str, object]
    least: Mapping[str, float]
    most: Mapping[str, float] = {}
    is_unseen: Callable[[Sample], bool] = lambda sample: sample.set_name not in TRAINING_SETS


def _is_of_article_benchmark(sample: Sample) -> bool:
    return sample.page_type == ARTICLES


def _is_in_unseen_fold(sample: Sample) -> bool:
    return fold_of(sample.site) == ITS_UNSEEN_FOLD


_RULES = {"engine": "readability", "siblings": "keep"}
_STORED = {"model": STORED_MODEL}

FLOORS = [
    Floor("questions", _STORED, {"answers kept": 0.97}, {}, _is_in_unseen_fold),
    Floor("facts", _STORED, {"price": 0.9, "recipes whole": 0.9}, {}, _is_in_unseen_fold),
    Floor(ARTICLES, {"captions": False}, {"F1": 0.965, "recall": 0.975}),
    Floor("promos", {}, {"promos dropped": 0.8, "content kept": 0.965}, {}, _is_of_article_benchmark),
    Floor("siblings", {}, {"promos dropped": 0.9, "article text kept": 0.95}),
    Floor("wcxb", _STORED, {"F1": 0.9}, {"leaked": 0.05}, _is_in_unseen_fold),
    Floor(
        "manuals",
        _STORED,
        {},
        {"words lost, %": 0.2, "code blocks lost, %": 0.5, "extra words, %": 0.3},
        _is_in_unseen_fold,
    ),
    Floor(ARTICLES, _RULES, {"F1": 0.940}),
    Floor("readability", _RULES, {"pages with F1 >= 0.95": 120}),
]


def holds(corpus: Path, floors: Sequence[Floor]) -> bool:
    """Prints each figure beside its limit. A page that raises is a failure too."""
    passed = True
    for set_name, options, least, most, is_unseen in floors:
        samples = list(filter(is_unseen, read_set(corpus, set_name)))
        outputs = [replace(output, trained_on=False) for output in ours(options)(samples)]
        figures = figures_of(set_name, list(zip(samples, outputs, strict=True)))
        checks = [(name, f"at least {limit}", figures[name] >= limit) for name, limit in least.items()]
        for name, limit in {**most, "errors": 0}.items():
            checks.append((name, f"at most {limit}", figures[name] <= limit))
        for name, limit, is_met in checks:
            verdict, settings = "ok" if is_met else "FAIL", ", ".join(options) or "defaults"
            print(f"{verdict:4} {set_name} ({settings}): {name} {figures[name]:.4g}, {limit}")
            passed &= is_met
    return passed


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    sys.exit(not holds(parser.parse_args().corpus, FLOORS))
