"""The one pass over the tree. This is the hottest loop in the package."""

from collections.abc import Collection, Sequence

import numpy as np
from lxml import etree
from lxml.etree import _Element

from readability_loaders.page import visibility, vocabulary
from readability_loaders.page.model import Hidden, Ints, Kind, Page
from readability_loaders.page.outline import DOCUMENT, Outline
from readability_loaders.page.tables import is_data_table
from readability_loaders.page.text import code_text, fold
from readability_loaders.page.vocabulary import BREAK
from readability_loaders.reasons import Code

# What an element does to the text around it. Those from _SKIPPED on are not entered.
_INLINE, _BLOCK, _CONTEXTUAL, _LINE_BREAK, _IMAGE, _SKIPPED, _MATH = range(7)
_EFFECTS = {
    **dict.fromkeys(vocabulary.INLINE_TAGS | vocabulary.EMPTY_TAGS, _INLINE),
    **dict.fromkeys(vocabulary.BLOCK_TAGS, _BLOCK),
    **dict.fromkeys(vocabulary.SKIPPED_TAGS, _SKIPPED),
    "br": _LINE_BREAK,
    "img": _IMAGE,
    "math": _MATH,
}
_NOTABLE_ATTRIBUTES = visibility.ATTRIBUTES | {"role", "itemprop", "aria-modal"}
_PLAIN, _SUSPECT, _CAPTION, _ICON = 0, 1, 2, 4
_LONGEST_HEADING = 300
"""Characters. A longer heading is an unclosed tag or a styled paragraph."""


