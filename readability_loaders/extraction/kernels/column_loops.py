# cython: infer_types=True
"""The kernels of `column_arrays` as plain loops."""

from collections.abc import Sequence
from typing import Any

from numpy.typing import NDArray

from readability_loaders.extraction.kernels import buffers
from readability_loaders.extraction.kernels.types import Floats, Ints, Kinds, Mask, Matrix

buffers.prepare()


def for_all(size: int, *values: float) -> Floats:
    table: Floats = buffers.new_table(len(values), size)
    cells, width = buffers.floats(table), buffers.width_of(table)
    for row in range(len(values)):
        value = float(values[row])
        for place in range(row * width, (row + 1) * width):
            cells[place] = value
    return table


def stack(*rows: NDArray[Any]) -> Floats:
    width = buffers.width_of(rows[0])
    table: Floats = buffers.new_table(len(rows), width)
    cells = buffers.floats(table)
    for row in range(len(rows)):
        values = buffers.as_floats(rows[row])
        if buffers.size_of(values) != width:
            raise ValueError("The rows differ in length.")
        value_at = buffers.floats(values)
        for place in range(width):
            cells[row * width + place] = value_at[place]
    return table


def copy_rows(matrix: Matrix, first: int, values: NDArray[Any], rows: Ints) -> None:
    values, width = buffers.as_floats(values), buffers.width_of(matrix)
    cells, value_at, source_of = buffers.singles(matrix), buffers.floats(values), buffers.ints(rows)
    for row in range(len(rows)):
        source, target = source_of[row] * width, (first + row) * width
        if not 0 <= source <= buffers.size_of(values) - width or first + row >= len(matrix):
            raise IndexError("There is no such row.")
        for place in range(width):
            cells[target + place] = value_at[source + place]


