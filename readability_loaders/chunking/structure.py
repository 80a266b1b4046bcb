"""Reads the headings, tables, code and prose of a rendering from the string alone.

Documents reach the chunker without their Article, and must be cut where the Article would be.
"""

import re
from dataclasses import dataclass
from typing import Literal

from readability_loaders.chunking.inline import plain

UnitKind = Literal["prose", "heading", "table", "code"]
HeadingPath = tuple[str, ...]

# Indentation, quote marks, list markers and a footnote's label.
MARGIN = re.compile(r"(?:[ \t>]++|(?:[-*+]|\d{1,9}+[.)]|\[\^[^\s\[\]]++\]:)(?= ))*+")
_OPENER = re.compile(
    MARGIN.pattern
    + r"(?:(?P<hashes>#{1,6}) |(?P<fence>`{3,}+(?![^`\n]*+`)|~{3,}+|\$\$(?=\r?$))|(?P<row>\|))",
    re.MULTILINE,
)
_BELOW_HEADER = re.compile(r"(?m)[ \t>]*+\|(?: *+:?-++:? *+\|)++\r?$(?P<rows>(?:\n[ \t>]*+\|.*+)*+)")
_PARAGRAPH = re.compile(r"(?m)^[^\S\n]*+\S.*+(?:\n[^\S\n]*+\S.*+)*+")
# In plain text, a line of its own is taken for a heading if it is this short and does not end as prose does.
_HEADING_LENGTH = 100
TERM_LEVEL = 7
"""A term ranks below every heading."""
LONGEST_TERM = 300
# One run of bold, which is how a term is written. Stars inside are escaped, in code, or mark italics.
_BOLD_LINE = re.compile(r"\*\*(?:\\.|`[^`\n]*+`|[^*\\`\n]|\*(?!\*(?!\*)))+\*\*")
_PROSE_ENDS = tuple('.。।,;"”')


@dataclass(slots=True)
class Unit:
    """Whole lines that belong together: `text[start:end]`."""

    kind: UnitKind
    start: int
    end: int
    body: tuple[int, int] = (0, 0)
    """A table's rows without its header, or code without its fences."""
    closer: str = ""
    """The line that closes the fence."""
    level: int = 0
    name: str | None = None
    """A heading's text, if it belongs in the heading path."""


def markdown_units(text: str) -> list[Unit]:
    units: list[Unit] = []
    start = 0
    in_prose = False
    while start < len(text):
        end = start if text[start] == "\n" else _line_end(text, start)
        opener = start < end and not text[start].isalpha() and _OPENER.match(text, start)
        if opener and (unit := _opened_unit(text, opener, end)):
            units.append(unit)
            end = unit.end
            in_prose = False
        elif start == end or text[start:end].isspace():
            in_prose = False
        elif in_prose or (units and units[-1].end == start - 1 and not text[start:end].strip("> ")):
            units[-1].end = end
        else:
            units.append(Unit("prose", start, end))
            in_prose = True
        start = end + 1
    return units


def with_terms_as_headings(text: str, units: list[Unit]) -> list[Unit]:
    """Turns each line of Markdown that is all bold, and has text after it, into a heading."""
    return [
        Unit("heading", unit.start, unit.end, level=TERM_LEVEL, name=plain(text[unit.start : unit.end]))
        if unit.kind == "prose"
        and unit.end - unit.start <= LONGEST_TERM
        and _BOLD_LINE.fullmatch(text, unit.start, unit.end)
        else unit
        for unit in units[:-1]
    ] + units[-1:]


def text_units(text: str) -> list[Unit]:
    """Paragraphs. Likely headings guide the cuts, but a guess does not enter the heading path."""
    units = [Unit("prose", *match.span()) for match in _PARAGRAPH.finditer(text)]
    stacked = 0
    for unit in reversed(units[:-1]):
        line = text[unit.start : unit.end].strip()
        short = len(line) <= _HEADING_LENGTH and "\n" not in line and not line.endswith(_PROSE_ENDS)
        stacked = stacked + 1 if short else 0
        if 0 < stacked <= 2:  # More short lines in a row are a list.
            unit.kind, unit.level = "heading", 2
    return units


class HeadingTrail:
    """The headings in force, as a text is read from the top."""

    def __init__(self, path: HeadingPath = ()) -> None:
        # An inherited path has no levels. The page's title is the only h1, so they are taken to start at h2.
        self._open = list(enumerate(path, start=2))
        self.path = path

    def enter(self, unit: Unit) -> None:
        if unit.name:
            self._open = [*(entry for entry in self._open if entry[0] < unit.level), (unit.level, unit.name)]
            self.path = tuple(name for _, name in self._open)


def _opened_unit(text: str, opener: re.Match[str], end: int) -> Unit | None:
    if opener["hashes"]:
        name = plain(text[opener.end() : end])
        return Unit("heading", opener.start(), end, level=len(opener["hashes"]), name=name)
    if opener["fence"]:
        return _fenced(text, opener, end)
    return _table(text, opener.start(), end)


def _fenced(text: str, opener: re.Match[str], opener_end: int) -> Unit:
    fence = opener["fence"]
    margin = re.sub(r"[^>\t]", " ", text[opener.start() : opener.start("fence")])
    end = opener_end
    while (found := text.find(fence, end)) >= 0:
        start, end = text.rfind("\n", 0, found) + 1, _line_end(text, found)
        line = text[start:end].rstrip()
        if line.endswith(fence) and _closes(line.rstrip(fence[0]), margin):
            return Unit("code", opener.start(), end, (opener_end, start), margin + fence)
    return Unit("code", opener.start(), len(text), (opener_end, len(text)), margin + fence)


def _closes(indent: str, margin: str) -> bool:
    """Whether a fence after `indent` is in the same container as the one after `margin`, and not code."""
    return len(indent) < len(margin) + 4 and indent.split() == margin.split()


def _table(text: str, start: int, header_end: int) -> Unit | None:
    below = _BELOW_HEADER.match(text, header_end + 1)
    return Unit("table", start, below.end(), below.span("rows")) if below else None


def _line_end(text: str, start: int) -> int:
    end = text.find("\n", start)
    return end if end >= 0 else len(text)
