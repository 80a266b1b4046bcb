"""The kept blocks as GitHub-flavoured Markdown."""

import re
from bisect import bisect_left

from readability_loaders.article import Layout, Span
from readability_loaders.extraction.page.arrays import Cell
from readability_loaders.extraction.page.text import fold
from readability_loaders.extraction.render import escaping
from readability_loaders.extraction.render.content import Content
from readability_loaders.extraction.render.flow import flow
from readability_loaders.extraction.render.footnotes import find_footnotes
from readability_loaders.extraction.render.grid import place, rows_of, stacked_header
from readability_loaders.extraction.render.inline import Inline
from readability_loaders.extraction.render.inline_styles import DELIMITERS
from readability_loaders.extraction.render.languages import language_of
from readability_loaders.extraction.render.markdown_inline import inline_markdown, text_markdown
from readability_loaders.extraction.render.nesting import Frame, Nesting, item_mark, shared_depth
from readability_loaders.extraction.render.table_header import header_depth

_STYLES = (*DELIMITERS, "code")
_HARD_BREAK = "  \n"
_CLOSING_HASHES = re.compile(r"(?:^| )(?=#++$)")
_WIDEST_PADDED_TABLE = 40
"""Columns. Markdown fills short rows itself, so padding is for the eye and must not grow without bound."""


def markdown_layout(content: Content, *, links: bool, images: bool) -> Layout:
    footnotes = find_footnotes(content)
    # A mark whose note is not kept is still a link, or else a number in brackets.
    marks = {node: mark for node, mark in footnotes.marks.items() if not links or mark.startswith("^")}
    inline = Inline(content, (*_STYLES, "a") if links else _STYLES, images=images, marks=marks)
    bodies, margins = _Bodies(content, inline), _Margins()
    frames_of = Nesting(content, footnotes.notes).frames
    parts: list[str] = []
    spans = []
    position = 0
    last: tuple[Frame, ...] = ()
    for block, node, start, stop in flow(content, images=images):
        if block in footnotes.openings:
            body = bodies.formatted(footnotes.openings[block], stop)
        else:
            body = bodies.of(block, start, stop)
        frames = frames_of(node)
        separator = "\n\n"
        if frames or last:
            is_text = block is None or content.page.kinds[block] not in ("code", "table", "heading")
            separator, body = margins.around(body, frames, last, is_text)
            last = frames
        if parts:
            parts.append(separator)
            position += len(separator)
        parts.append(body)
        spans.append(Span(block, position, position := position + len(body)))
    return Layout("".join(parts), tuple(spans))


class _Bodies:
    """Each block's Markdown, before any list or quote marks."""

    def __init__(self, content: Content, inline: Inline) -> None:
        self._content, self._inline = content, inline
        self._kinds, self._texts = content.page.kinds, content.page.texts

    def of(self, block: int | None, start: int, stop: int) -> str:
        if block is None:
            return self.formatted(start, stop)
        kind = self._kinds[block]
        if kind == "code":
            fence = escaping.fence_for(self._texts[block], 3)
            return f"{fence}{language_of(self._content, block)}\n{self._texts[block]}\n{fence}"
        if kind == "table":
            return self._table(block)
        if kind == "heading":
            return self._heading(block, start, stop)
        if kind == "term":
            tokens = self._inline.tokens(start, stop, without="strong")
            text = inline_markdown(
                [("open", "strong", ""), *tokens, ("close", "strong", "")], starts_lines=True
            )
        elif self._inline.is_plain(start, stop):
            text = text_markdown(self._texts[block], starts_lines=True)
        else:
            return self.formatted(start, stop)
        return text.replace("\n", _HARD_BREAK)

    def formatted(self, start: int, stop: int) -> str:
        return inline_markdown(self._inline.tokens(start, stop), starts_lines=True).replace("\n", _HARD_BREAK)

    def _heading(self, block: int, start: int, stop: int) -> str:
        if self._inline.is_plain(start, stop):
            text = text_markdown(self._texts[block], starts_lines=False)
        else:
            text = inline_markdown(self._inline.tokens(start, stop, without="strong"), starts_lines=False)
        text = text.replace("\n", " ")
        if text.endswith("#"):
            text = _CLOSING_HASHES.sub(r"\g<0>\\", text)
        return f"{'#' * self._content.heading_level(block)} {text}"

    def _table(self, block: int) -> str:
        rows = rows_of(self._content, block)
        placed, depth = place(rows), header_depth(self._content, self._inline, block, rows)
        grid = [
            [self._cell(cell, "strong" if number < depth else "") if cell else "" for cell in cells]
            for number, cells in enumerate(placed)
        ]
        header = stacked_header(placed[:depth], grid) if depth > 1 else grid[0] if depth else []
        return _pipe_table(header, list(filter(any, grid[depth:])))

    def _cell(self, cell: Cell, without: str) -> str:
        if self._inline.is_plain(cell.start, cell.stop):
            raw = "".join(self._content.page.pieces[cell.start : cell.stop])
            text = text_markdown(fold(raw), starts_lines=False)
        else:
            tokens = self._inline.tokens(cell.start, cell.stop, without=without)
            text = inline_markdown(tokens, starts_lines=False)
        return text.replace("|", "\\|").replace("\\\n", "\\ \n").replace("\n", "<br>")


