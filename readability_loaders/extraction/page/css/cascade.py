"""Whether the rest of a page's CSS undoes a rule that hides an element."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import islice

from lxml.etree import _Element

from readability_loaders.extraction.page.css.concealment import Style, read_style, shows
from readability_loaders.extraction.page.css.matching import matches, names_of, specificity
from readability_loaders.extraction.page.css.rules import Css, Rule

_COMBINATOR = re.compile(r"[\s>+~]")
_KEY = re.compile(r"[.#\[]?[\w-]+|\*")
_MOST_NAMES = 40
_MOST_INNER_ELEMENTS = 12
"""The `_MOST` limits keep the time linear in the size of the page."""


class Cascade:
    """Finds the rules for an element by their keys: a `.class`, `#id`, `[attribute` or tag in a selector."""

    def __init__(self, css: Css) -> None:
        self._css = css
        self.style = cache(lambda declarations: read_style(declarations, css.variable))
        """Turns declarations into a `Style`, and remembers the result."""
        self.rules_read = 0
        self._resetting_rules: dict[tuple[str, str], list[Rule]] = {}

    def _keys(self, element: _Element) -> list[str]:
        """The keys under which to look for an element's rules.

        A long sheet without layers is not searched for tags: that is slow, and a class overrides them there.
        """
        names = names_of(element)[:_MOST_NAMES]
        return [*names, str(element.tag), "*"] if self._css.is_short or self._css.has_layers else names

    def _rules_with(self, element: _Element, declaration: re.Pattern[str]) -> Iterator[tuple[str, Rule]]:
        for key in self._keys(element):
            rules = self._css.mentions(key)
            self.rules_read += len(rules)
            for rule in rules:
                if "::" not in rule.selector and declaration.search(rule.declarations):
                    yield key, rule

    def has(self, element: _Element, declaration: re.Pattern[str]) -> bool:
        """Whether its `style` attribute, or a rule that matches it on some screen, has the declaration."""
        return bool(declaration.search(element.get("style", "").lower())) or any(
            self._css.matches(rule, element) and not self._css.is_for_print(rule)
            for _, rule in self._rules_with(element, declaration)
        )

    def may_have(self, element: _Element, declaration: re.Pattern[str]) -> bool:
        """Like `has`, but also counts rules such as `.name.open`, which may match once a script has run."""
        return bool(declaration.search(element.get("style", "").lower())) or any(
            _may_come_to_match(rule, [key]) if key[0] in ".#" else self._css.matches(rule, element)
            for key, rule in self._rules_with(element, declaration)
        )

    def is_undone(self, rule: Rule, name: str, key: str, element: _Element) -> bool:
        """Whether something overrides the rule's value for the property `name`, at any width or state.

        `key` is the class, id, attribute or tag under which the rule was found.
        """
        hiding, inline = self.style(rule.declarations), self.style(element.get("style", ""))
        if _resets(inline, name) and (name not in hiding.important or name in inline.important):
            return True
        keys = [key, *self._keys(element)]
        for mentioned in dict.fromkeys(keys):
            for rival in self._css.mentions(mentioned):
                if not (name in rival.declarations or shows(rival.declarations)):
                    continue
                self.rules_read += 1
                style = self.style(rival.declarations)
                if style.concealments or "::" in rival.selector or ":focus" in rival.selector:
                    continue
                if name == "color" and style.values.get(name) == hiding.values[name]:
                    continue
                if self._css.matches(rival, element):
                    wins = _resets(style, name) and self._rank(rival, name) > self._rank(rule, name)
                else:
                    wins = mentioned == key and _may_come_to_match(rival, [*keys, str(element.tag), "*"])
                if wins and not self._css.is_for_print(rival):
                    return True
        return False

    def _rank(self, rule: Rule, name: str) -> tuple[object, ...]:
        """Of two rules that set the property, that with the higher rank wins."""
        is_important = name in self.style(rule.declarations).important
        layers = [-place if is_important else place for place in self._css.layer_order(rule)]
        return is_important, layers, specificity(rule.selector), rule.position

    def is_reset_inside(self, name: str, element: _Element) -> bool:
        """Whether a rule gives something in the element a value of its own for an inherited property."""
        inner = list(islice(element.iterdescendants("*"), _MOST_INNER_ELEMENTS))
        keys = {*names_of(element), *(key for part in inner for key in names_of(part) or [str(part.tag)])}
        return any(
            matches(rule.selector, part)
            for key in (sorted(keys)[:_MOST_INNER_ELEMENTS] if inner else ())
            for rule in self._resetting(key, name)
            for part in inner
        )

    def _resetting(self, key: str, name: str) -> list[Rule]:
        if (key, name) not in self._resetting_rules:
            self._resetting_rules[key, name] = [
                rule
                for rule in self._css.mentions(key)
                if name in rule.declarations and _resets(self.style(rule.declarations), name)
            ]
        return self._resetting_rules[key, name]


def _resets(style: Style, name: str) -> bool:
    """Whether a style gives the property `name` a value that does not hide."""
    return style.values.get(name, "inherit") != "inherit" and name not in style.concealments


def _may_come_to_match(rule: Rule, keys: list[str]) -> bool:
    """Whether the selector's last part has one of the keys, so that a script may make it match."""
    return not set(keys).isdisjoint(_KEY.findall(_COMBINATOR.split(rule.selector.strip())[-1]))
