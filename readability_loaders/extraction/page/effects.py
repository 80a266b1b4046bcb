"""Decides what an element does to the text around it, for the few that the walk cannot tell by their tag."""

from collections.abc import Collection, Mapping, Sequence

from lxml import etree
from lxml.etree import _Element

from readability_loaders.extraction.page import vocabulary
from readability_loaders.extraction.page.arrays import Hidden, Kind
from readability_loaders.extraction.page.css import visibility
from readability_loaders.extraction.page.markup import code, formulas, notes, symbols
from readability_loaders.extraction.page.markup.arrangement import Arranger, Duty
from readability_loaders.extraction.page.markup.composition import Composition, shadow_roots
from readability_loaders.extraction.page.markup.tables import (
    CELL_ROLES,
    is_aria_table,
    is_data_table,
    written_lines,
)
from readability_loaders.extraction.page.text import fold
from readability_loaders.extraction.page.traits import (
    BOX,
    CAPTION,
    CLONE,
    CODE,
    GUTTER,
    GUTTER_IN_CODE,
    LINE,
    LISTING,
    MATH,
    NOTE,
    POPUP,
    SUSPECT,
    TASK,
    WIDGET,
    ClassTraits,
)
from readability_loaders.extraction.page.word_gaps import Seams
from readability_loaders.reasons import Code

# Those from LINE_BREAK on are not entered. A CONTEXTUAL element is inline amid text, and otherwise a block.
INLINE, BLOCK, CONTEXTUAL, LINE_BREAK, IMAGE, SKIPPED, FORMULA, NO_ELEMENT = range(8)
EFFECTS: dict[object, int] = {
    **dict.fromkeys(vocabulary.INLINE_TAGS | vocabulary.EMPTY_TAGS | {"input"}, INLINE),
    **dict.fromkeys(vocabulary.BLOCK_TAGS, BLOCK),
    **dict.fromkeys(vocabulary.SKIPPED_TAGS, SKIPPED),
    **dict.fromkeys((etree.Comment, etree.ProcessingInstruction, etree.Entity, None), NO_ELEMENT),
    "br": LINE_BREAK,
    "img": IMAGE,
}
_INSPECTED_TAGS = {
    *("code", "dialog", "input", "noscript", "ol", "script", "slot", "sup", "table", "template"),
    "title",
    *vocabulary.CODE_TAGS,
    *vocabulary.STRUCK_TAGS,
}
NOTABLE_TAGS = frozenset(_INSPECTED_TAGS | vocabulary.CONTROL_TAGS | formulas.TAGS)
_NOTED_ATTRIBUTES = frozenset(("role", "itemprop", "aria-modal"))

_PROSE_KINDS = frozenset(("paragraph", "list_item", "quote", "definition", "caption"))


