"""Decides what an element does to the text around it, for the few that the walk cannot tell by their tag."""

from collections.abc import Collection, Sequence

from lxml import etree
from lxml.etree import _Element

from readability_loaders.page import code, formulas, visibility, vocabulary
from readability_loaders.page.model import Hidden, Kind
from readability_loaders.page.seams import Seams
from readability_loaders.page.tables import CELL_ROLES, is_aria_table, is_data_table
from readability_loaders.page.text import fold

# Those from LINE_BREAK on are not entered. A CONTEXTUAL element is inline amid text, and otherwise a block.
INLINE, BLOCK, CONTEXTUAL, LINE_BREAK, IMAGE, SKIPPED, FORMULA, NO_ELEMENT = range(8)
EFFECTS: dict[object, int] = {
    **dict.fromkeys(vocabulary.INLINE_TAGS | vocabulary.EMPTY_TAGS | {"input"}, INLINE),
    **dict.fromkeys(vocabulary.BLOCK_TAGS, BLOCK),
    **dict.fromkeys(vocabulary.SKIPPED_TAGS, SKIPPED),
    **dict.fromkeys((etree.Comment, etree.ProcessingInstruction, etree.Entity), NO_ELEMENT),
    "br": LINE_BREAK,
    "img": IMAGE,
}
_INSPECTED_TAGS = {"code", "dialog", "noscript", "script", "sup", "table", "template", *vocabulary.CODE_TAGS}
NOTABLE_TAGS = frozenset(_INSPECTED_TAGS | vocabulary.CONTROL_TAGS | formulas.TAGS)
_NOTED_ATTRIBUTES = frozenset(("role", "itemprop", "aria-modal"))
NOTABLE_ATTRIBUTES = visibility.ATTRIBUTES | _NOTED_ATTRIBUTES

# What an element's classes say, as bits.
BOX, _SUSPECT, _CAPTION, _WIDGET, _CODE, _GUTTER, _GUTTER_IN_CODE, _FORMULA = (1 << bit for bit in range(8))
_TRAITS = (
    (_WIDGET, vocabulary.WIDGET_CLASSES),
    (BOX, vocabulary.BOX_CLASSES),
    (_CODE, vocabulary.CODE_CLASSES),
    (_GUTTER, vocabulary.GUTTER_CLASSES),
    (_GUTTER_IN_CODE, vocabulary.GUTTER_CLASSES_IN_CODE),
    (_FORMULA, formulas.CLASSES),
)
_TELLING_CLASSES = frozenset(name for _, names in _TRAITS for name in names)


