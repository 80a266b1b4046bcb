"""Finds the headings, tables, code and prose in Markdown, by the rules of CommonMark and GitHub's tables.

It also knows footnotes and `$$` formulas. It reads one line at a time, and keeps only offsets into the text.
"""

import re
from collections.abc import Callable
from typing import Literal

from readability_loaders.chunking.inline_reader import plain
from readability_loaders.chunking.structure import Unit

_QUOTE = 0
"""Stands for a quote among the open containers. A list item or a footnote is the width of its indent."""
_FOOTNOTE_INDENT = 4
_CODE_INDENT = "    "
# Every line is checked against every open container, so their number is bounded. Deeper marks are text.
_MOST_CONTAINERS = 100

_QUOTE_MARK = re.compile(r" {0,3}> ?")
_CONTAINER_MARK = re.compile(
    r" {0,3}(?:(?P<quote>> ?)|(?P<footnote>\[\^[^\s\[\]]++\]: ++)"
    r"|(?!(?P<rule>[-*]) *+(?:(?P=rule) *+){2,}+$)"
    r"(?:[-*+]|(?P<number>[0-9]{1,9}+)[.)])(?:(?P<empty>(?= *+$))| {1,4}+(?! )| ))"
)
_BLOCK_TAGS = (
    "address article aside base basefont blockquote body caption center col colgroup dd details dialog dir "
    "div dl dt fieldset figcaption figure footer form frame frameset h[1-6] head header hr html iframe "
    "legend li link main menu menuitem nav noframes ol optgroup option p param search section summary table "
    "tbody td tfoot th thead title tr track ul"
)
_ATTRIBUTE = r""" ++[a-z_:][\w.:-]*+(?: *+= *+(?:[^ "'=<>`]++|'[^']*+'|"[^"]*+"))?"""
_BLOCK_START = re.compile(
    r" {0,3}(?:(?P<hashes>#{1,6})(?: |$)"
    r"|(?P<fence>`{3,}+(?!.*`)|~{3,}+|\$\$$)"
    r"|(?P<rule>[-*_]) *+(?:(?P=rule) *+){2,}+$"
    r"|<(?P<raw_html>!--|(?:pre|script|style|textarea)(?![^ >]))"
    rf"|</?(?P<block_html>{'|'.join(_BLOCK_TAGS.split())})(?: |/?>|$)"
    rf"|<(?P<lone_tag>[a-z][a-z0-9-]*+(?:{_ATTRIBUTE})*+ *+/?|/[a-z][a-z0-9-]*+ *+)> *+$)",
    re.IGNORECASE,
)
_CLOSING_HASHES = re.compile(r"(?:^| )#++ *+$")
_UNDERLINE = re.compile(r" {0,3}(?:(?P<first_level>=++)|-++) *+$")
_DELIMITER_ROW = re.compile(r" {0,3}(?!- )(?:\| *+)?:?-++:? *+(?:\| *+:?-++:? *+)*+\|? *+$")
_INNER_BORDER = re.compile(r"(?<=[^\\])\|(?!$)")
_NOT_QUOTE_MARK = re.compile(r"[^>]")

_Block = Literal["paragraph", "table", "indented code", "fenced code", "html"]


def markdown_units(text: str, *, is_excerpt: bool = False) -> list[Unit]:
    """An excerpt may begin inside a list item, so the indent of its first line does not make it code."""
    reader = _Reader(text)
    if is_excerpt:
        reader.containers = [1] * min(len(text) - len(text.lstrip(" ")), _MOST_CONTAINERS)
    return reader.read()


