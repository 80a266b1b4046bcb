"""The caller's site-specific overrides, which win over either engine."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from lxml.etree import _Element

from readability_loaders.options import Options
from readability_loaders.page.marks import Marks
from readability_loaders.page.model import Ints, Mask, Page
from readability_loaders.page.selectors import select
from readability_loaders.reasons import Code

Matches = dict[str, list[_Element]]


@dataclass(frozen=True)
class Overrides:
    """The elements that each selector matches, and the patterns."""

    content: Matches
    keep: Matches
    drop: Matches
    patterns: Sequence[str]

    @classmethod
    def find(cls, roots: Sequence[_Element], options: Options) -> Self:
        return cls(
            select(roots, [options.content_selector] if options.content_selector else []),
            select(roots, options.keep_selectors),
            select(roots, options.drop_selectors),
            options.drop_patterns,
        )

    @property
    def dropped(self) -> set[_Element]:
        return _elements(self.drop)

    @property
    def wanted(self) -> set[_Element]:
        return _elements(self.content) | _elements(self.keep)

    def choose_content(self, page: Page, marks: Marks) -> Mask:
        """Applies `content_selector`, and returns its blocks. If it has none, the engine's verdicts stand."""
        inside = np.zeros(len(page.texts), dtype=bool)
        for selector, elements in self.content.items():
            inside = _blocks_touching(page, elements)
            if inside.any():
                marks.decide(inside, Code.CONTENT_SELECTOR, keep=True, selector=selector)
                marks.decide(~inside, Code.OUTSIDE_CONTENT_SELECTOR, keep=False, selector=selector)
        return inside

    def keep_and_drop(self, page: Page, marks: Marks) -> Mask:
        """Returns the blocks that `keep_selectors` asks for.

        Of two selectors the inner one wins, and on the same element the drop. A pattern wins over all.
        """
        wanted = np.zeros(len(page.texts), dtype=bool)
        nearest = np.full(len(page.texts), -1)
        for selector, elements in self.keep.items():
            blocks = _blocks_touching(page, elements)
            marks.decide(blocks, Code.KEEP_SELECTOR, keep=True, selector=selector)
            nearest = np.maximum(nearest, _innermost(page, elements)[page.nodes])
            wanted |= blocks
        for selector, elements in self.drop.items():
            around = _innermost(page, elements)[page.nodes]
            marks.decide(
                (around >= 0) & (around >= nearest), Code.DROP_SELECTOR, keep=False, selector=selector
            )
        for pattern in self.patterns:
            search = re.compile(pattern).search
            found = np.array([search(text) is not None for text in page.texts], dtype=bool)
            marks.decide(found, Code.DROP_PATTERN, keep=False, pattern=pattern)
        return wanted


def _elements(matches: Matches) -> set[_Element]:
    return {element for elements in matches.values() for element in elements}


def _nodes(page: Page, elements: list[_Element]) -> list[int]:
    matched = set(elements)
    return [node for node, element in enumerate(page.elements) if node and element in matched]


def _blocks_touching(page: Page, elements: list[_Element]) -> Mask:
    """A block is kept whole, so a match on a link or a table cell takes the block around it."""
    inside = page.within(np.array(_nodes(page, elements), dtype=np.int64))
    return page.block_totals(page.piece_lengths * inside[page.owners]) > 0


def _innermost(page: Page, elements: list[_Element]) -> Ints:
    """By node: the nearest matched node at or above it, or -1."""
    nearest = [-1] * len(page.ends)
    for node in _nodes(page, elements):
        nearest[node] = node
    for node, parent in enumerate(page.outline.parents):
        if nearest[node] < 0:
            nearest[node] = nearest[parent]
    return np.array(nearest)
