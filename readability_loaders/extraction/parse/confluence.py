"""Reads Confluence's storage format, which its API returns: XHTML with `ac:` and `ri:` elements.

Those elements keep code in CDATA sections, titles in attributes, and a macro's settings as text. This gives
a copy of the tree the HTML that a reader of the page would get.
"""

import html
import re
from collections.abc import Callable

from lxml import etree
from lxml.etree import _Element

_CDATA_BODY = re.compile(rb"(<ac:[\w-]++[^<>]*+>\s*+)((?:<!\[CDATA\[.*?(?:\]\]>|\Z))++)", re.S)
_CDATA = re.compile(rb"<!\[CDATA\[(.*?)(?:\]\]>|\Z)", re.S)
_PLAIN_TAGS = {
    **dict.fromkeys(("ac:layout", "ac:layout-section", "ac:layout-cell", "ac:rich-text-body"), "div"),
    **dict.fromkeys(("ac:adf-extension", "ac:adf-node", "ac:adf-content"), "div"),
    **dict.fromkeys(("ac:inline-comment-marker", "ac:link-body", "ac:plain-text-link-body"), "span"),
    "ac:task-list": "ul",
    "ac:task-body": "span",
    "ac:caption": "figcaption",
}
_SETTINGS = (
    *("ac:parameter", "ac:default-parameter", "ac:adf-attribute", "ac:placeholder"),
    *("ac:task-id", "ac:task-uuid", "ac:task-status"),
)
"""Elements whose text the page does not show."""
_NAMING_ATTRIBUTES = ("ri:content-title", "ri:filename", "ri:value", "ri:username", "ri:space-key")
_SHOWN_PARAMETERS = ("title", "key")
"""A panel's or a status's title, and the key of a ticket."""
_EMOTICONS = {"tick": "✓", "cross": "✗", "warning": "⚠", "question": "?", "plus": "+", "minus": "−"}


def with_cdata_as_text(markup: bytes) -> bytes:
    """Escapes macros' CDATA sections, which an HTML parser takes for comments that end at the first `>`."""
    return _CDATA_BODY.sub(_escaped, markup) if b"<![CDATA[" in markup and b"</ac:" in markup else markup


def _escaped(body: re.Match[bytes]) -> bytes:
    return body[1] + html.escape(b"".join(_CDATA.findall(body[2])).decode(), quote=False).encode()


def is_storage_format(roots: list[_Element]) -> bool:
    return any(next(root.iter(*_PLAIN_TAGS, *_REWRITERS), None) is not None for root in roots)


def rewrite_storage_format(root: _Element, twins: dict[_Element, _Element]) -> None:
    """Changes the tree in place. It adds no element, so `twins`, which maps them to the originals, stays."""
    for element in list(root.iter(*_REWRITERS)):
        _REWRITERS[str(element.tag)](element)
    for element in list(root.iter(*_PLAIN_TAGS)):
        element.tag = _PLAIN_TAGS[str(element.tag)]
    etree.strip_elements(root, *_SETTINGS, with_tail=False)


def _child(element: _Element, *tags: str) -> _Element | None:
    return next(element.iterchildren(*tags), None)


def _macro(macro: _Element) -> None:
    code = _child(macro, "ac:plain-text-body")
    has_body = code is not None or _child(macro, "ac:rich-text-body") is not None
    macro.tag = "div" if has_body else "span"
    for parameter in list(macro.iterchildren("ac:parameter")):
        name = parameter.get("ac:name")
        if name == "language" and code is not None:
            code.set("data-language", parameter.text or "")
        elif name in _SHOWN_PARAMETERS:
            parameter.tag = "p" if has_body else "span"
        elif not has_body and len(parameter):  # the page, file or person that the macro shows
            parameter.tag, parameter.text = "span", _name_of_target(parameter)
    if code is not None:
        code.tag = "pre"


def _link(link: _Element) -> None:
    """A link to a page has no address in this format, so only its text is kept."""
    body = _child(link, "ac:link-body", "ac:plain-text-link-body")
    address = _child(link, "ri:url")
    link.tag = "span" if address is None else "a"
    if address is not None:
        link.set("href", address.get("ri:value", ""))
    if body is None or not (len(body) or (body.text or "").strip()):
        link.text = _name_of_target(link) or link.get("ac:anchor", "")


def _name_of_target(element: _Element) -> str:
    for target in element.iterchildren("*"):
        name = next(filter(None, map(target.get, _NAMING_ATTRIBUTES)), "")
        if target.tag == "ri:user":  # most often only an account's id is stored
            return f"@{name or 'user'}"
        if name:
            return name
    return ""


def _image(image: _Element) -> None:
    source = _child(image, "ri:url", "ri:attachment")
    image.tag = "span" if _child(image, "ac:caption") is None else "figure"
    if source is not None:
        source.set("src", _name_of_target(image))
        source.set("alt", image.get("ac:alt") or image.get("ac:title", ""))
        source.tag = "img"


def _task(task: _Element) -> None:
    status = _child(task, "ac:task-status")
    task.tag = "li"
    task.set("data-checked", str(status is not None and (status.text or "").strip() == "complete").lower())


def _emoticon(emoticon: _Element) -> None:
    emoticon.tag = "span"
    emoticon.text = _EMOTICONS.get(emoticon.get("ac:name", "")) or emoticon.get("ac:emoji-fallback", "")


def _fallback(fallback: _Element) -> None:
    """The HTML that stands in for a newer element, whose own content it repeats."""
    original = next(fallback.itersiblings("ac:adf-node", preceding=True), None)
    fallback.tag = "div"
    if original is not None:
        original.tag = "ac:placeholder"


_REWRITERS: dict[str, Callable[[_Element], None]] = {
    "ac:structured-macro": _macro,
    "ac:macro": _macro,
    "ac:link": _link,
    "ac:image": _image,
    "ac:task": _task,
    "ac:emoticon": _emoticon,
    "ac:adf-fallback": _fallback,
}
