"""The features that come from the page alone: its text, its structure and the rules' findings."""

from typing import NamedTuple

import numpy as np

from readability_loaders.learned import tokens, vocabulary
from readability_loaders.learned.boxes import running_totals
from readability_loaders.learned.columns import (
    Features,
    for_all,
    group_totals,
    nearest,
    neighbours,
    window_means,
)
from readability_loaders.learned.markup import GROUPS
from readability_loaders.learned.reading import KIND_CODES, Reading
from readability_loaders.learned.trees import Matrix
from readability_loaders.metadata import Metadata
from readability_loaders.page.model import Floats, Page, prefix_sums
from readability_loaders.rules import Findings

_PROSE_LENGTH = 80
_PAGE_GROUPS = [GROUPS.index(f"name_{group}") for group in ("comments", "thread", "product")]
_LANDMARKS = [GROUPS.index(group) for group in ("tag_article", "tag_main")]
_CLOSERS = [GROUPS.index(group) for group in ("name_comments", "tag_footer", "name_related", "name_social")]
_CHARACTERS = [
    tokens.UPPER, tokens.DIGIT, tokens.COMMA, tokens.STOP, tokens.QUESTION, tokens.BANG, tokens.COLON,
    tokens.QUOTE, tokens.MONEY, tokens.DIVIDER, tokens.BRACKET, tokens.RIGHTS, tokens.NEWLINE, tokens.OTHER,
]  # fmt: skip


class _Mass(NamedTuple):
    """By block: how much running text it has, as a share of the page's; and the same by box."""

    blocks: Floats
    boxes: Floats
    total: float


def page_features(page: Page, metadata: Metadata, findings: Findings, reading: Reading) -> Features:
    prose = reading.sizes * (1 - reading.link_densities) * np.minimum(reading.sizes / _PROSE_LENGTH, 1) + 0.01
    total = float(prose.sum())
    mass = _Mass(prose / total, reading.boxes.totals(prose / total), total)
    groups = _groups(reading, mass)
    return {
        **_text(page, reading),
        **_place(page, reading, mass),
        **_surroundings(page, reading, mass),
        "groups": groups,
        **_landmarks(reading, groups, mass),
        **_repetition(reading, mass),
        **_rules(page, metadata, findings, reading),
        "page": for_all(
            len(page.texts),
            total,
            len(page.texts),
            float(reading.sizes @ reading.link_densities / reading.sizes.sum()),
            float(mass.blocks @ reading.sizes),
            float((reading.prose.shares[tokens.MONEY] > 0.03).mean()),
            float(mass.blocks @ findings.marks.kept),
            metadata.published is not None,
            bool(metadata.authors),
            reading.headline >= 0,
            *((groups[_PAGE_GROUPS] > 0) @ mass.blocks),
            *(
                not metadata.declared_types.isdisjoint(types.split())
                for types in vocabulary.DECLARED_TYPES.values()
            ),
        ),
    }


def _text(page: Page, reading: Reading) -> Features:
    prose, markup = reading.prose, reading.markup
    inline = markup.in_groups(vocabulary.INLINE_GROUPS)
    inside = np.array([page.within(np.flatnonzero(tagged)) for tagged in inline[1:]])
    inside[-2] = inline[-2]  # a span can wrap the whole page, so only the nearest counts
    running = running_totals(inside.take(page.owners, axis=1) * page.piece_lengths)
    own = np.array([reading.lengths, reading.link_densities, reading.holder_tags, prose.last_kinds])
    return {
        "own": own,
        "kind": reading.kinds,
        "is_heading": reading.is_heading,
        "words": prose.word_counts,
        "capitalised": prose.capitalised,
        "characters": prose.shares[_CHARACTERS],
        "first_character": prose.first_kinds,
        "ends_sentence": prose.last_kinds == tokens.STOP,
        "unlinked_length": reading.lengths * (1 - reading.link_densities),
        "pieces": page.stops - page.starts,
        "inline": (running.take(page.stops, axis=1) - running.take(page.starts, axis=1)) / page.lengths,
        "neighbours": neighbours(own),
        "window_links": window_means(reading.link_densities, reading.sizes, (4,)),
        "window_length": window_means(reading.sizes, np.ones(len(page.texts)), (4,)),
    }


def _place(page: Page, reading: Reading, mass: _Mass) -> Features:
    size, boxes = len(page.texts), reading.boxes
    here = np.arange(size)
    before = running_totals(mass.blocks)[:-1]
    headline = max(reading.headline, 0)
    with_headline = boxes.inherit(np.where(boxes.holding(headline), mass.boxes, 1), np.minimum)
    last_prose, next_prose = nearest(mass.blocks * mass.total > _PROSE_LENGTH)
    last_heading, _ = nearest(reading.is_heading)
    return {
        "position": np.array([here / size, size - here, before]),
        "from_headline": np.array([here - headline, before - before[headline], with_headline]),
        "to_prose": np.array([here - last_prose, next_prose - here]),
        "to_heading": here - last_heading,
        "heading_tag": reading.holder_tags[last_heading],
        "elements_between": neighbours(page.nodes) - page.nodes,
        "same_box": neighbours(boxes.around[0]) == boxes.around[0],
        "wrappers": np.bincount(boxes.of_member)[boxes.own],
    }


