cimport cython

from readability_loaders.extraction.page.visit cimport Visit

cdef long long _ALWAYS
cdef dict _OF_TAG, _OF_ATTRIBUTE, _OF_ACTION, _FUNCTIONS, EFFECTS


@cython.final
cdef class Dispatcher:
    cdef object _page
    cdef Visit _visit
    cdef dict _pending, _handlers_of_traits

    @cython.locals(chosen=cython.longlong, at=Visit)
    cpdef effect_of(self, element, node, str tag, dict keys, traits, within, parent, holder)
