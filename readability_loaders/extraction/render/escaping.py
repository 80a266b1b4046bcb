"""Keeps a page's text from being read as Markdown, with no more backslashes than that takes."""

import re

from readability_loaders.extraction.render.inline_styles import SHORTEST_RUNS

MARKUP = "\x00"
"""Stands for our own markup while the text around it is escaped."""

_BACKSLASH = re.compile(r"\\(?=[!-/:-@\[-`{-~\x00])")
_STARS = re.compile(r"(?<=[^\s*])\*+|\*++(?=\S)|(\*+)")
_UNDERSCORE_OPENS = re.compile(r"(?<!\w)_++\S")
_UNDERSCORE_CLOSES = re.compile(r"[^\s_]_++(?!\w)")
_UNDERSCORES = re.compile(r"((?<=[^\W_])_++(?=[^\W_]))|_+")
# For each delimiter character but the star, such as the tilde: the places where it could close a style.
_CLOSERS = [
    (character, re.compile(r"(?<=\S){0}|{0}(?={0}|\x00)".format(re.escape(character))))
    for character in SHORTEST_RUNS
    if character != "*"
]
_CLOSING_DOLLAR = re.compile(r"(?<=\S)\$(?!\d)")
_TAG = re.compile(r"<(?=[A-Za-z/!?\x00]|[^\s<>@]++@)")
_ENTITY = re.compile(r"&(?=#?[A-Za-z0-9]{1,32};)")
_BRACKET = re.compile(r"\](?=\()|\[(?=\^)")
_LINE_START = re.compile(
    r"^(?:\d{1,9}(?=[.)](?:\s|$))|(?=#{1,6}(?:\s|$)|>|[-+*](?:\s|$)|[-=_*|:][-=_*|: ]*+$|\[[ xX]\]\s|\$\$))",
    re.M,
)
_LINE_STARTERS = frozenset("0123456789#>-+*=_|:[$")
_BACKTICKS = re.compile(r"`+")
_MARKDOWN_IN_TEX = re.compile(r"<(?=\S)|\](?=\()|\[(?=\^)")
_TEX_DOLLAR = re.compile(r"\\.|\$|\\$")


def escape(text: str, markup: str = "") -> str:
    """Escapes what could act within a line. `markup` is all that the `MARKUP` in the text stands for."""
    if "\\" in text:
        text = _BACKSLASH.sub(r"\\\\", text)
    if "`" in text and (markup or text.count("`") > 1):
        text = text.replace("`", "\\`")
    if "*" in text and ("*" in markup or "*" in text.partition("*")[2].lstrip("*")):
        text = _STARS.sub(_escaped_unless_captured, text)
    if "_" in text and (markup or _UNDERSCORE_CLOSES.search(text)) and _UNDERSCORE_OPENS.search(text):
        text = _UNDERSCORES.sub(_escaped_unless_captured, text)
    for character, closer in _CLOSERS:
        if character in text and (character in markup or text.count(character) > 1):
            text = closer.sub(r"\\\g<0>", text)
    if "$" in text and ("$" in markup or (text.count("$") > 1 and _CLOSING_DOLLAR.search(text))):
        text = text.replace("$", "\\$")
    if "<" in text:
        text = _TAG.sub(r"\\<", text)
    if "&" in text:
        text = _ENTITY.sub(r"\\&", text)
    if "[" in text or "]" in text:
        text = _BRACKET.sub(r"\\\g<0>", text)
    return text


def _escaped_unless_captured(run: re.Match[str]) -> str:
    return run[1] or "".join("\\" + character for character in run[0])


def escape_line_starts(text: str) -> str:
    """Escapes what would begin a heading, list, quote, rule, table or link definition."""
    if text[:1] not in _LINE_STARTERS and "\n" not in text:
        return text
    if text[0] == "[" and "]:" in text:
        text = "\\" + text
    return _LINE_START.sub(r"\g<0>\\", text)


def fence_for(code: str, shortest: int) -> str:
    longest = max(map(len, _BACKTICKS.findall(code))) if "`" in code else 0
    return "`" * max(longest + 1, shortest)


def code_span(code: str) -> str:
    fence = fence_for(code, 1)
    padding = " " if "`" in (code[0], code[-1]) else ""
    return f"{fence}{padding}{code}{padding}{fence}"


def formula(tex: str, *, display: bool) -> str:
    """TeX ignores the spaces that keep a parser without math from finding a tag or a link in it."""
    tex = _MARKDOWN_IN_TEX.sub(r"\g<0> ", tex).replace("`", "‘")
    tex = _TEX_DOLLAR.sub(lambda found: {"$": "\\$", "\\": "\\,"}.get(found[0], found[0]), tex)
    return f"$${tex}$$" if display else f"${tex}$"


def destination(url: str) -> str:
    return _ENTITY.sub(r"\\&", url.replace("(", "\\(").replace(")", "\\)") if _is_unbalanced(url) else url)


def _is_unbalanced(url: str) -> bool:
    opening, closing = url.find("("), url.find(")")
    return opening != closing and not (0 <= opening < closing and url.count("(") == url.count(")") == 1)
