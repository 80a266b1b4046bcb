"""Decides what a reader would not see. What is only folded or deferred counts as seen."""

import re
from collections.abc import Collection, Sequence

from lxml import etree
from lxml.etree import _Element

from readability_loaders.page import vocabulary
from readability_loaders.page.stylesheet import Stylesheet, hides, hides_own_text
from readability_loaders.reasons import Code

ATTRIBUTES = frozenset(("hidden", "aria-hidden", "style", *vocabulary.PANEL_POINTERS))
"""An element with none of these, and no suspect class or id, is visible."""

_STREAMED_SEGMENT = re.compile(r"(?:\w*:)?S:[0-9a-f]+")
_STREAMED_BOUNDARY = re.compile(r"((?:\w*:)?)B:([0-9a-f]+)")


class Visibility:
    """Follows one walk, in which it learns of the panels that controls point at."""

    def __init__(self, roots: Sequence[_Element], revealed: Collection[_Element]) -> None:
        self._stylesheet = Stylesheet(roots)
        self._revealed = revealed
        self._panels: set[str] = set()
        self.placeholders = _streaming_placeholders(roots)
        self.suspect_ids = self._stylesheet.ids
        self.suspect_classes = (
            self._stylesheet.classes | vocabulary.SCREEN_READER_CLASSES | vocabulary.HIDING_CLASSES
        )

    def why_hidden(self, element: _Element, tag: str, classes: str, suspect: bool) -> Code | None:
        """`suspect` says that one of the element's names is in `suspect_classes` or `suspect_ids`."""
        attributes = dict(element.items())
        for pointer in vocabulary.PANEL_POINTERS:
            if pointer in attributes:
                self._panels.update(attributes[pointer].replace("#", "").split())
        code = self._hiding(element, tag, attributes) or (
            self._hiding_name(element, classes) if suspect else None
        )
        if code is None or tag in ("html", "body") or element in self._revealed:
            return None
        return None if code is not Code.PLACEHOLDER and self._is_folded(element, attributes) else code

    def _hiding(self, element: _Element, tag: str, attributes: dict[str, str]) -> Code | None:
        if tag == "noscript":
            return Code.NOSCRIPT
        if element in self.placeholders:
            return Code.PLACEHOLDER
        if "hidden" in attributes:
            return Code.HIDDEN_ATTRIBUTE
        # Inline, aria-hidden marks what the eye sees in place of a screen reader's copy.
        if attributes.get("aria-hidden", "").lower() == "true" and tag not in vocabulary.INLINE_TAGS:
            return None if tag in ("img", "figure") else Code.HIDDEN_ATTRIBUTE
        style = attributes.get("style")
        if style and (hides(style) or ((element.text or "").strip() and hides_own_text(style))):
            return Code.HIDDEN_STYLE
        return None

    def _hiding_name(self, element: _Element, classes: str) -> Code | None:
        if vocabulary.SHOWN_AT_SOME_WIDTH.search(classes):
            return None
        names = classes.split()
        if not (
            vocabulary.SCREEN_READER_CLASSES.isdisjoint(names) and vocabulary.HIDING_CLASSES.isdisjoint(names)
        ):
            return Code.HIDDEN_CLASS
        return Code.HIDDEN_RULE if self._stylesheet.hides(element) else None

    def _is_folded(self, element: _Element, attributes: dict[str, str]) -> bool:
        name, classes = attributes.get("id", ""), attributes.get("class", "")
        if not vocabulary.SCREEN_READER_CLASSES.isdisjoint(classes.split()):
            return False
        return bool(
            name in self._panels
            or attributes.get("role") in ("tabpanel", "region")
            or attributes.get("hidden") == "until-found"
            or _STREAMED_SEGMENT.fullmatch(name)
            or vocabulary.FOLDED_NAME.search(f"{classes} {name}")
            or _follows_its_control(element)
        )


def _follows_its_control(element: _Element) -> bool:
    control = element.getprevious()
    if control is None or not isinstance(control.tag, str) or element.tag in vocabulary.INLINE_TAGS:
        return False
    return "aria-expanded" in control.attrib or bool(vocabulary.FOLDED_NAME.search(control.get("class", "")))


def _streaming_placeholders(roots: Sequence[_Element]) -> set[_Element]:
    """What React shows while it waits for content that the same page goes on to deliver."""
    boundaries = [
        (template, found)
        for root in roots
        for template in root.iter("template")
        if (found := _STREAMED_BOUNDARY.fullmatch(template.get("id", "")))
    ]
    if not boundaries:
        return set()
    delivered = {name for root in roots for name in root.xpath("//*[@hidden]/@id")}
    placeholders = set()
    for template, found in boundaries:
        if f"{found[1]}S:{found[2]}" in delivered:
            for sibling in template.itersiblings():
                if sibling.tag is etree.Comment or sibling.tag == "template" or "hidden" in sibling.attrib:
                    break
                placeholders.add(sibling)
                if not _follows_comment(template):  # a minifier took the comments that mark the extent
                    break
    return placeholders


def _follows_comment(element: _Element) -> bool:
    previous = element.getprevious()
    return previous is not None and not isinstance(previous.tag, str)
