"""Tells tables of data from tables that only lay a page out."""

from lxml.etree import _Element

_LAYOUT_CONTENT = ("table", "h1", "h2", "form", "article", "blockquote", "nav")
_LONGEST_CELL = 600
"""Characters. Without header cells, a table with a longer cell holds prose."""


def is_data_table(table: _Element) -> bool:
    if table.get("role") in ("presentation", "none"):
        return False
    if next(table.iterdescendants(*_LAYOUT_CONTENT), None) is not None:
        return False
    rows = [row for row in table.iter("tr") if len(row) > 1]
    if not rows:
        return False
    if next(table.iter("th", "thead", "caption"), None) is not None:
        return True
    return len(rows) > 1 and all(sum(map(len, cell.itertext())) <= _LONGEST_CELL for cell in table.iter("td"))
