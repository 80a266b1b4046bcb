"""Rewrites markup that lxml nests otherwise than a browser does. The parser's errors say where to look."""

import re
from collections import Counter
from collections.abc import Iterable

SHIELD = "x-shield"
"""A tag that keeps lxml from closing the element around it, to be stripped after parsing."""

_REGIONS = b"aside|nav|header|footer|dialog|figure|noscript"
_STRAY_END = re.compile(r"Unexpected end tag : (pre|b|i|u|s|tt|big|small|strike)\b")
_IGNORED_END = re.compile(rf"tag mismatch: (?:{_REGIONS.decode()}) and")
_NESTING_TAG = re.compile(
    rb"<!--.*?(?:-->|\Z)|<(script|style|textarea)\b.*?(?:</\1|\Z)|<(/?)(div|%b)(?=[\s>])" % _REGIONS,
    re.S | re.I,
)
_HIDING = rb"(?=[^<>]{0,500}?(?:hidden|none|sr-only))"


def repaired(markup: bytes, errors: Iterable[str]) -> bytes:
    """The same elements in the same order, apart from any `SHIELD`."""
    messages = "\n".join(errors)
    if _IGNORED_END.search(messages):
        markup = _with_divs_closed(markup)
    for tag in set(_STRAY_END.findall(messages)):
        # lxml ends a <pre> at a table or list, and a <b> at a paragraph, which matters if the <b> hides it.
        opening = rb"<%b(?=[\s>])%b[^<>]*+>" % (tag.encode(), b"" if tag == "pre" else _HIDING)
        markup = re.sub(opening, rb"\g<0><%b>" % SHIELD.encode(), markup, flags=re.I)
    return markup


def _with_divs_closed(markup: bytes) -> bytes:
    """lxml ignores `</aside>` while a `<div>` in it is open, and so the aside swallows the article."""
    opened: list[bytes] = []
    counts: Counter[bytes] = Counter()

    def closing_divs(found: re.Match[bytes]) -> bytes:
        tag, divs = (found[3] or b"").lower(), 0
        if tag and not found[2]:
            opened.append(tag)
            counts[tag] += 1
        elif counts[tag]:
            while (inner := opened.pop()) != tag:
                counts[inner] -= 1
                divs += inner == b"div"
            counts[tag] -= 1
        return b"</div>" * divs + found[0]

    return _NESTING_TAG.sub(closing_divs, markup)
