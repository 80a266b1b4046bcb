"""What the stages add to a page: an origin, a role, a verdict and a reason for each block."""

from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from readability_loaders.extraction.page.arrays import Floats, Ints, Mask
from readability_loaders.reasons import Code, Reason

PRIMARY, SIBLING, OUTSIDE = range(3)

Detail = float | str | NDArray[Any]


class Reasons:
    """A reason for each block, given to many at once and built only when read. The last one given stands."""

    def __init__(self, blocks: int, code: Code, **details: Detail) -> None:
        self._grounds = [(code, details)]
        self._ground_of = np.zeros((2, blocks), dtype=np.int64)
        """Reason indexes, of shape (2, blocks). Row 1 applies to siblings."""

    def give(self, blocks: Mask | Ints | slice | int, code: Code, **details: Detail) -> None:
        """A detail is one value for all these blocks, or an array with one for every block of the page."""
        self._ground_of[:, blocks] = len(self._grounds)
        self._grounds.append((code, details))

    def give_to_siblings(self, blocks: Mask, code: Code, **details: Detail) -> None:
        """Gives a reason that applies only if the block's origin, looked up later, is "sibling"."""
        self._ground_of[1, blocks] = len(self._grounds)
        self._grounds.append((code, details))

    def append(self, count: int, code: Code) -> None:
        """Adds blocks at the end of the page."""
        self._ground_of = np.append(self._ground_of, np.full((2, count), len(self._grounds)), axis=1)
        self._grounds.append((code, {}))

    def __getitem__(self, block: int) -> Reason:
        return self.of(block, is_sibling=False)

    def code_of(self, block: int) -> Code:
        return self._grounds[self._ground_of.item(0, block)][0]

    def of(self, block: int, *, is_sibling: bool) -> Reason:
        code, details = self._grounds[self._ground_of.item(int(is_sibling), block)]
        return Reason(
            code,
            **{
                name: value.item(block) if isinstance(value, np.ndarray) else value
                for name, value in details.items()
            },
        )


class Placement(Protocol):
    """Where the rules find the article."""

    @property
    def origins(self) -> Ints:
        """For each block: `PRIMARY`, `SIBLING` or `OUTSIDE`."""

    @property
    def container(self) -> int:
        """The node that Readability's scoring chose as the article."""


class KnownPlacement(NamedTuple):
    origins: Ints
    container: int


@dataclass(frozen=True)
class Marks:
    """The verdicts on a page, in arrays with a value for each block. A flagged block is also kept."""

    placement: Placement
    kept: Mask
    flagged: Mask
    confidences: Floats
    reasons: Reasons
    roles: Ints
    """Indexes into `ROLES`."""

    @property
    def origins(self) -> Ints:
        """Blocks from JSON-LD, which come after those that the rules saw, are outside."""
        origins = self.placement.origins
        return np.append(origins, np.full(len(self.kept) - len(origins), OUTSIDE))

    @property
    def container(self) -> int:
        return self.placement.container

    def decide(self, blocks: Mask, code: Code, *, keep: bool, **details: Detail) -> None:
        if blocks.any():
            self.kept[blocks] = keep
            self.flagged[blocks] = False
            self.reasons.give(blocks, code, **details)
