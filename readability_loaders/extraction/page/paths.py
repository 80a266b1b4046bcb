"""XPaths in lxml's tree, for the elements that the walk reads out of their source order."""

from collections import Counter

from lxml.etree import _Element

from readability_loaders.extraction.page.outline import xpath_step


class Paths:
    """A flat table of steps, each with the index of the step before it. Index 0 is the empty path."""

    def __init__(self) -> None:
        self.steps: list[tuple[int, str]] = [(0, "")]
        self._indexes: dict[_Element | None, int] = {None: 0}

    def index(self, element: _Element) -> int:
        unknown = []
        step: _Element | None = element
        while step is not None and step not in self._indexes:
            unknown.append(step)
            step = step.getparent()
        for step in reversed(unknown):
            self._add_with_siblings(step)
        return self._indexes[element]

    def _add_with_siblings(self, element: _Element) -> None:
        siblings = [*reversed([*element.itersiblings("*", preceding=True)]), element]
        siblings += element.itersiblings("*")
        tags = [str(sibling.tag) for sibling in siblings]
        twins, seen = Counter(tags), Counter[str]()
        above = self._indexes[element.getparent()]
        for child, (sibling, tag) in enumerate(zip(siblings, tags, strict=True), start=1):
            seen[tag] += 1
            self._indexes[sibling] = len(self.steps)
            self.steps.append((above, xpath_step(tag, seen[tag], twins[tag], child)))
