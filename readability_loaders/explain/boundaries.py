"""Where among the blocks each chunk starts."""

from bisect import bisect_right
from typing import NamedTuple

from readability_loaders.article import Article, views_of
from readability_loaders.chunking import ChunkSettings, chunk_article
from readability_loaders.explain.display import shortened

_OPENING = 50


class Boundary(NamedTuple):
    number: int
    tokens: int
    block: int
    opening: str | None
    """The chunk's first words, if it starts inside the block."""


def boundaries_of(article: Article, settings: ChunkSettings) -> list[Boundary]:
    layout = views_of(article).layout(settings.format)
    spans = [(span.block, span.start, span.end) for span in layout.spans if span.block is not None]
    ends = [end for _, _, end in spans]
    boundaries = []
    for number, chunk in enumerate(chunk_article(article, settings), 1):
        # A chunk may be nothing but an image after the last block.
        block, start, _ = spans[min(bisect_right(ends, chunk.start), len(spans) - 1)]
        is_inside = chunk.start > start and not layout.text[start : chunk.start].isspace()
        opening = shortened(layout.text[chunk.start : chunk.end], _OPENING) if is_inside else None
        boundaries.append(Boundary(number, chunk.tokens, block, opening))
    return boundaries
