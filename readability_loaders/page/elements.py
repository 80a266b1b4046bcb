"""The reads that the walk makes of every element. Compiled, it takes them from `elements.pxd` instead."""

from collections.abc import Callable
from operator import attrgetter

from lxml.etree import _Element

text_of: Callable[[_Element], str | None] = attrgetter("text")
tail_of: Callable[[_Element], str | None] = attrgetter("tail")
has_children: Callable[[_Element], int] = len


def tag_of(element: _Element, names: list[str | None]) -> str:
    """`names` is room in which the compiled version keeps the names that it has decoded."""
    return element.tag  # type: ignore[return-value]


def attributes_of(element: _Element, names: list[str | None]) -> dict[str, str] | None:
    items = element.items()
    return dict(items) if items else None
