"""Decides which elements are hidden. A panel that a click opens, or that loads late, counts as visible."""

import re
from collections.abc import Collection, Sequence
from itertools import islice

from lxml.etree import _Element

from readability_loaders.extraction.page import vocabulary
from readability_loaders.extraction.page.css.concealment import is_off_screen, shows
from readability_loaders.extraction.page.css.rules import Css
from readability_loaders.extraction.page.css.stylesheet import Stylesheet
from readability_loaders.reasons import Code

HIDING_ATTRIBUTES = frozenset(
    ("hidden", "aria-hidden", "style", "popover", "color", *vocabulary.PANEL_POINTERS)
)
HIDING_TAGS = frozenset(("dialog", "noscript"))
"""An element with none of these attributes or tags is visible, unless a class or a rule makes it suspect."""

_NEVER_HIDDEN = vocabulary.UNCLOSED_TAGS | {"html", "body"}
_HIDING_CLASSES = vocabulary.SCREEN_READER_CLASSES | vocabulary.HIDING_CLASSES
_FOR_SUBSCRIBERS = re.compile(
    r"(?<!\S)(?:paywall(?:ed)?|restricted|premium|paid)(?:[-_](?:area|content|text|body))?(?!\S)"
)
_LONGEST_SYMBOL = 30
_MOST_PARTS_OF_A_CONTROL = 12
_SECTION_HEADINGS = frozenset(vocabulary.HEADING_TAGS) - {"h1"}
_STREAMED_SEGMENT = re.compile(r"(?:\w*:)?S:[0-9a-f]+")
_STREAMED_BOUNDARY = re.compile(r"((?:\w*:)?)B:([0-9a-f]+)")


class Visibility:
    """Serves one walk over a page. On the way it notes the panels that buttons and tabs open."""

    def __init__(
        self,
        roots: Sequence[_Element],
        css: Css,
        templates: Sequence[_Element],
        revealed: Collection[_Element],
    ) -> None:
        self.stylesheet = Stylesheet(roots, css)
        self._revealed = revealed
        self._panels: set[str] = set()
        self.tab_panels: set[_Element] = set()
        self._placeholders = _streaming_placeholders(roots, templates)
        self._part_keys: dict[_Element, list[str]] = {}
        self.singled_out = self._placeholders | self.stylesheet.candidates
        """Elements that the walk must inspect, although nothing in their own markup suggests hiding."""
        self.suspect_attributes = self.stylesheet.attributes - {"class"}
        """The attributes that a rule tests. `class`, which most elements have, is left to `ClassTraits`."""
        self.suspect_ids = self.stylesheet.ids
        self.suspect_classes = self.stylesheet.classes | _HIDING_CLASSES

    def may_hide(self, classes: list[str]) -> bool:
        return not _HIDING_CLASSES.isdisjoint(classes) or self.stylesheet.may_hide(classes)

    def has_suspect_value(self, keys: dict[str, str]) -> bool:
        """Whether a rule that hides asks for a value that one of these attributes has."""
        for name in self.suspect_attributes.intersection(keys):
            if self.stylesheet.may_hide_by_attribute(name, keys[name]):
                return True
        return False

    def why_hidden(self, element: _Element, tag: str, keys: dict[str, str], suspect: bool) -> Code | None:
        """The reason why it is hidden, if it is. Its classes and the page's rules count only if `suspect`."""
        if tag == "noscript":
            return None if element in self._revealed else Code.NOSCRIPT
        code = None
        if element in self._placeholders:
            code = Code.PLACEHOLDER
        elif tag == "dialog" or not HIDING_ATTRIBUTES.isdisjoint(keys):
            self._note_panels(keys)
            code = self._hiding_attribute(element, tag, keys)
        if not code and suspect:
            code = self._hiding_name(element, keys.get("class", ""), keys.get("style", ""))
        if code is None or tag in _NEVER_HIDDEN or element in self._revealed:
            return None
        return None if code is not Code.PLACEHOLDER and self._is_folded(element) else code

    def _note_panels(self, keys: dict[str, str]) -> None:
        for pointer in vocabulary.PANEL_POINTERS:
            if pointer in keys:
                self._panels.update(keys[pointer].replace("#", "").split())

    def _hiding_attribute(self, element: _Element, tag: str, keys: dict[str, str]) -> Code | None:
        is_closed = "hidden" in keys or "popover" in keys or (tag == "dialog" and "open" not in keys)
        if is_closed and not self.stylesheet.displays(element):
            return Code.HIDDEN_ATTRIBUTE
        is_aria_hidden = "aria-hidden" in keys and keys["aria-hidden"].lower() == "true"
        if is_aria_hidden and not _is_seen_despite_aria(element, tag):
            return Code.HIDDEN_ATTRIBUTE
        style = keys.get("style", "")
        if tag == "font" and "color" in keys:
            style = f"color:{keys['color']};{style}"
        return Code.HIDDEN_STYLE if style and self.stylesheet.hides_inline(element, style) else None

    def _hiding_name(self, element: _Element, classes: str, style: str) -> Code | None:
        if not _HIDING_CLASSES.isdisjoint(classes.split()) and not shows(style):
            return None if vocabulary.SHOWN_AT_SOME_WIDTH.search(classes) else Code.HIDDEN_CLASS
        if self.stylesheet.hides(element, self._part_keys.get(element, ())):
            is_shown = vocabulary.SHOWN_AT_SOME_WIDTH.search(classes) or _is_rest_of_article(element, classes)
            return None if is_shown else Code.HIDDEN_RULE
        for part, key in self.stylesheet.parts(element):
            if vocabulary.FOLDED_NAME.search(f"{classes} {key}".lower()):
                break
            keys = self._part_keys.setdefault(part, [])
            keys += [key] * (key not in keys)
            self.singled_out.add(part)
        return None

    def _is_folded(self, element: _Element) -> bool:
        """Whether a hidden element is a panel that a click opens, or content that streams in later."""
        name, classes = element.get("id", ""), element.get("class", "")
        if not vocabulary.SCREEN_READER_CLASSES.isdisjoint(classes.split()):
            return False
        if is_off_screen(element.get("style", "")) or "popover" in element.attrib:
            return False
        return bool(
            name in self._panels
            or element in self.tab_panels
            or element.get("aria-roledescription") == "slide"
            or element.get("role") in ("tabpanel", "region")
            or element.get("hidden") == "until-found"
            or _STREAMED_SEGMENT.fullmatch(name)
            or vocabulary.FOLDED_NAME.search(f"{classes} {name}".lower())
            or _follows_its_control(element)
            or (name and _precedes_its_control(element, name))
        )


