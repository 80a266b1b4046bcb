# The functions of elements.py, on libxml2's nodes. Whatever is unusual, such as a namespace, is left to lxml.

from cpython.unicode cimport PyUnicode_AsUTF8
from libc.string cimport strcmp
from lxml.includes cimport tree
from lxml.includes.etreepublic cimport _Element, _isElement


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


cdef inline bint _ends_text(tree.xmlNode* node) noexcept:
    return node is NULL or _isElement(node)


cdef inline bint _is_whole_text(tree.xmlNode* node) noexcept:
    return node.type == tree.XML_TEXT_NODE and node.content is not NULL and _ends_text(node.next)


cdef inline str text_of(_Element element):
    cdef tree.xmlNode* node = element._c_node.children
    if _ends_text(node):
        return None
    return _decoded(node.content) if _is_whole_text(node) else element.text


cdef inline str tail_of(_Element element):
    cdef tree.xmlNode* node = element._c_node.next
    if _ends_text(node):
        return None
    return _decoded(node.content) if _is_whole_text(node) else element.tail


cdef inline bint has_children(_Element element) noexcept:
    cdef tree.xmlNode* node = element._c_node.children
    while not _ends_text(node):
        node = node.next
    return node is not NULL


cdef inline object tag_of(_Element element, list names):
    cdef tree.xmlNode* node = element._c_node
    if node.type != tree.XML_ELEMENT_NODE or node.ns is not NULL:
        return element.tag
    return _name(node.name, names)


cdef inline dict attributes_of(_Element element, list names):
    cdef tree.xmlAttr* attribute = element._c_node.properties
    if attribute is NULL:
        return None
    cdef dict found = {}
    while attribute is not NULL:
        value = attribute.children
        if attribute.ns is not NULL or not (value is NULL or (_is_whole_text(value) and value.next is NULL)):
            return dict(element.items())
        found[_name(attribute.name, names)] = "" if value is NULL else _decoded(value.content)
        attribute = attribute.next
    return found
