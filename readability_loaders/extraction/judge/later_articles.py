"""Finds the articles that a page loads below its own, for the reader who scrolls on."""

import numpy as np

from readability_loaders.extraction.model.element_names import GROUPS
from readability_loaders.extraction.model.features import PageInputs
from readability_loaders.extraction.page.arrays import Mask

_ARTICLE = GROUPS.index("tag_article")
_SHORTEST_ARTICLE = 300
"""Characters. With less, the page's own `<article>` may be only a header, or one entry of a listing."""


def in_later_articles(inputs: PageInputs, kept: Mask) -> Mask:
    """By block: whether it is in a later `<article>` that opens with a headline marked up like the page's."""
    evidence, later = inputs.evidence, np.zeros_like(kept)
    containers, headline, styles = evidence.containers, evidence.headline, evidence.families[0]
    articles = np.flatnonzero(evidence.names.container_groups[:, _ARTICLE])
    if len(articles) < 2 or not inputs.metadata.title_blocks:
        return later
    starts, stops = containers.starts[articles], containers.stops[articles]
    own = np.flatnonzero((starts <= headline) & (headline < stops))[-1:]
    prose = evidence.lengths * (kept & ~evidence.is_heading)
    if not len(own) or prose[headline : stops[own[0]]].sum() < _SHORTEST_ARTICLE:
        return later
    is_alike = (styles == styles[headline]) & (evidence.holder_tags == evidence.holder_tags[headline])
    headlines = np.flatnonzero(evidence.is_heading & is_alike)
    has_headline = headlines.searchsorted(starts) < headlines.searchsorted(stops)
    nodes = containers.tops[articles[has_headline & (starts >= stops[own[0]])]]
    return inputs.page.within(nodes)[inputs.page.nodes]
