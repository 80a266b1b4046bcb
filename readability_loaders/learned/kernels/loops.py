# cython: wraparound=False
"""The kernels as plain loops, with C types in `loops.pxd`. `arrays` says what each one does."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from readability_loaders.learned.kernels.types import BUCKET_BITS, STEM, Hashes
from readability_loaders.page.model import Floats, Ints, Mask


def flat(array: NDArray[Any], dtype: type) -> Any:
    """A view that reads as Python's numbers, or when compiled as C's."""
    return np.ascontiguousarray(array, dtype).ravel().data


def look_up(points: Hashes, kinds: NDArray[np.uint8], folded: Hashes) -> tuple[NDArray[np.uint8], Hashes]:
    found = np.empty(len(points), np.uint8), np.empty(len(points), np.uint32)
    point_at, kind_of, folded_of = flat(points, np.uint32), flat(kinds, np.uint8), flat(folded, np.uint32)
    kind_at, folded_at, last = found[0].data, found[1].data, len(kinds) - 1
    for place in range(len(points)):
        point = min(point_at[place], last)
        kind_at[place], folded_at[place] = kind_of[point], folded_of[point]
    return found


def runs(inside: Mask, cuts: Mask) -> tuple[Ints, Ints]:
    size = len(inside)
    starts, stops = np.empty(size + 1, np.int64), np.empty(size + 1, np.int64)
    is_inside, is_cut = flat(inside.view(np.uint8), np.uint8), flat(cuts.view(np.uint8), np.uint8)
    start_of, stop_of = starts.data, stops.data
    opened = closed = before = 0
    # Every place is written down, and stands only if the count moves on. A branch would be mispredicted.
    for place in range(size):
        here = is_inside[place]
        parted = 1 - (before & here & (1 - is_cut[place - 1])) if place else 1
        start_of[opened] = stop_of[closed] = place
        opened += here & parted
        closed += before & parted
        before = here
    stop_of[closed] = size
    return starts[:opened].copy(), stops[:opened] - starts[:opened]


def hash_words(folded: Hashes, starts: Ints, sizes: Ints) -> Hashes:
    hashes = np.empty(len(starts), np.uint32)
    letters, start_of, size_of = flat(folded, np.uint32), flat(starts, np.int64), flat(sizes, np.int64)
    hash_of, stem, low_bits = hashes.data, STEM, 0xFFFFFFFF
    for word in range(len(starts)):
        total, multiplier = 0, 1
        for place in range(start_of[word], start_of[word] + min(size_of[word], stem)):
            multiplier = multiplier * 0x01000193 & low_bits
            total += letters[place] * multiplier
        hash_of[word] = total & low_bits
    return hashes


def bucket(hashes: Hashes, salt: int = 0) -> Ints:
    buckets = np.empty(hashes.shape, np.int64)
    hash_of, bucket_of = flat(hashes, np.uint32), flat(buckets, np.int64)
    offset, first, second = salt * 0x9E3779B9 & 0xFFFFFFFF, 0x85EBCA6B, 0xC2B2AE35
    shift, low_bits = 32 - BUCKET_BITS, 0xFFFFFFFF
    for word in range(len(hash_of)):
        mixed = (hash_of[word] + offset) * first & low_bits
        bucket_of[word] = ((mixed ^ mixed >> 15) * second & low_bits) >> shift
    return buckets


def score_rows(rows: Ints, buckets: Ints, size: int, weights: NDArray[np.float32 | np.int8]) -> Floats:
    columns, stride = weights.shape[1], size
    sums, counts = np.zeros((columns, size)), np.zeros(size)
    row_of, sum_of, count_of = flat(rows, np.int64), flat(sums, np.float64), flat(counts, np.float64)
    weight_of = flat(weights.take(buckets, axis=0), np.float64)
    for word in range(len(row_of)):
        row = row_of[word]
        count_of[row] += 1
        for column in range(columns):
            sum_of[column * stride + row] += weight_of[word * columns + column]
    scores: Floats = sums * (1 / np.sqrt(np.maximum(counts, 1)))
    return scores


def spans(own: Ints, jumps: list[Ints]) -> tuple[Ints, Ints]:
    starts, stops = np.full(len(jumps[0]), len(own), np.int64), np.zeros(len(jumps[0]), np.int64)
    own_of, parent_of = flat(own, np.int64), flat(jumps[0], np.int64)
    start_of, stop_of = starts.data, stops.data
    for block in range(len(own_of)):
        inner = own_of[block]
        start_of[inner], stop_of[inner] = min(start_of[inner], block), block + 1
    for inner in range(len(parent_of) - 1, 0, -1):
        outer = parent_of[inner]
        start_of[outer] = min(start_of[outer], start_of[inner])
        stop_of[outer] = max(stop_of[outer], stop_of[inner])
    return starts, stops
