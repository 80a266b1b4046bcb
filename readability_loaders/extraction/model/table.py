"""Features by name. A model lists those that its trees test, and only their groups are computed.

A feature's name has three parts, as in `text.characters.3`: the group, which is one function, the array that
the function returns under that key, and the row. To add a feature, return one more array from a function, or
register one more function, and train again. Model files that are in use rely on what a name means, so give
a changed feature a new name.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import groupby
from operator import itemgetter
from typing import TypeVar

import numpy as np

from readability_loaders.errors import ReadabilityError
from readability_loaders.extraction.model.columns import Features
from readability_loaders.extraction.model.trees import Matrix
from readability_loaders.extraction.model.values import Values
from readability_loaders.extraction.page.arrays import Ints

Inputs = TypeVar("Inputs")
Groups = Mapping[str, Callable[[Inputs], Features]]
"""The functions that compute features from one kind of inputs, by the name of their group."""
_MOST_ROWS = 10_000


class FeatureTable:
    """Which row of a matrix each of a model's features has."""

    def __init__(self, names: Iterable[str]) -> None:
        # In this order, the rows that come from one array lie together.
        parts = sorted(
            (group, array, int(row), name) for name in set(names) for group, array, row in [name.split(".")]
        )
        if any(not 0 <= part[2] < _MOST_ROWS for part in parts):
            raise ValueError("A feature's row is out of range.")
        self.names = tuple(part[3] for part in parts)
        self.rows = {name: row for row, name in enumerate(self.names)}
        self._places: dict[str, list[tuple[str, int, Ints]]] = {}
        row = 0
        for (group, array), its_parts in groupby(parts, key=itemgetter(0, 1)):
            source_rows = np.array([part[2] for part in its_parts], dtype=np.int64)
            self._places.setdefault(group, []).append((array, row, source_rows))
            row += len(source_rows)

    @property
    def groups(self) -> frozenset[str]:
        return frozenset(self._places)

    def fill(self, values: Values, groups: Groups[Inputs], inputs: Inputs) -> None:
        """Writes the rows that belong to any of these groups."""
        for group, compute in groups.items():
            if group in self._places:
                features = compute(inputs)
                for array, first, source_rows in self._places[group]:
                    try:
                        values.write(first, features[array], source_rows)
                    except LookupError:
                        raise unknown_feature(f"{group}.{array}") from None
                del features  # frees this group's arrays before the next group's are made


def unknown_feature(name: str) -> ReadabilityError:
    return ReadabilityError(
        f"The model needs the feature {name!r}, which this release lacks. Upgrade readability-loaders."
    )


def all_features(groups: Groups[Inputs], inputs: Inputs) -> tuple[Sequence[str], Matrix]:
    """The names and the values of every feature in these groups, for training to choose from."""
    arrays = {
        f"{group}.{array}": values.reshape(-1, values.shape[-1])
        for group, compute in groups.items()
        for array, values in compute(inputs).items()
    }
    names = [f"{name}.{row}" for name, values in arrays.items() for row in range(len(values))]
    return names, np.concatenate(list(arrays.values()), dtype=np.float32, casting="unsafe")
