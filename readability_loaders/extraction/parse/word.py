"""Microsoft Word writes a title and list items as styled paragraphs. This gives a copy their real tags."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from lxml import etree
from lxml.etree import _Element

_IS_EXPORT = etree.XPath(
    "@*[contains(., 'office:word')] or head/meta/@content[starts-with(., 'Microsoft Word')]"
)
# "Web Page, Filtered" drops `mso-list`, but keeps the tiny blanks that pad a marker to the tab stop.
_MARKER_END = "span[contains(@style, 'mso-list:') or contains(@style, 'font:7.0pt')]"
_STYLED = etree.XPath(f"descendant::p[@class='MsoTitle' or .//{_MARKER_END}]")
_IGNORED = re.compile(r"mso-list:\s*Ignore")
_LEVEL = re.compile(r"mso-list:\s*l\d+\s+level(\d)|MsoList(?:Bullet|Number)(\d)")
_INDENT = re.compile(r"margin-left:\s*(\d{0,4}\.?\d{1,4})(in|cm|mm|pt)")
_POINTS = {"in": 72, "cm": 28.35, "mm": 2.835, "pt": 1}
_LEVEL_POINTS = 36  # Word indents each level by half an inch
_NUMBER = re.compile(r"\(?(\d{1,4}|[a-zA-Z]|[ivx]{2,6}|[IVX]{2,6})[.)]")
# In Word's symbol fonts these letters are bullets, as are the signs.
_BULLET = re.compile(r"[^\w¹²³]|[oØüvqnl]")
_ROMAN = {"i": 1, "v": 5, "x": 10}
_MOST_STEPS_IN_A_MARKER = 24


class _Marker(NamedTuple):
    text: str
    places: list[tuple[_Element, str]]
    """Where its text stands: an element, and "text" or "tail"."""


@dataclass
class _OpenList:
    element: _Element
    indent: float
    numbering: str
    """As in `<ol type>`, or empty for bullets."""
    number: int = 0


def is_word_export(roots: list[_Element]) -> bool:
    """Whether Word wrote the page, and styled a title or a list item in it."""
    return bool(roots and _IS_EXPORT(roots[0]) and any(map(_STYLED, roots)))


def rewrite_word_export(root: _Element, twins: dict[_Element, _Element]) -> None:
    """Changes the tree in place. `twins` maps its elements to the original's, and gets the new lists."""
    open_lists: list[_OpenList] = []
    for paragraph in _STYLED(root):
        if paragraph.get("class") == "MsoTitle":
            paragraph.tag = "h1"
        elif marker := _marker(paragraph):
            _add_item(paragraph, marker, open_lists, twins)


def _marker(paragraph: _Element) -> _Marker | None:
    """The item's bullet or number. None for one such as "2.1", which an HTML list cannot show."""
    text = ""
    places: list[tuple[_Element, str]] = []
    steps = etree.iterwalk(paragraph, events=("start", "end", "comment", "pi"))
    for _, (event, element) in zip(range(_MOST_STEPS_IN_A_MARKER), steps, strict=False):
        if event == "end" and element is paragraph:
            break
        if event == "end" and text.strip() and _ends_marker(element):
            text = text.strip()
            return _Marker(text, places) if _BULLET.fullmatch(text) or _NUMBER.fullmatch(text) else None
        places.append((element, "text" if event == "start" else "tail"))
        text += getattr(*places[-1]) or ""
    return None


def _ends_marker(element: _Element) -> bool:
    style = element.get("style", "")
    return bool(_IGNORED.search(style)) or ("font:7.0pt" in style and not (element.text or "").strip())


def _add_item(
    item: _Element, marker: _Marker, open_lists: list[_OpenList], twins: dict[_Element, _Element]
) -> None:
    parent, indent = item.getparent(), _indent(item)
    assert parent is not None
    if open_lists and not _follows(item, open_lists[0].element):
        open_lists.clear()
    while len(open_lists) > 1 and open_lists[-1].indent > indent + _LEVEL_POINTS / 4:
        open_lists.pop()
    is_deeper = not open_lists or indent > open_lists[-1].indent + _LEVEL_POINTS / 4
    numbering, number = _numbering(marker.text, None if is_deeper else open_lists[-1])
    if not is_deeper and open_lists[-1].numbering != numbering:
        open_lists.pop()
        is_deeper = True
    if is_deeper:
        element = (
            item.makeelement("ol", type=numbering, start=str(number)) if numbering else item.makeelement("ul")
        )
        twins[element] = twins[parent]
        if open_lists:
            open_lists[-1].element[-1].append(element)
        else:
            item.addprevious(element)
        open_lists.append(_OpenList(element, indent, numbering))
    current = open_lists[-1]
    current.indent, current.number = min(indent, current.indent), number
    for place in marker.places:
        setattr(*place, None)
    tail, item.tail, item.tag = item.tail, None, "li"
    if numbering:
        item.set("value", str(number))
    current.element.append(item)
    open_lists[0].element.tail = tail


def _follows(item: _Element, outermost: _Element) -> bool:
    return item.getprevious() is outermost and not (outermost.tail or "").strip()


def _indent(item: _Element) -> float:
    """The item's indent in points, from its list level if it states one, or else from its margin."""
    style = item.get("style", "")
    if level := _LEVEL.search(f"{style} {item.get('class', '')}"):
        return _LEVEL_POINTS * int(level[1] or level[2])
    margin = _INDENT.search(style)
    return float(margin[1]) * _POINTS[margin[2]] if margin else _LEVEL_POINTS


def _numbering(marker: str, before: _OpenList | None) -> tuple[str, int]:
    """The marker's `<ol type>` and value. An "i" is a letter after "h", and a "v" a numeral after "iv"."""
    if not (match := _NUMBER.fullmatch(marker)):
        return "", 0
    label = match[1].lower()
    if label.isdecimal():
        return "1", int(label)
    letters, numerals = "ai" if match[1].islower() else "AI"
    letter = letters, ord(label[0]) - ord("a") + 1
    if label[0] not in _ROMAN:
        return letter
    roman = numerals, sum(_signed([_ROMAN[digit] for digit in label]))
    expected = before and (before.numbering, before.number + 1)
    return roman if len(label) > 1 or roman == expected or (label == "i" and letter != expected) else letter


def _signed(digits: list[int]) -> Iterator[int]:
    for digit, following in zip(digits, [*digits[1:], 0], strict=True):
        yield -digit if digit < following else digit
