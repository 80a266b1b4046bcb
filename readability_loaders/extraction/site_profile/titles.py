"""Finds the title above each block, to tell a page's own text from its teasers for other pages."""

from collections import Counter

import numpy as np

from readability_loaders.extraction.page.arrays import Ints, Mask, Page
from readability_loaders.extraction.page.measures import document_title, of_kind

LONGEST_TITLE = 300
_REACH = 4
"""How many blocks above a teaser its title may be, with a date, an author and a category between."""
_LONGEST_DATELINE = 80
_FEWEST_CARDS = 3


def find_headlines(page: Page) -> list[int]:
    """The first `<h1>` and the headings that `<title>` quotes. One of them may be the site's name."""
    title = " ".join(document_title(page)[:LONGEST_TITLE].casefold().split())
    headings = _heading_tags(page)
    firsts = {page.texts[block].casefold(): block for block in reversed(headings)}
    quoted = {block for text, block in firsts.items() if text in title and 4 * len(text) >= len(title)}
    return sorted(quoted.union([block for block, tag in headings.items() if tag == "h1"][:1]))


def is_link(page: Page) -> Mask:
    return page.link_densities > 0.9


def find_titles(page: Page) -> Ints:
    """Each block's title: that of its entry in a listing, else the heading or link above it, else -1."""
    linked = is_link(page).tolist()
    headings = _heading_tags(page)
    series = Counter(tag for block, tag in headings.items() if linked[block])
    titles = []
    entry = near = -1
    for block, text in enumerate(page.texts):
        if block - near > _REACH:
            near = -1
        titles.append(entry if entry >= 0 else near)
        if tag := headings.get(block):
            near = block
            if entry < 0 or tag <= headings[entry]:
                entry = block if linked[block] and series[tag] > 1 else -1
        elif linked[block]:
            if near < 0 or len(text) > len(page.texts[near]):
                near = block
        elif len(text) > _LONGEST_DATELINE:
            near = -1
    return np.array(titles, dtype=np.int64)


def find_cards(page: Page, is_prose: Mask) -> Mask:
    """Whether each block is the summary in one of a series of cards, whose title may be only a picture."""
    outline = page.outline
    series: dict[tuple[str, str], list[int]] = {}
    for block in np.flatnonzero(is_prose).tolist():
        node = int(page.nodes[block])
        names = outline.classes[node], outline.classes[outline.parents[node]]
        if any(names):
            series.setdefault(names, []).append(block)
    cards = np.zeros_like(is_prose)
    for blocks in series.values():
        if len(blocks) >= _FEWEST_CARDS and np.diff(blocks).min() > 1:
            cards[blocks] = len(set(page.parents[page.nodes[blocks]].tolist())) == len(blocks)
    return cards


def _heading_tags(page: Page) -> dict[int, str]:
    blocks = np.flatnonzero(of_kind(page, "heading")).tolist()
    return {block: page.outline.tags[page.nodes[block]] for block in blocks}
