"""What a page's own CSS hides at every width and in every state, and how it sets text."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, partial
from itertools import islice

from lxml.etree import _Element

from readability_loaders.extraction.kernels import ValueFinder
from readability_loaders.extraction.page.css.backdrop import Backdrops, names_of
from readability_loaders.extraction.page.css.colours import WHITE, blends_in, colour_of
from readability_loaders.extraction.page.css.concealment import (
    HINT,
    Concealment,
    concealments,
    conceals,
    has_hint,
    paints_letters,
    shows,
)
from readability_loaders.extraction.page.css.declarations import Declarations, Variables, read_declarations
from readability_loaders.extraction.page.css.matching import keys_of, matches, specificity, split_list
from readability_loaders.extraction.page.css.rules import Css, Rule
from readability_loaders.extraction.page.css.typography import list_type, type_style

_HIDING_HINT = ValueFinder(
    r":\s*+(?:none(?<![ner]:none)|hidden(?<!w:hidden)|NONE|HIDDEN|-\d{3}|9999\d*p|rect\(|inset\(|circle\(0"
    r"|opacity\(0|scale\(0[,)]|(?:transparent|#0000\b|rgba\(0, ?0, ?0, ?0\))"
    r"(?:(?<=[{;\s]color:transparent)|(?<=[{;\s]color: transparent)|(?<=[{;\s]color:#0000)|(?<=\)))"
    r"|0(?:(?<=ize:0|ity:0|ont:0|ale:0)|(?<=ize: 0|ity: 0|ont: 0|ale: 0))(?!\.[1-9]))",
    "non hid NON HID - 999 rec ins cir opa sca tra #00 rgb 0".split(),
)
_TYPE_HINT = ValueFinder(
    r": ?(?:bold|[6-9]00(?![\w%])|italic|line-through|pre\b|break-spaces|lower-|upper-)",
    "bol 600 700 800 900 ita lin pre bre low upp".split(),
)
_LONE_CLASS = re.compile(r"(?:^|,)\s*(?:span|div|p)?\.([\w-]+)\s*(?=,|$)")
_LAST_NAME = re.compile(r"[.#][\w-]+$")
_OF_NO_TEXT = re.compile(r"::|:(?:before|after|hover|empty|checked)|(?<![\w.#-])(?:img|svg|input|br|hr)$")
_NOT_FILED = frozenset("[hidden [type [controls audio video template iframe script style html body".split())
_UNTIL_A_SCRIPT_RUNS = re.compile(r"\*|main|article|.*-.*")
"""A rule for every one of these, or for a custom element, only waits for the page to load."""
_UNTIL_UPGRADED = frozenset(("visibility", "opacity"))
_INHERITED = ("color", "font-size", "visibility")
_MOST_LIST_RULES = 20
_MOST_RULES_A_KEY = 12
_MOST_NAMES = 12
_MOST_PARTS = 200
_MOST_CHECKS = 20_000
"""These keep matching linear in the page."""

_Look = tuple[Declarations, dict[str, Concealment]]


class Stylesheet:
    """Rules are filed by a key of their selector, and read only when an element has that key."""

    def __init__(self, roots: Sequence[_Element], styles: Sequence[_Element]) -> None:
        self._css = Css(styles)
        self._backdrops = Backdrops(roots, self._css)
        self._look = cache(partial(_look, self._css.variable))
        self._has_hint = cache(has_hint)
        self._rules: dict[str, list[Rule]] = {}
        self._part_tags: dict[str, set[str]] = {}
        self._loose_tags: set[str] = set()
        self._live: dict[str, list[Rule]] = {}
        self._undone: set[tuple[Rule, object, str | None]] = set()
        self._resetters: dict[tuple[str, str], list[str]] = {}
        self._checks = 0
        for selectors, declarations, position in self._css.rules(_HIDING_HINT, HINT):
            for selector in split_list(selectors):
                self._file(Rule(selector.strip(), declarations, position))
        keys = [*self._rules, *self._part_tags]
        self.classes = frozenset(key[1:] for key in keys if key[0] == ".")
        self.ids = frozenset(key[1:] for key in keys if key[0] == "#")
        self.attributes = frozenset(key[1:] for key in keys if key[0] == "[")
        tags = self._loose_tags
        self.candidates = {part for root in roots if tags for part in islice(root.iter(*tags), _MOST_CHECKS)}
        """Elements that a rule may hide although it names none of their classes, ids or attributes."""

        self.type_styles: dict[str, int] = {}
        """By class, as the bits in `typography`."""
        self._list_rules: list[tuple[Rule, str]] = []
        for rule in self._css.rules(_TYPE_HINT):
            if not (self._css.is_outermost(rule) or (self._css.is_short and self._css.on_every_screen(rule))):
                continue
            if "list-style" in rule.declarations and (mark := list_type(rule.declarations)):
                self._list_rules += [(rule._replace(selector=one), mark) for one in split_list(rule.selector)]
            for name in _LONE_CLASS.findall(rule.selector):
                self.type_styles[name] = self.type_styles.get(name, 0) | type_style(rule.declarations)

    def list_type(self, element: _Element) -> str:
        """As the `type` attribute would say it; empty if no rule does."""
        rules = self._list_rules[:_MOST_LIST_RULES]
        ranked = [
            (specificity(r.selector), r.position, mark) for r, mark in rules if matches(r.selector, element)
        ]
        return max(ranked)[2] if ranked else ""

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
        (values, _), found = self._look(rule.declarations)
        if found or "color" not in values or paints_letters(values):
            return bool(found)
        colour = colour_of(values["color"])
        return colour is not None and (self._css.is_short or blends_in(colour, WHITE))

    def may_hide(self, names: Iterable[str]) -> bool:
        """Whether an element with these classes needs a closer look."""
        for name in names:
            if name in self.classes and (self._live_rules("." + name) or "." + name in self._part_tags):
                return True
        return False

    def _live_rules(self, key: str) -> list[Rule]:
        if key not in self._live and key in self._rules:
            self._live[key] = list(islice(filter(self._may_hide, self._rules[key]), _MOST_RULES_A_KEY))
        return self._live.get(key, [])

    def parts(self, element: _Element) -> Iterator[tuple[_Element, str]]:
        """What rules such as `.name p` and `.name + p` may hide, each with the key of those rules."""
        for name in self._part_tags.keys() & self._keys(element) if self._part_tags else ():
            for tag in self._part_tags[name]:
                key = f"{tag} {name}"
                selectors = "".join(rule.selector for rule in self._live_rules(key))
                if selectors:
                    yield from ((part, key) for part in islice(element.iterdescendants(tag), _MOST_PARTS))
                if "+" in selectors or "~" in selectors:
                    yield from ((part, key) for part in islice(element.itersiblings(tag), _MOST_NAMES))

    def _keys(self, element: _Element) -> list[str]:
        if not self.attributes:
            return names_of(element)
        return names_of(element) + ["[" + name for name in self.attributes.intersection(element.keys())]

    def hides_inline(self, element: _Element, style: str) -> bool:
        """Whether its own `style` attribute hides it."""
        return self._has_hint(style) and any(self._hiding_properties(self._look(style), element))

    def hides(self, element: _Element, part_keys: Sequence[str]) -> bool:
        """Whether a rule does. `part_keys` are those with which `parts` has given this element."""
        keys = (*self._keys(element), str(element.tag), *part_keys)
        return any(
            self._hides_by(rule, key, element)
            for key in keys
            if key in self._rules
            for rule in self._live_rules(key)
        )

    def _hides_by(self, rule: Rule, key: str, element: _Element) -> bool:
        case = rule, element.tag, element.get("class")
        if case in self._undone or self._checks > _MOST_CHECKS:
            return False
        if not matches(rule.selector.replace("&", "*"), element):
            return False
        look = self._look(rule.declarations)
        properties = list(self._hiding_properties(look, element))
        if not properties or (_UNTIL_UPGRADED.issuperset(properties) and _awaits_upgrade(element)):
            return False
        self._checks += 1
        selector = self._css.on_every_screen(rule)
        if selector not in (None, rule.selector) and not matches(selector or "", element):
            return False
        key = key.rpartition(" ")[2]
        if selector and not all(self._is_shown_again(rule, name, key, element) for name in properties):
            return True
        if not selector or element.keys() == ["class"]:
            self._undone.add(case)
        return False

    def _hiding_properties(self, look: _Look, element: _Element) -> Iterator[str]:
        values, found = look[0].values, look[1]
        if not found and "color" in values and (colour := colour_of(values["color"])):
            is_unseen = not paints_letters(values) and self._backdrops.swallow(colour, element)
            found = {"color": Concealment.FAINT} if is_unseen else {}
        for name, how in found.items():
            if conceals(name, how, element) and not (
                name in _INHERITED and self._is_reset_inside(name, element)
            ):
                yield name

    def _is_reset_inside(self, name: str, element: _Element) -> bool:
        """Whether a rule gives something in the element a value of its own for an inherited property."""
        inner = list(islice(element.iterdescendants("*"), _MOST_NAMES))
        keys = {*names_of(element), *(key for part in inner for key in names_of(part) or [str(part.tag)])}
        return any(
            matches(selector, part)
            for key in (sorted(keys)[:_MOST_NAMES] if inner else ())
            for selector in self._resetting(key, name)
            for part in inner
        )

    def _resetting(self, key: str, name: str) -> list[str]:
        """The selectors that mention the key and give the property a value that shows."""
        if (key, name) not in self._resetters:
            self._resetters[key, name] = [
                rule.selector
                for rule in self._css.mentions(key)
                if name in rule.declarations and self._resets(rule.declarations, name)
            ]
        return self._resetters[key, name]

    def _resets(self, declarations: str, name: str) -> bool:
        (values, _), found = self._look(declarations)
        return values.get(name, "inherit") != "inherit" and name not in found

    def _is_shown_again(self, rule: Rule, name: str, key: str, element: _Element) -> bool:
        """Whether its `style` or another rule undoes this property, at some width or in some state."""
        is_important = name in self._look(rule.declarations)[0].important
        style = element.get("style", "")
        if self._resets(style, name) and (not is_important or name in self._look(style)[0].important):
            return True
        rank = (is_important, specificity(rule.selector), rule.position)
        own = [*names_of(element)[:_MOST_NAMES], str(element.tag), "*"]
        for mentioned in dict.fromkeys((key, *(own if self._css.is_short else own[:-2]))):
            for rival in self._css.mentions(mentioned):
                if not (name in rival.declarations or shows(rival.declarations)):
                    continue
                self._checks += 1
                (values, important), found = self._look(rival.declarations)
                if found or "::" in rival.selector or ":focus" in rival.selector:
                    continue
                holds = matches(rival.selector, element)
                if holds and not self._resets(rival.declarations, name):
                    continue
                if not holds and not _may_come_to_match(rival, [key, *own] if mentioned == key else []):
                    continue
                if name == "color" and values.get(name) == self._look(rule.declarations)[0].values[name]:
                    continue
                outranks = (name in important, specificity(rival.selector), rival.position) > rank
                if (outranks or not holds) and not self._css.is_for_print(rival):
                    return True
        return False


def _awaits_upgrade(element: _Element) -> bool:
    """Whether it is a custom element or fills a slot of one. Sheets veil those until a script runs."""
    host = element.getparent() if "slot" in element.attrib else None
    return "-" in str(element.tag) or (host is not None and "-" in str(host.tag))


def _may_come_to_match(rule: Rule, keys: list[str]) -> bool:
    """Whether its subject has one of these keys, so that a script or the pointer may do the rest."""
    subject = re.split(r"[\s>+~]", rule.selector.strip())[-1]
    return not set(keys).isdisjoint(re.findall(r"[.#\[]?[\w-]+|\*", subject))


def _look(variables: Variables, css: str) -> _Look:
    declarations = read_declarations(css, variables)
    return declarations, concealments(declarations.values)
