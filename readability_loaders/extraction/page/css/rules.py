"""Finds rules in the text of a page's own `<style>` elements, without parsing the rest of it."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import accumulate
from string import ascii_lowercase, ascii_uppercase
from typing import NamedTuple

from lxml.etree import _Element

from readability_loaders.extraction.kernels import NameIndex, ValueFinder
from readability_loaders.extraction.page.css.declarations import COMMENT
from readability_loaders.extraction.page.css.matching import matches, split_list

_SHORT_SHEET = 2_000
"""Characters. A sheet this short is searched for every way of hiding, a longer one for the common ways."""
_LONGEST_RULE = 4_000
_MOST_MENTIONS = 200
_MOST_KEYS = 1_000
_MOST_GROUPS = 8
"""`_LONGEST_RULE` and the `_MOST` limits keep the time linear in the size of the page."""
_NEXT_GROUP_EDGE = re.compile(r"(?:[^{}]*+\{[^{}]*+\})*+([^{}]*+)([{}]|\Z)")
_WIDTH = re.compile(r"\((?:(min|max)-width ?:|width ?([<>])=?) ?(\d{1,9})(?:\.\d+)?(px|r?em)? ?\)")
_VARIABLE = re.compile(r"(--[\w-]++)\s*:([^;}]*)")
_LAYER_NAMES = re.compile(r"@layer([^{};]*)")
_PRINT_GROUP = re.compile(r"@media\s++(?:only\s++)?print\s*+\{")
_TO_LOWER_CASE = str.maketrans(ascii_uppercase, ascii_lowercase)
"""Unlike `str.lower`, it never changes a text's length."""
_NARROWEST_SCREEN = 320
_WIDEST_SCREEN = 4_000
_SUPPORTED = re.compile(
    r"@supports ?(?:\( ?(?:display ?: ?(?:block|flex|grid|none|contents|inline[\w-]*)|position ?: ?\w+"
    r"|(?:color|opacity|gap|transform|filter|clip-path|visibility|aspect-ratio|--\w+)"
    r" ?:[^()]*+(?:\([^()]*+\))?)"
    r" ?\)(?: and | or )?)+|@layer[\w. -]*"
)


class Rule(NamedTuple):
    selector: str
    declarations: str
    position: int
    """Where its opening brace is in `Css.text`."""


