"""From an Article to pages, blocks or chunks."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass, field, replace

from readability_loaders.article import Article, views_of
from readability_loaders.chunking import Chunk, chunk_article, chunk_text
from readability_loaders.chunking.chunks import anchor_of, flagged_roles
from readability_loaders.chunking.provenance import main_origin, shared_ancestry, shared_xpath
from readability_loaders.documents import keys
from readability_loaders.documents.ids import Ids, derive_id
from readability_loaders.documents.keys import DocumentMetadata
from readability_loaders.documents.parts import Part, parts_of
from readability_loaders.documents.shape import Mode, OutputShape
from readability_loaders.errors import OptionError
from readability_loaders.roles import ROLES

Preamble = Callable[[DocumentMetadata], str]
"""Given a chunk's metadata, the text that a framework will embed along with the chunk."""


@dataclass(frozen=True)
class Record:
    """What each adapter turns into a Document of its framework."""

    id: str
    text: str
    metadata: DocumentMetadata
    span: tuple[int, int] | None = field(default=None, compare=False)
    """A chunk's start and end in its parent's text, without overlap and context."""
    parent_id: str = field(default="", compare=False)
    """The id of what a block or chunk was cut from. Its own id is made from this and its text."""


def records_of(
    article: Article,
    source: str | None,
    shape: OutputShape,
    metadata: keys.Given | None = None,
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
    parent: Record, shape: OutputShape, ids: Ids, preamble: Preamble | None = None, part: Part | None = None
) -> list[Record]:
    """Chunks cut from the parent's text and metadata alone, so that a loader and a later chunker agree.

    With the `part` of the article that the parent was made from, each also says where on the page it is.
    """
    reserved: dict[tuple[str, ...], str] = {}

    def reserve(headings: tuple[str, ...]) -> str:
        if preamble and headings not in reserved:
            reserved[headings] = preamble({**deepcopy(parent.metadata), **keys.headings_metadata(headings)})
        return reserved.get(headings, "")

    while True:
        chunks = _cut(parent, shape, part, reserve)
        described = [(chunk, _chunk_metadata(chunk, parent, shape, part)) for chunk in chunks]
        if not (preamble and _reserve_more(reserved, described, preamble, shape)):
            break
    records = []
    for index, (chunk, metadata) in enumerate(described):
        if chunk.link:
            metadata["link"] = chunk.link
        if shape.positions:
            metadata.update(chunk_index=index, start_index=chunk.start, end_index=chunk.end)
        records.append(
            Record(
                ids.chunk(parent.id, chunk.text), chunk.text, metadata, (chunk.start, chunk.end), parent.id
            )
        )
    return records


def _chunk_metadata(chunk: Chunk, parent: Record, shape: OutputShape, part: Part | None) -> DocumentMetadata:
    metadata = {**deepcopy(parent.metadata), **keys.headings_metadata(chunk.headings)}
    blocks = part.blocks_at(chunk.start, chunk.end) if part else []
    if blocks:
        metadata.update(origin=main_origin(blocks), ancestry=keys.ancestry_path(shared_ancestry(blocks)))
        if metadata["origin"] != parent.metadata["origin"]:
            metadata["parent_origin"] = parent.metadata["origin"]
        if shape.positions:
            metadata["xpath"] = shared_xpath(blocks)
    if keys.is_extracted(metadata):
        metadata.update(keys.citation_metadata(anchor_of(chunk, blocks), metadata))
    return metadata


def _reserve_more(
    reserved: dict[tuple[str, ...], str],
    described: Sequence[tuple[Chunk, DocumentMetadata]],
    preamble: Preamble,
    shape: OutputShape,
) -> bool:
    """Makes room where a chunk's own metadata, known only once it is cut, takes it over the budget.

    Returns whether the text has to be cut again. That needs a framework that embeds those keys.
    """
    count = shape.chunk_settings().count
    has_grown = False
    for chunk, metadata in described:
        own, allowed = preamble(metadata), reserved[chunk.headings]
        if own != allowed and count(own) > count(allowed) and count(own + chunk.text) > shape.max_tokens:
            reserved[chunk.headings] = own
            has_grown = True
    return has_grown


