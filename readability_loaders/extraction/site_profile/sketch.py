"""A page reduced to what learning needs: at most 25 kB of fingerprints, and none of its paragraphs."""

import re
from dataclasses import dataclass
from hashlib import blake2b

import numpy as np

from readability_loaders.extraction.page import Page, flatten
from readability_loaders.extraction.page.arrays import Ints, Mask
from readability_loaders.extraction.page.measures import in_boilerplate, of_kind, reading_length
from readability_loaders.extraction.parse import MAX_BYTES, MAX_ELEMENTS, Html, parse
from readability_loaders.extraction.site_profile.titles import (
    LONGEST_TITLE,
    find_cards,
    find_headlines,
    find_titles,
)

SHORTEST_SENTENCE = 40
"""As `reading_length` counts. Shorter text may be a label, such as "Returns:", that every page needs."""
NO_TITLE = 0

_MOST_BLOCKS = 1000
"""A longer page gives its first and last 500, where a template's text stands."""
_WORD = re.compile(r"[^\W\d]+")


@dataclass(frozen=True, eq=False)
class PageSketch:
    """One page. Its arrays have a value for each distinct block, in the order of their fingerprints."""

    fingerprints: Ints
    titles: Ints
    """The fingerprint of the title that the block stands under, or `NO_TITLE`."""
    prose: Ints
    """The block's length if it is running text outside the page's boilerplate, else 0."""
    is_card: Mask
    """Whether it is a summary of another page, and so no sign of a template."""
    headline: frozenset[str]
    """The headline's words. Numbers are left out, so that all pages of one article have the same."""
    opening: int
    """The fingerprint of the first running text under the headline."""

    @property
    def rank(self) -> tuple[bytes, bytes]:
        """A hash of the headline and the opening, which copies of a page share, and a hash of the rest."""
        identity = f"{sorted(self.headline)} {self.opening}".encode()
        columns = np.concatenate((self.fingerprints, self.titles, self.prose, self.is_card)).astype("<i8")
        return blake2b(identity).digest(), blake2b(columns.tobytes()).digest()


def sketch_page(
    html: Html, *, charset: str | None = None, max_bytes: int = MAX_BYTES, max_elements: int = MAX_ELEMENTS
) -> PageSketch:
    page = flatten(parse(html, charset=charset, max_bytes=max_bytes, max_elements=max_elements))
    is_prose = _is_prose(page)
    headlines = find_headlines(page)
    blocks = np.arange(len(page.texts))
    if len(blocks) > _MOST_BLOCKS:
        blocks = np.concatenate((blocks[: _MOST_BLOCKS // 2], blocks[-_MOST_BLOCKS // 2 :]))
    fingerprints, firsts = np.unique(
        np.array([fingerprint(page.texts[block]) for block in blocks.tolist()], dtype=np.int64),
        return_index=True,
    )
    blocks = blocks[firsts]
    above = find_titles(page)[blocks].tolist()
    titles = {title: fingerprint(page.texts[title]) if title >= 0 else NO_TITLE for title in set(above)}
    openings = np.flatnonzero(is_prose)
    openings = openings[openings > max(headlines, default=-1)]
    headline = " ".join(page.texts[block] for block in headlines)[:LONGEST_TITLE]
    return PageSketch(
        fingerprints=fingerprints,
        titles=np.array([titles[title] for title in above], dtype=np.int64),
        prose=(page.lengths * is_prose)[blocks],
        is_card=find_cards(page, is_prose)[blocks],
        headline=frozenset(_WORD.findall(headline.casefold())),
        opening=fingerprint(page.texts[openings[0]] if len(openings) else "".join(page.texts)),
    )


def fingerprint(text: str) -> int:
    """A hash of the text. Saved profiles hold these hashes, so a change here needs a new format version.

    Numbers count: sentences that differ only in their figures are a site's data, not its template.
    """
    folded = "".join(text.casefold().split()).encode("utf-8", "replace")
    return int.from_bytes(blake2b(folded, digest_size=8).digest()) >> 1


def _is_prose(page: Page) -> Mask:
    long_enough = np.array([reading_length(text) >= SHORTEST_SENTENCE for text in page.texts], dtype=bool)
    is_prose: Mask = long_enough & (page.link_densities < 0.5) & ~in_boilerplate(page)
    return is_prose & ~of_kind(page, "heading")
