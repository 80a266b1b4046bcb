"""The training command."""

from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random

import click
from tqdm import tqdm

from readability_loaders.errors import ReadabilityError
from readability_loaders.extraction.model.model_file import model_at, save_model
from readability_loaders.extraction.model.models import Model
from readability_loaders.extraction.parse import parse
from readability_loaders.roles import CONTENT
from readability_loaders.training import corpora
from readability_loaders.training.block_labels import (
    SHIPPED_LABELS,
    BlockLabel,
    PageKey,
    PageLabels,
    read_block_labels,
    read_whole_pages,
)
from readability_loaders.training.corpora import FOLDS, Sample
from readability_loaders.training.examples import Example, example_of, study, targets_of
from readability_loaders.training.variants import variants_of
from readability_loaders.training.written import read_written

_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
_FEWEST_FOLDS = 3
_READERS = {
    "wcxb": corpora.read_wcxb,
    "trafilatura": corpora.read_trafilatura,
    "world": corpora.read_world,
    "manuals": corpora.read_manuals,
    "facts": corpora.read_facts,
}


@click.command()
@click.option("--wcxb", type=_FOLDER, help="A clone of Murrough-Foley/web-content-extraction-benchmark.")
@click.option("--trafilatura", type=_FOLDER, help="A clone of adbar/trafilatura.")
@click.option("--world", type=_FOLDER, help="The corpus of other languages and forums.")
@click.option("--manuals", type=_FOLDER, help="The folder of manuals.py, which is run.")
@click.option("--facts", type=_FOLDER, help="The corpus of products, recipes and courts' listings.")
@click.option(
    "--pages",
    type=_FOLDER,
    multiple=True,
    help="Your own NAME.html files, each with its NAME.txt or in --blocks.",
)
@click.option(
    "--blocks",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    multiple=True,
    help="Labelled blocks for the role model: JSON Lines with page, xpath and label.",
)
@click.option(
    "--out", required=True, type=click.Path(dir_okay=False, path_type=Path), help="The model to write."
)
@click.option(
    "--folds",
    type=click.Path(file_okay=False, path_type=Path),
    help="Also write fold-0.npz to fold-4.npz here, each trained without one fifth of the sites, "
    "and fit the judge's weights on their scores for that fifth.",
)
@click.option("--seed", default=0, show_default=True, type=click.IntRange(0, 2**31 - 1))
@click.option(
    "--workers", default=1, show_default=True, type=click.IntRange(1), help="It does not change the model."
)
def main(
    pages: tuple[Path, ...],
    blocks: tuple[Path, ...],
    out: Path,
    folds: Path | None,
    seed: int,
    workers: int,
    **corpus_folders: Path | None,
) -> None:
    """Trains a model for the `model` option.

    The content model learns from pages with their main text, and the role model from labelled blocks. Given
    only one of the two, the file gets the shipped model for the other.
    """
    try:
        from readability_loaders.training.fitting import Trainer
        from readability_loaders.training.judge_weights import fit_weights, signal_rows
    except ModuleNotFoundError as error:
        raise click.ClickException(
            f"Training needs {error.name}: install readability-loaders[train]."
        ) from None
    if not (pages or any(corpus_folders.values())):
        raise click.UsageError("Give --pages, or a corpus such as --wcxb.")
    try:
        labels = read_block_labels([SHIPPED_LABELS, *blocks])
        samples = list(_samples(corpus_folders, pages, labels))
    except ReadabilityError as error:
        raise click.ClickException(str(error)) from None
    page_labels = labels_of(samples, labels)
    examples = read_examples(samples, page_labels, seed, workers)

    real = [example for example in examples if not example.is_variant]
    with_content = {example.fold for example in real if example.weights.any()}
    with_roles = {example.fold for example in real if (example.roles != CONTENT).any()}
    if blocks and not with_roles:
        raise click.ClickException(
            "--blocks has no promo, bio or boilerplate whose page and xpath were found."
        )
    if not (with_content or with_roles) or any(
        0 < len(had) < _FEWEST_FOLDS for had in (with_content, with_roles)
    ):
        raise click.ClickException("Too few sites to train on. Give pages of ten or more, or add a corpus.")
    every = frozenset(example.fold for example in examples)
    jobs = [every, *(every - {fold} for fold in range(FOLDS) if folds)]
    fit = partial(
        Trainer(examples, read_written(), seed).fit,
        content=None if with_content else model_at(None).content,
        roles=None if with_roles else model_at(None).roles,
    )
    with ThreadPoolExecutor(workers) as threads:
        whole, *by_fold = (Model(*models) for models in threads.map(fit, jobs))
    if not folds:
        _save(replace(whole, weights=model_at(None).weights), out)
        return
    rows = signal_rows(samples, page_labels, by_fold, seed)
    _save(replace(whole, weights=fit_weights(rows)), out)
    for fold, model in enumerate(by_fold):
        weights = fit_weights([row for row in rows if row.fold != fold])
        _save(replace(model, weights=weights), folds / f"fold-{fold}.npz")


def _save(model: Model, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    save_model(model, path)
    click.echo(f"Wrote {path}", err=True)


def labels_of(samples: Sequence[Sample], blocks: Mapping[PageKey, list[BlockLabel]]) -> list[PageLabels]:
    whole = read_whole_pages()
    keys = [(sample.set_name, sample.id.removesuffix(".html")) for sample in samples]
    return [PageLabels(blocks.get(key, ()), whole.get(key, ())) for key in keys]


def read_examples(
    samples: Sequence[Sample], labels: Sequence[PageLabels], seed: int, workers: int
) -> list[Example]:
    with ProcessPoolExecutor(workers) as pool:
        by_page = pool.map(partial(_examples_of, seed=seed), samples, labels, chunksize=8)
        return [example for page in tqdm(by_page, "Reading", len(samples), disable=None) for example in page]


def _examples_of(sample: Sample, labels: PageLabels, seed: int) -> list[Example]:
    try:
        studied = study(parse(sample.html), sample.url)
    except ReadabilityError as error:
        click.echo(f"Left out {sample.id!r}: {error}", err=True)
        return []
    if not studied.page.texts:
        return []
    random = Random(f"{seed} {sample.id}")
    example = example_of(sample, studied, targets_of(sample, studied, labels, random), is_variant=False)
    return [example, *variants_of(sample, studied, example, read_written(), random)]


def _samples(
    corpus_folders: Mapping[str, Path | None], pages: Sequence[Path], labels: Mapping[PageKey, object]
) -> Iterator[Sample]:
    for name, read in _READERS.items():
        if folder := corpus_folders[name]:
            yield from read(folder)
    for folder in pages:
        yield from corpora.read_pairs(folder, {page for corpus, page in labels if corpus == "pairs"})
