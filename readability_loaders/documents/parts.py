"""Divides an article's text into parts, so that a flagged promo never shares a Document with content."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from operator import attrgetter

from readability_loaders.article import (
    Article,
    Block,
    Format,
    KeptBlock,
    Layout,
    Origin,
    Span,
    Views,
    views_of,
    with_views,
)
from readability_loaders.chunking.chunks import blocks_within, flagged_roles
from readability_loaders.chunking.provenance import main_origin, shared_ancestry, shared_xpath
from readability_loaders.extraction.page.outline import Ancestor
from readability_loaders.roles import Role

_GAP = "\n\n"


@dataclass(frozen=True)
class Part:
    """The article's text, or one unbroken run of flagged text of one role."""

    article: Article
    layout: Layout
    role: Role | None = None
    """The role of flagged text. None for the article's own text."""

    @property
    def flagged(self) -> bool:
        return self.role is not None

    @cached_property
    def blocks(self) -> list[KeptBlock]:
        blocks = views_of(self.article).kept
        return [blocks[span.block] for span in self.layout.spans if span.block is not None]

    @cached_property
    def origin(self) -> Origin:
        return main_origin(self.blocks)

    @property
    def ancestry(self) -> tuple[Ancestor, ...]:
        """The path to the text. The article's container is preferred: edits rarely move it."""
        container = views_of(self.article).container
        if container and not self.flagged and self.origin == "primary":
            return container
        return shared_ancestry(self.blocks) if self.blocks else container

    @property
    def xpath(self) -> str:
        """The nearest element around all of the text."""
        return shared_xpath(self.blocks)

    def blocks_at(self, start: int, end: int) -> list[KeptBlock]:
        """The blocks between two offsets. If only images are there, the block before them, or else after."""
        spans, blocks = self.layout.spans, views_of(self.article).kept
        if within := blocks_within(spans, blocks, start, end):
            return within
        nearest = max(bisect_left(self._text_spans, start, key=attrgetter("start")) - 1, 0)
        return blocks_within(self._text_spans[nearest : nearest + 1], blocks, 0, len(self.layout.text))

    @cached_property
    def _text_spans(self) -> list[Span]:
        return [span for span in self.layout.spans if span.block is not None]

    def as_article(self) -> Article:
        """The article as if this part were all of its content."""
        views = views_of(self.article)
        return with_views(self.article, _PartViews(views, views.kept, views.flagged, self.layout))


@dataclass(frozen=True)
class _PartViews:
    whole: Views
    kept: Mapping[int, KeptBlock]
    flagged: frozenset[int]
    rendering: Layout
    hidden: tuple[Block, ...] = ()
    container: tuple[Ancestor, ...] = ()
    html: str = ""

    @property
    def blocks(self) -> tuple[Block, ...]:
        return self.whole.blocks

    def layout(self, format: Format) -> Layout:
        return self.rendering


def parts_of(article: Article, format: Format) -> list[Part]:
    """The article's text in one piece, then each run of flagged text."""
    layout = views_of(article).layout(format)
    roles = zip(flagged_roles(layout.spans, views_of(article).kept), layout.spans, strict=True)
    runs = [(role, [span for _, span in run]) for role, run in groupby(roles, key=lambda pair: pair[0])]
    flagged = [Part(article, _joined(layout.text, [run]), role) for role, run in runs if role]
    if not flagged:
        return [Part(article, layout)] if layout.text else []
    body = [run for role, run in runs if not role]
    return [Part(article, _joined(layout.text, body)), *flagged] if body else flagged


def _joined(text: str, runs: Sequence[Sequence[Span]]) -> Layout:
    pieces: list[str] = []
    spans: list[Span] = []
    offset = 0
    for run in runs:
        shift = offset - run[0].start
        spans.extend(Span(span.block, span.start + shift, span.end + shift) for span in run)
        pieces.append(text[run[0].start : run[-1].end])
        offset += len(pieces[-1]) + len(_GAP)
    return Layout(_GAP.join(pieces), tuple(spans))
