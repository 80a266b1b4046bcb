"""Code as its author typed it, whatever a highlighter made of it."""

import re
from collections.abc import Collection
from itertools import islice

from lxml.etree import _Element

from readability_loaders.extraction.page import vocabulary
from readability_loaders.extraction.page.arrays import Page
from readability_loaders.extraction.page.markup.tables import own_rows
from readability_loaders.extraction.page.text import without_invisibles
from readability_loaders.extraction.page.vocabulary import BREAK

_LINE_NUMBERS = re.compile(r"[\d\s.:|]*+")
_PREFORMATTED = re.compile(r"white-space\s*:\s*pre\b")
_MONOSPACED = re.compile(r"mono|courier|consol|menlo|monaco", re.I)
_BREAK_IN_SOURCE = re.compile(rf"\n?{BREAK}(?:\n[ \t]*)?")
_MOST_ELEMENTS_IN_A_GUTTER = 50_000
_LINES_SAMPLED = 30
_LONGEST_LINE = 300
_NOT_IN_A_LINE = vocabulary.BLOCK_TAGS | {"img", "button", "input", "svg"}


def is_only_numbers(element: _Element) -> bool:
    """Whether an element that is marked like a gutter has nothing in it but line numbers."""
    return all(map(_LINE_NUMBERS.fullmatch, islice(element.itertext(), _MOST_ELEMENTS_IN_A_GUTTER)))


def gutter_cells(table: _Element) -> list[_Element]:
    """The cells with the line numbers, if the table is a numbered listing."""
    gutters = []
    for row in own_rows(table):
        cells = list(row.iterchildren("td", "th"))
        if len(cells) != 2 or not (_is_named_gutter(cells[0]) or _both_preformatted(cells)):
            return []
        if not is_only_numbers(cells[0]):
            return []
        gutters.append(cells[0])
    return gutters


def _is_named_gutter(cell: _Element) -> bool:
    names = cell.get("class", "").split()
    return "data-line-number" in cell.attrib or not vocabulary.GUTTER_CLASSES_IN_CODE.isdisjoint(names)


def _both_preformatted(cells: list[_Element]) -> bool:
    return all(any(inner.tag == "pre" for inner in islice(cell.iter(), 4)) for cell in cells)


def is_code_block(code: _Element) -> bool:
    """Whether a `<code>` with no `<pre>` around it has several lines, and stands on its own."""
    following = code.getnext()
    if (code.tail or "").strip() or (following is not None and following.tag in vocabulary.INLINE_TAGS):
        return False
    if any(inner.tag in ("br", "div") for inner in islice(code.iter(), 50)):
        return True
    return "\n" in "".join(islice(code.itertext(), 50)).strip()


def is_listing(element: _Element) -> bool:
    """Whether the element is code with a `<div>` for each line, and no `<pre>`."""
    lines = list(islice(element.iterchildren("*"), _LINES_SAMPLED))
    if not lines or (element.text or "").strip() or any(line.tag != "div" for line in lines):
        return False
    named = vocabulary.LISTING_CLASS.search(element.get("class", ""))
    is_sure = bool(named and named["sure"]) or is_monospaced(element.get("style", ""))
    names = [found[0] for line in lines if (found := vocabulary.LINE_CLASS.search(line.get("class", "")))]
    if names:  # a poem has lines too
        return (
            2 * len(names) > len(lines)
            and (is_sure or bool(named) or "line" not in names)
            and _are_lines(lines)
        )
    inner = (part.tag for line in lines for part in islice(line.iterdescendants("*"), _LINES_SAMPLED))
    return is_sure and len(lines) > 1 and _are_lines(lines) and _NOT_IN_A_LINE.isdisjoint(inner)


def _are_lines(lines: list[_Element]) -> bool:
    return all(sum(map(len, islice(line.itertext(), 200))) <= _LONGEST_LINE for line in lines)


def is_styled_as_code(style: str) -> bool:
    """Whether the inline style is the kind that code gets when it is pasted from an editor."""
    return bool("white-space" in style and _PREFORMATTED.search(style) and _MONOSPACED.search(style))


