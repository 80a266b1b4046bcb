"""Writes a page, a section or the best passages as numbered parts, each within the token budget."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import TypeVar
from urllib.parse import quote

from readability_loaders.agents.advice import Unanswered
from readability_loaders.agents.page_text import Landmark, PageText, Stretch
from readability_loaders.agents.ranking import ranked
from readability_loaders.chunking import Chunk, ChunkSettings, chunk_text
from readability_loaders.documents.keys import PATH_SEPARATOR
from readability_loaders.errors import OptionError
from readability_loaders.extraction.page.text import without_invisibles
from readability_loaders.extraction.render.escaping import escape, escape_line_starts

T = TypeVar("T")

_GAP = "\n\n"
_PASSAGE_TOKENS = 250
_MOST_PASSAGES = 5
"""The most passages in one part. Past the best few, they share little more than "the" with the query."""
_OUTLINE_SHARE = 0.3
"""The share of the first part that the outline may take."""
_LONGEST_HEADING = 30
"""The most tokens of a heading, in an outline or in a passage's label."""
# Tokenizers may count two texts joined a little higher than the two apart.
_SLACK = 4
_MANY = 999_999
"""A number as long as any real one, for measuring a line before its numbers are known."""
_FACTS = {"Title": "title", "By": "byline", "Published": "published", "Updated": "modified"}
_ACTIVE_IN_URL = re.compile(r"[\s<`]|\](?=\()")
"""Characters with which a URL or an element's id could start a line, a tag, code or a link."""


