"""A short page as a visitor reads it: its sentences, and the headings and controls around them."""

import re
from typing import NamedTuple

import numpy as np

from readability_loaders.extraction.judge.no_article import wall_phrases
from readability_loaders.extraction.page.arrays import Ints, Mask, Page
from readability_loaders.extraction.page.measures import in_boilerplate, of_kind, reading_length

SHORTEST_ARTICLE = 100
"""Characters of prose that count as an article. It leaves a margin, so that one of 120 always does."""
LONGEST_LABEL = 40
"""The most characters in the label of a button or a link."""
LONGEST_WALL = 3000
"""The most characters in a wall, such as a login or consent page. The wordiest consent walls come near it."""

_REACH = 6
"""How many blocks from a wall's text its heading and controls may stand."""
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|(?<=[。！？])|\n")


class ShortPage(NamedTuple):
    """The text of a page that may be a wall. Every string is in lower case, with white space folded."""

    sentences: list[str]
    opening: list[str]
    """The sentences of the first block with at least `LONGEST_LABEL` characters."""
    data_length: int
    """Characters of tables and code."""
    headline: str
    """The last heading above the text."""
    headings: list[str]
    labels: list[str]
    """The labels of the buttons and links near the text."""
    has_password_field: bool


def plain(text: str) -> str:
    return " ".join(text.lower().replace("’", "'").split())


def mentions(text: str, entries: tuple[str, ...]) -> bool:
    return any(entry in text for entry in entries)


def sentences_of(text: str) -> list[str]:
    return [plain(sentence) for sentence in _SENTENCE_END.split(text) if sentence]


def blocks_of(page: Page, nodes: Ints) -> Ints:
    """The block in which each node starts, or else the one before it."""
    return np.maximum(page.starts.searchsorted(page.first_pieces[nodes], side="right") - 1, 0)


def body_of(page: Page, kept: Mask) -> Mask:
    """A mask of the blocks that are not links, boilerplate or a copyright line."""
    in_footer = page.within(page.tagged("footer"))[page.nodes]
    misplaced_prose = kept & (page.lengths >= SHORTEST_ARTICLE) & ~in_footer
    body: Mask = (~in_boilerplate(page) | misplaced_prose) & (page.link_densities <= 0.5)
    for block in np.flatnonzero(page.lengths < SHORTEST_ARTICLE)[-_REACH:]:
        if block and mentions(page.texts[block].lower(), wall_phrases.SMALL_PRINT):
            body[block] = False
    return body


def read(page: Page, kept: Mask, body: Mask) -> ShortPage | None:
    """Reads the kept text, or the whole body if only links and headings are kept. None if it is too long."""
    is_heading, is_data = of_kind(page, "heading"), of_kind(page, "table", "code")
    is_read = kept & body if (kept & body & ~is_heading).any() else body
    if page.lengths[is_read].sum() > LONGEST_WALL:
        return None
    blocks = np.flatnonzero(is_read & ~is_heading & ~is_data).tolist()
    first, last = (blocks[0], blocks[-1]) if blocks else (len(kept), len(kept))
    near = range(max(first - _REACH, 0) if blocks else 0, min(last + _REACH + 1, len(kept)))
    headings = [block for block in near if is_heading[block] and body[block] and block <= last]
    above = [block for block in headings if block < first]
    texts = [page.texts[block] for block in blocks]
    passwords = [node for node in page.tagged("input") if _attribute(page, node, "type") == "password"]
    return ShortPage(
        sentences=[sentence for text in texts for sentence in sentences_of(text)],
        opening=sentences_of(next((text for text in texts if reading_length(text) >= LONGEST_LABEL), "")),
        data_length=int(page.lengths[is_read & is_data].sum()),
        headline=plain(page.texts[above[-1]]) if above else "",
        headings=[plain(page.texts[block]) for block in above + headings[:1]],
        labels=_labels(page, near),
        has_password_field=any(
            block in near for block in blocks_of(page, np.array(passwords, dtype=np.int64))
        ),
    )


def label_of(page: Page, node: int) -> str:
    start = page.first_pieces[node]
    text = "".join(page.pieces[start : min(page.end_pieces[node], start + LONGEST_LABEL)])[:LONGEST_WALL]
    return plain(text) or _attribute(page, node, "value")


def _labels(page: Page, near: range) -> list[str]:
    by_role = [node for node, role in page.roles.items() if role == "button"]
    nodes = np.array([*page.tagged("a", "button", "input"), *by_role], dtype=np.int64)
    blocks = blocks_of(page, nodes)
    labels = (label_of(page, node) for node in nodes[(blocks >= near.start) & (blocks < near.stop)])
    return [label for label in labels if len(label) <= LONGEST_LABEL]


def _attribute(page: Page, node: int, name: str) -> str:
    return plain(page.attributes[node].get(name, ""))
