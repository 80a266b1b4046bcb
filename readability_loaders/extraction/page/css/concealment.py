"""What CSS declarations do to an element's visibility."""

import re
from collections.abc import Iterator, Mapping
from enum import IntEnum
from itertools import islice
from typing import NamedTuple

from lxml.etree import _Element

from readability_loaders.extraction.page.css.colours import blends_in, colour_of, is_transparent
from readability_loaders.extraction.page.css.declarations import Variables, read_declarations

_NEAR_ZERO = r"[-+]?(?:0+(?:\.0*)?|0*\.0[0-4]\d*)"
_TINY_LENGTH = re.compile(r"(?:calc\()?(?:[-+]?(?:0+|0*\.0\d*)[a-z%]*|(?:1(?:\.0*)?|0?\.\d+)p[xt]|[1-5]%)\)?")
_NO_OPACITY = re.compile(rf"(?:calc\()?(?:{_NEAR_ZERO}|[0-4]%|-[\d.]+)\)?")
_FAR_BEFORE = r"-(?:\d{4}|999|\d{3}(?:r?em|v[wh]|cm|in)|\de\d)"
_FAR_AFTER = r"(?:\d{5}|[5-9]\d{3}|\d{3,4}(?:r?em|cm|in)|(?:[2-9]\d\d|\d{4})vw)"
_FAR_OFF = re.compile(_FAR_BEFORE)
_FAR_ASIDE = re.compile(rf"(?:calc\()?(?:{_FAR_BEFORE}|{_FAR_AFTER})")
_FAR_ABOVE = re.compile(rf"(?:calc\()?{_FAR_BEFORE}")
_CLIPPED_AWAY = re.compile(
    r"rect\(\s*[01](?:px)?[\s,]+[01](?:px)?[\s,]+[01]\D|inset\(\s*(?:50%\s*\)|(?:50% ){1,3}50%|100%)"
    r"|(?:circle|ellipse)\(\s*0(?:px|%)?[\s)]|polygon\((?:[\s,]*0(?:px|%)?(?![\d.]))+\s*\)"
)
_GONE_WHEN = {
    "display": re.compile("none$"),
    "visibility": re.compile("(?:hidden|collapse)$"),
    "content-visibility": re.compile("hidden$"),
    **dict.fromkeys(("clip", "clip-path", "-webkit-clip-path"), _CLIPPED_AWAY),
    **dict.fromkeys(
        ("left", "right", "text-indent", "margin-left", "inset-inline-start", "margin-inline-start"),
        _FAR_ASIDE,
    ),
    # Only a shift upwards hides: what is shifted far down can be scrolled to.
    **dict.fromkeys(("top", "margin-top", "margin", "inset", "inset-block-start"), _FAR_ABOVE),
}
_FADED_WHEN = {
    "opacity": _NO_OPACITY,
    "filter": re.compile(rf".*opacity\(\s*(?:{_NEAR_ZERO}|0%)\s*\)"),
    "scale": re.compile(rf"(?:\S+\s+)?{_NEAR_ZERO}%?(?:\s|$)"),
    "translate": re.compile(rf"{_FAR_AFTER}|(?:\S+\s+)?{_FAR_BEFORE}"),
}
_TRANSFORMED_AWAY = re.compile(
    rf"translate(?:[xy]|3d)?\((?:[^,()]*,)?\s*{_FAR_BEFORE}|translate(?:x|3d)?\(\s*{_FAR_AFTER}"
    rf"|scale(?:[xy]|3d)?\((?:[^,()]*,)?\s*{_NEAR_ZERO}\s*[,)]|matrix\(\s*0\s*,\s*0\s*,|rotate[xy]\(\s*-?90deg"
)
_SIZES = ("height", "max-height", "width", "max-width")
NEEDS_POSITION = {
    **dict.fromkeys(
        ("left", "right", "top", "inset", "inset-inline-start", "inset-block-start"),
        re.compile(r"(?<![\w-])position\s*:\s*(?:absolute|fixed|relative)", re.I),
    ),
    "clip": re.compile(r"(?<![\w-])position\s*:\s*(?:absolute|fixed)", re.I),
}
"""For each property that does nothing without a `position`, a pattern for the positions that it needs."""
HINT = re.compile(
    r"none|hidden|collapse|clip|opacity|color|scale|transform|\\"
    r"|-\d(?:\d\d|e\d)|:[\s/*cal(]*+\d{3}(?:\d|r?em|vw|cm|in)"
    r"|font(?:-size)?\s*:(?:[^;}]{0,40}[\s(])?(?:0|1p|1\.0|\.\d|[1-5]%|var)|ty\s*:\s*var|ay\s*:\s*var"
)
"""A quick test of declarations in lower case: if it finds nothing, they hide nothing.

Each alternative starts with a plain character and case is not ignored, which lets `re` skip ahead.
"""
_SHOWING = re.compile(r"display\s*:\s*(?!none)\w|visibility\s*:\s*visible|opacity\s*:\s*(?:1|0?\.[1-9])")
PAINTING_LETTERS = re.compile(r"background-clip\s*:\s*text|text-stroke|text-shadow\s*:\s*+(?!none)")
"""Declarations that make letters show whatever their colour, as in gradient text."""
_ELEMENTS_SAMPLED = 30


