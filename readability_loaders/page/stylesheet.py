"""The simple rules in a page's own `<style>` that hide an element at every width and in every state."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from lxml.etree import _Element

from readability_loaders.page.concealment import Concealment, concealment, conceals, shows
from readability_loaders.page.typography import list_type, type_style

# A leading colon is a literal that the regex engine can skip to, which matters on 100 kB of CSS.
_HIDING_HINT = re.compile(
    r":\s*(?:none(?<![ner]:none)|hidden(?<!w:hidden)|NONE|HIDDEN|-\d{3}|rect\(|inset\("
    r"|0(?:(?<=ze:0|ty:0)|(?<=ze: 0|ty: 0))(?!\.[1-9]))"
)
_TYPE_HINT = re.compile(r": ?(?:bold|[6-9]00(?![\w%])|italic|line-through|pre\b|break-spaces|lower-|upper-)")
_LONE_CLASS = re.compile(r"(?:^|,)\s*(?:span|div|p)?\.([\w-]+)\s*(?=,|$)")
_MOST_LIST_RULES = 20
_ON_EVERY_SCREEN = re.compile(r"@(?:media (?:only )?(?:screen|all)|layer [\w.-]{0,40}) ?\{")
_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)", re.S)
_COMPOUND = re.compile(r"([a-z][a-z0-9]*)?((?:[.#][\w-]+)*)")
_NAME = re.compile(r"[.#][\w-]+")
_REST_OF_RULE = re.compile(
    r"(?![\w-])([^\s,{}>+~]{0,200}+)([^,{}]{0,200}+)(?:,[^{}]{0,2000}+)?\{([^{}]{0,2000})"
)
_PART_OF_NAMED = re.compile(r"\s*([.#][\w-]+)[\s>]+(?:p|span|div|em|i|b|small|strong)\s*")
_SCREEN_MEDIA = ("", "all", "screen")
_MOST_RULES_A_NAME = 8
_MOST_ANCESTORS = 40
_MOST_NAMES_LOOKED_UP = 200
_MOST_MENTIONS = 200
"""These keep matching linear in the page."""


class _Rule(NamedTuple):
    selector: str
    how: Concealment
    position: int


class _Compound(NamedTuple):
    tag: str | None
    names: frozenset[str]

    def matches(self, element: _Element) -> bool:
        return self.tag in (None, element.tag) and self.names <= _names_of(element)


class Stylesheet:
    """Matches selectors made of tags, classes, ids and descent."""

    def __init__(self, roots: Sequence[_Element]) -> None:
        css = "\n".join(
            style.text or ""
            for root in roots
            for style in root.iter("style")
            if style.get("media", "").lower() in _SCREEN_MEDIA and not _is_for_no_script(style)
        )
        self._css = _COMMENT.sub("", css) if "/*" in css else css
        self._rules: dict[str, list[_Rule]] = {}
        self._rules_for_parts: dict[str, list[_Rule]] = {}
        self._shown: dict[tuple[str, int, bool], bool] = {}
        for selectors, declarations, position in _rules(self._css, _HIDING_HINT):
            if how := concealment(declarations):
                for selector in selectors.split(","):
                    self._add(_Rule(selector, how, position))
        names = [*self._rules, *self._rules_for_parts]
        self.classes = frozenset(name[1:] for name in names if name[0] == ".")
        self.ids = frozenset(name[1:] for name in names if name[0] == "#")

        self.type_styles: dict[str, int] = {}
        """By class, as the bits in `typography`."""
        self._list_rules: list[tuple[str, str]] = []
        for selectors, declarations, _ in _rules(self._css, _TYPE_HINT):
            if "list-style" in declarations and (mark := list_type(declarations)):
                self._list_rules += [(selector, mark) for selector in selectors.split(",")]
            for name in _LONE_CLASS.findall(selectors):
                self.type_styles[name] = self.type_styles.get(name, 0) | type_style(declarations)

    def list_type(self, element: _Element) -> str:
        """As the `type` attribute would say it; empty if no rule does."""
        rules = [rule for rule in self._list_rules[:_MOST_LIST_RULES] if _matches(rule[0], element)]
        return max(reversed(rules), key=lambda rule: len(rule[0].split()), default=("", ""))[1]

    def _add(self, rule: _Rule) -> None:
        compounds = rule.selector.replace(">", " ").split()
        if not compounds or ":" in rule.selector:
            return
        if names := _NAME.findall(compounds[-1]):
            self._rules.setdefault(names[-1], []).append(rule)
        elif found := _PART_OF_NAMED.fullmatch(rule.selector):
            self._rules_for_parts.setdefault(found[1], []).append(rule)

    def hides(self, element: _Element) -> bool:
        return any(
            conceals(rule.how, element)
            and _matches(rule.selector, element)
            and not self._is_shown_again(name, rule, of_part=False)
            for name in sorted(_names_of(element))
            for rule in self._rules.get(name, ())[:_MOST_RULES_A_NAME]
        )

    def hidden_parts(self, element: _Element) -> Iterator[_Element]:
        """What rules such as `.name p` hide inside an element."""
        for name in sorted(self._rules_for_parts.keys() & _names_of(element)):
            for rule in self._rules_for_parts[name][:_MOST_RULES_A_NAME]:
                if rule.how is Concealment.GONE and not self._is_shown_again(name, rule, of_part=True):
                    tag = rule.selector.replace(">", " ").split()[-1]
                    parts = (
                        element.iterchildren(tag) if ">" in rule.selector else element.iterdescendants(tag)
                    )
                    yield from islice(parts, _MOST_MENTIONS)

    def _is_shown_again(self, name: str, rule: _Rule, *, of_part: bool) -> bool:
        """Whether another rule undoes this one, at some width or in some state."""
        key = name, rule.position, of_part
        if key not in self._shown and len(self._shown) < _MOST_NAMES_LOOKED_UP:
            self._shown[key] = any(
                shows(declarations) and not concealment(declarations)
                for declarations in _rivals(name, self._css, rule.position, of_part)
            )
        return self._shown.get(key, False)


def _rivals(name: str, css: str, position: int, of_part: bool) -> Iterator[str]:
    """Declarations of the rules for this name, or its parts, that could win over the one at `position`."""
    end = 0
    for _ in range(_MOST_MENTIONS):
        if (start := css.find(name, end)) < 0:
            return
        end = start + len(name)
        rule = _REST_OF_RULE.match(css, end)
        if not rule or ":focus" in rule[1] or "::" in rule[1] or bool(rule[2].strip()) != of_part:
            continue
        is_bare = not rule[1] and css[max(start - 80, 0) : start].rstrip()[-1:] in "{},"
        if start > position or not is_bare or "important" in rule[3]:
            yield rule[3]


def _is_for_no_script(style: _Element) -> bool:
    parent = style.getparent()
    return parent is not None and parent.tag == "noscript"


def _rules(css: str, hint: re.Pattern[str]) -> Iterator[tuple[str, str, int]]:
    """Selectors, declarations and position, for each rule with the hint that holds on every screen."""
    done = depth = 0
    at_rule = -1
    while found := hint.search(css, done):
        opening = css.rfind("{", done, found.start())
        closing = css.find("}", found.end())
        if closing < 0:
            return
        at_rule = max(at_rule, css.rfind("@", done, closing))
        if opening >= 0:
            nesting = depth + css.count("{", done, opening) - css.count("}", done, opening)
            if nesting <= 0 or (nesting == 1 and at_rule >= 0 and _ON_EVERY_SCREEN.match(css, at_rule)):
                start = max(done - 1, *(css.rfind(mark, done, opening) for mark in "{};")) + 1
                yield css[start:opening], css[opening + 1 : closing], opening
        depth += css.count("{", done, closing) - css.count("}", done, closing + 1)
        done = closing + 1


def _names_of(element: _Element) -> set[str]:
    return {"#" + element.get("id", ""), *("." + name for name in element.get("class", "").split())}


def _matches(selector: str, element: _Element) -> bool:
    compounds = []
    for part in selector.replace(">", " ").split():
        if not (parsed := _COMPOUND.fullmatch(part)):
            return False
        compounds.append(_Compound(parsed[1], frozenset(_NAME.findall(parsed[2]))))
    if not compounds or not compounds.pop().matches(element):
        return False
    for ancestor, _ in zip(element.iterancestors(), range(_MOST_ANCESTORS), strict=False):
        if not compounds:
            break
        # Scripts switch the classes of <html> and <body>, as in `.no-js .gallery`.
        if ancestor.tag not in ("html", "body") and compounds[-1].matches(ancestor):
            compounds.pop()
    return not compounds
