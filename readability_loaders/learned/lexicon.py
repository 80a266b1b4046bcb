"""What has been learnt about single words, and the features that it gives."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from readability_loaders.learned.columns import Features, for_all, nearest, neighbours
from readability_loaders.learned.reading import Reading
from readability_loaders.page.model import Floats

Weights = NDArray[np.float32]
TYPE_STEP = 1 / 16


@dataclass(frozen=True)
class Lexicon:
    """Tables by hashed word. All but the last add up to log odds."""

    content: Weights
    """That a block with these words, and these names on its inline elements, is content."""
    names: Weights
    """That a box with these tags, classes and ids is content."""
    pitch: Weights
    """That a paragraph with these words pitches something."""
    page_types: NDArray[np.int8]
    """By word and type in `PAGE_TYPES`, in whole steps: that a page with this word is of that type."""
    rarity: Weights
    """From 0 for a word that most pages have to 1 for one that none had."""

    def pitch_odds(self, reading: Reading) -> Floats:
        return reading.prose.phrases.score(self.pitch)

    def term_rarities(self, reading: Reading) -> Floats:
        return self.rarity[reading.prose.term_buckets].astype(np.float64)

    def features(self, reading: Reading) -> Features:
        boxes, prose, sizes = reading.boxes, reading.prose, reading.sizes
        content = prose.phrases.score(self.content) + reading.markup.inline_words.score(self.content)
        pitch = self.pitch_odds(reading)
        names = reading.markup.box_words.score(self.names)
        length, *totals = boxes.totals(np.array([sizes, sizes * content, sizes * pitch]))
        is_part = length < 0.7 * length[0]
        rarities = self.term_rarities(reading)
        uses = rarities[prose.term_ids]
        rarity = prose.by_block(uses) + 0.5
        shared = np.array([prose.by_block(uses * label[prose.term_ids]) for label in prose.labelled])
        last_heading, _ = nearest(reading.is_heading)
        page = reading.page_words
        types = self.page_types.take(page.buckets, axis=0).sum(axis=0) * page.scales * TYPE_STEP
        return {
            "page_type": for_all(len(sizes), *(types - types.max())),
            "strangeness": for_all(len(sizes), uses.sum() / max(len(uses), 1)),
            "content_odds": content,
            "pitch_odds": pitch,
            "neighbours_odds": neighbours(np.array([content, pitch])),
            "heading_odds": np.where(last_heading < 0, 0, content[last_heading]),
            "box_odds": (np.array(totals) / length).take(boxes.around[:3], axis=1),
            "opening_odds": content[boxes.starts[boxes.around[:3]]],
            "name_odds": names[np.array([boxes.own, *boxes.around[:4]])],
            "worst_name": boxes.inherit(names * is_part, np.minimum),
            "best_name": boxes.inherit(names, np.maximum),
            "in_labels": shared / rarity,
            "of_labels": shared / (prose.labelled @ rarities + 0.5)[:, None],
            "rarity": rarity / (prose.by_block(np.ones(len(uses))) + 1),
        }