def _pipe_table(header: list[str], body: list[list[str]]) -> str:
    """Columns with no text at all, such as those of icons, are left out."""
    used = sorted({column for row in (header, *body) for column, text in enumerate(row) if text})
    if len(used) < max(map(len, (header, *body))):
        header, *body = [[row[i] for i in used[: bisect_left(used, len(row))]] for row in (header, *body)]
    padding = len(used) if len(used) <= _WIDEST_PADDED_TABLE else 1
    lines = [_pipe_row(header, len(used)), "|" + " --- |" * len(used)]
    return "\n".join(lines + [_pipe_row(row, padding) for row in body])


def _pipe_row(texts: list[str], width: int) -> str:
    return "|" + "".join([f" {text} |" if text else " |" for text in texts]) + " |" * (width - len(texts))


class _Margins:
    """Writes the marks and indents of list items, quotes and footnotes."""

    def __init__(self) -> None:
        self._parenthesised: set[int] = set()

    def around(
        self, body: str, frames: tuple[Frame, ...], last: tuple[Frame, ...], is_text: bool
    ) -> tuple[str, str]:
        """The separator from the block before, which stood in `last`, and the body with its margin."""
        depth = shared_depth(frames, last)
        shared = "".join(map(_indent, frames[:depth])) if depth else ""
        old = last[depth] if depth < len(last) else None
        new = frames[depth] if depth < len(frames) else None
        if old and new and _is_numbered(old) and _is_numbered(new) and old.group != new.group:
            self._part_lists(old, new)
        if "\n" in body:
            indent = "".join(map(_indent, frames))
            first, *lines = body.split("\n")
            body = "\n".join([first, *(indent + line if line else indent.rstrip() for line in lines)])
        is_tight = new is not None and _is_tight(old, new, frames[depth - 1] if depth else None)
        marks = ""
        for level in range(depth, len(frames)):
            marks += self._mark(frames[level])
            # A letter is text to Markdown, so no other block can begin on its line.
            if frames[level].type and not (is_text and level + 1 == len(frames)):
                indent = "".join(map(_indent, frames[: level + 1]))
                marks = f"{marks.rstrip()}\n{indent.rstrip()}\n{indent}"
        return "\n" if is_tight else f"\n{shared.rstrip()}\n", shared + marks + body

    def _part_lists(self, old: Frame, new: Frame) -> None:
        """Markdown joins and renumbers adjacent lists, unless their marks differ."""
        continues = int(new.label) == int(old.label) + 1
        if continues == (old.group in self._parenthesised):
            self._parenthesised.add(new.group)

    def _mark(self, frame: Frame) -> str:
        if frame.type:  # Markdown counts in digits only
            return f"- {escaping.escape_line_starts(item_mark(frame) + '.')} "
        if frame.kind == "number":
            return frame.label + (") " if frame.group in self._parenthesised else ". ")
        return f"[^{frame.label}]: " if frame.kind == "note" else "> " if frame.kind == "quote" else "- "


def _is_numbered(frame: Frame) -> bool:
    return frame.kind == "number" and not frame.type


def _indent(frame: Frame) -> str:
    if frame.kind == "quote":
        return "> "
    return " " * (4 if frame.kind == "note" else 2 if frame.type else len(frame.label) + 2)


def _is_tight(old: Frame | None, new: Frame, parent: Frame | None) -> bool:
    """Whether an item may follow with no blank line: after its sibling, or under its parent's own text."""
    if new.kind not in ("bullet", "number"):
        return False
    if old:
        return old.kind == new.kind and (old.group == new.group or new.kind == "bullet")
    return (
        parent is not None
        and parent.kind in ("bullet", "number")
        and (new.label in ("", "1") or bool(new.type))
    )
