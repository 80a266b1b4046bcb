"""A data table's cells, placed in columns."""

from readability_loaders.extraction.page.arrays import Cell, Row
from readability_loaders.extraction.page.markup.table_cells import first_columns, read_rows, slot_budget
from readability_loaders.extraction.render.content import Content

_LONGEST_REPEATED_LABEL = 80


def rows_of(content: Content, block: int) -> list[Row]:
    page, table = content.page, content.nodes[block]
    start, stop = page.starts.item(block), page.stops.item(block)
    return page.unpadded_tables.get(table) or read_rows(page, table, start, stop, content.attributes.get)


def place(rows: list[Row]) -> list[list[Cell | None]]:
    """Each row's cells by column, with None under a span. A column in which no cell begins is left out."""
    has_spans = any(cell.columns > 1 or cell.rows > 1 for row in rows for cell in row.cells)
    placed = first_columns(rows) if has_spans else None
    if placed:
        index = {column: i for i, column in enumerate(sorted({column for row in placed for column in row}))}
        if sum(index[max(row)] for row in placed) <= slot_budget(rows):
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
