cimport cython

from readability_loaders.page cimport elements

cdef int _INLINE, _BLOCK, _CONTEXTUAL, _NO_ELEMENT, _BOX


@cython.final
cdef class Walk:
    cdef object _inspector, _roots, _first_pieces, _closings, _owners
    cdef list _elements, _attributes, _tags, _parents, _ids, _classes, _pieces, _runs
    cdef dict _sources

    @cython.locals(
        effect=int, traits=long, is_notable=bint, whole=bint, start=Py_ssize_t,
        met=list, attributes=list, tags=list, parents=list, ids=list, classes=list, pieces=list, runs=list,
        first_pieces=list, closings=list, owners=list, outer=list, asides=list, known_names=list,
        effect_of=dict, traits_of=dict, special_kinds=dict, queues=dict, keys=dict,
        singled_out=set, hosts=set, notable_tags=frozenset, notable_attributes=frozenset, suspect_ids=frozenset,
        text=str,
    )
    cdef _walk(self, element)
    cdef tuple _dequeue(self, host, holder, Py_ssize_t start, kind)
    cdef Py_ssize_t _add_leaf(self, int effect, node, holder, Py_ssize_t start, kind) except -2
    cdef _end_run(self, holder, Py_ssize_t start, kind)
    cdef _add_asides(self)
    cdef _separate(self, tag, node)
