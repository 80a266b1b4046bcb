"""Fails if a score on the measure-only sets falls below its floor: python -m tests.benchmarks.floor CORPUS"""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from tests.benchmarks.extractors import ours
from tests.benchmarks.scores import figures_of
from tests.benchmarks.sets import read_set

Floor = tuple[str, dict[str, object], dict[str, float]]

_RULES = {"engine": "readability", "siblings": "keep"}

# The set, the options, and the least that each figure may be.
FLOORS: list[Floor] = [
    ("article-extraction-benchmark", {}, {"F1": 0.965, "recall": 0.982}),
    ("siblings", {}, {"promos dropped": 0.85, "article text kept": 0.96}),
    ("article-extraction-benchmark", _RULES, {"F1": 0.940}),
    ("readability", _RULES, {"pages with F1 >= 0.95": 120}),
]


def holds(corpus: Path, floors: Sequence[Floor]) -> bool:
    """Prints each figure beside its floor. A page that raises is a failure too."""
    passed = True
    for set_name, options, least in floors:
        samples = list(read_set(corpus, set_name))
        figures = figures_of(set_name, list(zip(samples, ours(options)(samples), strict=True)))
        checks = {
            f"{name} {figures[name]:.4g}, floor {floor}": figures[name] >= floor
            for name, floor in least.items()
        }
        checks[f"{figures['errors']} errors"] = not figures["errors"]
        for line, is_met in checks.items():
            print(f"{'ok' if is_met else 'FAIL':4} {set_name}, {options or 'defaults'}: {line}")
        passed &= all(checks.values())
    return passed


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    sys.exit(not holds(parser.parse_args().corpus, FLOORS))
