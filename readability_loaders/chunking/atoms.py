"""Cuts units into atoms: pieces that each fit a chunk, cut no finer than they must be."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from readability_loaders.chunking.break_points import SEAMS_TO_TRY, Seam, split, split_characters, trim
from readability_loaders.chunking.budget import Budget, Prefix
from readability_loaders.chunking.structure import HeadingPath, Unit, UnitKind

# A piece with more characters than this for each token of room is cut without being counted first.
# If it did fit, packing joins it again.
_CHARACTERS_A_TOKEN = 5
# No token is longer, so a word past this length for each token of room cannot fit.
_LONGEST_TOKEN = 128
# A line this long is cut into runs of words or sentences, since to count each apart takes ten times as long.
_ENDLESS_LINE = 100_000
_WALL_LENGTH = 2000
_LINE_ENDS = re.compile(r"\s{0,100}\n")
# Headings that leave less room than this cannot be kept with their text.
_LEAST_ROOM = 4


class Wrapping(NamedTuple):
    """The text that is added before a chunk that starts at some atom, and after one that ends at it."""

    kind: UnitKind
    prefix: Prefix
    opening: int
    """The tokens spent before the atom: prefix, and overlap or `head`."""
    closing: int = 0
    """The tokens of `tail`."""
    head: str = ""
    """A table's header or an opening fence, to repeat."""
    tail: str = ""
    """A closing fence."""


@dataclass(slots=True)
class Atom:
    """`text[start:end]`: a piece that fits a chunk, and that packing never divides."""

    start: int
    end: int
    tokens: int
    """With its share of the white space around it, so that neighbours' tokens add up."""
    seam: int
    """The `Seam` before it."""
    wrapping: Wrapping
    counted_from: int
    counted_to: int
    """The slice that `tokens` counts."""
    closeness: int = 0
    """That of its unit, if it is the unit's first atom."""


