cimport cython
from libc.stdint cimport int16_t, int32_t, int64_t

ctypedef Py_ssize_t index
ctypedef const int64_t[::1] Numbers

cdef index _LANES

@cython.locals(
    values=float[::1], block_of=Numbers, features=int16_t[::1], thresholds=float[::1], leaves=int16_t[::1],
    total_of=int32_t[::1], tile=float[::1], paths=int64_t[::1],
    size=index, width=index, rows=index, lanes=index, first=index, row=index, lane=index,
)
cpdef sum_leaves(trees, matrix, blocks)

@cython.locals(width=index, tree=index, lane=index, level=index, turn=index, first=index, node=index)
cdef void _descend(
    int16_t[::1] features, float[::1] thresholds, int16_t[::1] leaves, index depth,
    float[::1] tile, int64_t[::1] paths, int32_t[::1] totals,
)
