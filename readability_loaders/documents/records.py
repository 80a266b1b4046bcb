"""From an Article to pages, blocks or chunks."""

import json
from collections.abc import Callable, Iterator, Mapping
from copy import deepcopy
from dataclasses import dataclass, field, replace
from typing import Any

from readability_loaders.article import Article
from readability_loaders.chunking import Chunk, chunk_article, chunk_text
from readability_loaders.chunking.chunks import flagged_roles
from readability_loaders.documents import keys
from readability_loaders.documents.ids import Ids, derive_id
from readability_loaders.documents.keys import Metadata
from readability_loaders.documents.parts import Part, parts_of
from readability_loaders.documents.shape import Shape
from readability_loaders.roles import ROLES

Preamble = Callable[[Metadata], str]
"""Given a chunk's metadata, the text that a framework will embed along with the chunk."""


@dataclass(frozen=True)
class Record:
    """A Document of no framework."""

    id: str
    text: str
    metadata: Metadata
    span: tuple[int, int] | None = field(default=None, compare=False)
    """Where a chunk's own part stands in its parent's text."""


def records_of(
    article: Article,
    source: str | None,
    shape: Shape,
    metadata: Mapping[str, Any] | None = None,
    *,
    preamble: Preamble | None = None,
) -> list[Record]:
    """The article's records; none if it has no content.

    `source` is what the caller asked for, and decides the ids; without one, the text does. `metadata` is
    the caller's own, copied into each record.
    """
    if not article.has_content:
        return []
    ids = Ids()
    page_id = ids.page(source or article.text)
    shared = keys.merged(keys.page_metadata(article, source), metadata)
    if shape.format == "text" or shared.get("format") == "text":
        shared["format"] = shape.format  # tells a chunker whether a line with # is a heading
    if shape.mode == "blocks":
        return list(_block_records(article, page_id, shared, shape, ids))
    records: list[Record] = []
    for part in parts_of(article, shape.format):
        whole = _part_record(part, ids.flagged(page_id) if part.flagged else page_id, shared, shape)
        records.extend(chunks_of(whole, shape, ids, preamble, part) if shape.mode == "chunks" else [whole])
    return records


def chunks_of(
    parent: Record, shape: Shape, ids: Ids, preamble: Preamble | None = None, part: Part | None = None
) -> list[Record]:
    """Chunks made from the parent's text and metadata, so that a loader and a later chunker agree."""

    def metadata_under(headings: tuple[str, ...]) -> Metadata:
        return {**deepcopy(parent.metadata), **keys.headings_metadata(headings)}

    reserve = (lambda headings: preamble(metadata_under(headings))) if preamble else None
    records = []
    for index, chunk in enumerate(_cut(parent, shape, part, reserve)):
        metadata = metadata_under(chunk.headings)
        if chunk.link:
            metadata["link"] = chunk.link
        if shape.positions:
            metadata.update(chunk_index=index, start_index=chunk.start, end_index=chunk.end)
        records.append(
            Record(ids.chunk(parent.id, chunk.text), chunk.text, metadata, (chunk.start, chunk.end))
        )
    return records


def _cut(
    parent: Record, shape: Shape, part: Part | None, reserve: Callable[[tuple[str, ...]], str] | None
) -> list[Chunk]:
    metadata = parent.metadata
    settings = shape.chunk_settings()
    if keys.is_extracted(metadata):
        settings = replace(settings, format="text" if metadata.get("format") == "text" else "markdown")
    title = str(metadata["title"]) if metadata.get("title") else None
    url = next(
        filter(None, (keys.web_url(metadata.get(key)) for key in ("url", "source", "canonical_url"))), None
    )
    if part and settings.format == "text":  # plain text has no heading marks, but its blocks know them
        return chunk_article(replace(part.as_article(), title=title, url=url), settings, reserve=reserve)
    return chunk_text(
        parent.text, settings, title=title, url=url, headings=_headings_above(parent), reserve=reserve
    )


def _headings_above(parent: Record) -> tuple[str, ...]:
    path = parent.metadata.get("headings")
    if not path or not isinstance(path, str):
        return ()
    headings = tuple(path.split(keys.PATH_SEPARATOR))
    return headings[:-1] if parent.text.startswith("#") else headings


def _part_record(part: Part, id: str, shared: Metadata, shape: Shape) -> Record:
    metadata = deepcopy(shared)
    metadata.update(origin=part.origin, flagged=part.flagged, ancestry=keys.ancestry_path(part.ancestry))
    if part.role:
        metadata.setdefault("role", part.role)
    if shape.positions:
        metadata["xpath"] = part.xpath
    return Record(id, part.layout.text, metadata)


def _block_records(
    article: Article, page_id: str, shared: Metadata, shape: Shape, ids: Ids
) -> Iterator[Record]:
    layout = article._views.layout(shape.format)
    for (index, start, end), role in zip(
        layout.spans, flagged_roles(layout.spans, article.blocks), strict=True
    ):
        flagged = role is not None
        metadata = {**deepcopy(shared), "flagged": flagged}
        metadata.setdefault("role", (role or "content") if index is None else article.blocks[index].role)
        if index is None:
            origin = "sibling" if flagged else "primary"
            metadata.update(
                origin=origin, ancestry=keys.ancestry_path(article._views.container), kind="image"
            )
        else:
            block = article.blocks[index]
            metadata.update(origin=block.origin, ancestry=keys.ancestry_path(block.ancestry), kind=block.kind)
            metadata.update(reason=block.reason.code, **keys.headings_metadata(block.headings))
            if shape.positions:
                metadata.update(xpath=block.xpath, block_index=index)
        yield Record(ids.block(page_id, layout.text[start:end]), layout.text[start:end], metadata)


def index_key(record: Record) -> str:
    """A UUID that changes with the text or the metadata, but not when a passage merely moves."""
    steady = {key: value for key, value in record.metadata.items() if key not in keys.SHIFTING_KEYS}
    if steady.get("role") in ROLES:  # any other value is the caller's own, which has always counted
        del steady["role"]
    return derive_id("index", record.id, record.text, json.dumps(steady, sort_keys=True, default=str))
