"""Numpy arrays as flat sequences of numbers. Compiled loops take these from `buffers.pxd` instead.

There a view is a C pointer. So its array must be contiguous, of the view's type, and held in a variable.
"""

from math import sqrt
from typing import Any

import numpy as np
from numpy.typing import NDArray

square_root = sqrt


def prepare() -> None:
    """Compiled, this connects the calling module to numpy."""


def _view(array: NDArray[Any], dtype: type) -> Any:
    if array.dtype != dtype or not array.flags.c_contiguous:
        raise TypeError("The array cannot be viewed as numbers of this type.")
    return array.reshape(-1).data


def new_table(rows: int, columns: int) -> Any:
    return np.zeros((rows, columns))


def width_of(array: NDArray[Any]) -> int:
    return int(array.shape[-1])


def floats(array: NDArray[Any]) -> Any:
    return _view(array, np.float64)


def new_floats(size: int) -> Any:
    return np.zeros(size, np.float64)


def singles(array: NDArray[Any]) -> Any:
    return _view(array, np.float32)


def new_singles(size: int) -> Any:
    return np.zeros(size, np.float32)


def as_singles(array: NDArray[Any]) -> Any:
    return np.ascontiguousarray(array, np.float32)


def ints(array: NDArray[Any]) -> Any:
    return _view(array, np.int64)


def new_ints(size: int) -> Any:
    return np.zeros(size, np.int64)


def as_ints(array: NDArray[Any]) -> Any:
    return np.ascontiguousarray(array, np.int64)


def shorts(array: NDArray[Any]) -> Any:
    return _view(array, np.int16)


def kinds(array: NDArray[Any]) -> Any:
    return _view(array, np.uint8)


def new_kinds(size: int) -> Any:
    return np.zeros(size, np.uint8)


def hashes(array: NDArray[Any]) -> Any:
    return _view(array, np.uint32)


def new_hashes(size: int) -> Any:
    return np.zeros(size, np.uint32)


def as_hashes(array: NDArray[Any]) -> Any:
    return np.ascontiguousarray(array, np.uint32)


def flags(array: NDArray[Any]) -> Any:
    return _view(array, np.bool_)


def new_flags(size: int) -> Any:
    return np.zeros(size, np.bool_)
