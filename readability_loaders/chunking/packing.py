"""Decides which atoms share a chunk.

Filling chunks from the top would let one new paragraph move every later cut. Instead, every break point is
ranked by its kind and by a hash of the text after it. From the lowest rank up, the atoms on its two sides are
joined if the result fits. A cut then depends only on the text near it.
"""

from collections.abc import Sequence
from itertools import pairwise
from zlib import crc32

from readability_loaders.chunking.atoms import Atom
from readability_loaders.chunking.break_points import Break

# Enough to tell most paragraphs apart, and short so that most edits leave the hash as it was.
_HASHED_CHARACTERS = 64
# How many values the hash has. With more, an edit moves cuts further down the page. With fewer, there are
# more ties, and it moves cuts further up.
_TIE_BREAKS = 8
# A section under this share of the limit may join its neighbour.
_TINY_SHARE = 1 / 8
# Two sections that together are within this share of the limit may be joined.
_SMALL_SHARE = 1 / 2


def estimate(atoms: Sequence[Atom]) -> int:
    return atoms[0].wrapping.opening + sum(atom.tokens for atom in atoms) + atoms[-1].wrapping.closing


def pack(text: str, atoms: Sequence[Atom], limit: int) -> list[Sequence[Atom]]:
    """Groups of neighbours, each estimated to fit `limit` unless it is a single atom."""
    if estimate(atoms) <= limit and all(atom.break_kind < Break.FORCED for atom in atoms[1:]):
        return [atoms]
    # At each end of a group, `other_end` has the index of its other end. At its start, `tokens` has its sum.
    other_end = list(range(len(atoms)))
    tokens = [atom.tokens for atom in atoms]
    cuts = [0, len(atoms)]
    for right in _breaks_by_rank(text, atoms):
        left, last = other_end[right - 1], other_end[right]
        fits = (
            atoms[left].wrapping.opening + tokens[left] + tokens[right] + atoms[last].wrapping.closing
            <= limit
        )
        if (
            fits
            and _may_join(atoms[right].break_kind, tokens[left], tokens[right], limit)
            and not _loses_heading(atoms[left], atoms[right])
        ):
            other_end[left], other_end[last] = last, left
            tokens[left] += tokens[right]
        else:
            cuts.append(right)
    cuts.sort()
    return [atoms[first:stop] for first, stop in pairwise(cuts)]


def _may_join(break_kind: int, left: int, right: int, limit: int) -> bool:
    if break_kind < Break.SECTION:
        return True
    small = min(left, right) < limit * _TINY_SHARE or left + right <= limit * _SMALL_SHARE
    return small and break_kind < Break.FORCED


def _loses_heading(first: Atom, joining: Atom) -> bool:
    """Whether `first` continues a section, and joining would take that section's heading from its context."""
    own, other = first.wrapping.prefix, joining.wrapping.prefix
    if joining.break_kind < Break.SECTION or first.wrapping.kind == "heading" or not own.context:
        return False
    return other.headings[: len(own.headings)] != own.headings


def _breaks_by_rank(text: str, atoms: Sequence[Atom]) -> list[int]:
    """The break points, each as the index of the atom after it, in the order to try joining them.

    The worst places to cut come first. Among equals the later comes first, so that a heading joins its text.
    """
    ranks = [
        (atom.break_kind, -atom.closeness, atom.break_kind and _tie_break(text, atom.start)) for atom in atoms
    ]
    return sorted(range(len(atoms) - 1, 0, -1), key=ranks.__getitem__)


def _tie_break(text: str, start: int) -> int:
    return crc32(text[start : start + _HASHED_CHARACTERS].encode(errors="replace")) % _TIE_BREAKS
