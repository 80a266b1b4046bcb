"""The caller's site-specific overrides, which win over either engine."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from readability_loaders.extraction.page.arrays import Ints, Mask, Page
from readability_loaders.extraction.page.marks import Marks
from readability_loaders.options import Options
from readability_loaders.reasons import Code


@dataclass(frozen=True)
class Overrides:
    """The caller's CSS selectors and text patterns. Each selector's nodes are in `Page.matches`."""

    content: Sequence[str]
    keep: Sequence[str]
    drop: Sequence[str]
    patterns: Sequence[str]

    @classmethod
    def of(cls, options: Options) -> Self:
        content = [options.content_selector] if options.content_selector else []
        keep, drop = ([*dict.fromkeys(given)] for given in (options.keep_selectors, options.drop_selectors))
        return cls(content, keep, drop, options.drop_patterns)

    def choose_content(self, page: Page, marks: Marks) -> Mask:
        """Keeps only the blocks of `content_selector`, and returns them. With no match, nothing changes."""
        inside = np.zeros(len(page.texts), dtype=bool)
        for selector in self.content:
            inside = _blocks_touching(page, selector)
            if inside.any():
                marks.decide(inside, Code.CONTENT_SELECTOR, keep=True, selector=selector)
                marks.decide(~inside, Code.OUTSIDE_CONTENT_SELECTOR, keep=False, selector=selector)
        return inside

    def keep_and_drop(self, page: Page, marks: Marks) -> Mask:
        """Applies the keep and drop selectors and the patterns. Returns the blocks that `keep` matches.

        Of two selectors the inner one wins, and on the same element the drop. A pattern wins over all.
        """
        wanted = np.zeros(len(page.texts), dtype=bool)
        nearest = np.full(len(page.texts), -1)
        for selector in self.keep:
            blocks = _blocks_touching(page, selector)
            marks.decide(blocks, Code.KEEP_SELECTOR, keep=True, selector=selector)
            nearest = np.maximum(nearest, _innermost(page, selector)[page.nodes])
            wanted |= blocks
        for selector in self.drop:
            around = _innermost(page, selector)[page.nodes]
            marks.decide(
                (around >= 0) & (around >= nearest), Code.DROP_SELECTOR, keep=False, selector=selector
            )
        for pattern in self.patterns:
            search = re.compile(pattern).search
            found = np.array([search(text) is not None for text in page.texts], dtype=bool)
            marks.decide(found, Code.DROP_PATTERN, keep=False, pattern=pattern)
        return wanted


def _blocks_touching(page: Page, selector: str) -> Mask:
    """A mask of the blocks with any text in a match. A match on a link or a cell takes its whole block."""
    inside = page.within(np.array(page.matches[selector], dtype=np.int64))
    return page.block_totals(page.piece_lengths * inside[page.owners]) > 0


def _innermost(page: Page, selector: str) -> Ints:
    """For each node, the nearest node at or above it that the selector matches, or -1."""
    nearest = [-1] * len(page.ends)
    for node in page.matches[selector]:
        nearest[node] = node
    for node, parent in enumerate(page.outline.parents):
        if nearest[node] < 0:
            nearest[node] = nearest[parent]
    return np.array(nearest)
