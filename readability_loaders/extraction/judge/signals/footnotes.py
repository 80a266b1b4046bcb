"""Finds the notes that kept text points at. Short, linked and at the very end, they pass for a footer."""

import re
from urllib.parse import unquote

import numpy as np

from readability_loaders.extraction.kernels import prefix_sums
from readability_loaders.extraction.page.arrays import Mask, Page

_MARK = re.compile(r"[\[(]?(?:\d{1,4}|[ivx]{1,4}|[a-z]|[*†‡§]{1,3}|[⁰¹²³⁴-⁹]{1,3})[\])]?")
_LONGEST_MARK = 6
_MOST_BLOCKS = 12
"""A target with more is a section."""


def notes_of(page: Page, kept: Mask) -> Mask:
    """By block: whether a mark such as "[1]", in the running text of a kept block, links forward to it."""
    notes, links = np.zeros_like(kept), page.tagged("a")
    lengths = prefix_sums(page.piece_lengths)
    sizes = lengths[page.end_pieces[links]] - lengths[page.first_pieces[links]]
    blocks = np.maximum(page.starts.searchsorted(page.first_pieces[links], "right") - 1, 0)
    marks = (sizes > 0) & (sizes <= _LONGEST_MARK) & kept[blocks] & (page.link_densities[blocks] < 0.5)
    targets: dict[str, int] = {}
    for link, block in zip(links[marks].tolist(), blocks[marks].tolist(), strict=True):
        label = "".join(page.pieces[page.first_pieces[link] : page.end_pieces[link]]).strip()
        if _MARK.fullmatch(label) and (target := page.attributes[link].get("href", "").partition("#")[2]):
            targets.setdefault(unquote(target), block)
    for node, name in enumerate(page.outline.ids if targets else ()):
        if name in targets:
            first = int(page.stops.searchsorted(page.first_pieces[node], "right"))
            stop = max(int(page.starts.searchsorted(page.end_pieces[node])), first + 1)
            if (
                targets[name] < first
                and stop - first <= _MOST_BLOCKS
                and "heading" not in page.kinds[first:stop]
            ):
                notes[first:stop] = True
    return notes
