"""Explains a block that the content model drops, by the names of the containers around it."""

import numpy as np

from readability_loaders.extraction.model.element_names import GROUPS
from readability_loaders.extraction.model.features import PageInputs
from readability_loaders.extraction.page.arrays import Ints, Mask
from readability_loaders.extraction.page.marks import Marks
from readability_loaders.reasons import Code
from readability_loaders.roles import ADVERT, BOILERPLATE, COMMENT, SUBSCRIBE, TEASER

# What to call the surroundings, the role of what is in them, and their groups. The most telling come first.
_SURROUNDINGS = (
    ("comments", COMMENT, "name_comments"),
    ("related links", TEASER, "name_related"),
    ("sharing", SUBSCRIBE, "name_social"),
    ("advert", ADVERT, "name_advert"),
    ("promo box", SUBSCRIBE, "name_promo"),
    ("overlay", BOILERPLATE, "name_overlay"),
    ("navigation", BOILERPLATE, "name_navigation name_trail tag_nav"),
    ("footer", BOILERPLATE, "name_footer tag_footer"),
    ("sidebar", BOILERPLATE, "name_sidebar tag_aside"),
    ("header", BOILERPLATE, "name_header tag_header"),
)
_NAMES, _ROLES, _GROUPS = map(
    np.array,
    zip(
        *(
            (name, role, GROUPS.index(group))
            for name, role, groups in _SURROUNDINGS
            for group in groups.split()
        ),
        strict=True,
    ),
)


def roles_by_surroundings(inputs: PageInputs) -> Ints:
    """By block: the role that it has if it is not content."""
    return _roles(*_surroundings(inputs))


def explain_dropped(inputs: PageInputs, marks: Marks) -> None:
    """Gives each dropped block a reason and a role."""
    page, give, dropped = inputs.page, marks.reasons.give, ~marks.kept
    numbers = {"probability": marks.confidences, "length": page.lengths, "link_density": page.link_densities}
    linked = page.link_densities > 0.5
    is_named, first = _surroundings(inputs)
    named = dropped & is_named
    for code, blocks in ((Code.BOILERPLATE, dropped & ~linked), (Code.LINKS, dropped & linked)):
        give(blocks, code, **numbers)
        give(blocks & named, code, inside=_NAMES[first], **numbers)
    marks.roles[dropped] = _roles(is_named, first)[dropped]
    later = dropped & inputs.in_later_article
    if (marks.kept & inputs.in_later_article).any():
        return  # the page's own text is there, so its headline merely stands apart
    give(later, Code.OTHER_ARTICLE, **numbers)
    marks.roles[later] = TEASER


def _surroundings(inputs: PageInputs) -> tuple[Mask, Ints]:
    """By block: whether it is in any of the surroundings, and the most telling of them."""
    inside = inputs.in_part(_GROUPS)
    return inside.sum(axis=0) > 0, inside.argmax(axis=0)


def _roles(is_named: Mask, first: Ints) -> Ints:
    return np.where(is_named, _ROLES[first], BOILERPLATE)
