"""The second look: features from what the first look made of the rest of the page."""

import numpy as np

from readability_loaders.learned.boxes import running_totals
from readability_loaders.learned.columns import (
    Features,
    for_all,
    group_totals,
    nearest,
    neighbours,
    window_means,
)
from readability_loaders.learned.lexicon import Lexicon
from readability_loaders.learned.reading import Reading
from readability_loaders.page.model import Floats

_SURE = 0.7
_PARAGRAPH = 60
_RARE = 0.6


def context_features(reading: Reading, lexicon: Lexicon, chances: Floats) -> Features:
    """`chances` is each block's probability of being content, by the first look."""
    content = reading.sizes * chances
    total = float(content.sum()) + 1
    return {
        "chance": chances,
        "neighbours_chance": neighbours(chances, 2),
        "window_chance": window_means(chances, reading.sizes, (3, 10)),
        **_in_boxes(reading, chances, content, total),
        **_in_sequence(reading, chances, content, total),
        **_among_likes(reading, chances, content, total),
        **_coherence(reading, lexicon, chances),
        "page_chance": for_all(
            len(chances), total, total / reading.sizes.sum(), float(content @ chances) / total
        ),
    }


def _in_boxes(reading: Reading, chances: Floats, content: Floats, total: float) -> Features:
    boxes, sizes = reading.boxes, reading.sizes
    in_box, length = boxes.totals(np.array([content, sizes]))
    around = boxes.around
    # The body is the box that would make the best extraction by itself.
    fits = 2 * in_box / (length + total)
    body = int(fits.argmax())
    here = np.arange(len(sizes))
    holds_body = boxes.holding(boxes.starts[body], boxes.stops[body] - 1)
    return {
        "box_chance": (in_box[around] - content) / (length[around] - sizes + 1),
        "box_content": in_box[around[:4]] / total,
        "worst_box": boxes.inherit(np.where(in_box < total / 2, in_box / length, 1), np.minimum),
        "best_fit": boxes.inherit(fits, np.maximum) / max(fits[body], 1e-9),
        "body_fit": for_all(len(sizes), fits[body]),
        "from_body": np.array([here - boxes.starts[body], boxes.stops[body] - 1 - here]),
        "with_body": boxes.inherit(np.where(holds_body, length, length[0]), np.minimum) / length[body],
        "level_of_body": np.where(around == body, np.arange(len(around))[:, None], len(around)).min(axis=0),
    }


def _in_sequence(reading: Reading, chances: Floats, content: Floats, total: float) -> Features:
    sizes = reading.sizes
    size = len(sizes)
    here = np.arange(size)
    running, length = running_totals(np.array([content, sizes]))
    last, following = nearest((chances > _SURE) & (sizes > _PARAGRAPH))
    sections = reading.is_heading.cumsum()
    last_heading, _ = nearest(reading.is_heading)
    others = group_totals(sections, sizes) - sizes
    return {
        "content_before": running[:-1] / total,
        "content_after": (running[-1] - running[1:]) / total,
        "since_headline": running[:-1] - running[max(reading.headline, 0)],
        "to_content": np.array(
            [np.where(last < 0, 999, here - last), np.where(following < size, following - here, 999)]
        ),
        "gap_to_content": np.array([length[:-1] - length[last + 1], length[following] - length[1:]]),
        "section_chance": (group_totals(sections, content) - content) / (others + 1),
        "section_length": others,
        "heading_chance": np.where(last_heading < 0, -1, chances[last_heading]),
    }


def _among_likes(reading: Reading, chances: Floats, content: Floats, total: float) -> Features:
    groups = [*reading.families, reading.copies]
    theirs = np.array([group_totals(group, content) for group in groups]) - content
    length = np.array([group_totals(group, reading.sizes) for group in groups]) - reading.sizes
    return {
        "likes_chance": np.where(length > 0, theirs / (length + 1e-6), -1),
        "likes_content": theirs[:3] / total,
    }


def _coherence(reading: Reading, lexicon: Lexicon, chances: Floats) -> Features:
    """How many of a block's rarer words the rest of the article has, and how many only the boilerplate."""
    prose = reading.prose
    own = chances[prose.term_blocks]
    in_article = prose.by_term(chances)[prose.term_ids] - own
    elsewhere = prose.by_term(1 - chances)[prose.term_ids] - (1 - own)
    # In a language that the lexicon hardly knows, a word in a third of the paragraphs is still not rare.
    weights = (reading.sizes > _PARAGRAPH) * chances
    paragraphs = float(weights.sum())
    spread = prose.by_term(weights)[prose.term_ids] / (paragraphs + 6)
    rarity = lexicon.term_rarities(reading)[prose.term_ids] * np.maximum(1 - spread, 0)
    shared = np.minimum(in_article, 1)
    whole = prose.by_block(rarity) + 0.5
    cohesion = prose.by_block(rarity * shared) / whole
    rare = rarity > _RARE
    rare_shared = prose.by_block(rare * shared)
    typical = float(weights @ cohesion) / (paragraphs + 0.1)
    return {
        "cohesion": np.array([cohesion, cohesion - typical, cohesion / (typical + 0.05)]),
        "rare_shared": np.array([rare_shared, rare_shared / (prose.by_block(rare) + 1)]),
        "only_elsewhere": prose.by_block(rarity * np.minimum(elsewhere, 1) * (1 - shared)) / whole,
    }
