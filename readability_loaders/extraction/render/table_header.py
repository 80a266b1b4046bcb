"""Decides how many of a table's first rows name its columns."""

import re
from itertools import pairwise, takewhile

from readability_loaders.extraction.page.arrays import Cell, Row
from readability_loaders.extraction.page.text import fold
from readability_loaders.extraction.render.content import Content
from readability_loaders.extraction.render.inline import Inline

_DEEPEST_HEADER = 4
_DEEPEST_HEADER_OVER_FIGURES = 6
_FIGURE = re.compile(
    r"(?!(?:19|20)\d\d\b)(?:[A-Z]{0,2}[$€£¥]|[-+−–( ])*\d[\d., ]*[ )%$€£x]*|[$€£¥]? ?[-–—]%?"
)
"""An amount, or the dash that stands for none. A year is not one, since years name columns."""


def header_depth(content: Content, inline: Inline, block: int, rows: list[Row]) -> int:
    header = _Header(content, inline)
    is_typeset = content.nodes[block] in content.page.unpadded_tables
    by_figures = header.depth_by_figures(rows, is_typeset)
    return header.depth_by_markup(rows) if by_figures is None else by_figures


class _Header:
    def __init__(self, content: Content, inline: Inline) -> None:
        self._tags, self._pieces, self._inline = content.page.outline.tags, content.page.pieces, inline

    def depth_by_figures(self, rows: list[Row], is_typeset: bool) -> int | None:
        """For a table of figures with no header cells: the rows of labels above the first figure.

        None for any other table. `is_typeset` is whether it had spacer columns or lone signs.
        """
        top = rows[: _DEEPEST_HEADER_OVER_FIGURES + 1]
        if self._tags[rows[0].section] == "thead" or any(row.cells[-1].is_header for row in top):
            return None
        texts = [[self._text(cell) for cell in row.cells] for row in top]
        first = next(
            (number for number, row in enumerate(texts) if any(map(_FIGURE.fullmatch, row[1:]))), None
        )
        if not first:
            # Figures in the first row can name columns, as sizes do, if they have no label or are bold.
            return 0 if first == 0 and is_typeset and texts[0][0] and not self._stands_out(rows[0]) else None
        has_labelled_values = len(rows[first].cells) == 2 or rows[0].cells[0].is_header
        if not is_typeset and texts[0][0] and has_labelled_values:
            return None
        depth = 0
        for number, row in enumerate(texts[:first]):
            if not any(row[1:]):  # a title if more of the header follows, and otherwise a section's label
                continue
            is_under_span = depth and any(cell.columns > 1 for cell in rows[depth - 1].cells)
            if (
                depth
                and row[0][:1] not in ("", "(")
                and not is_under_span
                and not self._stands_out(rows[number])
            ):
                break
            depth = number + 1
        return depth or None

    def depth_by_markup(self, rows: list[Row]) -> int:
        if not self._is_header(rows[0]):
            return 0
        pairs = pairwise(rows[: min(len(rows) - 1, _DEEPEST_HEADER)])
        return 1 + len(list(takewhile(lambda pair: self._continues_header(*pair), pairs)))

    def _is_header(self, row: Row) -> bool:
        """Markdown needs a header, so the first row counts as one unless it is a label with its value."""
        if self._tags[row.section] == "thead" or (len(row.cells) != 2 and not row.cells[0].is_header):
            return True
        return self._stands_out(row)

    def _continues_header(self, above: Row, row: Row) -> bool:
        if self._tags[above.section] == "thead":
            return row.section == above.section
        if len(row.cells) < 2:
            return False
        if any(cell.columns > 1 for cell in above.cells):
            return self._stands_out(row)
        return all(cell.is_header for cell in above.cells + row.cells)

    def _stands_out(self, row: Row) -> bool:
        return all(cell.is_header or self._inline.is_bold(cell.start, cell.stop) for cell in row.cells)

    def _text(self, cell: Cell) -> str:
        return fold("".join(self._pieces[cell.start : cell.stop]))
