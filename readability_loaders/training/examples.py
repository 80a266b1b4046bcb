"""Pages read and labelled for training, by the same code that reads them at run time."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from lxml.etree import _Element

from readability_loaders.learned.columns import group_totals, stack
from readability_loaders.learned.features import page_features
from readability_loaders.learned.reading import Reading
from readability_loaders.learned.trees import Matrix
from readability_loaders.metadata import Metadata, read_metadata
from readability_loaders.page import Page, flatten
from readability_loaders.page.model import Floats
from readability_loaders.rules import Findings, RuleConstants, apply_rules
from readability_loaders.training.corpora import Sample, fold_of
from readability_loaders.training.labels import align, mark_snippets, spread_snippets

_BLOCK_COST = 4
"""Words. A stray "Share" is one word but spoils a chunk, so every block counts this many more."""
_SHORTEST_PAGE = 150
"""Words. A page's blocks share one unit of weight, but a shorter page does not get all of it."""
_HEAVIEST_BLOCK = 0.15
_SNIPPET_WEIGHT = 0.04
_SNIPPET_PAGE = 1.8
"""A page with snippets alone has few labels, and such pages are most of what is not in English."""
_SPREAD_SHARE = 0.4
"""Labels that were inferred from snippets count for this much."""


class Studied(NamedTuple):
    page: Page
    metadata: Metadata
    findings: Findings


@dataclass(frozen=True)
class Example:
    site: str
    fold: int
    page_type: str | None
    reading: Reading
    matrix: Matrix
    labels: Floats
    weights: Floats
    """By block. Zero for one that is unlabelled."""
    is_variant: bool
    """Made from a real page, whose words the lexicon has counted already."""


def study(roots: Sequence[_Element], url: str | None) -> Studied:
    page = flatten(roots)
    metadata = read_metadata(page, url)
    findings = apply_rules(
        page, RuleConstants(), headline=metadata.headline_blocks, byline=metadata.byline_blocks
    )
    return Studied(page, metadata, findings)


def example_of(
    sample: Sample, studied: Studied, labels: Floats, weights: Floats, *, is_variant: bool
) -> Example:
    reading = Reading.of(studied.page, studied.metadata)
    matrix = stack(page_features(*studied, reading))
    if not is_variant:
        weights = _tempered(reading, labels, weights) * (_SNIPPET_PAGE if sample.reference is None else 1)
    return Example(
        sample.site, fold_of(sample.site), sample.page_type, reading, matrix, labels, weights, is_variant
    )


def _tempered(reading: Reading, labels: Floats, weights: Floats) -> Floats:
    """Some references stop early. The prose that they leave out must not outweigh many good pages."""
    is_content = labels >= 0.5
    is_prose = (reading.link_densities < 0.5) & (reading.sizes > 60)
    cut_off = (
        ~is_content & is_prose & (group_totals(reading.families[1], weights * is_content * is_prose) > 0.05)
    )
    if weights[cut_off].sum() > 0.25:
        weights = np.where(cut_off, 0.3 * weights, weights)
    against = float((weights * ~is_content * np.where(is_prose, 1, 0.25)).sum())
    return weights / max(1, (1 + against) / 2)


def label(sample: Sample, studied: Studied) -> tuple[Floats, Floats]:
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
