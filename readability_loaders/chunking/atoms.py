"""Cuts units into atoms: pieces that each fit a chunk, and are as large as they can be."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from readability_loaders.chunking.break_points import BREAKS_TO_TRY, Break, split, split_characters, trim
from readability_loaders.chunking.budget import Budget, Prefix
from readability_loaders.chunking.structure import HeadingPath, Unit, UnitKind

# A piece with more characters than this for each token of room is cut without being counted first.
# If it did fit, packing joins it again.
_CHARACTERS_A_TOKEN = 5
# No token is longer, so a word past this length for each token of room cannot fit.
_LONGEST_TOKEN = 128
# A longer line is cut into runs of words or sentences, because counting each one is ten times slower.
_VERY_LONG_LINE = 100_000
# Characters of white space between two atoms. With more, they never share a chunk.
_LONGEST_GAP = 2000
_LINE_ENDS = re.compile(r"\s{0,100}\n")
# Tokens. Headings that leave fewer in their chunk cannot be kept with their text.
_LEAST_ROOM = 4


class Wrapping(NamedTuple):
    """The text that is added before a chunk that starts at some atom, and after one that ends at it."""

    kind: UnitKind
    prefix: Prefix
    opening: int
    """The tokens before the atom: those of the prefix, and of the overlap or `head`."""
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
    """Counted with the white space next to it, so that the counts of neighbouring atoms add up."""
    break_kind: int
    """The `Break` before it."""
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
            break_kind, first = self._break_between(previous, unit), len(self.atoms)
            if unit.kind == "prose":
                self._add(unit.start, unit.end, break_kind, prose)
            elif unit.kind == "heading":
                self._add_opener(unit.start, unit.end, break_kind, Wrapping("heading", prefix, prefix.tokens))
            else:
                self._add_table_or_code(unit, break_kind, prefix)
            if first < len(self.atoms):
                self.atoms[first].closeness = unit.closeness
            previous = unit
        return self.atoms

    def halve(self, atom: Atom, *, whole: bool) -> list[Atom]:
        """Smaller atoms for one that proved too long in its chunk; none if it cannot be cut."""
        for break_kind in BREAKS_TO_TRY[atom.wrapping.kind]:
            if len(parts := split(self._text, atom.start, atom.end, break_kind)) > 1:
                break
        else:
            break_kind = Break.CHARACTER
            parts = self._characters(atom.start, atom.end, atom.end - atom.start, whole=whole)
        if parts == [(atom.start, atom.end)]:
            return []
        finer = [self._measured(*part, break_kind, atom.wrapping) for part in parts]
        finer[0].break_kind = atom.break_kind
        return finer

    def _break_between(self, previous: Unit | None, unit: Unit) -> int:
        if previous is None:
            return Break.FORCED
        if previous.kind == "heading":
            return Break.KEEP_TOGETHER
        if unit.kind == "heading":
            return Break.SECTION + 6 - unit.level
        continues = self._text[unit.start] == " " or self._text[previous.end - 1] in ":："
        return Break.GROUP if continues or unit.start - previous.end == 1 else Break.BLOCK

    def _add_table_or_code(self, unit: Unit, break_kind: int, prefix: Prefix) -> None:
        """Adds one atom if it fits. Otherwise adds its lines, each with the header or fences to repeat."""
        bare = Wrapping(unit.kind, prefix, prefix.tokens)
        if self._add_whole(*trim(self._text, unit.start, unit.end), break_kind, bare):
            return
        first, last = unit.body
        if first == unit.start:  # no fence or header to repeat, as in indented code or plain text
            self._add(unit.start, unit.end, break_kind, bare)
            return
        head, tail = self._text[unit.start : first] + "\n", unit.closer and "\n" + unit.closer
        opening = self._budget.count_piece(head)
        closing = self._budget.count_piece(tail) if tail else 0
        # A header that takes most of a chunk is not repeated, or every row would be cut into pieces.
        if 3 * (opening + closing) > 2 * (self._budget.limit - prefix.tokens) or first == last:
            self._add(unit.start, unit.end, break_kind, bare)
            return
        self._add_opener(unit.start, first, break_kind, bare._replace(closing=closing, tail=tail))
        inside = Wrapping(unit.kind, prefix, prefix.tokens + opening, closing, head, tail)
        self._add(first, last, Break.KEEP_TOGETHER, inside)
        self._add(last, unit.end, Break.KEEP_TOGETHER, inside._replace(closing=0, tail=""))

    def _add_opener(self, start: int, end: int, break_kind: int, wrapping: Wrapping) -> None:
        """Adds a heading, header or opening fence. It must share a chunk with the next atom."""
        held, self._opener_tokens = self._opener_tokens, 0
        before = len(self.atoms)
        self._add(start, end, break_kind, wrapping)
        self._opener_tokens = (held or wrapping.opening) + sum(atom.tokens for atom in self.atoms[before:])

    def _add(self, start: int, end: int, break_kind: int, wrapping: Wrapping) -> None:
        start, end = trim(self._text, start, end)
        if start < end and not self._add_whole(start, end, break_kind, wrapping):
            self._add_parts(start, end, break_kind, wrapping, BREAKS_TO_TRY[wrapping.kind])

    def _add_whole(
        self, start: int, end: int, break_kind: int, wrapping: Wrapping, density: int = _CHARACTERS_A_TOKEN
    ) -> bool:
        room = self._room(wrapping)
        if (
            end - start > density * room
            or (atom := self._measured(start, end, break_kind, wrapping)).tokens > room
        ):
            return False
        self._append(atom)
        return True

    def _add_parts(
        self, start: int, end: int, break_kind: int, wrapping: Wrapping, breaks: Sequence[Break]
    ) -> None:
        is_one_line = self._text.find("\n", start, end) < 0
        # Half as many characters as there are tokens of room: about a tenth of a chunk.
        width = self._room(wrapping) // 2 if is_one_line and end - start > _VERY_LONG_LINE else 0
        for step, inner in enumerate(breaks, start=1):
            if is_one_line and inner >= Break.LINE:
                continue
            parts = split(self._text, start, end, inner, width)
            if len(parts) > 1:
                finer = breaks[step - 1 if width else step :]  # a run still has breaks of this kind
                for part in parts:
                    if not self._add_whole(*part, break_kind, wrapping):
                        self._add_parts(*part, break_kind, wrapping, finer)
                    break_kind = inner
                return
        self._add_word(start, end, break_kind, wrapping)

    def _add_word(self, start: int, end: int, break_kind: int, wrapping: Wrapping) -> None:
        if self._add_whole(start, end, break_kind, wrapping, _LONGEST_TOKEN):
            return
        parts = self._characters(start, end, self._room(wrapping), whole=True)
        if len(parts) == 1:  # One character: assembly makes room for it, or says that there is none.
            self._append(self._measured(*parts[0], break_kind, wrapping))
            return
        for part in parts:
            self._add_word(*part, break_kind, wrapping)
            break_kind = Break.CHARACTER

    def _characters(self, start: int, end: int, room: int, *, whole: bool) -> list[tuple[int, int]]:
        """Cuts a word into runs of characters. Unless `whole`, a lone character is cut into code points."""
        for width in (max(min(room, end - start) // 2, 1), 1):
            parts = split_characters(self._text, start, end, width)
            if len(parts) > 1:
                return parts
        start, end = parts[0]
        if whole or end - start == 1:
            return parts
        return list(pairwise((start, (start + end) // 2, end)))

    def _append(self, atom: Atom) -> None:
        if self.atoms and atom.start - self.atoms[-1].end > _LONGEST_GAP:
            atom.break_kind = Break.FORCED
        self.atoms.append(atom)
        self._opener_tokens = 0

    def _room(self, wrapping: Wrapping) -> int:
        free = self._budget.limit - wrapping.closing
        return (
            free - self._opener_tokens
            if self._opener_tokens and free - self._opener_tokens >= _LEAST_ROOM
            else free - wrapping.opening
        )

    def _measured(self, start: int, end: int, break_kind: int, wrapping: Wrapping) -> Atom:
        """Counts the space before an atom and the line ends after it, as tokenizers join them to its text."""
        text, budget = self._text, self._budget
        before = start - 1 if start and text[start - 1] == " " else start
        after = line_ends.end() if (line_ends := _LINE_ENDS.match(text, end)) else end
        return Atom(
            start,
            end,
            budget.count(text[before:after]) - budget.overhead,
            break_kind,
            wrapping,
            before,
            after,
        )
