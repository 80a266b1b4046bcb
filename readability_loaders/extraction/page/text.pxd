cimport cython

cdef str BREAK

@cython.locals(text=str)
cpdef str fold_line(raw)

@cython.locals(text=str)
cpdef str fold(raw)
