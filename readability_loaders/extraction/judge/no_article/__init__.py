"""Decides that a page has no article. A false alarm loses the whole page, so doubt counts as content."""

from readability_loaders.extraction.judge.no_article.bare import why_bare
from readability_loaders.extraction.judge.no_article.short_page import LONGEST_WALL, body_of
from readability_loaders.extraction.judge.no_article.walls import find_error_above_teasers, find_wall
from readability_loaders.extraction.page.arrays import Mask, Page
from readability_loaders.reasons import Reason

__all__ = ["why_no_article"]


def why_no_article(page: Page, kept: Mask, title: str | None) -> Reason | None:
    """`kept` is what the engine would keep, without the headline. Of a long page, only the title is read."""
    error = find_error_above_teasers(page, kept)
    if error or page.lengths[kept].sum() > LONGEST_WALL:
        return error
    body = body_of(page, kept)
    return find_wall(page, kept, body, title) or why_bare(page, kept, body)
