"""Writes each group of atoms out as a chunk's text, and holds it to the budget by an exact count."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from readability_loaders.chunking.atoms import Atom, AtomCutter, Wrapping
from readability_loaders.chunking.break_points import Break, split
from readability_loaders.chunking.budget import Budget, Prefix
from readability_loaders.chunking.cuts import Cuts
from readability_loaders.chunking.packing import estimate, pack
from readability_loaders.chunking.structure import HeadingPath


class AssembledChunk(NamedTuple):
    """A chunk's final text, its exact count of tokens, and the atoms that it was made from."""

    text: str
    tokens: int
    atoms: Sequence[Atom]
    headings: HeadingPath
    """The headings that all of the atoms are under."""


def assemble(text: str, atoms: Sequence[Atom], budget: Budget) -> Iterator[AssembledChunk]:
    """Packs the atoms into chunks and writes each one's text.

    Packing adds up the atoms' tokens, but a joined text may count differently. So each chunk is counted
    whole, and packed again if it is over the budget.
    """
    waiting = pack(text, atoms, budget.limit)[::-1] if atoms else []
    previous: Sequence[Atom] = ()
    cuts = Cuts(text) if budget.is_markdown else None
    while waiting:
        group = waiting.pop()
        first, last = group[0], group[-1]
        prefix = _shared_prefix(group, budget)
        start = _overlap_start(text, previous, first, budget)
        reopening, closing = _marks_at_ends(cuts, start, group)
        lead = prefix.context + first.wrapping.head + reopening + text[start : first.start]
        tail = closing + last.wrapping.tail
        tokens = embedded = _count(lead, tail, text, group, budget)
        if prefix.reserved:
            embedded = max(tokens, _count(prefix.reserved + lead, tail, text, group, budget))
        if embedded <= budget.limit:
            yield AssembledChunk(lead + text[first.start : last.end] + tail, tokens, group, prefix.headings)
            previous = group
        elif start < first.start:
            previous = ()
            waiting.append(group)
        else:
            waiting.extend(reversed(_smaller(text, group, budget, embedded)))


def _shared_prefix(group: Sequence[Atom], budget: Budget) -> Prefix:
    """A chunk that joins sections is only under the headings that they have in common."""
    first = group[0].wrapping.prefix
    shared = first.headings
    for atom in group:
        while atom.wrapping.prefix.headings[: len(shared)] != shared:
            shared = shared[:-1]
    return first if shared is first.headings else budget.prefix(shared)


def _marks_at_ends(cuts: Cuts | None, start: int, group: Sequence[Atom]) -> tuple[str, str]:
    """What to put before and after a chunk that starts or ends inside inline code or an escape."""
    first, last = group[0].wrapping.kind, group[-1].wrapping.kind
    if cuts is None or group[-1].end - start == 1:
        return "", ""
    return (
        "" if first == "code" else cuts.reopening(start, in_table=first == "table"),
        "" if last == "code" else cuts.closing(group[-1].end, in_table=last == "table"),
    )


def _count(lead: str, tail: str, text: str, group: Sequence[Atom], budget: Budget) -> int:
    """The exact tokens of a chunk. If its atoms' counts are sure to add up, only its ends are counted."""
    first, last = group[0], group[-1]
    # Between its first and last space the chunk is the text that the atoms counted, so only the ends differ.
    left = text.find(" ", first.start + 1, last.end)
    right = text.rfind(" ", first.start + 1, last.end)
    if left == right or not _adds_up(text, group, (left, right), budget):
        return budget.count(lead + text[first.start : last.end] + tail)
    count = budget.count
    tokens = sum([atom.tokens for atom in group])
    if lead or first.counted_from < first.start:
        tokens += count(lead + text[first.start : left]) - count(text[first.counted_from : left])
    if tail or last.end < last.counted_to:
        tokens += count(text[right : last.end] + tail) - count(text[right : last.counted_to])
    return tokens


def _adds_up(text: str, group: Sequence[Atom], spaces: tuple[int, int], budget: Budget) -> bool:
    if budget.clean_break is None:
        return False
    is_clean = budget.clean_break.match
    for before, after in pairwise(group):
        if before.counted_to != after.counted_from or not is_clean(text, after.counted_from):
            return False
    return all(is_clean(text, space) for space in spaces)


def _smaller(text: str, group: Sequence[Atom], budget: Budget, counted: int) -> list[Sequence[Atom]]:
    """What to try in place of a group that was over the budget."""
    if len(group) > 1:
        return _repacked(text, group, budget.limit / counted)
    atom = group[0]
    cutter = AtomCutter(text, budget)
    if finer := cutter.halve(atom, whole=True):
        return _repacked(text, finer, budget.limit / counted)
    prefix = atom.wrapping.prefix
    bare = Wrapping(atom.wrapping.kind, prefix._replace(context=""), prefix.tokens)
    if atom.wrapping.head or atom.wrapping.tail or prefix.context:
        return [[replace(atom, wrapping=bare)]]
    if finer := cutter.halve(atom, whole=False):
        return [[part] for part in finer]
    raise budget.too_small(prefix)


def _repacked(text: str, atoms: Sequence[Atom], share: float) -> list[Sequence[Atom]]:
    """Packs the atoms into a `share` of their estimated tokens, which always gives two groups or more."""
    estimated = estimate(atoms)
    return pack(text, atoms, min(int(estimated * share), estimated - 1))


def _overlap_start(text: str, previous: Sequence[Atom], first: Atom, budget: Budget) -> int:
    """Where the last whole sentences of the previous chunk begin, if this one continues its prose."""
    start = first.start
    allowance = first.wrapping.prefix.overlap
    if allowance and first.wrapping.kind == "prose" and Break.SENTENCE <= first.break_kind < Break.SECTION:
        for earlier in _sentence_starts_backwards(text, previous):
            if budget.count_piece(text[earlier : first.start].rstrip()) > allowance:
                break
            start = earlier
    return start


def _sentence_starts_backwards(text: str, atoms: Sequence[Atom]) -> Iterator[int]:
    for atom in reversed(atoms):
        if atom.wrapping.kind != "prose":
            return
        for line in reversed(split(text, atom.start, atom.end, Break.LINE)):
            for start, _ in reversed(split(text, *line, Break.SENTENCE)):
                if start > atom.start or not Break.KEEP_TOGETHER < atom.break_kind < Break.SENTENCE:
                    yield start
