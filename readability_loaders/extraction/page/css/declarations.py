"""Reads CSS declarations, to find the value that each property ends up with."""

import re
from collections.abc import Callable
from typing import NamedTuple

COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)", re.S)
_DECLARATION = re.compile(r"""(?:[^;"'(]++|"[^"]*+"|'[^']*+'|\([^()]*+\)|[^;])++""")
_ESCAPE = re.compile(r"\\(?:([0-9a-fA-F]{1,6})\s?|(.))")
_IMPORTANT = re.compile(r"!\s*important$")
_VARIABLE = re.compile(r"var\(\s*(--[\w-]+)\s*(?:,([^()]*))?\)")
_SIZE_IN_FONT = re.compile(r"(?:(?:[a-z-]+|[1-9]00)\s+){0,4}([\d.]+[a-z%]*)\s*(?:/\s*\S+)?\s+[^\s\d/]")
_DISPLAY = re.compile(
    r"none$|(?:-\w+-)?(?:block|inline|flex|grid|table|list|flow|cont|ruby|box|in|un|rev|var)"
)
_LONGEST = 10_000
"""Characters. Only an embedded image or font makes declarations longer."""
_EMBEDDED_FILE = re.compile(r"data:[^)]*+")

Variables = Callable[[str], str | None]
"""Looks up a custom property such as `--gap`. It gives "" if that is not set, and None if it is unknown."""


class Declarations(NamedTuple):
    values: dict[str, str]
    """Lower-case values. `font` is stored as `font-size`, `background-color` as `background`."""
    important: set[str]
    """The properties that are marked `!important`."""


def read_declarations(css: str, variables: Variables | None = None) -> Declarations:
    if len(css) > _LONGEST:
        css = _EMBEDDED_FILE.sub("", css)[:_LONGEST]
    css = COMMENT.sub(" ", css) if "/*" in css else css
    values: dict[str, str] = {}
    important: set[str] = set()
    has_strings = '"' in css or "'" in css or "url(" in css
    for declaration in _DECLARATION.findall(css) if has_strings else css.split(";"):
        name, _, value = unescaped(declaration).lower().partition(":")
        name, value = name.strip(), value.strip()
        is_important = False
        if "!" in value:
            value, is_important = _IMPORTANT.sub("", value).rstrip(), True
        if name == "font" and (size := _SIZE_IN_FONT.match(value)):
            name, value = "font-size", size[1]
        elif name == "background-color" and "url(" not in values.get("background", ""):
            name = "background"
        is_valid = value and "!" not in value and (name != "display" or _DISPLAY.match(value))
        if is_valid and (is_important or name not in important):
            values[name] = value
            if is_important:
                important.add(name)
    if "var(" in css:
        values = {name: _substituted(value, values, variables) for name, value in values.items()}
    return Declarations(values, important)


def unescaped(css: str) -> str:
    if "\\" not in css:
        return css
    return _ESCAPE.sub(lambda found: found[2] or chr(min(int(found[1], 16), 0x10FFFF)), css)


def _substituted(value: str, own: dict[str, str], variables: Variables | None) -> str:
    if not (found := _VARIABLE.fullmatch(value)):
        return value
    known = own.get(found[1]) or (variables(found[1]) if variables else None)
    return value if known is None else known or (found[2] or value).strip()
