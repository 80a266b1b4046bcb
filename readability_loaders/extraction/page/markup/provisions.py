"""Finds the numbers and bullets that stand in elements of their own, beside the text that they mark.

Laws and contracts are set this way: "(a)" in one cell or box, and the provision in the next.
"""

import re
from collections import defaultdict
from itertools import pairwise

import numpy as np

from readability_loaders.extraction.page.arrays import Page

_LABEL = r"\d{1,3}(?:\.\d{1,3}){0,4}[a-zA-Z]{0,2}|[a-zA-Z]|[a-z]{2}(?=\))|[ivxl]{2,6}|[IVXL]{2,6}|[α-ωа-я]"
MARKER = re.compile(
    rf"[‘“\"']?(?:[(（\[](?:{_LABEL})[)）\]]\.?|(?:§ ?)?(?:{_LABEL})(?:\.?\)|[.°º]))|[•●○◦▪■·–—]"
)
"""A number or letter with the punctuation of a list, or a bullet."""
_BARE_MARKER = re.compile(r"\d{1,3}(?:\.\d{1,3}){0,4}[a-zA-Z]?|[a-z]")
_ANY_MARKER = re.compile(f"{MARKER.pattern}|{_BARE_MARKER.pattern}").fullmatch
_LAST_COUNT = re.compile(r"(.*?)(\d+|[^\W\d_])(\W*)")
_MARKER_CLASS = re.compile(r"num|n[or]\b|label|marker|pinpoint", re.I)
_OTHER_NUMBER_CLASS = re.compile(r"page|vote|count|comment|post|line|rank|score|rating|price", re.I)
_LONGEST_MARKER = 12
_SHORTEST_TEXT = 12
"""Characters. A number beside less text is more often a count beside its label."""
_SHORTEST_TEXT_AFTER_BARE_MARKER = 30
_MOST_WRAPPERS = 5
_TEXT_KINDS = frozenset(("paragraph", "list_item", "quote", "term", "definition"))


def markers_to_join(page: Page) -> dict[int, int]:
    """For each block that only numbers the next block, the nearest node that holds both."""
    texts, kinds = page.texts, page.kinds
    markers = [
        block
        for block in np.flatnonzero(page.lengths[:-1] <= _LONGEST_MARKER).tolist()
        if _ANY_MARKER(texts[block]) and kinds[block] in _TEXT_KINDS and kinds[block + 1] in _TEXT_KINDS
    ]
    if not markers:
        return {}
    counted = _counting_up(page, markers)
    joined: dict[int, int] = {}
    for block in reversed(markers):  # in "1." "(a)" "text", the first joins only if the second does
        row = _common_node(page, block)
        if not row:
            continue
        opens_row = page.starts.searchsorted(page.first_pieces[row]) == block
        if MARKER.fullmatch(texts[block]):
            # A number in brackets may be a count of something, which a letter cannot be.
            is_marker = opens_row or block in counted or texts[block].strip("()").isalpha()
            shortest = _SHORTEST_TEXT
        else:
            is_marker = opens_row and block in counted and _is_set_as_marker(page, block)
            shortest = _SHORTEST_TEXT_AFTER_BARE_MARKER
        is_provision = len(texts[block + 1]) >= shortest or (
            block in counted and texts[block + 1][-1] in ".,;:"
        )
        if is_marker and (block + 1 in joined or (is_provision and not _ANY_MARKER(texts[block + 1]))):
            joined[block] = row
    return joined


def _counting_up(page: Page, markers: list[int]) -> set[int]:
    """The markers that are part of a count, such as (b) after (a) or before (c) in the same tag."""
    series: defaultdict[tuple[str, str, str], list[tuple[int, int]]] = defaultdict(list)
    for block in markers:
        if found := _LAST_COUNT.fullmatch(page.texts[block]):
            count = int(found[2]) if found[2].isdecimal() else ord(found[2])
            series[page.outline.tags[page.nodes[block]], found[1], found[3]].append((count, block))
    counted: set[int] = set()
    for (_, prefix, suffix), members in series.items():
        is_decimal = prefix.endswith(".") and not suffix
        if is_decimal and any(1 < later <= count for (count, _), (later, _) in pairwise(members)):
            continue  # ratings or prices, such as 4.2, 4.7 and 4.3
        latest: dict[int, int] = {}
        for count, block in members:
            if count - 1 in latest:
                counted.update((latest[count - 1], block))
            latest[count] = block
    return counted


def _is_set_as_marker(page: Page, block: int) -> bool:
    """Whether a bare marker is a letter, or is in a cell, a term or an element named for it."""
    if page.texts[block].isalpha():
        return True
    tags, classes = page.outline.tags, page.outline.classes
    owner, node = page.owners.item(page.starts[block]), page.nodes.item(block)
    names = f"{classes[owner]} {classes[node]}"
    if _OTHER_NUMBER_CLASS.search(names):
        return False
    in_cell = "td" in (tags[node], tags[page.outline.parents[node]])
    return in_cell or tags[node] == "dt" or "." in page.texts[block] or bool(_MARKER_CLASS.search(names))


def _common_node(page: Page, block: int) -> int:
    """The node around this block and the next, if it is near both and they are in one list item; or 0."""
    one, other = page.nodes.item(block), page.nodes.item(block + 1)
    for _ in range(2 * _MOST_WRAPPERS):
        if one == other:
            return one
        one, other = min(one, other), max(one, other)
        if other in page.set_apart or page.outline.tags[other] in (
            "li",
            "blockquote",
            "tr",
            "article",
            "nav",
        ):
            return 0
        other = page.outline.parents[other]
    return 0
