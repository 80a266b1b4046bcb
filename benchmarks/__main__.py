"""Measures extraction quality on a corpus folder, for this package and for its peers.

The folder holds any of the sets, each under its own name and in its upstream layout. Extraction writes
OUT/EXTRACTOR/SET.jsonl and scoring reads it, so `--step score` compares runs made at different times or
under different Pythons.
"""

import argparse
import json
import sys
from pathlib import Path
from urllib.parse import quote

from benchmarks import extractors
from benchmarks.scores import Figures, Results, figures_of, is_held_out
from benchmarks.sets import READERS, read_set
from benchmarks.worst import print_worst
from readability_loaders.errors import ReadabilityError
from readability_loaders.training.corpora import FOLDS, fold_of

OURS = "ours"
_ERRORS_SHOWN = 5
_SETS_WITH_TEXT = READERS.keys() - {"promos", "facts", "questions", "whole-articles", "hashed"}


def parse_option(argument: str) -> tuple[str, object]:
    name, _, value = argument.partition("=")
    try:
        return name, json.loads({"True": "true", "False": "false"}.get(value, value))
    except ValueError:
        return name, value


def parse_arguments(argv: list[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    add = parser.add_argument
    add("corpus", type=Path)
    add(
        "--sets",
        nargs="+",
        choices=READERS,
        help="default: all that the folder has; whole-articles and hashed are made on request",
    )
    add("--extractors", nargs="+", choices=[OURS, *extractors.PEERS], default=[OURS])
    add("--option", action="append", type=parse_option, default=[], help="NAME=VALUE, as text or JSON")
    add("--folds", type=Path, help="the folder in which training left fold-0.npz to fold-4.npz")
    add("--out", type=Path, default=Path("build/benchmarks"), help="default: %(default)s")
    add("--step", choices=["extract", "score"], help="default: both")
    add("--fold", type=int, nargs="+", default=range(FOLDS), help="score only the sites of these folds")
    add("--every", type=int, default=1, metavar="N", help="take every Nth page")
    add("--worst", type=int, default=0, metavar="N", help="list the N worst pages of each set")
    arguments = parser.parse_args(argv)
    arguments.sets = arguments.sets or [name for name in READERS if (arguments.corpus / name).is_dir()]
    if not arguments.sets:
        parser.error(f"{arguments.corpus} has none of the folders {', '.join(READERS)}")
    if arguments.folds and not all((arguments.folds / f"fold-{k}.npz").is_file() for k in range(FOLDS)):
        parser.error(f"{arguments.folds} lacks some of fold-0.npz to fold-{FOLDS - 1}.npz")
    return arguments


def output_path(arguments: argparse.Namespace, extractor: str, set_name: str) -> Path:
    """Each choice of options has a folder of its own."""
    options = sorted(dict(arguments.option).items()) if extractor == OURS else []
    folder = ",".join([extractor, *(f"{name}={value}" for name, value in options)])
    return arguments.out / quote(folder, safe=",=") / f"{set_name}.jsonl"


def extract(arguments: argparse.Namespace, name: str) -> None:
    try:
        if name == OURS:
            run = extractors.ours(dict(arguments.option), arguments.folds)
        else:
            run = extractors.PEERS[name]()
    except extractors.UnavailableError as error:
        print(f"Not run: {name} {error}.", file=sys.stderr)
        return
    for set_name in arguments.sets:
        samples = read_set(arguments.corpus, set_name, arguments.every)
        extractors.save(run(samples), output_path(arguments, name, set_name))


def score(arguments: argparse.Namespace, set_name: str) -> None:
    samples = read_set(arguments.corpus, set_name, arguments.every)
    samples = [sample for sample in samples if fold_of(sample.site) in arguments.fold]
    results: dict[str, Results] = {}
    for name in arguments.extractors:
        path = output_path(arguments, name, set_name)
        if not path.is_file():
            print(f"Not scored: there is no {path}.", file=sys.stderr)
            continue
        outputs = {output.id: output for output in extractors.load(path)}
        results[name] = [(sample, outputs[sample.id]) for sample in samples if sample.id in outputs]
    print_table(set_name, {name: figures_of(set_name, pairs) for name, pairs in results.items()})
    for name, pairs in results.items():
        print_details(name, pairs, arguments.worst)


def print_table(set_name: str, columns: dict[str, Figures]) -> None:
    print(f"\n{set_name:32}", *(f"{name:>15}" for name in columns))
    fullest_first = sorted(columns.values(), key=len, reverse=True)
    for row in dict.fromkeys(row for figures in fullest_first for row in figures):
        print(f"  {row:30}", *(f"{_cell(figures.get(row)):>15}" for figures in columns.values()))


def print_details(name: str, results: Results, worst: int) -> None:
    for output in [output for _, output in results if output.error][:_ERRORS_SHOWN]:
        print(f"{name} failed on {output.id}: {output.error}")
    if not is_held_out(results):
        print(f"{name}: the model is trained on this set, so its content scores need --folds DIR.")
    elif worst and results[0][0].set_name in _SETS_WITH_TEXT:
        print(f"Worst pages for {name}:")
        print_worst(results, worst)


def _cell(value: float | None) -> str:
    if value is None:
        return "-"
    return str(value) if isinstance(value, int) else f"{value:.{3 if value <= 1 else 1}f}"


def main(argv: list[str] | None = None) -> None:
    arguments = parse_arguments(argv)
    try:
        if arguments.step != "score":
            for name in arguments.extractors:
                extract(arguments, name)
        if arguments.step != "extract":
            for set_name in arguments.sets:
                score(arguments, set_name)
    except ReadabilityError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
