"""Tells promos from article text among the siblings that the gate appended, by their place alone."""

from collections.abc import Sequence

import numpy as np

from readability_loaders.extraction.page.arrays import Ints, Mask, Page
from readability_loaders.extraction.page.marks import PRIMARY, SIBLING
from readability_loaders.extraction.readability.algorithm import Findings


def structural_promos(page: Page, findings: Findings, headline: Sequence[int]) -> Mask:
    """A mask of the blocks that the gate appended, and that no markup ties to the article."""
    origins, container = findings.marks.origins, findings.marks.container
    promos: Mask = origins == SIBLING
    primary = (origins == PRIMARY).nonzero()[0]
    if not promos.any() or not len(primary):
        return np.zeros_like(promos)
    promos &= ~page.within(_twins(page, container, findings.siblings))[page.nodes]
    if len(headline):
        promos[max(headline) : primary[0]] = False  # the lead, between the headline and the body
    if _is_self_contained(page, container, primary):
        return promos
    if _shares_an_article(page, container):
        return np.zeros_like(promos)
    # If no `<article>` or `<main>` shows where the article ends, a high-scoring sibling is part of it.
    scored = findings.siblings[findings.scores[findings.siblings] > 0]
    return promos & ~page.within(scored)[page.nodes]


def _twins(page: Page, container: int, siblings: Ints) -> Ints:
    """Siblings with the container's tag and class: a body that adverts have cut into parts."""
    tags, classes = page.outline.tags, page.outline.classes
    look = tags[container], classes[container]
    return siblings[[(tags[node], classes[node]) == look for node in siblings.tolist()]]


def _is_self_contained(page: Page, container: int, primary: Ints) -> bool:
    """Whether the container is, or only wraps, an `<article>` or `<main>`, whose edge is the article's."""
    edges = _marked(page, "article", "main")
    edges = edges[(container <= edges) & (edges < page.ends[container])]
    inside = page.within(edges)[page.nodes[primary]]
    return bool(2 * page.lengths[primary[inside]].sum() > page.lengths[primary].sum())


def _shares_an_article(page: Page, container: int) -> bool:
    """Whether one `<article>` holds both the container and its siblings."""
    return bool(page.within(_marked(page, "article"))[page.parents[container]])


def _marked(page: Page, *landmarks: str) -> Ints:
    by_role = [node for node, role in page.roles.items() if role in landmarks]
    return np.append(page.tagged(*landmarks), np.array(by_role, dtype=np.int64))
