"""Pages read and labelled for training, by the same code that reads them at run time."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple, Self

import numpy as np
from lxml.etree import _Element

from readability_loaders.extraction.kernels import group_totals
from readability_loaders.extraction.metadata import Metadata, read_metadata
from readability_loaders.extraction.model.evidence import Evidence
from readability_loaders.extraction.model.features import PAGE_FEATURES, PageInputs
from readability_loaders.extraction.model.role_words import Spelling
from readability_loaders.extraction.model.table import all_features
from readability_loaders.extraction.model.trees import Matrix
from readability_loaders.extraction.page import Page
from readability_loaders.extraction.page.arrays import Floats, Ints
from readability_loaders.extraction.page.flatten import flatten_with_elements
from readability_loaders.extraction.readability import Findings, RuleConstants, apply_rules
from readability_loaders.roles import CONTENT
from readability_loaders.training.block_labels import UNLABELLED, BlockLabel, roles_of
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


class Studied(NamedTuple):
    page: Page
    metadata: Metadata
    findings: Findings
    elements: Sequence[_Element]
    """By node."""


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
    metadata = read_metadata(page, url)
    findings = apply_rules(
        page, RuleConstants(), headline=metadata.headline_blocks, byline=metadata.byline_blocks
    )
    return Studied(page, metadata, findings, elements)


def example_of(sample: Sample, studied: Studied, targets: Targets, *, is_variant: bool) -> Example:
    page, metadata, findings, _ = studied
    evidence = Evidence.of(page, metadata)
    names, matrix = all_features(PAGE_FEATURES, PageInputs(page, metadata, evidence, lambda: findings))
    if not is_variant:
        weights = _tempered(evidence, targets.labels, targets.weights)
        targets = targets._replace(weights=weights * _PAGE_WEIGHTS.get(sample.set_name, 1))
    spelling = Spelling.of(page, metadata.base_url, np.flatnonzero(targets.role_weights))
    fold = fold_of(sample.site)
    return Example(
        sample.site, fold, sample.page_type, evidence, names, matrix, spelling, *targets, is_variant
    )


def targets_of(sample: Sample, studied: Studied, blocks: Sequence[BlockLabel], random: Random) -> Targets:
    labels, weights = _content_labels(sample, studied)
    roles = roles_of(studied.page, blocks)
    role_weights = (roles >= 0).astype(float)
    # Blocks are picked for labelling because they may be promos, so the rest of a reference is content.
    if blocks or sample.set_name == "manuals":
        is_content = (labels > 0.9) & (weights > 0)
        if sample.set_name == "trafilatura":
            is_content |= (weights == 0) & studied.findings.marks.kept & (studied.page.link_densities < 0.3)
        presumed = np.flatnonzero(is_content & (roles == UNLABELLED)).tolist()
        role_weights[random.sample(presumed, min(len(presumed), _PRESUMED_BLOCKS))] = _PRESUMED_WEIGHT
    return Targets(labels, weights, np.maximum(roles, CONTENT), role_weights)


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


def _content_labels(sample: Sample, studied: Studied) -> tuple[Floats, Floats]:
    """Each block's label, and its weight: what it is worth in its page's score."""
    page = studied.page
    marked = mark_snippets(page, sample)
    if sample.reference is None:
        labels = spread_snippets(page, marked, studied.findings.marks.kept)
        trust = np.where(np.isnan(labels), 0, _SPREAD_SHARE)
        labels = np.nan_to_num(labels)
        size = int(page.lengths @ np.maximum(labels, studied.findings.marks.kept))
    else:
        labels = align(page.texts, sample.reference)
        labels = np.clip((labels - 0.15) / 0.7, 0, 1)  # a few words in common, or a few missing, are noise
        trust = np.ones(len(labels))
        if sample.neutral:
            trust[(labels < 0.5) & (align(page.texts, sample.neutral) > 0.5)] = 0
        size = len(sample.reference)
    words = page.lengths / 6
    weights = trust * np.minimum((words + _BLOCK_COST) / max(size / 6, _SHORTEST_PAGE), _HEAVIEST_BLOCK)
    confirmed = marked == labels.round()
    weights[confirmed] += (_SNIPPET_WEIGHT if sample.reference is None else _SNIPPET_WEIGHT / 2) / np.maximum(
        1, np.where(labels[confirmed] < 0.5, (marked == 0).sum() / 6, 1)
    )
    # Few references have the headline, but it shows its neighbours where the article starts.
    labels[list(studied.metadata.headline_blocks)] = 1
    return labels, weights
