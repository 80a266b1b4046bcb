"""All that the judge reads from a page before any learnt weight comes in. Training and run time share it."""

from dataclasses import dataclass
from typing import Self, get_args

import numpy as np

from readability_loaders.learned import vocabulary
from readability_loaders.learned.boxes import Boxes
from readability_loaders.learned.markup import Markup
from readability_loaders.learned.prose import Prose
from readability_loaders.learned.tokens import UNSPACED, Bag, Characters, bucket, prose_words
from readability_loaders.metadata import Metadata
from readability_loaders.page.model import Floats, Ints, Kind, Mask, Page

KIND_CODES = {kind: code for code, kind in enumerate(get_args(Kind))}
_TAG_CODES = {tag: code for code, tag in enumerate(vocabulary.HOLDER_TAGS)}
_LONGEST_WEIGHT = 1500
"""Characters. A longer block, such as a huge table, counts as this long."""
_UNSPACED_EXTRA = 1.5
_DECLARATION_WEIGHT = 12
"""A word of the page's path or declared type says as much as this many others."""
_LONGEST_DECLARATION = 200


@dataclass(frozen=True)
class Reading:
    """Columns by block, unless they are in one of the parts."""

    boxes: Boxes
    markup: Markup
    prose: Prose
    page_words: Bag
    """One row: the page's distinct words and names, which tell what type of page it is."""
    lengths: Floats
    """With a character of Chinese, Japanese or Thai counted as the letters that it is worth."""
    sizes: Floats
    """The lengths, capped for use as weights."""
    link_densities: Floats
    kinds: Ints
    holder_tags: Ints
    """An index into `HOLDER_TAGS`, or its length."""
    is_heading: Mask
    families: Ints
    """By kind of likeness and block: a number shared by blocks that are marked up alike."""
    copies: Ints
    """The first block with the same text."""
    headline: int
    """The block, or -1."""

    @classmethod
    def of(cls, page: Page, metadata: Metadata) -> Self:
        size = len(page.texts)
        boxes = Boxes.of(page)
        markup = Markup.of(page, boxes)
        labels = [metadata.title or "", metadata.excerpt or "", metadata.site_name or ""]
        tag_codes = np.array([_TAG_CODES.get(tag, len(_TAG_CODES)) for tag in markup.tags])
        holder_tags = tag_codes[markup.tag_of_node[page.nodes]]
        kinds = np.fromiter(map(KIND_CODES.__getitem__, page.kinds), np.int64, size)
        firsts: dict[str, int] = {}
        headlines = metadata.headline_blocks or np.flatnonzero(holder_tags == _TAG_CODES["h1"])[:1].tolist()
        prose = Prose.of(page.texts, page.lengths, labels)
        lengths = page.lengths * (1 + _UNSPACED_EXTRA * prose.shares[UNSPACED])
        return cls(
            boxes=boxes,
            markup=markup,
            prose=prose,
            page_words=_page_words(metadata, markup, prose),
            lengths=lengths,
            sizes=np.minimum(lengths, _LONGEST_WEIGHT),
            link_densities=page.link_densities,
            kinds=kinds,
            holder_tags=holder_tags,
            is_heading=kinds == KIND_CODES["heading"],
            families=_families(page, boxes, markup),
            copies=np.fromiter(map(firsts.setdefault, page.texts, range(size)), np.int64, size),
            headline=headlines[0] if headlines else -1,
        )


def _families(page: Page, boxes: Boxes, markup: Markup) -> Ints:
    """Alike in their own element; in that and the two boxes around it; and in that and the very same box."""
    styles = markup.style_of_node
    own = styles[page.nodes]
    around = styles[boxes.tops[boxes.around[:2]]]
    keys = (own, own + 3 * around[0] + 7 * around[1], own + (boxes.around[0] << 36))
    return np.array([np.unique(key, return_inverse=True)[1] for key in keys])


def _page_words(metadata: Metadata, markup: Markup, prose: Prose) -> Bag:
    folders = metadata.path.rpartition("/")[0]
    characters = Characters.of([" ".join([folders, *sorted(metadata.declared_types)])[:_LONGEST_DECLARATION]])
    words = prose_words(characters)
    declared = np.unique(bucket(characters.hash(words.starts, words.sizes), salt=5))
    names = np.unique(markup.box_words.buckets) ^ 1  # apart from the same word in the text
    buckets = np.concatenate([np.repeat(declared, _DECLARATION_WEIGHT), names, prose.term_buckets])
    return Bag(np.zeros(len(buckets), dtype=np.int64), buckets, 1)
