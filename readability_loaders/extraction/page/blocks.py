"""Builds a page's blocks from what the walk over its tree collected.

A piece is one text node of the page. A run is a stretch of pieces with no block boundary in it.
Most runs become one block each; this module joins and splits the others, and gives each its text.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import compress

import numpy as np

from readability_loaders.extraction.page import word_gaps as mending
from readability_loaders.extraction.page.arrays import Ints, Kind, Page, Row
from readability_loaders.extraction.page.markup.code import code_text
from readability_loaders.extraction.page.markup.provisions import markers_to_join
from readability_loaders.extraction.page.markup.styled_headings import (
    numbered_divisions,
    run_in_headings,
    styled_headings,
)
from readability_loaders.extraction.page.markup.table_cells import cells_of
from readability_loaders.extraction.page.markup.table_padding import may_be_padded, without_padding
from readability_loaders.extraction.page.text import fold, fold_line, is_visible
from readability_loaders.extraction.page.vocabulary import BREAK, HEADING_TAGS
from readability_loaders.extraction.page.word_gaps import TextFixes

Run = tuple[int, int, int, Kind]
"""The element around the run, the indexes where its pieces start and stop, and its kind of block."""

_LONGEST_HEADING = 300
"""Characters. A longer heading is an unclosed tag or a styled paragraph."""
_MOST_PIECES_IN_A_HEADING = 12
_TITLE_KINDS = frozenset(("heading", "term", "caption"))


def with_blocks(page: Page, pieces: list[str], runs: list[Run], fixes: TextFixes) -> Page:
    """A copy of `page` with blocks made from `runs`. `pieces` is `page.pieces`, which is edited in place."""
    if page.data_tables:
        runs = [part for run in runs for part in (_captions_apart(page, run) if run[3] == "table" else [run])]
    if fixes.listings:
        runs = list(_listings_joined(page, runs, set(fixes.listings)))
    mending.mend(page, pieces, fixes, _continuing_pieces(runs, len(pieces)))
    mending.blank_back_links(page, pieces)
    texts: list[str] = []
    kinds: list[Kind] = []
    places: list[int] = []
    unpadded: dict[int, list[Row]] = {}
    for node, start, stop, kind in runs:
        if (
            kind == "heading"
            and kinds
            and kinds[-1] == kind
            and (heading := _common_heading(page, places, node, stop))
        ):
            node, start = heading, places[-2]
            pieces[places[-1] - 1] += " " * (pieces[places[-1] - 1] not in ("", BREAK))
            del texts[-1], kinds[-1], places[-3:]
        if kind == "code":
            text = code_text(page, node, start, stop, fixes.boxes)
        elif kind == "table":
            text = _table_text(page, node, start, stop)
            if may_be_padded(text) and (rows := without_padding(page, pieces, node, start, stop)):
                unpadded[node], text = rows, _text_of_rows(pieces, rows)
        elif stop - start == 1:
            text = fold(pieces[start])
        else:
            if kind in _TITLE_KINDS:
                mending.blank_permalinks(page, pieces, start, stop)
            text = fold("".join(pieces[start:stop]))
        if text:
            texts.append(text)
            kinds.append("paragraph" if kind == "heading" and len(text) > _LONGEST_HEADING else kind)
            places += (node, start, stop)
    nodes, starts, stops = np.array(places, dtype=np.int64).reshape(-1, 3).T.copy()
    page = replace(
        page, texts=texts, kinds=kinds, nodes=nodes, starts=starts, stops=stops, unpadded_tables=unpadded
    )
    if markers := markers_to_join(page):
        page = _joined_to_next(page, pieces, markers)
    divisions = numbered_divisions(page)
    if len(divisions) > 1 and (cuts := run_in_headings(page, divisions)):
        page = _cut_in_two(page, cuts)
        divisions = numbered_divisions(page)
    return _with_styled_headings(page, pieces, divisions)


def _cut_in_two(page: Page, cuts: dict[int, int]) -> Page:
    """Makes two blocks of each block in `cuts`. Its value there is the first piece of the second."""
    blocks = np.sort(np.array([*range(len(page.texts)), *cuts]))
    starts, stops = page.starts[blocks], page.stops[blocks]
    texts = [page.texts[block] for block in blocks.tolist()]
    for block, cut in cuts.items():
        first = int(blocks.searchsorted(block))
        stops[first] = starts[first + 1] = cut
        for half in (first, first + 1):
            texts[half] = fold("".join(page.pieces[starts[half] : stops[half]]))
    kinds = [page.kinds[block] for block in blocks.tolist()]
    return replace(page, texts=texts, kinds=kinds, nodes=page.nodes[blocks], starts=starts, stops=stops)


def _with_styled_headings(page: Page, pieces: list[str], divisions: list[int]) -> Page:
    headings = styled_headings(page, divisions)
    if not headings:
        return page
    levels = {page.starts.item(block): heading.level for block, heading in headings.items()}
    numbers = {block: _common_node(page, block) for block, heading in headings.items() if heading.takes_next}
    page = _joined_to_next(page, pieces, numbers)
    by_block = {block: levels[start] for block, start in enumerate(page.starts.tolist()) if start in levels}
    kinds: list[Kind] = ["heading" if block in by_block else kind for block, kind in enumerate(page.kinds)]
    return replace(page, kinds=kinds, heading_levels=by_block)


def _common_node(page: Page, block: int) -> int:
    """The nearest node that holds this block and the next."""
    node, following = sorted(page.nodes[block : block + 2].tolist())
    while page.ends[node] <= following:
        node = page.outline.parents[node]
    return int(node)


def _joined_to_next(page: Page, pieces: list[str], holders: dict[int, int]) -> Page:
    """Makes one line of each block in `holders` and the next. Its value there is the node around both."""
    texts, kinds, nodes, starts = list(page.texts), list(page.kinds), page.nodes.copy(), page.starts.copy()
    remains = np.ones(len(texts), dtype=bool)
    for block in sorted(holders):
        for piece in range(page.starts[block], page.starts[block + 1]):
            pieces[piece] = " " if pieces[piece] == BREAK else pieces[piece]
        last = max(piece for piece in range(page.starts[block], page.stops[block]) if pieces[piece])
        pieces[last] += " "
        is_chained = block - 1 in holders  # as "(a)" is in "1." "(a)" "text"
        nodes[block + 1] = min(nodes[block], holders[block]) if is_chained else holders[block]
        starts[block + 1], remains[block] = starts[block], False
        if block + 1 not in holders:
            texts[block + 1] = fold("".join(pieces[starts[block] : page.stops[block + 1]]))
    texts, kinds = list(compress(texts, remains)), list(compress(kinds, remains))
    return replace(
        page,
        texts=texts,
        kinds=kinds,
        nodes=nodes[remains],
        starts=starts[remains],
        stops=page.stops[remains],
    )


def _continuing_pieces(runs: list[Run], size: int) -> Ints:
    """For each piece, 1 if it continues a block of prose, so that a space may be missing before it."""
    inner = np.ones(size + 1, dtype=np.int64)
    inner[[run[1] for run in runs]] = inner[size] = 0
    for _, start, stop, kind in runs:
        if kind == "code":
            inner[start:stop] = 0
    return inner


def _listings_joined(page: Page, runs: list[Run], listings: set[int]) -> Iterator[Run]:
    """Code that is written as one element for each line becomes one run."""
    joined = 0
    for run in runs:
        listing = page.outline.parents[run[0]]
        if listing not in listings or run[3] != "code":
            if not joined or run[1] >= page.end_pieces[joined]:
                yield run
        elif listing != joined:
            yield listing, run[1], page.end_pieces.item(joined := listing), "code"


def _captions_apart(page: Page, run: Run) -> Iterator[Run]:
    """A table's `<caption>` becomes a run of its own, before the table's."""
    table, start, stop, kind = run
    caption = table + 1
    if page.outline.tags[caption] == "caption":
        end = page.end_pieces.item(caption)
        yield caption, start, end, "caption"
        start = end
    yield table, start, stop, kind


def _common_heading(page: Page, places: list[int], node: int, stop: int) -> int:
    """The `<h1>` to `<h6>` that holds both `node` and the last block, so that they are one heading; or 0."""
    if stop - places[-2] > _MOST_PIECES_IN_A_HEADING:
        return 0
    last = places[-3]
    for _ in range(3):
        if page.outline.tags[node] in HEADING_TAGS:
            is_whole = page.end_pieces[node] - page.first_pieces[node] <= _MOST_PIECES_IN_A_HEADING
            is_short = sum(map(len, page.pieces[places[-2] : stop])) <= _LONGEST_HEADING
            if node > last or not (is_whole and is_short):
                return 0
            return node if page.set_apart.isdisjoint(range(node + 1, page.ends[node])) else 0
        node = page.outline.parents[node]
    return 0


def _table_text(page: Page, table: int, start: int, stop: int) -> str:
    """A line for each row, with a tab between cells."""
    pieces = page.pieces
    parts: list[str] = []
    last_row = separator = None
    for row, cell in cells_of(page, table):
        first = max(page.first_pieces.item(cell), start)
        parts += (separator or "", fold_line("".join(pieces[start:first]).replace(BREAK, " ")))
        start, separator, last_row = first, "\t" if row == last_row else "\n", row
    parts += (separator or "", fold_line("".join(pieces[start:stop]).replace(BREAK, " ")))
    rows = "".join(parts).split("\n")
    return "\n".join([row.rstrip("\t") for row in rows if is_visible(row)])


def _text_of_rows(pieces: list[str], rows: list[Row]) -> str:
    """As `_table_text`, with a tab for each column that a cell spans."""
    lines = [
        "".join(
            [
                fold_line("".join(pieces[cell.start : cell.stop]).replace(BREAK, " ")) + "\t" * cell.columns
                for cell in row.cells
            ]
        )
        for row in rows
    ]
    return "\n".join([line.rstrip("\t") for line in lines if is_visible(line)])
