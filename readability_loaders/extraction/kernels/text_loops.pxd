cimport cython
from libc.stdint cimport int64_t

from readability_loaders.extraction.kernels cimport buffers

ctypedef Py_ssize_t index

cdef index _SLOTS, _HASHED, _CHAINS, _LONGEST_CHAIN

@cython.locals(text=str, character=Py_UCS4, point=index, is_folded=bint, after_space=bint)
cpdef plainly_folded(raw)

@cython.locals(text=str, start=index, stop=index)
cpdef stripped_lengths(texts)

@cython.locals(text=str, character=Py_UCS4, point=index, state=index, met=int64_t)
cdef _bits_met(strings, moves, bits)


cdef class WordFinder:
    cdef object _words, _is_taken

    @cython.locals(slot=index, done=index)
    cpdef find(self, str text)


cdef class ValueFinder:
    cdef object _pattern, _is_taken

    @cython.locals(colon=index, first=index, place=index, slot=index)
    cpdef search(self, str css, index start, index stop)


cdef class NameIndex:
    cdef str _css
    cdef object _firsts, _links

    @cython.locals(chain=index, link=index, place=index)
    cdef _link(self, str css)

    @cython.locals(css=str, link=index, place=index)
    cpdef find(self, str name, index start)


@cython.locals(chain=index, place=index)
cdef index _chain_of(str text, index start) except -1