def _is_seen_despite_aria(element: _Element, tag: str) -> bool:
    """Whether an `aria-hidden` element is still seen: an image, a symbol, or text with a spoken copy."""
    if tag not in vocabulary.INLINE_TAGS:
        return tag in ("img", "figure")
    if (
        not len(element) and not element.text
    ) or "tabindex" in element.attrib:  # `tabindex=-1` marks a repeated link
        return True
    if sum(map(len, islice(element.itertext(), _LONGEST_SYMBOL))) < _LONGEST_SYMBOL:
        return True
    parent = element.getparent()
    if parent is None or "aria-label" in parent.attrib or "katex" in element.get("class", ""):
        return True
    return any(
        not vocabulary.SCREEN_READER_CLASSES.isdisjoint((twin.get("class") or "").split())
        for twin in (element.getprevious(), element.getnext())
        if twin is not None
    )


def _is_rest_of_article(element: _Element, classes: str) -> bool:
    """Whether it is the text for subscribers. The offer to subscribe has such names too, but has a button."""
    is_named = _FOR_SUBSCRIBERS.search(classes)
    return bool(is_named) and next(element.iter("button", "form", "input"), None) is None


def _precedes_its_control(element: _Element, name: str) -> bool:
    """Whether the next element is the button that opens it, such as "Read more"."""
    control = element.getnext()
    return control is not None and name in (control.get("aria-controls") or "").split()


def _follows_its_control(element: _Element) -> bool:
    if element.tag in vocabulary.INLINE_TAGS:
        return False
    before = islice(element.itersiblings("*", preceding=True), _MOST_PARTS_OF_A_CONTROL)
    control = next((sibling for sibling in before if sibling.tag != "style"), None)
    return control is not None and bool(
        "aria-expanded" in control.attrib
        or vocabulary.FOLDED_NAME.search(control.get("class", "").lower())
        or _is_heading_to_click(control)
    )


def _is_heading_to_click(control: _Element) -> bool:
    """Whether it is an accordion's header. One with an `<h1>` is more likely the site's, above its menu."""
    parts = list(islice(control.iter("*"), _MOST_PARTS_OF_A_CONTROL + 1))
    return (
        len(parts) <= _MOST_PARTS_OF_A_CONTROL
        and any(part.tag in _SECTION_HEADINGS for part in parts)
        and any(part.tag == "button" or part.get("role") == "button" for part in parts)
    )


def _streaming_placeholders(roots: Sequence[_Element], templates: Sequence[_Element]) -> set[_Element]:
    """What React shows while it waits for content that the same page goes on to deliver."""
    boundaries = [
        (template, found)
        for template in templates
        if (found := _STREAMED_BOUNDARY.fullmatch(template.get("id", "")))
    ]
    if not boundaries:
        return set()
    delivered = set(roots[0].xpath("//*[@hidden]/@id"))
    placeholders = set()
    for template, found in boundaries:
        if f"{found[1]}S:{found[2]}" in delivered:
            for sibling in template.itersiblings():
                if (
                    not isinstance(sibling.tag, str)
                    or sibling.tag == "template"
                    or "hidden" in sibling.attrib
                ):
                    break
                placeholders.add(sibling)
                if not _follows_comment(
                    template
                ):  # without the comments around it, only one element is certain
                    break
    return placeholders


def _follows_comment(element: _Element) -> bool:
    previous = element.getprevious()
    return previous is not None and not isinstance(previous.tag, str)
