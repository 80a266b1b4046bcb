"""Divides an article's text into parts, so that a flagged promo never shares a Document with content."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, takewhile
from operator import attrgetter

from readability_loaders.article import Article, Block, Format, Layout, Origin, Span, views_of, with_views
from readability_loaders.chunking.chunks import blocks_within, flagged_roles
from readability_loaders.chunking.provenance import main_origin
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

    @property
    def blocks(self) -> list[Block]:
        blocks = self.article.blocks
        return [blocks[span.block] for span in self.layout.spans if span.block is not None]

    @property
    def origin(self) -> Origin:
        return main_origin(self.blocks)

    @property
    def ancestry(self) -> tuple[Ancestor, ...]:
        """The path to the text. The article's container is preferred: edits rarely move it."""
        container = views_of(self.article).container
        if container and not self.flagged and self.origin == "primary":
            return container
        blocks = self.blocks
        return blocks[0].ancestry[: self.xpath.count("/")] if blocks else container

    @property
    def xpath(self) -> str:
        """The nearest element around all of the text."""
        blocks = self.blocks
        ends = [block.xpath.split("/") for block in blocks[:1] + blocks[-1:]]
        shared = takewhile(lambda steps: steps[0] == steps[1], zip(*ends, strict=False))
        return "/".join(step for step, _ in shared) or "/html"

    def blocks_at(self, start: int, end: int) -> tuple[Block, ...]:
        """The blocks between two offsets. If only images are there, the block before them, or else after."""
        spans, blocks = self.layout.spans, self.article.blocks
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
        return with_views(self.article, _PartViews(views.blocks, views.flagged, self.layout))


@dataclass(frozen=True)
class _PartViews:
    blocks: tuple[Block, ...]
    flagged: frozenset[int]
    rendering: Layout
    hidden: tuple[Block, ...] = ()
    container: tuple[Ancestor, ...] = ()
    html: str = ""

    def layout(self, format: Format) -> Layout:
        return self.rendering


def parts_of(article: Article, format: Format) -> list[Part]:
    """The article's text in one piece, then each run of flagged text."""
    layout = views_of(article).layout(format)
    roles = zip(flagged_roles(layout.spans, article.blocks), layout.spans, strict=True)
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
