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
_SHORT_TEXT = 1000
"""Characters."""
_KINDS_IN_METADATA = ("name", "brand")
_MOST_QUOTES = 3
_LONGEST_QUOTE = 120


class Signals(NamedTuple):
    """The inputs of the logistic regression that gives a page's risk. Each runs from 0 to 1."""

    dropped_content: float
    """The square root of the share of the content that was dropped, if the probabilities are right."""
    dropped_inside: float
    """The same for the blocks between the first kept block and the last."""
    lost_facts: float
    """1 if the text lacks a declared fact that is in a dropped or hidden block, or the declared price."""
    hidden_text: float
    """The square root of the hidden text's share of the hidden and the kept text together."""
    short_text: float
    """1 if nothing is kept, a half at `_SHORT_TEXT`, and towards 0 for a long text."""


# `python -m benchmarks.audit_ranking CORPUS --folds DIR --fit` prints these.
_WEIGHTS = Signals(
    dropped_content=1.32, dropped_inside=1.36, lost_facts=2.36, hidden_text=1.83, short_text=1.45
)
_INTERCEPT = -4.74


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
        self._hidden = [block for block in article.hidden_blocks if block.text not in in_output]
        self._hidden_length = sum(len(block.text) for block in self._hidden)

        facts = [fact for fact in declared_facts_of(article) if fact.kind not in _KINDS_IN_METADATA]
        missing = missing_facts(facts, f"{article.title or ''}\n{article.text}")
        invisible = missing_facts(missing, "\n".join(block.text for block in blocks))
        self._absent_facts = missing_facts(invisible, "\n".join(block.text for block in self._hidden))
        self._hidden_facts = [fact for fact in invisible if fact not in self._absent_facts]
        self._dropped_facts = [fact for fact in missing if fact not in invisible]

    def signals(self) -> Signals:
        inside, outside = (sum(map(_expected_length, blocks)) for blocks in (self._inside, self._outside))
        content = self._kept_length + inside + outside + 1
        # Pages declare much that they never show. A price that is nowhere is left for a script to fill in.
        lacks_price = any(fact.kind == "price" for fact in self._absent_facts)
        return Signals(
            math.sqrt((inside + outside) / content),
            math.sqrt(inside / content),
            float(bool(self._dropped_facts or self._hidden_facts or lacks_price)),
            math.sqrt(self._hidden_length / (self._hidden_length + self._kept_length + 1)),
            _SHORT_TEXT / (_SHORT_TEXT + self._kept_length),
        )

    def risk(self) -> float:
        """From 0 to 1."""
        log_odds = _INTERCEPT + sum(w * signal for w, signal in zip(_WEIGHTS, self.signals(), strict=True))
        return 1 / (1 + math.exp(-log_odds))

    def doubts(self) -> Iterator[Doubt]:
        if self._no_content:
            yield Doubt(f"No content. {SENTENCES[self._no_content]}", ())
        elif 2 * self._kept_length < _SHORT_TEXT:
            yield Doubt(f"Only {counted(self._kept_length, 'character')} kept", ())
        yield from _about_facts(self._dropped_facts, "dropped")
        yield from _about_facts(self._hidden_facts, "in hidden text")
        yield from _about_facts(self._absent_facts, "not in the page's text")
        yield from _about_blocks(self._inside, "dropped inside the content")
        yield from _about_blocks(
            self._outside, "dropped" if self._no_content else "dropped around the content"
        )
        if 2 * self._hidden_length > self._kept_length:
            longest = sorted(self._hidden, key=lambda block: len(block.text), reverse=True)
            yield Doubt(f"{counted(self._hidden_length, 'character')} hidden", _quotes(longest))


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
        likeliest = sorted(plausible, key=_expected_length, reverse=True)
        yield Doubt(f"{counted(len(plausible), 'doubtful block')} {fate}", _quotes(likeliest))


def _quotes(blocks: Sequence[Block]) -> tuple[str, ...]:
    return tuple(shortened(block.text, _LONGEST_QUOTE) for block in blocks[:_MOST_QUOTES])
