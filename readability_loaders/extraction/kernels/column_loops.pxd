cimport cython

from readability_loaders.extraction.kernels cimport buffers

ctypedef Py_ssize_t index

cpdef copy_rows(matrix, index first, values, rows)

@cython.locals(side=index, shift=index, row=index, here=index, is_inside=bint)
cpdef neighbours(values, index reach=*)

@cython.locals(reach=index, start=index, stop=index)
cpdef window_means(values, weights, reaches)

@cython.locals(last=index, following=index)
cpdef nearest(marked)

@cython.locals(highest=index)
cpdef group_totals(groups, values)

@cython.locals(rows=index, row=index, place=index, total=double)
cpdef running_totals(values)

@cython.locals(size=index, rows=index)
cpdef range_totals(values, starts, stops)

@cython.locals(reach=index)
cpdef covered(nodes, ends)

@cython.locals(width=index, value=double, outer=double)
cpdef inherit(values, own, jumps, bint is_most)

@cython.locals(value=double)
cpdef strongest(strengths, held, marked, own, jumps)
