"""What CSS declarations do to an element's visibility."""

import re
from enum import IntEnum
from itertools import islice

from lxml.etree import _Element

_A_SPECK = re.compile(r"(?:0|0?\.0\d*)(?:px|pt|r?em|%)?|(?:1|0?\.\d+)p[xt]")
_FAR_OFF = re.compile(r"-(?:\d{4}|999|\d{3}(?:r?em|v[wh]))")
_CLIPPED_AWAY = re.compile(r"rect\(\s*[01](?:px)?[\s,]+[01](?:px)?[\s,]+[01]\D|inset\(\s*(?:50|100)%")
_MOVED_AWAY = re.compile(r"translate[xy]?\(\s*-(?:\d{4}|999)|scale\(0\)$")
_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)", re.S)
_OFFSETS = ("left", "right", "top", "text-indent", "margin-left", "margin-top")
_HINT = re.compile(
    r"none|hidden|collapse|-\d{3}|rect\(|inset\(|opacity|font-size|background|transparent|scale\("
)
_SHOWING = re.compile(
    r"display\s*:\s*(?!none)\w|visibility\s*:\s*visible|opacity\s*:\s*(?:1|0?\.[1-9])", re.I
)
_ANIMATION = re.compile(r"transform|transition|animation|will-change")
_ANIMATION_MARKUP = re.compile(r"anim|fade|reveal|aos|framer|motion|data-w-id|scroll|wow|slide", re.I)
_COLOURS = {"white": "#fff", "#ffffff": "#fff", "black": "#000", "#000000": "#000"}
_ELEMENTS_SAMPLED = 30


class Concealment(IntEnum):
    NONE = 0
    FAINT = 1
    """Tiny, transparent or folded flat, which is also how layouts close gaps and how animations begin."""
    GONE = 2


def concealment(declarations: str) -> Concealment:
    declarations = declarations.lower()
    if not _HINT.search(declarations):
        return Concealment.NONE
    pairs = [declaration.partition(":") for declaration in _COMMENT.sub("", declarations).split(";")]
    values = {name.strip(): value.partition("!")[0].strip() for name, _, value in pairs}
    if _is_gone(values):
        return Concealment.GONE
    if _is_faded(values):
        return Concealment.NONE if _ANIMATION.search(declarations) else Concealment.FAINT
    return Concealment.FAINT if _is_illegible(values) else Concealment.NONE


def conceals(how: Concealment, element: _Element) -> bool:
    if how is not Concealment.FAINT:
        return bool(how)
    if _ANIMATION_MARKUP.search(" ".join([*element.keys(), element.get("class", "")])):
        return False
    # Layouts and animations act on styled boxes. Hidden messages are bare text.
    inner = list(islice(element.iterdescendants("*"), _ELEMENTS_SAMPLED))
    if len(inner) == _ELEMENTS_SAMPLED or any(part.tag == "img" for part in inner):
        return False
    return not any("class" in part.attrib or "style" in part.attrib for part in inner)


def is_off_screen(declarations: str) -> bool:
    """No click brings such an element back, whatever its name suggests."""
    return bool(_FAR_OFF.search(declarations))


def shows(declarations: str) -> bool:
    return bool(_SHOWING.search(declarations))


def _is_gone(values: dict[str, str]) -> bool:
    return bool(
        values.get("display") == "none"
        or values.get("visibility") in ("hidden", "collapse")
        or values.get("content-visibility") == "hidden"
        or any(_FAR_OFF.match(values[name]) for name in _OFFSETS if name in values)
        or any(_CLIPPED_AWAY.match(values[name]) for name in ("clip", "clip-path") if name in values)
    )


def _is_faded(values: dict[str, str]) -> bool:
    if "opacity" in values and _A_SPECK.fullmatch(values["opacity"]):
        return True
    sizes = ("height", "max-height", "width", "max-width") if values.get("overflow") == "hidden" else ()
    return any(_A_SPECK.fullmatch(values[name]) for name in sizes if name in values)


def _is_illegible(values: dict[str, str]) -> bool:
    if _A_SPECK.fullmatch(values.get("font-size", "")) or _MOVED_AWAY.match(values.get("transform", "")):
        return True
    colour, background = (
        values.get("color", ""),
        values.get("background-color") or values.get("background", ""),
    )
    if colour == "transparent":
        return not any("background" in name or "stroke" in name or "shadow" in name for name in values)
    is_literal = colour.startswith(("#", "rgb")) or colour in _COLOURS
    return is_literal and _COLOURS.get(colour, colour) == _COLOURS.get(background, background)
