"""Finds the second of two copies that a page carries for different screen widths."""

import re
from functools import cache

import numpy as np

from readability_loaders.extraction.page.arrays import Mask, Page

_RESPONSIVE_NAME = re.compile(
    r"mobile|desktop|tablet|phone|print|(?:hidden|visible|hide|show)[-_]|:hidden|\bd-(?:\w+-)?none|[-_]only|only[-_]"
    r"|(?:^|\s)hidden(?:\s|$)|clone|duplicate|ssr-variant"
)
"""For names in lower case. A search that ignores case is several times slower."""
_LEVELS = 8
"""How far above a block the element that is switched by width may stand."""


def find_responsive_copies(page: Page, kept: Mask) -> Mask:
    """By block: whether it repeats an earlier one, in a container that is shown at other screen widths."""
    classes, parents = page.outline.classes, page.outline.parents
    is_switch = cache(lambda names: _RESPONSIVE_NAME.search(names.lower()))

    def switch_of(block: int) -> str:
        node = page.nodes.item(block)
        for _ in range(_LEVELS):
            if is_switch(classes[node]):
                return classes[node]
            node = parents[node]
        return ""

    copies = np.zeros_like(kept)
    firsts: dict[str, int] = {}
    for block in np.flatnonzero(kept).tolist():
        first = firsts.setdefault(page.texts[block], block)
        if first != block:
            copies[block] = switch_of(first) != switch_of(block)
    return copies
