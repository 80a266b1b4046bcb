"""Finds the second of two copies that a page carries for different screen widths."""

import re

import numpy as np

from readability_loaders.page.model import Mask, Page

_RESPONSIVE_NAME = re.compile(
    r"mobile|desktop|tablet|phone|print|(?:hidden|visible|hide|show)[-_]|:hidden|\bd-(?:\w+-)?none|[-_]only|only[-_]"
    r"|(?:^|\s)hidden(?:\s|$)|clone|duplicate|ssr-variant",
    re.I,
)
_LEVELS = 8
"""How far above a block the element that is switched by width may stand."""


def find_responsive_copies(page: Page, kept: Mask) -> Mask:
    """Text may repeat for good reasons, so a copy counts only where the two stand in differently switched boxes."""
    copies = np.zeros_like(kept)
    firsts: dict[str, int] = {}
    for block in np.flatnonzero(kept).tolist():
        first = firsts.setdefault(page.texts[block], block)
        if first != block:
            copies[block] = _switches(page, first) != _switches(page, block)
    return copies


def _switches(page: Page, block: int) -> list[str]:
    outline = page.outline
    node = int(page.nodes[block])
    names = []
    for _ in range(_LEVELS):
        if _RESPONSIVE_NAME.search(outline.classes[node]):
            names.append(outline.classes[node])
            break
        node = outline.parents[node]
    return names
