cimport cython

cdef long long _ALWAYS
cdef dict _OF_TAG, _OF_ATTRIBUTE, _OF_ACTION, _FUNCTIONS


@cython.final
cdef class Dispatcher:
    cdef object _page, _visit
    cdef dict _pending, _handlers_of_traits

    @cython.locals(chosen=cython.longlong)
    cpdef effect_of(self, element, node, str tag, dict keys, traits, within, parent, holder)
