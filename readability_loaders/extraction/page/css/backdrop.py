"""The colour behind an element's text, where the page itself leaves no doubt about it."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain, islice

from lxml.etree import _Element

from readability_loaders.extraction.page.css.colours import (
    WHITE,
    Colour,
    blends_in,
    colour_of,
    is_transparent,
)
from readability_loaders.extraction.page.css.declarations import read_declarations
from readability_loaders.extraction.page.css.matching import keys_of, matches, names_of
from readability_loaders.extraction.page.css.rules import Css

_BARE_TAGS = frozenset("b div em font i li ol p small span strong tbody tr u ul".split())
"""Tags to which a linked style sheet seldom gives a background, if they have no class or id."""
_LAYERED = re.compile(r"absolute|fixed|background-image|shadow|stroke|color-scheme|blend|margin[\w-]*: ?-")
"""Declarations with which text may show against something other than the background of its ancestors."""
_MOST_ANCESTORS = 40
_MOST_CHECKS = 200


class Backdrops:
    """Finds text that has the colour of its background, on one page."""

    def __init__(self, roots: Sequence[_Element], css: Css) -> None:
        self._roots, self._css = roots, css
        self._by_attributes: dict[_Element, Colour | None] = {}
        self._checks_made = 0

    def hides_text(self, colour: Colour, element: _Element) -> bool:
        """Whether text of this colour is invisible against the element's background."""
        if not self._css.is_short and not blends_in(colour, self._likely(element)):
            return False
        self._checks_made += 1
        return self._checks_made <= _MOST_CHECKS and blends_in(colour, self._certain(element))

    def _likely(self, element: _Element) -> Colour | None:
        """The nearest background that an attribute sets. It is quick to find, but a rule may override it."""
        unknown: list[_Element] = []
        colour: Colour | None = None
        for outer in chain([element], element.iterancestors()):
            if outer in self._by_attributes:
                colour = self._by_attributes[outer]
                break
            unknown.append(outer)
            if own := _own_background(outer):
                colour = colour_of(own)
                break
        self._by_attributes.update(dict.fromkeys(unknown, colour))
        return colour

    def _certain(self, element: _Element) -> Colour | None:
        """The background that attributes and rules set. None if something else may lie behind the text."""
        for outer in islice(chain([element], element.iterancestors()), _MOST_ANCESTORS):
            if _LAYERED.search(outer.get("style", "")) or "background" in outer.attrib:
                return None
            own = _own_background(outer)
            if backgrounds := {own} if own else set(self._backgrounds_by_rule(outer)):
                return colour_of(backgrounds.pop()) if len(backgrounds) == 1 else None
            is_bare = outer.tag in _BARE_TAGS and "class" not in outer.attrib and "id" not in outer.attrib
            if not is_bare and self._has_unread_styles:
                return None
            if outer.tag == "html":
                return WHITE if self._css.is_short else None
        return None

    def _backgrounds_by_rule(self, element: _Element) -> Iterator[str]:
        """The backgrounds that rules give it, with an empty string for each that cannot be known."""
        keys = [str(element.tag), *names_of(element), *["*", ":root"][: 1 + (element.tag == "html")]]
        for key in keys + ["[" + name for name in element.attrib]:
            for rule in self._css.mentions(key):
                is_layered = _LAYERED.search(rule.declarations)
                if not (is_layered or "background" in rule.declarations):
                    continue
                subject = keys_of(rule.selector)[-1:]
                is_subject = subject and (key in subject[0] or key[0] in ".#:")
                if is_subject and (holds := matches(rule.selector, element)) is not False:
                    value = read_declarations(rule.declarations, self._css.variable).values.get(
                        "background", ""
                    )
                    if is_layered or not _is_clear(value):
                        yield value if holds and not is_layered and self._css.on_every_screen(rule) else ""

    @cached_property
    def _has_unread_styles(self) -> bool:
        """Whether a linked sheet, a sheet for some screens or a script may style the page."""
        return "@import" in self._css.text or any(
            "src" in element.attrib or "stylesheet" in element.get("rel", "").lower() or element.get("media")
            for root in self._roots
            for element in root.iter("link", "script", "style")
        )


def _own_background(element: _Element) -> str:
    style = element.get("style", "")
    value = read_declarations(style).values.get("background", "") if "background" in style.lower() else ""
    return element.get("bgcolor", "").strip().lower() if not value or _is_clear(value) else value


def _is_clear(background: str) -> bool:
    return background == "none" or is_transparent(colour_of(background))