class Walk:
    """Fills the columns of one `Page`."""

    def __init__(
        self, roots: Sequence[_Element], set_apart: Collection[_Element], revealed: Collection[_Element]
    ) -> None:
        self._visibility = visibility.Visibility(roots, revealed)
        self._singled_out = {*set_apart, *self._visibility.placeholders}
        self._set_apart = set_apart
        self._roots = roots
        self._elements = [roots[0]]
        self._tags, self._parents, self._ids, self._classes = ["#document"], [DOCUMENT], [""], [""]
        self._first_pieces = [0]
        self._closings: list[int] = []  # node, its end, its last piece; and so on
        self._roles: dict[int, str] = {}
        self._itemprops: dict[int, str] = {}
        self._data_tables: set[int] = set()
        self._formulas: dict[int, bool] = {}
        self._hidden: list[Hidden] = []
        self._pieces: list[str] = []
        self._owners: list[int] = []
        self._runs: list[tuple[int, int, int, Kind]] = []  # node, start, stop, kind
        self._asides: list[tuple[int, str]] = []

    def page(self) -> Page:
        for root in self._roots:
            self._walk(root)
        self._closings += (DOCUMENT, len(self._tags), len(self._pieces))
        closings = np.array(self._closings, dtype=np.int64).reshape(-1, 3)
        closings = closings[closings[:, 0].argsort()]
        texts, kinds, places = self._blocks()
        return Page(
            outline=Outline(self._tags, self._parents, self._ids, self._classes),
            elements=self._elements,
            ends=closings[:, 1].copy(),
            first_pieces=np.array(self._first_pieces, dtype=np.int64),
            end_pieces=closings[:, 2].copy(),
            roles=self._roles,
            itemprops=self._itemprops,
            data_tables=frozenset(self._data_tables),
            formulas=self._formulas,
            hidden=self._hidden,
            pieces=self._pieces,
            owners=np.array(self._owners, dtype=np.int64),
            texts=texts,
            kinds=kinds,
            nodes=places[0],
            starts=places[1],
            stops=places[2],
        )

    def _blocks(self) -> tuple[list[str], list[Kind], Ints]:
        pieces = self._pieces
        texts, kinds = [], []
        places: list[int] = []
        for node, start, stop, kind in self._runs:
            raw = "".join(pieces[start:stop])
            if text := code_text(raw) if kind == "code" else fold(raw):
                texts.append(text)
                kinds.append("paragraph" if kind == "heading" and len(text) > _LONGEST_HEADING else kind)
                places += (node, start, stop)
        return texts, kinds, np.array(places, dtype=np.int64).reshape(-1, 3).T.copy()

    def _walk(self, root: _Element) -> None:
        elements, tags, parents, ids, classes = (
            self._elements,
            self._tags,
            self._parents,
            self._ids,
            self._classes,
        )
        first_pieces, closings, pieces, owners = (
            self._first_pieces,
            self._closings,
            self._pieces,
            self._owners,
        )
        singled_out, suspect_ids = self._singled_out, self._visibility.suspect_ids
        traits_of = {"": _PLAIN}
        current = holder = DOCUMENT  # the open element, and the nearest one that is not inline
        kind: Kind = "paragraph"
        outer: list[tuple[int, Kind]] = []
        whole = 0  # the open code block or data table, inside which nothing ends the block
        start = -1  # the open run's first piece

        walker = etree.iterwalk(root, events=("start", "end", "comment", "pi"))
        for event, element in walker:
            if event == "start":
                tag = element.tag
                node = len(tags)
                effect = _EFFECTS.get(tag, _CONTEXTUAL)
                keys = element.keys()
                names = element.get("class") or "" if "class" in keys else ""
                name = element.get("id") or "" if "id" in keys else ""
                elements.append(element)
                tags.append(tag)
                parents.append(current)
                ids.append(name)
                classes.append(names)
                current = node
                traits = traits_of.get(names)
                if traits is None:
                    traits = traits_of[names] = self._class_traits(names)
                if (
                    traits
                    or not _NOTABLE_ATTRIBUTES.isdisjoint(keys)
                    or tag == "noscript"
                    or name in suspect_ids
                    or (singled_out and element in singled_out)
                ):
                    effect = self._inspect(node, keys, effect, traits, bool(whole or start >= 0))
                if effect == _CONTEXTUAL:  # a button or a custom element is inline only amid text
                    effect = _INLINE if whole or start >= 0 or (element.tail or "").strip() else _BLOCK

                if effect == _BLOCK:
                    if whole:
                        self._separate(tag, node)
                    else:
                        if start >= 0:
                            self._end_run(holder, start, kind)
                            start = -1
                        outer.append((holder, kind))
                        holder = node
                        kind = "caption" if traits & _CAPTION else vocabulary.KIND_OF_TAG.get(tag, kind)
                        if tag in vocabulary.CODE_TAGS:
                            whole, kind, start = node, "code", len(pieces)
                        elif tag == "table" and is_data_table(element):
                            whole, kind, start = node, "table", len(pieces)
                            self._data_tables.add(node)
                first_pieces.append(len(pieces))
                if effect <= _BLOCK:
                    text = element.text
                elif effect == _LINE_BREAK:
                    if start < 0:
                        continue
                    if not whole and _ends_with_break(pieces, start):
                        self._end_run(holder, start, kind)
                        start = -1
                        continue
                    text = BREAK
                elif effect == _IMAGE:
                    if start < 0:
                        start = len(pieces)
                    pieces.append("")
                    owners.append(node)
                    continue
                else:
                    walker.skip_subtree()
                    if effect == _SKIPPED:
                        continue
                    text = self._formula(node)
            else:
                if event == "end":
                    if current == holder:
                        if start >= 0:
                            self._end_run(holder, start, kind)
                            start = -1
                        whole = 0
                        holder, kind = outer.pop()
                    elif whole and tags[current] in vocabulary.BLOCK_TAGS:
                        self._separate(tags[current], current)
                    closings += (current, len(tags), len(pieces))
                    current = parents[current]
                    if current == DOCUMENT:
                        break
                text = element.tail
            if text:
                if start < 0:
                    if text.isspace():
                        continue
                    start = len(pieces)
                pieces.append(text)
                owners.append(current)
        if start >= 0:  # the root is inline
            self._end_run(len(parents) - parents[::-1].index(DOCUMENT) - 1, start, kind)

    def _end_run(self, holder: int, start: int, kind: Kind) -> None:
        pieces = self._pieces
        self._runs.append((holder, start, len(pieces), kind))
        if self._asides:
            for node, text in self._asides:
                self._runs.append((node, len(pieces), len(pieces) + 1, "paragraph"))
                pieces.append(text)
                self._owners.append(node)
            self._asides.clear()

    def _separate(self, tag: str, node: int) -> None:
        """A boundary inside a code block or a table, which must not glue words."""
        if self._pieces and self._pieces[-1] != BREAK and not self._pieces[-1].endswith("\n"):
            self._pieces.append(" " if tag in ("td", "th") else BREAK)
            self._owners.append(node)

    def _class_traits(self, names: str) -> int:
        traits = _PLAIN if self._visibility.suspect_classes.isdisjoint(names.split()) else _SUSPECT
        lowered = names.lower()
        if ("caption" in lowered or "credit" in lowered) and vocabulary.CAPTION_CLASS.search(names):
            traits |= _CAPTION
        if "material-" in names and vocabulary.ICON_FONT_CLASS.search(names):
            traits |= _ICON
        return traits

    def _inspect(self, node: int, keys: list[str], effect: int, traits: int, amid_text: bool) -> int:
        """Notes an element's rarer attributes, and returns its effect in their light."""
        element, tag = self._elements[node], self._tags[node]
        if "role" in keys:
            self._roles[node] = element.get("role", "").strip().lower()
        if "aria-modal" in keys and element.get("aria-modal") == "true":
            self._roles[node] = "dialog"
        if "itemprop" in keys:
            self._itemprops[node] = element.get("itemprop", "")
        if effect == _SKIPPED or traits & _ICON:
            return _SKIPPED
        suspect = bool(traits & _SUSPECT) or self._ids[node] in self._visibility.suspect_ids
        if code := self._visibility.why_hidden(element, tag, self._classes[node], suspect):
            self._hide(node, code)
            return _SKIPPED
        if element in self._set_apart and effect <= _CONTEXTUAL:
            if not amid_text or (effect == _BLOCK and not self._is_inside_whole(node)):
                return _BLOCK
            self._asides.append((node, _text_of(element)))
            return _SKIPPED
        return effect

    def _is_inside_whole(self, node: int) -> bool:
        outline = Outline(self._tags, self._parents, self._ids, self._classes)
        return any(
            step in self._data_tables or self._tags[step] == "pre" for step in outline.lineage(node)[:-1]
        )

    def _hide(self, node: int, code: Code) -> None:
        if text := fold(_text_of(self._elements[node])):
            self._hidden.append(Hidden(node, code, text))

    def _formula(self, node: int) -> str:
        element = self._elements[node]
        self._formulas[node] = element.get("display") == "block"
        for annotation in element.iter("annotation"):
            if "tex" in annotation.get("encoding", "").lower():
                return annotation.text or ""
        return element.get("alttext") or "".join(element.itertext())


def _ends_with_break(pieces: list[str], start: int) -> bool:
    for index in range(len(pieces) - 1, start - 1, -1):
        if not pieces[index].isspace():
            return pieces[index] == BREAK
    return False


def _text_of(element: _Element) -> str:
    if not len(element):
        return element.text or ""
    if next(element.iter("script", "style"), None) is None:
        return " ".join(element.itertext())
    return " ".join(element.xpath(".//text()[not(parent::script or parent::style)]"))
