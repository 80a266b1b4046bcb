"""The simple rules in a page's own `<style>` that hide an element at every width and in every state."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from lxml.etree import _Element

_HIDING = re.compile(
    r"(?<![\w-])(?:display\s*:\s*none|visibility\s*:\s*(?:hidden|collapse)"
    r"|(?:left|right|top|text-indent|margin-left|margin-top)\s*:\s*-(?:\d{4,}|999|\d{3}(?=r?em|v[wh]))"
    r"|clip\s*:\s*rect\(\s*[01](?:px)?[\s,]+[01](?:px)?[\s,]+[01]\D|clip-path\s*:\s*inset\(\s*(?:50|100)%)",
    re.I,
)
# Also how layouts close the gaps between children and how animations begin, so only on a leaf of text.
_FAINT = re.compile(r"(?<![\w-])(?:font-size|opacity)\s*:\s*0(?:\.0+)?(?:px|pt|r?em|%)?\s*(?:[;!]|$)", re.I)
_ANIMATED = re.compile(r"transform|transition|animation|will-change", re.I)
_CLIPPED = re.compile(r"(?<![\w-])(?:max-)?(?:height|width)\s*:\s*[01](?:px)?\s*(?:[;!]|$)", re.I)
_OVERFLOW_HIDDEN = re.compile(r"overflow\s*:\s*hidden", re.I)

# A leading colon is a literal that the regex engine can skip to, which matters on 100 kB of CSS.
_HIDING_HINT = re.compile(r":\s*(?:none(?<!e:none)|hidden(?<!w:hidden)|-\d{3}|rect\(|inset\()")
_SHOWING = re.compile(r"display\s*:\s*(?!none)\w|visibility\s*:\s*visible")
_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)", re.S)
_COMPOUND = re.compile(r"([a-z][a-z0-9]*)?((?:[.#][\w-]+)*)")
_NAME = re.compile(r"[.#][\w-]+")
_SCREEN_MEDIA = ("", "all", "screen")
_MOST_RULES_A_NAME = 8
_MOST_ANCESTORS = 40
"""Both keep matching linear in the page."""


def hides(declarations: str) -> bool:
    """Whether these CSS declarations take an element out of sight."""
    return bool(_HIDING.search(declarations))


def hides_own_text(declarations: str) -> bool:
    """Whether they make the text directly in an element too small or too faint to see."""
    if _FAINT.search(declarations):
        return not _ANIMATED.search(declarations)
    return bool(_OVERFLOW_HIDDEN.search(declarations) and _CLIPPED.search(declarations))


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
        self._css = _COMMENT.sub("", css)
        self._selectors: dict[str, list[str]] = {}
        for selectors, declarations, nested in _rules(self._css, _HIDING_HINT):
            if not nested and hides(declarations):
                for selector in selectors.split(","):
                    if ":" not in selector and (names := _subject_names(selector)):
                        self._selectors.setdefault(names[-1], []).append(selector)
        self.classes = frozenset(name[1:] for name in self._selectors if name[0] == ".")
        self.ids = frozenset(name[1:] for name in self._selectors if name[0] == "#")

    def hides(self, element: _Element) -> bool:
        return any(
            _matches(selector, element) and name not in self._shown_names
            for name in _names_of(element)
            for selector in self._selectors.get(name, ())[:_MOST_RULES_A_NAME]
        )

    @cached_property
    def _shown_names(self) -> frozenset[str]:
        """Names that some rule shows again, at another width or in another state."""
        return frozenset(
            name
            for selectors, declarations, _ in _rules(self._css, _SHOWING)
            if not hides(declarations)
            for selector in selectors.split(",")
            if ":focus" not in selector and "::" not in selector
            for name in _subject_names(selector)
        )


def _is_for_no_script(style: _Element) -> bool:
    parent = style.getparent()
    return parent is not None and parent.tag == "noscript"


def _rules(css: str, hint: re.Pattern[str]) -> Iterator[tuple[str, str, bool]]:
    """Selectors, declarations and whether it is inside an at-rule, for each rule in which `hint` occurs."""
    done = depth = 0
    while found := hint.search(css, done):
        opening = css.rfind("{", done, found.start())
        closing = css.find("}", found.end())
        if closing < 0:
            return
        if opening >= 0:
            start = max(done - 1, *(css.rfind(mark, done, opening) for mark in "{};")) + 1
            nested = depth + css.count("{", done, opening) - css.count("}", done, opening) > 0
            yield css[start:opening], css[opening + 1 : closing], nested
        depth += css.count("{", done, closing) - css.count("}", done, closing + 1)
        done = closing + 1


def _subject_names(selector: str) -> list[str]:
    compounds = selector.replace(">", " ").split()
    return _NAME.findall(compounds[-1]) if compounds else []


def _names_of(element: _Element) -> set[str]:
    return {"#" + element.get("id", ""), *("." + name for name in element.get("class", "").split())}


def _matches(selector: str, element: _Element) -> bool:
    compounds = []
    for part in selector.replace(">", " ").split():
        if not (parsed := _COMPOUND.fullmatch(part)):
            return False
        compounds.append(_Compound(parsed[1], frozenset(_NAME.findall(parsed[2]))))
    if not compounds.pop().matches(element):
        return False
    for ancestor, _ in zip(element.iterancestors(), range(_MOST_ANCESTORS), strict=False):
        if not compounds:
            break
        # Scripts switch the classes of <html> and <body>, as in `.no-js .gallery`.
        if ancestor.tag not in ("html", "body") and compounds[-1].matches(ancestor):
            compounds.pop()
    return not compounds
