"""Turns a labelled page into a training example: features, and a label and a weight for each block.

A block's weight is how much a mistake on it counts. The content of one page weighs about 1 in all.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import NamedTuple, Self

import numpy as np
from lxml.etree import _Element

from readability_loaders.extraction.judge.deferred_rules import DeferredRules
from readability_loaders.extraction.kernels import group_totals
from readability_loaders.extraction.metadata import Metadata, read_metadata
from readability_loaders.extraction.model.evidence import Evidence
from readability_loaders.extraction.model.features import PAGE_FEATURES, PageInputs
from readability_loaders.extraction.model.role_words import Spelling
from readability_loaders.extraction.model.table import all_features
from readability_loaders.extraction.model.trees import Matrix
from readability_loaders.extraction.page import Page
from readability_loaders.extraction.page.arrays import Floats, Ints, Mask
from readability_loaders.extraction.page.flatten import flatten_with_elements
from readability_loaders.extraction.readability import RuleConstants
from readability_loaders.roles import BIO, BOILERPLATE, COMMENT, CONTENT, is_promo
from readability_loaders.training.block_labels import UNLABELLED, PageLabels, roles_of, whole_roles_of
from readability_loaders.training.corpora import Sample, fold_of
from readability_loaders.training.labels import align, mark_snippets, spread_snippets

_BLOCK_EXTRA_WORDS = 4
"""Words added to each block's length when it is weighed. A stray "Share" is one word, but spoils a chunk."""
_SHORTEST_PAGE = 150
"""A page with fewer words of content than this gets less than a whole page's weight."""
_HEAVIEST_BLOCK = 0.15
_SNIPPET_WEIGHT = 0.04
"""Extra weight for a block whose label a snippet confirms."""
_CORPUS_WEIGHTS = {"trafilatura": 1.8, "manuals": 0.8, "world": 1.2}
"""A factor on the weights of a corpus's pages. trafilatura has few labels on each page, manuals has many
pages from each site, and world has the languages that the others lack.
"""
_PRESUMED_BLOCKS = 14
"""How many of a page's blocks without a role label are presumed to be content, for the role model."""
_PRESUMED_WEIGHT = 0.7
"""The role model's weight for a block that is only presumed to be content."""
_SPREAD_SHARE = 0.4
"""A factor on the weights of a page that has only snippets, from which most of its labels are inferred."""
_OWN_ROLE_WEIGHT = 3.0
"""The role model's weight for a block that was labelled singly. Such blocks are the hard cases."""
_OWN_LABEL_WEIGHT = 0.035
"""The content model's extra weight for a block that was labelled singly as content."""
_WHOLE_PAGE_WEIGHT = 1.5
"""The total weight of the content of a page on which every block is labelled."""
_FACT_EXTRA_WORDS = 12
"""On a page labelled whole: words added to the length of a block in or near the content."""
_MOST_WORDS = 60
"""On a page labelled whole: the most words that a block's length counts for."""
_REFERENCE_SHARE = 0.15
"""On a page labelled whole: the share of a block's label that still comes from the reference text."""
_NEAR_BLOCKS = 6
"""How many blocks before and after the content count as near it."""


@dataclass(frozen=True)
class Studied:
    """A parsed page with its metadata: all that features are computed from."""

    page: Page
    metadata: Metadata
    elements: Sequence[_Element]
    """The lxml element of each node."""

    @cached_property
    def inputs(self) -> PageInputs:
        rules = DeferredRules(self.page, self.metadata, RuleConstants())
        evidence = Evidence.of(self.page, self.metadata)
        return PageInputs(self.page, self.metadata, evidence, lambda: rules.findings)

    @cached_property
    def kept_by_rules(self) -> Mask:
        return self.inputs.findings().marks.kept


class Targets(NamedTuple):
    """The right answers for a page's blocks, and their weights. A weight of 0 means no label."""

    labels: Floats
    """For each block, from 0 (boilerplate) to 1 (content)."""
    weights: Floats
    roles: Ints
    role_weights: Floats

    @classmethod
    def of_content(cls, labels: Floats, weights: Floats) -> Self:
        return cls(labels, weights, np.full(len(labels), CONTENT), np.zeros(len(labels)))


@dataclass(frozen=True)
class Example:
    site: str
    fold: int
    page_type: str | None
    evidence: Evidence
    names: Sequence[str]
    matrix: Matrix
    """The features that do not depend on a fitted model, of shape (names, blocks)."""
    spelling: Spelling
    """The text and link targets of the blocks that have a role label."""
    labels: Floats
    weights: Floats
    roles: Ints
    role_weights: Floats
    is_variant: bool
    """True for an altered copy of a real page, whose words the lexicons must not count twice."""


def study(roots: Sequence[_Element], url: str | None) -> Studied:
    page, elements = flatten_with_elements(roots)
    return Studied(page, read_metadata(page, url), elements)


def example_of(sample: Sample, studied: Studied, targets: Targets, *, is_variant: bool) -> Example:
    evidence = studied.inputs.evidence
    names, matrix = all_features(PAGE_FEATURES, studied.inputs)
    spelling = Spelling.of(studied.page, studied.metadata.base_url, np.flatnonzero(targets.role_weights))
    fold = fold_of(sample.site)
    return Example(
        sample.site, fold, sample.page_type, evidence, names, matrix, spelling, *targets, is_variant
    )


