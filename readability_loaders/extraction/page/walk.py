"""The one pass over the tree. This is the hottest loop in the package."""

from array import array
from collections.abc import Collection, Mapping, Sequence

import numpy as np
from lxml.etree import Comment, _Element

from readability_loaders.extraction.page import effects, elements
from readability_loaders.extraction.page.arrays import Ints, Kind, Page
from readability_loaders.extraction.page.blocks import Run, with_blocks
from readability_loaders.extraction.page.inspection import Inspection
from readability_loaders.extraction.page.markup.symbols import emoji_of
from readability_loaders.extraction.page.outline import DOCUMENT, Outline
from readability_loaders.extraction.page.paths import Paths
from readability_loaders.extraction.page.traits import BOX
from readability_loaders.extraction.page.visit import (
    BLOCK,
    CONTEXTUAL,
    EFFECTS,
    FORMULA,
    IMAGE,
    INLINE,
    LINE_BREAK,
    NO_ELEMENT,
)
from readability_loaders.extraction.page.vocabulary import BLOCK_TAGS, BREAK, KIND_OF_TAG
from readability_loaders.extraction.parse import RepairedRoots

elements.prepare()

_COLUMNS, _FIRST_ROOM = 5, 1024
_NAMES_KEPT = 512
"""Slots in the compiled build's cache of tag and attribute names. It must be a power of two."""
_NO_ATTRIBUTES: dict[str, str] = {}
_NOTHING = Comment()
"""A stand-in with no text or siblings. Moving the cursor to it makes the walk read the open node's queue."""