class Inspector:
    """Follows one walk, and keeps what it learns on the way."""

    def __init__(
        self, roots: Sequence[_Element], set_apart: Collection[_Element], revealed: Collection[_Element]
    ) -> None:
        self._visibility = visibility.Visibility(roots, revealed)
        self._telling_classes = _TELLING_CLASSES | self._visibility.suspect_classes
        self._set_apart = set_apart
        self._gutters: set[_Element] = set()
        self.suspect_ids = self._visibility.suspect_ids
        self.singled_out = self._visibility.singled_out
        """Elements to inspect whatever their markup."""
        self.singled_out.update(set_apart)
        self.seams = Seams()
        self.set_apart: set[int] = set()
        self.roles: dict[int, str] = {}
        self.itemprops: dict[int, str] = {}
        self.kinds: dict[int, Kind] = {}
        """Of the blocks whose tag does not tell."""
        self.formulas: dict[int, formulas.Formula] = {}
        self.hidden: list[Hidden] = []
        self.asides: list[tuple[int, str]] = []
        """Text set apart from the open block, which becomes blocks after it."""
        self.typesets_math = False

    def traits(self, classes: str) -> int:
        """Zero for classes that call for no inspection."""
        names = classes.split()
        traits = 0
        if not self._telling_classes.isdisjoint(names):
            traits = sum([trait for trait, telling in _TRAITS if not telling.isdisjoint(names)])
            traits |= 0 if self._visibility.suspect_classes.isdisjoint(names) else _SUSPECT
        if ("aption" in classes or "redit" in classes) and vocabulary.CAPTION_CLASS.search(classes):
            traits |= _CAPTION
        if "material-" in classes and vocabulary.ICON_FONT_CLASS.search(classes):
            traits |= _WIDGET
        return traits

    def effect(
        self, element: _Element, node: int, tag: str, keys: list[str], traits: int, within: Kind | None
    ) -> int:
        """`within` is the kind of the block that is open, if one is."""
        effect = EFFECTS.get(tag, CONTEXTUAL)
        if within and tag in vocabulary.CONTROL_TAGS:
            self.seams.controls.append(node)
        if effect == SKIPPED and (effect := self._effect_of_skipped(element, node, tag)) != BLOCK:
            return effect
        if not _NOTED_ATTRIBUTES.isdisjoint(keys):
            self._note_attributes(element, node, keys)
        if (traits or within == "code") and self._is_furniture(element, tag, traits, within):
            return SKIPPED
        suspect = bool(traits & _SUSPECT) or ("id" in keys and element.get("id") in self.suspect_ids)
        if reason := self._visibility.why_hidden(element, tag, keys, suspect):
            if text := fold(text_of(element)):
                self.hidden.append(Hidden(node, reason, text))
            return SKIPPED
        if element in self._set_apart and effect != LINE_BREAK:
            effect = self._effect_of_set_apart(element, node, within, effect)
            if effect == SKIPPED:
                return effect
        may_be_formula = (traits & _FORMULA or tag in formulas.TAGS) and within != "code"
        if may_be_formula and self._is_formula(element, node):
            return FORMULA
        if traits or tag in _INSPECTED_TAGS or "style" in keys or "role" in keys:
            return self._effect_of_shown(element, node, tag, traits, within, effect)
        return effect

    def _effect_of_set_apart(self, element: _Element, node: int, within: Kind | None, effect: int) -> int:
        self.set_apart.add(node)
        if effect == IMAGE:
            return SKIPPED
        if within in ("code", "table") or (within and effect != BLOCK):
            self.asides.append((node, fold(text_of(element))))
            return SKIPPED
        return BLOCK

    def _note_attributes(self, element: _Element, node: int, keys: list[str]) -> None:
        if "role" in keys:
            self.roles[node] = element.get("role", "").strip().lower()
        if "aria-modal" in keys and element.get("aria-modal") == "true":
            self.roles[node] = "dialog"
        if "itemprop" in keys:
            self.itemprops[node] = element.get("itemprop", "")

    def _effect_of_skipped(self, element: _Element, node: int, tag: str) -> int:
        if tag == "script":
            self.typesets_math = self.typesets_math or formulas.loads_typesetter(element)
            return FORMULA if formulas.is_tex_script(element) and self._is_formula(element, node) else SKIPPED
        if tag == "template":
            return BLOCK if element.get("shadowrootmode") else SKIPPED
        # A browser ends an unclosed <svg> at the first block, where lxml lets it swallow the page.
        is_unclosed = tag == "svg" and len(element) and element[-1].tag in vocabulary.BLOCK_TAGS
        return BLOCK if is_unclosed else SKIPPED

    def _is_furniture(self, element: _Element, tag: str, traits: int, within: Kind | None) -> bool:
        """Icons, line numbers and the buttons in code."""
        if traits & _WIDGET:
            return True
        if within != "code":
            return bool(traits & _GUTTER) and code.is_only_numbers(element)
        if tag == "button" or element in self._gutters:
            return True
        is_marked = traits & _GUTTER_IN_CODE or "user-select" in element.get("style", "")
        return bool(is_marked and any(map(str.strip, element.itertext()))) and code.is_only_numbers(element)

    def _is_formula(self, element: _Element, node: int) -> bool:
        formula = formulas.read_formula(element, element.get("class", "").split())
        if formula:
            self.formulas[node] = formula
        return formula is not None

    def _effect_of_shown(
        self, element: _Element, node: int, tag: str, traits: int, within: Kind | None, effect: int
    ) -> int:
        style, role = element.get("style", ""), self.roles.get(node)
        if tag == "sup":
            self.seams.superscripts.append(node)
        elif effect != BLOCK and (traits & BOX or (style and vocabulary.BOX_STYLE.search(style))):
            self.seams.boxes.add(node)
        if tag == "table" and within != "table" and (gutters := code.gutter_cells(element)):
            self._gutters.update(gutters)
            self.singled_out.update(gutters)
            traits |= _CODE
        if within == "code" or within == "table":
            return BLOCK if role == "row" or role in CELL_ROLES else effect
        is_block = effect == BLOCK
        is_marked_as_code = is_block and (traits & _CODE or code.is_styled_as_code(style))
        is_code_block = tag == "code" and not within and code.is_code_block(element)
        if tag in vocabulary.CODE_TAGS or is_marked_as_code or is_code_block:
            self.kinds[node] = "code"
        elif (
            is_data_table(element) if tag == "table" else role in ("table", "grid") and is_aria_table(element)
        ):
            self.kinds[node] = "table"
        elif role == "heading" and not within and effect <= CONTEXTUAL:
            self.kinds[node] = "heading"
        elif traits & _CAPTION and (is_block or (effect == CONTEXTUAL and not within)):
            self.kinds[node] = "caption"
        return BLOCK if node in self.kinds else effect


def text_of(element: _Element) -> str:
    if not len(element):
        return element.text or ""
    if next(element.iter("script", "style"), None) is None:
        return " ".join(element.itertext())
    return " ".join(element.xpath(".//text()[not(parent::script or parent::style)]", smart_strings=False))
