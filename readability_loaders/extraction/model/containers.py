"""The tree of the elements that hold blocks, with each chain of wrappers as one container."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from readability_loaders.extraction import kernels
from readability_loaders.extraction.kernels import prefix_sums
from readability_loaders.extraction.page.arrays import Floats, Ints, Mask, Page

LEVELS = 5
"""How many containers around a block are described one by one."""


@dataclass(frozen=True)
class Containers:
    """Columns by container, in document order. Container 0 is the page, and its own parent."""

    tops: Ints
    """The outermost node of the chain."""
    parents: Ints
    starts: Ints
    stops: Ints
    """A container holds the blocks `range(start, stop)`."""
    members: Ints
    """The nodes of all chains, in order."""
    of_member: Ints
    own: Ints
    """By block: the container of its element."""
    around: Ints
    """By level and block: the containers that hold it and something else, innermost first."""
    jumps: list[Ints]
    """Each container's ancestor 1 level up, then 2 levels, then 4 and so on, until all are the page."""

    @classmethod
    def of(cls, page: Page) -> Self:
        size = len(page.ends)
        held = prefix_sums(np.bincount(page.nodes, minlength=size))
        counts = held[page.ends] - held[:-1]
        members = counts.nonzero()[0]
        opens = counts[members] != counts[page.parents[members]]
        opens[0] = True
        of_member = opens.cumsum() - 1
        of_node = np.zeros(size, dtype=np.int64)
        of_node[members] = of_member
        tops = members[opens]
        parents = of_node[page.parents[tops]]
        own = of_node[page.nodes]
        around = [np.where(counts[page.nodes] > 1, own, parents[own])]
        for _ in range(LEVELS - 1):
            around.append(parents[around[-1]])
        jumps = [parents]
        while jumps[-1].any():
            jumps.append(jumps[-1][jumps[-1]])
        # An inline container's blocks may have others between them, so its range is not just their count.
        return cls(
            tops, parents, *kernels.spans(own, jumps), members, of_member, own, np.array(around), jumps
        )

    def holding(self, *blocks: int) -> Mask:
        """By container: whether it holds all of these blocks."""
        return (self.starts <= min(blocks)) & (max(blocks) < self.stops)

    def totals(self, by_block: NDArray[Any]) -> Floats:
        """Sums over each container's blocks, along the last axis."""
        return kernels.range_totals(by_block, self.starts, self.stops)

    def most(self, by_container: NDArray[Any]) -> NDArray[Any]:
        """By block: the greatest value among all the containers around it."""
        return kernels.inherit(by_container, self.own, self.jumps, True)

    def least(self, by_container: NDArray[Any]) -> NDArray[Any]:
        return kernels.inherit(by_container, self.own, self.jumps, False)
