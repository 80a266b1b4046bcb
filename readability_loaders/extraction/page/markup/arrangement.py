"""Records an element's emphasis and list type, and queues content that is shown out of source order."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import Literal

from lxml.etree import _Element

from readability_loaders.extraction.page import vocabulary
from readability_loaders.extraction.page.arrays import Kind
from readability_loaders.extraction.page.css import typography
from readability_loaders.extraction.page.css.visibility import Visibility
from readability_loaders.extraction.page.markup import symbols, tabs
from readability_loaders.extraction.page.markup.composition import Composition, content_of
from readability_loaders.extraction.page.traits import EMOJI, STYLED, TAB_ROW, ClassTraits
from readability_loaders.extraction.page.word_gaps import TextFixes

PendingAction = Literal["", "icon", "inline", "label", "lines", "note", "panel", "tab", "task", "unslotted"]
"""What the walk must do when it reaches an element, as decided at an earlier one."""


class Arranger:
    """Serves one walk. `kinds` and `roles` map nodes to values, and grow as the walk goes on."""

    def __init__(
        self,
        visibility: Visibility,
        type_rules: typography.Typography,
        classes: ClassTraits,
        composition: Composition,
        fixes: TextFixes,
        kinds: Mapping[int, Kind],
        roles: Mapping[int, str],
    ) -> None:
        self._visibility, self._classes, self._composition = visibility, classes, composition
        self._fixes, self._kinds, self._roles = fixes, kinds, roles
        self._type_rules = type_rules
        self._type_style = cache(typography.type_style)
        self._panels: dict[_Element, _Element] = {}
        self._labels: dict[_Element, _Element] = {}
        self._cell_labels: dict[_Element, str] = {}
        self.pending: dict[_Element, PendingAction] = {}
        self.emphasis: dict[int, int] = {}
        self.list_types: dict[int, str] = {}

    def assign(self, elements: Iterable[_Element], action: PendingAction) -> None:
        for element in elements:
            self.pending[element] = action
            self._visibility.singled_out.add(element)

    def precede_with_label(self, panel: _Element, parent: int) -> None:
        del self.pending[panel]
        self._composition.insert(parent, [self._labels[panel], panel], panel)

    def move_label(self, tab: _Element) -> None:
        panel, composition = self._panels[tab], self._composition
        label = composition.make("p", composition.moved(content_of(tabs.label_of(tab))), tab)
        self._labels[panel] = label
        self.assign([label], "label")
        self.assign([panel], "panel")

    def note_task(
        self,
        element: _Element,
        node: int,
        tag: str,
        within: Kind | None,
        holder: int,
        action: PendingAction,
    ) -> None:
        if within == "code" or (within == "table" and tag != "li"):  # a cell's checkbox is read as an icon
            return
        if tag in ("ul", "ol"):
            self.assign(symbols.marked_tasks(element), "task")
        elif mark := symbols.task_state(element) or (symbols.TO_DO if action == "task" else ""):
            self._fixes.tasks.append((node, node if tag == "li" else holder, mark))

    def compose(
        self,
        element: _Element,
        node: int,
        tag: str,
        inline_style: str,
        traits: int,
        within: Kind | None,
        action: PendingAction,
    ) -> None:
        """Records the element's emphasis, and queues its content if that differs from the source's."""
        kind = self._kinds.get(node) or within
        if kind == "code":
            return
        own = self._type_style(inline_style) if inline_style else 0
        if own & typography.EMPHASIS:
            self.emphasis[node] = own
        style = own | (self._classes.emphasis[element.get("class", "")] if traits & STYLED else 0)
        if style & typography.STRUCK or tag in vocabulary.STRUCK_TAGS:
            self._fixes.struck.append(node)
        if tag == "ol" or (tag == "ul" and inline_style):
            self._note_list_type(element, node)
        if tag == "slot":
            self._composition.fill_slot(node, element)
        elif action == "icon":
            self._composition.replace(node, [self._cell_labels[element]])
        elif self._kinds.get(node) == "table":
            self._composition.order_sections(node, element)
            self._label_icons(element)
        elif traits & EMOJI and not len(element) and not element.text:
            self._composition.replace(node, [symbols.emoji_of(dict(element.items()))])
        elif (style & typography.LINES_SHOW or action == "lines") and not own & typography.LINES_FOLD:
            self._keep_lines(element, node, tag)
        if (traits & TAB_ROW or self._roles.get(node) == "tablist") and kind != "table":
            panels = {
                tab: panel
                for tab, panel in tabs.panels_of(element).items()
                if panel not in self._visibility.tab_panels
            }
            self._panels |= panels
            self._visibility.tab_panels.update(panels.values())
            self.assign(panels, "tab")

    def _note_list_type(self, element: _Element, node: int) -> None:
        first = next(element.iterchildren("li"), element)
        for part in (first, element):
            mark = (
                typography.list_type(part.get("style", ""))
                or self._type_rules.list_type(part)
                or part.get("type", "")
                or typography.list_type(part.get("class", ""))
            )
            if mark:
                self.list_types.update({node: mark} if mark in ("a", "A", "i", "I") else {})
                return

    def _label_icons(self, table: _Element) -> None:
        cells = table.iter("td") if table.tag == "table" else table.iterfind(".//*[@role='cell']")
        for cell in cells:
            if not (cell.text or "").strip() and (label := symbols.icon_label(cell)):
                self._cell_labels[cell] = label
                self.assign([cell], "icon")

    def _keep_lines(self, element: _Element, node: int, tag: str) -> None:
        if tag in ("html", "body", "table", "ul", "ol"):
            return
        self.assign([child for child in element.iterchildren("*") if child not in self.pending], "lines")
        texts = [item for item in content_of(element) if isinstance(item, str)]
        if any("\n" in text for text in texts):
            self._composition.break_lines(node, element)
