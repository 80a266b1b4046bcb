"""The `Chunk` record, and the functions that make chunks from an Article or from a string."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from operator import attrgetter, itemgetter

from readability_loaders.article import Article, Block, Format, KeptBlock, Origin, Span, Views, views_of
from readability_loaders.chunking.assembly import AssembledChunk, assemble
from readability_loaders.chunking.atoms import AtomCutter
from readability_loaders.chunking.budget import Budget, Reserve, site_label
from readability_loaders.chunking.fragments import fragment_link
from readability_loaders.chunking.markdown_blocks import markdown_units
from readability_loaders.chunking.page_blocks import block_paths, block_units
from readability_loaders.chunking.provenance import main_origin, section_anchor, shared_ancestry, shared_xpath
from readability_loaders.chunking.settings import ChunkSettings, Context
from readability_loaders.chunking.structure import (
    HeadingPath,
    HeadingTrail,
    Unit,
    text_units,
    with_terms_as_headings,
)
from readability_loaders.chunking.tokens import Tokenizer
from readability_loaders.extraction.page.outline import Ancestor
from readability_loaders.roles import Role

_START, _END = attrgetter("start"), attrgetter("end")


@dataclass(frozen=True, slots=True)
class Chunk:
    """A passage that fits the budget."""

    text: str
    """The chunk's own part, with any context, overlap, repeated table header or code fence around it."""
    start: int
    end: int
    """`article.markdown[start:end]` is its own part (of `article.text`, with `format="text"`)."""
    tokens: int
    headings: tuple[str, ...]
    """The headings that all of its text is under, outermost first."""
    flagged: bool
    link: str | None
    """With `text_fragments=True`, a URL that opens the page at this passage."""
    _source: tuple[Views, Format] | None = field(repr=False, compare=False)
    _joins_sections: bool = field(default=False, repr=False, compare=False)
    """Whether it runs on past the end of the section in which it starts."""

    @property
    def blocks(self) -> tuple[Block, ...]:
        """The blocks that its own part touches. They are slow to build, so that waits until now."""
        return tuple(self._source[0].blocks[block.index] for block in self._kept) if self._source else ()

    @property
    def _kept(self) -> list[KeptBlock]:
        if self._source is None:
            return []
        views, format = self._source
        return blocks_within(views.layout(format).spans, views.kept, self.start, self.end)

    @property
    def anchor(self) -> str | None:
        """The page's own id for the section that holds it: that of a heading, a section or a term."""
        return anchor_of(self, self._kept)

    @property
    def origin(self) -> Origin:
        """Where most of its text comes from."""
        return main_origin(self._kept)

    @property
    def ancestry(self) -> tuple[Ancestor, ...]:
        """From the root to the nearest element around its blocks."""
        return shared_ancestry(self._kept)

    @property
    def xpath(self) -> str:
        """Of the nearest element around its blocks."""
        return shared_xpath(self._kept)


def chunk(
    article: Article,
    max_tokens: int = 512,
    overlap: int = 0,
    tokenizer: Tokenizer = "cl100k_base",
    *,
    format: Format = "markdown",
    context: Context = False,
    text_fragments: bool = False,
    term_headings: bool = False,
) -> list[Chunk]:
    """Cuts an article at sections, then blocks, then sentences, into chunks of at most `max_tokens`.

    Args:
        overlap: Repeat up to this many tokens of whole sentences where a section's prose is cut.
        tokenizer: A tiktoken encoding's name, or a function from a string to its tokens or their number.
        format: Whether to cut `article.markdown` or `article.text`.
        context: Put the title and heading path before each chunk's text, within the budget. With "site",
            the site's name, or else its host, comes first.
        text_fragments: Give each chunk a `link`, if the article has a URL.
        term_headings: Treat a term of a definition list, such as a function's signature, as a heading.
    """
    if not isinstance(article, Article):
        raise TypeError(f"chunk() takes the Article that extract() returns, not {type(article).__name__}")
    settings = ChunkSettings(max_tokens, overlap, tokenizer, format, context, text_fragments, term_headings)
    return chunk_article(article, settings)


def chunk_text(
    text: str,
    settings: ChunkSettings,
    *,
    site_name: str | None = None,
    title: str | None = None,
    url: str | None = None,
    headings: HeadingPath = (),
    reserve: Reserve | None = None,
) -> list[Chunk]:
    """Chunks a rendering without its Article. `headings` is the path in force where the text starts."""
    units = _units(text, settings)
    paths = _marked_paths(units, HeadingTrail(headings))
    budget = Budget(settings, site_label(site_name, url), title, reserve)
    passages = _passages(text, units, paths, budget)
    return [_chunk_of(passage, text, settings, url) for passage in passages]


