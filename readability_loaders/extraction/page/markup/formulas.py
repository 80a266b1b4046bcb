"""Reads a formula once, as TeX, from the several copies that a typesetter leaves in a page."""

import re
from collections.abc import Mapping
from itertools import islice
from typing import NamedTuple

from lxml.etree import _Element

from readability_loaders.extraction.page.markup.mathml import local_name, tex_of

TAGS = frozenset(("math", "m:math", "mml:math", "mjx-container", "math-renderer"))
_MATHJAX_2_COPIES = frozenset(
    """MathJax MathJax_Preview MathJax_Display MathJax_SVG MathJax_SVG_Display MathJax_CHTML MathJax_MathML
    MJXc-display""".split()
)
_TYPESET = _MATHJAX_2_COPIES | {"katex", "katex-display", "mwe-math-element"}
CLASSES = _TYPESET | {"math", "arithmatex", "math-container", "math-tex", "mathjax-tex", "latex", "tex"}

_DELIMITERS = (("\\(", "\\)", False), ("\\[", "\\]", True), ("$$", "$$", True), ("$", "$", False))
_STYLE_WRAPPER = re.compile(r"\{\\(?:display|text|script)style\s(.*)\}", re.S)
TEX_TYPE = "math/tex"
_TYPESETTER = re.compile(r"mathjax|katex")
_SOURCE_ATTRIBUTES = ("data-latex", "data-tex", "data-math")


class Formula(NamedTuple):
    tex: str
    """Empty for a copy of a formula that another element gives."""
    display: bool = False


def loads_typesetter(script: Mapping[str, str]) -> bool:
    """Whether a `<script>` with these attributes loads a program that typesets TeX."""
    return bool(_TYPESETTER.search((script.get("src") or script.get("type", "")).lower()))


def is_tex_script(element: _Element) -> bool:
    return element.tag == "script" and element.get("type", "").startswith(TEX_TYPE)


def read_formula(element: _Element, classes: list[str]) -> Formula | None:
    """None if the element turns out to be no formula, or only a wrapper."""
    if element.tag == "script":
        source = (element.text or "").strip().removeprefix("% <![CDATA[").removesuffix("%]]>")
        return Formula(source.strip(), "mode=display" in element.get("type", ""))
    if element.tag == "img":
        alt = element.get("alt", "").strip()
        return _delimited(alt) or (Formula(alt) if alt else None)
    if not _MATHJAX_2_COPIES.isdisjoint(classes) and any(
        map(is_tex_script, islice(element.itersiblings(), 2))
    ):
        return Formula("")
    if element.tag in TAGS or not _TYPESET.isdisjoint(classes):
        return _typeset(element, classes) or _written(element)
    return _written(element)


def _typeset(element: _Element, classes: list[str]) -> Formula | None:
    math = next(element.iter("math", "m:math", "mml:math"), None)
    display = element.get("display") == "true" or any(name.lower().endswith("display") for name in classes)
    if math is not None:
        display |= math.get("display") == "block"
    tex = _source(element, math) or ("" if math is None else tex_of(math))
    if wrapped := _STYLE_WRAPPER.fullmatch(tex := tex.strip()):
        tex = wrapped[1].strip()
    return Formula(tex, display) if tex else None


def _source(element: _Element, math: _Element | None) -> str | None:
    if math is not None:
        for inner in math.iter("*"):
            if local_name(inner) == "annotation" and "tex" in inner.get("encoding", "").lower():
                return inner.text
        if source := math.get("alttext") or math.get("data-latex"):
            return source
    for inner in islice(element.iter("*"), 6):
        for name in (*_SOURCE_ATTRIBUTES, "alt"):
            if source := inner.get(name):
                return source
    return None


def _written(element: _Element) -> Formula | None:
    """TeX that waits for a script to typeset it."""
    if len(element):
        return None
    text = (element.text or "").strip()
    return Formula(text, True) if text.startswith("\\begin{") else _delimited(text)


def _delimited(text: str) -> Formula | None:
    for opening, closing, display in _DELIMITERS:
        if text.startswith(opening) and text.find(closing, len(opening)) == len(text) - len(closing) > 0:
            return Formula(text[len(opening) : -len(closing)].strip(), display)
    return None
