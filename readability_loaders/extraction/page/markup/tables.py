"""Tells tables of data from tables that only lay a page out."""

import re
from collections.abc import Iterator
from itertools import islice

from lxml.etree import _Element

from readability_loaders.extraction.page.markup.provisions import MARKER
from readability_loaders.extraction.page.markup.styled_headings import DIVISION
from readability_loaders.extraction.page.markup.symbols import icon_label

CELL_ROLES = frozenset(("cell", "gridcell", "columnheader", "rowheader"))

_CURRENCY_CODES = "AUD BRL CAD CHF CNY DKK EUR GBP HKD INR JPY KRW MXN NOK NZD PLN RMB SEK SGD USD ZAR Rs kr"
CURRENCY = re.compile(rf"(?:[A-Z]{{0,3}}[$€£¥₹₩₪₽₺]|{_CURRENCY_CODES.replace(' ', '|')})")
OPENING_SIGN = re.compile(rf"{CURRENCY.pattern} ?\(?|\((?:{CURRENCY.pattern})?")
CLOSING_SIGN = re.compile(r"(?:\) ?%?|% ?\)?)(?: ?(?:\(\w\)|[*†‡]{1,3}))?")
"""A bracket or a per cent sign, which may carry a footnote's mark."""
LONE_SIGN = re.compile(f"{OPENING_SIGN.pattern}|{CLOSING_SIGN.pattern}")
"""A cell's whole text, where a typesetter has parted it from the amount before or after it."""

_PAGE_PARTS = frozenset(("h1", "article", "nav", "main"))
_LAYOUT_HINTS = frozenset(("table", "h2", "form", "blockquote", "pre", "hr"))
_LONGEST_CELL = 600
_LONGEST_HEADED_CELL = 4000
"""Characters. A table with a longer cell holds prose; header cells are allowed more, failing other hints."""
_SHORTEST_PROVISION = 40
"""Characters, on average. Numbered rows with less text are a ranking."""
_ELEMENTS_SAMPLED = 2000
"""How much of a table is looked at. The limit keeps the time linear where tables nest."""


_EQUATION_CLASS = re.compile(r"equation|eqn|numblk|formula", re.I)
_EQUATION_NUMBER = re.compile(r"[(\[](?:Eq\.? ?)?[A-Z]?\.?\d[\d.-]{0,8}[a-z′']?[)\]]")
_RELATION = re.compile(r"[=≈≤≥∝≡]|\\[a-z(\[]")
_SIGNATURE = re.compile(r"[^()]*[\w>=\]] ?\(.*\)[^()]{0,40}")
_MOST_ELEMENTS_IN_LINES = 1500
_MOST_ROWS_IN_LINES = 30


def own_rows(table: _Element) -> Iterator[_Element]:
    for child in table:
        if child.tag == "tr":
            yield child
        elif isinstance(child.tag, str) and child.tag != "table":
            yield from child.iterchildren("tr")


def is_data_table(table: _Element) -> bool:
    if table.get("role") in ("presentation", "none"):
        return False
    nested = next(table.iterdescendants("table"), None)
    if nested is not None and next(nested.iterdescendants("table"), None) is not None:
        return False
    tags = {inner.tag for inner in islice(table.iterdescendants(), _ELEMENTS_SAMPLED)}
    if not tags.isdisjoint(_PAGE_PARTS):
        return False
    rows = [list(row.iterchildren("td", "th")) for row in islice(own_rows(table), _ELEMENTS_SAMPLED)]
    cells = [cell for row in rows for cell in row]
    has_hints = not tags.isdisjoint(_LAYOUT_HINTS)
    if (
        any(cell.tag == "th" for cell in cells)
        or next(table.iterchildren("thead", "caption"), None) is not None
    ):
        longest = _LONGEST_CELL if has_hints or len(cells) == len(rows) else _LONGEST_HEADED_CELL
        if len(rows) == 1 and len(cells) == 2 and _holds_numbered_text(rows) and _text_of(cells[0]):
            return False
        return len(cells) > 1 and all(_is_within(cell, longest) for cell in cells)
    if sum(len(row) > 1 for row in rows) < 2:
        return False
    if has_hints or not all(_is_within(cell, _LONGEST_CELL) for cell in cells):
        return nested is None and _has_lone_signs(cells)
    return (any(map(_has_two_texts, rows)) and not _holds_numbered_text(rows)) or _has_ticks(rows)


