"""Turns a page's reference text, or its snippets, into a label for each block."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from readability_loaders.extraction.kernels import prefix_sums
from readability_loaders.extraction.page.arrays import Floats, Mask, Page
from readability_loaders.training.corpora import Sample
from readability_loaders.training.metrics import fold_space
from readability_loaders.training.metrics import words_in_any_script as words

_SEED = 3
"""Words that must agree before a match is followed."""
_MOST_PLACES = 30
"""A run of words that is more common in the reference than this says nothing about position."""
_NEAR = 4
"""Blocks. This close to content, a block may be matched by its words in any order."""


def align(texts: Sequence[str], reference: str) -> Floats:
    """By block: the share of its words that the reference has. Each word of the reference is used once."""
    blocks = [words(text) for text in texts]
    wanted = words(reference)
    sizes = np.array([len(block) for block in blocks], dtype=np.int64)
    covered, used = _tile([word for block in blocks for word in block], wanted)
    running = prefix_sums(covered)[prefix_sums(sizes)]
    shares = np.diff(running) / np.maximum(sizes, 1)
    left = Counter(word for word, taken in zip(wanted, used, strict=True) if not taken)
    lines = {tuple(words(line)) for line in reference.splitlines()}
    _match_leftovers(blocks, shares, left, lines)
    for block in np.flatnonzero(sizes == 0):  # a row of stars or a bracket goes with its neighbours
        shares[block] = shares[max(block - 1, 0) : block + 2].sum() / 2 > 0.75
    return shares


def _tile(given: list[str], wanted: list[str]) -> tuple[np.ndarray, np.ndarray]:
    """Covers both lists with their common runs, longest first, so that a copy loses to the original."""
    places = defaultdict(list)
    for place in range(len(wanted) - _SEED + 1):
        places[tuple(wanted[place : place + _SEED])].append(place)
    runs = []
    for start in range(len(given) - _SEED + 1):
        for place in places.get(tuple(given[start : start + _SEED]), ())[:_MOST_PLACES]:
            if start and place and given[start - 1] == wanted[place - 1]:
                continue
            size, most = _SEED, min(len(given) - start, len(wanted) - place)
            while size < most and given[start + size] == wanted[place + size]:
                size += 1
            runs.append((-size, start, place))
    covered, used = np.zeros(len(given), dtype=bool), np.zeros(len(wanted), dtype=bool)
    for negative_size, start, place in sorted(runs):
        here, there = slice(start, start - negative_size), slice(place, place - negative_size)
        free = ~(covered[here] | used[there])
        if free.sum() >= _SEED:
            covered[here] |= free
            used[there] |= free
    return covered, used


def _match_leftovers(
    blocks: list[list[str]], shares: Floats, left: Counter[str], lines: set[tuple[str, ...]]
) -> None:
    """References reorder a card's fields and reword a table, so near content the words alone are enough."""
    for order in (range(len(blocks)), range(len(blocks) - 1, -1, -1)):
        distance = len(blocks)
        for index in order:
            block = blocks[index]
            if (
                block
                and shares[index] < 0.8
                and (distance < _NEAR or (len(block) > 1 and tuple(block) in lines))
            ):
                common = Counter(block) & left
                share = min(1.0, shares[index] + common.total() / len(block))
                if share >= 0.8:
                    shares[index] = share
                    left.subtract(common)
            distance = 0 if shares[index] >= 0.5 else distance + 1


def mark_snippets(page: Page, sample: Sample) -> Floats:
    """By block: 1 if it holds a snippet that must be kept, 0 if one that must not, otherwise NaN."""
    texts = [fold_space(text) for text in page.texts]
    starts = prefix_sums(np.array([len(text) + 1 for text in texts], dtype=np.int64))
    whole = " ".join(texts)
    labels = np.full(len(texts), np.nan)
    for label, snippets in ((0, sample.without_snippets), (1, sample.with_snippets)):
        for snippet in filter(None, map(fold_space, snippets)):
            places = _places(whole, snippet)
            # Which copy of a wanted snippet is the article's own is unknown.
            for place in places if not label or len(places) == 1 else ():
                first, last = np.searchsorted(starts, [place, place + len(snippet) - 1], side="right") - 1
                labels[first : last + 1] = label
    return labels


def _places(whole: str, snippet: str) -> list[int]:
    places = [whole.find(snippet)]
    while places[-1] >= 0:
        places.append(whole.find(snippet, places[-1] + len(snippet)))
    return places[:-1]


def spread_snippets(page: Page, marked: Floats, kept_by_rules: Mask) -> Floats:
    """Adds the labels that the snippets make all but certain, and leaves the rest NaN."""
    wanted = np.flatnonzero(marked == 1)
    labels = np.full(len(marked), np.nan)
    if len(wanted):
        here = np.arange(len(marked))
        between = (here > wanted[0]) & (here < wanted[-1])
        beside = np.isin(page.parents[page.nodes], page.parents[page.nodes[wanted]])
        labels[between & beside & kept_by_rules & (page.link_densities < 0.5)] = 1
        far = (here < wanted[0] - _NEAR) | (here > wanted[-1] + _NEAR)
        labels[far & ~beside & ~kept_by_rules & ((page.link_densities > 0.5) | (page.lengths < 60))] = 0
    return np.where(np.isnan(marked), labels, marked)
