"""Decides that a page has no article. A false alarm loses the whole page, so doubt counts as content."""

import numpy as np

from readability_loaders.judge import no_article_vocabulary as vocabulary
from readability_loaders.judge.no_article_walls import find_wall, plain
from readability_loaders.page.model import Mask, Page
from readability_loaders.reasons import Code, Reason
from readability_loaders.site_profile.regions import in_furniture, reading_length

_LONGEST_WALL = 3000
"""Characters. The wordiest consent walls come near this; a page that keeps more is not looked at."""
_SHORTEST_NOTE = 40
"""Beside a menu, less text than this is a slogan or a greeting."""
_SHORTEST_ARTICLE = 100
_SHORTEST_TITLE = 20
"""The mean length of a listing's links. A menu's labels are shorter."""
_FEWEST_MENU_LINKS = 2


def why_no_article(page: Page, kept: Mask, title: str | None) -> Reason | None:
    """`kept` is what the engine would keep, without the headline."""
    length = int(page.lengths[kept].sum())
    if length > _LONGEST_WALL:
        return None
    furniture = in_furniture(page) | _is_small_print(page)
    linked = page.link_densities > 0.5
    body = ~furniture & ~linked
    if any(page.kinds[block] in ("table", "code") for block in np.flatnonzero(kept & body)):
        return None
    if wall := find_wall(page, kept, body, title):
        return wall
    own_length = _length(page, kept & body)
    if own_length >= _SHORTEST_NOTE:
        return None
    if not length and _length(page, body) < _SHORTEST_ARTICLE and (root := _empty_app_root(page)):
        return Reason(Code.APP_SHELL, length=int(page.lengths.sum()), root=root)
    if not page.texts:
        return Reason(Code.EMPTY_PAGE, length=0)
    if links := _menu_links(page, kept, body, furniture):
        return Reason(Code.NAVIGATION_ONLY, length=own_length, links=links)
    return None if length else Reason(Code.NOTHING_KEPT, blocks=len(page.texts))


def _length(page: Page, blocks: Mask) -> int:
    return sum(reading_length(page.texts[block]) for block in np.flatnonzero(blocks))


def _is_small_print(page: Page) -> Mask:
    small_print = np.zeros(len(page.texts), dtype=bool)
    for block in np.flatnonzero(page.lengths < _SHORTEST_ARTICLE)[-5:]:
        text = page.texts[block].lower()
        small_print[block] = any(mark in text for mark in vocabulary.SMALL_PRINT)
    return small_print


def _empty_app_root(page: Page) -> str | None:
    outline = page.outline
    for node in np.flatnonzero(page.first_pieces == page.end_pieces).tolist():
        for name in (outline.ids[node], outline.tags[node]):
            if name in vocabulary.APP_ROOTS:
                return name
    has_program = any(page.elements[node].get("src") for node in page.tagged("script"))
    return "script" if has_program and not page.texts else None


def _menu_links(page: Page, kept: Mask, body: Mask, furniture: Mask) -> int:
    """How many links the page has, if menus are all that it offers; else 0."""
    is_heading = np.array([kind == "heading" for kind in page.kinds], dtype=bool)
    if _length(page, body & ~is_heading) >= _SHORTEST_ARTICLE:
        return 0
    if sum(page.kinds[block] == "list_item" for block in np.flatnonzero(kept & body)) > 2:
        return 0
    links = page.tagged("a")
    links = links[page.end_pieces[links] > page.first_pieces[links]]
    blocks = np.maximum(np.searchsorted(page.starts, page.first_pieces[links], side="right") - 1, 0)
    loose = ~furniture[blocks] & ~body[blocks]
    labels = [
        plain("".join(page.pieces[page.first_pieces[link] : page.end_pieces[link]]))
        for link in links[loose & kept[blocks]]
    ]
    if _is_listing(labels, titled=bool((is_heading & ~furniture).any())):
        return 0
    return len(links) if (~body[blocks]).sum() >= _FEWEST_MENU_LINKS else 0


def _is_listing(labels: list[str], *, titled: bool) -> bool:
    if not labels or 3 * sum(label in vocabulary.MENU_LABELS for label in labels) >= len(labels):
        return False
    return titled or sum(map(reading_length, labels)) >= _SHORTEST_TITLE * len(labels)
