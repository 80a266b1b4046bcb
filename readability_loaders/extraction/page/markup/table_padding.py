"""Takes the padding out of a table that is typeset for print, as financial statements are.

Such a table has empty rows and columns for spacing, and gives `$`, `)` and `%` cells of their own so that
the digits line up. Read cell by cell, its amounts stand under the wrong headers.
"""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from functools import cache
from typing import NamedTuple

from readability_loaders.extraction.page.arrays import Cell, Page, Row
from readability_loaders.extraction.page.markup.table_cells import first_columns, read_rows, slot_budget
from readability_loaders.extraction.page.markup.tables import CLOSING_SIGN, CURRENCY, LONE_SIGN, OPENING_SIGN
from readability_loaders.extraction.page.text import fold
from readability_loaders.extraction.page.vocabulary import BREAK

_AMOUNT = re.compile(r"(?=.*\d).{1,30}|[-–—−]+|(?i:n/?[am]|nil|\*+)", re.S)
_DECIMAL_COMMA = re.compile(r"[-−]?[\d. ]+,\d\d?")
"""Countries that write amounts this way put the currency after them."""


class _Placed(NamedTuple):
    """A cell that has text or an image, and the first of its columns."""

    column: int
    cell: Cell
    text: str

    @property
    def end(self) -> int:
        return self.column + self.cell.columns


def may_be_padded(text: str) -> bool:
    """A quick test of a table's text, which has a tab between cells: is any cell empty, or only a sign?"""
    return "\t\t" in text or any(map(LONE_SIGN.fullmatch, set(text.replace("\n", "\t").split("\t"))))


def without_padding(page: Page, pieces: list[str], table: int, start: int, stop: int) -> list[Row] | None:
    """The table's rows, with one column for each column that a reader sees. None if it has no padding.

    The white space between a sign and its amount is removed from `pieces`.
    """
    rows = read_rows(page, table, start, stop, page.attributes.__getitem__)
    placed = first_columns(rows)
    if not placed:
        return None
    filled = [_filled_cells(page, cells) for cells in placed]
    joined = _with_signs_joined(pieces, filled)
    has_spacer = {column for row in placed for column in row} > {one.column for row in filled for one in row}
    if not has_spacer and joined == filled:
        return None
    firsts = _visible_columns(joined)
    if sum(bisect_left(firsts, row[-1].end) for row in joined if row) > slot_budget(rows):
        return None
    return [Row(_in_columns(own, firsts), row.section) for own, row in zip(joined, rows, strict=True) if own]


def _filled_cells(page: Page, cells: dict[int, Cell]) -> list[_Placed]:
    filled = []
    for column, cell in cells.items():
        pieces = page.pieces[cell.start : cell.stop]
        if (text := fold("".join(pieces))) or "" in pieces:  # an image's piece is empty
            filled.append(_Placed(column, cell, text))
    return filled


def _with_signs_joined(pieces: list[str], rows: list[list[_Placed]]) -> list[list[_Placed]]:
    rows_with_words = _rows_with_words(rows)

    @cache
    def are_two_columns(left: int, right: int) -> bool:
        """Whether each has a header of its own, as a real column of units or of symbols has."""
        return not rows_with_words[left].isdisjoint(rows_with_words[right])

    joined: list[list[_Placed]] = []
    for row in rows:
        joined.append(cells := row[:1])
        currency_follows = bool(row and CURRENCY.fullmatch(row[-1].text))  # as in "12,50 €"
        for one in row[1:]:
            last = cells[-1]
            names_row = last is row[0] and last.text.isalpha()  # as "USD" does in a table of rates
            if (
                _belong_together(last.text, one.text, currency_follows)
                and not names_row
                and (one.text[0] == ")" or not are_two_columns(last.column, one.column))
            ):
                _close_gap(pieces, last.cell, one.cell)
                cell = last.cell._replace(stop=one.cell.stop, columns=one.end - last.column)
                cells[-1] = _Placed(last.column, cell, last.text + one.text)
            else:
                cells.append(one)
    return joined


def _rows_with_words(rows: list[list[_Placed]]) -> defaultdict[int, set[int]]:
    """For each column, the rows in which it has text other than a sign.

    In a column of mostly signs only its header counts, and not a unit such as "bps" further down.
    """
    words: defaultdict[int, set[int]] = defaultdict(set)
    signs: defaultdict[int, set[int]] = defaultdict(set)
    for number, row in enumerate(rows):
        for one in row:
            (signs if LONE_SIGN.fullmatch(one.text) else words)[one.column].add(number)
    for column, numbers in signs.items():
        if len(numbers) >= len(words[column]):
            first = min(numbers)
            words[column] = {number for number in words[column] if number < first}
    return words


def _belong_together(left: str, right: str, currency_follows: bool) -> bool:
    if CLOSING_SIGN.fullmatch(right) or (
        CURRENCY.fullmatch(right) and (currency_follows or _DECIMAL_COMMA.fullmatch(left))
    ):
        return bool(_AMOUNT.fullmatch(left))
    return bool(OPENING_SIGN.fullmatch(left) and (_AMOUNT.fullmatch(right) or right == "("))


def _close_gap(pieces: list[str], left: Cell, right: Cell) -> None:
    last = max(piece for piece in range(left.start, left.stop) if fold(pieces[piece]))
    first = min(piece for piece in range(right.start, right.stop) if fold(pieces[piece]))
    pieces[last], pieces[first] = pieces[last].rstrip().rstrip(BREAK), pieces[first].lstrip()
    pieces[last + 1 : first] = [""] * (first - last - 1)
    if pieces[last][-1:].isalpha() or pieces[first][:1].isalpha():  # as in "CHF 12"
        pieces[last] += " "


def _visible_columns(rows: list[list[_Placed]]) -> list[int]:
    """The first source column of each visible one.

    Two source columns are one visible column if a cell spans both, and no row has a cell beginning in each.
    """
    rows_of: defaultdict[int, set[int]] = defaultdict(set)
    ends: defaultdict[int, int] = defaultdict(int)
    leftmost = min((row[0].column for row in rows if row), default=0)
    for number, row in enumerate(rows):
        for one in row:
            rows_of[one.column].add(number)
            if len(row) > 1 or one.column > leftmost:  # a title across the table joins no columns
                ends[one.column] = max(ends[one.column], one.end)
    firsts: list[int] = []
    taken: set[int] = set()
    end = 0
    for column in sorted(rows_of):
        if column >= end or not taken.isdisjoint(rows_of[column]):
            firsts.append(column)
            taken, end = set(), 0
        taken |= rows_of[column]
        end = max(end, ends[column])
    return firsts


def _in_columns(row: list[_Placed], firsts: list[int]) -> list[Cell]:
    """The row's cells, with an empty one in each gap and none that spans rows."""
    columns = [bisect_right(firsts, one.column) - 1 for one in row]
    cells: list[Cell] = []
    done = 0
    for one, column, following in zip(row, columns, [*columns[1:], len(firsts)], strict=True):
        cells += [Cell(one.cell.start, one.cell.start, one.cell.is_header)] * (column - done)
        done = min(bisect_left(firsts, one.end), following)
        cells.append(one.cell._replace(columns=done - column, rows=1))
    return cells
