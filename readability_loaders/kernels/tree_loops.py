# cython: infer_types=True
"""The kernel of `tree_arrays` as plain loops."""

from readability_loaders.kernels import buffers
from readability_loaders.kernels.types import Ints, Matrix, Trees

buffers.prepare()


def sum_leaves(trees: Trees, matrix: Matrix, blocks: Ints) -> Ints:
    """Blocks go down a tree 16 at a time, so that none waits for its last comparison.

    The compiler unrolls a loop only if the number stands in it.
    """
    matrix, blocks = buffers.as_singles(matrix), buffers.as_ints(blocks)
    size, width, rows, depth = len(blocks), buffers.width_of(matrix), trees.rows, len(trees.levels)
    totals: Ints = buffers.new_ints(size + 16)
    tile = buffers.new_singles(rows * 16)
    values, cells, block_of = buffers.singles(matrix), buffers.singles(tile), buffers.ints(blocks)
    features, thresholds = buffers.shorts(trees.node_features), buffers.singles(trees.node_thresholds)
    leaves, total_of, nodes = buffers.shorts(trees.leaves), buffers.ints(totals), [0] * 16
    for place in range(size):
        if len(matrix) < rows or not 0 <= block_of[place] < width:
            raise IndexError("The matrix lacks some of these features or blocks.")
    for first in range(0, size, 16):
        for row in range(rows):
            for lane in range(min(16, size - first)):
                cells[row * 16 + lane] = values[row * width + block_of[first + lane]]
        for tree in range(len(trees.leaves)):
            for lane in range(16):
                nodes[lane] = (tree << depth) - tree
            for level in range(depth):
                for lane in range(16):
                    passes = cells[features[nodes[lane]] * 16 + lane] > thresholds[nodes[lane]]
                    nodes[lane] += (1 + passes) << level
            for lane in range(16):
                total_of[first + lane] += leaves[nodes[lane] + tree + 1 - (1 << depth)]
    return totals[:size]
