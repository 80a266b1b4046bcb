"""The features that need no learnt weights: a block's text, its place, and the markup around it.

"Prose share" is the part of the page's running text that something holds. Links and short lines count for
little in it, so the container with most of it is usually the article.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from readability_loaders.extraction.kernels import (
    for_all,
    group_totals,
    nearest,
    neighbours,
    range_totals,
    running_totals,
    stack,
    strongest,
    window_means,
)
from readability_loaders.extraction.metadata import Metadata
from readability_loaders.extraction.metadata.declared.evidence import blocks_that_say
from readability_loaders.extraction.model import hashed_words, name_groups
from readability_loaders.extraction.model.columns import Features, ranks
from readability_loaders.extraction.model.element_names import GROUPS
from readability_loaders.extraction.model.evidence import Evidence
from readability_loaders.extraction.model.table import Groups
from readability_loaders.extraction.model.trees import Matrix
from readability_loaders.extraction.page.arrays import Floats, Ints, Mask, Page
from readability_loaders.extraction.readability import Findings

_PROSE_LENGTH = 80
_H1 = name_groups.HOLDER_TAGS.index("h1")
_PAGE_GROUPS = [GROUPS.index(f"name_{group}") for group in ("comments", "thread", "product")]
_LANDMARKS = [GROUPS.index(group) for group in ("tag_article", "tag_main")]
_AFTER_ARTICLE = [
    GROUPS.index(group) for group in ("name_comments", "tag_footer", "name_related", "name_social")
]
_CHARACTERS = [
    hashed_words.UPPER,
    hashed_words.DIGIT,
    hashed_words.COMMA,
    hashed_words.STOP,
    hashed_words.QUESTION,
    hashed_words.BANG,
    hashed_words.COLON,
    hashed_words.QUOTE,
    hashed_words.MONEY,
    hashed_words.DIVIDER,
    hashed_words.BRACKET,
    hashed_words.RIGHTS,
    hashed_words.NEWLINE,
    hashed_words.OTHER,
]


@dataclass
class PageInputs:
    """What these features are computed from, and the steps that several of them share."""

    page: Page
    metadata: Metadata
    evidence: Evidence
    findings: Callable[[], Findings]
    """Runs the rules, which is done only for a model that has their features."""

    @cached_property
    def prose(self) -> Floats:
        """By block: its characters of running text."""
        sizes, links = self.evidence.sizes, self.evidence.link_densities
        return sizes * (1 - links) * np.minimum(sizes / _PROSE_LENGTH, 1) + 0.01

    @cached_property
    def total_prose(self) -> float:
        return float(self.prose.sum())

    @cached_property
    def block_shares(self) -> Floats:
        return self.prose / self.total_prose

    @cached_property
    def container_shares(self) -> Floats:
        return self.evidence.containers.totals(self.block_shares)

    @cached_property
    def name_groups(self) -> Matrix:
        """By group in `GROUPS` and block: how strongly the block belongs to an element of that group.

        0: it is in no such element. 3: an inline element of the block is one. Otherwise 2 minus the nearest
        such container's share of the page's prose, so a small "sidebar" gives nearly 2, and one that wraps
        the whole page only 1.
        """
        names, containers = self.evidence.names, self.evidence.containers
        strengths = 2 - self.container_shares
        return strongest(
            strengths, names.container_groups, names.inline_groups, containers.own, containers.jumps
        )

    def in_part(self, groups: Sequence[int] | Ints) -> Mask:
        """By group and block: whether it is in an element of that group with under half of the prose."""
        return self.name_groups[groups] > 1.5

    @cached_property
    def is_text(self) -> Mask:
        """By block: false for the headline and the byline, which go into the metadata."""
        is_text = np.ones(len(self.page.texts), dtype=bool)
        is_text[[*self.metadata.title_blocks, *self.metadata.byline_blocks]] = False
        return is_text

    @cached_property
    def says_declared(self) -> Mask:
        """By block: whether it says a fact that the page declares of its subject, such as its price."""
        return blocks_that_say(self.page, self.metadata.declared_facts)

    @cached_property
    def in_later_article(self) -> Mask:
        """By block: whether it is in an `<article>` below the page's own, with a headline like the page's."""
        evidence, later = self.evidence, np.zeros(len(self.page.texts), dtype=bool)
        containers, headline, styles = evidence.containers, evidence.headline, evidence.families[0]
        is_alike = (styles == styles[headline]) | (evidence.holder_tags == _H1)
        headlines = np.flatnonzero(evidence.is_heading & is_alike)
        if headline < 0 or len(headlines) < 2:
            return later
        is_article = evidence.names.container_groups[:, _LANDMARKS[0]] > 0
        has_headline = headlines.searchsorted(containers.starts) < headlines.searchsorted(containers.stops)
        return containers.most(is_article & has_headline & (containers.starts > headline))


def _text(inputs: PageInputs) -> Features:
    """The block's own text, and that of the blocks on either side."""
    page, evidence = inputs.page, inputs.evidence
    prose = evidence.prose
    own = stack(evidence.lengths, evidence.link_densities, evidence.holder_tags, prose.last_kinds)
    return {
        "own": own,
        "kind": evidence.kinds,
        "is_heading": evidence.is_heading,
        "is_caption": evidence.is_kind("caption"),
        "words": prose.word_counts,
        "capitalised": prose.capitalised,
        "characters": prose.shares[_CHARACTERS],
        "first_character": prose.first_kinds,
        "ends_sentence": prose.last_kinds == hashed_words.STOP,
        "unlinked_length": evidence.lengths * (1 - evidence.link_densities),
        "pieces": page.stops - page.starts,
        "neighbours": neighbours(own),
    }


