"""A data table's cells, placed in columns."""

from typing import NamedTuple

from readability_loaders.extraction.page.markup.tables import cells_of
from readability_loaders.extraction.page.vocabulary import BREAK
from readability_loaders.extraction.render.content import Content

_HEADER_ROLES = ("columnheader", "rowheader")
_LONGEST_REPEATED_LABEL = 80
_MOST_SLOTS_A_CELL = 16
"""Spans that would cost more than this are ignored, which keeps time and output linear in the page."""


class Cell(NamedTuple):
    start: int
    stop: int
    """Its pieces."""
    is_header: bool = False
    columns: int = 1
    rows: int = 1


class Row(NamedTuple):
    cells: list[Cell]
    section: int
    """The node of its `<thead>` or `<tbody>`, past which no cell spans."""


def rows_of(content: Content, block: int) -> list[Row]:
    """Text that stands in no cell gets a cell of its own, so that none is lost."""
    page = content.page
    table = content.nodes[block]
    done, stop = page.starts.item(block), page.stops.item(block)
    rows: list[Row] = []
    last_row = -1
    for row, cell in cells_of(page, table):
        first, last = content.pieces_of(cell)
        if first < done:  # in the caption
            continue
        stray = _stray_cells(content, done, first) if done < first else []
        if row != last_row:
            rows += [Row(stray, table)] if stray else []
            rows.append(Row([], page.outline.parents[row]))
        else:
            rows[-1].cells.extend(stray)
        rows[-1].cells.append(_cell(content, cell, first, last))
        done, last_row = last, row
    if stray := _stray_cells(content, done, stop):
        rows.append(Row(stray, table))
    return rows


def _stray_cells(content: Content, start: int, stop: int) -> list[Cell]:
    return [Cell(start, stop)] if "".join(content.page.pieces[start:stop]).replace(BREAK, "").strip() else []


def _cell(content: Content, node: int, start: int, stop: int) -> Cell:
    is_header = content.page.outline.tags[node] == "th" or content.page.roles.get(node) in _HEADER_ROLES
    if node not in content.attributes:
        return Cell(start, stop, is_header)
    columns = min(max(content.number(node, "colspan", 1), 1), 1000)
    return Cell(start, stop, is_header, columns, min(content.number(node, "rowspan", 1) or 65534, 65534))


def place(rows: list[Row]) -> list[list[Cell | None]]:
    """Each row by column, with None under a span. A column in which no cell begins is left out."""
    has_spans = any(cell.columns > 1 or cell.rows > 1 for row in rows for cell in row.cells)
    budget = _MOST_SLOTS_A_CELL * sum(len(row.cells) for row in rows)
    placed = _first_columns(rows, budget) if has_spans else None
    if placed:
        index = {column: i for i, column in enumerate(sorted({column for row in placed for column in row}))}
        if sum(index[max(row)] for row in placed) <= budget:
            return [_spread({index[column]: cell for column, cell in row.items()}) for row in placed]
    return [[*row.cells] for row in rows]


def stacked_header(rows: list[list[Cell | None]], texts: list[list[str]]) -> list[str]:
    """One name for each column, from the labels above it. `texts` are those of the table, slot by slot."""
    width = max(map(len, texts))
    names: list[list[str]] = [[] for _ in range(width)]
    free_from = [0] * width  # by column, the first row that no cell from above reaches into
    for number, cells in enumerate(rows):
        for first, cell in enumerate(cells):
            if cell is None:
                continue
            label = texts[number][first]
            is_title = len(label) > _LONGEST_REPEATED_LABEL or (len(cells) == 1 and cell.columns >= width)
            for column in range(first, min(first + cell.columns, width)):
                is_taken = free_from[column] > number or (column < len(cells) and cells[column] is not None)
                if column > first and is_taken:
                    break
                free_from[column] = number + cell.rows
                if label and (column == first or not is_title):
                    names[column].append(label)
    return [" ".join(labels) for labels in names]


def _spread(cells: dict[int, Cell]) -> list[Cell | None]:
    return [cells.get(column) for column in range(max(cells) + 1)]


def _first_columns(rows: list[Row], budget: int) -> list[dict[int, Cell]] | None:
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
