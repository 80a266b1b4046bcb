"""From a line of our Markdown back to the words on the page."""

import re

_TARGET = r"\]\((?:\\.|[^()\\\s]|\([^()\s]*+\))*+\)"
_IMAGE = rf"!\[(?:\\.|[^\[\]\\])*+{_TARGET}"
# The renderer escapes a literal mark wherever it could act, so what can act here is markup.
# The bounds keep a search linear.
_MARKUP = re.compile(
    r"\\(?P<escaped>[!-/:-@\[-`{-~])"
    r"|(?<!`)(?P<ticks>`++)(?P<code>.{1,1000}?)(?<!`)(?P=ticks)(?!`)"
    r"|<(?P<url>https?://[^\s<>]{1,2000}+)>"
    r"|(?P<dollars>\$\$?)(?P<math>(?:\\.|[^$\\]){1,1000}+)(?<!\s)(?P=dollars)(?!\d)"
    rf"|(?P<apart>{_IMAGE}|\[\^[^\[\]]++\]|<br>|\|)"
    rf"|\[(?=(?:\\.|`[^`]{{0,1000}}+`|{_IMAGE}|[^\[\]\\]){{0,1000}}+\]\()|{_TARGET}"
    r"|(?P<stars>(?<=[^\s*])\*++|(?<!\*)\*++(?=\S))|~~"
)
_APART = "\0"
_LETTER_OF_ITEM = re.compile(r"^(?:[a-z]|[ivxlc]{2,8})\. ", re.I)


def plain(line: str) -> str:
    """The text of a line, without its markup."""
    return " ".join(_unmarked(line, apart=None).split())


def visible_runs(line: str) -> list[str]:
    """The stretches of a line that a browser shows unbroken: between cells, images, notes and formulas."""
    return _unmarked(_LETTER_OF_ITEM.sub("", line), _APART).split(_APART)


def _unmarked(line: str, apart: str | None) -> str:
    has_lone_star = line.count("*") == 1

    def text(markup: re.Match[str]) -> str:
        if code := markup["code"]:
            return code[1:-1] if code[0] == code[-1] == " " else code
        if apart and (markup["apart"] or markup["math"]):
            return apart
        if markup["math"] or markup[0] == "|" or (markup["stars"] and has_lone_star):
            return markup[0]
        return markup["escaped"] or markup["url"] or ""

    return _MARKUP.sub(text, line)
