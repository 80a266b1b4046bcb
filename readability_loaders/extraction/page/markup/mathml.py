"""Presentation MathML as TeX, for pages that do not carry their formulas' source."""

import re

from lxml.etree import _Element

_TEMPLATES = {
    ("mfrac", 2): r"\frac{{{0}}}{{{1}}}",
    ("mroot", 2): r"\sqrt[{1}]{{{0}}}",
    ("mover", 2): r"\overset{{{1}}}{{{0}}}",
    ("munder", 2): r"\underset{{{1}}}{{{0}}}",
}
_SCRIPTS = {"msup": "^", "msub": "_", "msubsup": "_^", "munderover": "_^"}
_SEPARATORS = {"mtable": r" \\ ", "mtr": " & ", "mlabeledtr": " & ", "mfenced": ","}
_UNSEEN = frozenset(("annotation", "annotation-xml", "mphantom"))
_SPECIAL = re.compile(r"[{}%#&_$]")
_INVISIBLE_OPERATORS = dict.fromkeys(range(0x2061, 0x2065))


def local_name(element: _Element) -> str:
    return str(element.tag).rpartition(":")[2]


def tex_of(math: _Element) -> str:
    done: dict[_Element, str] = {}
    for element in reversed(list(math.iter("*"))):
        done[element] = _tex(element, [done.pop(child) for child in element.iterchildren("*")])
    return done[math]


def _tex(element: _Element, parts: list[str]) -> str:
    name = local_name(element)
    if name in _UNSEEN:
        return ""
    if not parts:
        return _leaf(name, element.text or "")
    if template := _TEMPLATES.get((name, len(parts))):
        return template.format(*parts)
    if len(_SCRIPTS.get(name, "")) == len(parts) - 1 > 0:
        scripts = zip(_SCRIPTS[name], parts[1:], strict=True)
        return _group(parts[0]) + "".join(mark + _group(part) for mark, part in scripts)
    inner = _SEPARATORS.get(name, "").join(parts)
    if name == "msqrt":
        return rf"\sqrt{{{inner}}}"
    if name == "mtable":
        return rf"\begin{{matrix}} {inner} \end{{matrix}}"
    return element.get("open", "(") + inner + element.get("close", ")") if name == "mfenced" else inner


def _leaf(name: str, text: str) -> str:
    text = _SPECIAL.sub(r"\\\g<0>", text.translate(_INVISIBLE_OPERATORS).replace("\\", r"\backslash "))
    if name == "mtext" and text.strip():
        return rf"\text{{{text}}}"
    text = text.strip()
    is_name = name in ("mi", "mo") and len(text) > 1 and text.isalpha()
    return rf"\operatorname{{{text}}}" if is_name else text


def _group(tex: str) -> str:
    return tex if len(tex) == 1 else f"{{{tex}}}"
