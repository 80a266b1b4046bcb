"""Which of a page's repeated blocks can go without harm to its content."""

from collections.abc import Mapping

import numpy as np

from readability_loaders.extraction.kernels import prefix_sums
from readability_loaders.extraction.page.arrays import Mask, Page
from readability_loaders.extraction.page.measures import reading_length
from readability_loaders.extraction.site_profile.learning import Repeat
from readability_loaders.extraction.site_profile.sketch import SHORTEST_SENTENCE, fingerprint
from readability_loaders.extraction.site_profile.titles import find_headlines, find_titles, is_link

_FREE_STANDING = ("paragraph", "quote", "caption")
"""The kinds of block that may be dropped alone. A list's item, term or definition would leave a gap."""
_NEVER_DROPPED = ("code", "table")
_CONTAINER_LEVELS = 3
"""How many of a promo's ancestors are searched for the box that also holds its heading and button."""
_MOST_REPEATED = 0.85
"""If more of a page's content is repeated, the page is its source, as "About us" is, and loses nothing."""


def choose_drops(page: Page, kept: Mask, found: Mapping[int, Repeat]) -> list[int]:
    """The blocks to drop, out of `found`, which has the kept blocks that the site repeats."""
    titles = _own_titles(page, kept)
    repeated = np.zeros_like(kept)
    for block, repeat in found.items():
        repeated[block] = repeat.title not in titles and page.kinds[block] not in _NEVER_DROPPED
    promos = [block for block in np.flatnonzero(repeated).tolist() if _stands_alone(page, block)]
    dropped = repeated & _containers_around(page, promos, kept & ~repeated)
    dropped[promos] = True
    if page.lengths[dropped].sum() > _MOST_REPEATED * page.lengths[kept].sum():
        return []
    return list(map(int, np.flatnonzero(dropped)))


def _own_titles(page: Page, kept: Mask) -> set[int]:
    """Fingerprints of the titles whose text stays: the page's headline, and on an index the listed titles."""
    linked = is_link(page)
    text = np.flatnonzero(kept & ~linked)
    titles = find_titles(page)[text]
    is_quoted = (titles >= 0) & linked[titles]
    listed = set(titles[is_quoted].tolist())
    is_index = len(listed) > 1 and 2 * page.lengths[text[is_quoted]].sum() > page.lengths[text].sum()
    return {
        fingerprint(page.texts[block]) for block in (*find_headlines(page), *(listed if is_index else ()))
    }


def _stands_alone(page: Page, block: int) -> bool:
    text = page.texts[block]
    introduces = text.endswith((":", "："))
    return (
        page.kinds[block] in _FREE_STANDING and reading_length(text) >= SHORTEST_SENTENCE and not introduces
    )


def _containers_around(page: Page, promos: list[int], content: Mask) -> Mask:
    """A mask of the blocks in the elements that hold a promo and none of the `content` blocks."""
    by_node = np.bincount(page.nodes[content], minlength=len(page.ends))
    running = prefix_sums(by_node)
    is_empty = running[page.ends] == running[:-1]
    nodes = page.nodes[promos]
    containers = []
    for _ in range(_CONTAINER_LEVELS):
        nodes = page.parents[nodes]
        containers.append(nodes[is_empty[nodes]])
    return page.within(np.concatenate(containers))[page.nodes]
