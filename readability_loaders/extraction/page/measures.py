"""Rough measures that need no engine: what the page itself marks as boilerplate, and how much a text says."""

import re

import numpy as np

from readability_loaders.extraction.page import boilerplate
from readability_loaders.extraction.page.arrays import Mask, Page

_DENSE_SCRIPT = re.compile("[\u3040-\u9fff\uac00-\ud7af]")


def in_boilerplate(page: Page) -> Mask:
    """For each block, whether its tags or ARIA roles put it in a menu, sidebar or footer."""
    by_role = [node for node, role in page.roles.items() if role in boilerplate.ROLES]
    nodes = np.array([*page.tagged(*boilerplate.TAGS), *by_role], dtype=np.int64)
    # One that was never closed holds the rest of the page.
    landmarks = page.tagged("main", "article", "h1", "footer")
    closed = landmarks.searchsorted(nodes + 1) == landmarks.searchsorted(page.ends[nodes])
    return page.within(nodes[closed])[page.nodes]


def of_kind(page: Page, *kinds: str) -> Mask:
    return np.array([kind in kinds for kind in page.kinds], dtype=bool)


def reading_length(text: str) -> int:
    """Characters, with a Chinese, Japanese or Korean one counted as the three letters that it is worth."""
    return len(text) if text.isascii() else len(text) + 2 * _DENSE_SCRIPT.subn("", text)[1]


def document_title(page: Page) -> str:
    """The text of `<title>`, site name and all."""
    return "".join(page.raw_texts[node].decode() for node in page.tagged("title")[:1])
