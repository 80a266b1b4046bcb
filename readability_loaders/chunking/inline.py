"""From a line of our Markdown back to the words on the page."""

import re

_TARGET = r"\]\((?:\\.|[^()\\\s]|\([^()\s]*+\))*+\)"
# Every literal mark is escaped, so one that is not is markup. The bounds keep a search linear.
_MARKUP = re.compile(
    r"\\(?P<escaped>[!-/:-@\[-`{-~])"
    r"|(?P<ticks>`++)(?P<code>.{1,1000}?)(?<!`)(?P=ticks)(?!`)"
    r"|(?P<dollars>\$\$?)(?P<math>(?:\\.|[^$\\]){1,1000}+)(?P=dollars)"
    rf"|(?P<apart>!\[(?:\\.|[^\[\]\\])*+{_TARGET}|\[\^[^\[\]]++\]:?|<br>|\||\\$)"
    rf"|{_TARGET}|\[|\*++|~~|`++"
)
_SPECIAL = re.compile(r"[\\`*_\[\]<$|~]|&(?=#?\w++;)|^[#>+-]|(?<=\d)[.)](?= )")
_APART = "\0"


def plain(line: str) -> str:
    """The text of a line, without its markup."""
    return " ".join(_MARKUP.sub(_text, line).split())


def visible_runs(line: str) -> list[str]:
    """The stretches of a line that a browser shows unbroken: between cells, images and formulas."""
    return _MARKUP.sub(lambda m: _APART if m["apart"] or m["math"] else _text(m), line).split(_APART)


def escape(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", text)


def _text(markup: re.Match[str]) -> str:
    if code := markup["code"]:
        return code[1:-1] if code[0] == code[-1] == " " else code
    if markup["apart"]:
        return "|" if markup[0] == "|" else " "
    return markup[0] if markup["math"] else markup["escaped"] or ""
