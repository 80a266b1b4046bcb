# cython: infer_types=True
"""The kernel of `tree_arrays` as plain loops."""

from readability_loaders.extraction.kernels import buffers
from readability_loaders.extraction.kernels.types import Ints, Matrix, Trees

buffers.prepare()


def sum_leaves(trees: Trees, matrix: Matrix, blocks: Ints) -> Ints:
    """Blocks go down a tree 16 at a time, so that none waits for its last comparison.

    The compiler unrolls a loop only if the number stands in it.
    """
    matrix, blocks = buffers.as_singles(matrix), buffers.as_ints(blocks)
    size, width, rows, depth = len(blocks), buffers.width_of(matrix), trees.rows, len(trees.levels)
    count = len(trees.leaves)
    totals: Ints = buffers.new_ints(size + 16)
    tile = buffers.new_singles(rows * 16)
    values, cells, block_of = buffers.singles(matrix), buffers.singles(tile), buffers.ints(blocks)
    offsets, thresholds = buffers.hashes(trees.node_offsets), buffers.singles(trees.node_thresholds)
    leaves, total_of, nodes = buffers.shorts(trees.node_leaves), buffers.ints(totals), [0] * 16
    for place in range(size):
        if len(matrix) < rows or not 0 <= block_of[place] < width:
            raise IndexError("The matrix lacks some of these features or blocks.")
    for first in range(0, size, 16):
        is_run = first + 16 <= size
        for lane in range(16):
            is_run = is_run and block_of[first + lane] == block_of[first] + lane
        for row in range(rows):
            if is_run:
                for lane in range(16):
                    cells[row * 16 + lane] = values[row * width + block_of[first] + lane]
            else:
                for lane in range(min(16, size - first)):
                    cells[row * 16 + lane] = values[row * width + block_of[first + lane]]
        for root in range(count, 2 * count):
            for lane in range(16):
                passes = cells[offsets[root] + lane] > thresholds[root]
                nodes[lane] = 2 * root + passes
            for _ in range(depth - 1):
                for lane in range(16):
                    passes = cells[offsets[nodes[lane]] + lane] > thresholds[nodes[lane]]
                    nodes[lane] = 2 * nodes[lane] + passes
            for lane in range(16):
                total_of[first + lane] += leaves[nodes[lane] - (count << depth)]
    return totals[:size]
