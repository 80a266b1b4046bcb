"""Turns a page's reference text, or its snippets, into a label for each block."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from readability_loaders.extraction.kernels import prefix_sums
from readability_loaders.extraction.page.arrays import Floats, Mask, Page
from readability_loaders.training.corpora import Sample
from readability_loaders.training.metrics import fold_space
from readability_loaders.training.metrics import words_in_any_script as words

_SHORTEST_MATCH = 3
"""How many words in a row the page and the reference must share to count as a match."""
_MOST_PLACES = 30
"""The most places in the reference that are tried for one run of words."""
_NEAR_BLOCKS = 4
"""Within this many blocks of content, a block counts as near it."""


def align(texts: Sequence[str], reference: str) -> Floats:
    """For each block, the share of its words that are in the reference. A reference word is used once."""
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
    """Masks of the words in each list that are in a run common to both.

    The longest runs are matched first, so that an article's text wins over a teaser that quotes it.
    """
    places = defaultdict(list)
    for place in range(len(wanted) - _SHORTEST_MATCH + 1):
        places[tuple(wanted[place : place + _SHORTEST_MATCH])].append(place)
    runs = []
    for start in range(len(given) - _SHORTEST_MATCH + 1):
        for place in places.get(tuple(given[start : start + _SHORTEST_MATCH]), ())[:_MOST_PLACES]:
            if start and place and given[start - 1] == wanted[place - 1]:
                continue
            size, most = _SHORTEST_MATCH, min(len(given) - start, len(wanted) - place)
            while size < most and given[start + size] == wanted[place + size]:
                size += 1
            runs.append((-size, start, place))
    covered, used = np.zeros(len(given), dtype=bool), np.zeros(len(wanted), dtype=bool)
    for negative_size, start, place in sorted(runs):
        here, there = slice(start, start - negative_size), slice(place, place - negative_size)
        free = ~(covered[here] | used[there])
        if free.sum() >= _SHORTEST_MATCH:
            covered[here] |= free
            used[there] |= free
    return covered, used


def _match_leftovers(
    blocks: list[list[str]], shares: Floats, left: Counter[str], lines: set[tuple[str, ...]]
) -> None:
    """Raises `shares` for blocks whose words are among the reference's unmatched ones, in any order.

    References reorder a card's fields and reword tables. A block must be near content, or be a whole line of
    the reference.
    """
    for order in (range(len(blocks)), range(len(blocks) - 1, -1, -1)):
        distance = len(blocks)
        for index in order:
            block = blocks[index]
            if (
                block
                and shares[index] < 0.8
                and (distance < _NEAR_BLOCKS or (len(block) > 1 and tuple(block) in lines))
            ):
                common = Counter(block) & left
                share = min(1.0, shares[index] + common.total() / len(block))
                if share >= 0.8:
                    shares[index] = share
                    left.subtract(common)
            distance = 0 if shares[index] >= 0.5 else distance + 1


def mark_snippets(page: Page, sample: Sample) -> Floats:
    """For each block: 1 if it holds a snippet that must be kept, 0 if one that must go, otherwise NaN."""
    texts = [fold_space(text) for text in page.texts]
    starts = prefix_sums(np.array([len(text) + 1 for text in texts], dtype=np.int64))
    whole = " ".join(texts)
    labels = np.full(len(texts), np.nan)
    for label, snippets in ((0, sample.without_snippets), (1, sample.with_snippets)):
        for snippet in filter(None, map(fold_space, snippets)):
            places = _places(whole, snippet)
            # A wanted snippet that occurs twice is skipped: we cannot tell which copy is the article's.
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
    """Infers more labels: 1 for text between wanted snippets, 0 for links and short lines far from them.

    The Readability rules must agree. Other blocks stay NaN.
    """
    wanted = np.flatnonzero(marked == 1)
    labels = np.full(len(marked), np.nan)
    if len(wanted):
        here = np.arange(len(marked))
        between = (here > wanted[0]) & (here < wanted[-1])
        beside = np.isin(page.parents[page.nodes], page.parents[page.nodes[wanted]])
        labels[between & beside & kept_by_rules & (page.link_densities < 0.5)] = 1
        far = (here < wanted[0] - _NEAR_BLOCKS) | (here > wanted[-1] + _NEAR_BLOCKS)
        labels[far & ~beside & ~kept_by_rules & ((page.link_densities > 0.5) | (page.lengths < 60))] = 0
    return np.where(np.isnan(marked), labels, marked)
