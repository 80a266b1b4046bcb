cimport cython

from readability_loaders.kernels cimport buffers

ctypedef Py_ssize_t index

cdef index _SLOTS

@cython.locals(text=str, character=Py_UCS4, point=index, is_folded=bint, after_space=bint)
cpdef plainly_folded(raw)

@cython.locals(text=str, start=index, stop=index)
cpdef stripped_lengths(texts)


cdef class WordFinder:
    cdef object _words, _is_taken

    @cython.locals(slot=index, done=index)
    cpdef find(self, str text)
