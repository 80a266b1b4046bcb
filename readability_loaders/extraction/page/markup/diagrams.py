"""Reads the words of a diagram that is drawn as inline SVG. Icons and logos give none."""

import re
from collections.abc import Callable
from itertools import islice
from typing import NamedTuple

from lxml.etree import _Element

from readability_loaders.extraction.page.markup.composition import content_of, text_of
from readability_loaders.extraction.page.text import fold_line
from readability_loaders.extraction.page.vocabulary import BLOCK_TAGS, SKIPPED_TAGS
from readability_loaders.reasons import Code

_LABEL_TAGS = ("text", "foreignobject", "foreignObject")
_NEVER_DRAWN = SKIPPED_TAGS - {"svg"} | set("clippath defs desc marker mask metadata pattern symbol".split())
_HIDING_ATTRIBUTES = (("display", "none"), ("visibility", "hidden"), ("opacity", "0"), ("font-size", "0"))
_LINE_ATTRIBUTES = frozenset(("x", "y", "dy"))
_ICON_NAME = re.compile(r"(?<![a-z])(?:icon|logo|badge|avatar|spinner)", re.I)
_WORD = re.compile(r"[^\W\d_]{2}")
_LARGEST_ICON = 64
"""Pixels of width."""
_FEWEST_LABELS = 2
_MOST_LABELS_IN_A_LOGO = 2
"""A name and a motto. A linked drawing with more is a diagram that opens at full size."""
_FEWEST_WORDS_IN_A_LONE_LABEL = 4


class Diagram(NamedTuple):
    labels: list[str]
    """The text of each box, arrow or axis, in source order."""
    hidden: list[tuple[Code, str]]
    """The text in it that a reader would not see, and why."""


def read_diagram(svg: _Element, why_hidden: Callable[[_Element], Code | None]) -> Diagram | None:
    """None if the drawing has too few words to be a diagram."""
    if next(svg.iter(*_LABEL_TAGS), None) is None or _is_icon(svg):
        return None
    labels: list[list[str]] = []
    hidden = []
    stack: list[tuple[_Element | str, bool]] = [(svg, False)]  # each item, and whether it is in a label
    while stack:
        item, in_label = stack.pop()
        if isinstance(item, str):
            if in_label:
                labels[-1].append(item)
        elif str(item.tag).lower() in _NEVER_DRAWN:
            continue
        elif item is not svg and (reason := _hiding_attribute(item) or why_hidden(item)):
            hidden += [(reason, text)] if (text := fold_line(text_of(item))) else []
        else:
            if item.tag in _LABEL_TAGS and not in_label:
                labels.append([])
                in_label = True
            # A <switch> draws its first child. The others are fallbacks that repeat it.
            content = [*islice(item.iterchildren("*"), 1)] if item.tag == "switch" else [*content_of(item)]
            is_line = (
                item.tag in BLOCK_TAGS or item.tag == "br" or not _LINE_ATTRIBUTES.isdisjoint(item.keys())
            )
            gap = [" "] * is_line
            stack += [(part, in_label) for part in reversed([*gap, *content, *gap])]
    texts = [text for parts in labels if (text := fold_line("".join(parts)))]
    worded = [text for text in texts if _WORD.search(text)]
    if len(worded) < _FEWEST_LABELS and len("".join(worded).split()) < _FEWEST_WORDS_IN_A_LONE_LABEL:
        return None
    is_in_control = any(outer.tag in ("a", "button") for outer in islice(svg.iterancestors(), 2))
    return None if is_in_control and len(worded) <= _MOST_LABELS_IN_A_LOGO else Diagram(texts, hidden)


def _is_icon(svg: _Element) -> bool:
    width = svg.get("width", "").removesuffix("px")[:9]
    return (width.isdecimal() and int(width) <= _LARGEST_ICON) or bool(
        _ICON_NAME.search(svg.get("class", ""))
    )


def _hiding_attribute(element: _Element) -> Code | None:
    return (
        Code.HIDDEN_ATTRIBUTE
        if any(element.get(name) == value for name, value in _HIDING_ATTRIBUTES)
        else None
    )
