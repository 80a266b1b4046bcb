"""Finds what is written inside a sentence and shown beside it: tooltips, hover cards and sidenotes."""

import re
from itertools import islice

from lxml.etree import _Element

from readability_loaders.extraction.page.vocabulary import BLOCK_TAGS

POPUP_CLASS = re.compile(
    r"tool-?tip|pop-?(?:over|up)|rollover|hover[-_]*(?:text|content|box)|(?:hover|preview|profile|user)[-_]*card",
    re.I,
)
NOTE_CLASS = re.compile(
    r"(?:^|[\s_-])(?:(?:side|margin|foot|inline)[-_]?note(?:[-_]+(?:content|text|body|note|right|left))?"
    r"|note[-_]outer|marginalia|margin-toggle|aside)(?!\S)",
    re.I,
)
NOTE_ROLES = frozenset(("note", "doc-footnote"))

# Utility classes such as `hover:underline` name a state, not a thing.
_POPUP = re.compile(
    r"(?<!\S)[\w-]*?(?:(?:tool-?tip|pop-?(?:over|up)|rollover|(?:hover|preview|profile|user)[-_]*card)"
    r"|hover(?=[-_]*(?:text|content|box)))(?P<part>[\w-]*(?:text|content|body|block|box|bubble|inner|card|panel))?(?!\S)",
    re.I,
)
_HOLDS_ITS_TIP = re.compile(r"title|tip|content|describedby|href")
_PARTS_SAMPLED = 40
_LONGEST_CLASSES = 300


def is_popup(element: _Element) -> bool:
    """Whether the element is the pop-up itself, and not the words that open it or a wrapper of both."""
    if element.get("role") == "tooltip":
        return bool(_trigger(element)) or len(_text(element).split()) > 3
    named = _popup_name(element)
    if not named or any(map(_HOLDS_ITS_TIP.search, element.keys())) or not (trigger := _trigger(element)):
        return False
    if any(map(_is_named_card, islice(element.iterchildren("*"), 1, _PARTS_SAMPLED))) and not named["part"]:
        return False
    if (element.text or "").strip() and any(map(_is_named_card, islice(element.iterchildren("*"), 3))):
        return False
    return bool(named["part"]) or len(_text(element)) > max(len(trigger), 15)


def _popup_name(element: _Element) -> re.Match[str] | None:
    return _POPUP.search(element.get("class", "")[:_LONGEST_CLASSES])


def _is_named_card(element: _Element) -> bool:
    return element.get("role") == "tooltip" or bool(_popup_name(element))


def _trigger(element: _Element) -> str:
    """The words just before, if they and the element share a wrapper or touch."""
    parent, previous = element.getparent(), element.getprevious()
    if parent is None:
        return ""
    is_wrapped = parent.tag not in BLOCK_TAGS and not (element.tail or "").strip()
    if previous is None or not isinstance(previous.tag, str):
        return (parent.text or "").strip() if is_wrapped else ""
    if tail := (previous.tail or "").strip():
        return tail if is_wrapped else ""
    is_inline = previous.tag not in BLOCK_TAGS and previous.tag != "br"
    return _text(previous) or "?" if is_inline and (is_wrapped or not previous.tail) else ""


def is_toggle(element: _Element) -> bool:
    """Whether the element is the symbol that opens a note on a narrow screen."""
    return element.tag == "label" and not any(map(str.isalnum, _text(element)))


def is_sidenote(element: _Element) -> bool:
    """Whether an element that is named as a note is the note's own text, and interrupts other words."""
    if element.tag in ("a", "sup", "label", "input") or len(_text(element).split()) < 2:
        return False
    inner = islice(element.iterdescendants("*"), _PARTS_SAMPLED)
    if any(NOTE_CLASS.search(part.get("class", "")) and len(_text(part).split()) > 1 for part in inner):
        return False
    for step in (element, *islice(element.iterancestors(), 2)):
        parent = step.getparent()
        if parent is None:
            break
        before = [parent.text, *(sibling.tail for sibling in islice(step.itersiblings(preceding=True), 6))]
        if any(sum(map(str.isalpha, text[:200])) > 3 for text in before if text):
            return True
        if parent.tag in BLOCK_TAGS:
            break
    return False


def _text(element: _Element) -> str:
    return "".join(islice(element.itertext(), _PARTS_SAMPLED)).strip()
