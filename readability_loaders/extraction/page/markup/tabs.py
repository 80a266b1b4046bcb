"""Pairs the labels in a row of tabs with their panels."""

import re
from collections.abc import Iterator
from itertools import islice

from lxml.etree import _Element

from readability_loaders.extraction.page.vocabulary import HEADING_TAGS, PANEL_POINTERS

ROW_CLASS = re.compile(
    r"(?:^|[\s_-])(?:nav-(?:tabs|pills)|tab(?:s|bed)?[-_]*(?:labels|nav|list|bar|headers?|buttons|titles|menu)"
    r"|tabs)(?!\S)",
    re.I,
)
_PANEL_CLASS = re.compile(
    r"tab(?:s|bed)?[-_]*(?:pane|panel|content|block|body|item)(?!\S)|(?<!\S)panel(?!\S)", re.I
)
_MOST_TABS = 30
_LONGEST_LABEL = 60
_LEVELS = 3
"""How far above the row, and how far below what follows it, the panels may stand."""
_MOST_CANDIDATES = 200


def panels_of(row: _Element) -> dict[_Element, _Element]:
    """The panel of each tab in a row of tabs. Empty unless every tab has one."""
    inner = list(islice(row.iterdescendants("*"), _MOST_CANDIDATES))
    tabs = [tab for tab in inner if tab.get("role") == "tab"] or list(islice(row.iterchildren("*"), 99))
    if len(tabs) == 1 and len(tabs[0]) > 1:
        tabs = list(islice(tabs[0].iterchildren("*"), 99))
    if not 1 < len(tabs) <= _MOST_TABS or len(inner) == _MOST_CANDIDATES:
        return {}
    if not all(0 < len(_words(tab)) <= _LONGEST_LABEL for tab in tabs):
        return {}
    for level in _levels_after(row):
        if panels := _by_pointer(tabs, level) or _by_order(tabs, level):
            return {tab: panel for tab, panel in zip(tabs, panels, strict=True) if _needs(panel, tab)}
    return {}


def label_of(tab: _Element) -> _Element:
    """The element directly around a tab's words, without the link or button that operates it."""
    while len(tab) == 1 and tab[0].tag in ("a", "button", "label", "div") and _words(tab[0]) == _words(tab):
        tab = tab[0]
    return tab


def _words(element: _Element) -> str:
    return " ".join("".join(islice(element.itertext(), _MOST_CANDIDATES)).split())


def _levels_after(row: _Element) -> Iterator[list[_Element]]:
    """Groups of elements at one depth, nearest first."""
    for start in (row, *islice(row.iterancestors(), _LEVELS - 1)):
        level = list(islice(start.itersiblings("*"), _MOST_CANDIDATES))
        for _ in range(_LEVELS):
            yield level
            level = list(islice((c for parent in level for c in parent.iterchildren("*")), _MOST_CANDIDATES))


def _by_pointer(tabs: list[_Element], level: list[_Element]) -> list[_Element]:
    named = {name: panel for panel in level for key in ("id", "aria-labelledby") if (name := panel.get(key))}
    panels: list[_Element] = []
    for tab in tabs if named else ():
        keys = (*PANEL_POINTERS, "href", "data-tab", "id")
        targets = (part.get(key, "").lstrip("#") for part in islice(tab.iter("*"), 3) for key in keys)
        panels += islice((named[target] for target in targets if target in named), 1)
    return panels if len(set(panels)) == len(tabs) else []


def _by_order(tabs: list[_Element], level: list[_Element]) -> list[_Element]:
    panels = [panel for panel in level if panel.get("role") == "tabpanel"] or [
        panel for panel in level if _PANEL_CLASS.search(panel.get("class", ""))
    ]
    return panels if len(panels) == len(tabs) else []


def _needs(panel: _Element, tab: _Element) -> bool:
    """False for a panel that is empty until a script fills it, or that repeats its label as a heading."""
    if not any(map(str.strip, islice(panel.itertext(), _MOST_CANDIDATES))):
        return False
    opening = islice(panel.iter("*"), 6)
    return not any(part.tag in HEADING_TAGS and _words(part) == _words(tab) for part in opening)
