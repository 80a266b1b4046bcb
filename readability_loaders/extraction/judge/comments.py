"""Finds readers' comments: to drop them from under an article, or to keep them for `comments=True`."""

import re

import numpy as np

from readability_loaders.extraction.model.element_names import GROUPS
from readability_loaders.extraction.model.evidence import Evidence
from readability_loaders.extraction.page.arrays import Mask, Page
from readability_loaders.extraction.page.class_names import class_and_id

_COMMENTS = re.compile(
    r"(?:^|[\s_-])(?:[ck]omment(?:s|list|are?|aires?|arios?|i)?|replies|disqus)(?:$|[\s_-])", re.I
)
_AROUND_COMMENTS = re.compile(
    r"respond|reply-(?:link|title)|(?:^|[\s_-])(?:form|meta\w*|actions?|count|policy)\b", re.I
)
"""Matches the class or id of what is in a comment section but is not a comment, such as the reply form."""
_MOST_LINKS = 0.5
_NAMED_AS_COMMENTS = GROUPS.index("name_comments")
NOT_A_FORUM = -2.5
"""A page with lower `forum_odds` is surely no forum. The bar is strict, since dropping a forum's posts as
comments would lose the whole page.
"""
_SHORTEST_COMMENTED_ARTICLE = 250
"""Characters of kept prose that must come before a block for it to count as a comment on an article."""


def find_comments(page: Page) -> Mask:
    """A mask of the comments' text, without their forms, buttons and links."""
    names = [class_and_id(page, node) for node in range(len(page.ends))]
    # A wrapper of the whole article may be called "has-comments".
    holds_headline = page.holds(np.arange(len(names)), page.tagged("h1", "main"))
    named = np.array([_COMMENTS.search(name) is not None for name in names]) & ~holds_headline
    named[[node for node, prop in page.itemprops.items() if prop == "comment"]] = True
    inside = page.within(np.flatnonzero(named))
    around = inside & np.array([_AROUND_COMMENTS.search(name) is not None for name in names])
    around[page.tagged("form", "button", "footer", "nav")] = True
    boilerplate = page.within(np.flatnonzero(around & inside))
    found: Mask = (inside & ~boilerplate)[page.nodes] & (page.link_densities < _MOST_LINKS)
    return found


def under_article(evidence: Evidence, kept: Mask, forum_odds: float) -> Mask:
    """A mask of the blocks in the comment section under an article, even one longer than the article."""
    containers = evidence.containers
    is_named = evidence.names.container_groups[:, _NAMED_AS_COMMENTS] > 0
    if forum_odds >= NOT_A_FORUM or evidence.headline < 0 or not is_named.any():
        return np.zeros_like(kept)
    in_comments = containers.most(is_named & (containers.starts > evidence.headline))
    is_prose = kept & ~in_comments & ~evidence.is_heading & (evidence.link_densities < 0.5)
    found: Mask = in_comments & ((evidence.lengths * is_prose).cumsum() >= _SHORTEST_COMMENTED_ARTICLE)
    return found