class Css:
    """The page's `<style>` elements, joined into one text. Those for only some screens are left out."""

    def __init__(self, styles: Iterable[_Element], frames: Collection[_Element] = ()) -> None:
        """`frames` are the roots of the documents that `<iframe srcdoc>` elements hold."""
        styles = [style for style in styles if _applies(style)]
        texts = [style.text or "" for style in styles]
        sheets = [COMMENT.sub("", text) if "/*" in text else text for text in texts]
        self.text = "\n".join(sheets)
        self.is_short = len(self.text) <= _SHORT_SHEET
        self._lengths = [len(sheet) + 1 for sheet in sheets]
        self._ends = list(accumulate(self._lengths))
        self._frames = frames
        self._scopes = [self._scope_of(style) for style in styles]
        self._outermost: set[int] = set()
        self._mentions: dict[str, list[Rule]] = {}

    def _scope_of(self, element: _Element) -> _Element | None:
        """The shadow root's `<template>` or the frame that it is in. None if it is in the page itself."""
        template = next(element.iterancestors("template"), None)
        if template is not None or not self._frames:
            return template
        root = element.getroottree().getroot()
        return root if root in self._frames else None

    def scope(self, rule: Rule) -> _Element | None:
        """The shadow root or frame to which the rule is confined. None for a rule of the page itself."""
        return self._scopes[bisect_right(self._ends, rule.position)]

    def matches(self, rule: Rule, element: _Element) -> bool:
        """Whether the rule's own selector matches, whatever it is nested in."""
        is_match = matches(rule.selector.replace("&", "*"), element)
        return bool(is_match) and self.scope(rule) is self._scope_of(element)

    def rules(self, hint: ValueFinder, short_hint: re.Pattern[str] | None = None) -> Iterator[Rule]:
        """The rules in whose declarations `hint` finds something, each with its whole list of selectors.

        In short sheets `short_hint` is searched for instead, in lower case. In long ones, the rules whose
        nearest at-rule holds only on some screens are left out.
        """
        css, end = self.text, 0
        for length in self._lengths:
            done, end = end, end + length
            counted, depth, at_rule = done, 0, -1
            finder: ValueFinder | re.Pattern[str] = hint
            text, offset = css, 0
            if short_hint and length <= _SHORT_SHEET:
                finder, text, offset = short_hint, css[done:end].translate(_TO_LOWER_CASE), done
            while found := finder.search(text, done - offset, end - offset):
                place = found.start() + offset
                opening = css.rfind("{", done, place)
                closing = css.find("}", place, end)
                closing = end if closing < 0 else closing
                inner = css.find("{", place, closing)
                if inner >= 0:  # the hint is in a selector, or in the declarations before a nested rule
                    closing = max(css.rfind(";", place, inner), place)
                if opening >= 0 and closing > place:
                    depth += css.count("{", counted, opening) - css.count("}", counted, opening)
                    at_rule, counted = max(at_rule, css.rfind("@", counted, opening)), opening
                    if depth <= 0:
                        self._outermost.add(opening)
                    is_nested = depth > 0 and at_rule >= 0 and length > _SHORT_SHEET
                    if not is_nested or _always_holds(css[at_rule : at_rule + 200].partition("{")[0].strip()):
                        yield Rule(self._prelude(opening), css[opening + 1 : closing], opening)
                done = inner if inner >= 0 else closing + 1

    def _prelude(self, opening: int) -> str:
        css, start = self.text, max(opening - _LONGEST_RULE, 0)
        for mark in "}{;":
            start = max(start, css.rfind(mark, start, opening) + 1)
        return css[start:opening]

    def mentions(self, key: str) -> list[Rule]:
        """The rules that name this class, id, attribute or tag, each with only the selector that does."""
        if key not in self._mentions:
            self._mentions[key] = list(self._find(key)) if len(self._mentions) < _MOST_KEYS else []
        return self._mentions[key]

    def _find(self, key: str) -> Iterator[Rule]:
        css, end = self.text, 0
        for _ in range(_MOST_MENTIONS):
            if (start := self._next_place(key, end)) < 0:
                return
            end = start + len(key)
            if css[end : end + 1].isalnum() or css[end : end + 1] in "-_":
                continue
            opening = css.find("{", end, end + _LONGEST_RULE)
            if opening >= 0 and css.find("}", end, opening) < 0:
                declarations = css[opening + 1 : opening + _LONGEST_RULE].partition("}")[0]
                selectors, end = split_list(self._prelude(opening)), opening
                yield from (Rule(one, declarations, opening) for one in selectors if key in one)

    def _next_place(self, key: str, start: int) -> int:
        if not key[0].isalpha():
            return self._index.find(key, start)
        tag = re.escape(key)  # it leads the pattern, which makes the search fast
        found = re.compile(rf"{tag}(?<![\w.#-]{tag})(?![\w-])").search(self.text, start)
        return found.start() if found else -1

    @cached_property
    def _index(self) -> NameIndex:
        return NameIndex(self.text)

    def variable(self, name: str) -> str | None:
        """A custom property's value: "" if it is not set, None if it has several or the CSS is long."""
        if not self.is_short:
            return None
        values = {value.strip() for key, value in _VARIABLE.findall(self.text.lower()) if key == name}
        return None if len(values) > 1 else "".join(values)

    def is_outermost(self, rule: Rule) -> bool:
        """Whether the rule is nested in nothing. This is known only for those that `rules` has yielded."""
        return rule.position in self._outermost

    def groups_around(self, rule: Rule) -> tuple[str, ...]:
        """What the rule is nested in, such as `@media print` or a selector, outermost first."""
        if self.is_outermost(rule):
            return ()
        positions, groups = self._groups
        return groups[bisect_left(positions, rule.position) - 1]

    @cached_property
    def _groups(self) -> tuple[list[int], list[tuple[str, ...]]]:
        """The places where the nesting changes, and the groups that are open from each place on."""
        positions: list[int] = [-1]
        groups: list[tuple[str, ...]] = [()]
        end = 0
        for length in self._lengths:
            start, end = end, end + length
            opened: list[str] = []
            for edge in _NEXT_GROUP_EDGE.finditer(self.text, start, end):
                if edge[2] == "{":
                    opened.append(" ".join(edge[1].rpartition(";")[2].split()))
                else:
                    del opened[-1 if edge[2] else 0 :]
                positions.append(edge.end() - 1)
                groups.append(tuple(opened[:_MOST_GROUPS]))
        return positions, groups

    def on_every_screen(self, rule: Rule) -> str | None:
        """The rule's selector, joined to those around it. None if the rule holds only on some screens."""
        selector = rule.selector
        for group in reversed(self.groups_around(rule)):
            if not group.startswith("@"):
                outer = f":is({group})"
                selector = selector.replace("&", outer) if "&" in selector else f"{outer} {selector}"
            elif not _always_holds(group.lower()):
                return None
        return selector

    @cached_property
    def has_layers(self) -> bool:
        return "@layer" in self.text

    @cached_property
    def _layer_places(self) -> dict[str, int]:
        """Where each layer is first named, since that fixes their order."""
        places: dict[str, int] = {}
        for found in _LAYER_NAMES.finditer(self.text):
            for index, name in enumerate(re.findall(r"[\w-]+", found[1])):
                places.setdefault(name, found.start() + index)
        return places

    def layer_order(self, rule: Rule) -> list[int]:
        """A list that compares higher for a rule in a later `@layer`, and highest for a rule in none."""
        groups = self.groups_around(rule) if self.has_layers else ()
        layers = [group.removeprefix("@layer").strip() for group in groups if group.startswith("@layer")]
        names = [name for layer in layers for name in layer.split(".")]
        return [*(self._layer_places.get(name, rule.position) for name in names), len(self.text)]

    def is_for_print(self, rule: Rule) -> bool:
        return bisect_right(self._print_edges, rule.position) % 2 == 1

    @cached_property
    def _print_edges(self) -> list[int]:
        """Where the first `@media print` group starts and ends, then the second, and so on."""
        edges: list[int] = []
        place = 0
        while found := _PRINT_GROUP.search(self.text, place):
            depth, sheet_end = 1, self._ends[bisect_right(self._ends, found.start())]
            place = found.end()
            while depth and (edge := _NEXT_GROUP_EDGE.match(self.text, place, sheet_end)) and edge[0]:
                depth, place = depth + (1 if edge[2] == "{" else -1), edge.end()
            edges += (found.start(), place)
        return edges


def _applies(style: _Element) -> bool:
    parent, media = style.getparent(), style.get("media")
    if not style.text or (parent is not None and parent.tag == "noscript"):
        return False
    return not media or _always_holds("@media " + " ".join(media.lower().split()))


@lru_cache(maxsize=256)
def _always_holds(prelude: str) -> bool:
    """Whether an at-rule such as `@media screen` applies in every current browser, at every width."""
    if not prelude.startswith("@media"):
        return bool(_SUPPORTED.fullmatch(prelude))
    return any(
        all(map(_holds_at_any_width, query.strip().removeprefix("only ").split(" and ")))
        for query in prelude.removeprefix("@media").split(",")
    )


def _holds_at_any_width(condition: str) -> bool:
    if not (found := _WIDTH.fullmatch(condition)):
        return condition in ("", "all", "screen", "not print")
    pixels = int(found[3]) * (16 if (found[4] or "").endswith("em") else 1)
    return pixels <= _NARROWEST_SCREEN if found[1] == "min" or found[2] == ">" else pixels >= _WIDEST_SCREEN
