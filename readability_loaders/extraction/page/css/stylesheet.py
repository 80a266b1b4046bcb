"""What a page's own CSS hides at every width and in every state."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import chain, islice

from lxml.etree import _Element

from readability_loaders.extraction.kernels import ValueFinder
from readability_loaders.extraction.page.css import concealment
from readability_loaders.extraction.page.css.animation import (
    ANIMATED_PROPERTIES,
    ANIMATING,
    Animations,
    begins_animation,
)
from readability_loaders.extraction.page.css.backdrop import Backdrops
from readability_loaders.extraction.page.css.cascade import Cascade
from readability_loaders.extraction.page.css.colours import WHITE, blends_in, colour_of
from readability_loaders.extraction.page.css.concealment import Concealment, Style
from readability_loaders.extraction.page.css.matching import (
    ValueTest,
    keys_of,
    matches,
    names_of,
    split_list,
    value_tests,
)
from readability_loaders.extraction.page.css.rules import Css, Rule

_HIDING_HINT = ValueFinder(
    r":\s*+(?:none(?<![ner]:none)|hidden(?<!w:hidden)|NONE|HIDDEN|-\d{3}|9999\d*p|rect\(|inset\(|circle\(0"
    r"|opacity\(0|scale\(0[,)]|(?:transparent|#0000\b|rgba\(0, ?0, ?0, ?0\))"
    r"(?:(?<=[{;\s]color:transparent)|(?<=[{;\s]color: transparent)|(?<=[{;\s]color:#0000)|(?<=\)))"
    r"|0(?:(?<=ize:0|ity:0|ont:0|ale:0)|(?<=ize: 0|ity: 0|ont: 0|ale: 0))(?!\.[1-9]))",
    "non hid NON HID - 999 rec ins cir opa sca tra #00 rgb 0".split(),
)
"""Finds the common ways of hiding in a long sheet."""
_LAST_NAME = re.compile(r"[.#][\w-]+$")
_OF_NO_TEXT = re.compile(r"::|:(?:before|after|hover|empty|checked)|(?<![\w.#-])(?:img|svg|input|br|hr)$")
"""Matches the selectors of pseudo-elements, of passing states and of elements without text."""
_NOT_FILED = frozenset("[type [controls audio video template iframe script style html body".split())
"""Keys whose rules are ignored: they hide controls and elements that are never read, or the whole page."""
_UNTIL_A_SCRIPT_RUNS = re.compile(r"\*|main|article|.*-.*")
"""A rule that hides every element with such a tag, or a custom one, holds only while the page loads."""
_DISPLAYING = re.compile(r"(?<![\w-])display\s*:\s*(?:block|inline|flex|grid|table|list|flow|contents)")
_GRADIENT_CLASS = re.compile(r"clip|gradient|stroke|outline")
_INHERITED = ("color", "font-size", "visibility")
_COLOURS = ("color", "-webkit-text-fill-color")
_NEAREST_ANCESTORS = 3
_MOST_RULES_A_KEY = 12
_MOST_SIBLINGS = 12
_MOST_PARTS = 200
_MOST_CHECKS = 20_000
_MOST_RULES_READ = 200_000
"""The `_MOST` limits keep the time linear in the size of the page."""


class Stylesheet:
    """The page's rules that may hide something.

    Each is filed under a key from the end of its selector: a `.class`, an `#id`, an `[attribute` or a tag.
    Its declarations are read only when an element has that key. A rule such as `.menu p`, which ends in a
    tag, has the key `p .menu`, and the elements that it may hide are called the parts of `.menu`.
    """

    def __init__(self, roots: Sequence[_Element], css: Css) -> None:
        self._css = css
        self._cascade = Cascade(css)
        self._backdrops = Backdrops(roots, css)
        self._animations = Animations(roots)
        self._has_hint = cache(concealment.has_hint)
        self._rules: dict[str, list[Rule]] = {}
        self._part_tags: dict[str, set[str]] = {}
        self._loose_tags: set[str] = set()
        self._live: dict[str, list[Rule]] = {}
        self._value_tests: dict[str, list[ValueTest]] = {}
        self._undone: set[tuple[Rule, object, str | None]] = set()
        self._checks = 0
        for selectors, declarations, position in self._css.rules(_HIDING_HINT, concealment.HINT):
            for selector in split_list(selectors):
                self._file(Rule(selector.strip(), declarations, position))
        keys = [*self._rules, *self._part_tags]
        self.classes = frozenset(key[1:] for key in keys if key[0] == ".")
        self.ids = frozenset(key[1:] for key in keys if key[0] == "#")
        self.attributes = frozenset(key[1:] for key in keys if key[0] == "[")
        tags = self._loose_tags
        self.candidates = {part for root in roots if tags for part in islice(root.iter(*tags), _MOST_CHECKS)}
        """Elements that a rule may hide although it names none of their classes, ids or attributes."""

    def _file(self, rule: Rule) -> None:
        selector = rule.selector
        if not selector or selector[0] == "@" or _OF_NO_TEXT.search(selector):
            return
        if "\\" not in selector and (name := _LAST_NAME.search(selector)):
            self._rules.setdefault(name[0], []).append(rule)
            return
        *outer, subject = keys_of(selector) or [()]
        for key in set(subject) - _NOT_FILED:
            if key[0] in ".#[":
                self._rules.setdefault(key, []).append(rule)
                continue
            anchor = next((keys for keys in reversed(outer) if all(one[0] in ".#[" for one in keys)), ())
            for name_above in anchor:
                self._rules.setdefault(f"{key} {name_above}", []).append(rule)
                self._part_tags.setdefault(name_above, set()).add(key)
            if not anchor and not _UNTIL_A_SCRIPT_RUNS.fullmatch(key) and self._may_hide(rule):
                self._rules.setdefault(key, []).append(rule)
                self._loose_tags.add(key)

    def _may_hide(self, rule: Rule) -> bool:
        style = self._cascade.style(rule.declarations)
        if style.concealments:
            return True
        colour = colour_of(style.values.get("color", ""))
        return colour is not None and (self._css.is_short or blends_in(colour, WHITE))

    def may_hide(self, names: Iterable[str]) -> bool:
        """Whether an element with these classes needs a closer look."""
        for name in names:
            if name in self.classes and (self._live_rules("." + name) or "." + name in self._part_tags):
                return True
        return False

    def may_hide_by_attribute(self, name: str, value: str) -> bool:
        """Whether an element with this value for one of `attributes` needs a closer look."""
        if name not in self._value_tests:
            keys = [f"[{name}", *[f"{tag} [{name}" for tag in self._part_tags.get(f"[{name}", ())]]
            selectors = [rule.selector for key in keys for rule in self._live_rules(key)]
            self._value_tests[name] = [test for one in selectors for test in value_tests(one, name)]
        return any(test(value) for test in self._value_tests[name])

    def _live_rules(self, key: str) -> list[Rule]:
        """The rules under the key whose declarations, once read, may hide an element."""
        if key not in self._live and key in self._rules:
            self._live[key] = list(islice(filter(self._may_hide, self._rules[key]), _MOST_RULES_A_KEY))
        return self._live.get(key, [])

    def parts(self, element: _Element) -> Iterator[tuple[_Element, str]]:
        """The elements that rules such as `.name p` or `.name + p` may hide, each with its rules' key."""
        for name in self._part_tags.keys() & self._keys(element) if self._part_tags else ():
            for tag in self._part_tags[name]:
                key = f"{tag} {name}"
                selectors = "".join(rule.selector for rule in self._live_rules(key))
                if selectors:
                    yield from ((part, key) for part in islice(element.iterdescendants(tag), _MOST_PARTS))
                if "+" in selectors or "~" in selectors:
                    yield from ((part, key) for part in islice(element.itersiblings(tag), _MOST_SIBLINGS))

    def _keys(self, element: _Element) -> list[str]:
        if not self.attributes:
            return names_of(element)
        return names_of(element) + ["[" + name for name in self.attributes.intersection(element.keys())]

    def hides_inline(self, element: _Element, style: str) -> bool:
        """Whether its own `style` attribute hides it."""
        if not self._has_hint(style):
            return False
        return any(self._hiding_properties(self._cascade.style(style), element, ""))

    def displays(self, element: _Element) -> bool:
        """Whether the page gives it a `display`, which overrides attributes such as `hidden`."""
        return not self._is_exhausted() and self._cascade.has(element, _DISPLAYING)

    def _is_exhausted(self) -> bool:
        """Whether the page has used up its share of work, after which rules hide nothing more."""
        return self._checks > _MOST_CHECKS or self._cascade.rules_read > _MOST_RULES_READ

    def hides(self, element: _Element, part_keys: Sequence[str]) -> bool:
        """Whether a rule hides the element. `part_keys` are the keys with which `parts` has yielded it."""
        for key in (*self._keys(element), str(element.tag), *part_keys):
            for rule in self._live_rules(key) if key in self._rules else ():
                if self._hides_by(rule, key, element):
                    return True
        return False

    def _hides_by(self, rule: Rule, key: str, element: _Element) -> bool:
        case = rule, element.tag, element.get("class")
        if case in self._undone or self._is_exhausted() or not self._css.matches(rule, element):
            return False
        self._checks += 1
        selector = self._css.on_every_screen(rule)
        if selector is None:
            self._undone.add(case)
            return False
        if selector != rule.selector and not matches(selector, element):
            return False
        is_undone = False
        for name in self._hiding_properties(self._cascade.style(rule.declarations), element, selector):
            is_undone = self._cascade.is_undone(rule, name, key.rpartition(" ")[2], element)
            if not is_undone:
                return True
        if is_undone and element.keys() == ["class"]:
            self._undone.add(case)
        return False

    def _hiding_properties(self, style: Style, element: _Element, selector: str) -> Iterator[str]:
        """The style's properties that hide this element. `selector` is empty for a `style` attribute."""
        found = style.concealments
        if not found and (colour := colour_of(style.values.get("color", ""))):
            found = {"color": Concealment.FAINT} if self._backdrops.hides_text(colour, element) else {}
        for name, how in found.items():
            if concealment.conceals(name, how, element) and not self._may_show(
                name, style, element, selector
            ):
                yield name

    def _may_show(self, name: str, style: Style, element: _Element, selector: str) -> bool:
        """Whether the text may be seen although the property has a value that hides."""
        if name == "display":
            return False
        cascade = self._cascade
        if self._is_exhausted():
            return True
        if position := concealment.NEEDS_POSITION.get(name):
            return not (position.search(style.text) or cascade.has(element, position))
        if name in ANIMATED_PROPERTIES and (
            begins_animation(style)
            or self._animations.may_show(element, selector)
            or cascade.may_have(element, ANIMATING)
        ):
            return True
        if name in _COLOURS and (
            concealment.PAINTING_LETTERS.search(style.text)
            or any(
                _GRADIENT_CLASS.search(outer.get("class", ""))
                or cascade.may_have(outer, concealment.PAINTING_LETTERS)
                for outer in chain([element], islice(element.iterancestors(), _NEAREST_ANCESTORS))
            )
        ):
            return True
        return name in _INHERITED and cascade.is_reset_inside(name, element)
