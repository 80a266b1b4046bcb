"""What CSS declarations do to an element's visibility."""

import re
from collections.abc import Iterator, Mapping
from enum import IntEnum
from itertools import islice

from lxml.etree import _Element

from readability_loaders.extraction.page.css.colours import blends_in, colour_of, is_transparent

_NOUGHT = r"[-+]?(?:0+(?:\.0*)?|0*\.0[0-4]\d*)"
_A_SPECK = re.compile(r"(?:calc\()?(?:[-+]?(?:0+|0*\.0\d*)[a-z%]*|(?:1(?:\.0*)?|0?\.\d+)p[xt]|[1-5]%)\)?")
_NO_OPACITY = re.compile(rf"(?:calc\()?(?:{_NOUGHT}|[0-4]%|-[\d.]+)\)?")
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
    # A long page has things far down it.
    **dict.fromkeys(("top", "margin-top", "margin", "inset", "inset-block-start"), _FAR_ABOVE),
}
_FADED_WHEN = {
    "opacity": _NO_OPACITY,
    "filter": re.compile(rf".*opacity\(\s*(?:{_NOUGHT}|0%)\s*\)"),
    "scale": re.compile(rf"(?:\S+\s+)?{_NOUGHT}%?(?:\s|$)"),
    "translate": re.compile(rf"{_FAR_AFTER}|(?:\S+\s+)?{_FAR_BEFORE}"),
}
_TRANSFORMED_AWAY = re.compile(
    rf"translate(?:[xy]|3d)?\((?:[^,()]*,)?\s*{_FAR_BEFORE}|translate(?:x|3d)?\(\s*{_FAR_AFTER}"
    rf"|scale(?:[xy]|3d)?\((?:[^,()]*,)?\s*{_NOUGHT}\s*[,)]|matrix\(\s*0\s*,\s*0\s*,|rotate[xy]\(\s*-?90deg"
)
_SIZES = ("height", "max-height", "width", "max-width")
_PLACED_ONLY = frozenset(("left", "right", "top", "inset", "inset-inline-start", "inset-block-start"))
HINT = re.compile(
    r"none|hidden|collapse|clip|\d{3}(?:[\dp]|r?em|v[wh]|cm|in)|\de\d|opacity|color|scale|transform|\\"
    r"|font(?:-size)?\s*:(?:[^;}]{0,40}[\s(])?(?:0|1p|1\.0|\.\d|[1-5]%|var)|ty\s*:\s*var|ay\s*:\s*var",
    re.I,
)
"""Declarations without it hide nothing."""
_HINT_IN_LOWER_CASE = re.compile(HINT.pattern)
_SHOWING = re.compile(
    r"display\s*:\s*(?!none)\w|visibility\s*:\s*visible|opacity\s*:\s*(?:1|0?\.[1-9])", re.I
)
_ANIMATION = re.compile(r"transform|transition|animation|will-change")
_ANIMATION_MARKUP = re.compile(r"anim|fade|reveal|aos|framer|motion|data-w-id|scroll|wow|slide", re.I)
_PAINTS_LETTERS = re.compile(r"background-(?:clip|image)|stroke|text-shadow")
_ELEMENTS_SAMPLED = 30


class Concealment(IntEnum):
    FAINT = 1
    """Tiny, transparent or folded flat, which is also how layouts close gaps and how animations begin."""
    GONE = 2


def concealments(values: Mapping[str, str]) -> dict[str, Concealment]:
    """The properties that hide an element, each with how it does so."""
    found = dict.fromkeys(_faint_properties(values), Concealment.FAINT)
    for name in _GONE_WHEN.keys() & values.keys():
        if _GONE_WHEN[name].match(values[name]) and not (
            name in _PLACED_ONLY and values.get("position") == "static"
        ):
            found[name] = Concealment.GONE
    return found


def _faint_properties(values: Mapping[str, str]) -> Iterator[str]:
    faded = [name for name in _FADED_WHEN.keys() & values.keys() if _is_faded(name, values[name])]
    if values.get("overflow") in ("hidden", "clip") or values.get("overflow-y") == "hidden":
        is_padded = any(name.startswith("padding") and not _is_speck(values[name]) for name in values)
        faded += [name for name in _SIZES if _is_speck(values.get(name, "")) and not is_padded]
        if values.get("text-indent") == "100%" and values.get("white-space") == "nowrap":
            faded.append("text-indent")
    if faded and not _ANIMATION.search(" ".join(values)):
        yield from faded
    if "font-size" in values and _is_speck(values["font-size"]):
        yield "font-size"
    if "transform" in values and _TRANSFORMED_AWAY.search(values["transform"]):
        yield from ["transform"] * ("animation" not in " ".join(values))
    name = "-webkit-text-fill-color" if "-webkit-text-fill-color" in values else "color"
    if name in values and not paints_letters(values):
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


def _is_speck(value: str) -> bool:
    return bool(_A_SPECK.fullmatch(value))


def paints_letters(values: Mapping[str, str]) -> bool:
    """Whether something other than their colour makes the letters show."""
    return bool(_PAINTS_LETTERS.search(" ".join(values)))


def conceals(name: str, how: Concealment, element: _Element) -> bool:
    """Whether the property hides all of this element's text."""
    if how is Concealment.GONE and name != "visibility":
        return True
    inner = list(islice(element.iterdescendants("*"), _ELEMENTS_SAMPLED))
    if how is Concealment.GONE:
        return not any("visibility:visible" in part.get("style", "").replace(" ", "") for part in inner)
    if _ANIMATION_MARKUP.search(" ".join([*element.keys(), element.get("class", "")])):
        return False
    # Layouts and animations act on styled boxes. Hidden messages are bare text.
    unaffected = ("img", "a", "font", "button") if name == "color" else ("img", "font")
    if len(inner) == _ELEMENTS_SAMPLED or any(part.tag in unaffected for part in inner):
        return False
    return not any("class" in part.attrib or "style" in part.attrib for part in inner)


def has_hint(declarations: str) -> bool:
    return bool(_HINT_IN_LOWER_CASE.search(declarations.lower()))  # much faster than ignoring case


def is_off_screen(declarations: str) -> bool:
    """No click brings such an element back, whatever its name suggests."""
    return bool(_FAR_OFF.search(declarations))


def shows(declarations: str) -> bool:
    return bool(_SHOWING.search(declarations))
