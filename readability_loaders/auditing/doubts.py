"""How likely it is that an article has lost something, and the evidence for that."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from readability_loaders.article import Article, Block, declared_facts_of
from readability_loaders.explain.display import counted, shortened
from readability_loaders.explain.sentences import SENTENCES
from readability_loaders.extraction.metadata import Fact, missing_facts
from readability_loaders.reasons import Code

ELSEWHERE_IN_OUTPUT = (Code.HEADLINE, Code.BYLINE, Code.DUPLICATE)
"""A block that is dropped for one of these reasons is in the metadata, or in the text once more."""

_ASKED_FOR = (
    Code.DROP_SELECTOR,
    Code.DROP_PATTERN,
    Code.OUTSIDE_CONTENT_SELECTOR,
    Code.SITE_REPEAT,
    Code.CAPTION,
    Code.COMMENT,
)
_PLAUSIBLE = 0.2
"""A dropped block with a lower probability of being content is not quoted."""
_MOST_QUOTES = 3
_LONGEST_QUOTE = 120


class Signals(NamedTuple):
    """The inputs of the logistic regression that gives a page's risk."""

    dropped_content: float
    """The square root of the share of the content that was dropped, if the probabilities are right."""
    dropped_inside: float
    """The same for the blocks between the first kept block and the last."""
    dropped_facts: float
    """1 if a declared fact is in the dropped blocks and not in the text."""
    missing_facts: float
    """1 if a declared fact is not in the text, whether or not the page shows it."""


# `python -m benchmarks.audit_ranking --fit` prints these.
_WEIGHTS = Signals(dropped_content=4.0, dropped_inside=0.5, dropped_facts=1.0, missing_facts=2.0)
_INTERCEPT = -2.9


class Doubt(NamedTuple):
    """One reason to look at a page, with some of the text that it is about."""

    summary: str
    quotes: tuple[str, ...]


class Losses:
    """What an article may have lost. Promos, comments and what the caller's options drop are no loss."""

    def __init__(self, article: Article) -> None:
        blocks = article.blocks
        kept = [index for index, block in enumerate(blocks) if block.verdict != "drop"]
        first, end = (kept[0], kept[-1]) if kept else (0, 0)
        self._no_content = article.reason
        self._kept_length = sum(len(blocks[index].text) for index in kept)
        in_output = {article.title, *(blocks[index].text for index in kept)}
        self._inside, self._outside = (
            [block for block in part if _may_be_lost(block) and block.text not in in_output]
            for part in (blocks[first:end], blocks[:first] + blocks[end:])
        )
        missing = missing_facts(declared_facts_of(article), f"{article.title or ''}\n{article.text}")
        self._unseen_facts = missing_facts(missing, "\n".join(block.text for block in blocks))
        self._dropped_facts = [fact for fact in missing if fact not in self._unseen_facts]

    def signals(self) -> Signals:
        inside, outside = (sum(map(_expected_length, blocks)) for blocks in (self._inside, self._outside))
        content = self._kept_length + inside + outside + 1
        return Signals(
            math.sqrt((inside + outside) / content),
            math.sqrt(inside / content),
            float(bool(self._dropped_facts)),
            float(bool(self._dropped_facts or self._unseen_facts)),
        )

    def risk(self) -> float:
        """From 0 to 1."""
        log_odds = _INTERCEPT + sum(w * signal for w, signal in zip(_WEIGHTS, self.signals(), strict=True))
        return 1 / (1 + math.exp(-log_odds))

    def doubts(self) -> tuple[Doubt, ...]:
        return (
            *([Doubt(f"No content. {SENTENCES[self._no_content]}", ())] if self._no_content else []),
            *_about_facts(self._dropped_facts, "dropped"),
            *_about_facts(self._unseen_facts, "not in the visible text"),
            *_about_blocks(self._inside, "dropped inside the content"),
            *_about_blocks(self._outside, "dropped around the content" if self._kept_length else "dropped"),
        )


def _may_be_lost(block: Block) -> bool:
    return (
        block.verdict == "drop"
        and block.role in ("content", "boilerplate")
        and block.reason.code not in (*ELSEWHERE_IN_OUTPUT, *_ASKED_FOR)
    )


def _expected_length(block: Block) -> float:
    return block.confidence * len(block.text)


def _about_facts(facts: Sequence[Fact], fate: str) -> Iterator[Doubt]:
    if facts:
        quotes = (f"{kind}: {shortened(text, _LONGEST_QUOTE)}" for kind, text in facts[:_MOST_QUOTES])
        yield Doubt(f"{counted(len(facts), 'declared fact')} {fate}", tuple(quotes))


def _about_blocks(blocks: Sequence[Block], fate: str) -> Iterator[Doubt]:
    if plausible := [block for block in blocks if block.confidence >= _PLAUSIBLE]:
        likeliest = sorted(plausible, key=_expected_length, reverse=True)[:_MOST_QUOTES]
        quotes = tuple(shortened(block.text, _LONGEST_QUOTE) for block in likeliest)
        yield Doubt(f"{counted(len(plausible), 'doubtful block')} {fate}", quotes)
