"""Retrieval on questions about web pages of seven types: python -m benchmarks.retrieval.web CORPUS

An answer is "in the index" if its letters and digits are in those of its page's chunks. It is "retrieved" if
a chunk of its page has it within the first 1,000 tokens that the search returns.
"""

import argparse
import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.retrieval.cache import Cache, Embeddings
from benchmarks.retrieval.search import Passage, Retriever, bm25, by_cosine
from benchmarks.sets import read_set
from benchmarks.tables import print_header, print_row
from readability_loaders import chunk, extract
from readability_loaders.chunking.encodings import load_encoding
from readability_loaders.training.corpora import Sample, fold_of, read_file

BUDGET = 1000
"""Tokens retrieved for a question."""
CHUNK_TOKENS = 256
UNTUNED_FOLD = 4
"""No setting and no rule of the chunker was chosen by looking at this fold's questions."""
RECOMMENDED = {"max_tokens": CHUNK_TOKENS, "context": "site", "term_headings": True, "format": "text"}
OURS = {
    "ours, recommended": RECOMMENDED,
    "ours, as Markdown": {**RECOMMENDED, "format": "markdown"},
    "ours, max_tokens=256 alone": {"max_tokens": CHUNK_TOKENS},
}
WHOLE_PAGE = "the whole page's text, stock splitter"

_NOT_LETTER_OR_DIGIT = re.compile(r"[\W_]+")

Index = list[Passage]


class Question(NamedTuple):
    page: str
    text: str
    answer: str
    """Its letters and digits only."""
    fold: int
    page_type: str


def letters(text: str) -> str:
    return _NOT_LETTER_OR_DIGIT.sub("", text.casefold())


def read_questions(corpus: Path, pages: Iterable[Sample]) -> list[Question]:
    by_id = {page.id: page for page in pages}
    rows = map(json.loads, read_file(corpus / "questions" / "questions.jsonl").splitlines())
    return [
        Question(page.id, row["question"], letters(row["answer"]), fold_of(page.site), page.page_type)
        for row in rows
        if (page := by_id.get(row["page"]))
    ]


def our_indexes(
    pages: Iterable[Sample], folds: Path | None, settings: Mapping[str, dict]
) -> dict[str, Index]:
    """With `folds`, each page is extracted by the model that was trained without its site."""
    indexes = {name: [] for name in settings}
    for page in pages:
        model = {"model": str(folds / f"fold-{fold_of(page.site)}.npz")} if folds else {}
        article = extract(page.html, page.url, **model)
        for name, index in indexes.items():
            index += (Passage(page.id, c.text, c.tokens) for c in chunk(article, **settings[name]))
    return indexes


def peer_indexes(pages: Sequence[Sample], store: Cache) -> dict[str, Index]:
    from benchmarks.retrieval.peers import chromerag_chunks, page_text, stock_splitter, trafilatura_text

    split = stock_splitter(_count)
    peers: dict[str, Callable[[Sample], list[str]]] = {
        WHOLE_PAGE: lambda page: split(page_text(page.html), CHUNK_TOKENS),
        f"trafilatura {version('trafilatura')}, stock splitter": lambda page: split(
            trafilatura_text(page.html), CHUNK_TOKENS
        ),
        f"ChromeRAG {version('chromerag')}, its own chunks": lambda page: chromerag_chunks(
            page.html, page.url
        ),
    }

    def passages(name: str, page: Sample) -> list[Passage]:
        def cut() -> bytes:
            return json.dumps([(text, _count(text)) for text in peers[name](page)]).encode()

        return [Passage(page.id, *found) for found in json.loads(store.get(f"{name}\n{page.html}", cut))]

    return {name: [passage for page in pages for passage in passages(name, page)] for name in peers}


def in_index(questions: Sequence[Question], index: Index) -> np.ndarray:
    """By question, whether its answer is anywhere in its page's chunks."""
    texts = defaultdict(list)
    for passage in index:
        texts[passage.page].append(passage.text)
    of_page = cache(lambda page: letters("".join(texts[page])))
    return np.array([question.answer in of_page(question.page) for question in questions])