def _surroundings(page: Page, reading: Reading, mass: _Mass) -> Features:
    boxes, sizes = reading.boxes, reading.sizes
    is_paragraph = reading.holder_tags == 0
    is_sentence = reading.prose.last_kinds == tokens.STOP
    length, linked, in_paragraphs, headings, sentences = boxes.totals(
        np.array(
            [sizes, sizes * reading.link_densities, sizes * is_paragraph, reading.is_heading, is_sentence]
        )
    )
    blocks = boxes.stops - boxes.starts
    running = running_totals(reading.markup.in_groups(vocabulary.COUNTED_GROUPS))
    elements = running.take(page.ends[boxes.tops], axis=1) - running.take(boxes.tops, axis=1)
    broad = np.array([mass.boxes, blocks, linked / length, length / blocks])
    close = np.array(
        [
            in_paragraphs / length,
            headings / blocks,
            sentences / blocks,
            np.bincount(boxes.parents, minlength=len(blocks)),
            length / (page.ends[boxes.tops] - boxes.tops),
        ]
    )
    near = boxes.around[:2]
    here = np.arange(len(sizes))
    return {
        "boxes": broad.take(boxes.around, axis=1),
        "near_boxes": close.take(near, axis=1),
        "own_elements": elements[:2].take(boxes.own, axis=1),
        "near_elements": (elements / blocks).take(near, axis=1),
        "from_box_edges": np.array([here - boxes.starts[near], boxes.stops[near] - here]),
        "most_linked_box": boxes.inherit(
            np.where((blocks > 1) & (mass.boxes < 0.5), linked / length, 0), np.maximum
        ),
    }


def _groups(reading: Reading, mass: _Mass) -> Matrix:
    """By group: 0 outside it, 3 on an inline element, or 2 less its nearest box's share of the page.

    So a "sidebar" that wraps the whole page counts for little.
    """
    outside = (2 - mass.boxes).astype(np.float32)[:, None] * reading.markup.box_groups
    inline = reading.markup.inline_groups * np.float32(3)
    groups: Matrix = np.maximum(reading.boxes.inherit(outside, np.maximum), inline).T
    return groups


def _landmarks(reading: Reading, groups: Matrix, mass: _Mass) -> Features:
    """Whether a block is in the headline's `article` and `main`, and what stands between the two."""
    boxes, size = reading.boxes, len(reading.sizes)
    here, headline = np.arange(size), max(reading.headline, 0)
    holds_headline = boxes.holding(headline) & (reading.headline >= 0)
    inside = np.full((len(_LANDMARKS), size), -1)
    for row, group in enumerate(_LANDMARKS):
        for box in np.flatnonzero(holds_headline & (reading.markup.box_groups[:, group] > 0))[-1:]:
            inside[row] = (boxes.starts[box] <= here) & (here < boxes.stops[box])
    closers = running_totals((groups[_CLOSERS] > 1.1) & (here > headline))[:, :-1]
    # A discussion has next to no text between its headline and its first comment; an article has.
    opening = mass.blocks @ ((here > headline) & (closers[0] == 0) & (groups[_CLOSERS[0]] <= 1.1))
    return {
        "in_landmark": inside,
        "since_headline": closers,
        "before_comments": for_all(size, opening, opening * mass.total),
        "beside_copy": (reading.copies != here) & (boxes.around[0][reading.copies] == boxes.around[0]),
    }


def _repetition(reading: Reading, mass: _Mass) -> Features:
    boxes, sizes = reading.boxes, reading.sizes
    ones = np.ones(len(sizes))
    families = np.array(
        [
            [group_totals(family, values) for values in (ones, mass.blocks, sizes, reading.link_densities)]
            for family in reading.families
        ]
    )
    families[:, 2:] /= families[:, :1]
    keys = reading.markup.style_of_node[boxes.tops] + (boxes.parents << 36)
    _, twins, counts = np.unique(keys, return_inverse=True, return_counts=True)
    levels = np.array([boxes.own, *boxes.around[:3]])
    is_record = (counts[twins] > 2) & (boxes.stops - boxes.starts > 1)
    return {
        "families": families,
        "twins": counts[twins][levels],
        "twins_mass": group_totals(twins, mass.boxes)[levels],
        "record_mass": boxes.inherit(np.where(is_record, group_totals(twins, mass.boxes), 0), np.maximum),
        "copies": group_totals(reading.copies, ones),
        "since_copy": np.arange(len(sizes)) - reading.copies,
    }


def _rules(page: Page, metadata: Metadata, findings: Findings, reading: Reading) -> Features:
    boxes, marks = reading.boxes, findings.marks
    scores = np.zeros(len(boxes.tops))
    np.maximum.at(scores, boxes.of_member, findings.scores[boxes.members])
    scores /= max(scores.max(), 1)
    special = np.zeros(len(page.texts))
    special[list(metadata.byline_blocks)] = 1
    special[list(metadata.headline_blocks)] = 2
    kept_before = prefix_sums(marks.kept * page.lengths)
    return {
        "origin": marks.origins,
        "kept_by_rules": marks.kept,
        "kept_before": kept_before[:-1] / max(kept_before[-1], 1),
        "unlikely": findings.unlikely[page.nodes],
        "scores": scores[boxes.around[:3]],
        "best_score": boxes.inherit(scores, np.maximum),
        "byline_or_headline": special,
        "is_caption": reading.kinds == KIND_CODES["caption"],
    }
