"""A short CSS selector for one element, worked out from the outline, since an Article has no tree."""

import re
from collections import Counter

from readability_loaders.extraction.page.outline import DOCUMENT, Outline

# Only names that need no escaping, in CSS or between quotes in Python and the shell.
_NAME = re.compile(r"-?[^\W\d][\w-]{0,59}")
_TAG = re.compile(r"[a-z][a-z0-9-]{0,59}")
_CLASS = re.compile(r"[^ \t\r\n]+")
"""One class name. Selectors run as XPath, which splits names at these four kinds of white space only."""
_SERIAL = re.compile(r"\d{3}")
"""A name such as `post-1234` is a last resort: the site's other pages will not have it."""
_LANDMARKS = frozenset(("html", "body", "main", "article"))
_MOST_STEPS = 60
"""A longer selector could overflow the stack, since cssselect recurses for each step."""


class Selectors:
    def __init__(self, outline: Outline) -> None:
        self._outline = outline
        self._names = [
            _names(*element) for element in zip(outline.tags, outline.ids, outline.classes, strict=True)
        ]
        self._in_page = Counter(name for names in self._names for name in names)
        self._in_parent: Counter[tuple[int, str]] = Counter()
        self._positions = [""]
        for node in range(1, len(outline.tags)):
            parent, tag = outline.parents[node], outline.tags[node]
            self._in_parent.update((parent, name) for name in ("*", *self._names[node]))
            if _TAG.fullmatch(tag):
                self._positions.append(f"{tag}:nth-of-type({self._in_parent[parent, tag]})")
            else:
                self._positions.append(f"*:nth-child({self._in_parent[parent, '*']})")
        self._known: dict[int, tuple[str | None, str]] = {}

    def name_of(self, node: int) -> str | None:
        """A selector of one step that no other element of the outline matches."""
        return self._naming(node)[0]

    def path_to(self, node: int) -> str | None:
        """A selector that starts at the nearest element with a unique name. None if that is too far up."""
        steps = []
        while node != DOCUMENT:
            name, step = self._naming(node)
            steps.append(name or step)
            if name:
                break
            if len(steps) > _MOST_STEPS:
                return None
            node = self._outline.parents[node]
        return " > ".join(reversed(steps))

    def _naming(self, node: int) -> tuple[str | None, str]:
        """Two simple selectors: one unique on the page, if there is any, and one unique among siblings."""
        if node not in self._known:
            tag, parent, names = self._outline.tags[node], self._outline.parents[node], self._names[node]
            own = (name for name in names if self._in_page[name] == 1 and (name != tag or tag in _LANDMARKS))
            among_siblings = (name for name in names if self._in_parent[parent, name] == 1)
            step = next(among_siblings, self._positions[node])
            if parent == DOCUMENT:  # a root's descendants can look just like it
                step = ":scope" if self._in_parent[DOCUMENT, "*"] == 1 else f"{self._positions[node]}:root"
            self._known[node] = next(own, None), step
        return self._known[node]


def _names(tag: str, id: str, classes: str) -> list[str]:
    """The simple selectors that match an element, best first."""
    names = [f"#{id}"] if _NAME.fullmatch(id) else []
    if _TAG.fullmatch(tag):
        names += (f"{tag}.{name}" for name in dict.fromkeys(_CLASS.findall(classes)) if _NAME.fullmatch(name))
        names.append(tag)
    return sorted(names, key=lambda name: _SERIAL.search(name) is not None)
