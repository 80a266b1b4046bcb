"""Markdown and plain text to records. They have no boilerplate to drop, so nothing is extracted."""

import re
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import replace

from readability_loaders.article import Format
from readability_loaders.chunking.inline_reader import plain, unmarked
from readability_loaders.chunking.markdown_blocks import markdown_units
from readability_loaders.chunking.structure import HeadingTrail, Unit, text_units
from readability_loaders.documents import keys
from readability_loaders.documents.front_matter import split_front_matter
from readability_loaders.documents.ids import Ids
from readability_loaders.documents.records import Preamble, Record, chunks_of
from readability_loaders.documents.shape import OutputShape

_UNDERLINED = re.compile(r" {0,3}([^\s>|<].*)\n {0,3}(?:=+|-{2,}) *")
_CLOSING_HASHES = re.compile(r" #++ *+$")
_LIST_ITEM = re.compile(r"\s*(?:[-*+]|\d+[.)]) ")
_QUOTE_MARKS_AND_NOTE_LABEL = re.compile(r"^[ \t>]*+(?:\[\^[^\s\[\]]++\]: )?", re.MULTILINE)
_PARAGRAPH_BREAK = re.compile(r"\n(?=\n|(?:[-*+]|\d++[.)]) )")


def records_of_text(
    text: str,
    written_as: Format,
    source: str,
    url: str | None,
    shape: OutputShape,
    metadata: keys.Given,
    preamble: Preamble | None = None,
) -> list[Record]:
    """As `records_of`, with all of the text. `format="text"` removes the marks of Markdown."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    stated: dict[str, str] = {}
    if written_as == "markdown":
        text, stated = split_front_matter(text)
        text = _with_plain_headings(text)
    text = text.lstrip("\n").rstrip()
    if not text:
        return []
    if written_as == "markdown" and "title" not in stated:
        stated["title"] = _title(text)
    shared = keys.merged(keys.stated_metadata(source, url, stated), metadata)
    shared.update(origin="primary", flagged=False, ancestry=keys.ancestry_path(()))
    if "text" in (written_as, shape.format):
        shared["format"] = "text"
    elif shared.get("format") == "text":
        shared["format"] = "markdown"
    ids = Ids()
    page = Record(ids.page(source or text), text, shared)
    if shape.mode == "blocks":
        return list(_blocks(page, written_as, shape, ids))
    if (written_as, shape.format) == ("markdown", "text"):
        page = replace(page, text="\n\n".join(_unmarked(text, unit) for unit in markdown_units(text)))
    return chunks_of(page, shape, ids, preamble) if shape.mode == "chunks" else [page]


def _with_plain_headings(text: str) -> str:
    """Writes an underlined or closed heading as `## Name`, like those of every other Document."""
    parts: list[str] = []
    done, prose_end = 0, None
    for unit in markdown_units(text):
        if unit.kind == "prose":
            prose_end = unit.end
        if unit.kind != "heading":
            continue
        if underlined := _UNDERLINED.fullmatch(text, unit.start, unit.end):
            if prose_end != unit.start - 1 and not _LIST_ITEM.match(text, unit.start):
                parts += (text[done : unit.start], "#" * unit.level, " ", underlined[1].rstrip())
                done = unit.end
        elif hashes := _CLOSING_HASHES.search(text, unit.start, unit.end):
            parts.append(text[done : hashes.start()])
            done = unit.end
    return "".join(parts) + text[done:]


def _title(text: str) -> str:
    units = markdown_units(text)
    return next((unit.name for unit in units if unit.level == 1 and unit.name), "")


def _blocks(page: Record, written_as: Format, shape: OutputShape, ids: Ids) -> Iterator[Record]:
    is_markdown = written_as == "markdown"
    trail = HeadingTrail()
    for index, unit in enumerate((markdown_units if is_markdown else text_units)(page.text)):
        trail.enter(unit)
        text = page.text[unit.start : unit.end]
        kind = unit.kind if is_markdown and unit.kind != "prose" else "paragraph"
        metadata = {
            **deepcopy(page.metadata),
            "kind": "list_item" if kind == "paragraph" and _LIST_ITEM.match(text) else kind,
            **keys.headings_metadata(trail.path),
            **keys.citation_metadata(None, page.metadata),
            **({"block_index": index} if shape.positions else {}),
        }
        if is_markdown and shape.format == "text":
            text = _unmarked(page.text, unit)
        if text:
            yield Record(ids.block(page.id, text), text, metadata, parent_id=page.id)


def _unmarked(text: str, unit: Unit) -> str:
    if unit.kind == "heading":
        return unit.name or ""
    if unit.kind == "code":
        return text[slice(*unit.body)].strip("\n")
    if unit.is_html:
        return text[unit.start : unit.end]
    bare = _QUOTE_MARKS_AND_NOTE_LABEL.sub("", text[unit.start : unit.end])
    if unit.kind == "table":
        header, _, *rows = bare.split("\n")
        return "\n".join(plain(row.strip(" |")) for row in (header, *rows))
    # Code and emphasis may run over a line's end, but not over a paragraph's or a list item's.
    lines = "\n".join(map(unmarked, _PARAGRAPH_BREAK.split(bare))).split("\n")
    return "\n".join(" ".join(line.split()) for line in lines)
