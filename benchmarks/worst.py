"""Finds the pages that an extractor did worst on, with what it lost and what it leaked."""

import re
from itertools import groupby
from typing import NamedTuple

from benchmarks.scores import SHINGLE_WORDS, Results, has_block, shingle_score, shingles
from readability_loaders.training.corpora import Sample
from readability_loaders.training.metrics import count_snippets, snippets_in, word_score

_PASSAGES_SHOWN = 3
_CHARACTERS_SHOWN = 200


class Fault(NamedTuple):
    score: float
    sample: Sample
    lost: list[str]
    leaked: list[str]


def passages_missing(text: str, other: str) -> list[str]:
    """The runs of words in `text` that no shingle shared with `other` covers, longest first."""
    tokens, known = re.findall(r"\w+", text), shingles(other)
    covered = set()
    for start in range(len(tokens)):
        if tuple(tokens[start : start + SHINGLE_WORDS]) in known:
            covered.update(range(start, start + SHINGLE_WORDS))
    runs = groupby(range(len(tokens)), key=covered.__contains__)
    passages = [" ".join(tokens[index] for index in run) for is_covered, run in runs if not is_covered]
    return sorted(passages, key=len, reverse=True)


def fault_of(sample: Sample, text: str) -> Fault:
    if sample.set_name == "siblings":
        lost = [block for block in sample.with_snippets if not has_block(text, block)]
        leaked = [block for block in sample.without_snippets if has_block(text, block)]
        return Fault(float(not lost and not leaked), sample, lost, leaked)
    if sample.reference is None:
        found, leaked = snippets_in(text, sample)
        lost = [snippet for snippet in sample.with_snippets if snippet not in found]
        score = count_snippets([(text, sample)]).score
        return Fault(score.f1, sample, lost, leaked)
    if sample.set_name == "article-extraction-benchmark":
        score = shingle_score([(text, sample.reference)])
    else:
        score = word_score(text, sample.reference)
    lost, leaked = passages_missing(sample.reference, text), passages_missing(text, sample.reference)
    return Fault(score.f1, sample, lost, leaked)


def print_worst(results: Results, count: int) -> None:
    faults = [fault_of(sample, output.text) for sample, output in results]
    faults = sorted((fault for fault in faults if fault.score < 1), key=lambda fault: fault.score)
    for score, sample, lost, leaked in faults[:count]:
        print(f"  {score:.3f}", *filter(None, (sample.id, sample.page_type, sample.url)))
        for label, passages in (("lost", lost), ("leaked", leaked)):
            for passage in passages[:_PASSAGES_SHOWN]:
                print(f"      {label} {len(passage.split())} words: {passage[:_CHARACTERS_SHOWN]!r}")
