"""How the walk moves through the tree and reads it. Compiled, it takes these from `elements.pxd` instead.

Here a cursor and a handle are both the element. There a cursor points at libxml2's node, and a handle is the
element only if something already holds that, which spares lxml making one for every node.
"""

from collections.abc import Callable, Container
from operator import attrgetter

from lxml.etree import _Element

Cursor = _Element

text_of: Callable[[Cursor], str | None] = attrgetter("text")
tail_of: Callable[[Cursor], str | None] = attrgetter("tail")
has_child: Callable[[Cursor], int] = len


def prepare() -> None:
    """Compiled, this connects the calling module to lxml."""


def cursor_of(handle: _Element) -> Cursor:
    return handle


def handle_of(cursor: Cursor, relative: _Element) -> _Element:
    return cursor


def element_at(cursor: Cursor, relative: _Element) -> _Element:
    """`relative` is any element of the same document."""
    return cursor


def is_among(cursor: Cursor, elements: Container[_Element], relative: _Element) -> bool:
    return cursor in elements


def first_child(cursor: Cursor) -> Cursor:
    return cursor[0]


def next_or_same(cursor: Cursor) -> Cursor:
    """The next sibling, or the cursor itself if it is the last."""
    following = cursor.getnext()
    return cursor if following is None else following


def tag_of(cursor: Cursor, names: list[str | None]) -> str:
    """The tag, which is no string for a comment. `names` is the compiled version's cache of names."""
    return cursor.tag  # type: ignore[return-value]


def attributes_of(cursor: Cursor, names: list[str | None]) -> dict[str, str] | None:
    items = cursor.items()
    return dict(items) if items else None


def has_any(attributes: dict[str, str], names: frozenset[str]) -> bool:
    return not names.isdisjoint(attributes)


def utf8_text_of(cursor: Cursor) -> bytes:
    return (cursor.text or "").encode()
