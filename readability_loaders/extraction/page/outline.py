"""The page's elements as flat, picklable columns: all that a path or an ancestry needs."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import NamedTuple

DOCUMENT = 0
"""Node 0 stands above the roots, because lxml makes a second root of whatever follows `</html>`."""

_AS_SHOWN = {"head": "body"}
_XPATH_NAME = re.compile(r"[a-zA-Z_][a-zA-Z0-9_.-]*")


def xpath_steps(tags: Sequence[str]) -> list[str]:
    """The XPath step to each of an element's children, which have these tags."""
    twins: dict[str, int] = {}
    numbers = []
    for tag in tags:
        twins[tag] = twins.get(tag, 0) + 1
        numbers.append(twins[tag])
    return [_step(tag, numbers[index], twins[tag], index + 1) for index, tag in enumerate(tags)]


@lru_cache(maxsize=4096)
def _step(tag: str, twin: int, twins: int, child: int) -> str:
    """The XPath step to the `child`th child, which is number `twin` of the `twins` that have its tag."""
    if not _XPATH_NAME.fullmatch(tag):  # such as Word's <o:p>, which XPath reads as a namespace
        return f"/*[{child}]"
    return f"/{tag}[{twin}]" if twins > 1 else f"/{tag}"


class Ancestor(NamedTuple):
    """One element on the way from the root to a block."""

    tag: str
    id: str
    classes: tuple[str, ...]

    def __str__(self) -> str:
        return self.tag + (f"#{self.id}" if self.id else "") + "".join(f".{name}" for name in self.classes)


@dataclass(frozen=True)
class Outline:
    """Nodes in document order. A skipped element is a node too, without its descendants."""

    tags: Sequence[str]
    parents: Sequence[int]
    ids: Sequence[str]
    classes: Sequence[str]
    root_path: str | None = None
    """Where the root stands in the caller's tree, if it is only a part of one."""
    moved: Mapping[int, int] = field(default_factory=dict)
    """For a node that is shown elsewhere than lxml has it: the last of its `source_steps`."""
    source_steps: Sequence[tuple[int, str]] = ()
    framed: frozenset[int] = frozenset()
    """The moved nodes that hold a frame's document. Everything inside has the frame's XPath."""

    def lineage(self, node: int) -> list[int]:
        """The nodes from a root down to `node`."""
        nodes = []
        while node != DOCUMENT:
            nodes.append(node)
            node = self.parents[node]
        return nodes[::-1]

    def ancestry(self, node: int) -> tuple[Ancestor, ...]:
        """The elements from a root down to `node`. Visible text that lxml left in `<head>` is in "body"."""
        return tuple(
            Ancestor(
                _AS_SHOWN.get(tag := self.tags[step], tag), self.ids[step], (*self.classes[step].split(),)
            )
            for step in self.lineage(node)
        )

    def xpath(self, node: int) -> str:
        lineage = self.lineage(node)
        steps = []
        for step in [outer for outer in lineage if outer in self.framed][:1] or reversed(lineage):
            if step in self.moved:
                index = self.moved[step]
                while index:
                    index, name = self.source_steps[index]
                    steps.append(name)
                break
            steps.append(self._step_to(step))
        return "".join(reversed(steps))

    def _step_to(self, node: int) -> str:
        if node not in self._steps:
            siblings = self._children[self.parents[node]]
            self._steps.update(zip(siblings, xpath_steps([self.tags[one] for one in siblings]), strict=True))
        return self.root_path if node == 1 and self.root_path else self._steps[node]

    @cached_property
    def _steps(self) -> dict[int, str]:
        """The XPath steps that have been needed so far, by node."""
        return {}

    @cached_property
    def _children(self) -> dict[int, list[int]]:
        """Each node's children, without those that were moved there."""
        children = defaultdict(list)
        for node, parent in enumerate(self.parents):
            if node and node not in self.moved:
                children[parent].append(node)
        return children
