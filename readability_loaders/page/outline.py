"""The page's elements as flat, picklable columns: all that a path or an ancestry needs."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

DOCUMENT = 0
"""Node 0 stands above the roots, because lxml makes a second root of whatever follows `</html>`."""

_XPATH_NAME = re.compile(r"[a-zA-Z_][a-zA-Z0-9_.-]*")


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

    def lineage(self, node: int) -> list[int]:
        """The nodes from a root down to `node`."""
        nodes = []
        while node != DOCUMENT:
            nodes.append(node)
            node = self.parents[node]
        return nodes[::-1]

    def ancestry(self, node: int) -> tuple[Ancestor, ...]:
        return tuple(
            Ancestor(self.tags[step], self.ids[step], tuple(self.classes[step].split()))
            for step in self.lineage(node)
        )

    def xpath(self, node: int) -> str:
        return "".join(self._steps[step] for step in self.lineage(node))

    @cached_property
    def _steps(self) -> list[str]:
        twins = Counter(zip(self.parents, self.tags, strict=True))
        seen: Counter[tuple[int, str]] = Counter()
        children: Counter[int] = Counter()
        steps = [""]
        for parent, tag in zip(self.parents[1:], self.tags[1:], strict=True):
            seen[parent, tag] += 1
            children[parent] += 1
            if not _XPATH_NAME.fullmatch(tag):  # such as Word's <o:p>, which XPath reads as a namespace
                steps.append(f"/*[{children[parent]}]")
            else:
                steps.append(f"/{tag}[{seen[parent, tag]}]" if twins[parent, tag] > 1 else f"/{tag}")
        if self.root_path:
            steps[1] = self.root_path
        return steps
