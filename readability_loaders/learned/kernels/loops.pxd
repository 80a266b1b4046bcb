cimport cython
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t

ctypedef Py_ssize_t index
ctypedef const uint8_t[::1] Bytes
ctypedef const uint32_t[::1] Words
ctypedef const int64_t[::1] Numbers

@cython.locals(
    point_at=Words, kind_of=Bytes, folded_of=Words, kind_at=uint8_t[::1], folded_at=uint32_t[::1],
    last=index, place=index, point=index,
)
cpdef look_up(points, kinds, folded)

@cython.locals(
    is_inside=Bytes, is_cut=Bytes, start_of=int64_t[::1], stop_of=int64_t[::1],
    size=index, opened=index, closed=index, before=index, here=index, parted=index, place=index,
)
cpdef runs(inside, cuts)

@cython.locals(
    letters=Words, start_of=Numbers, size_of=Numbers, hash_of=uint32_t[::1],
    stem=index, word=index, place=index, low_bits=uint64_t, total=uint64_t, multiplier=uint64_t,
)
cpdef hash_words(folded, starts, sizes)

@cython.locals(
    hash_of=Words, bucket_of=int64_t[::1], word=index,
    offset=uint64_t, first=uint64_t, second=uint64_t, shift=uint64_t, low_bits=uint64_t, mixed=uint64_t,
)
cpdef bucket(hashes, salt=*)

@cython.locals(
    row_of=Numbers, sum_of=double[::1], count_of=double[::1], weight_of=double[::1],
    columns=index, stride=index, word=index, row=index, column=index,
)
cpdef score_rows(rows, buckets, size, weights)

@cython.locals(
    own_of=Numbers, parent_of=Numbers, start_of=int64_t[::1], stop_of=int64_t[::1],
    block=index, inner=index, outer=index,
)
cpdef spans(own, jumps)