def _inline(inputs: PageInputs) -> Features:
    """The share of the block's text that is bold, italic, code and so on."""
    page = inputs.page
    tagged = inputs.evidence.names.in_groups(name_groups.INLINE_GROUPS)
    inside = np.array([page.within(nodes.nonzero()[0]) for nodes in tagged[1:]])
    inside[-2] = tagged[-2]  # a span can wrap the whole page, so only its own text counts
    lengths = range_totals(inside.take(page.owners, axis=1) * page.piece_lengths, page.starts, page.stops)
    return {"shares": lengths / page.lengths}


def _window(inputs: PageInputs) -> Features:
    """The mean link density and length of the four blocks before, and of the four after."""
    sizes = inputs.evidence.sizes
    return {
        "links": window_means(inputs.evidence.link_densities, sizes, (4,)),
        "length": window_means(sizes, np.ones(len(sizes)), (4,)),
    }


def _place(inputs: PageInputs) -> Features:
    """Distances to the ends of the page, the headline, the last heading and the nearest running text."""
    page, evidence = inputs.page, inputs.evidence
    size, containers = len(page.texts), evidence.containers
    here = np.arange(size)
    before = running_totals(inputs.block_shares)[:-1]
    headline = max(evidence.headline, 0)
    shared = containers.least(np.where(containers.holding(headline), inputs.container_shares, 1))
    last_prose, next_prose = nearest(inputs.block_shares * inputs.total_prose > _PROSE_LENGTH)
    last_heading, _ = nearest(evidence.is_heading)
    is_metadata = np.zeros(size)
    is_metadata[list(inputs.metadata.byline_blocks)] = 1
    is_metadata[list(inputs.metadata.headline_blocks)] = 2
    return {
        "position": stack(here / size, size - here, before),
        "from_headline": stack(here - headline, before - before[headline], shared),
        "to_prose": stack(here - last_prose, next_prose - here),
        "to_heading": here - last_heading,
        "heading_tag": evidence.holder_tags[last_heading],
        "elements_between": neighbours(page.nodes) - page.nodes,
        "same_container": neighbours(containers.around[0]) == containers.around[0],
        "wrappers": np.bincount(containers.of_member)[containers.own],
        "byline_or_headline": is_metadata,
    }


def _containers(inputs: PageInputs) -> Features:
    """What the containers around the block hold: four measures for five levels, and five more for two."""
    evidence = inputs.evidence
    containers, sizes = evidence.containers, evidence.sizes
    is_paragraph = evidence.holder_tags == 0
    is_sentence = evidence.prose.last_kinds == hashed_words.STOP
    length, linked, in_paragraphs, headings, sentences = containers.totals(
        stack(sizes, sizes * evidence.link_densities, sizes * is_paragraph, evidence.is_heading, is_sentence)
    )
    blocks = containers.stops - containers.starts
    broad = stack(inputs.container_shares, blocks, linked / length, length / blocks)
    children = np.bincount(containers.parents, minlength=len(blocks))
    elements = inputs.page.ends[containers.tops] - containers.tops
    close = stack(in_paragraphs / length, headings / blocks, sentences / blocks, children, length / elements)
    near = containers.around[:2]
    here = np.arange(len(sizes))
    is_part = (blocks > 1) & (inputs.container_shares < 0.5)
    return {
        "around": broad.take(containers.around, axis=1),
        "near": close.take(near, axis=1),
        "from_edges": np.array([here - containers.starts[near], containers.stops[near] - here]),
        "most_linked": containers.most(np.where(is_part, linked / length, 0)),
    }


def _elements(inputs: PageInputs) -> Features:
    """How many links, images, buttons and the like the block has, and the two containers around it."""
    containers = inputs.evidence.containers
    tagged = inputs.evidence.names.in_groups(name_groups.COUNTED_GROUPS)
    counts = range_totals(tagged, containers.tops, inputs.page.ends[containers.tops])
    return {
        "own": counts[:2].take(containers.own, axis=1),
        "near": (counts / (containers.stops - containers.starts)).take(containers.around[:2], axis=1),
    }


def _names(inputs: PageInputs) -> Features:
    return {"groups": inputs.name_groups}