def _text_of(cell: _Element) -> str:
    return " ".join("".join(cell.itertext()).split())


def _has_lone_signs(cells: list[_Element]) -> bool:
    """Only a table of amounts has cells that hold nothing but `$`, `)` or `%`."""
    return sum(bool(LONE_SIGN.fullmatch(_text_of(cell))) for cell in cells) > 1


def _holds_numbered_text(rows: list[list[_Element]]) -> bool:
    """Whether the table only sets numbers beside provisions, or "Item 2." beside its title."""
    lengths = []
    for row in rows:
        texts = list(islice(filter(None, map(_text_of, row)), 3))
        if len(texts) == 2 and MARKER.fullmatch(texts[0]):
            lengths.append(len(texts[1]))
        elif texts:
            is_title = len(texts) == 2 and DIVISION.fullmatch(texts[0])
            return bool(is_title) and sum(any(map(_text_of, other)) for other in rows) == 1
    return len(lengths) == 1 or sum(lengths) >= _SHORTEST_PROVISION * len(lengths)


def written_lines(table: _Element) -> str:
    """ "equations" or "signature" for a table that only aligns the parts of those, and otherwise empty."""
    rows = [list(row.iterchildren("td", "th")) for row in islice(own_rows(table), _MOST_ROWS_IN_LINES)]
    if not 0 < len(rows) < _MOST_ROWS_IN_LINES or any(cell.tag == "th" for row in rows for cell in row):
        return ""
    if next(islice(table.iter(), _MOST_ELEMENTS_IN_LINES, None), None) is not None:
        return ""
    is_named = _EQUATION_CLASS.search(table.get("class", ""))
    if not is_named and not any("(" in text or "[" in text for text in table.itertext()):
        return ""
    lines = [[text for cell in row if (text := _text_of(cell))] for row in rows]
    if not (lines := [line for line in lines if line]) or max(map(len, rows)) < 2:
        return ""
    has_math = next(table.iter("math", "mjx-container", "img", "script"), None) is not None
    is_numbered = any(_EQUATION_NUMBER.fullmatch(line[end]) for line in lines for end in (0, -1))
    are_relations = all(_RELATION.search("".join(line)) for line in lines)
    if (is_named or is_numbered) and (are_relations or (has_math and (is_named or max(map(len, lines)) < 3))):
        return "equations"
    opens = any(text.endswith("(") for text in lines[0]) or (len(lines) == 1 and lines[0][-1][0] == "(")
    whole = " ".join(text for line in lines for text in line)
    return "signature" if opens and len(whole) < 2 * _LONGEST_CELL and _SIGNATURE.fullmatch(whole) else ""


def is_aria_table(element: _Element) -> bool:
    roles = [inner.get("role") for inner in islice(element.iterdescendants("*"), _ELEMENTS_SAMPLED // 10)]
    return roles.count("row") > 1 and "columnheader" in roles


def _is_within(cell: _Element, longest: int) -> bool:
    if not len(cell) and len(cell.text or "") <= longest:
        return True
    for text in islice(cell.itertext(), _ELEMENTS_SAMPLED):
        longest -= len(text.strip())
        if longest < 0:
            return False
    return True


def _has_two_texts(row: list[_Element]) -> bool:
    """Whether two cells of the row have text. A column of icons beside one of text is only layout."""
    return sum(any(map(str.strip, cell.itertext())) for cell in row) > 1


def _has_ticks(rows: list[list[_Element]]) -> bool:
    """Whether the rows end in differing icons, such as ticks and crosses. Bullets come first and match."""
    rows = [row for row in rows[:_MOST_ROWS_IN_LINES] if row and any(map(str.strip, row[0].itertext()))]
    return len({icon_label(cell) for row in rows for cell in row[1:]} - {""}) > 1
