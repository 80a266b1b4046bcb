"""The list items, quotes and footnotes around each block."""

import re
from collections.abc import Mapping
from typing import Literal, NamedTuple

from readability_loaders.extraction.page.markup.provisions import MARKER
from readability_loaders.extraction.render.content import FRAME_TAGS, LIST_TAGS, Content

DEEPEST = 8
"""Levels of lists and quotes. Deeper ones are flattened, since Markdown parsers stop at about ten."""
_FORUM_POST = re.compile(r"(?<!\S)(?:post(?:bit\w*|container|content)?|message(?:Text)?)(?!\S)")
"""Forums lay a thread out as a list and each post as a quote."""
_NUMERALS = "m cm d cd c xc l xl x ix v iv i".split()
_NUMERAL_VALUES = (1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1)
_FIRST_MARKS = (["1", "2"], ["a", "b"], ["i", "ii"])
_LONGEST_LONE_ITEM = 3
"""Blocks. An item that holds all of the content, and more blocks than this, is the page's layout."""


class Frame(NamedTuple):
    kind: Literal["bullet", "number", "quote", "note"]
    node: int
    group: int
    """The node of the list that an item is in."""
    label: str = ""
    type: str = ""
    """For a list that counts in letters or Roman numerals: `a`, `A`, `i` or `I`."""


class Nesting:
    def __init__(self, content: Content, notes: Mapping[int, str]) -> None:
        self._content, self._notes = content, notes
        self._tags, self._parents = content.page.outline.tags, content.page.outline.parents
        self._frames: dict[int, tuple[Frame, ...]] = {}
        self._is_framed = content.within(content.framing, notes).tobytes()
        self._numbers: dict[int, int] = {}
        self._hosts: dict[int, int] = {}
        self._self_numbered: set[int] = set()

    def frames(self, node: int) -> tuple[Frame, ...]:
        """The list items, quotes and notes around a node, outermost first."""
        if not self._is_framed[node]:
            return ()
        known, tags = self._frames, self._tags
        unknown = []
        while self._is_framed[node] and node not in known:
            unknown.append(node)
            node = self._host(node) if tags[node] in LIST_TAGS else self._parents[node]
        frames = known.get(node, ())
        for node in reversed(unknown):
            if node in self._notes:
                frames = (Frame("note", node, 0, self._notes[node]),)
            elif tags[node] in FRAME_TAGS and (frame := self._frame(node)):
                frames = (*frames[: DEEPEST - 1], frame)
            known[node] = frames
        return frames

    def _host(self, inner_list: int) -> int:
        """A list placed directly in a list shows under the item before it."""
        parent = self._parents[inner_list]
        if self._tags[parent] not in LIST_TAGS:
            return parent
        if inner_list not in self._hosts:
            host = parent
            for child in self._content.children(parent):
                host = child if self._tags[child] == "li" else host
                self._hosts[child] = host
        return self._hosts[inner_list]

    def _frame(self, node: int) -> Frame | None:
        if _FORUM_POST.search(self._content.page.outline.classes[node]):
            return None
        if self._tags[node] == "blockquote":
            return Frame("quote", node, node)
        if self._tags[node] != "li" or self._is_layout(node):
            return None
        group = self._parents[node]
        list_type = self._content.page.list_types.get(group, "")
        if self._tags[group] != "ol" and not list_type:
            return Frame("bullet", node, group)
        if node not in self._numbers:
            self._count(group)
        if group in self._self_numbered:
            return Frame("bullet", node, group)
        return Frame("number", node, group, str(self._numbers[node]), list_type)

    def _is_layout(self, item: int) -> bool:
        content, kept = self._content, self._content.kept
        return (
            len(kept) > _LONGEST_LONE_ITEM
            and item <= content.nodes[kept[0]]
            and max(content.nodes[kept[0]], content.nodes[kept[-1]]) < content.page.ends[item]
            and item <= content.nodes[kept[-1]]
        )

    def _count(self, group: int) -> None:
        content = self._content
        items = [child for child in content.children(group) if self._tags[child] == "li"]
        step = -1 if "reversed" in content.attributes.get(group, ()) else 1
        number = content.number(group, "start", 1 if step > 0 else len(items))
        for item in items:
            number = content.number(item, "value", number)
            self._numbers[item] = min(max(number, 0), 999_999_999)  # all that Markdown can write
            number += step
        if self._have_own_numbers(items):
            self._self_numbered.add(group)

    def _have_own_numbers(self, items: list[int]) -> bool:
        """Whether the items' texts count "(a)", "(b)" and so on. The list's own numbers are then hidden."""
        page = self._content.page
        marks: list[str] = []
        for item in items:
            block = int(page.starts.searchsorted(page.first_pieces[item]))
            found = (
                MARKER.fullmatch(page.texts[block][:12].partition(" ")[0])
                if block < len(page.texts)
                else None
            )
            if not found:
                return False
            marks.append(found[0].strip("()[].").lower())
        return marks[:2] in _FIRST_MARKS and len(set(marks)) == len(marks)


def item_mark(frame: Frame) -> str:
    """The item's number as a browser writes it in a list of its type."""
    number, mark = int(frame.label), ""
    if frame.type in "aA":
        while number:
            number, letter = divmod(number - 1, 26)
            mark = chr(ord("a") + letter) + mark
    elif number < 4000:
        for value, numeral in zip(_NUMERAL_VALUES, _NUMERALS, strict=True):
            count, number = divmod(number, value)
            mark += numeral * count
    return (mark.upper() if frame.type.isupper() else mark) or frame.label


def shared_depth(one: tuple[Frame, ...], other: tuple[Frame, ...]) -> int:
    depth = 0
    for mine, theirs in zip(one, other, strict=False):
        if mine.node != theirs.node:
            break
        depth += 1
    return depth
