"""The training command."""

from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from pathlib import Path
from random import Random

import click
from tqdm import tqdm

from readability_loaders.errors import ReadabilityError
from readability_loaders.extraction.model.model_file import model_at, save_model
from readability_loaders.extraction.parse import parse
from readability_loaders.roles import CONTENT
from readability_loaders.training import corpora
from readability_loaders.training.block_labels import SHIPPED_LABELS, BlockLabel, PageKey, read_block_labels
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
}


@click.command()
@click.option("--wcxb", type=_FOLDER, help="A clone of Murrough-Foley/web-content-extraction-benchmark.")
@click.option("--trafilatura", type=_FOLDER, help="A clone of adbar/trafilatura.")
@click.option("--world", type=_FOLDER, help="The corpus of other languages and forums.")
@click.option("--manuals", type=_FOLDER, help="The folder of manuals.py, which is run.")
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
    help="Also write fold-0.npz to fold-4.npz here, each trained without one fifth of the sites.",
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
    examples = read_examples(samples, labels, seed, workers)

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
    jobs = {out: every} | (
        {folds / f"fold-{fold}.npz": every - {fold} for fold in range(FOLDS)} if folds else {}
    )
    fit = partial(
        Trainer(examples, read_written(), seed).fit,
        content=None if with_content else model_at(None).content,
        roles=None if with_roles else model_at(None).roles,
    )
    with ThreadPoolExecutor(workers) as threads:
        for path, models in zip(jobs, threads.map(fit, jobs.values()), strict=True):
            path.parent.mkdir(parents=True, exist_ok=True)
            save_model(*models, path)
            click.echo(f"Wrote {path}", err=True)


def read_examples(
    samples: Sequence[Sample], labels: Mapping[PageKey, list[BlockLabel]], seed: int, workers: int
) -> list[Example]:
    blocks = [labels.get((sample.set_name, sample.id.removesuffix(".html")), []) for sample in samples]
    with ProcessPoolExecutor(workers) as pool:
        by_page = pool.map(partial(_examples_of, seed=seed), samples, blocks, chunksize=8)
        return [example for page in tqdm(by_page, "Reading", len(samples), disable=None) for example in page]


def _examples_of(sample: Sample, blocks: Sequence[BlockLabel], seed: int) -> list[Example]:
    try:
        studied = study(parse(sample.html), sample.url)
    except ReadabilityError as error:
        click.echo(f"Left out {sample.id!r}: {error}", err=True)
        return []
    if not studied.page.texts:
        return []
    random = Random(f"{seed} {sample.id}")
    example = example_of(sample, studied, targets_of(sample, studied, blocks, random), is_variant=False)
    return [example, *variants_of(sample, studied, example, read_written(), random)]


def _samples(
    corpus_folders: Mapping[str, Path | None], pages: Sequence[Path], labels: Mapping[PageKey, object]
) -> Iterator[Sample]:
    for name, read in _READERS.items():
        if folder := corpus_folders[name]:
            yield from read(folder)
    for folder in pages:
        yield from corpora.read_pairs(folder, {page for corpus, page in labels if corpus == "pairs"})