def _cut(
    parent: Record, shape: OutputShape, part: Part | None, reserve: Callable[[tuple[str, ...]], str]
) -> list[Chunk]:
    metadata = parent.metadata
    settings = shape.chunk_settings()
    if keys.is_extracted(metadata):
        settings = replace(settings, format="text" if metadata.get("format") == "text" else "markdown")
    site_name, title = (str(metadata[key]) if metadata.get(key) else None for key in ("site_name", "title"))
    url = keys.page_url(metadata)
    if part and settings.format == "text":  # plain text has no heading marks, but its blocks know them
        article = replace(part.as_article(), site_name=site_name, title=title, url=url)
        return chunk_article(article, settings, reserve=reserve)
    return chunk_text(
        parent.text,
        settings,
        site_name=site_name,
        title=title,
        url=url,
        headings=_headings_above(parent),
        reserve=reserve,
    )


def _headings_above(parent: Record) -> tuple[str, ...]:
    path = parent.metadata.get("headings")
    if not path or not isinstance(path, str):
        return ()
    headings = tuple(path.split(keys.PATH_SEPARATOR))
    return headings[:-1] if parent.text.startswith("#") else headings


def _part_record(part: Part, id: str, shared: DocumentMetadata, shape: OutputShape) -> Record:
    metadata = deepcopy(shared)
    metadata.update(origin=part.origin, flagged=part.flagged, ancestry=keys.ancestry_path(part.ancestry))
    if part.role:
        metadata.setdefault("role", part.role)
    if shape.positions:
        metadata["xpath"] = part.xpath
    return Record(id, part.layout.text, metadata)


def _block_records(
    article: Article, page_id: str, shared: DocumentMetadata, shape: OutputShape, ids: Ids
) -> Iterator[Record]:
    layout = views_of(article).layout(shape.format)
    anchor = None  # an image between blocks has that of the block before it
    for (index, start, end), role in zip(
        layout.spans, flagged_roles(layout.spans, views_of(article).kept), strict=True
    ):
        flagged = role is not None
        metadata = {**deepcopy(shared), "flagged": flagged}
        metadata.setdefault("role", (role or "content") if index is None else article.blocks[index].role)
        if index is None:
            origin = "sibling" if flagged else "primary"
            metadata.update(
                origin=origin, ancestry=keys.ancestry_path(views_of(article).container), kind="image"
            )
        else:
            block = article.blocks[index]
            anchor = block.anchor
            metadata.update(origin=block.origin, ancestry=keys.ancestry_path(block.ancestry), kind=block.kind)
            metadata.update(reason=block.reason.code, **keys.headings_metadata(block.headings))
            if shape.positions:
                metadata.update(xpath=block.xpath, block_index=index)
        metadata.update(keys.citation_metadata(anchor, shared))
        text = layout.text[start:end]
        yield Record(ids.block(page_id, text), text, metadata, parent_id=page_id)


def processed(
    records: Iterable[Record], process: Callable[[str, DocumentMetadata], object], mode: Mode, ids: Ids
) -> Iterator[Record]:
    """The records with the text that the caller's `process` gives each, and ids made from that text."""
    for record in records:
        text = process(record.text, record.metadata)
        if not isinstance(text, str | None):
            raise OptionError(f"process must return a str or None, not {type(text).__name__}")
        if not (text and text.strip()):
            continue
        if text != record.text:
            record.metadata.pop("link", None)  # it quotes the old text, which may have been a secret
        make_id = ids.chunk if mode == "chunks" else ids.block
        yield replace(
            record, id=make_id(record.parent_id, text) if record.parent_id else record.id, text=text
        )


def index_key(record: Record) -> str:
    """A UUID that changes with the text or the metadata, but not when a passage merely moves."""
    steady = {key: value for key, value in record.metadata.items() if key not in keys.SHIFTING_KEYS}
    if steady.get("role") in ROLES:  # any other value is the caller's own, which has always counted
        del steady["role"]
    if keys.is_extracted(record.metadata):
        # In 0.1.0 a chunk had its parent's origin. Using that here keeps the keys in users' indexes valid.
        if "parent_origin" in steady:
            steady["origin"] = steady.pop("parent_origin")
        for key in set(keys.UNKEYED_KEYS) - set(str(steady.pop("own_keys", "")).split()):
            steady.pop(key, None)
    return derive_id("index", record.id, record.text, json.dumps(steady, sort_keys=True, default=str))
