"""What an element's class names suggest that it is, so that the walk inspects only those that matter."""

import re

from readability_loaders.extraction.kernels import WordFinder
from readability_loaders.extraction.page import vocabulary
from readability_loaders.extraction.page.css import typography
from readability_loaders.extraction.page.css.visibility import Visibility
from readability_loaders.extraction.page.markup import formulas, notes, pagination, symbols, tabs

BOX, SUSPECT, CAPTION, WIDGET, CODE, GUTTER, GUTTER_IN_CODE, MATH = (1 << bit for bit in range(8))
POPUP, NOTE, CLONE, TAB_ROW, TASK, EMOJI, LISTING, LINE, STYLED, PAGE_BREAK = (
    1 << bit for bit in range(8, 18)
)
_TRAITS = (
    (WIDGET, vocabulary.WIDGET_CLASSES),
    (BOX, vocabulary.BOX_CLASSES),
    (CODE, vocabulary.CODE_CLASSES),
    (GUTTER, vocabulary.GUTTER_CLASSES),
    (GUTTER_IN_CODE, vocabulary.GUTTER_CLASSES_IN_CODE),
    (MATH, formulas.CLASSES),
)
_TELLING_CLASSES = frozenset(name for _, names in _TRAITS for name in names)
_TRAITS_OF_CLASS = {
    name: sum(trait for trait, names in _TRAITS if name in names) for name in _TELLING_CLASSES
}
_TRAIT_PATTERNS = {
    **dict.fromkeys(("aption", "redit"), (CAPTION, vocabulary.CAPTION_CLASS)),
    "material-": (WIDGET, vocabulary.ICON_FONT_CLASS),
    **dict.fromkeys(("tip", "pop", "over", "card"), (POPUP, notes.POPUP_CLASS)),
    **dict.fromkeys(("note", "margin", "aside"), (NOTE, notes.NOTE_CLASS)),
    **dict.fromkeys(("clone", "duplicate"), (CLONE, vocabulary.CLONE_CLASS)),
    **dict.fromkeys(("tab", "pills"), (TAB_ROW, tabs.ROW_CLASS)),
    **dict.fromkeys(("task", "todo", "to-do", "check"), (TASK, symbols.TASK_CLASS)),
    "moji": (EMOJI, symbols.EMOJI_CLASS),
    **dict.fromkeys(("code", "terminal", "console", "listing"), (LISTING, vocabulary.LISTING_CLASS)),
    "break": (PAGE_BREAK, pagination.BREAK_CLASS),
    "line": (LINE, vocabulary.LINE_CLASS),
}
"""Each pattern is filed under a word that it needs, so that most class names are never searched."""
_TRAIT_SEARCHES = {
    word: (trait, re.compile(pattern.pattern).search, bool(pattern.flags & re.I))
    for word, (trait, pattern) in _TRAIT_PATTERNS.items()
}
"""A search of lower-cased names is much faster than one that ignores case."""
_TRAIT_WORDS = WordFinder([*_TRAIT_PATTERNS])


class ClassTraits:
    """Reads `class` attributes on one page, whose stylesheet gives some names a meaning."""

    def __init__(self, visibility: Visibility, class_styles: dict[str, int]) -> None:
        self._visibility = visibility
        self._type_styles = typography.CLASSES | class_styles
        self._telling_classes = _TELLING_CLASSES.union(self._visibility.suspect_classes, self._type_styles)
        self._is_tested_as_attribute = "class" in visibility.stylesheet.attributes
        """Whether the page has a rule such as `[class^=ad-] {display: none}`."""
        self.emphasis: dict[str, int] = {}
        """The emphasis that each value of a `class` attribute sets, as the bits in `typography`."""

    def of(self, classes: str) -> int:
        """The traits of a `class` attribute, as bits. Zero if its element needs no inspection."""
        names = classes.split()
        traits = 0
        if not self._telling_classes.isdisjoint(names):
            names = [*self._telling_classes.intersection(names)]
            traits, style = SUSPECT * self._visibility.may_hide(names), 0
            for name in names:
                traits |= _TRAITS_OF_CLASS.get(name, 0)
                style |= self._type_styles.get(name, 0)
            if style:
                self.emphasis[classes] = style
                traits |= STYLED if style & (typography.STRUCK | typography.LINES_SHOW) else 0
        if self._is_tested_as_attribute:
            traits |= SUSPECT * self._visibility.stylesheet.may_hide_by_attribute("class", classes)
        lowered = classes.lower()
        words = _TRAIT_WORDS.find(lowered)
        for word in set(words) if len(words) > 1 else words:
            trait, search, ignores_case = _TRAIT_SEARCHES[word]
            if not traits & trait and search(lowered if ignores_case else classes):
                traits |= trait
        return traits