class Inspector:
    """Follows one walk, and keeps what it learns on the way."""

    def __init__(
        self,
        roots: Sequence[_Element],
        frames: Mapping[_Element, _Element],
        set_apart: Collection[_Element],
        revealed: Collection[_Element],
    ) -> None:
        roots = [*roots, *frames.values()]
        # Each search goes through the whole tree.
        found = [element for root in roots for element in root.iter("style", "template")]
        styles = [element for element in found if element.tag == "style"]
        templates = [element for element in found if element.tag == "template"]
        self._visibility = visibility.Visibility(roots, styles, templates, revealed)
        self._revealed = revealed
        self.notable_attributes = visibility.ATTRIBUTES | _NOTED_ATTRIBUTES | symbols.TASK_ATTRIBUTES
        self.notable_attributes |= self._visibility.suspect_attributes
        self._set_apart = set_apart
        self._gutters: set[_Element] = set()
        self.suspect_ids = self._visibility.suspect_ids
        self.singled_out = self._visibility.singled_out
        """Elements to inspect whatever their markup."""
        self.composition = Composition(frames)
        self._shadow_roots = shadow_roots(templates)
        self.singled_out.update(set_apart, frames, self._shadow_roots)
        self._listings: dict[int, bool] = {}
        self.seams = Seams()
        self.set_apart: set[int] = set()
        self.roles: dict[int, str] = {}
        self.itemprops: dict[int, str] = {}
        self.kinds: dict[int, Kind] = {}
        """Of the blocks whose tag does not tell."""
        self.formulas: dict[int, formulas.Formula] = {}
        self.fallback_images: dict[int, list[str]] = {}
        self.hidden: list[Hidden] = []
        self.asides: list[tuple[int, str]] = []
        """Text set apart from the open block, which becomes blocks after it."""
        self.typesets_math = False
        self.classes = ClassTraits(self._visibility)
        self.arranger = Arranger(
            self._visibility, self.classes, self.composition, self.seams, self.kinds, self.roles
        )
        self._duties = self.arranger.duties

    def effect(
        self,
        element: _Element,
        node: int,
        tag: str,
        keys: dict[str, str],
        traits: int,
        within: Kind | None,
        parent: int,
        holder: int,
    ) -> int:
        """`within` is the kind of the open block, if any; `holder` is the nearest node that is not inline."""
        effect = EFFECTS.get(tag, CONTEXTUAL)
        if tag == "noscript":
            self.fallback_images[node] = [image.get("src", "") for image in element.iter("img")]
        duty: Duty = self._duties.get(element, "") if self._duties else ""
        if duty and (settled := self._effect_of_duty(duty, element, node, within, parent)) is not None:
            return settled
        if within and tag in vocabulary.CONTROL_TAGS:
            self.seams.controls.append(node)
        if tag == "iframe" and element in self.composition.frames:
            if not self._visibility.why_hidden(element, tag, keys, True) and element not in self._set_apart:
                self.composition.open_frame(parent, element)
            return SKIPPED
        if effect == SKIPPED and (effect := self._effect_of_skipped(element, node, tag, keys)) > BLOCK:
            return effect
        self._note_attributes(node, keys)
        if (traits or within == "code") and self._is_decoration(element, tag, traits, within):
            return SKIPPED
        suspect = bool(traits & SUSPECT) or keys.get("id") in self.suspect_ids
        reason = self._visibility.why_hidden(element, tag, keys, suspect)
        if not reason and (traits & (POPUP | CLONE) or "role" in keys) and element not in self._revealed:
            is_tip = within and within != "code" and (traits & POPUP or self.roles.get(node) == "tooltip")
            is_tip = is_tip and not traits & NOTE and notes.is_popup(element)
            if is_tip or (traits & CLONE and within != "code"):
                reason = Code.HIDDEN_CLASS
        if reason:
            if text := fold(text_of(element)):
                self.hidden.append(Hidden(node, reason, text))
            return SKIPPED
        if element in self._set_apart and effect != LINE_BREAK:
            effect = self._effect_of_set_apart(element, node, within, effect)
            if effect == SKIPPED:
                return effect
        may_be_formula = (traits & MATH or tag in formulas.TAGS) and within != "code"
        if may_be_formula and self._is_formula(element, node):
            return FORMULA
        if duty == "tab":
            self.arranger.move_label(element)
            return SKIPPED
        is_note = (traits & NOTE or self.roles.get(node) in notes.NOTE_ROLES) and duty != "note"
        if is_note and within in _PROSE_KINDS and holder and node not in self.set_apart:
            if notes.is_toggle(element):
                return SKIPPED
            if notes.is_sidenote(element):
                self.arranger.assign([element], "note")
                self.composition.append(holder, element)
                return SKIPPED
        if traits & TASK or tag == "input" or duty == "task" or not symbols.TASK_ATTRIBUTES.isdisjoint(keys):
            self.arranger.note_task(element, node, tag, within, parent, holder, duty)
        if duty == "note":
            self.kinds[node], effect = "paragraph", BLOCK
        elif duty == "inline":
            self.seams.cells += [node] * (effect == BLOCK)
            effect = INLINE if effect <= CONTEXTUAL else effect
        elif traits or tag in _INSPECTED_TAGS or "style" in keys or "role" in keys:
            effect = self._effect_of_shown(
                element, node, tag, keys.get("style", ""), traits, within, effect, parent
            )
        if effect <= CONTEXTUAL and (
            traits or duty or tag in _INSPECTED_TAGS or "style" in keys or "role" in keys
        ):
            self.arranger.compose(element, node, tag, keys.get("style", ""), traits, within, duty)
        if self._shadow_roots and element in self._shadow_roots:
            rest = self.composition.open_shadow_root(node, element, self._shadow_roots[element])
            self.arranger.assign([rest], "unslotted")
        return effect

    def _effect_of_duty(
        self, duty: Duty, element: _Element, node: int, within: Kind | None, parent: int
    ) -> int | None:
        """None if the element is to be inspected as any other."""
        if duty == "panel":
            self.arranger.precede_with_label(element, parent)
            return NO_ELEMENT
        if duty == "label":
            self.composition.replace(node, self.composition.made[element])
            self.kinds.update({} if within in ("code", "table") else {node: "term"})
            return BLOCK
        if duty == "unslotted":
            items = self.composition.unslotted(element)
            if text := fold(" ".join(item if isinstance(item, str) else text_of(item) for item in items)):
                self.hidden.append(Hidden(node, Code.PLACEHOLDER, text))
            return SKIPPED
        return None

    def _effect_of_set_apart(self, element: _Element, node: int, within: Kind | None, effect: int) -> int:
        self.set_apart.add(node)
        if effect == IMAGE:
            return SKIPPED
        if within in ("code", "table") or (within and effect != BLOCK):
            self.asides.append((node, fold(text_of(element))))
            return SKIPPED
        return BLOCK

    def _note_attributes(self, node: int, keys: dict[str, str]) -> None:
        if "role" in keys:
            self.roles[node] = keys["role"].strip().lower()
        if keys.get("aria-modal") == "true":
            self.roles[node] = "dialog"
        if "itemprop" in keys:
            self.itemprops[node] = keys["itemprop"]

    def _effect_of_skipped(self, element: _Element, node: int, tag: str, keys: dict[str, str]) -> int:
        if tag == "script":
            self.typesets_math = self.typesets_math or formulas.loads_typesetter(keys)
            is_tex = keys.get("type", "").startswith(formulas.TEX_TYPE)
            return FORMULA if is_tex and self._is_formula(element, node) else SKIPPED
        if tag == "template":
            return INLINE if self._shadow_roots.get(element.getparent()) is element else SKIPPED  # type: ignore[arg-type]
        # A browser ends an unclosed <svg> at the first block, where lxml lets it swallow the page.
        is_unclosed = tag == "svg" and len(element) and element[-1].tag in vocabulary.BLOCK_TAGS
        return BLOCK if is_unclosed else SKIPPED

    def _is_decoration(self, element: _Element, tag: str, traits: int, within: Kind | None) -> bool:
        """Icons, line numbers and the buttons in code."""
        if traits & WIDGET:
            return True
        if within != "code":
            return bool(traits & GUTTER) and code.is_only_numbers(element)
        if tag == "button" or element in self._gutters:
            return True
        is_marked = traits & GUTTER_IN_CODE or "user-select" in element.get("style", "")
        return bool(is_marked and any(map(str.strip, element.itertext()))) and code.is_only_numbers(element)

    def _is_formula(self, element: _Element, node: int) -> bool:
        formula = formulas.read_formula(element, element.get("class", "").split())
        if formula:
            is_inline = self._duties.get(element) == "inline"
            self.formulas[node] = formula._replace(display=False) if is_inline else formula
        return formula is not None

    def _effect_of_shown(
        self,
        element: _Element,
        node: int,
        tag: str,
        style: str,
        traits: int,
        within: Kind | None,
        effect: int,
        parent: int,
    ) -> int:
        role = self.roles.get(node)
        if tag == "sup":
            self.seams.superscripts.append(node)
        elif effect != BLOCK and (traits & BOX or (style and vocabulary.BOX_STYLE.search(style))):
            self.seams.boxes.add(node)
        if tag == "table" and within != "table" and (gutters := code.gutter_cells(element)):
            self._gutters.update(gutters)
            self.singled_out.update(gutters)
            traits |= CODE
        if within == "code" or within == "table":
            return BLOCK if role == "row" or role in CELL_ROLES else effect
        is_block = effect == BLOCK
        is_marked_as_code = is_block and (
            traits & CODE
            or code.is_styled_as_code(style)
            or ((traits & LISTING or code.is_monospaced(style)) and code.is_listing(element))
            or (
                tag == "div"
                and (traits & LINE or parent in self._listings)
                and self._is_line(element, parent)
            )
        )
        is_code_block = tag == "code" and not within and code.is_code_block(element)
        if tag in vocabulary.CODE_TAGS or is_marked_as_code or is_code_block:
            self.kinds[node] = "code"
        elif tag == "table" and (lines := written_lines(element)):
            self._read_as_lines(element, node, lines)
        elif (
            is_data_table(element) if tag == "table" else role in ("table", "grid") and is_aria_table(element)
        ):
            self.kinds[node] = "table"
        elif role == "heading" and not within and effect <= CONTEXTUAL:
            self.kinds[node] = "heading"
        elif traits & CAPTION and (is_block or (effect == CONTEXTUAL and not within)):
            self.kinds[node] = "caption"
        return BLOCK if node in self.kinds else effect

    def _is_line(self, line: _Element, parent: int) -> bool:
        if parent not in self._listings:
            listing = line.getparent()
            self._listings[parent] = bool(parent) and listing is not None and code.is_listing(listing)
            self.seams.listings += [parent] * self._listings[parent]
        return self._listings[parent]

    def _read_as_lines(self, table: _Element, node: int, lines: str) -> None:
        """A signature is one line, and equations are one a row."""
        rows = () if lines == "signature" else ("tr", "tbody")
        self.arranger.assign([part for part in table.iterdescendants("*") if part.tag not in rows], "inline")
        self.seams.signatures += [node] * (lines == "signature")


def text_of(element: _Element) -> str:
    if not len(element):
        return element.text or ""
    if next(element.iter("script", "style"), None) is None:
        return " ".join(element.itertext())
    return " ".join(element.xpath(".//text()[not(parent::script or parent::style)]", smart_strings=False))
