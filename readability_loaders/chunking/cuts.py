"""Keeps inline code and escaped text from becoming markup where a line of Markdown is cut."""

import re
from bisect import bisect_left
from string import punctuation

_TICKS_OR_BAR = re.compile(r"`+|(?<!\\)\|")
_LONGEST_ESCAPE = 1000

_CodeSpan = tuple[int, int, int]
"""Its start, its end, and the length of its fence."""


class Cuts:
    """The backticks or backslash to add on each side of a cut, so that both sides read as they did."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._line = range(0)
        self._spans: list[_CodeSpan] = []
        """The inline code in `_line`, the last line that was read."""

    def reopening(self, cut: int, *, in_table: bool) -> str:
        """To put before the text that starts at `cut`."""
        if not (span := self._span_around(cut, in_table)):
            return "\\" * (self._text[cut] in punctuation and _is_escaped(self._text, cut))
        start, end, fence = span
        if cut < start + fence:
            return "`" * (cut - start)
        return "`" * fence + " " * (self._text[cut] == "`") + "`" * max(cut - (end - fence), 0)

    def closing(self, cut: int, *, in_table: bool) -> str:
        """To put after the text that ends at `cut`."""
        if not (span := self._span_around(cut, in_table)):
            return ""
        start, end, fence = span
        if cut > end - fence:
            return "`" * (end - cut)
        return "`" * max(start + fence - cut, 0) + " " * (self._text[cut - 1] == "`") + "`" * fence

    def _span_around(self, cut: int, in_table: bool) -> _CodeSpan | None:
        text = self._text
        if not 0 < cut < len(text) or "\n" in text[cut - 1 : cut + 1]:
            return None
        if cut not in self._line:
            end = text.find("\n", cut)
            self._line = range(text.rfind("\n", 0, cut) + 1, len(text) if end < 0 else end)
            self._spans = _code_spans(text, self._line, in_table)
        index = bisect_left(self._spans, (cut,)) - 1
        return self._spans[index] if index >= 0 and cut < self._spans[index][1] else None


def _code_spans(text: str, line: range, in_table: bool) -> list[_CodeSpan]:
    """A run of backticks opens a span that the next run of its length closes, within one cell."""
    if text.find("`", line.start, line.stop) < 0:
        return []
    cells: list[list[tuple[int, int]]] = [[]]
    for found in _TICKS_OR_BAR.finditer(text, line.start, line.stop):
        if found[0] != "|":
            cells[-1].append(found.span())
        elif in_table:
            cells.append([])
    spans = []
    for runs in cells:
        starts_by_length: dict[int, list[int]] = {}
        for start, end in runs:
            starts_by_length.setdefault(end - start, []).append(start)
        done = 0
        for start, end in runs:
            if start >= done:
                start += _is_escaped(text, start)
                closers = starts_by_length.get(end - start, [])
                if (index := bisect_left(closers, end)) < len(closers):
                    done = closers[index] + end - start
                    spans.append((start, done, end - start))
    return spans


def _is_escaped(text: str, position: int) -> bool:
    before = text[max(position - _LONGEST_ESCAPE, 0) : position]
    return (len(before) - len(before.rstrip("\\"))) % 2 == 1
