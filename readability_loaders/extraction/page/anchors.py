"""Finds, for each block, the id that opens the page at the block's heading, section or term."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from itertools import compress
from typing import NamedTuple
from urllib.parse import unquote

import numpy as np

from readability_loaders.extraction.page.arrays import Page
from readability_loaders.extraction.page.marks import Marks
from readability_loaders.extraction.page.text import without_invisibles
from readability_loaders.extraction.page.vocabulary import HEADING_TAGS
from readability_loaders.reasons import Code

# Headings have the levels 1 to 6. A section lasts to its end tag, so no heading outranks it.
_SECTION_LEVEL, _TERM_LEVEL = 0, 7
_SECTION_TAGS = ("section", "details")
_SECTION_CLASS = re.compile("sect|chapter")
_PAGE_TAGS = ("html", "body", "main")
# A heading inside one of these says nothing about the text after it.
_ENCLOSING_TAGS = frozenset((*_SECTION_TAGS, "article", "aside", "nav", "blockquote", "dl", "dd", "li"))
_MARKER_TAGS = ("a", "span")
# How far to look from a heading, in elements. The bound keeps the time linear in the page.
_REACH = 8
# Some generators open a section with previous and next links, or a label, above its heading.
_MOST_LINES_ABOVE, _LONGEST_LINE_ABOVE = 2, 150
_LONGEST_ANCHOR = 400


def link_names(page: Page) -> dict[int, str]:
    """The `name` of each `<a>` that has one. It is all that anchors need of the attributes."""
    attributes = page.attributes
    return {node: name for node in page.tagged("a").tolist() if (name := attributes[node].get("name"))}


class _Title(NamedTuple):
    """A heading or a term."""

    block: int
    node: int
    level: int
    next_peer: int
    """The node of the next title of its level or above."""


class _Scope(NamedTuple):
    """An anchor that holds until the piece of text `end`, or until a title of `level` or above."""

    anchor: str | None
    level: int
    end: int


class Anchors:
    """`anchors[block]` is that block's anchor. Nothing is computed before the first one is read."""

    def __init__(
        self,
        page: Page,
        marks: Marks,
        names: Mapping[int, str],
        hrefs: Mapping[int, str],
        heading_level: Callable[[int], int],
    ) -> None:
        self._page, self._marks, self._names, self._hrefs = page, marks, names, hrefs
        self._heading_level = heading_level
        self._interrupting_scopes: dict[_Title, _Scope] = {}

    def __getitem__(self, block: int) -> str | None:
        if not self._targets:
            return None
        anchor, interruption = self._by_block[block]
        if interruption:
            if interruption not in self._interrupting_scopes:
                self._interrupting_scopes[interruption] = self._scope_of(interruption)
            scope = self._interrupting_scopes[interruption]
            if scope.anchor and (block == interruption.block or self._starts[block] < scope.end):
                return scope.anchor
        return anchor

    def blocks_at(self, fragment: str) -> range | None:
        """The blocks of the element that a fragment leads to, or if it is empty, the block after it."""
        node = next((node for node, name in self._targets.items() if name == fragment), None)
        if node is None:
            return None
        first = int(self._page.stops.searchsorted(self._page.first_pieces[node], "right"))
        return range(first, max(first + 1, int(self._page.starts.searchsorted(self._page.end_pieces[node]))))

    @cached_property
    def _targets(self) -> dict[int, str]:
        """Each node's URL fragment. A browser takes the first such id, then the first name."""
        page = self._page
        framed = page.within(np.fromiter(page.outline.framed, np.int64))
        ids = compress(enumerate(page.outline.ids), page.outline.ids)
        nodes: dict[str, int] = {}
        for node, name in (*ids, *self._names.items()):
            if not framed[node]:
                nodes.setdefault(name, node)
        hidden = {part.node for part in page.hidden}
        return {
            node: name
            for name, node in reversed(nodes.items())
            if node not in hidden and len(name) <= _LONGEST_ANCHOR and without_invisibles(name) == name
        }

    @cached_property
    def _by_block(self) -> list[tuple[str | None, _Title | None]]:
        """For each block, the content's anchor, and the title of a promo or menu that interrupts the content.

        Such a title lasts until the content resumes. Its own anchor is seldom wanted, so it is found later.
        """
        page = self._page
        is_content = (self._marks.kept & ~self._marks.flagged).tolist()
        titles = {title.block: title for title in self._titles()}
        sections = [node for node in page.tagged(*_SECTION_TAGS).tolist() if node in self._targets][::-1]
        scopes = [_Scope(None, _SECTION_LEVEL, len(page.pieces) + 1)]
        interruption = None
        anchors = []
        for block, start in enumerate(self._starts):
            while scopes[-1].end <= start:
                scopes.pop()
            while sections and page.first_pieces[sections[-1]] <= start:
                if (end := page.end_pieces.item(node := sections.pop())) > start:
                    scopes.append(_Scope(self._targets[node], _SECTION_LEVEL, min(end, scopes[-1].end)))
            if is_content[block]:
                interruption = None
            if title := titles.get(block):
                if not (is_content[block] or self._is_headline(block)):
                    interruption = title
                elif (scope := self._scope_of(title)).anchor or not self._is_further_term(title):
                    interruption = None
                    while len(scopes) > 1 and not self._has_block_between(start + 1, scopes[-1].end):
                        scopes.pop()  # such as a <section> that holds only this title
                    _enter(scopes, scope)
            anchors.append((scopes[-1].anchor, interruption))
        return anchors

    @cached_property
    def _starts(self) -> list[int]:
        """`Page.starts` as a list, which is much faster than an array to search for one value."""
        return self._page.starts.data.tolist()

    @cached_property
    def _stops(self) -> list[int]:
        return self._page.stops.data.tolist()

    def _titles(self) -> Iterator[_Title]:
        """Each heading or term, last first."""
        page = self._page
        next_at_level = [len(page.ends)] * (_TERM_LEVEL + 1)
        for block in reversed(range(len(page.kinds))):
            if page.kinds[block] not in ("heading", "term"):
                continue
            is_term = page.kinds[block] == "term"
            node = page.nodes.item(block)
            tags = ("dt",) if is_term else HEADING_TAGS
            element = next((step for step in self._upwards(node) if page.outline.tags[step] in tags), None)
            if element or not is_term:
                level, node = _TERM_LEVEL if is_term else self._heading_level(block), element or node
                yield _Title(block, node, level, min(next_at_level[: level + 1]))
                next_at_level[level] = node

    def _scope_of(self, title: _Title) -> _Scope:
        page = self._page
        wrappers = list(self._wrappers(title))
        candidates = list(filter(self._targets.__contains__, self._candidates(title, wrappers)))
        if len(candidates) > 1:  # a permalink says which of several ids the page wants to be linked by
            hrefs = {self._hrefs.get(node, "") for node in self._inside(title.node)}
            linked = {unquote(href.partition("#")[2]) for href in hrefs}
            candidates.sort(key=lambda node: self._targets[node] not in linked)
        anchor = self._targets[candidates[0]] if candidates else None
        own_end = page.end_pieces.item(title.node)
        for node in self._upwards(page.outline.parents[title.node]):
            encloses = page.outline.tags[node] in _ENCLOSING_TAGS or node in wrappers
            if encloses and self._has_block_between(own_end, end := page.end_pieces.item(node)):
                return _Scope(anchor, title.level, end)
        return _Scope(anchor, title.level, len(page.pieces) + 1)

    def _candidates(self, title: _Title, wrappers: list[int]) -> Iterator[int]:
        """The elements whose id would open the page at the title, in order of preference."""
        page, inside = self._page, self._inside(title.node)
        yield title.node
        yield from (node for node in inside if node in self._targets and not self._is_empty(node))
        yield from wrappers
        yield from inside
        for node in range(title.node - 1, max(title.node - 1 - 2 * _REACH, 0), -1):
            if self._has_text_between(page.first_pieces.item(node), page.first_pieces.item(title.node)):
                break
            if page.outline.tags[node] in _MARKER_TAGS:
                yield node
        # A permalink beside the heading, in a wrapper that holds only the two.
        after, parent = page.ends.item(title.node), page.outline.parents[title.node]
        if after < page.ends[parent] == page.ends[after] and page.outline.tags[after] == "a":
            yield after

    def _wrappers(self, title: _Title) -> Iterator[int]:
        """The elements with an id that the title opens, and that hold no other title of its rank."""
        page, outline = self._page, self._page.outline
        for node in self._upwards(outline.parents[title.node]):
            if outline.tags[node] in _PAGE_TAGS:
                return
            if node not in self._targets:
                continue
            first = bisect_right(self._stops, page.first_pieces.item(node))
            above = range(first, title.block)
            if len(above) > _MOST_LINES_ABOVE:
                return
            if above and any(
                len(page.texts[block]) > _LONGEST_LINE_ABOVE or page.kinds[block] == "heading"
                for block in above
            ):
                return
            is_section = outline.tags[node] == "section" or _SECTION_CLASS.search(outline.classes[node])
            # What surrounds the headline is most often the page's layout: `#app`, `#content`.
            if is_section or (page.ends[node] <= title.next_peer and not self._is_headline(title.block)):
                yield node

    def _is_headline(self, block: int) -> bool:
        return self._marks.reasons.code_of(block) == Code.HEADLINE

    def _is_further_term(self, title: _Title) -> bool:
        """Terms in a row share one definition, and often only the first has an id."""
        return title.level == _TERM_LEVEL and title.block > 0 and self._page.kinds[title.block - 1] == "term"

    def _upwards(self, node: int) -> Iterator[int]:
        parents = self._page.outline.parents
        for _ in range(_REACH):
            if not node:
                return
            yield node
            node = parents[node]

    def _inside(self, node: int) -> range:
        return range(node + 1, min(self._page.ends.item(node), node + _REACH * _REACH))

    def _is_empty(self, node: int) -> bool:
        return not self._has_text_between(
            self._page.first_pieces.item(node), self._page.end_pieces.item(node)
        )

    def _has_text_between(self, start: int, stop: int) -> bool:
        return stop - start > _REACH or any(map(str.strip, self._page.pieces[start:stop]))

    def _has_block_between(self, start: int, stop: int) -> bool:
        return bisect_left(self._starts, start) < bisect_left(self._starts, stop)


def _enter(scopes: list[_Scope], scope: _Scope) -> None:
    """Ends the scopes that a new title replaces. A title with no anchor takes that of the one it is under."""
    while scopes[-1].level >= scope.level and scopes[-1].end <= scope.end:
        scopes.pop()
    outer = (other for other in reversed(scopes) if not scope.level <= other.level < _TERM_LEVEL)
    scopes.append(_Scope(scope.anchor or next(outer).anchor, scope.level, min(scope.end, scopes[-1].end)))
