cimport cython

cdef long BOX, CAPTION, CLONE, CODE, GUTTER, GUTTER_IN_CODE, LINE, LISTING, MATH, NOTE, POPUP, SUSPECT, TASK, WIDGET
cdef set _INSPECTED_TAGS


@cython.final
cdef class Inspector:
    cdef object _visibility, _revealed, _set_apart
    cdef set _gutters
    cdef dict _shadow_roots, _listings, _duties
    cdef readonly object notable_attributes, suspect_ids, singled_out, composition, seams, classes, arranger
    cdef readonly dict roles, itemprops, kinds, formulas, fallback_images
    cdef readonly list hidden, asides
    cdef readonly set set_apart
    cdef readonly bint typesets_math

    @cython.locals(effect=int)
    cpdef effect(self, element, node, str tag, dict keys, long traits, within, parent, holder)
    cdef _note_attributes(self, node, dict keys)
    cdef _effect_of_skipped(self, element, node, str tag, dict keys)
    cdef _effect_of_shown(self, element, node, str tag, str style, long traits, within, int effect, parent)
