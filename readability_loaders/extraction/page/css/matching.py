"""Tests whether a selector from the page's CSS matches an element, whatever state the page is in."""

import operator
import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import islice

from lxml.etree import _Element

from readability_loaders.extraction.page.css.declarations import unescaped

Test = Callable[[_Element], bool]
ValueTest = Callable[[str], bool]

_WORD = r"(?:[\w-]|\\[0-9a-fA-F]{1,6} ?|\\.)++"
_BRACKETS = r"\((?:[^()]|\((?:[^()]|\([^()]*+\))*+\))*+\)"
_SIMPLE = re.compile(rf"[.#]?{_WORD}|\*|\[[^\]]*+\]|::?[\w-]++(?:{_BRACKETS})?")
_COMPOUND = re.compile(rf"\s*+([>+~]?)\s*+((?:{_SIMPLE.pattern})++)")
_ONE_OF_A_LIST = re.compile(rf"(?:[^,(\[]++|{_BRACKETS}|\[[^\]]*+\]|[^,])++")
_ATTRIBUTE = re.compile(r"""\[\s*([\w-]+)\s*(?:([~|^$*]?)=\s*("[^"]*"|'[^']*'|[^\s\]]+)\s*(i)?\s*)?\]""")
_POSITION = re.compile(r":(first|last|only|nth|nth-last)-(child|of-type)(?:\(\s*(\d{1,2})\s*\))?")
_COMPARISONS: dict[str, Callable[[str, str], bool]] = {
    "": operator.eq,
    "*": operator.contains,
    "^": str.startswith,
    "$": str.endswith,
    "~": lambda value, word: word in value.split(),
    "|": lambda value, word: f"{value}-".startswith(f"{word}-"),
}
_STATE = re.compile(
    r"activ|open|clos|show|visib|current|select|expand|collaps|check|load|ready|init|view|anim|cloak|state|hydrat"
    r"|pending|enabled|lazy|toggle|done|js(?![a-z])|script|(?<![a-z])(?:is|has|wf|no|in|on)(?![a-z])|amp"
)
"""Words, in lower case, of the classes and attributes that scripts add and remove."""
_FOCUS = (":focus", ":focus-within", ":focus-visible", ":active")
_MOST_STEPS = 200
_LONGEST = 500
"""`_MOST_STEPS` and `_LONGEST`, in characters, limit the work of matching one selector to one element."""


class _Unknowable(Exception):
    """The selector depends on a state, or on syntax that is not read here."""


def split_list(selectors: str) -> list[str]:
    """Splits a list of selectors at the commas that are outside brackets."""
    return _ONE_OF_A_LIST.findall(selectors) if "(" in selectors or "[" in selectors else selectors.split(",")


def names_of(element: _Element) -> list[str]:
    """Its classes and id, as `.class` and `#id`."""
    names = ["." + name for name in element.get("class", "").split()]
    return [*names, "#" + name] if (name := element.get("id")) else names


@lru_cache(maxsize=2048)
def keys_of(selector: str) -> tuple[tuple[str, ...], ...]:
    """For each part of the selector, the keys of which an element must have one to match that part.

    A key is a `.class`, an `#id`, an `[attribute`, a tag or `*`. `div.a > p` gives `((".a",), ("p",))`.
    """
    if len(selector) > _LONGEST:
        return ()
    return tuple(_keys(compound) for _, compound in _COMPOUND.findall(selector))


def _keys(compound: str) -> tuple[str, ...]:
    parts = _SIMPLE.findall(compound)
    if names := [part for part in parts if part[0] in ".#"]:
        return (unescaped(names[0 if _STATE.search(names[-1].lower()) else -1]),)
    for part in parts:
        if found := _ATTRIBUTE.fullmatch(part):
            return ("[" + found[1].lower(),)
        if part.startswith((":is(", ":where(")):
            options = [keys_of(inner) for inner in split_list(part[part.index("(") + 1 : -1])]
            return tuple(key for option in options if option for key in option[-1])
    return ("html" if compound == ":root" else "*" if parts[0][0] in ":[" else parts[0].lower(),)


def specificity(selector: str) -> tuple[int, int, int]:
    parts = _SIMPLE.findall(re.sub(r":(?:not|is)\(", " ", re.sub(rf":where{_BRACKETS}", "", selector)))
    starts = [part[0] for part in parts if part != "*"]
    ids, classes = starts.count("#"), sum(start in ".[:" for start in starts)
    return ids, classes, len(starts) - ids - classes


