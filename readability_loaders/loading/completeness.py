"""Tells whether a page's HTML has its text, or whether a browser must run its scripts first."""

import re
from itertools import compress

import numpy as np

from readability_loaders.extraction.judge import Judgement
from readability_loaders.extraction.judge.no_article.wall_phrases import APP_ROOTS, APP_SHELL
from readability_loaders.extraction.page.arrays import Page
from readability_loaders.extraction.page.measures import reading_length
from readability_loaders.extraction.page.vocabulary import BREAK
from readability_loaders.reasons import Code
from readability_loaders.sources.results import Completeness

_SHORTEST_BODY = 500
"""Characters. Less may be only an article's summary, or the notices around an app."""
# These pages say why there is no article, and a browser would be told the same.
_REFUSALS = (Code.BOT_CHECK, Code.ERROR_PAGE, Code.LOGIN_WALL)
_CONTAINERS = ("div", "section", "main", "article")
_BODY_NAME = re.compile(
    r"(?:(?:main|page|post|entry|article|story|docs?|markdown)[-_]*)?(?:content|body)|article|main", re.I
)
_LONGEST_PLACEHOLDER = 30


def completeness_of(judgement: Judgement) -> Completeness:
    """A page without scripts has all the text that it will get, so it is WHOLE or SHORT."""
    page, no_article = judgement.page, judgement.no_article
    kept = "\n\n".join(compress(page.texts, judgement.marks.kept))
    if no_article is None and reading_length(kept) >= _SHORTEST_BODY:
        return Completeness.WHOLE
    if (no_article and no_article.code in _REFUSALS) or not _has_program(page):
        return Completeness.SHORT
    if no_article:
        return Completeness.MISSING
    return Completeness.PARTIAL if _has_empty_body(page) else Completeness.SHORT


def _has_program(page: Page) -> bool:
    """Whether a `<script>` holds code, and not data such as JSON-LD."""
    types = (page.attributes[node].get("type", "").lower() for node in page.tagged("script").tolist())
    return any(kind in ("", "module") or "script" in kind for kind in types)


def _has_empty_body(page: Page) -> bool:
    """Whether a container that is named for the body holds nothing, or only "Loading…"."""
    texts_before = np.cumsum([False, *map(_is_text, page.pieces)])
    empty = np.flatnonzero(texts_before[page.first_pieces] == texts_before[page.end_pieces]).tolist()
    with_hidden_text = {hidden.node for hidden in page.hidden}
    return any(_is_for_body(page, node) for node in empty if node not in with_hidden_text)


def _is_text(piece: str) -> bool:
    words = piece.replace(BREAK, " ").strip().rstrip(".… ").lower()
    is_placeholder = len(words) <= _LONGEST_PLACEHOLDER and words.startswith(tuple(APP_SHELL.names))
    return bool(words) and not is_placeholder


def _is_for_body(page: Page, node: int) -> bool:
    tag, id = page.outline.tags[node], page.outline.ids[node]
    if tag in ("main", "article", *APP_ROOTS) or id in APP_ROOTS:
        return True
    names = (id, page.roles.get(node, ""), *page.outline.classes[node].split())
    return tag in _CONTAINERS and (
        page.attributes[node].get("aria-busy") == "true" or any(map(_BODY_NAME.fullmatch, names))
    )
