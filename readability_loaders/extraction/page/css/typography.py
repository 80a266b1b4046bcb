"""Reads emphasis, visible line ends and the numbering of lists from CSS."""

import re
from collections.abc import Iterator, Sequence

from lxml.etree import _Element

from readability_loaders.extraction.kernels import ValueFinder
from readability_loaders.extraction.page.css.matching import keys_of, names_of, specificity, split_list
from readability_loaders.extraction.page.css.rules import Css, Rule

BOLD, NOT_BOLD, ITALIC, NOT_ITALIC, STRUCK, LINES_SHOW, LINES_FOLD = (1 << bit for bit in range(7))
EMPHASIS = BOLD | NOT_BOLD | ITALIC | NOT_ITALIC | STRUCK

_DECLARATION = re.compile(
    r"(?<![\w-])(?:font(?:-weight|-style)?|text-decoration(?:-line)?|white-space(?:-collapse)?)\s*:[^;]*"
)
_VALUES = (
    (BOLD, re.compile(r"font(?:-weight)?\s*:(?:[^;]*\s)?(?:bold|bolder|[6-9]00)(?![\w%])")),
    (NOT_BOLD, re.compile(r"font-weight\s*:\s*(?:normal|[1-4]00)")),
    (ITALIC, re.compile(r"font(?:-style)?\s*:(?:[^;]*\s)?(?:italic|oblique)")),
    (NOT_ITALIC, re.compile(r"font-style\s*:\s*normal")),
    (STRUCK, re.compile(r"text.*line-through")),
    (LINES_SHOW, re.compile(r"white.*:\s*(?:pre|break-spaces)")),
    (LINES_FOLD, re.compile(r"white.*:\s*(?:normal|nowrap)")),
)
CLASSES = {
    **dict.fromkeys("bold font-bold font-semibold fw-bold font-weight-bold text-bold".split(), BOLD),
    **dict.fromkeys("italic italics fst-italic font-italic text-italic".split(), ITALIC),
    **dict.fromkeys(
        """line-through strike strikethrough strike-through strikeout struck text-decoration-line-through
        text-strike a-text-strike old-price price-old was-price price-was price--compare""".split(),
        STRUCK,
    ),
    **dict.fromkeys(
        """whitespace-pre whitespace-pre-wrap whitespace-pre-line whitespace-break-spaces pre-wrap pre-line
        text-pre-wrap text-pre-line white-space-pre-line white-space-pre-wrap ws-pre-line ws-pre-wrap
        u-pre-line u-pre-wrap tw-whitespace-pre-line tw-whitespace-pre-wrap sm:whitespace-pre-line
        md:whitespace-pre-line lg:whitespace-pre-line preline prewrap""".split(),
        LINES_SHOW,
    ),
}
"""Well-known classes, whose rules are usually in a linked sheet that is not read."""

_LIST_STYLE = re.compile(r"(lower|upper)[-_]?(alpha|latin|roman)|(?<=[:\s])decimal")
_HINT = ValueFinder(
    r": ?(?:bold|[6-9]00(?![\w%])|italic|line-through|pre\b|break-spaces|lower-|upper-)",
    "bol 600 700 800 900 ita lin pre bre low upp".split(),
)
_LONE_CLASS = re.compile(r"(?:^|,)\s*(?:span|div|p)?\.([\w-]+)\s*(?=,|$)")
_OF_NO_PROSE = re.compile(r"::|:before|:after|(?<![\w.#-])(?:pre|code|kbd|samp|textarea|option)(?![\w-])")
_MOST_LIST_RULES = 20
_MOST_RULES_A_KEY = 12


class Typography:
    """What one page's `<style>` elements say about its text."""

    def __init__(self, css: Css) -> None:
        self._css = css
        self.class_styles: dict[str, int] = {}
        """For each class that is a whole selector, what its rules set, as bits such as `BOLD`."""
        self._list_rules: list[tuple[Rule, str]] = []
        self._line_rules: dict[str, list[Rule]] = {}
        for rule in css.rules(_HINT):
            is_read = css.is_short or css.has_layers
            if css.is_outermost(rule) or (is_read and css.on_every_screen(rule) == rule.selector):
                self._add(rule)

    def _add(self, rule: Rule) -> None:
        if "list-style" in rule.declarations and (mark := list_type(rule.declarations)):
            self._list_rules += [(rule._replace(selector=one), mark) for one in split_list(rule.selector)]
        is_global = self._css.scope(rule) is None
        for name in _LONE_CLASS.findall(rule.selector) if is_global else ():
            self.class_styles[name] = self.class_styles.get(name, 0) | type_style(rule.declarations)
        if "white-space" in rule.declarations and type_style(rule.declarations) & LINES_SHOW:
            for selector in split_list(rule.selector):
                if not (_OF_NO_PROSE.search(selector) or (is_global and _LONE_CLASS.match(selector))):
                    for key in (keys_of(selector) or [()])[-1]:
                        self._line_rules.setdefault(key, []).append(rule._replace(selector=selector))

    def list_type(self, element: _Element) -> str:
        """The numbering that rules give a list, as a value of `<ol type>`. Empty if they give none."""
        ranked = [
            (specificity(rule.selector), rule.position, mark)
            for rule, mark in self._list_rules[:_MOST_LIST_RULES]
            if self._css.matches(rule, element)
        ]
        return max(ranked)[2] if ranked else ""

    def showing_line_ends(self, roots: Sequence[_Element]) -> Iterator[_Element]:
        """The elements whose line ends show by a rule that `class_styles` lacks, such as `.address p`."""
        seen: set[_Element] = set()
        for root in roots if self._line_rules else ():
            for element in _with_line_ends(root):
                while element is not None and element not in seen:  # `white-space` is inherited
                    seen.add(element)
                    if self._shows_line_ends(element):
                        yield element
                    element = element.getparent()

    def _shows_line_ends(self, element: _Element) -> bool:
        keys = [*names_of(element), str(element.tag), "*", *["[" + name for name in element.attrib]]
        rules = [rule for key in keys for rule in self._line_rules.get(key, [])[:_MOST_RULES_A_KEY]]
        return any(self._css.matches(rule, element) for rule in rules)


def _with_line_ends(root: _Element) -> Iterator[_Element | None]:
    """The elements whose own text has a line end after a word."""
    for element in root.iter("*"):
        if element.tag not in ("script", "style") and "\n" in (element.text or "").lstrip():
            yield element
        if "\n" in (element.tail or "").lstrip():
            yield element.getparent()


def type_style(declarations: str) -> int:
    """What the declarations set, as bits such as `BOLD` and `LINES_SHOW`."""
    style = 0
    for declaration in _DECLARATION.findall(declarations.lower()):
        style |= sum(bit for bit, value in _VALUES if value.match(declaration))
    return style


def list_type(css: str) -> str:
    """The numbering that declarations or class names give a list: "1", "a", "A", "i", "I", or empty."""
    if not (found := _LIST_STYLE.search(css.lower())):
        return ""
    mark = "1" if not found[1] else "i" if found[2] == "roman" else "a"
    return mark.upper() if found[1] == "upper" else mark