def chunk_article(
    article: Article, settings: ChunkSettings, *, reserve: Reserve | None = None
) -> list[Chunk]:
    """Chunks each run of unflagged blocks, or of flagged ones of one role, as `chunk_text` would."""
    views = views_of(article)
    layout = views.layout(settings.format)
    site = site_label(article.site_name, article.url) or site_label(None, article.canonical_url)
    budget = Budget(settings, site, article.title, reserve)
    trail = HeadingTrail()
    chunks = []
    for flagged, spans in _runs(layout.spans, views):
        offset = spans[0].start
        text = layout.text[offset : spans[-1].end]
        if settings.format == "markdown":
            units = _units(text, settings)
            # A promo's heading says nothing about the article text after it.
            paths = _marked_paths(units, HeadingTrail(trail.path) if flagged else trail)
        elif settings.context:
            units = block_units(spans, views.kept, settings.term_headings)
            paths = block_paths(blocks_within(spans, views.kept, 0, spans[-1].end), settings.term_headings)
        else:
            # Without context, a chunker that has only the text must give the same chunks and ids.
            units = text_units(text)
            firsts = (blocks_within(spans, views.kept, offset + u.start, offset + u.end) for u in units)
            paths = block_paths((next(iter(within), None) for within in firsts), settings.term_headings)
        for passage in _passages(text, units, paths, budget):
            chunks.append(_chunk_of(passage, text, settings, article.url, offset, views, flagged))
    return chunks


def anchor_of(chunk: Chunk, blocks: Sequence[KeptBlock]) -> str | None:
    """A chunk that joins sections cites the section around them, since the first one's id would mislead."""
    return section_anchor(blocks, len(chunk.headings) if chunk._joins_sections else None)


def flagged_roles(spans: Sequence[Span], blocks: Mapping[int, KeptBlock]) -> list[Role | None]:
    """Each span's role if it is flagged. An image takes that of the next text, or else of the last."""
    block = next((blocks[span.block] for span in reversed(spans) if span.block is not None), None)
    roles = []
    for span in reversed(spans):
        block = block if span.block is None else blocks[span.block]
        roles.append(block.flagged_role if block else None)
    return roles[::-1]


def _runs(spans: Sequence[Span], views: Views) -> list[tuple[bool, Sequence[Span]]]:
    if not views.flagged:
        return [(False, spans)] if spans else []
    runs = groupby(zip(flagged_roles(spans, views.kept), spans, strict=True), itemgetter(0))
    return [(role is not None, [span for _, span in run]) for role, run in runs]


def blocks_within(
    spans: Sequence[Span], blocks: Mapping[int, KeptBlock], start: int, end: int
) -> list[KeptBlock]:
    """The blocks that a stretch of the rendering touches."""
    within = spans[bisect_right(spans, start, key=_END) : bisect_left(spans, end, key=_START)]
    return [blocks[span.block] for span in within if span.block is not None]


def _units(text: str, settings: ChunkSettings) -> list[Unit]:
    if settings.format == "text":
        return text_units(text)
    units = markdown_units(text, is_excerpt=True)
    return with_terms_as_headings(text, units) if settings.term_headings else units


def _marked_paths(units: Sequence[Unit], trail: HeadingTrail) -> list[HeadingPath]:
    paths = []
    for unit in units:
        trail.enter(unit)
        paths.append(trail.path)
    return paths


def _passages(
    text: str, units: Sequence[Unit], paths: list[HeadingPath], budget: Budget
) -> Iterator[AssembledChunk]:
    # A chunk that opens with headings is under the path of the text that they lead to.
    for index in range(len(units) - 2, -1, -1):
        if units[index].kind == "heading":
            paths[index] = paths[index + 1]
    return assemble(text, AtomCutter(text, budget).cut(units, paths), budget)


def _chunk_of(
    passage: AssembledChunk,
    text: str,
    settings: ChunkSettings,
    url: str | None,
    offset: int = 0,
    views: Views | None = None,
    flagged: bool = False,
) -> Chunk:
    first, last = passage.atoms[0], passage.atoms[-1]
    link = fragment_link(url, text, passage.atoms, settings.format) if settings.text_fragments else None
    joins_sections = passage.headings != first.wrapping.prefix.headings
    start, end = offset + first.start, offset + last.end
    source = (views, settings.format) if views else None
    return Chunk(
        passage.text, start, end, passage.tokens, passage.headings, flagged, link, source, joins_sections
    )
