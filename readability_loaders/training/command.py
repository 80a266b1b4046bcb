"""The training command."""

from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from pathlib import Path
from random import Random

import click
from tqdm import tqdm

from readability_loaders.errors import ReadabilityError
from readability_loaders.parse import parse
from readability_loaders.training import corpora
from readability_loaders.training.corpora import FOLDS, Sample
from readability_loaders.training.examples import Example, example_of, label, study
from readability_loaders.training.variants import variants_of
from readability_loaders.training.written import read_written

_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
_FEWEST_FOLDS = 3


@click.command()
@click.option("--wcxb", type=_FOLDER, help="A clone of Murrough-Foley/web-content-extraction-benchmark.")
@click.option("--trafilatura", type=_FOLDER, help="A clone of adbar/trafilatura.")
@click.option(
    "--pages", type=_FOLDER, multiple=True, help="Your own NAME.html files, each with its NAME.txt."
)
@click.option(
    "--out", required=True, type=click.Path(dir_okay=False, path_type=Path), help="The model to write."
)
@click.option(
    "--folds",
    type=click.Path(file_okay=False, path_type=Path),
    help="Also write fold-0.npz to fold-4.npz here, each trained without one fifth of the sites.",
)
@click.option("--seed", default=0, show_default=True, type=click.IntRange(0, 2**31 - 1))
@click.option(
    "--workers", default=1, show_default=True, type=click.IntRange(1), help="It does not change the model."
)
def main(
    wcxb: Path | None,
    trafilatura: Path | None,
    pages: tuple[Path, ...],
    out: Path,
    folds: Path | None,
    seed: int,
    workers: int,
) -> None:
    """Trains a model for the `model` option."""
    try:
        from readability_loaders.training.fitting import Trainer
    except ModuleNotFoundError as error:
        raise click.ClickException(
            f"Training needs {error.name}: install readability-loaders[train]."
        ) from None
    try:
        samples = list(_samples(wcxb, trafilatura, pages))
    except ReadabilityError as error:
        raise click.ClickException(str(error)) from None
    with ProcessPoolExecutor(workers) as pool:
        by_page = pool.map(partial(examples_of, seed=seed), samples, chunksize=8)
        examples = [
            example for page in tqdm(by_page, "Reading", len(samples), disable=None) for example in page
        ]

    every = frozenset(example.fold for example in examples)
    if len(every) < _FEWEST_FOLDS:
        raise click.ClickException("Too few sites to train on. Give pages of ten or more, or add a corpus.")
    jobs = {out: every} | (
        {folds / f"fold-{fold}.npz": every - {fold} for fold in range(FOLDS)} if folds else {}
    )
    trainer = Trainer(examples, read_written(), seed)
    with ThreadPoolExecutor(workers) as threads:
        for path, model in zip(jobs, threads.map(trainer.fit, jobs.values()), strict=True):
            path.parent.mkdir(parents=True, exist_ok=True)
            model.save(path)
            click.echo(f"Wrote {path}", err=True)


def examples_of(sample: Sample, seed: int) -> list[Example]:
    try:
        studied = study(parse(sample.html), sample.url)
    except ReadabilityError as error:
        click.echo(f"Left out {sample.id!r}: {error}", err=True)
        return []
    if not studied.page.texts:
        return []
    example = example_of(sample, studied, *label(sample, studied), is_variant=False)
    return [example, *variants_of(sample, studied, example, read_written(), Random(f"{seed} {sample.id}"))]


def _samples(wcxb: Path | None, trafilatura: Path | None, pages: tuple[Path, ...]) -> Iterator[Sample]:
    if not (wcxb or trafilatura or pages):
        raise click.UsageError("Give --wcxb, --trafilatura or --pages.")
    if wcxb:
        yield from corpora.read_wcxb(wcxb)
    if trafilatura:
        yield from corpora.read_trafilatura(trafilatura)
    for folder in pages:
        yield from corpora.read_pairs(folder)
