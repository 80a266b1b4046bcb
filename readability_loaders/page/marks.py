"""What the stages add to a page: an origin, a role, a verdict and a reason for each block."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from readability_loaders.page.model import Floats, Ints, Mask
from readability_loaders.reasons import Code, Reason

PRIMARY, SIBLING, OUTSIDE = range(3)

Detail = float | str | NDArray[Any]


class Reasons:
    """A reason for each block, given to many at once and built only when read. The last one given stands."""

    def __init__(self, blocks: int, code: Code, **details: Detail) -> None:
        self._grounds = [(code, details)]
        self._ground_of = np.zeros(blocks, dtype=np.int64)

    def give(self, blocks: Mask | Ints | slice | int, code: Code, **details: Detail) -> None:
        """A detail is one value for all these blocks, or an array with one for every block of the page."""
        self._ground_of[blocks] = len(self._grounds)
        self._grounds.append((code, details))

    def append(self, count: int, code: Code) -> None:
        """Adds blocks at the end of the page."""
        self._ground_of = np.append(self._ground_of, [len(self._grounds)] * count)
        self._grounds.append((code, {}))

    def __getitem__(self, block: int) -> Reason:
        code, details = self._grounds[self._ground_of[block]]
        return Reason(
            code,
            **{
                name: value[block].item() if isinstance(value, np.ndarray) else value
                for name, value in details.items()
            },
        )


@dataclass(frozen=True)
class Marks:
    """Columns by block. A flagged block is also kept."""

    origins: Ints
    kept: Mask
    flagged: Mask
    confidences: Floats
    reasons: Reasons
    roles: Ints
    """Indexes into `ROLES`."""
    container: int
    """The node that won under the rules."""

    def decide(self, blocks: Mask, code: Code, *, keep: bool, **details: Detail) -> None:
        if blocks.any():
            self.kept[blocks] = keep
            self.flagged[blocks] = False
            self.reasons.give(blocks, code, **details)
