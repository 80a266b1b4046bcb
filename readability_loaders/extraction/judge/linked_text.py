"""Takes the article from a page's JSON-LD, or its scripts' embedded data, if the visible page lacks it."""

import re
from collections.abc import Sequence
from dataclasses import replace
from html import unescape

import numpy as np

from readability_loaders.extraction.metadata import Metadata
from readability_loaders.extraction.page import Page, flatten
from readability_loaders.extraction.page.arrays import Kind
from readability_loaders.extraction.page.marks import Marks
from readability_loaders.extraction.page.measures import in_boilerplate
from readability_loaders.extraction.page.text import fold
from readability_loaders.extraction.parse import parse
from readability_loaders.reasons import Code
from readability_loaders.roles import CONTENT

_SHORTEST_TEXT = 120
_LEAST_GAIN = 2
"""Embedded text is used only if it is this many times as long as the kept text, as no reader sees it."""
_PROBE = 40
"""Two texts are compared by looking for runs of this many letters of one in the other."""
_MOST_PROBES = 50
_CONFIDENCE = 0.9
_MARKUP = re.compile(r"<(?:p|br|div|li|h[1-6])\b", re.I)
_NOT_LETTERS = re.compile(r"\W+")


def with_linked_text(page: Page, marks: Marks, metadata: Metadata) -> tuple[Page, Marks]:
    """The page and its marks, with the embedded article appended as blocks if it is needed."""
    needed = max(_LEAST_GAIN * int(page.lengths[marks.kept].sum()), _SHORTEST_TEXT)
    bodies = max(metadata.bodies, page.stored_bodies, key=_length)
    if _length(bodies) < needed:
        return page, marks
    paragraphs = [(node, text) for node, body in bodies for text in _paragraphs(body)]
    if _length(paragraphs) < needed or _is_visible(page, paragraphs):
        return page, marks

    # Drop the visible blocks that the embedded article repeats, such as its opening.
    linked = _letters("".join(text for _, text in paragraphs))
    teaser = np.zeros_like(marks.kept)
    for block in np.flatnonzero(marks.kept)[:_MOST_PROBES]:
        teaser[block] = _letters(page.texts[block])[:_PROBE] in linked
    marks.decide(teaser, Code.DUPLICATE, keep=False)
    # With no visible article, the engine may have kept a footer or a menu instead.
    marks.decide(marks.kept & in_boilerplate(page), Code.FURNITURE, keep=False)
    return _extended_page(page, paragraphs), _extended_marks(marks, len(paragraphs))


def _length(texts: Sequence[tuple[int, str]]) -> int:
    return sum(len(text) for _, text in texts)


def _paragraphs(body: str) -> list[str]:
    text = unescape(body).replace("\0", "")
    if _MARKUP.search(text):
        return list(flatten(parse(body if _MARKUP.search(body) else text)).texts)
    return list(filter(None, map(fold, text.splitlines())))


def _letters(text: str) -> str:
    return _NOT_LETTERS.sub("", text).lower()


def _is_visible(page: Page, paragraphs: list[tuple[int, str]]) -> bool:
    visible = _letters("".join(page.texts))
    linked = _letters("".join(text for _, text in paragraphs))
    starts = range(0, len(linked), max(_PROBE, len(linked) // _MOST_PROBES))
    return 2 * sum(linked[start : start + _PROBE] in visible for start in starts) >= len(starts)


def _extended_page(page: Page, paragraphs: list[tuple[int, str]]) -> Page:
    nodes, texts = zip(*paragraphs, strict=True)
    pieces = len(page.pieces) + np.arange(len(texts))
    kind: Kind = "paragraph"
    return replace(
        page,
        pieces=[*page.pieces, *texts],
        owners=np.append(page.owners, nodes),
        texts=[*page.texts, *texts],
        kinds=[*page.kinds, *[kind] * len(texts)],
        nodes=np.append(page.nodes, nodes),
        starts=np.append(page.starts, pieces),
        stops=np.append(page.stops, pieces + 1),
    )


def _extended_marks(marks: Marks, count: int) -> Marks:
    marks.reasons.append(count, Code.JSON_LD)
    return replace(
        marks,
        kept=np.append(marks.kept, [True] * count),
        flagged=np.append(marks.flagged, [False] * count),
        roles=np.append(marks.roles, [CONTENT] * count),
        confidences=np.append(marks.confidences, [_CONFIDENCE] * count),
    )