def matches(selector: str, element: _Element) -> bool | None:
    """Whether the selector matches. None if that depends on a state, such as `:hover` or `:not(.open)`."""
    test = _compiled(selector)
    return None if test is None else test(element)


@lru_cache(maxsize=1024)
def _compiled(selector: str) -> Test | None:
    try:
        return _chain(selector, is_negated=False) if len(selector) <= _LONGEST else None
    except _Unknowable:
        return None


def _chain(selector: str, *, is_negated: bool) -> Test:
    compounds = _COMPOUND.findall(selector)
    if not compounds or compounds[0][0] or _COMPOUND.sub("", selector).strip():
        raise _Unknowable
    steps = [
        (combinator, _all_of([_simple(part, is_negated=is_negated) for part in _SIMPLE.findall(compound)]))
        for combinator, compound in compounds
    ]

    if len(steps) == 1:
        return steps[0][1]

    def test(element: _Element) -> bool:
        pending = [(len(steps) - 1, iter([element]))]
        for _ in range(_MOST_STEPS):
            step, candidates = pending[-1]
            if (candidate := next(candidates, None)) is None:
                pending.pop()
                if not pending:
                    break
            elif steps[step][1](candidate):
                if not step:
                    return True
                pending.append((step - 1, _related(candidate, steps[step][0])))
        return False

    return test


def _all_of(tests: list[Test]) -> Test:
    first, *others = tests
    return (lambda element: first(element) and all(test(element) for test in others)) if others else first


def _related(element: _Element, combinator: str) -> Iterator[_Element]:
    is_beside = combinator in ("+", "~")
    others = element.itersiblings("*", preceding=True) if is_beside else element.iterancestors()
    return islice(others, 1) if combinator in (">", "+") else others


def _simple(part: str, *, is_negated: bool) -> Test:
    if part[0] == ":":
        return _pseudo_class(part, is_negated=is_negated)
    is_state = bool(_STATE.search(part.lower()))
    if part[0] in ".#[" and is_state and (is_negated or part[0] == "["):
        raise _Unknowable
    if part[0] == "[":
        return _attribute(part)
    name = unescaped(part[1:])
    if part[0] == "#":
        return lambda element: element.get("id") == name
    if part[0] == ".":
        # Scripts switch the classes of <html> and <body>, as in `.no-js .gallery`.
        switched = ("html", "body") if is_state or is_negated else ()
        return lambda element: (
            is_negated
            if switched and element.tag in switched
            else name in (classes := element.get("class", "")) and name in classes.split()
        )
    return lambda element: part == "*" or element.tag == part.lower()


def _attribute(part: str) -> Test:
    if not (found := _ATTRIBUTE.fullmatch(part)) or (found[2] and not found[3].strip("\"'")):
        raise _Unknowable
    name, accepts = found[1].lower(), _value_test(found)
    return lambda element: name in element.attrib and accepts(element.get(name, ""))


def value_tests(selector: str, attribute: str) -> list[ValueTest]:
    """A test for each condition, such as `[role=menu]`, that the selector puts on the attribute."""
    return [_value_test(found) for found in _ATTRIBUTE.finditer(selector) if found[1].lower() == attribute]


def _value_test(condition: re.Match[str]) -> ValueTest:
    if condition[3] is None:
        return lambda value: True
    fold = str.lower if condition[4] else str
    compare, wanted = _COMPARISONS[condition[2]], fold(unescaped(condition[3].strip("\"'")))
    return lambda value: compare(fold(value), wanted)


def _pseudo_class(part: str, *, is_negated: bool) -> Test:
    name, _, argument = part.removesuffix(")").partition("(")
    if name in (":is", ":where", ":not"):
        is_not = name == ":not"
        tests = [_chain(inner, is_negated=is_negated or is_not) for inner in split_list(argument)]
        return lambda element: any(test(element) for test in tests) != is_not
    if name == ":root":
        return lambda element: element.tag == "html"
    if name in _FOCUS and is_negated:  # `:not(:focus)` hides a skip link from all but the keyboard
        return lambda element: False
    # A negated position, as in `:not(:first-child)`, hides tabs or slides that a script will show.
    if is_negated or not (found := _POSITION.fullmatch(part)) or found[1].startswith("nth") != bool(found[3]):
        raise _Unknowable
    others = int(found[3] or 1) - 1
    sides = (True, False) if found[1] == "only" else ("last" not in found[1],)

    def test(element: _Element) -> bool:
        tag = "*" if found[2] == "child" else str(element.tag)
        return all(
            len(list(islice(element.itersiblings(tag, preceding=side), others + 1))) == others
            for side in sides
        )

    return test
