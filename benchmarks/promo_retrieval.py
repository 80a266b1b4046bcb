"""Measures how many promos are retrieved from news: python -m benchmarks.promo_retrieval CORPUS

Every pipeline gets the same pages, the same embedding model and the same budget in that model's tokens.
"""

import argparse
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import numpy as np
import trafilatura
from bs4 import BeautifulSoup
from langchain_text_splitters import RecursiveCharacterTextSplitter

from benchmarks.promo_queries import (
    PITCH_QUERIES,
    Page,
    Query,
    article_queries,
    contested_queries,
    read_pages,
)
from benchmarks.retrieval.cache import Cache, Embeddings
from benchmarks.tables import print_header, print_row
from examples.minilm import WINDOW, MiniLM
from readability_loaders import chunk, extract

TOP = 5
_RESAMPLES = 2000


class Passage(NamedTuple):
    page: Page
    embedded: str
    judged: str
    """Without the title and headings put before it, which no reference text has."""


class Outcome(NamedTuple):
    """One query's result: whether it was answered, and the shares of its chunks that are noise."""

    hit: bool
    promo: float
    noise: float


Pipeline = Callable[[Page], list[Passage]]


def pipelines(count: Callable[[str], int]) -> dict[str, Pipeline]:
    markers = count("")  # The splitter adds up its pieces, so it must not count these in each.
    splitter = RecursiveCharacterTextSplitter(
        chunk_size=WINDOW - markers, chunk_overlap=0, length_function=lambda text: count(text) - markers
    )

    def stock(read: Callable[[Page], str]) -> Pipeline:
        return lambda page: [Passage(page, text, text) for text in splitter.split_text(read(page))]

    def ours(page: Page, context: bool = False, **options: str) -> list[Passage]:
        article = extract(page.html, page.url, **options)
        chunks = chunk(article, WINDOW, tokenizer=count, context=context)
        return [Passage(page, piece.text, article.markdown[piece.start : piece.end]) for piece in chunks]

    return {
        "ours": ours,
        "ours, context=True": partial(ours, context=True),
        "our Markdown, stock splitter": stock(lambda page: extract(page.html, page.url).markdown),
        "Readability's rules, our chunks": partial(ours, engine="readability", siblings="keep"),
        "trafilatura, stock splitter": stock(
            lambda page: trafilatura.extract(page.html, page.url, include_comments=False) or ""
        ),
        "BSHTMLLoader text, stock splitter": stock(lambda page: BeautifulSoup(page.html, "lxml").get_text()),
    }


def search(queries: Sequence[Query], passages: Sequence[Passage], embed: Embeddings) -> list[Outcome]:
    closeness = embed([query.text for query in queries]) @ embed([p.embedded for p in passages]).T
    nearest = np.argsort(-closeness, axis=1, kind="stable")[:, :TOP]
    return [judge(query, [passages[at] for at in row]) for query, row in zip(queries, nearest, strict=True)]


def judge(query: Query, found: Sequence[Passage]) -> Outcome:
    return Outcome(
        any(query.is_answered_by(page, text) for page, _, text in found),
        fmean(page.has_promo(text) for page, _, text in found),
        fmean(page.has_promo(text) or page.is_boilerplate(text) for page, _, text in found),
    )


def hit_difference(queries: Sequence[Query], outcomes: Sequence[Outcome], base: Sequence[Outcome]) -> str:
    """The 95% interval of the difference in hit rate, in points, by resampling pages."""
    _, pages = np.unique([query.page.url for query in queries], return_inverse=True)
    gains = np.bincount(pages, [one.hit - other.hit for one, other in zip(outcomes, base, strict=True)])
    draws = np.random.default_rng(0).integers(len(gains), size=(_RESAMPLES, len(gains)))
    low, high = np.percentile(gains[draws].sum(axis=1) / np.bincount(pages)[draws].sum(axis=1), (2.5, 97.5))
    return f"{100 * low:+.1f} to {100 * high:+.1f}"


def print_indexes(indexes: dict[str, list[Passage]], count: Callable[[str], int]) -> None:
    print_header("Index", "chunks", "tokens embedded", "pages with their promo")
    for name, passages in indexes.items():
        tokens = sum(min(count(passage.embedded), WINDOW) for passage in passages)
        promoted = {page.url for page, _, text in passages if page.has_promo(text)}
        print_row(name, f"{len(passages):,}", f"{tokens:,}", len(promoted))


def print_searches(
    title: str, queries: Sequence[Query], indexes: dict[str, list[Passage]], embed: Embeddings
) -> None:
    has_answers = all(query.page for query in queries)
    hit_columns = (f"hit rate at {TOP}", "against ours, 95%") if has_answers else ()
    print_header(f"{len(queries)} {title} queries", *hit_columns, "promo", "promo or boilerplate")
    base = search(queries, indexes["ours"], embed)
    for name, passages in indexes.items():
        outcomes = search(queries, passages, embed)
        hit, promo, noise = (f"{fmean(column):.1%}" for column in zip(*outcomes, strict=True))
        difference = hit_difference(queries, outcomes, base) if has_answers and name != "ours" else ""
        print_row(name, *((hit, difference) if has_answers else ()), promo, noise)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--cache", type=Path, metavar="FOLDER", help="keep embeddings here between runs")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take every Nth page")
    arguments = parser.parse_args()
    model = MiniLM(threads=1)
    embed = Embeddings(model, Cache(arguments.cache))
    pages = read_pages(arguments.corpus, arguments.every)
    print(f"{len(pages)} pages, {sum(bool(page.promo) for page in pages)} with a promo")
    indexes = {
        name: [passage for page in pages for passage in pipeline(page)]
        for name, pipeline in pipelines(model.count).items()
    }
    print_indexes(indexes, model.count)
    print_searches("article", list(article_queries(pages)), indexes, embed)
    print_searches("contested", contested_queries(pages, embed), indexes, embed)
    print_searches("pitch", [Query(text) for text in PITCH_QUERIES], indexes, embed)


if __name__ == "__main__":
    main()
