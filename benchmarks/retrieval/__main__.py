"""Retrieval on the questions in manuals: python -m benchmarks.retrieval FOLDER

Each pipeline's chunk size is chosen on one half of the manuals, and its hit rate measured on the other.
"""

import argparse
import json
from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.retrieval.cache import Cache, Embeddings
from benchmarks.retrieval.peers import Pipeline, peers
from benchmarks.retrieval.questions import (
    HALVES,
    ManualPage,
    Question,
    questions,
    read_pages,
    sample,
    unpacked,
)
from benchmarks.retrieval.search import Passage, Retriever, bm25, by_cosine, hits, interval, is_hit
from benchmarks.tables import print_header, print_row
from examples.minilm import WINDOW, MiniLM
from readability_loaders import chunk, extract

SIZES = (128, WINDOW)
BUDGETS = (1000, 500)
"""Tokens retrieved for a question. The first decides."""
OURS = {
    "ours": {},
    "ours, context": {"context": True},
    "ours, context, term_headings": {"context": True, "term_headings": True},
    "ours, context, term_headings, text": {"context": True, "term_headings": True, "format": "text"},
}


class Collection(NamedTuple):
    """The pages of a manual that are indexed, and the questions that they answer."""

    manual: str
    pages: list[ManualPage]
    questions: list[Question]


class Bench:
    def __init__(self, count: Callable[[str], int], cache: Cache, docling_python: Path | None) -> None:
        self._count, self._cache = lru_cache(400_000)(count), cache
        self._extract = lru_cache(None)(extract)
        self.pipelines = {name: self._ours(settings) for name, settings in OURS.items()}
        for name, pipeline in peers(self._count, docling_python).items():
            self.pipelines[name] = self._cached(name, pipeline)

    def passages(self, name: str, size: int, collection: Collection) -> list[Passage]:
        return [
            Passage(page.name, text, self._count(text) - self._count(""))
            for page in collection.pages
            for text in self.pipelines[name](page.html, size)
        ]

    def _ours(self, settings: dict) -> Pipeline:
        return lambda html, size: [
            piece.text for piece in chunk(self._extract(html), size, tokenizer=self._count, **settings)
        ]

    def _cached(self, name: str, pipeline: Pipeline) -> Pipeline:
        return lambda html, size: json.loads(
            self._cache.get(f"{name}\n{size}\n{html}", lambda: json.dumps(pipeline(html, size)).encode())
        )


def collections(half: str, folder: Path, most_words: int) -> list[Collection]:
    found = []
    for manual in HALVES[half]:
        root = unpacked(manual, folder)
        pages = read_pages(manual, root)
        indexed = sample(pages, most_words)
        found.append(Collection(manual.name, indexed, questions(manual, root, pages, indexed)))
        kinds = Counter(question.kind for question in found[-1].questions)
        print(f"\n{manual.name}: {len(indexed)} of {len(pages)} pages, questions {dict(kinds)}")
    return found


def tune(bench: Bench, half: Sequence[Collection]) -> dict[str, int]:
    """Each pipeline's best chunk size under BM25. A tie goes to the larger."""
    print_header("Tuning half, BM25", *map(str, SIZES))
    best = {}
    for name in bench.pipelines:
        rates = [
            np.mean(
                [hits(c.questions, bench.passages(name, size, c), bm25, BUDGETS[:1]).mean() for c in half]
            )
            for size in SIZES
        ]
        best[name] = max(zip(np.round(rates, 3), SIZES, strict=True))[1]
        print_row(name, *(f"{rate:.1%}" for rate in rates))
    return best


def answerable(collection: Collection, passages: Sequence[Passage]) -> float:
    """The hit rate with no budget: what is left after text is lost or put out of order."""
    by_page = {page.name: [p for p in passages if p.page == page.name] for page in collection.pages}
    return np.mean(
        [
            is_hit(question, (p for answer in question.answers for p in by_page[answer.page]), 10**9)
            for question in collection.questions
        ]
    )


def report(
    title: str, bench: Bench, half: Sequence[Collection], sizes: dict[str, int], by: Retriever
) -> None:
    asked = [(collection.manual, question) for collection in half for question in collection.questions]
    manuals = np.array([manual for manual, _ in asked])
    pages = [question.answers[0].page for _, question in asked]
    from_index = np.array([question.kind == "index" for _, question in asked])
    indexes = {name: [bench.passages(name, size, c) for c in half] for name, size in sizes.items()}
    found = {
        name: np.concatenate([hits(c.questions, p, by, BUDGETS) for c, p in zip(half, index, strict=True)])
        for name, index in indexes.items()
    }

    def by_manual(values: np.ndarray) -> list[float]:
        return [values[manuals == collection.manual].mean() for collection in half]

    best_peer = max(sorted(found.keys() - OURS.keys()), key=lambda name: sum(by_manual(found[name][:, 0])))
    columns = ("hit rate", "against the best peer", *(c.manual for c in half), "index", "cross-reference")
    print_header(title, "size", *columns, f"at {BUDGETS[1]}", "answerable")
    for name, outcomes in found.items():
        hit = outcomes[:, 0]
        gains = 100.0 * hit - 100.0 * found[best_peer][:, 0]
        low, high = interval(gains, manuals, pages)
        gain = "" if name == best_peer else f"{np.mean(by_manual(gains)):+.1f} ({low:+.1f} to {high:+.1f})"
        shares = (
            *by_manual(hit),
            hit[from_index].mean(),
            hit[~from_index].mean(),
            np.mean(by_manual(outcomes[:, 1])),
            np.mean(list(map(answerable, half, indexes[name]))),
        )
        print_row(name, sizes[name], f"{np.mean(by_manual(hit)):.1%}", gain, *(f"{s:.1%}" for s in shares))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where the manuals are, or are to be put")
    parser.add_argument("--cache", type=Path, metavar="FOLDER", help="keep embeddings and peers' chunks here")
    parser.add_argument("--docling", type=Path, metavar="PYTHON", help="a Python that has Docling")
    parser.add_argument("--words", type=int, default=100_000, help="of each manual, under BM25")
    parser.add_argument("--embedded-words", type=int, default=50_000, help="of each manual, under MiniLM")
    arguments = parser.parse_args()
    model, cache = MiniLM(threads=1), Cache(arguments.cache)
    bench = Bench(model.count, cache, arguments.docling)
    sizes = tune(bench, collections("tuning", arguments.folder, arguments.words))
    report("BM25", bench, collections("held-out", arguments.folder, arguments.words), sizes, bm25)
    if arguments.embedded_words:
        half = collections("held-out", arguments.folder, arguments.embedded_words)
        report("all-MiniLM-L6-v2", bench, half, sizes, by_cosine(Embeddings(model, cache)))


if __name__ == "__main__":
    main()
