cimport cython

cdef dict _TRAITS_OF_CLASS, _TRAIT_SEARCHES


@cython.final
cdef class ClassTraits:
    cdef object _visibility
    cdef dict _type_styles
    cdef bint _is_tested_as_attribute
    cdef frozenset _telling_classes
    cdef readonly dict emphasis

    @cython.locals(names=list, words=list, traits=long, trait=long, style=long)
    cpdef of(self, str classes)