class AtomCutter:
    """Collects the atoms of one text, in order."""

    def __init__(self, text: str, budget: Budget) -> None:
        self.atoms: list[Atom] = []
        self._text = text
        self._budget = budget
        self._opener_tokens = 0
        """The tokens of a chunk that holds only the headings and header waiting for the next atom."""

    def cut(self, units: Sequence[Unit], paths: Sequence[HeadingPath]) -> list[Atom]:
        previous = prose = None
        for unit, path in zip(units, paths, strict=True):
            if prose is None or prose.prefix.headings is not path:
                prefix = self._budget.prefix(path)
                prose = Wrapping("prose", prefix, prefix.tokens + prefix.overlap)
            seam, first = self._seam_between(previous, unit), len(self.atoms)
            if unit.kind == "prose":
                self._add(unit.start, unit.end, seam, prose)
            elif unit.kind == "heading":
                self._add_opener(unit.start, unit.end, seam, Wrapping("heading", prefix, prefix.tokens))
            else:
                self._add_table_or_code(unit, seam, prefix)
            if first < len(self.atoms):
                self.atoms[first].closeness = unit.closeness
            previous = unit
        return self.atoms

    def halve(self, atom: Atom, *, whole: bool) -> list[Atom]:
        """Smaller atoms for one that proved too long in its chunk; none if it cannot be cut."""
        for seam in SEAMS_TO_TRY[atom.wrapping.kind]:
            if len(parts := split(self._text, atom.start, atom.end, seam)) > 1:
                break
        else:
            seam = Seam.CHARACTER
            parts = self._characters(atom.start, atom.end, atom.end - atom.start, whole=whole)
        if parts == [(atom.start, atom.end)]:
            return []
        finer = [self._measured(*part, seam, atom.wrapping) for part in parts]
        finer[0].seam = atom.seam
        return finer

    def _seam_between(self, previous: Unit | None, unit: Unit) -> int:
        if previous is None:
            return Seam.WALL
        if previous.kind == "heading":
            return Seam.GLUE
        if unit.kind == "heading":
            return Seam.SECTION + 6 - unit.level
        continues = self._text[unit.start] == " " or self._text[previous.end - 1] in ":："
        return Seam.GROUP if continues or unit.start - previous.end == 1 else Seam.BLOCK

    def _add_table_or_code(self, unit: Unit, seam: int, prefix: Prefix) -> None:
        """A table or code: one atom if it fits, or else its lines, each knowing what to repeat."""
        bare = Wrapping(unit.kind, prefix, prefix.tokens)
        if self._add_whole(*trim(self._text, unit.start, unit.end), seam, bare):
            return
        first, last = unit.body
        if first == unit.start:  # no fence or header to repeat, as in indented code or plain text
            self._add(unit.start, unit.end, seam, bare)
            return
        head, tail = self._text[unit.start : first] + "\n", unit.closer and "\n" + unit.closer
        opening = self._budget.count_piece(head)
        closing = self._budget.count_piece(tail) if tail else 0
        # A header that takes most of the chunk would leave each row in shreds.
        if 3 * (opening + closing) > 2 * (self._budget.limit - prefix.tokens) or first == last:
            self._add(unit.start, unit.end, seam, bare)
            return
        self._add_opener(unit.start, first, seam, bare._replace(closing=closing, tail=tail))
        inside = Wrapping(unit.kind, prefix, prefix.tokens + opening, closing, head, tail)
        self._add(first, last, Seam.GLUE, inside)
        self._add(last, unit.end, Seam.GLUE, inside._replace(closing=0, tail=""))

    def _add_opener(self, start: int, end: int, seam: int, wrapping: Wrapping) -> None:
        """Adds a heading, header or opening fence. It must share a chunk with the next atom."""
        held, self._opener_tokens = self._opener_tokens, 0
        before = len(self.atoms)
        self._add(start, end, seam, wrapping)
        self._opener_tokens = (held or wrapping.opening) + sum(atom.tokens for atom in self.atoms[before:])

    def _add(self, start: int, end: int, seam: int, wrapping: Wrapping) -> None:
        start, end = trim(self._text, start, end)
        if start < end and not self._add_whole(start, end, seam, wrapping):
            self._add_parts(start, end, seam, wrapping, SEAMS_TO_TRY[wrapping.kind])

    def _add_whole(
        self, start: int, end: int, seam: int, wrapping: Wrapping, density: int = _CHARACTERS_A_TOKEN
    ) -> bool:
        room = self._room(wrapping)
        if end - start > density * room or (atom := self._measured(start, end, seam, wrapping)).tokens > room:
            return False
        self._append(atom)
        return True

    def _add_parts(self, start: int, end: int, seam: int, wrapping: Wrapping, seams: Sequence[Seam]) -> None:
        is_one_line = self._text.find("\n", start, end) < 0
        # Half as many characters as there are tokens of room: about a tenth of a chunk.
        width = self._room(wrapping) // 2 if is_one_line and end - start > _ENDLESS_LINE else 0
        for step, inner in enumerate(seams, start=1):
            if is_one_line and inner >= Seam.LINE:
                continue
            parts = split(self._text, start, end, inner, width)
            if len(parts) > 1:
                finer = seams[step - 1 if width else step :]  # a run still has seams of this kind
                for part in parts:
                    if not self._add_whole(*part, seam, wrapping):
                        self._add_parts(*part, seam, wrapping, finer)
                    seam = inner
                return
        self._add_word(start, end, seam, wrapping)

    def _add_word(self, start: int, end: int, seam: int, wrapping: Wrapping) -> None:
        if self._add_whole(start, end, seam, wrapping, _LONGEST_TOKEN):
            return
        parts = self._characters(start, end, self._room(wrapping), whole=True)
        if len(parts) == 1:  # One character: assembly makes room for it, or says that there is none.
            self._append(self._measured(*parts[0], seam, wrapping))
            return
        for part in parts:
            self._add_word(*part, seam, wrapping)
            seam = Seam.CHARACTER

    def _characters(self, start: int, end: int, room: int, *, whole: bool) -> list[tuple[int, int]]:
        """Two or more runs of characters if there can be. Unless `whole`, one is cut into code points."""
        for width in (max(min(room, end - start) // 2, 1), 1):
            parts = split_characters(self._text, start, end, width)
            if len(parts) > 1:
                return parts
        start, end = parts[0]
        if whole or end - start == 1:
            return parts
        return list(pairwise((start, (start + end) // 2, end)))

    def _append(self, atom: Atom) -> None:
        if self.atoms and atom.start - self.atoms[-1].end > _WALL_LENGTH:
            atom.seam = Seam.WALL
        self.atoms.append(atom)
        self._opener_tokens = 0

    def _room(self, wrapping: Wrapping) -> int:
        free = self._budget.limit - wrapping.closing
        return (
            free - self._opener_tokens
            if self._opener_tokens and free - self._opener_tokens >= _LEAST_ROOM
            else free - wrapping.opening
        )

    def _measured(self, start: int, end: int, seam: int, wrapping: Wrapping) -> Atom:
        """Tokenizers join a space to the word after it, and line ends to the stop before them."""
        text, budget = self._text, self._budget
        before = start - 1 if start and text[start - 1] == " " else start
        after = line_ends.end() if (line_ends := _LINE_ENDS.match(text, end)) else end
        return Atom(
            start, end, budget.count(text[before:after]) - budget.overhead, seam, wrapping, before, after
        )
