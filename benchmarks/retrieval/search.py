"""Ranks passages for questions, and judges the text that fits a budget of tokens."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from benchmarks.retrieval.questions import Question, runs, words

# Lucene's defaults.
_K1, _B = 1.2, 0.75
_RESAMPLES = 2000
# A link's target in Markdown would break the runs of words around it.
_LINK_TARGET = re.compile(r"\]\((?:[^()\s]|\([^()\s]*\))*\)")


class Passage(NamedTuple):
    page: str
    text: str
    tokens: int


Retriever = Callable[[Sequence[str], Sequence[str]], Iterator[np.ndarray]]
"""From questions and passages to, for each question, a score for each passage."""


def bm25(questions: Sequence[str], texts: Sequence[str]) -> Iterator[np.ndarray]:
    postings = defaultdict(list)
    lengths = np.zeros(len(texts))
    for index, text in enumerate(texts):
        counts = Counter(words(text))
        lengths[index] = counts.total()
        for word, count in counts.items():
            postings[word].append((index, count))
    damping = _K1 * (1 - _B + _B * lengths / lengths.mean())
    weights = {}
    for word in {word for question in questions for word in words(question)} & postings.keys():
        where, counts = np.array(postings[word]).T
        rarity = np.log(1 + (len(texts) - len(where) + 0.5) / (len(where) + 0.5))
        weights[word] = where, rarity * counts / (counts + damping[where])
    for question in questions:
        scores = np.zeros(len(texts))
        for where, weight in (weights[word] for word in words(question) if word in weights):
            scores[where] += weight
        yield scores


def by_cosine(embed: Callable[[Sequence[str]], np.ndarray]) -> Retriever:
    return lambda questions, texts: iter(embed(questions) @ embed(texts).T)


def hits(
    questions: Sequence[Question], passages: Sequence[Passage], retriever: Retriever, budgets: Sequence[int]
) -> np.ndarray:
    """By question and budget, whether the best passages hold an answer."""
    pages = np.array([passage.page for passage in passages])
    scored = retriever([question.text for question in questions], [passage.text for passage in passages])
    found = []
    for question, scores in zip(questions, scored, strict=True):
        order = np.argsort(-scores, kind="stable")[: 4 * max(budgets)]
        ranked = order[pages[order] != question.asked_on]
        found.append([is_hit(question, map(passages.__getitem__, ranked), budget) for budget in budgets])
    return np.array(found)


def is_hit(question: Question, ranked: Iterator[Passage], budget: int) -> bool:
    """The passage that crosses the budget is cut there, so that every pipeline spends the same."""
    read = {answer.page: set() for answer in question.answers}
    for passage in ranked:
        if passage.page in read:
            own = words(_LINK_TARGET.sub(" ", passage.text))
            read[passage.page].update(runs(own[: len(own) * budget // max(passage.tokens, 1)]))
        if (budget := budget - passage.tokens) <= 0:
            break
    return any(answer.is_in(read[answer.page]) for answer in question.answers)


def interval(values: np.ndarray, manuals: Sequence[str], pages: Sequence[str]) -> tuple[float, float]:
    """The 95% interval of the mean over manuals of the mean of `values`, by resampling the answers' pages."""
    random, means = np.random.default_rng(0), []
    for manual in sorted(set(manuals)):
        own = np.array(manuals) == manual
        _, page = np.unique(np.array(pages)[own], return_inverse=True)
        totals, sizes = np.bincount(page, values[own]), np.bincount(page)
        draws = random.integers(len(sizes), size=(_RESAMPLES, len(sizes)))
        means.append(totals[draws].sum(axis=1) / sizes[draws].sum(axis=1))
    low, high = np.percentile(np.mean(means, axis=0), (2.5, 97.5))
    return low, high
