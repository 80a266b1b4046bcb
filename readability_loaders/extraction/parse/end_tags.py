"""Writes out the end tags that a browser infers and lxml does not.

lxml ignores `</li>` or `</aside>` while a `<div>` in it is open, and a new `<li>`, `<td>` or `<p>` ends the
last one only if nothing else is open. So one missing end tag in a template nests each item in the one before.
"""

import re


def _tags(names: str) -> frozenset[bytes]:
    return frozenset(names.encode().split())


_TABLE_PARTS = _tags("caption tbody td tfoot th thead tr")
_HEADINGS = _tags("h1 h2 h3 h4 h5 h6")
_BLOCKS = _HEADINGS | _tags(
    "address article aside blockquote center dd details dialog dir div dl dt fieldset figcaption figure "
    "footer header hgroup li main menu nav ol p pre search section summary ul"
)
_SCOPES = _TABLE_PARTS | _tags("object table template")
"""A tag inside one of these cannot end an element outside it, unless both are parts of one table."""
_TRACKED = _BLOCKS | _SCOPES | _tags("a button noscript option select")
_NEEDS_OWN_END_TAG = _TABLE_PARTS | _tags("div table")
"""lxml closes any other element along with the one around it."""

# Each of these lists the elements at which the search for an element to close gives up.
_TABLE_LIMITS = _tags("table template")
_PARAGRAPH_LIMITS = _SCOPES | _tags("button noscript")
_ITEM_LIMITS = _TRACKED - _tags("a address div p")
_LIMITS = (_SCOPES, _TABLE_LIMITS, _PARAGRAPH_LIMITS, _ITEM_LIMITS, _TRACKED)

_ENDED_BY_START_OF = {
    **dict.fromkeys(_tags("dd dt"), (_tags("dd dt"), _ITEM_LIMITS)),
    **dict.fromkeys(_tags("td th"), (_tags("caption td th"), _TABLE_LIMITS)),
    **dict.fromkeys(_tags("tbody tfoot thead"), (_TABLE_PARTS, _TABLE_LIMITS)),
    **dict.fromkeys(_HEADINGS, (_HEADINGS, _TRACKED)),
    b"tr": (_tags("caption td th tr"), _TABLE_LIMITS),
    b"li": (_tags("li"), _ITEM_LIMITS),
    b"button": (_tags("button"), _SCOPES),
    b"option": (_tags("option"), _TRACKED),
    b"a": (_tags("a"), _TRACKED),
}
"""For a start tag: the open elements that it ends, and the limits of the search for them."""

_ALONE = {tag: frozenset([tag]) for tag in _TRACKED}
_SEARCHED = {*_LIMITS, *_ALONE.values(), *(tags for tags, _ in _ENDED_BY_START_OF.values())}

_TAG = re.compile(
    rb"<!--.*?(?:-->|\Z)|<(script|style|textarea|title|iframe|xmp)(?=[\s>])[^>]*+(?<!/)>.*?(?:</\1|\Z)"
    rb"""|<(/?)([a-z][^\s/>]*+)(?:[^>=]++|=\s*+(?:"[^"]*+"?|'[^']*+'?)?)*+>?""",
    re.S | re.I,
)


def with_implied_end_tags(markup: bytes) -> bytes:
    """Follows the HTML standard's rules for closing elements, but adds, drops and moves no element."""
    elements = _OpenElements()

    def preceded_by_end_tags(found: re.Match[bytes]) -> bytes:
        tag = (found[3] or b"").lower()
        if tag not in _TRACKED or found[0].endswith(b"/>"):  # lxml takes <div/> for an empty element
            return found[0]
        return (elements.end(tag) if found[2] else elements.start(tag)) + found[0]

    return _TAG.sub(preceded_by_end_tags, markup)


class _OpenElements:
    """A stack of tags. `start` and `end` return the end tags that are missing before the given tag."""

    def __init__(self) -> None:
        self._stack: list[bytes] = []
        self._depths = {tags: [-1] for tags in _SEARCHED}
        """For each set of tags, the places in the stack that have one of them. It saves searching."""
        self._depths_with = {
            tag: [depths for tags, depths in self._depths.items() if tag in tags] for tag in _TRACKED
        }

    def start(self, tag: bytes) -> bytes:
        closed = []
        if tag in _ENDED_BY_START_OF:
            while inner_first := self._close(*_ENDED_BY_START_OF[tag]):
                closed += inner_first
        if tag in _BLOCKS:
            closed += self._close(_ALONE[b"p"], _PARAGRAPH_LIMITS)
        for depths in self._depths_with[tag]:
            depths.append(len(self._stack))
        self._stack.append(tag)
        return b"".join(closed)

    def end(self, tag: bytes) -> bytes:
        if self._stack and self._stack[-1] == tag:
            self._pop()
            return b""
        limits = _TABLE_LIMITS if tag in _SCOPES else _TRACKED if tag == b"a" else _SCOPES
        return b"".join(self._close(_ALONE[tag], limits)[:-1])

    def _close(self, tags: frozenset[bytes], limits: frozenset[bytes]) -> list[bytes]:
        """Closes the innermost of `tags` and all in it, unless one of `limits` is open inside it."""
        depth = self._depths[tags][-1]
        if depth < 0 or depth < self._depths[limits][-1]:
            return []
        end_tags = []
        while len(self._stack) > depth:
            tag = self._pop()
            if tag in _NEEDS_OWN_END_TAG or len(self._stack) == depth:
                end_tags.append(b"</%b>" % tag)
        return end_tags

    def _pop(self) -> bytes:
        tag = self._stack.pop()
        for depths in self._depths_with[tag]:
            depths.pop()
        return tag
