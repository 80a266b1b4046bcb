# The functions of elements.py, on libxml2's nodes. Whatever is unusual, such as a namespace, is left to lxml.

from cpython.long cimport PyLong_AsVoidPtr, PyLong_FromVoidPtr
from cpython.unicode cimport PyUnicode_AsUTF8
from libc.string cimport strcmp
from lxml.includes cimport etreepublic as lxml
from lxml.includes cimport tree

ctypedef tree.xmlNode* Cursor


cdef inline str _decoded(const unsigned char* text):
    return (<const char*>text).decode("utf-8")


cdef inline str _name(const unsigned char* name, list names):
    """A page has few names, and a string that is met again has its hash already."""
    cdef size_t slot = 0, place = 0
    while name[place]:
        slot = slot * 31 + name[place]
        place += 1
    slot &= len(names) - 1
    known = names[slot]
    if known is None or strcmp(PyUnicode_AsUTF8(known), <const char*>name):
        known = names[slot] = _decoded(name)
    return <str>known


cdef inline bint _ends_text(Cursor node) noexcept:
    return node is NULL or lxml._isElement(node)


cdef inline bint _is_whole_text(Cursor node) noexcept:
    return node.type == tree.XML_TEXT_NODE and node.content is not NULL and _ends_text(node.next)


cdef inline prepare():
    lxml.import_lxml__etree()


cdef inline Cursor cursor_of(handle) except NULL:
    return <Cursor>PyLong_AsVoidPtr(handle) if type(handle) is int else (<lxml._Element?>handle)._c_node


cdef inline object handle_of(Cursor node, relative):
    return PyLong_FromVoidPtr(node) if node._private is NULL else element_at(node, relative)


cdef inline object element_at(Cursor node, relative):
    return lxml.elementFactory((<lxml._Element?>relative)._doc, node)


cdef inline bint is_among(Cursor node, set elements, relative) except -1:
    return node._private is not NULL and element_at(node, relative) in elements


cdef inline bint has_child(Cursor node) noexcept:
    return lxml.hasChild(node)


cdef inline Cursor first_child(Cursor node) noexcept:
    return lxml.findChildForwards(node, 0)


cdef inline Cursor next_or_same(Cursor node) noexcept:
    cdef Cursor following = lxml.nextElement(node)
    return node if following is NULL else following


cdef inline str text_of(Cursor node):
    if _ends_text(node.children):
        return None
    return _decoded(node.children.content) if _is_whole_text(node.children) else lxml.textOf(node)


cdef inline str tail_of(Cursor node):
    if _ends_text(node.next):
        return None
    return _decoded(node.next.content) if _is_whole_text(node.next) else lxml.tailOf(node)


cdef inline bint has_any(dict attributes, frozenset names) except -1:
    for name in attributes:
        if name in names:
            return True
    return False


cdef inline bytes utf8_text_of(Cursor node):
    if node.children is not NULL and _is_whole_text(node.children):
        return <bytes><const char*>node.children.content
    return (lxml.textOf(node) or "").encode()


cdef inline object tag_of(Cursor node, list names):
    if node.type != tree.XML_ELEMENT_NODE:
        return None
    return _name(node.name, names) if node.ns is NULL else lxml.namespacedName(node)


cdef inline dict attributes_of(Cursor node, list names):
    cdef tree.xmlAttr* attribute = node.properties
    if attribute is NULL:
        return None
    cdef dict found = {}
    while attribute is not NULL:
        value = attribute.children
        if attribute.ns is not NULL or not (value is NULL or (_is_whole_text(value) and value.next is NULL)):
            return dict(lxml.collectAttributes(node, 3))
        found[_name(attribute.name, names)] = "" if value is NULL else _decoded(value.content)
        attribute = attribute.next
    return found
