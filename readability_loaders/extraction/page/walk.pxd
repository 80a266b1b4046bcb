cimport cython
from libc.stdint cimport int64_t

from readability_loaders.extraction.page cimport elements

cdef int INLINE, BLOCK, CONTEXTUAL, LINE_BREAK, IMAGE, FORMULA, NO_ELEMENT, BOX


@cython.final
cdef class Walk:
    cdef object _inspection, _roots, _table
    cdef int64_t[::1] _tag_numbers, _parents, _ends, _first_pieces, _end_pieces
    cdef list _elements, _attributes, _tags, _tag_names, _owners, _ids, _classes, _pieces, _runs
    cdef dict _sources, _raw_texts, _tag_facts

    @cython.locals(
        effect=int, traits=long, is_notable=bint, whole=bint, facts=Py_ssize_t,
        start=Py_ssize_t, node=Py_ssize_t, root=Py_ssize_t, current=Py_ssize_t, holder=Py_ssize_t, room=Py_ssize_t,
        met=list, attributes=list, tags=list, ids=list, classes=list, pieces=list, runs=list,
        owners=list, outer=list, asides=list, known_names=list,
        tag_facts=dict, traits_of=dict, special_kinds=dict, queues=dict, keys=dict,
        singled_out=set, hosts=set, notable_names=frozenset, suspect_ids=frozenset,
        cursor=elements.Cursor, following=elements.Cursor, relatives=dict, text=str,
    )
    cdef _walk(self, relative)
    cdef tuple _dequeue(self, host, holder, Py_ssize_t start, kind)
    cdef Py_ssize_t _add_leaf(self, int effect, Py_ssize_t node, holder, Py_ssize_t start, kind) except -2
    cdef _end_run(self, holder, Py_ssize_t start, kind)
    cdef _add_asides(self)
    cdef _separate(self, tag, node)
