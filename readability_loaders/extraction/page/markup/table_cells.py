"""Reads a data table's rows and cells from the page, and works out the column of each cell."""

from collections.abc import Callable, Iterator, Mapping

from readability_loaders.extraction.page.arrays import Cell, Page, Row
from readability_loaders.extraction.page.markup.tables import CELL_ROLES
from readability_loaders.extraction.page.vocabulary import BREAK

_HEADER_ROLES = ("columnheader", "rowheader")
_MOST_SLOTS_A_CELL = 16
_MOST_COLUMNS_SPANNED = 1000
_MOST_ROWS_SPANNED = 65534
"""These two limits are HTML's own."""


def cells_of(page: Page, table: int) -> Iterator[tuple[int, int]]:
    """The nodes of each cell's row and of the cell. Cells of inner tables are only their cell's content."""
    tags, parents, roles = page.outline.tags, page.outline.parents, page.roles
    node, end = table + 1, page.ends.item(table)
    row = row_end = 0
    while node < end:
        if tags[node] in ("td", "th") or roles.get(node) in CELL_ROLES:
            yield row if node < row_end else parents[node], node
            node = page.ends.item(node)
            continue
        if tags[node] == "tr" or roles.get(node) == "row":
            row, row_end = node, page.ends.item(node)
        node += 1


def read_rows(
    page: Page, table: int, start: int, stop: int, attributes_of: Callable[[int], Mapping[str, str] | None]
) -> list[Row]:
    """The rows among the pieces from `start` to `stop`. Text outside any cell gets a cell of its own."""
    rows: list[Row] = []
    done, last_row = start, -1
    for row, cell in cells_of(page, table):
        first, last = page.first_pieces.item(cell), page.end_pieces.item(cell)
        if first < done:  # in the caption
            continue
        stray = _stray_cells(page, done, first) if done < first else []
        if row != last_row:
            rows += [Row(stray, table)] if stray else []
            rows.append(Row([], page.outline.parents[row]))
        else:
            rows[-1].cells.extend(stray)
        is_header = page.outline.tags[cell] == "th" or page.roles.get(cell) in _HEADER_ROLES
        rows[-1].cells.append(Cell(first, last, is_header, *_spans(attributes_of(cell))))
        done, last_row = last, row
    if stray := _stray_cells(page, done, stop):
        rows.append(Row(stray, table))
    return rows


def _stray_cells(page: Page, start: int, stop: int) -> list[Cell]:
    return [Cell(start, stop)] if "".join(page.pieces[start:stop]).replace(BREAK, "").strip() else []


def _spans(attributes: Mapping[str, str] | None) -> tuple[int, int]:
    if not attributes:
        return 1, 1
    columns, rows = (
        whole_number(attributes.get("colspan") or attributes.get("aria-colspan", ""), 1),
        whole_number(attributes.get("rowspan", ""), 1),
    )
    return min(max(columns, 1), _MOST_COLUMNS_SPANNED), min(rows or _MOST_ROWS_SPANNED, _MOST_ROWS_SPANNED)


def whole_number(value: str, default: int) -> int:
    """The number in an attribute's value."""
    value = value.strip()
    return int(value[:9]) if value.isascii() and value.isdigit() else default


def slot_budget(rows: list[Row]) -> int:
    """How many slots the table's grid may have. This keeps time and output linear, whatever the spans."""
    return _MOST_SLOTS_A_CELL * sum(len(row.cells) for row in rows)


def first_columns(rows: list[Row]) -> list[dict[int, Cell]] | None:
    """Each row's cells by the column in which they begin. None if the spans are over the budget."""
    budget = slot_budget(rows)
    placed = []
    hanging: list[tuple[int, int, int]] = []  # first column, end column, and the row at which the cell ends
    for number, row in enumerate(rows):
        if number and row.section != rows[number - 1].section:
            hanging = []
        hanging = [span for span in hanging if span[2] > number]
        budget -= len(hanging)
        if budget < 0:
            return None
        ahead = sorted(hanging, reverse=True)
        cells, column = {}, 0
        for cell in row.cells:
            while ahead and ahead[-1][0] <= column:
                column = max(column, ahead.pop()[1])
            cells[column] = cell
            if cell.rows > 1:
                hanging.append((column, column + cell.columns, number + cell.rows))
            column += cell.columns
        placed.append(cells)
    return placed
