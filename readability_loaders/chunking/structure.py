"""The units that a text is made of, and the headings that each is under.

They are read from the string alone, because Documents reach the chunker without their Article, and must be
cut where the Article would be.
"""

import re
from dataclasses import dataclass
from typing import Literal

from readability_loaders.chunking.inline_reader import plain

UnitKind = Literal["prose", "heading", "table", "code"]
HeadingPath = tuple[str, ...]

# Indentation, quote marks, list markers and a footnote's label.
MARGIN = re.compile(r"(?:[ \t>]++|(?:[-*+]|\d{1,9}+[.)]|\[\^[^\s\[\]]++\]:)(?= ))*+")
_PARAGRAPH = re.compile(r"(?m)^[^\S\n]*+\S.*+(?:\n[^\S\n]*+\S.*+)*+")
_LONGEST_LABEL = 100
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
    is_html: bool = False
    """Prose that is a block of HTML, in which Markdown's marks mean nothing."""
    closeness: int = 0
    """How close it is on the page to the unit before, if that is known. The closest are the last to part."""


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
    """The paragraphs of plain text. One that looks like a heading guides the cuts, but names no section."""
    units = [Unit("prose", *match.span()) for match in _PARAGRAPH.finditer(text)]
    stacked = 0
    for unit in reversed(units[:-1]):
        stacked = stacked + 1 if is_label(text[unit.start : unit.end].strip()) else 0
        if 0 < stacked <= 2:  # three or more short lines in a row are a list
            unit.kind, unit.level = "heading", 2
    return units


def is_label(text: str) -> bool:
    """Whether plain text looks like a heading or a label: one short line that does not end as prose does."""
    return len(text) <= _LONGEST_LABEL and "\n" not in text and not text.endswith(_PROSE_ENDS)


class HeadingTrail:
    """The headings in force, as a text is read from the top."""

    def __init__(self, path: HeadingPath = ()) -> None:
        # The levels of the headings in `path` are not known. They are taken to start at h2, under the title.
        self._open = list(enumerate(path, start=2))
        self.path = path

    def enter(self, unit: Unit) -> None:
        if unit.name:
            self._open = [*(entry for entry in self._open if entry[0] < unit.level), (unit.level, unit.name)]
            self.path = tuple(name for _, name in self._open)
