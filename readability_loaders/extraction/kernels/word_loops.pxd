cimport cython
from libc.stdint cimport uint64_t

from readability_loaders.extraction.kernels cimport buffers

ctypedef Py_ssize_t index

cdef index _LOWER, _UPPER, _UNSPACED, _DIGIT, _STEM, _BUCKET_SHIFT
cdef uint64_t _LOW_BITS, _PRIME, _FIRST_MIXER, _SECOND_MIXER

@cython.locals(text=str, character=Py_UCS4, size=index, last=index, place=index, point=index)
cpdef read_characters(strings, kinds, folded)

@cython.locals(start=index, place=index)
cpdef count_kinds(kinds, stops, index width)

@cython.locals(row=index, widest=index, count=index, place=index, start=index, first=index, is_pair=bint)
cpdef find_words(kinds, stops, bint is_prose)

@cython.locals(place=index, total=uint64_t, multiplier=uint64_t)
cpdef hash_words(folded, starts, sizes)

@cython.locals(first=index, start=index, count=index, place=index, total=uint64_t)
cpdef hash_runs(folded, stops, index length)

@cython.locals(offset=uint64_t, mixed=uint64_t)
cpdef bucket(hashes, salt=*)

@cython.locals(count=index, word=index)
cpdef spread_words(rows, names, bounds, buckets)

@cython.locals(row=index, start=index, stop=index, word=index, total=double, scale=double)
cpdef score_rows(rows, buckets, index size, weights)
