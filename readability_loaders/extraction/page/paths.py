"""XPaths in lxml's tree, for the elements that the walk reads out of their source order."""

from itertools import count

from lxml.etree import _Element

from readability_loaders.extraction.page.outline import xpath_steps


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
        above = self._indexes[element.getparent()]
        self._indexes.update(zip(siblings, count(len(self.steps))))
        self.steps += [(above, step) for step in xpath_steps([str(sibling.tag) for sibling in siblings])]
