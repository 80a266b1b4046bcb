# cython: infer_types=True
"""The kernels of `word_arrays` as plain loops."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from readability_loaders.extraction.kernels import buffers, types
from readability_loaders.extraction.kernels.types import Floats, Hashes, Ints, Kinds

_LOWER, _UPPER, _UNSPACED, _DIGIT = types.LOWER, types.UPPER, types.UNSPACED, types.DIGIT
_STEM, _BUCKET_SHIFT = types.STEM, 32 - types.BUCKET_BITS
_LOW_BITS, _PRIME, _FIRST_MIXER, _SECOND_MIXER = 0xFFFFFFFF, 0x01000193, 0x85EBCA6B, 0xC2B2AE35

buffers.prepare()


def read_characters(strings: Sequence[str], kinds: Kinds, folded: Hashes) -> tuple[Kinds, Hashes, Ints]:
    size, last = len(strings), min(len(kinds), len(folded)) - 1
    for text in strings:
        size += len(text)
    found = buffers.new_kinds(size), buffers.new_hashes(size)
    stops = buffers.new_ints(len(strings))
    kind_of, folded_of = buffers.kinds(kinds), buffers.hashes(folded)
    kind_at, folded_at = buffers.kinds(found[0]), buffers.hashes(found[1])
    stop_of, place = buffers.ints(stops), 0
    for row in range(len(strings)):
        text = strings[row]
        for character in text:
            point = ord(character)
            point = 0x3F if 0xD800 <= point < 0xE000 else min(point, last)  # a lone surrogate reads as "?"
            kind_at[place], folded_at[place] = kind_of[point], folded_of[point]
            place += 1
        kind_at[place], folded_at[place], stop_of[row] = kind_of[0], folded_of[0], place
        place += 1
    return (*found, stops)


def count_kinds(kinds: Kinds, stops: Ints, width: int) -> Ints:
    counts: Ints = buffers.new_ints(len(stops) * width)
    kind_at, stop_of, count_of, start = buffers.kinds(kinds), buffers.ints(stops), buffers.ints(counts), 0
    for row in range(len(stops)):
        for place in range(start, stop_of[row] + 1):
            count_of[row * width + kind_at[place]] += 1
        start = stop_of[row] + 1
    return counts.reshape(-1, width)


def find_words(kinds: Kinds, stops: Ints, is_prose: bool) -> tuple[Ints, Ints, Ints]:
    size, widest = len(kinds), _DIGIT if is_prose else _UPPER
    found = np.empty((3, size), np.int64)
    kind_at, stop_of, cells = buffers.kinds(kinds), buffers.ints(stops), buffers.ints(found)
    count = place = row = 0
    while place < size:
        start, first = place, kind_at[place]
        place += 1
        if first > widest:
            continue
        if not is_prose:
            while place < size and kind_at[place] <= widest:
                if kind_at[place] == _UPPER and kind_at[place - 1] == _LOWER:
                    break
                place += 1
        elif first != _UNSPACED:
            while place < size and kind_at[place] <= widest and kind_at[place] != _UNSPACED:
                place += 1
        is_pair = first == _UNSPACED and place < size and kind_at[place] == _UNSPACED
        while stop_of[row] < start:
            row += 1
        cells[count], cells[size + count] = row, start
        cells[2 * size + count] = 2 if is_pair else place - start
        count += 1
    return found[0, :count].copy(), found[1, :count].copy(), found[2, :count].copy()


def hash_words(folded: Hashes, starts: Ints, sizes: Ints) -> Hashes:
    hashes: Hashes = buffers.new_hashes(len(starts))
    letters, start_of, size_of = buffers.hashes(folded), buffers.ints(starts), buffers.ints(sizes)
    hash_of = buffers.hashes(hashes)
    for word in range(len(starts)):
        total, multiplier = 0, 1
        for place in range(start_of[word], start_of[word] + min(size_of[word], _STEM)):
            multiplier = multiplier * _PRIME & _LOW_BITS
            total += letters[place] * multiplier
        hash_of[word] = total & _LOW_BITS
    return hashes


def hash_runs(folded: Hashes, stops: Ints, length: int) -> tuple[Ints, Hashes]:
    rows, hashes = buffers.new_ints(len(folded)), buffers.new_hashes(len(folded))
    letters, stop_of = buffers.hashes(folded), buffers.ints(stops)
    row_of, hash_of = buffers.ints(rows), buffers.hashes(hashes)
    count = first = 0
    for row in range(len(stops)):
        for start in range(first, stop_of[row] + 2 - length):
            total = 0
            for place in range(start, start + length):
                total = (total * _PRIME + letters[place]) & _LOW_BITS
            row_of[count], hash_of[count] = row, total
            count += 1
        first = stop_of[row] + 1
    return rows[:count], hashes[:count]


def bucket(hashes: Hashes, salt: int = 0) -> Ints:
    hashes, offset = buffers.as_hashes(hashes), salt * 0x9E3779B9 & 0xFFFFFFFF
    buckets: Ints = buffers.new_ints(len(hashes))
    hash_of, bucket_of = buffers.hashes(hashes), buffers.ints(buckets)
    for word in range(len(hashes)):
        mixed = (hash_of[word] + offset) * _FIRST_MIXER & _LOW_BITS
        bucket_of[word] = ((mixed ^ mixed >> 15) * _SECOND_MIXER & _LOW_BITS) >> _BUCKET_SHIFT
    return buckets


def spread_words(rows: Ints, names: Ints, bounds: Ints, buckets: Ints) -> tuple[Ints, Ints]:
    row_of, name_of, bound_of = buffers.ints(rows), buffers.ints(names), buffers.ints(bounds)
    count = 0
    for use in range(len(names)):
        count += bound_of[name_of[use] + 1] - bound_of[name_of[use]]
    found, count = (buffers.new_ints(count), buffers.new_ints(count)), 0
    bucket_of, found_rows, found_buckets = (
        buffers.ints(buckets),
        buffers.ints(found[0]),
        buffers.ints(found[1]),
    )
    for use in range(len(names)):
        for word in range(bound_of[name_of[use]], bound_of[name_of[use] + 1]):
            found_rows[count], found_buckets[count] = row_of[use], bucket_of[word]
            count += 1
    return found


def score_rows(rows: Ints, buckets: Ints, size: int, weights: NDArray[Any]) -> Floats:
    rows, buckets, columns = buffers.as_ints(rows), buffers.as_ints(buckets), buffers.width_of(weights)
    scores: Floats = buffers.new_table(columns, size)
    counts, chosen = buffers.new_floats(size), buffers.as_singles(weights.take(buckets, axis=0))
    row_of, score_of, count_of = buffers.ints(rows), buffers.floats(scores), buffers.floats(counts)
    weight_of, words, start = buffers.singles(chosen), len(buckets), 0
    while start < words:  # a row's words mostly lie together, so their sum can stay in a register
        row, stop = row_of[start], start + 1
        while stop < words and row_of[stop] == row:
            stop += 1
        for column in range(columns):
            total = score_of[column * size + row]
            for word in range(start, stop):
                total += weight_of[word * columns + column]
            score_of[column * size + row] = total
        count_of[row] += stop - start
        start = stop
    for row in range(size):
        scale = 1 / buffers.square_root(max(count_of[row], 1.0))
        for column in range(columns):
            score_of[column * size + row] *= scale
    return scores
