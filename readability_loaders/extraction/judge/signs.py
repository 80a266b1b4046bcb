"""Parts of a page whose markup says what they are. They are too rare in the corpora for a model to learn."""

import re
from collections.abc import Iterator

import numpy as np

from readability_loaders.extraction.model.element_names import GROUPS
from readability_loaders.extraction.model.features import PageInputs
from readability_loaders.extraction.page.arrays import Ints, Mask, Page
from readability_loaders.extraction.page.class_names import WordSearch, class_and_id

_MENUS = [GROUPS.index(group) for group in ("tag_nav", "name_trail", "name_navigation")]
_BUTTON, _FOOTER, _AUTHOR = (GROUPS.index(group) for group in ("tag_button", "name_footer", "name_author"))
_EMBEDS = [GROUPS.index(group) for group in ("tag_quote", "name_media", "name_social")]
_LONGEST_LABEL = 30
_LONGEST_CALL = 60
_QR_CODE = re.compile(r"qr[_-]?code|erweima")
_UNSUBSCRIBE = re.compile(r"(?:unsubscribe|abbestellen|se désabonner|se désinscrire|darse de baja)\b", re.I)
_AUTHOR_BOX = re.compile(
    r"author[\W_]*(?:box|bio|card|desc|profile)|about[\W_]*(?:the[\W_]*)?(?:author|writer)|autor[\W_]*box"
)
_SHORTEST_POST = 100
"""Characters before an author's box. With fewer, the box is what the page is about."""
_RECIPE, _INGREDIENT = 1, 2
_RECIPE_WORDS = WordSearch([("recipe", _RECIPE), ("ingredient", _INGREDIENT)])
_PERMALINK = re.compile(
    r"/status(?:es)?/\d|/@[\w.]+/(?:video/|post/|\d)|instagram\.com/(?:p|reel)/|/profile/[^/]+/post/"
    r"|facebook\.com/[^/]+/posts/|//t\.me/\w+/\d"
)


def controls(inputs: PageInputs, among: Mask, *, in_manual: bool) -> Mask:
    """By block: whether it is a menu's links, a footer's line, or the label of a button or a QR code.

    So is a link to unsubscribe, and outside a manual, where it may be a cross-reference, one down the page.
    """
    page, evidence = inputs.page, inputs.evidence
    is_label = (evidence.lengths <= _LONGEST_LABEL) & ~evidence.is_heading
    found: Mask = inputs.in_part(_MENUS).any(axis=0) & (evidence.link_densities > 0.3)
    found |= is_label & inputs.in_part([_BUTTON])[0]
    in_footer = inputs.in_part([_FOOTER])[0] & (evidence.link_densities > 0)
    for block in np.flatnonzero(among & in_footer).tolist():
        found[block] |= "footer" in class_and_id(page, page.nodes[block])
    is_short = (evidence.lengths <= _LONGEST_CALL) & ~evidence.is_heading
    short = np.flatnonzero(among & is_short & ~found)
    nodes = page.nodes[short]
    for block, node, parent in zip(short.tolist(), nodes.tolist(), page.parents[nodes].tolist(), strict=True):
        if _QR_CODE.search(class_and_id(page, node) + class_and_id(page, parent)):
            found[block] = True
        elif _UNSUBSCRIBE.match(page.texts[block]):
            found[block] = evidence.link_densities[block] > 0
    if not in_manual:
        links = np.flatnonzero(among & ~found & is_label & (evidence.link_densities == 1))
        found[links] = [any(href[:1] == "#" for href in own) for own in _addresses(page, links, links + 1)]
    return found & among


def author_boxes(inputs: PageInputs, kept: Mask) -> Mask:
    """By block: whether it is in the note on the author under a post, however much longer than that it is."""
    page, evidence = inputs.page, inputs.evidence
    containers, found = evidence.containers, np.zeros_like(kept)
    if (kept & (inputs.name_groups[_AUTHOR] > 0)).any():
        written = (evidence.lengths * (kept & ~evidence.is_heading)).cumsum()
        is_late = written[np.maximum(containers.starts - 1, 0)] * (containers.starts > 0) >= _SHORTEST_POST
        is_named = (evidence.names.container_groups[:, _AUTHOR] > 0) & is_late
        members = containers.members[is_named[containers.of_member]].tolist()
        boxes = [node for node in members if _AUTHOR_BOX.search(class_and_id(page, node))]
        found = page.within(np.array(boxes, dtype=np.int64))[page.nodes]
    return found


def recipe_cards(inputs: PageInputs) -> Mask:
    """By block: whether it is in a recipe with its ingredients. Its short lines pass for a widget's."""
    page = inputs.page
    names = " ".join({*page.outline.classes, *page.outline.ids})
    if "ingredient" not in names.lower():  # a quick way out for most pages
        return np.zeros(len(page.texts), dtype=bool)
    found = _RECIPE_WORDS.in_names(page)
    ingredients = np.flatnonzero(found & _INGREDIENT)
    recipes = np.flatnonzero(found & _RECIPE)
    is_card = page.holds(recipes, ingredients) & ~page.holds(recipes, page.tagged("h1"))
    return page.within(recipes[is_card])[page.nodes]


def embedded_posts(inputs: PageInputs, among: Mask) -> Mask:
    """By block: whether it is among quoted or embedded blocks that link to a post on a social network."""
    embedded = among & inputs.in_part(_EMBEDS).any(axis=0)
    found = np.zeros_like(among)
    starts, stops = np.flatnonzero(np.diff(embedded, prepend=False, append=False)).reshape(-1, 2).T
    for start, stop, addresses in zip(starts, stops, _addresses(inputs.page, starts, stops), strict=True):
        found[start:stop] = any(map(_PERMALINK.search, addresses))
    return found


def _addresses(page: Page, starts: Ints, stops: Ints) -> Iterator[list[str]]:
    """For each of these ranges of blocks, those of the links that have text in it."""
    links, firsts, lasts = page.links_in(starts, stops)
    for first, last in zip(firsts.tolist(), lasts.tolist(), strict=True):
        yield [page.attributes[link].get("href", "") for link in links[first:last].tolist()]
