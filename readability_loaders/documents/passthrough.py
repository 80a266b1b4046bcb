"""Markdown and plain text to records. They have no boilerplate to drop, so nothing is extracted."""

import re
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import replace

from readability_loaders.article import Format
from readability_loaders.chunking.inline import plain
from readability_loaders.chunking.structure import MARGIN, HeadingTrail, Unit, markdown_units, text_units
from readability_loaders.documents import keys
from readability_loaders.documents.ids import Ids
from readability_loaders.documents.records import Preamble, Record, chunks_of
from readability_loaders.documents.shape import OutputShape

# YAML or TOML. It opens with a key, which tells it from text between two rules.
_FRONT_MATTER = re.compile(r"(---|\+\+\+) *\n((?:#.*\n)*+[\w-]+ *[:=].*\n(?:.*\n)*?)\1 *(?:\n|\Z)")
_FIELD = re.compile(r"""^(\w+) *[:=] *(?:"(.*)"|'(.*)'|([^\s\[{|>].*?)) *$""", re.MULTILINE)
_KEY_OF_FIELD = {
    "title": "title",
    "author": "byline",
    "date": "published",
    "description": "description",
    "lang": "language",
    "language": "language",
}
_UNDERLINED = re.compile(r" {0,3}([^\s>|<].*)\n {0,3}(?:(=+)|-{2,}) *(?=\n|\Z)")
_CLOSING_HASHES = re.compile(r" #++ *+$")
_LIST_ITEM = re.compile(r"\s*(?:[-*+]|\d+[.)]) ")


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
        text, stated = _without_front_matter(text)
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


def _without_front_matter(text: str) -> tuple[str, dict[str, str]]:
    if not (block := _FRONT_MATTER.match(text)):
        return text, {}
    fields = {name.lower(): "".join(values) for name, *values in _FIELD.findall(block[2])}
    return text[block.end() :], {key: fields[name] for name, key in _KEY_OF_FIELD.items() if fields.get(name)}


def _with_plain_headings(text: str) -> str:
    """Chunks are cut at headings of the form `## Name`, so an underlined or closed one is written so."""
    parts, done = [], 0
    for unit in markdown_units(text):
        if unit.kind == "heading" and (hashes := _CLOSING_HASHES.search(text, unit.start, unit.end)):
            parts.append(text[done : hashes.start()])
            done = unit.end
        elif unit.kind == "prose" and not _LIST_ITEM.match(text, unit.start):
            heading = _UNDERLINED.match(text, unit.start, unit.end)
            if heading and heading[1].strip("-*_ "):
                parts += (text[done : unit.start], "# " if heading[2] else "## ", heading[1].rstrip())
                done = heading.end()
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
    lines = text[unit.start : unit.end].split("\n")
    if unit.kind == "table":
        return "\n".join(plain(line.strip(" >|")) for line in lines[:1] + lines[2:])
    return "\n".join(plain(line if _LIST_ITEM.match(line) else MARGIN.sub("", line, 1)) for line in lines)
