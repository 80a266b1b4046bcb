"""Finds readers' comments, for `comments=True`."""

import re

import numpy as np

from readability_loaders.page.model import Mask, Page

_COMMENTS = re.compile(
    r"(?:^|[\s_-])(?:[ck]omment(?:s|list|are?|aires?|arios?|i)?|replies|disqus)(?:$|[\s_-])", re.I
)
_AROUND_COMMENTS = re.compile(
    r"respond|reply-(?:link|title)|(?:^|[\s_-])(?:form|meta\w*|actions?|count|policy)\b", re.I
)
_MOST_LINKS = 0.5


def find_comments(page: Page) -> Mask:
    """The text of the comments, without their forms, buttons and links."""
    outline = page.outline
    names = [f"{classes} {name}" for classes, name in zip(outline.classes, outline.ids, strict=True)]
    # A wrapper of the whole article may be called "has-comments".
    headlines = page.tagged("h1", "main")
    holds_headline = np.searchsorted(headlines, page.ends) > np.searchsorted(headlines, np.arange(len(names)))
    named = np.array([_COMMENTS.search(name) is not None for name in names]) & ~holds_headline
    named[[node for node, prop in page.itemprops.items() if prop == "comment"]] = True
    inside = page.within(np.flatnonzero(named))
    around = inside & np.array([_AROUND_COMMENTS.search(name) is not None for name in names])
    around[page.tagged("form", "button", "footer", "nav")] = True
    furniture = page.within(np.flatnonzero(around & inside))
    found: Mask = (inside & ~furniture)[page.nodes] & (page.link_densities < _MOST_LINKS)
    return found
