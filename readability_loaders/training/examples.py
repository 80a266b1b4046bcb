"""Pages read and labelled for training, by the same code that reads them at run time."""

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

_BLOCK_COST = 4
"""Words. A stray "Share" is one word but spoils a chunk, so every block counts this many more."""
_SHORTEST_PAGE = 150
"""Words. A page's blocks share one unit of weight, but a shorter page does not get all of it."""
_HEAVIEST_BLOCK = 0.15
_SNIPPET_WEIGHT = 0.04
_PAGE_WEIGHTS = {"trafilatura": 1.8, "manuals": 0.8, "world": 1.2}
"""The first has few labels a page, the second many pages a site, and the third the languages that we lack."""
_PRESUMED_BLOCKS, _PRESUMED_WEIGHT = 14, 0.7
_SPREAD_SHARE = 0.4
"""Labels that were inferred from snippets count for this much."""
_OWN_ROLE_WEIGHT = 3.0
"""Blocks that were labelled one by one are the hard ones, so the role model counts them this many times."""
_OWN_LABEL_WEIGHT = 0.035
"""What a block's own label as content adds to its weight, where a page's reference has 1 in all."""
_WHOLE_PAGE_WEIGHT = 1.5
_FACT_COST, _MOST_WORDS = 12, 60
"""Words. On a page labelled whole: what a block near the content gains, and the most that it counts for."""
_REFERENCE_SHARE = 0.15
"""The say that a reference keeps where a page's labels disagree with it."""
_NEAR = 6
"""Blocks."""


@dataclass(frozen=True)
class Studied:
    page: Page
    metadata: Metadata
    elements: Sequence[_Element]
    """By node."""

    @cached_property
    def inputs(self) -> PageInputs:
        rules = DeferredRules(self.page, self.metadata, RuleConstants())
        evidence = Evidence.of(self.page, self.metadata)
        return PageInputs(self.page, self.metadata, evidence, lambda: rules.findings)

    @cached_property
    def kept_by_rules(self) -> Mask:
        return self.inputs.findings().marks.kept


class Targets(NamedTuple):
    """What each block of a page should be judged, and how much that counts. A weight of 0 means no label."""

    labels: Floats
    """From 0 to 1: whether it is content."""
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
    """The features that need no learnt weights, by `names` and block."""
    spelling: Spelling
    """Of the blocks that have a role to learn."""
    labels: Floats
    weights: Floats
    roles: Ints
    role_weights: Floats
    is_variant: bool
    """Made from a real page, whose words the lexicons have counted already."""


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
    """A block's own label outranks that of its whole page, which outranks the corpus's reference."""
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
        # Blocks are picked for labelling because they may be promos, so the rest of a reference is content.
        if given.blocks or sample.set_name in ("manuals", "facts"):
            is_content = (labels > 0.9) & (weights > 0)
            if sample.set_name == "trafilatura":
                is_content |= (weights == 0) & studied.kept_by_rules & (page.link_densities < 0.3)
            presumed = _some(is_content & (roles == UNLABELLED), _PRESUMED_BLOCKS, random)
            role_weights[presumed] = _PRESUMED_WEIGHT
        weights *= _PAGE_WEIGHTS.get(sample.set_name, 1)
    # A thread's names and dates are labelled as content too, but the judge finds those by itself.
    if sample.page_type != "forum" and weights.any():
        added = _OWN_LABEL_WEIGHT * (own == CONTENT)
        labels, weights = (labels * weights + added) / np.maximum(weights + added, 1e-9), weights + added
    # Few references have the headline, but it shows its neighbours where the article starts.
    labels[list(studied.metadata.headline_blocks)] = 1
    roles[roles == COMMENT] = BOILERPLATE
    return Targets(labels, weights, np.maximum(roles, CONTENT), role_weights)


def _some(blocks: Mask, most: int, random: Random) -> list[int]:
    return random.sample(np.flatnonzero(blocks).tolist(), min(int(blocks.sum()), most))


def _near_content(is_content: Mask) -> Mask:
    content, here = np.flatnonzero(is_content), np.arange(len(is_content))
    if not len(content):
        return is_content
    near: Mask = (here >= content[0] - _NEAR) & (here <= content[-1] + _NEAR)
    return near


def _by_roles(page: Page, roles: Ints, labels: Floats, weights: Floats) -> tuple[Floats, Floats]:
    """Labels and weights for a page that is labelled whole. A short block, such as a price, counts for more
    here than its words would in F1.
    """
    is_content = roles == CONTENT
    worth = np.minimum(page.lengths / 6, _MOST_WORDS) + np.where(
        _near_content(is_content), _FACT_COST, _BLOCK_COST / 2
    )
    worth *= _WHOLE_PAGE_WEIGHT / max(worth @ is_content, _SHORTEST_PAGE * 2)
    blended = is_content + _REFERENCE_SHARE * (weights > 0) * (labels - is_content)
    return np.where(roles >= 0, blended, labels), np.where(roles >= 0, worth, np.minimum(weights, worth))


def _tempered(evidence: Evidence, labels: Floats, weights: Floats) -> Floats:
    """Some references stop early. The prose that they leave out must not outweigh many good pages."""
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
    """Each block's label, and its weight: what it is worth in its page's score."""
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
    weights = trust * np.minimum((words + _BLOCK_COST) / max(size / 6, _SHORTEST_PAGE), _HEAVIEST_BLOCK)
    confirmed = marked == labels.round()
    weights[confirmed] += (_SNIPPET_WEIGHT if sample.reference is None else _SNIPPET_WEIGHT / 2) / np.maximum(
        1, np.where(labels[confirmed] < 0.5, (marked == 0).sum() / 6, 1)
    )
    return labels, weights