def is_monospaced(style: str) -> bool:
    return "font" in style and bool(_MONOSPACED.search(style))


def code_text(page: Page, node: int, start: int, stop: int, boxes: Collection[int]) -> str:
    """Exact white space, less the blank lines at either end. `boxes` are styled to take a line."""
    is_preformatted = not vocabulary.CODE_TAGS.isdisjoint(page.outline.tags[node : page.ends[node]])
    lines = _line_nodes(page, node, boxes)
    raw = (
        _Lines(page, lines, start, is_preformatted).text(stop) if lines else "".join(page.pieces[start:stop])
    )
    if not is_preformatted and BREAK in raw:
        raw = _BREAK_IN_SOURCE.sub("\n", raw)  # outside <pre>, only the <br> shows
    text = raw.replace(BREAK, "\n").replace("\r\n", "\n").replace("\r", "\n")
    # Highlighters indent with no-break spaces and prop empty lines open, and no compiler takes either.
    text = without_invisibles(text.replace("\xa0", " ").replace("\n\u200b\n", "\n\n")).rstrip()
    return text[text.rfind("\n", 0, len(text) - len(text.lstrip())) + 1 :]


def _line_nodes(page: Page, node: int, boxes: Collection[int]) -> list[int]:
    """The elements that take lines of their own."""
    tags, classes = page.outline.tags, page.outline.classes
    inside = range(node + 1, page.ends.item(node))
    named = {names for names in set(classes[inside.start : inside.stop]) if _is_named_line(names)}
    return [
        inner
        for inner in inside
        if tags[inner] in vocabulary.BLOCK_TAGS or classes[inner] in named or inner in boxes
    ]


def _is_named_line(classes: str) -> bool:
    return "line" in classes.lower() and bool(vocabulary.LINE_CLASS.search(classes))


class _Lines:
    """Joins the pieces of code that has an element for some or all of its lines."""

    def __init__(self, page: Page, lines: list[int], start: int, is_preformatted: bool) -> None:
        self._page, self._lines, self._done = page, lines, start
        self._blocks = {line for line in lines if page.outline.tags[line] in vocabulary.BLOCK_TAGS}
        # White space between blocks only lays out the HTML source.
        self._wrappers = {page.outline.parents[line] for line in (self._blocks if is_preformatted else lines)}
        self._is_preformatted = is_preformatted
        self._parts: list[str] = []
        self._just_ended = False

    def text(self, stop: int) -> str:
        opened: list[tuple[int, int]] = []
        for line in self._lines:
            while opened and self._page.ends[opened[-1][0]] <= line:
                self._close(*opened.pop())
            self._take(self._page.first_pieces.item(line))
            if self._is_amid_line():
                if line not in self._blocks:  # a token that happens to be named so
                    continue
                self._parts.append("\n")
            self._just_ended = False
            opened.append((line, len(self._parts)))
        while opened:
            self._close(*opened.pop())
        self._take(stop)
        return "".join(self._parts)

    def _close(self, line: int, parts_before: int) -> None:
        outline = self._page.outline
        self._take(self._page.end_pieces.item(line))
        is_line = outline.tags[line] in ("tr", "li", "pre") or _is_named_line(outline.classes[line])
        if self._is_amid_line() or (is_line and len(self._parts) == parts_before):
            self._parts.append("\n")
            self._just_ended = True

    def _take(self, stop: int) -> None:
        is_between_lines = not "".join(self._page.pieces[self._done : stop]).replace(BREAK, "").strip()
        for index in range(self._done, stop):
            piece = self._page.pieces[index]
            is_layout = is_between_lines or (not self._is_preformatted and "\n" in piece)
            if is_layout and piece.isspace() and self._page.owners[index] in self._wrappers:
                continue
            if self._just_ended and piece[:1] in ("\n", BREAK):  # the same line end again
                piece = piece[1:]
            self._parts += [piece] if piece else []
            self._just_ended = False
        self._done = stop

    def _is_amid_line(self) -> bool:
        return bool(self._parts) and self._parts[-1][-1] not in ("\n", BREAK)
