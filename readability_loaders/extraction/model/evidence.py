"""The measurements of a page from which every feature is computed, in training and at run time alike."""

from dataclasses import dataclass
from functools import cache
from typing import Self, get_args

import numpy as np

from readability_loaders.extraction.kernels import group_totals
from readability_loaders.extraction.metadata import Metadata
from readability_loaders.extraction.model import name_groups
from readability_loaders.extraction.model.columns import distinct, ranks
from readability_loaders.extraction.model.containers import Containers
from readability_loaders.extraction.model.element_names import ElementNames
from readability_loaders.extraction.model.hashed_words import UNSPACED, Bag, Characters, bucket, prose_words
from readability_loaders.extraction.model.prose import Prose
from readability_loaders.extraction.page.arrays import Floats, Ints, Kind, Mask, Page

KIND_CODES = {kind: code for code, kind in enumerate(get_args(Kind))}
_TAG_CODES = {tag: code for code, tag in enumerate(name_groups.HOLDER_TAGS)}
_LONGEST_WEIGHT = 1500
"""Characters. A longer block, such as a huge table, counts as this long."""
_UNSPACED_EXTRA = 1.5
_DECLARATION_WEIGHT = 12
"""In guessing a page's type, a word of its path or declared type counts as this many words of its text."""
_LONGEST_DECLARATION = 200
_MOST_IN_A_RECORD = 12
"""Blocks."""
_LONGEST_RECORD = 500
"""Characters."""


@dataclass(frozen=True)
class Evidence:
    """Each array has one value for each block. No learnt weight goes into any of them."""

    containers: Containers
    names: ElementNames
    prose: Prose
    page_words: Bag
    """One row: the page's distinct words and names, which tell what type of page it is."""
    lengths: Floats
    """Characters. One of Chinese, Japanese or Thai says more than a letter, so it counts as 2.5."""
    sizes: Floats
    """The lengths, capped for use as weights."""
    link_densities: Floats
    kinds: Ints
    holder_tags: Ints
    """An index into `HOLDER_TAGS`, or its length."""
    is_heading: Mask
    families: Ints
    """Three ways to group the blocks by their markup, each a row of group numbers. See `_families`."""
    records: Ints
    """Equal for the blocks of one card, row, or label with its value. Any other block has its own number."""
    copies: Ints
    """The first block with the same text."""
    headline: int
    """The headline's block, or -1 if there is none."""

    def is_kind(self, *kinds: Kind) -> Mask:
        return _among(kinds)[self.kinds]

    @classmethod
    def of(cls, page: Page, metadata: Metadata) -> Self:
        size = len(page.texts)
        containers = Containers.of(page)
        names = ElementNames.of(page, containers)
        labels = [metadata.title or "", metadata.excerpt or "", metadata.site_name or ""]
        tag_codes = np.array([_TAG_CODES.get(tag, len(_TAG_CODES)) for tag in names.tags])
        holder_tags = tag_codes[names.tag_of_node[page.nodes]]
        kinds = np.fromiter(map(KIND_CODES.__getitem__, page.kinds), np.int64, size)
        firsts: dict[str, int] = {}
        headlines = metadata.headline_blocks or np.flatnonzero(holder_tags == _TAG_CODES["h1"])[:1].tolist()
        prose = Prose.of(page.texts, page.lengths, labels)
        lengths = page.lengths * (1 + _UNSPACED_EXTRA * prose.shares[UNSPACED])
        return cls(
            containers=containers,
            names=names,
            prose=prose,
            page_words=_page_words(metadata, names, prose),
            lengths=lengths,
            sizes=np.minimum(lengths, _LONGEST_WEIGHT),
            link_densities=page.link_densities,
            kinds=kinds,
            holder_tags=holder_tags,
            is_heading=kinds == KIND_CODES["heading"],
            families=_families(page, containers, names),
            records=_records(containers, names, lengths),
            copies=np.fromiter(map(firsts.setdefault, page.texts, range(size)), np.int64, size),
            headline=headlines[0] if headlines else -1,
        )


@cache
def _among(kinds: tuple[Kind, ...]) -> Mask:
    return np.array([kind in kinds for kind in KIND_CODES])


def _families(page: Page, containers: Containers, names: ElementNames) -> Ints:
    """Groups blocks with the same markup into families, at three levels of strictness, one to a row.

    - Row 0: their elements have the same tag and class.
    - Row 1: so do the two containers around them, as for the paragraphs of all the posts of a thread.
    - Row 2: they are also in the very same container, as for the paragraphs of one post.
    """
    styles = names.style_of_node
    own = styles[page.nodes]
    around = styles[containers.tops[containers.around[:2]]]
    keys = (own, own + 3 * around[0] + 7 * around[1], own + (containers.around[0] << 36))
    return np.array([ranks(key) for key in keys])


def _records(containers: Containers, names: ElementNames, lengths: Floats) -> Ints:
    """A record is a small container of several blocks, on a page that has more with the same markup.

    Of nested ones the outermost counts, so that a card's price goes with its name.
    """
    styles, blocks = names.style_of_node[containers.tops], containers.stops - containers.starts
    is_small = (blocks > 1) & (blocks <= _MOST_IN_A_RECORD) & (containers.totals(lengths) <= _LONGEST_RECORD)
    twins = group_totals(ranks(styles + 3 * styles[containers.parents]), is_small)
    is_record = is_small & (twins > 1) & (twins >= group_totals(containers.parents, is_small) / 2)
    is_record &= group_totals(containers.parents, is_record) > 1
    outermost = containers.least(np.where(is_record, np.arange(len(blocks)), len(blocks)))
    return np.where(outermost < len(blocks), outermost, len(blocks) + np.arange(len(lengths)))


def _page_words(metadata: Metadata, names: ElementNames, prose: Prose) -> Bag:
    folders = metadata.path.rpartition("/")[0]
    characters = Characters.of([" ".join([folders, *sorted(metadata.declared_types)])[:_LONGEST_DECLARATION]])
    words = prose_words(characters)
    declared = distinct(bucket(characters.hash(words.starts, words.sizes), salt=5))
    classes = distinct(names.container_words.buckets) ^ 1  # so a class differs from that word in the text
    buckets = np.concatenate([declared.repeat(_DECLARATION_WEIGHT), classes, prose.term_buckets])
    return Bag(np.zeros(len(buckets), dtype=np.int64), buckets, 1)
