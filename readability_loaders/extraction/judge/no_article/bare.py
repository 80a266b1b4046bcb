"""Pages with next to no text of their own: empty ones, app shells, and menus."""

import re

import numpy as np

from readability_loaders.extraction.judge.no_article import wall_phrases
from readability_loaders.extraction.judge.no_article.short_page import SHORTEST_ARTICLE, blocks_of, label_of
from readability_loaders.extraction.page.arrays import Mask, Page
from readability_loaders.extraction.page.boilerplate import MENU_NAMES
from readability_loaders.extraction.page.class_names import class_and_id
from readability_loaders.extraction.page.measures import in_boilerplate, of_kind, reading_length
from readability_loaders.reasons import Code, Reason

_SHORTEST_NOTE = 40
"""Characters. Less text than this beside a menu is taken for a slogan or a greeting, not for content."""
_SHORTEST_TITLE = 20
"""A link with this many characters may be an item of a listing. A menu's labels are shorter."""
_FEWEST_MENU_LINKS = 2
_FEWEST_ITEMS = 2
_MENU_LEVELS = 3
"""How many of a link's ancestors are searched for a menu's class or id: enough to pass `<li>` and `<ul>`."""
_MENU_NAME = re.compile(MENU_NAMES)


def why_bare(page: Page, kept: Mask, body: Mask) -> Reason | None:
    own = kept & body
    length = _length(page, own)
    if length >= _SHORTEST_NOTE or _has_data(page, own):
        return None
    has_no_prose = _length(page, body & ~of_kind(page, "heading")) < SHORTEST_ARTICLE
    links = _menu_links(page, kept, body) if has_no_prose else 0
    if has_no_prose and (links or not kept.any()) and (root := _empty_app_root(page)):
        return Reason(Code.APP_SHELL, length=length, root=root)
    if not page.texts:
        return Reason(Code.EMPTY_PAGE, length=0)
    if links:
        return Reason(Code.NAVIGATION_ONLY, length=length, links=links)
    return None if kept.any() else Reason(Code.NOTHING_KEPT, length=0, page_length=int(page.lengths.sum()))


def _length(page: Page, blocks: Mask) -> int:
    return sum(reading_length(page.texts[block]) for block in np.flatnonzero(blocks).tolist())


def _has_data(page: Page, own: Mask) -> bool:
    items = own & of_kind(page, "list_item", "term", "definition")
    return bool((own & of_kind(page, "table", "code")).any() or items.sum() >= _FEWEST_ITEMS)


def _empty_app_root(page: Page) -> str | None:
    outline = page.outline
    for node in np.flatnonzero(page.first_pieces == page.end_pieces).tolist():
        for name in (outline.ids[node], outline.tags[node]):
            if name in wall_phrases.APP_ROOTS:
                return name
    has_program = not page.texts and any(page.attributes[node].get("src") for node in page.tagged("script"))
    return "script" if has_program else None


def _menu_links(page: Page, kept: Mask, body: Mask) -> int:
    """How many links the page's menus have. 0 if it has no menu, or if the kept links form a listing."""
    if not page.texts:
        return 0
    links = page.tagged("a")
    links = links[page.end_pieces[links] > page.first_pieces[links]]
    links = links[~body[blocks_of(page, links)]]
    boilerplate = in_boilerplate(page)
    loose = (kept & ~boilerplate)[blocks_of(page, links)]
    labels = [label_of(page, link) for link in links[loose].tolist() if not _is_in_named_menu(page, link)]
    if _is_listing(labels, titled=bool((of_kind(page, "heading") & ~boilerplate).any())):
        return 0
    return len(links) if len(links) >= _FEWEST_MENU_LINKS else 0


def _is_in_named_menu(page: Page, node: int) -> bool:
    outline = page.outline
    for _ in range(_MENU_LEVELS):
        node = outline.parents[node]
        if outline.tags[node] == "body":
            break
        if _MENU_NAME.search(class_and_id(page, node)):
            return True
    return False


def _is_listing(labels: list[str], *, titled: bool) -> bool:
    labels_of_menus = sum(label in wall_phrases.MENU_LABELS for label in labels)
    titles = sum(reading_length(label) >= _SHORTEST_TITLE for label in labels)
    if titles > _FEWEST_ITEMS:
        return True
    return 3 * labels_of_menus < len(labels) and (titled or 2 * titles >= len(labels))