def retrieved(questions: Sequence[Question], index: Index, retriever: Retriever) -> np.ndarray:
    """By question, whether the best chunks that fit the budget hold its answer."""
    scored = retriever([question.text for question in questions], [passage.text for passage in index])
    return np.array(
        [
            is_answered(question, map(index.__getitem__, np.argsort(-scores, kind="stable")))
            for question, scores in zip(questions, scored, strict=True)
        ]
    )


def is_answered(question: Question, ranked: Iterable[Passage], budget: int = BUDGET) -> bool:
    """The chunk that crosses the budget is cut there, so that every pipeline spends the same."""
    for passage in ranked:
        if passage.page == question.page:
            read = _encoding().decode(_encoding().encode_ordinary(passage.text)[:budget])
            if question.answer in letters(read):
                return True
        if (budget := budget - passage.tokens) <= 0:
            break
    return False


def report(
    title: str,
    indexes: Mapping[str, Index],
    pages: Sequence[Sample],
    questions: Sequence[Question],
    by: Retriever,
) -> None:
    """Prints a table for the tuning folds, one for the untuned fold, and one by page type for all folds."""
    found = {name: retrieved(questions, index, by) for name, index in indexes.items()}
    kept = {name: in_index(questions, index) for name, index in indexes.items()}
    for label, is_untuned in (("folds 0 to 3", False), ("fold 4", True)):
        own_pages = {page.id for page in pages if (fold_of(page.site) == UNTUNED_FOLD) == is_untuned}
        own = np.array([question.page in own_pages for question in questions])
        tokens = {
            name: sum(p.tokens for p in index if p.page in own_pages) for name, index in indexes.items()
        }
        print(f"\n{sum(own)} questions and {len(own_pages)} pages, in one index of {len(pages)} pages.")
        print_header(f"{title}, {label}", "in the index", "retrieved", "tokens", "of the whole pages'")
        for name in indexes:
            rates = (f"{hits[name][own].mean():.1%}" for hits in (kept, found))
            print_row(name, *rates, f"{tokens[name]:,}", f"{tokens[name] / tokens[WHOLE_PAGE]:.1%}")
    types = np.array([question.page_type for question in questions])
    print_header(f"{title}, retrieved", *(f"{kind} ({sum(types == kind)})" for kind in np.unique(types)))
    for name, hits in found.items():
        print_row(name, *(f"{hits[types == kind].mean():.1%}" for kind in np.unique(types)))


@cache
def _encoding():
    return load_encoding("cl100k_base")


def _count(text: str) -> int:
    return len(_encoding().encode_ordinary(text))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--folds", type=Path, metavar="DIR", help="the models fold-0.npz to fold-4.npz")
    parser.add_argument("--cache", type=Path, metavar="DIR", help="keep embeddings and peers' chunks here")
    parser.add_argument(
        "--all-settings", action="store_true", help="also other settings than the recommended"
    )
    parser.add_argument(
        "--minilm", type=int, metavar="N", help="also search by MiniLM, in every Nth page that has questions"
    )
    arguments = parser.parse_args()
    if not arguments.folds:
        print("The shipped model was trained on these pages. Without --folds, our figures are too high.")
    store, pages = Cache(arguments.cache), list(read_set(arguments.corpus, "wcxb"))
    questions = read_questions(arguments.corpus, pages)
    settings = OURS if arguments.all_settings else {"ours, recommended": RECOMMENDED}
    indexes = our_indexes(pages, arguments.folds, settings) | peer_indexes(pages, store)
    report("BM25", indexes, pages, questions, bm25)
    if arguments.minilm:
        from examples.minilm import MiniLM

        asked = set(sorted({question.page for question in questions})[:: arguments.minilm])
        questions = [question for question in questions if question.page in asked]
        indexes = {name: [p for p in index if p.page in asked] for name, index in indexes.items()}
        by_minilm = by_cosine(Embeddings(MiniLM(threads=1), store))
        report(
            "all-MiniLM-L6-v2", indexes, [page for page in pages if page.id in asked], questions, by_minilm
        )


if __name__ == "__main__":
    main()