class _Reader:
    def __init__(self, text: str) -> None:
        self.containers: list[int] = []
        """The open quotes, list items and footnotes, outermost first."""
        self._text = text
        self._units: list[Unit] = []
        self._start = self._end = 0
        """Of the line that is being read."""
        self._block: _Block | None = None
        """The block that the next line may continue."""
        self._paragraph: list[tuple[int, str]] = []
        """The open paragraph's lines: where each starts, and its text without the containers' marks."""
        self._is_last_line: Callable[[str], object] = bool
        """Says whether a line ends the open fenced code or HTML."""
        self._is_item_empty = False
        """Whether the line before opened a list item and put nothing in it."""
        self._in_prose = False
        """Whether the last unit is prose that the next line would join."""

    def read(self) -> list[Unit]:
        for line in self._text.split("\n"):
            self._end = self._start + len(line)
            # Most lines are empty, or start a plain paragraph. These two branches only save time.
            if not line and not self.containers and self._block in (None, "paragraph"):
                self._block, self._in_prose = None, False
            elif not self._block and not self.containers and line[0].isalpha():
                self._open_paragraph(line)
            else:
                self._read_line(line.rstrip("\r").expandtabs(4))
            self._start = self._end + 1
        return self._units

    def _read_line(self, line: str) -> None:
        depth, column = self._continued_containers(line)
        if depth == len(self.containers):
            if self._continues_block(line[column:]):
                return
        elif self._block != "paragraph":  # which a line may continue without its containers' marks
            self._block = None
        depth, column = self._open_containers(line, depth, column)
        rest = line[column:]
        opener = _BLOCK_START.match(rest)
        if opener and opener["lone_tag"] and self._block in ("paragraph", "table"):
            opener = None
        is_blank = not rest.strip()
        if self._block == "paragraph" and not opener and not is_blank:
            self._paragraph.append((self._start, rest))
            self._add_prose()
            return
        del self.containers[depth:]
        if is_blank:
            self._add_blank(line)
        elif opener:
            self._open_block(opener, line[:column])
        elif rest.startswith(_CODE_INDENT):
            self._add_indented_code()
        elif self._block == "table":
            self._extend_body()
        else:
            self._open_paragraph(rest)

    def _continued_containers(self, line: str) -> tuple[int, int]:
        """How many of the open containers the line is in, and the column at which their marks end."""
        if self._is_item_empty and not line.strip("> "):
            self.containers.pop()
        self._is_item_empty = False
        column = 0
        for depth, width in enumerate(self.containers):
            if width == _QUOTE and (mark := _QUOTE_MARK.match(line, column)):
                column = mark.end()
            elif width != _QUOTE and not line[column : column + width].strip(" "):
                column += width
            else:
                return depth, column
        return len(self.containers), column

    def _open_containers(self, line: str, depth: int, column: int) -> tuple[int, int]:
        while depth < _MOST_CONTAINERS and (mark := _CONTAINER_MARK.match(line, column)):
            is_empty = mark["empty"] is not None
            interrupts = self._block == "paragraph" and depth == len(self.containers)
            if interrupts and (is_empty or int(mark["number"] or 1) != 1):
                break  # a sentence that was wrapped before a number is no list
            width = _QUOTE if mark["quote"] else _FOOTNOTE_INDENT if mark["footnote"] else len(mark[0])
            self.containers[depth:] = [width + is_empty]
            self._block, self._is_item_empty = None, is_empty
            depth, column = depth + 1, mark.end()
        return depth, column

    def _continues_block(self, rest: str) -> bool:
        """Reads the line if it is inside fenced code or HTML, or makes a heading or table of a paragraph."""
        if self._block in ("fenced code", "html"):
            if not self._is_last_line(rest):
                self._extend_body()
                return True
            self._block, unit = None, self._units[-1]
            if rest.strip():
                unit.end, unit.body = self._end, (unit.body[0], self._start)
            return bool(rest.strip())
        if self._block != "paragraph":
            return False
        if underline := _UNDERLINE.match(rest):
            name = plain("\n".join(text.strip() for _, text in self._paragraph))
            level = 1 if underline["first_level"] else 2
            self._replace_prose(Unit("heading", self._paragraph[0][0], self._end, level=level, name=name))
            self._block = None
            return True
        start, header = self._paragraph[-1]
        if "|" in header and _DELIMITER_ROW.match(rest) and _borders(header) == _borders(rest):
            self._replace_prose(Unit("table", start, self._end, (self._end, self._end)))
            self._block = "table"
            return True
        return False

    def _open_block(self, opener: re.Match[str], margin: str) -> None:
        start, end, rest = self._start, self._end, opener.string
        self._block = None
        if opener["hashes"]:
            name = plain(_CLOSING_HASHES.sub("", rest[opener.end() :]))
            self._add(Unit("heading", start, end, level=len(opener["hashes"]), name=name))
        elif opener["rule"]:
            self._add_prose()
        elif fence := opener["fence"]:
            closer = _NOT_QUOTE_MARK.sub(" ", margin) + rest[: opener.end()]
            self._add(Unit("code", start, end, (end, end), closer))
            self._block, self._is_last_line = "fenced code", _closing_test(fence)
        else:
            self._add(Unit("prose", start, end, is_html=True))
            self._is_last_line = _closing_test((opener["raw_html"] or "").lower())
            self._block = None if self._is_last_line(rest) else "html"

    def _open_paragraph(self, rest: str) -> None:
        self._block, self._paragraph = "paragraph", [(self._start, rest)]
        self._add_prose()

    def _add_indented_code(self) -> None:
        if self._block != "indented code":
            self._add(Unit("code", self._start, self._end, (self._start, self._end)))
            self._block = "indented code"
        self._extend_body()

    def _add_blank(self, line: str) -> None:
        """A line with no text. If it has the marks of containers, some unit has to hold them."""
        if self._block != "indented code":
            self._block = None
        if not line.strip():
            self._in_prose = False
        elif self._units and self._units[-1].end == self._start - 1 and not line.strip("> "):
            self._units[-1].end = self._end
        else:
            self._block = None
            self._add_prose()

    def _add_prose(self) -> None:
        """Prose runs on to the next empty line, so a list without empty lines is one unit."""
        if self._in_prose:
            self._units[-1].end = self._end
        else:
            self._units.append(Unit("prose", self._start, self._end))
            self._in_prose = True

    def _add(self, unit: Unit) -> None:
        self._units.append(unit)
        self._in_prose = False

    def _replace_prose(self, unit: Unit) -> None:
        """Adds a unit whose first lines were read as the end of the last prose."""
        if self._units[-1].start == unit.start:
            self._units.pop()
        else:
            self._units[-1].end = unit.start - 1
        self._add(unit)

    def _extend_body(self) -> None:
        unit = self._units[-1]
        unit.end, unit.body = self._end, (unit.body[0], self._end)


def _closing_test(opening: str) -> Callable[[str], object]:
    """What ends the block that a fence, `$$`, a comment or a tag such as `pre` opens, or else any HTML."""
    if opening.startswith(("`", "~")):
        return re.compile(rf" {{0,3}}{opening[0]}{{{len(opening)},}}+ *+$").match
    if opening == "$$":  # TeX allows no empty line in a formula
        return lambda line: line.strip() in ("", "$$")
    if opening:
        closing = "-->" if opening == "!--" else f"</{opening}>"
        return lambda line: closing in line.lower()
    return lambda line: not line.strip()


def _borders(row: str) -> int:
    return len(_INNER_BORDER.findall(row.strip()))