class Answers:
    """Writes the answer to one call of the tool. With a `fragment`, it covers only that section."""

    def __init__(self, page: PageText, settings: ChunkSettings, fragment: str) -> None:
        self._page = page
        self._settings = settings
        self._count = settings.count
        section = page.section(fragment) if fragment else None
        self._stretch = section or Stretch(0, len(page.text))
        self._landmarks = self._landmarks_within(self._stretch)
        self._url_room = settings.max_tokens // 6
        self._header = self._facts(fragment if section else None)
        if fragment and not section:
            self._header += "\nThe text has no such #fragment, so this is from the whole page."

    def in_order(self, number: int) -> str:
        whole = self._header + _GAP + self._page.text[slice(*self._stretch)].rstrip()
        if self._count(whole) <= self._settings.max_tokens:
            return _chosen([whole], number)
        room = self._room(_reading_on(_MANY, _MANY + 1))
        outline_room = self._count(self._outline(int(room * _OUTLINE_SHARE), range(_MANY)))
        # Halves of a part, so that parts come out nearly full wherever the chunker cuts.
        chunks = self._chunks(self._stretch, (room - outline_room) // 2)
        parts = self._packed([chunk.text for chunk in chunks], room, first_room=room - outline_room)
        texts = [chunks[index].text for index in _chosen(parts, number)]
        if number == 1:
            starts = [self._stretch.start + chunks[part.start].start for part in parts]
            texts.insert(0, self._outline(outline_room, starts))
        return _GAP.join(filter(None, (self._header, *texts, _reading_on(number, len(parts)))))

    def passages(self, query: str, number: int) -> str:
        room = self._room(_searching_on(_MANY, _MANY + 1))
        found = list(self._passages(room))
        order = ranked([" ".join((*headings, text)) for headings, _, text in found], query)
        if not order:
            notice = "No passage has the query's words. Try other words, or read without a query."
            outline = self._outline(int(room * _OUTLINE_SHARE), None)
            return _GAP.join(filter(None, (self._header, notice, outline)))
        texts = [found[index][1] + _GAP + found[index][2] for index in order]
        parts = self._packed(texts, room, first_room=room, most=_MOST_PASSAGES)
        best = (texts[index] for index in _chosen(parts, number))
        return _GAP.join((self._header, *best, _searching_on(number, len(parts))))

    def _landmarks_within(self, stretch: Stretch) -> list[Landmark]:
        landmarks = self._page.landmarks
        first = bisect_right(landmarks, stretch.start, key=lambda landmark: landmark.start) - 1
        opening = landmarks[first]
        if opening.start < stretch.start:
            opening = opening._replace(start=stretch.start, is_heading=False)
        return [opening, *(landmark for landmark in landmarks[first + 1 :] if landmark.start < stretch.end)]

    def _facts(self, anchor: str | None) -> str:
        metadata, room = self._page.metadata, self._settings.max_tokens // 15
        lines = [
            f"{label}: {self._cut(_as_text(metadata[key]), room)}"
            for label, key in _FACTS.items()
            if key in metadata
        ]
        url = _as_url(self._page.section_url(anchor))
        return "\n".join((*lines, f"URL: {self._cut(url, self._url_room)}"))

    def _room(self, directions: str) -> int:
        return self._settings.max_tokens - self._count(self._header + _GAP + _GAP + directions) - _SLACK

    def _chunks(self, stretch: Stretch, room: int) -> list[Chunk]:
        if room < 1:
            raise OptionError(f"max_tokens={self._settings.max_tokens} leaves no room for text: raise it.")
        return chunk_text(self._page.text[slice(*stretch)], replace(self._settings, max_tokens=room))

    def _passages(self, room: int) -> Iterator[tuple[tuple[str, ...], str, str]]:
        """Each passage's headings, label and text. A passage ends at the next anchor, so one URL fits it."""
        ends = [*(landmark.start for landmark in self._landmarks[1:]), self._stretch.end]
        for landmark, end in zip(self._landmarks, ends, strict=True):
            if self._count(url := _as_url(self._page.section_url(landmark.anchor))) > self._url_room:
                url = self._cut(f"the URL above, at #{_as_url(landmark.anchor)}", self._url_room)
            path = self._cut(
                _as_text(PATH_SEPARATOR.join(landmark.headings)), min(_LONGEST_HEADING, room // 5)
            )
            label = f"--- {path}".rstrip() + f"\nsection_url: {url}"
            size = min(_PASSAGE_TOKENS, room - self._count(label + _GAP) - _SLACK)
            for chunk in self._chunks(Stretch(landmark.start, end), size):
                leads_on = end < self._stretch.end and landmark.is_heading and not chunk.start
                if not (leads_on and "\n" not in chunk.text):  # a heading right above its subheading
                    yield landmark.headings, label, chunk.text

    def _packed(self, texts: Sequence[str], room: int, *, first_room: int, most: int = _MANY) -> list[range]:
        starts, left = [0], first_room
        for index, text in enumerate(texts):
            size = self._count(text + _GAP)
            if index and (size > left or index - starts[-1] == most):
                starts.append(index)
                left = room
            left -= size
        return [range(start, stop) for start, stop in pairwise((*starts, len(texts)))]

    def _outline(self, room: int, starts: Sequence[int] | None) -> str:
        """The headings that fit in `room`, the deepest left out first. `starts` has each part's offset."""
        entries = []
        for before, landmark in pairwise((Landmark(0, None, (), False), *self._landmarks)):
            is_own = landmark.anchor and landmark.anchor != before.anchor
            if landmark.is_heading:
                places = [f"#{_as_url(landmark.anchor)}"] * bool(is_own)
                places += [f"page {bisect_right(starts, landmark.start)}"] if starts else []
                name = self._cut(_as_text(landmark.headings[-1]), _LONGEST_HEADING)
                entries.append((len(landmark.headings), name + (f" ({', '.join(places)})" if places else "")))
            elif is_own:  # a term, such as a function in a reference, which its anchor names best
                entries.append((len(landmark.headings) + 1, f"#{_as_url(landmark.anchor)}"))
        depths = sorted({depth for depth, _ in entries})
        lines: list[str] = []
        for deepest in depths:
            deeper = [f"{'  ' * depths.index(depth)}- {line}" for depth, line in entries if depth <= deepest]
            # One entry alone, such as the heading of the section that is read, is no outline.
            if len(lines) > 1 and self._count(_listed(deeper, 0)) > room:
                break
            lines = deeper
        fits = bisect_right(
            range(len(lines)), room, key=lambda n: self._count(_listed(lines[: n + 1], _MANY))
        )
        if self._count(_listed(lines, 0)) <= room:
            fits = len(lines)
        return _listed(lines[:fits], len(lines) - fits) if fits > 1 else ""

    def _cut(self, text: str, room: int) -> str:
        """Shortens a line to `room` tokens."""
        if self._count(text) <= room:
            return text
        return (
            text[: bisect_right(range(len(text)), room, key=lambda n: self._count(text[: n + 1] + "…"))] + "…"
        )


def _as_text(value: object) -> str:
    """A title or heading as one line, in which nothing acts as Markdown."""
    line = " ".join(without_invisibles(str(value)).split())
    # Even a lone mark is escaped, since it could pair with one on the next line.
    return escape_line_starts(escape(line, markup="`*~"))


def _as_url(url: str | None) -> str:
    """Percent-encodes where `_as_text` would escape, so that the model can pass the result back."""
    return _ACTIVE_IN_URL.sub(lambda found: quote(found[0]), url or "")


def _chosen(parts: Sequence[T], number: int) -> T:
    if number > len(parts):
        raise Unanswered(f"There is no page {number}: the last is page={len(parts)}.")
    return parts[number - 1]


def _listed(lines: Sequence[str], left_out: int) -> str:
    return "\n".join(("Outline:", *lines, *([f"- and {left_out} more"] if left_out else [])))


def _reading_on(number: int, count: int) -> str:
    if number == count:
        return f"[Page {number} of {count}: the end.]"
    return (
        f"[Page {number} of {count}. For more, pass page={number + 1}, a query, or the URL with a #fragment.]"
    )


def _searching_on(number: int, count: int) -> str:
    weaker = f", or page={number + 1} for weaker matches" if number < count else ""
    return f"[Best matches first. Pass a section_url as the url to read its whole section{weaker}.]"
