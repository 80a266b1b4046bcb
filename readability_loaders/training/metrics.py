"""Scores extracted text against the labels of the training corpora."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from typing import NamedTuple

from readability_loaders.training.corpora import Sample

_WORD = re.compile(r"\w+")
_UNSPACED = "\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff"
_WORD_IN_ANY_SCRIPT = re.compile(f"[{_UNSPACED}]|[^\\W{_UNSPACED}]+")


class Score(NamedTuple):
    precision: float
    recall: float

    @property
    def f1(self) -> float:
        total = self.precision + self.recall
        return 2 * self.precision * self.recall / total if total else 0.0


class SnippetCounts(NamedTuple):
    """Wanted snippets are `found` or `lost` in the output. Unwanted ones are `leaked` or `avoided`."""

    found: int
    lost: int
    leaked: int
    avoided: int

    @property
    def score(self) -> Score:
        return Score(share(self.found, self.found + self.leaked), share(self.found, self.found + self.lost))

    @property
    def leak_share(self) -> float:
        return share(self.leaked, self.leaked + self.avoided)


def share(part: float, whole: float) -> float:
    return part / whole if whole else 0.0


def words(text: str) -> list[str]:
    return _WORD.findall(text.lower())


def words_in_any_script(text: str) -> list[str]:
    """Each character of a script that has no spaces counts as a word."""
    return _WORD_IN_ANY_SCRIPT.findall(text.lower())


def word_score(text: str, reference: str, split: Callable[[str], list[str]] = words) -> Score:
    """Compares bags of lower-cased words, as the WCXB benchmark does. Two empty texts match perfectly."""
    given, wanted = Counter(split(text)), Counter(split(reference))
    if not given and not wanted:
        return Score(1.0, 1.0)
    common = (given & wanted).total()
    return Score(share(common, given.total()), share(common, wanted.total()))


def fold_space(text: str) -> str:
    return " ".join(text.split())


def snippets_in(text: str, sample: Sample) -> tuple[list[str], list[str]]:
    """The sample's wanted and unwanted snippets that are in the text, once white space is folded.

    WCXB's measure also ignores case, and trafilatura's does not.
    """

    def normal(text: str) -> str:
        return fold_space(text.lower() if sample.set_name == "wcxb" else text)

    text = normal(text)
    return (
        [snippet for snippet in sample.with_snippets if normal(snippet) in text],
        [snippet for snippet in sample.without_snippets if normal(snippet) in text],
    )


def count_snippets(outputs: Iterable[tuple[str, Sample]]) -> SnippetCounts:
    """Totals over pairs of an extracted text and its sample."""
    found = wanted = leaked = unwanted = 0
    for text, sample in outputs:
        hits, leaks = snippets_in(text, sample)
        found += len(hits)
        wanted += len(sample.with_snippets)
        leaked += len(leaks)
        unwanted += len(sample.without_snippets)
    return SnippetCounts(found, wanted - found, leaked, unwanted - leaked)
