"""Features by name. A model lists those that its trees test, and only their groups are computed.

A feature's name has three parts, as in `text.characters.3`: the group, which is one function, the array that
the function returns under that key, and the row. To add a feature, return one more array from a function, or
register one more function, and train again. Model files that are in use rely on what a name means, so give
a changed feature a new name.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TypeVar

import numpy as np

from readability_loaders.errors import ReadabilityError
from readability_loaders.learned.columns import Features
from readability_loaders.learned.trees import Matrix

Source = TypeVar("Source")
Groups = Mapping[str, Callable[[Source], Features]]
"""The functions that compute features from one kind of source, by the name of their group."""


class FeatureTable:
    """Which row of a matrix each of a model's features has."""

    def __init__(self, names: Iterable[str]) -> None:
        self.names = tuple(dict.fromkeys(names))
        self.rows = {name: row for row, name in enumerate(self.names)}
        places: dict[str, dict[str, list[tuple[int, int]]]] = {}
        for row, name in enumerate(self.names):
            group, array, source_row = name.split(".")
            places.setdefault(group, {}).setdefault(array, []).append((row, int(source_row)))
        self._places = {
            group: {array: np.array(pairs).T.copy() for array, pairs in arrays.items()}
            for group, arrays in places.items()
        }

    @property
    def groups(self) -> frozenset[str]:
        return frozenset(self._places)

    def matrix(self, blocks: int) -> Matrix:
        return np.zeros((len(self.names), blocks), dtype=np.float32)

    def fill(self, matrix: Matrix, groups: Groups[Source], source: Source) -> None:
        """Writes the rows that belong to any of these groups."""
        for group, compute in groups.items():
            if group in self._places:
                features = compute(source)
                for array, (rows, source_rows) in self._places[group].items():
                    try:
                        matrix[rows] = features[array].reshape(-1, matrix.shape[1])[source_rows]
                    except LookupError:
                        raise unknown_feature(f"{group}.{array}") from None


def unknown_feature(name: str) -> ReadabilityError:
    return ReadabilityError(
        f"The model needs the feature {name!r}, which this release lacks. Upgrade readability-loaders."
    )


def all_features(groups: Groups[Source], source: Source) -> tuple[Sequence[str], Matrix]:
    """The names and the values of every feature in these groups, for training to choose from."""
    arrays = {
        f"{group}.{array}": values.reshape(-1, values.shape[-1])
        for group, compute in groups.items()
        for array, values in compute(source).items()
    }
    names = [f"{name}.{row}" for name, values in arrays.items() for row in range(len(values))]
    return names, np.concatenate(list(arrays.values()), dtype=np.float32, casting="unsafe")
