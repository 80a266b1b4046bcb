cdef _hide(page, at, reason)
cdef bint _read_formula(page, at) except -1
cdef bint _is_code(page, at, str style) except -1
cdef _read_table(page, at)
