"""What the content model has learnt about single words, and the features that this gives."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from readability_loaders.extraction.kernels import for_all, nearest, neighbours, stack
from readability_loaders.extraction.model.columns import Features
from readability_loaders.extraction.model.evidence import Evidence
from readability_loaders.extraction.model.table import Groups
from readability_loaders.extraction.page.arrays import Floats

Weights = NDArray[np.float32]
TYPE_STEP = 1 / 16


@dataclass(frozen=True)
class Lexicon:
    """Tables by hashed word. A text's weights, summed and scaled by `Bag.score`, are log odds."""

    content: Weights
    """That a block with these words, and these names on its inline elements, is content."""
    names: Weights
    """That a container with these tags, classes and ids is content."""
    page_types: NDArray[np.int8]
    """By word and type in `PAGE_TYPES`, in whole steps: that a page with this word is of that type."""
    rarity: Weights
    """Not log odds: from 0 for a word that most pages have to 1 for one that none had."""
    promo: Weights = field(default_factory=lambda: np.zeros(0, dtype=np.float32))
    """Only in format 1: that a paragraph with these words is a promo."""


@dataclass
class WordInputs:
    """What these features are computed from, and the steps that several of them share."""

    evidence: Evidence
    lexicon: Lexicon

    @cached_property
    def content_odds(self) -> Floats:
        weights = self.lexicon.content
        return self.evidence.prose.phrases.score(weights) + self.evidence.names.inline_words.score(weights)

    @cached_property
    def type_odds(self) -> Floats:
        """By type in `PAGE_TYPES`: its log odds, less those of the likeliest type."""
        odds: Floats = self.evidence.page_words.score_columns(self.lexicon.page_types)[:, 0] * TYPE_STEP
        return odds - float(odds.max())

    @cached_property
    def term_rarities(self) -> Floats:
        return self.lexicon.rarity[self.evidence.prose.term_buckets].astype(np.float64)


def _wording(inputs: WordInputs) -> Features:
    """How much like content the block reads, and so its neighbours, its heading and its containers."""
    evidence, odds = inputs.evidence, inputs.content_odds
    containers, sizes = evidence.containers, evidence.sizes
    length, total = containers.totals(stack(sizes, sizes * odds))
    last_heading, _ = nearest(evidence.is_heading)
    return {
        "own": odds,
        "neighbours": neighbours(odds),
        "heading": np.where(last_heading < 0, 0, odds[last_heading]),
        "containers": (total / length)[containers.around[:3]],
        "openings": odds[containers.starts[containers.around[:3]]],
    }


def _name_odds(inputs: WordInputs) -> Features:
    """How much like content the names of the containers around the block are."""
    evidence = inputs.evidence
    containers = evidence.containers
    odds = evidence.names.container_words.score(inputs.lexicon.names)
    length = containers.totals(evidence.sizes)
    return {
        "around": odds[np.array([containers.own, *containers.around[:4]])],
        "worst": containers.least(odds * (length < 0.7 * length[0])),
        "best": containers.most(odds),
    }


def _page_type(inputs: WordInputs) -> Features:
    return {"odds": for_all(len(inputs.evidence.sizes), *inputs.type_odds)}


def _rare_words(inputs: WordInputs) -> Features:
    """How rare the block's words are, and how many it shares with the title, description and site name."""
    prose, rarities = inputs.evidence.prose, inputs.term_rarities
    uses = rarities[prose.term_ids]
    rarity = prose.by_block(uses) + 0.5
    shared = np.array([prose.by_block(uses * label[prose.term_ids]) for label in prose.labelled])
    return {
        "page": for_all(len(rarity), uses.sum() / max(len(uses), 1)),
        "own": rarity / (prose.by_block(np.ones(len(uses))) + 1),
        "in_labels": shared / rarity,
        "of_labels": shared / (prose.labelled @ rarities + 0.5)[:, None],
    }


WORD_FEATURES: Groups[WordInputs] = {
    "wording": _wording,
    "name_odds": _name_odds,
    "page_type": _page_type,
    "rare_words": _rare_words,
}