class Walk:
    """Fills the columns of one `Page`."""

    def __init__(
        self,
        roots: Sequence[_Element],
        frames: Mapping[_Element, _Element],
        set_apart: Collection[_Element],
        revealed: Collection[_Element],
    ) -> None:
        self._inspection = Inspection(roots, frames, set_apart, revealed)
        self._roots = roots
        self._elements = [roots[0]]
        self._attributes = [dict(roots[0].items())]
        self._tags, self._ids, self._classes = ["#document"], [""], [""]
        self._tag_names = ["#document"]
        self._tag_facts: dict[str, int] = {}
        self._table = np.zeros((_COLUMNS, 0), dtype=np.int64)
        self._grow()
        self._pieces: list[str] = []
        self._owners: list[int] = []
        self._runs: list[Run] = []
        self._raw_texts: dict[int, bytes] = {}
        self._sources: dict[int, _Element] = {}

    def run(self) -> tuple[Page, list[_Element]]:
        """The page, and each node's element. Compiled, an element that Python never held is an address."""
        for root in self._roots:
            self._walk(root)
        inspection = self._inspection
        tag_numbers, parents, ends, first_pieces, end_pieces = self._table[:, : len(self._tags)].copy()
        ends[DOCUMENT], end_pieces[DOCUMENT] = len(self._tags), len(self._pieces)
        page = Page(
            outline=self._outline(parents.tolist()),
            attributes=self._attributes,
            raw_texts=self._raw_texts,
            fallback_images=inspection.fallback_images,
            tag_names=self._tag_names,
            tag_numbers=tag_numbers,
            parents=parents,
            ends=ends,
            first_pieces=first_pieces,
            end_pieces=end_pieces,
            roles=inspection.roles,
            itemprops=inspection.itemprops,
            data_tables=frozenset(node for node, kind in inspection.kinds.items() if kind == "table"),
            formulas={node: formula.display for node, formula in inspection.formulas.items() if formula.tex},
            hidden=inspection.hidden,
            pieces=self._pieces,
            owners=_column(self._owners),
            texts=(),
            kinds=(),
            nodes=_column([]),
            starts=_column([]),
            stops=_column([]),
            set_apart=frozenset(inspection.set_apart),
            page_breaks=inspection.page_breaks,
            typesets_math=inspection.typesets_math,
            emphasis=inspection.arranger.emphasis,
            class_emphasis=inspection.classes.emphasis,
            list_types=inspection.arranger.list_types,
        )
        return with_blocks(page, self._pieces, self._runs, inspection.fixes), self._elements

    def _outline(self, parents: list[int]) -> Outline:
        root, sources, paths = self._roots[0], self._sources, Paths()
        root_path = None if root.getparent() is None else root.getroottree().getpath(root)
        documents = set(self._inspection.composition.frames.values())
        framed = frozenset(node for node in sources if self._elements[node] in documents)
        if isinstance(self._roots, RepairedRoots):
            originals = self._roots.originals
            sources = dict(enumerate(self._elements)) | sources
            sources = {node: originals[new] for node, new in sources.items() if node and new in originals}
        moved = {node: paths.index(source) for node, source in sources.items()}
        return Outline(self._tags, parents, self._ids, self._classes, root_path, moved, paths.steps, framed)

    def _grow(self) -> None:
        """Makes room for more nodes in the columns of numbers."""
        room = np.zeros((_COLUMNS, max(self._table.shape[1], _FIRST_ROOM)), dtype=np.int64)
        self._table = np.concatenate((self._table, room), axis=1)
        views = [column.data for column in self._table]
        self._tag_numbers, self._parents, self._ends, self._first_pieces, self._end_pieces = views

    def _learn_tag(self, tag: str) -> int:
        """The tag's effect, whether it is notable, and its number, packed so that one look-up gives all."""
        effect = EFFECTS.get(tag, CONTEXTUAL)
        self._tag_facts[tag] = facts = effect | (tag in effects.NOTABLE_TAGS) << 3 | len(self._tag_names) << 4
        if effect != NO_ELEMENT:
            self._tag_names.append(tag)
        return facts

    def _walk(self, relative: _Element) -> None:
        """Steps from element to element by hand, which is faster than lxml's own walker."""
        met, attributes, tags = self._elements, self._attributes, self._tags
        ids, classes, tag_facts = self._ids, self._classes, self._tag_facts
        pieces, owners, runs = self._pieces, self._owners, self._runs
        inspection, room = self._inspection, self._table.shape[1]
        singled_out, suspect_ids, asides = (
            inspection.singled_out,
            inspection.visibility.suspect_ids,
            inspection.asides,
        )
        notable_names = effects.NOTABLE_ATTRIBUTES | inspection.visibility.suspect_attributes
        effect_of, special_kinds = effects.Dispatcher(inspection).effect_of, inspection.kinds
        queues, hosts = inspection.composition.queues, inspection.composition.hosts
        known_names: list[str | None] = [None] * _NAMES_KEPT
        cursor = elements.cursor_of(relative)  # `relative` stays in the cursor's document, and keeps it alive
        relatives: dict[int, _Element] = {}  # for when a queue, which may hold other documents, has ended
        traits_of: dict[str, int] = {}
        root = node = len(tags)  # `node` is the next one
        current = holder = DOCUMENT  # the open element, and the nearest one that is not inline
        kind: Kind = "paragraph"
        outer: list[tuple[int, Kind]] = []
        whole = False  # whether a code block or a data table is open, inside which nothing ends the block
        start = -1  # the open run's first piece

        while True:
            tag = elements.tag_of(cursor, known_names)
            facts = tag_facts.get(tag, -1)
            if facts < 0:
                facts = self._learn_tag(tag)
            effect = facts & 7
            if effect != NO_ELEMENT:
                names = name = ""
                traits = 0
                is_notable = facts & 8 or elements.is_among(cursor, singled_out, relative)
                keys = elements.attributes_of(cursor, known_names) or _NO_ATTRIBUTES
                if keys:
                    if "class" in keys:
                        names = keys["class"]
                        traits = traits_of.get(names, -1)
                        if traits < 0:
                            traits = traits_of[names] = inspection.classes.of(names)
                    name = keys.get("id", "")
                    is_notable = is_notable or name in suspect_ids or elements.has_any(keys, notable_names)
                if is_notable or (traits and (traits != BOX or effect != BLOCK)):
                    within = kind if start >= 0 else None
                    element = elements.element_at(cursor, relative)
                    if tag == "script" or tag == "title":
                        self._raw_texts[node] = elements.utf8_text_of(cursor)
                    effect = effect_of(element, node, tag, keys, traits, within, current, holder)
                    if effect == NO_ELEMENT:  # a handler has queued it, to be read after its label
                        cursor = elements.cursor_of(_NOTHING)
                        continue
                if effect == CONTEXTUAL:  # a button or a custom element is inline only amid text
                    effect = INLINE if start >= 0 or (elements.tail_of(cursor) or "").strip() else BLOCK
                if effect == BLOCK:
                    if not whole:
                        if start >= 0:
                            self._end_run(holder, start, kind)
                            start = -1
                        outer.append((holder, kind))
                        holder = node
                        if special_kinds and node in special_kinds:
                            kind = special_kinds[node]
                            if whole := kind in ("code", "table"):
                                start = len(pieces)
                        elif tag in KIND_OF_TAG:
                            kind = KIND_OF_TAG[tag]
                    elif kind == "table":
                        self._separate(tag, node)
                met.append(elements.handle_of(cursor, relative))
                attributes.append(keys)
                tags.append(tag)
                ids.append(name)
                classes.append(names)
                if node == room:
                    self._grow()
                    room = self._table.shape[1]
                self._tag_numbers[node] = facts >> 4
                self._parents[node] = current
                self._first_pieces[node] = len(pieces)
                current = node
                node += 1

                if effect <= BLOCK:
                    if hosts and current in hosts:
                        cursor = elements.cursor_of(_NOTHING)
                        continue
                    if (text := elements.text_of(cursor)) and (start >= 0 or not text.isspace()):
                        if start < 0:
                            start = len(pieces)
                        pieces.append(text)
                        owners.append(current)
                    if elements.has_child(cursor):
                        cursor = elements.first_child(cursor)
                        continue
                elif effect in (LINE_BREAK, IMAGE, FORMULA):
                    start = self._add_leaf(effect, current, holder, start, kind)

            while True:  # close elements until one has a next sibling
                if effect != NO_ELEMENT:
                    if current == holder:
                        if start >= 0:
                            runs.append((holder, start, len(pieces), kind))
                            start = -1
                            if asides:
                                self._add_asides()
                        whole = False
                        holder, kind = outer.pop()
                    elif whole and kind == "table" and tags[current] in BLOCK_TAGS:
                        self._separate(tags[current], current)
                    self._ends[current] = node
                    self._end_pieces[current] = len(pieces)
                    if current == root:
                        if start >= 0:  # the root is inline
                            self._end_run(root, start, kind)
                        return
                    current = self._parents[current]
                if not (hosts and current in hosts):
                    if (text := elements.tail_of(cursor)) and (start >= 0 or not text.isspace()):
                        if start < 0:
                            start = len(pieces)
                        pieces.append(text)
                        owners.append(current)
                    following = elements.next_or_same(cursor)
                    if following is not cursor:
                        cursor = following
                        break
                if queues and current in queues:
                    relative = relatives.setdefault(current, relative)
                    queued, start = self._dequeue(current, holder, start, kind)
                    if queued is not None:
                        relative, cursor = queued, elements.cursor_of(queued)
                        break
                    del relatives[current]
                cursor, effect = elements.cursor_of(met[current]), INLINE

    def _dequeue(self, host: int, holder: int, start: int, kind: Kind) -> tuple[_Element | None, int]:
        """Adds the queued text up to the next element. Returns that, if any, and the open run's start."""
        composition = self._inspection.composition
        queue = composition.queues[host]
        composition.hosts.add(host)
        while queue:
            item = queue.popleft()
            if not isinstance(item, str):
                if item in composition.sources:
                    self._sources[len(self._tags)] = composition.sources[item]
                return item, start
            if item == BREAK:
                start = self._add_leaf(LINE_BREAK, host, holder, start, kind)
            elif item and (start >= 0 or not item.isspace()):
                start = len(self._pieces) if start < 0 else start
                self._pieces.append(item)
                self._owners.append(host)
        del composition.queues[host]
        composition.hosts.remove(host)
        return None, start

    def _add_leaf(self, effect: int, node: int, holder: int, start: int, kind: Kind) -> int:
        """Adds the piece for a line break, an image or a formula, and returns the open run's start."""
        may_end = kind not in ("code", "table")
        text, stands_alone = "", False
        if effect == LINE_BREAK:
            if start < 0:
                return start
            if may_end and _ends_with_break(self._pieces, start):
                self._end_run(holder, start, kind)
                return -1
            text = BREAK
        elif effect == FORMULA:
            text, display = self._inspection.formulas[node]
            if not text:
                return start
            stands_alone = display and may_end and kind != "heading"
        else:
            text = emoji_of(self._attributes[node])
            if start >= 0 and self._pieces and self._pieces[-1][-1:].isalnum():
                self._inspection.fixes.controls.append(node)
        if stands_alone and start >= 0:
            self._end_run(holder, start, kind)
            self._first_pieces[node] = start = len(self._pieces)
        elif start < 0:
            start = len(self._pieces)
        self._pieces.append(text)
        self._owners.append(node)
        if stands_alone:
            self._end_run(holder, start, kind)
        return -1 if stands_alone else start

    def _end_run(self, holder: int, start: int, kind: Kind) -> None:
        self._runs.append((holder, start, len(self._pieces), kind))
        if self._inspection.asides:
            self._add_asides()

    def _add_asides(self) -> None:
        for node, text in self._inspection.asides:
            self._runs.append((node, len(self._pieces), len(self._pieces) + 1, "paragraph"))
            self._pieces.append(text)
            self._owners.append(node)
        self._inspection.asides.clear()

    def _separate(self, tag: str, node: int) -> None:
        """Adds a space or a line break at a boundary inside a table, so that words stay apart."""
        if self._pieces and self._pieces[-1] != BREAK:
            self._pieces.append(" " if tag in ("td", "th") else BREAK)
            self._owners.append(node)


def _column(values: list[int]) -> Ints:
    return np.frombuffer(array("q", values), np.int64)


def _ends_with_break(pieces: list[str], start: int) -> bool:
    for index in range(len(pieces) - 1, start - 1, -1):
        if not pieces[index].isspace():
            return pieces[index] == BREAK
    return False
