"""Signals from markup that says what a part of the page is: a control, a recipe, a quoted post and so on."""

import re
from collections.abc import Iterator

import numpy as np

from readability_loaders.extraction.model.element_names import GROUPS
from readability_loaders.extraction.model.features import PageInputs
from readability_loaders.extraction.model.hashed_words import DIGIT
from readability_loaders.extraction.model.models import Scores
from readability_loaders.extraction.page.arrays import Ints, Mask, Page
from readability_loaders.extraction.page.class_names import WordSearch

_MENUS = [GROUPS.index(group) for group in ("tag_nav", "name_trail", "name_navigation")]
_BUTTON = GROUPS.index("tag_button")
_EMBEDS = [GROUPS.index(group) for group in ("tag_quote", "name_media", "name_social")]
_LONGEST_LABEL = 30
_LONGEST_POST = 16
"""Blocks."""
_METHODS = frozenset(("GET", "POST", "PUT", "PATCH", "DELETE", "DEL", "HEAD", "OPTIONS"))
_LONGEST_METHOD = max(map(len, _METHODS))
HOPELESS = 0.02
"""A block with less probability of content goes anyway."""
NOT_A_MANUAL = -1.0
"""Log odds of a documentation page, against the page's likeliest type."""
_RECIPE, _INGREDIENT = 1, 2
_RECIPE_WORDS = WordSearch([("recipe", _RECIPE), ("ingredient", _INGREDIENT)])
_PERMALINK = re.compile(
    r"/status(?:es)?/\d|/@[\w.]+/(?:video/|post/|\d)|instagram\.com/(?:p|reel)/|/profile/[^/]+/post/"
    r"|facebook\.com/[^/]+/posts/|//t\.me/\w+/\d"
)


def controls(inputs: PageInputs, scores: Scores) -> Mask:
    """A mask of the links of menus and the labels of buttons.

    Outside a manual, where it may be a cross-reference, a short link down the page is a control too.
    """
    page, evidence = inputs.page, inputs.evidence
    is_label = (evidence.lengths <= _LONGEST_LABEL) & ~evidence.is_heading
    found: Mask = inputs.in_part(_MENUS).any(axis=0) & (evidence.link_densities > 0.3)
    found |= (
        is_label & inputs.in_part([_BUTTON])[0] & ~inputs.says_declared & (evidence.prose.shares[DIGIT] == 0)
    )
    if scores.manual_odds <= NOT_A_MANUAL:
        could_stay = scores.probabilities > HOPELESS
        links = np.flatnonzero(could_stay & ~found & is_label & (evidence.link_densities == 1))
        found[links] = [any(href[:1] == "#" for href in own) for own in _addresses(page, links, links + 1)]
    return found


def recipe_cards(inputs: PageInputs) -> Mask:
    """A mask of the blocks in a recipe card, whose short lines look like those of a widget."""
    page = inputs.page
    names = "".join(page.outline.classes) + "".join(page.outline.ids)
    if "ingredient" not in names.lower():  # a quick way out for most pages
        return np.zeros(len(page.texts), dtype=bool)
    found = _RECIPE_WORDS.in_names(page)
    ingredients = np.flatnonzero(found & _INGREDIENT)
    recipes = np.flatnonzero(found & _RECIPE)
    is_card = page.holds(recipes, ingredients) & ~page.holds(recipes, page.tagged("h1"))
    return page.within(recipes[is_card])[page.nodes]


def operations(inputs: PageInputs) -> Mask | None:
    """A mask of the HTTP methods that have a path after them, and of those paths. Both are often buttons."""
    page = inputs.page
    short = np.flatnonzero(page.lengths[:-1] <= _LONGEST_METHOD).tolist()
    methods = [n for n in short if page.texts[n + 1][0] == "/" and page.texts[n].upper() in _METHODS]
    return np.isin(np.arange(len(page.texts)), [*methods, *(n + 1 for n in methods)]) if methods else None


def embedded_posts(inputs: PageInputs, among: Mask, doubtful: Mask) -> Mask:
    """A mask of the quoted social posts, out of `among`.

    A post is a quotation in an embed. Or it is a run of embedded blocks, or of `doubtful` ones, that links
    to a post on a social network.
    """
    is_quoted, *in_embed = inputs.in_part(_EMBEDS) & among
    found: Mask = is_quoted & np.logical_or(*in_embed) & inputs.evidence.is_kind("quote")
    is_embedded = is_quoted | np.logical_or(*in_embed)
    for runs in filter(np.any, (is_embedded, among & doubtful & ~is_embedded)):
        starts, stops = np.flatnonzero(np.diff(runs, prepend=False, append=False)).reshape(-1, 2).T
        for start, stop, addresses in zip(starts, stops, _addresses(inputs.page, starts, stops), strict=True):
            found[start:stop] |= stop - start <= _LONGEST_POST and any(map(_PERMALINK.search, addresses))
    return found


def _addresses(page: Page, starts: Ints, stops: Ints) -> Iterator[list[str]]:
    """The addresses of the links in each of these ranges of blocks."""
    links, firsts, lasts = page.links_in(starts, stops)
    for first, last in zip(firsts.tolist(), lasts.tolist(), strict=True):
        yield [page.attributes[link].get("href", "") for link in links[first:last].tolist()]