class Concealment(IntEnum):
    FAINT = 1
    """Tiny, transparent or of no height. Layouts and animations use these too, so they need more evidence."""
    GONE = 2
    """Not drawn, clipped away or off the screen."""


class Style(NamedTuple):
    """The declarations of one rule or `style` attribute."""

    text: str
    """As written, in lower case."""
    values: dict[str, str]
    important: set[str]
    concealments: dict[str, Concealment]
    """The properties that may hide an element, each with how it does so."""


def read_style(css: str, variables: Variables) -> Style:
    values, important = read_declarations(css, variables)
    gone = [name for name in values if name in _GONE_WHEN and _GONE_WHEN[name].match(values[name])]
    found = dict.fromkeys(gone, Concealment.GONE)
    for name in _faint_properties(values):
        found.setdefault(name, Concealment.FAINT)
    return Style(css.lower(), values, important, found)


def _faint_properties(values: Mapping[str, str]) -> Iterator[str]:
    yield from (name for name in _FADED_WHEN if name in values and _is_faded(name, values[name]))
    if values.get("overflow") in ("hidden", "clip") or values.get("overflow-y") == "hidden":
        is_padded = any(name.startswith("padding") and not _is_tiny(values[name]) for name in values)
        yield from (name for name in _SIZES if _is_tiny(values.get(name, "")) and not is_padded)
        if values.get("text-indent") == "100%" and values.get("white-space") == "nowrap":
            yield "text-indent"
    if "font-size" in values and _is_tiny(values["font-size"]):
        yield "font-size"
    if "transform" in values and _TRANSFORMED_AWAY.search(values["transform"]):
        yield "transform"
    name = "-webkit-text-fill-color" if "-webkit-text-fill-color" in values else "color"
    if name in values and "background-image" not in values:
        colour, background = colour_of(values[name]), values.get("background", "")
        if (
            (is_transparent(colour) and (background in ("", "none") or colour_of(background)))
            or blends_in(colour, colour_of(background))
            or background == "currentcolor"
        ):
            yield name


def _is_faded(name: str, value: str) -> bool:
    pattern = _FADED_WHEN[name]
    return bool(pattern.fullmatch(value) if name == "opacity" else pattern.match(value))


def _is_tiny(value: str) -> bool:
    return bool(_TINY_LENGTH.fullmatch(value))


def conceals(name: str, how: Concealment, element: _Element) -> bool:
    """Whether the property hides all of this element's text, as far as the markup inside it tells."""
    if name == "visibility":
        inner = islice(element.iterdescendants("*"), _ELEMENTS_SAMPLED)
        return not any("visibility:visible" in part.get("style", "").replace(" ", "") for part in inner)
    if how is Concealment.GONE:
        return True
    if has_styled_parts(element):  # probably a layout or an animation: injected text is seldom styled
        return False
    return name != "color" or next(element.iterdescendants("a", "button"), None) is None


def has_styled_parts(element: _Element) -> bool:
    """Whether it holds more than bare text: an image, an element with a class or style, or many parts."""
    inner = list(islice(element.iterdescendants("*"), _ELEMENTS_SAMPLED))
    return len(inner) == _ELEMENTS_SAMPLED or any(
        part.tag in ("img", "font") or "class" in part.attrib or "style" in part.attrib for part in inner
    )


def has_hint(declarations: str) -> bool:
    """Whether the declarations may hide anything. It is much faster than reading them."""
    return bool(HINT.search(declarations.lower()))


def is_off_screen(declarations: str) -> bool:
    """Whether the declarations move an element far off the screen, as no folded panel is."""
    return bool(_FAR_OFF.search(declarations))


def shows(declarations: str) -> bool:
    """Whether the declarations set `display`, `visibility` or `opacity` to a value that shows."""
    return bool(_SHOWING.search(declarations.lower()))
