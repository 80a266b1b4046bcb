"""Rewrites markup that lxml nests otherwise than a browser does. The parser's errors say where to look."""

import re
from collections.abc import Iterable

from readability_loaders.extraction.parse.end_tags import with_implied_end_tags

SHIELD = "x-shield"
"""A tag that keeps lxml from closing the element around it, to be stripped after parsing."""

_STRAY_END = re.compile(r"Unexpected end tag : (pre|b|i|u|s|tt|big|small|strike)\b")
_IGNORED_REGION_END = re.compile(r"tag mismatch: (?:aside|nav|header|footer|dialog|figure|noscript) and")
"""lxml's error for an ignored end tag of a menu or the like, which then takes in the article after it."""
_IGNORED_ITEM_END = re.compile(r"tag mismatch: (?:li|d[dt]|article|section|blockquote|details) and div")
_MOST_IGNORED_ITEM_ENDS = 10
"""A page with more ignored end tags of items is repaired. Fewer do too little harm to parse it again."""
_HIDING = rb"(?=[^<>]{0,500}?(?:hidden|none|sr-only))"


def repaired(markup: bytes, errors: Iterable[str]) -> bytes:
    """The markup with its nesting repaired. Its elements and their order stay, apart from any `SHIELD`."""
    messages = "\n".join(errors)
    is_template_faulty = len(_IGNORED_ITEM_END.findall(messages)) > _MOST_IGNORED_ITEM_ENDS
    if is_template_faulty or _IGNORED_REGION_END.search(messages):
        markup = with_implied_end_tags(markup)
    for tag in set(_STRAY_END.findall(messages)):
        # lxml ends a <pre> at a table or list, and a <b> at a paragraph, which matters if the <b> hides it.
        opening = rb"<%b(?=[\s>])%b[^<>]*+>" % (tag.encode(), b"" if tag == "pre" else _HIDING)
        markup = re.sub(opening, rb"\g<0><%b>" % SHIELD.encode(), markup, flags=re.I)
    return markup
