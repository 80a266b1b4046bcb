"""Tells text that waits for an animation or a script to show it from text that is hidden for good."""

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import islice

from lxml.etree import _Element

from readability_loaders.extraction.page import vocabulary
from readability_loaders.extraction.page.css.concealment import Style, has_styled_parts

ANIMATED_PROPERTIES = frozenset(
    """opacity visibility filter transform scale translate clip-path -webkit-clip-path height max-height width
    max-width""".split()
)
"""The properties that often hide an element only until an animation brings it in."""
ANIMATING = re.compile(
    r"animation(?:-name)?\s*:|will-change"
    r"|transition(?:-property)?\s*:\s*(?:[\d.]|var|[^;]{0,200}(?:all|opacity|visib|transform|height|clip))"
)
"""Matches declarations that may animate one of `ANIMATED_PROPERTIES`."""
_ANIMATION_NAME = re.compile(
    r"anim|fade|reveal|framer|scroll|slide|stagger|transition|gsap|waypoint|in-?view|elementor-invisible"
    r"|data-(?:w-id|sal|sr)|:(?:opacity-|visible)|(?<![a-z])(?:aos|wow|motion|appear|(?:pre|on)?load|js)"
)
"""The classes and attributes that animation libraries look for, in lower case."""
_NAME_IN_SELECTOR = re.compile(r"[.#\[]")
_LONGEST_SCRIPT = 10_000
"""Characters. A longer script is a library or data, and has most short names in it by chance."""
_MOST_SCRIPT_TEXT = 50_000
_MOST_NAMES = 6
_ELEMENTS_SAMPLED = 30


class Animations:
    """Reads the signs on one page that a hidden element is about to be shown."""

    def __init__(self, roots: Sequence[_Element]) -> None:
        self._roots = roots

    def may_show(self, element: _Element, selector: str) -> bool:
        """Whether an animation or a script may reveal a hidden element.

        `selector` is that of the rule that hides it, or empty if its `style` attribute does.
        """
        if _ANIMATION_NAME.search(" ".join([selector, *element.keys(), element.get("class", "")]).lower()):
            return True
        if selector and not _NAME_IN_SELECTOR.search(selector):  # no page hides every <li> for good
            return True
        if _is_in_custom_element(element):
            return True
        return bool(self._scripts) and (
            _is_section(element) or _has_twin(element) or self._is_named_in_script(element)
        )

    @cached_property
    def _scripts(self) -> list[str]:
        """The text of each script that runs, which is empty for a linked one."""
        scripts = [script for root in self._roots for script in root.iter("script")]
        return [script.text or "" for script in scripts if "json" not in script.get("type", "")]

    @cached_property
    def _words_in_scripts(self) -> set[str]:
        text = " ".join([script for script in self._scripts if len(script) <= _LONGEST_SCRIPT])
        return set(re.findall(r"""(?:["'`][.#]?|[\s,][.#])([\w-]+)""", text[:_MOST_SCRIPT_TEXT]))

    def _is_named_in_script(self, element: _Element) -> bool:
        names = f"{element.get('id', '')} {element.get('class', '')}".split()[:_MOST_NAMES]
        return bool(names) and not self._words_in_scripts.isdisjoint(names)


def begins_animation(style: Style) -> bool:
    """Whether a style has an animation, or a small shift from which text will slide into place."""
    is_shifted = "transform" in style.values and "transform" not in style.concealments
    return is_shifted or bool(ANIMATING.search(style.text))


def _is_in_custom_element(element: _Element) -> bool:
    """Whether it is a custom element or fills a slot of one, which pages hide until a script has run."""
    host = element.getparent() if "slot" in element.attrib else None
    return "-" in str(element.tag) or (host is not None and "-" in str(host.tag))


def _is_section(element: _Element) -> bool:
    parts = islice(element.iter("*"), _ELEMENTS_SAMPLED)
    return has_styled_parts(element) or any(part.tag in vocabulary.HEADING_TAGS for part in parts)


def _has_twin(element: _Element) -> bool:
    """Whether its neighbour has the same tag, classes and style, as in a list whose items appear in turn."""
    neighbours = (next(element.itersiblings("*", preceding=side), None) for side in (True, False))
    return any(other is not None and _markup(other) == _markup(element) for other in neighbours)


def _markup(element: _Element) -> tuple[object, ...]:
    return element.tag, element.get("class"), element.get("style"), element.keys()
