"""Keeps a sample of a site's pages, and finds the blocks that they share."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from readability_loaders.extraction.site_profile.sketch import NO_TITLE, SHORTEST_SENTENCE, PageSketch

_SAMPLE_SIZE = 64
"""Pages. Enough to tell a block on half of a site's pages from one on a tenth."""
_FEWEST_PAGES = 3
"""A block must be on this many pages to count as repeated. Of two, one may be quoting the other."""
_SMALLEST_SHARE = 0.25
"""A block must be on this share of the pages. It is low enough for a promo with three wordings."""
_MOST_REPEATS = 2000


class Repeat(NamedTuple):
    """A block that many pages have."""

    fingerprint: int
    pages: int
    title: int
    """The fingerprint of the title that is usually above the block. A page with that headline keeps it."""


class SiteSample:
    """A sample of fixed size, chosen by hashes of the pages, so that the order of reading does not matter."""

    def __init__(self) -> None:
        self._sketches: dict[bytes, PageSketch] = {}

    def add(self, sketch: PageSketch) -> None:
        identity, content = sketch.rank
        rival = self._sketches.get(identity)
        if rival is None or content < rival.rank[1]:
            self._sketches[identity] = sketch
        if len(self._sketches) > _SAMPLE_SIZE:
            del self._sketches[max(self._sketches)]

    def different_pages(self) -> list[PageSketch]:
        """One version of each page, the fullest."""
        chosen: list[PageSketch] = []
        for identity in sorted(self._sketches, key=lambda key: (-self._sketches[key].prose.sum(), key)):
            sketch = self._sketches[identity]
            if not any(_is_version_of(sketch, fuller) for fuller in chosen):
                chosen.append(sketch)
        return chosen


def find_repeats(pages: Sequence[PageSketch]) -> tuple[Repeat, ...]:
    counts = Counter(block for page in pages for block in page.fingerprints[~page.is_card].tolist())
    fewest = max(_FEWEST_PAGES, _SMALLEST_SHARE * len(pages))
    common = sorted((-count, block) for block, count in counts.items() if count >= fewest)[:_MOST_REPEATS]
    titles: dict[int, Counter[int]] = {block: Counter() for _, block in common}
    for page in pages:
        for block, title in zip(page.fingerprints.tolist(), page.titles.tolist(), strict=True):
            if block in titles:
                titles[block][title] += 1
    return tuple(Repeat(block, counts[block], _usual_title(titles[block])) for block in sorted(titles))


def _usual_title(titles: Counter[int]) -> int:
    title, count = titles.most_common(1)[0]
    return title if 2 * count > titles.total() else NO_TITLE


def _is_version_of(page: PageSketch, fuller: PageSketch) -> bool:
    """Whether `page` is a copy of `fuller`, such as a print view, which would make its text look repeated."""
    prose = int(page.prose.sum())
    own = int(page.prose[~np.isin(page.fingerprints, fuller.fingerprints, assume_unique=True)].sum())
    if _have_one_headline(page, fuller):
        return page.opening == fuller.opening or 2 * own < prose
    # With different headlines, the shared text must be most of the fuller page. Otherwise every article
    # would count as a version of a front page that shows articles in full.
    shared = prose - own
    return shared >= SHORTEST_SENTENCE and shared >= 0.8 * int(fuller.prose.sum())


def _have_one_headline(page: PageSketch, other: PageSketch) -> bool:
    fewer, more = sorted((page.headline, other.headline), key=len)
    return fewer <= more and len(more) - len(fewer) <= 2  # two more words, such as "print version"
