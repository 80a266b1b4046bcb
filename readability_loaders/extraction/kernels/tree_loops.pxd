cimport cython

from readability_loaders.extraction.kernels cimport buffers

ctypedef Py_ssize_t index

@cython.locals(rows=index, first=index, root=index, is_run=bint, lane=index, passes=index, nodes=index[16])
cpdef sum_leaves(trees, matrix, blocks)