def targets_of(sample: Sample, studied: Studied, given: PageLabels, random: Random) -> Targets:
    """Merges a page's labels. A single block's label wins, then the whole page's, then the reference text."""
    page = studied.page
    labels, weights = _by_reference(sample, studied)
    own, whole = roles_of(page, given.blocks), whole_roles_of(page, given.whole)
    roles = np.where(own == UNLABELLED, whole, own)
    role_weights = np.where(own >= 0, _OWN_ROLE_WEIGHT, 0)
    if (whole == CONTENT).any():
        labels, weights = _by_roles(page, roles, labels, weights)
        is_near = _near_content(roles == CONTENT)
        for chosen, most in ((roles == CONTENT, 30), (is_promo(roles), 12), (roles >= BIO, 12)):
            role_weights[_some(chosen & is_near & (roles != COMMENT) & (own < 0), most, random)] = 1
    else:
        weights = _tempered(studied.inputs.evidence, labels, weights)
        # Likely promos were picked out for labelling, so the reference's other blocks count as content.
        if given.blocks or sample.set_name in ("manuals", "facts"):
            is_content = (labels > 0.9) & (weights > 0)
            if sample.set_name == "trafilatura":
                is_content |= (weights == 0) & studied.kept_by_rules & (page.link_densities < 0.3)
            presumed = _some(is_content & (roles == UNLABELLED), _PRESUMED_BLOCKS, random)
            role_weights[presumed] = _PRESUMED_WEIGHT
        weights *= _CORPUS_WEIGHTS.get(sample.set_name, 1)
    # Not on forums: posters' names and dates are labelled as content, but the judge's own signal keeps them.
    if sample.page_type != "forum" and weights.any():
        added = _OWN_LABEL_WEIGHT * (own == CONTENT)
        labels, weights = (labels * weights + added) / np.maximum(weights + added, 1e-9), weights + added
    # Few references include the headline. As content, it helps the model see where the article starts.
    labels[list(studied.metadata.headline_blocks)] = 1
    roles[roles == COMMENT] = BOILERPLATE
    return Targets(labels, weights, np.maximum(roles, CONTENT), role_weights)


def _some(blocks: Mask, most: int, random: Random) -> list[int]:
    return random.sample(np.flatnonzero(blocks).tolist(), min(int(blocks.sum()), most))


def _near_content(is_content: Mask) -> Mask:
    content, here = np.flatnonzero(is_content), np.arange(len(is_content))
    if not len(content):
        return is_content
    near: Mask = (here >= content[0] - _NEAR_BLOCKS) & (here <= content[-1] + _NEAR_BLOCKS)
    return near


def _by_roles(page: Page, roles: Ints, labels: Floats, weights: Floats) -> tuple[Floats, Floats]:
    """Labels and weights for a page on which every block has a role label.

    A short block, such as a price, weighs more here than its share of the page's words.
    """
    is_content = roles == CONTENT
    worth = np.minimum(page.lengths / 6, _MOST_WORDS) + np.where(
        _near_content(is_content), _FACT_EXTRA_WORDS, _BLOCK_EXTRA_WORDS / 2
    )
    worth *= _WHOLE_PAGE_WEIGHT / max(worth @ is_content, _SHORTEST_PAGE * 2)
    blended = is_content + _REFERENCE_SHARE * (weights > 0) * (labels - is_content)
    return np.where(roles >= 0, blended, labels), np.where(roles >= 0, worth, np.minimum(weights, worth))


def _tempered(evidence: Evidence, labels: Floats, weights: Floats) -> Floats:
    """Lowers the weights where a reference leaves out much prose, since it has probably been cut short."""
    is_content = labels >= 0.5
    is_prose = (evidence.link_densities < 0.5) & (evidence.sizes > 60)
    cut_off = (
        ~is_content & is_prose & (group_totals(evidence.families[1], weights * is_content * is_prose) > 0.05)
    )
    if weights[cut_off].sum() > 0.25:
        weights = np.where(cut_off, 0.3 * weights, weights)
    against = float((weights * ~is_content * np.where(is_prose, 1, 0.25)).sum())
    return weights / max(1, (1 + against) / 2)


def _by_reference(sample: Sample, studied: Studied) -> tuple[Floats, Floats]:
    """Each block's label and weight, from the reference text or snippets. The weight follows its length."""
    page = studied.page
    marked = mark_snippets(page, sample)
    if sample.reference is None:
        labels = spread_snippets(page, marked, studied.kept_by_rules)
        trust = np.where(np.isnan(labels), 0, _SPREAD_SHARE)
        labels = np.nan_to_num(labels)
        size = int(page.lengths @ np.maximum(labels, studied.kept_by_rules))
    else:
        labels = align(page.texts, sample.reference)
        labels = np.clip((labels - 0.15) / 0.7, 0, 1)  # a few words in common, or a few missing, are noise
        trust = np.ones(len(labels))
        if sample.neutral:
            trust[(labels < 0.5) & (align(page.texts, sample.neutral) > 0.5)] = 0
        if sample.set_name != "manuals":  # most references leave out captions, whatever they say
            trust[(labels < 0.5) & studied.inputs.evidence.is_kind("caption")] = 0
        size = len(sample.reference)
    words = page.lengths / 6
    weights = trust * np.minimum(
        (words + _BLOCK_EXTRA_WORDS) / max(size / 6, _SHORTEST_PAGE), _HEAVIEST_BLOCK
    )
    confirmed = marked == labels.round()
    weights[confirmed] += (_SNIPPET_WEIGHT if sample.reference is None else _SNIPPET_WEIGHT / 2) / np.maximum(
        1, np.where(labels[confirmed] < 0.5, (marked == 0).sum() / 6, 1)
    )
    return labels, weights
