"""Words and states that a page draws as pictures: emoji, icons in tables, and ticks in task lists."""

import re
from collections.abc import Mapping
from itertools import islice

from lxml.etree import _Element

from readability_loaders.extraction.page import vocabulary
from readability_loaders.extraction.page.text import fold_line

DONE, TO_DO = "☑", "☐"
TASK_ATTRIBUTES = frozenset(("aria-checked", "data-checked", "data-task", "data-task-state", "data-list"))
TASK_CLASS = re.compile(r"task|to-?do|check-?list|checkbox", re.I)
STATE_CLASS = re.compile(
    r"(?:^|[\s_-])(?:(unchecked|incomplete|not-done|checkbox-off)|checked|done|completed?|checkbox-on)(?!\S)",
    re.I,
)

_EMOJI = re.compile(
    "(?:[\u203c-\u2bff\u3030\u303d\u3297\u3299\U0001f000-\U0001faff]|[\xa9\xae#*0-9](?=[\ufe0f\u20e3]))"
    "[\u200d\u203c-\u2bff\u20e3\ufe0f\U0001f000-\U0001faff\U000e0061-\U000e007f]{0,15}"
)
EMOJI_CLASS = re.compile(r"emoji|emoticon|smil(?:ie|ey)", re.I)
_CODE_POINTS = re.compile(
    r"[/_u]((?:1f[0-9a-f]{3}|2[0-9a-b][0-9a-f]{2})(?:[-_][01]?[0-9a-f]{4}){0,9})\.\w+(?:\?|$)"
)
_ICON_NAME = re.compile(
    r"(?<![a-z])(?:(?P<no>x|xmark|times|cross|close|cancel|clear|no|false|unchecked|unsupported|unavailable"
    r"|not[-_ ]?(?:included|supported|available))|check(?:mark|ed)?|tick|yes|true|done|ok|included|supported)"
    r"(?![a-z])"
)
_CONTROL_CLASS = re.compile(r"toggle|nav|menu|collaps|dropdown|accordi|filter|switch")
_TASK_LIST_CLASS = re.compile(r"task|to-?do|check-?list")
_LONGEST_LABEL = 40
_LARGEST_ICON = 48
_MOST_PARTS = 12
_MOST_ITEMS = 500


def emoji_of(attributes: Mapping[str, str]) -> str:
    """The text of an `<img>`, or of an empty element, that stands for an emoji."""
    name = attributes.get("alt") or attributes.get("aria-label") or ""
    if not name.isascii() and _EMOJI.fullmatch(name.strip()):
        return name.strip()
    classes = attributes.get("class", "")
    if not ("moji" in classes or "motic" in classes or "mil" in classes) or not EMOJI_CLASS.search(classes):
        return ""
    for value in attributes.values():
        if _EMOJI.fullmatch(value):
            return value
    if found := _CODE_POINTS.search(attributes.get("src", "")):
        points = [int(point, 16) for point in re.split("[-_]", found[1])]
        if _EMOJI.fullmatch(drawn := "".join(map(chr, points))):
            return drawn
    name = fold_line(name or attributes.get("title", ""))
    return name if len(name) <= _LONGEST_LABEL else ""


def icon_label(cell: _Element) -> str:
    """What a table's cell says, if it does so with an icon alone."""
    parts = list(islice(cell.iter("*"), _MOST_PARTS))
    if len(parts) == _MOST_PARTS:
        return ""
    spoken = ""
    for part in parts:
        if part is not cell and (part.tail or "").strip():
            return ""
        if text := fold_line(part.text or ""):
            around = [part] if part is cell else [part, *islice(part.iterancestors(), 1)]
            if any(vocabulary.ICON_FONT_CLASS.search(step.get("class", "")) for step in around):
                spoken = spoken or _tick(text)
            elif part.tag in ("title", "desc") or any(map(_is_for_screen_readers, around)):
                spoken = spoken or text
            else:
                return ""
    if any(part.tag == "button" for part in parts):
        return ""
    labels = (spoken, *map(_own_label, reversed(parts)), *map(_named_tick, reversed(parts)))
    return next((label for label in labels if 0 < len(label) <= _LONGEST_LABEL), "")


def _is_for_screen_readers(element: _Element) -> bool:
    return not vocabulary.SCREEN_READER_CLASSES.isdisjoint(element.get("class", "").split())


def _own_label(part: _Element) -> str:
    if part.tag == "input":
        return (DONE if "checked" in part.attrib else TO_DO) * (part.get("type") == "checkbox")
    label = fold_line(part.get("alt") or part.get("aria-label") or part.get("title") or "")
    if part.tag == "img":  # a photograph stays an image
        width, address = part.get("width", "").removesuffix("px")[:9], part.get("src", "")
        is_small = width.isdecimal() and int(width) <= _LARGEST_ICON
        is_icon = is_small or "icon" in part.get("class", "") + address or address.endswith(".svg")
        return label if is_icon or len(label) < 4 or _ICON_NAME.fullmatch(label.lower()) else ""
    return "" if part.tag == "a" else label


def _named_tick(part: _Element) -> str:
    names = [part.get(key, "") for key in ("class", "data-icon", "href", "xlink:href", "name", "icon")]
    if part.tag == "img" and not part.get("alt"):
        names.append(part.get("src", "").rpartition("/")[2][:20])
    # "x" is also an axis, as in `space-x-2`.
    words = re.sub(
        r"\d+x|-x-(?!circle|mark|lg|square)|(?<!\S)no-\w+|clear(?:fix|-both)", " ", " ".join(names)
    )
    return "" if part.tag in ("a", "input") else _tick(words)


def _tick(name: str) -> str:
    found = _ICON_NAME.search(name.lower())
    return "" if not found else "✗" if found["no"] else "✓"


def task_state(element: _Element) -> str:
    """`DONE` or `TO_DO` for a list item or checkbox that shows a task's state, and otherwise empty."""
    if element.tag == "input" and (
        element.get("type", "").lower() != "checkbox"
        or _CONTROL_CLASS.search(element.get("class", "").lower())
    ):
        return ""
    nearest = [element, *islice(element.iterancestors(), 3)]
    around = " ".join([step.get("class", "") for step in nearest]).lower()
    if element.tag == "input":
        is_listed = any(step.tag == "li" for step in nearest)
        is_field = "name" in element.attrib or "value" in element.attrib or _CONTROL_CLASS.search(around)
        is_task = (is_listed or "disabled" in element.attrib) and not is_field
        if not (is_task or _TASK_LIST_CLASS.search(around)):
            return ""
        return DONE if "checked" in element.attrib else TO_DO
    if element.tag == "li" or element.get("role") == "checkbox":
        for key in sorted(TASK_ATTRIBUTES.intersection(element.keys())):
            value = element.get(key, "").lower()
            if value in ("true", "checked", "x", "done"):
                return DONE
            if value in ("false", "unchecked", " ", "", "todo"):
                return TO_DO
    classes = element.get("class", "")
    is_box = "checkbox" in classes or (element.tag == "li" and TASK_CLASS.search(around))
    named = STATE_CLASS.search(classes) if is_box else None
    return "" if not named else TO_DO if named[1] else DONE


def marked_tasks(items: _Element) -> list[_Element]:
    """The items of a list in which some are marked as done, so that the others are not."""
    children = list(islice(items.iterchildren("li"), _MOST_ITEMS))
    states = [task_state(child) for child in children]
    return children if DONE in states else []
