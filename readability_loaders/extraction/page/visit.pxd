cimport cython


@cython.final
cdef class Visit:
    cdef public object element, node, within, parent, holder, action
    cdef public str tag
    cdef public dict keys
    cdef public long traits
    cdef public int effect
