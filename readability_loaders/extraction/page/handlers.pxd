from readability_loaders.extraction.page.visit cimport Visit

cdef int BLOCK, CONTEXTUAL, FORMULA, IMAGE, INLINE, LINE_BREAK, NO_ELEMENT, SKIPPED
cdef long BOX, CAPTION, CODE, GUTTER, GUTTER_IN_CODE, LINE, LISTING, NOTE, PAGE_BREAK, POPUP, SUSPECT, WIDGET

# Only the handlers that are called most often. The others work without types.
cpdef note_control(page, Visit at)
cpdef script(page, Visit at)
cpdef skipped_tag(page, Visit at)
cpdef note_role_and_itemprop(page, Visit at)
cpdef decoration(page, Visit at)
cpdef hidden(page, Visit at)
cpdef tooltip(page, Visit at)
cpdef set_apart(page, Visit at)
cpdef page_break(page, Visit at)
cpdef sidenote(page, Visit at)
cpdef kind_of_block(page, Visit at)
cpdef arrangement(page, Visit at)
cpdef shadow_host(page, Visit at)

cdef _hide(page, Visit at, reason)
cdef bint _read_formula(page, Visit at) except -1
cdef bint _is_code(page, Visit at, str style) except -1
cdef _read_table(page, Visit at)
