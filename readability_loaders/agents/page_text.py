"""A page as an agent reads it: its metadata, its Markdown, and where each section is in that Markdown."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from readability_loaders.article import Article, Block, views_of
from readability_loaders.chunking.markdown_blocks import markdown_units
from readability_loaders.chunking.structure import HeadingTrail
from readability_loaders.documents import Record
from readability_loaders.documents.keys import DocumentMetadata, citation_metadata, page_metadata
from readability_loaders.extraction.page.text import without_invisibles


class Stretch(NamedTuple):
    """A range of characters in the page's text."""

    start: int
    end: int


class Landmark(NamedTuple):
    """A place in the text where a heading stands or the anchor changes."""

    start: int
    anchor: str | None
    headings: tuple[str, ...]
    is_heading: bool


@dataclass(frozen=True)
class PageText:
    metadata: DocumentMetadata
    text: str
    landmarks: Sequence[Landmark]
    article: Article | None = field(default=None, repr=False)
    """None for Markdown and text files, which have no element ids."""

    def section_url(self, anchor: str | None) -> str:
        return str(citation_metadata(anchor, self.metadata).get("section_url", ""))

    def section(self, fragment: str) -> Stretch | None:
        """The section that a fragment names: by an element's id, or else by the words of its heading."""
        if self.article and (found := _section_at(self.article, fragment)):
            return found
        headings = [landmark for landmark in self.landmarks if landmark.is_heading]
        for index, heading in enumerate(headings):
            if _letters(heading.headings[-1]) == _letters(fragment):
                peers = (
                    later for later in headings[index + 1 :] if len(later.headings) <= len(heading.headings)
                )
                return Stretch(heading.start, next((peer.start for peer in peers), len(self.text)))
        return None


def text_of_article(article: Article) -> PageText:
    layout = views_of(article).layout("markdown")
    landmarks = [Landmark(0, None, (), False)]
    for index, start, _ in layout.spans:
        if index is not None:
            block = article.blocks[index]
            is_heading = block.kind == "heading" and bool(block.headings)
            if is_heading or block.anchor != landmarks[-1].anchor:
                landmarks.append(Landmark(start, block.anchor, block.headings, is_heading))
    return PageText(page_metadata(article, article.url), layout.text, landmarks, article)


def text_of_record(record: Record) -> PageText:
    text = without_invisibles(record.text)  # a model reads tag characters that no person sees
    landmarks, trail = [Landmark(0, None, (), False)], HeadingTrail()
    for unit in [] if record.metadata.get("format") == "text" else markdown_units(text):
        if unit.name:
            trail.enter(unit)
            landmarks.append(Landmark(unit.start, None, trail.path, True))
    return PageText(record.metadata, text, landmarks)


def _section_at(article: Article, fragment: str) -> Stretch | None:
    """The element with that id, and what follows it up to the next heading or term of its rank."""
    blocks, anchors = article.blocks, article.blocks[0]._anchors
    if not (anchors and (within := anchors.blocks_at(fragment))):
        return None
    # A section may open with links to its neighbours, above the title that carries its anchor.
    first = next((index for index in within if blocks[index].anchor == fragment), within.start)
    stop = max(within.stop, _end_of_section(blocks, first)) if first < len(blocks) else 0
    spans = views_of(article).layout("markdown").spans
    inside = [span for span in spans if span.block is not None and within.start <= span.block < stop]
    return Stretch(inside[0].start, inside[-1].end) if inside else None


def _end_of_section(blocks: Sequence[Block], first: int) -> int:
    title, later = blocks[first], range(first + 1, len(blocks))
    if title.reason == "headline":
        return len(blocks)
    if title.kind == "term":
        own = _lists_around(title)
        for index in later:
            lists = _lists_around(blocks[index])
            is_next_term = blocks[index].kind == "term" and blocks[index - 1].kind != "term" and lists == own
            if is_next_term or lists[: len(own)] != own:
                return index
        return len(blocks)
    headings = (
        index for index in later if blocks[index].kind == "heading" and blocks[index].verdict == "keep"
    )
    if title.kind == "heading":
        headings = (index for index in headings if len(blocks[index].headings) <= len(title.headings))
    return next(headings, len(blocks))


def _lists_around(block: Block) -> list[int]:
    outline = block._outline
    return [node for node in outline.lineage(block._node) if outline.tags[node] == "dl"]


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text.casefold()) or text
