"""The places where text can be cut, and how good each kind of place is."""

import re
from collections.abc import Callable, Iterable, Iterator
from enum import IntEnum
from itertools import accumulate, pairwise
from zlib import crc32

from readability_loaders.chunking.structure import MARGIN, UnitKind


class Break(IntEnum):
    """What lies between two pieces of text. The higher, the better a place to cut."""

    KEEP_TOGETHER = 0
    """After a heading, a table's header or an opening fence, and before a closing fence."""
    CHARACTER = 1
    WORD = 2
    CLAUSE = 3
    STOP = 4
    """A full stop that the sentence splitter passed over, as it does inside quotation marks."""
    SENTENCE = 5
    CELL = 6
    LINE = 7
    GROUP = 8
    """Between a list's outermost items, at a blank line in code, and after a line that ends in a colon."""
    BLOCK = 9
    SECTION = 10
    """Before an h6. Each level above it adds one."""
    FORCED = 20
    """The start of the text, or so much white space that no chunk should span it."""


_WITHIN_LINE = (Break.SENTENCE, Break.STOP, Break.CLAUSE, Break.WORD)
BREAKS_TO_TRY: dict[UnitKind, tuple[Break, ...]] = {
    "prose": (Break.GROUP, Break.LINE, *_WITHIN_LINE),
    "heading": _WITHIN_LINE,
    "table": (Break.LINE, Break.CELL, *_WITHIN_LINE),
    "code": (Break.GROUP, Break.LINE, Break.WORD),
}
"""The breaks to try in turn on a piece that is too long, before cutting between characters."""

_ENDS = {
    Break.GROUP: re.compile(r"\n(?:>? ?\r?\n|(?=(?:[-*+]|\d{1,9}+[.)]) ))"),
    Break.LINE: re.compile(r"\n(?:[ >]++\n)?"),
    Break.CELL: re.compile(r" (?=\| )"),
    Break.STOP: re.compile(r"[.!?][\"'”’»)*_]{0,3}\s|[。！？](?![」』”）])"),
    Break.CLAUSE: re.compile(r"[,;:،–—]\s|[，、；：]"),
    Break.WORD: re.compile(r"\s++"),
}
_CLOSING_MARKS = re.compile(r"(?:[*~`]|\[\^?\w{1,20}\]|\]\([^\s()]{0,2000}\)){0,5}+(?P<space>\s)?")
# sentencex and regex take quadratic time on some text, so they are given this many characters at a time.
_WINDOW = 2000
# Indentation up to this length stays with its line; more is white space like any other.
_LONGEST_INDENT = 200


def split(text: str, start: int, end: int, break_kind: Break, width: int = 0) -> list[tuple[int, int]]:
    """The parts of `text[start:end]` between break points of one kind, without the white space around them.

    With a `width`, break points are passed over so that the parts have about that many characters.
    """
    # A list marker is neither a sentence nor a word of its own.
    first = margin.end() if (margin := MARGIN.match(text, start, end)) and break_kind < Break.LINE else start
    if break_kind is Break.SENTENCE:
        cuts = _sentence_ends(text, first, end)
    else:
        cuts = map(re.Match.end, _ENDS[break_kind].finditer(text, first, end))
    return _between(text, start, _thinned(text, cuts, start, width) if width else cuts, end)


def split_characters(text: str, start: int, end: int, width: int) -> list[tuple[int, int]]:
    """Runs of about `width` code points. A letter keeps its accents, and an emoji its parts."""
    cuts = [start]
    for cut in _windowed(_graphemes, text, start, end):
        if cut - cuts[-1] >= width:
            cuts.append(cut)
    return _between(text, start, cuts, end)


def trim(text: str, start: int, end: int) -> tuple[int, int]:
    """Leaves out white space at both ends, except a line's indentation."""
    if start < end and not (text[start].isspace() or text[end - 1].isspace()):
        return start, end
    piece = text[start:end].rstrip()
    blank = len(piece) - len(piece.lstrip())
    if blank:
        line = text.rfind("\n", max(start - 1, 0), start + blank) + 1
        if line >= start and start + blank - line <= _LONGEST_INDENT:
            return line, start + len(piece)
    return start + blank, start + len(piece)


def _thinned(text: str, cuts: Iterable[int], start: int, width: int) -> Iterator[int]:
    """Cuts about `width` apart. A hash of the text picks them, so an edit moves only those near it."""
    shortest, longest = width // 2, width * 2
    for cut in cuts:
        if cut - start >= shortest and (
            cut - start >= longest or crc32(text[cut : cut + 24].encode(errors="replace")) % 16 == 0
        ):
            yield (start := cut)


def _between(text: str, start: int, cuts: Iterable[int], end: int) -> list[tuple[int, int]]:
    parts = (trim(text, a, b) for a, b in pairwise((start, *cuts, end)))
    return [part for part in parts if part[0] < part[1]]


def _sentence_ends(text: str, start: int, end: int) -> Iterator[int]:
    """Closing marks such as `**` stay with their sentence. The stop in `object.Method` ends no sentence."""
    for cut in _windowed(_sentences, text, start, end):
        if text[cut - 1].isspace():
            yield cut
        elif (marks := _CLOSING_MARKS.match(text, cut, end)) and (
            marks["space"] or not text[cut - 1].isascii()
        ):
            yield marks.end()


def _windowed(segment: Callable[[str], list[str]], text: str, start: int, end: int) -> Iterator[int]:
    """Where `segment` divides the text. A window's last segment may be cut off, so it is read again."""
    while start < end:
        stop = min(start + _WINDOW, end)
        cuts = list(accumulate(map(len, segment(text[start:stop])[:-1]), initial=start))
        yield from cuts[1:]
        start = cuts[-1] if stop < end and cuts[-1] > start else stop


def _sentences(text: str) -> list[str]:
    import sentencex  # type: ignore[import-untyped]

    # A bare string has no language; the English rules know the stops of other scripts too.
    # Replacing lone surrogates, which sentencex refuses, keeps the length.
    sentences: list[str] = sentencex.segment("en", text.encode(errors="replace").decode())
    return sentences


def _graphemes(text: str) -> list[str]:
    if text.isascii():
        return list(text)
    import regex

    graphemes: list[str] = regex.findall(r"\X", text)
    return graphemes
