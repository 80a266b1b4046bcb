"""Decides whether a page has no article. A false alarm loses the whole page, so a doubtful page is kept."""

from readability_loaders.extraction.judge.no_article.bare import why_bare
from readability_loaders.extraction.judge.no_article.short_page import LONGEST_WALL, body_of
from readability_loaders.extraction.judge.no_article.walls import find_error_above_teasers, find_wall
from readability_loaders.extraction.page.arrays import Mask, Page
from readability_loaders.reasons import Reason

__all__ = ["why_no_article"]


def why_no_article(page: Page, kept: Mask, title: str | None) -> Reason | None:
    """The reason why the page has no article, or None if it has one.

    `kept` is what the engine would keep, without the headline. A long page can only be an error page, and
    only if its `<title>` says so.
    """
    error = find_error_above_teasers(page, kept)
    if error or page.lengths[kept].sum() > LONGEST_WALL:
        return error
    body = body_of(page, kept)
    return find_wall(page, kept, body, title) or why_bare(page, kept, body)