def neighbours(values: NDArray[Any], reach: int = 1) -> Floats:
    values, width, size = buffers.as_floats(values), buffers.width_of(values), buffers.size_of(values)
    found = buffers.new_floats(2 * reach * size)
    cells, value_at = buffers.floats(found), buffers.floats(values)
    for side in range(2 * reach):
        shift = side - reach + (side >= reach)
        for row in range(size // max(width, 1)):
            for place in range(width):
                here, is_inside = row * width + place, 0 <= place + shift < width
                cells[side * size + here] = value_at[here + shift] if is_inside else -1.0
    shaped: Floats = found.reshape((2 * reach, *values.shape))
    return shaped


def window_means(values: Floats, weights: Floats, reaches: Sequence[int]) -> Floats:
    size, count = len(values), len(reaches)
    running, means = running_totals(stack(values * weights, weights)), buffers.new_floats(2 * count * size)
    sums, cells = buffers.floats(running), buffers.floats(means)
    for row in range(count):
        reach = reaches[row]
        for place in range(size):
            for side in range(2):
                start = place + 1 if side else max(place - reach, 0)
                stop = min(place + 1 + reach, size) if side else place
                weight = sums[size + 1 + stop] - sums[size + 1 + start]
                cells[(side * count + row) * size + place] = (sums[stop] - sums[start]) / (weight + 1)
    shaped: Floats = means.reshape(2, count, size)
    return shaped


def nearest(marked: Mask) -> tuple[Ints, Ints]:
    marked, size = buffers.as_flags(marked), len(marked)
    found = buffers.new_ints(size), buffers.new_ints(size)
    is_marked, before, after = buffers.flags(marked), buffers.ints(found[0]), buffers.ints(found[1])
    last, following = -1, size
    for place in range(size):
        mirrored = size - 1 - place
        before[place], after[mirrored] = last, following
        last = place if is_marked[place] else last
        following = mirrored if is_marked[mirrored] else following
    return found


def group_totals(groups: Ints, values: NDArray[Any]) -> Floats:
    groups, values, size, highest = buffers.as_ints(groups), buffers.as_floats(values), len(groups), 0
    group_of, value_at = buffers.ints(groups), buffers.floats(values)
    for place in range(size):
        highest = max(highest, group_of[place])
        if group_of[place] < 0 or buffers.size_of(values) != size:
            raise ValueError("Each value needs a group, numbered from 0.")
    totals: Floats = buffers.new_floats(size)
    by_group = buffers.new_floats(highest + 1)
    total_at, total_of = buffers.floats(totals), buffers.floats(by_group)
    for place in range(size):
        total_of[group_of[place]] += value_at[place]
    for place in range(size):
        total_at[place] = total_of[group_of[place]]
    return totals


def running_totals(values: NDArray[Any]) -> Floats:
    values, width = buffers.as_floats(values), buffers.width_of(values)
    rows = len(values) if values.ndim > 1 else 1
    running: Floats = buffers.new_table(rows, width + 1) if values.ndim > 1 else buffers.new_floats(width + 1)
    value_at, sums = buffers.floats(values), buffers.floats(running)
    for row in range(rows):
        total = 0.0
        for place in range(row * width, (row + 1) * width):
            total += value_at[place]
            sums[place + row + 1] = total
    return running


def range_totals(values: NDArray[Any], starts: Ints, stops: Ints) -> Floats:
    running, starts, stops = running_totals(values), buffers.as_ints(starts), buffers.as_ints(stops)
    width, size = buffers.width_of(running), min(len(starts), len(stops))
    rows = buffers.size_of(running) // width
    totals: Floats = buffers.new_table(rows, size) if values.ndim > 1 else buffers.new_floats(size)
    sums, cells = buffers.floats(running), buffers.floats(totals)
    start_of, stop_of = buffers.ints(starts), buffers.ints(stops)
    for place in range(size):
        if not (0 <= start_of[place] < width and 0 <= stop_of[place] < width):
            raise IndexError("A range is outside the values.")
        for row in range(rows):
            cells[row * size + place] = (
                sums[row * width + stop_of[place]] - sums[row * width + start_of[place]]
            )
    return totals


def prefix_sums(values: NDArray[Any]) -> Ints:
    values = buffers.as_ints(values)
    sums: Ints = buffers.new_ints(len(values) + 1)
    value_at, sum_at = buffers.ints(values), buffers.ints(sums)
    for place in range(len(values)):
        sum_at[place + 1] = sum_at[place] + value_at[place]
    return sums


def covered(nodes: Ints, ends: Ints) -> Mask:
    nodes, size = buffers.as_ints(nodes), len(ends)
    inside: Mask = buffers.new_flags(size)
    node_of, end_of, is_inside = buffers.ints(nodes), buffers.ints(ends), buffers.flags(inside)
    for place in range(len(nodes)):
        if not 0 <= node_of[place] < size:
            raise IndexError("There is no such node.")
        is_inside[node_of[place]] = True
    reach = 0
    for place in range(size):
        reach = max(reach, end_of[place]) if is_inside[place] else reach
        is_inside[place] = place < reach
    return inside


def spans(own: Ints, jumps: list[Ints]) -> tuple[Ints, Ints]:
    parents, size = jumps[0], len(jumps[0])
    found = buffers.new_ints(size), buffers.new_ints(size)
    own_of, parent_of = buffers.ints(own), buffers.ints(parents)
    start_of, stop_of = buffers.ints(found[0]), buffers.ints(found[1])
    for inner in range(size):
        start_of[inner] = len(own)
    for block in range(len(own)):
        start_of[own_of[block]], stop_of[own_of[block]] = min(start_of[own_of[block]], block), block + 1
    for inner in range(size - 1, 0, -1):
        start_of[parent_of[inner]] = min(start_of[parent_of[inner]], start_of[inner])
        stop_of[parent_of[inner]] = max(stop_of[parent_of[inner]], stop_of[inner])
    return found


def inherit(values: NDArray[Any], own: Ints, jumps: list[Ints], is_most: bool) -> Floats:
    parents, values, size = jumps[0], buffers.as_floats(values), len(jumps[0])
    if len(values) != size:
        raise ValueError("Each container needs a value.")
    width = buffers.size_of(values) // size
    extremes = buffers.new_table(size, width) if values.ndim > 1 else buffers.new_floats(size)
    value_at, cells, parent_of = buffers.floats(values), buffers.floats(extremes), buffers.ints(parents)
    for inner in range(size):
        for column in range(width):
            value = value_at[inner * width + column]
            outer = cells[parent_of[inner] * width + column] if inner else value
            cells[inner * width + column] = max(value, outer) if is_most else min(value, outer)
    inherited: Floats = extremes.take(own, axis=0)
    return inherited


def strongest(strengths: Floats, held: Kinds, marked: Kinds, own: Ints, jumps: list[Ints]) -> Matrix:
    size, count, width, parents = len(own), len(held), buffers.width_of(held), jumps[0]
    groups: Matrix = buffers.new_singles(width * size).reshape(width, size)
    by_container = buffers.new_singles(count)
    strength_of, most_of, cells = (
        buffers.floats(strengths),
        buffers.singles(by_container),
        buffers.singles(groups),
    )
    is_held, is_marked = buffers.kinds(held), buffers.kinds(marked)
    own_of, parent_of = buffers.ints(own), buffers.ints(parents)
    for group in range(width):
        for inner in range(count):
            value = strength_of[inner] * is_held[inner * width + group]
            most_of[inner] = max(value, most_of[parent_of[inner]]) if inner else value
        for block in range(size):
            cells[group * size + block] = max(most_of[own_of[block]], 3.0 * is_marked[block * width + group])
    return groups