def _landmarks(inputs: PageInputs) -> Features:
    """Whether a block is in the headline's `article` and `main`, and what lies between the two."""
    evidence, groups = inputs.evidence, inputs.name_groups
    containers, size = evidence.containers, len(evidence.sizes)
    here, headline = np.arange(size), max(evidence.headline, 0)
    holds_headline = containers.holding(headline) & (evidence.headline >= 0)
    inside = np.full((len(_LANDMARKS), size), -1)
    for row, group in enumerate(_LANDMARKS):
        for container in np.flatnonzero(holds_headline & (evidence.names.container_groups[:, group] > 0))[
            -1:
        ]:
            inside[row] = (containers.starts[container] <= here) & (here < containers.stops[container])
    passed = running_totals((groups[_AFTER_ARTICLE] > 1.1) & (here > headline))[:, :-1]
    # A discussion has next to no text between its headline and its first comment; an article has.
    opening = inputs.block_shares @ (
        (here > headline) & (passed[0] == 0) & (groups[_AFTER_ARTICLE[0]] <= 1.1)
    )
    innermost = containers.around[0]
    return {
        "inside": inside,
        "since_headline": passed,
        "before_comments": for_all(size, opening, opening * inputs.total_prose),
        "beside_copy": (evidence.copies != here) & (innermost[evidence.copies] == innermost),
    }


def _repetition(inputs: PageInputs) -> Features:
    """How often the block's markup and its text recur. Twins are siblings with one tag and class."""
    evidence = inputs.evidence
    containers, sizes = evidence.containers, evidence.sizes
    ones = np.ones(len(sizes))
    measures = (ones, inputs.block_shares, sizes, evidence.link_densities)
    families = np.array(
        [[group_totals(family, values) for values in measures] for family in evidence.families]
    )
    families[:, 2:] /= families[:, :1]
    keys = evidence.names.style_of_node[containers.tops] + (containers.parents << 36)
    twins = ranks(keys)
    counts = np.bincount(twins)
    levels = np.array([containers.own, *containers.around[:3]])
    is_record = (counts[twins] > 2) & (containers.stops - containers.starts > 1)
    shares = group_totals(twins, inputs.container_shares)
    return {
        "families": families,
        "twins": counts[twins][levels],
        "twins_share": shares[levels],
        "records_share": containers.most(np.where(is_record, shares, 0)),
        "copies": group_totals(evidence.copies, ones),
        "since_copy": np.arange(len(sizes)) - evidence.copies,
    }


def _facts(inputs: PageInputs) -> Features:
    """What marks a short block as a fact: the page declares it, it is in a record, or under a picture."""
    page, evidence = inputs.page, inputs.evidence
    containers, records, sizes = evidence.containers, evidence.records, evidence.sizes
    says, here = inputs.says_declared, np.arange(len(sizes))
    is_price = (evidence.prose.shares[hashed_words.MONEY] > 0.02) & (
        evidence.prose.shares[hashed_words.DIGIT] > 0.1
    )
    prices = running_totals(is_price)
    pictures = page.tagged("img", "picture", "video").searchsorted(page.owners[page.stops - 1], "right")
    headlines = running_totals(evidence.is_heading & (evidence.holder_tags == _H1))
    headline = max(evidence.headline, 0)
    return {
        "declared": stack(says, containers.totals(says)[containers.around[0]]),
        "record": np.array([group_totals(records, values) for values in (here >= 0, sizes, is_price)]),
        "prices": stack(is_price, prices[:-1] - prices[headline]),
        "pictures": np.diff(pictures, prepend=0),
        "later_article": stack(inputs.in_later_article, headlines[1:] - headlines[headline + 1]),
    }


def _page(inputs: PageInputs) -> Features:
    """Facts about the whole page, the same for each of its blocks."""
    evidence, metadata = inputs.evidence, inputs.metadata
    sizes = evidence.sizes
    size, total = len(sizes), sizes.sum()
    declared = (
        not metadata.declared_types.isdisjoint(types.split()) for types in name_groups.DECLARED_TYPES.values()
    )
    return {
        "text": for_all(
            size,
            inputs.total_prose,
            size,
            float(sizes @ evidence.link_densities / total),
            float(inputs.block_shares @ sizes),
            float((evidence.prose.shares[hashed_words.MONEY] > 0.03).mean()),
        ),
        "metadata": for_all(
            size, metadata.published is not None, bool(metadata.authors), evidence.headline >= 0
        ),
        "names": for_all(size, *((inputs.name_groups[_PAGE_GROUPS] > 0) @ inputs.block_shares)),
        "declared": for_all(size, *declared),
        "manual": for_all(
            size,
            float(sizes @ evidence.is_kind("code", "term", "definition") / total),
            len(inputs.page.tagged("code", "tt", "var", "samp")) / size,
            len(inputs.page.tagged("script", "img", "svg", "iframe")),
        ),
    }


PAGE_FEATURES: Groups[PageInputs] = {
    "text": _text,
    "inline": _inline,
    "window": _window,
    "place": _place,
    "containers": _containers,
    "elements": _elements,
    "names": _names,
    "landmarks": _landmarks,
    "repetition": _repetition,
    "facts": _facts,
    "page": _page,
}
