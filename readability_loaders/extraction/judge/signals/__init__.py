"""The signals: small functions that each give one column, with a value for every block.

A block's margin is the sum of its signals, each times its weight. Over 0, the block tends to stay. To add a
signal, write its function, give it a row in `SIGNALS`, and train again.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from readability_loaders.extraction.judge.signals import groups, markup, regions
from readability_loaders.extraction.judge.signals.scored_page import ScoredPage
from readability_loaders.extraction.page.arrays import Floats, Mask
from readability_loaders.extraction.page.markup.forms import form_blocks
from readability_loaders.extraction.page.markup.pagination import page_furniture
from readability_loaders.reasons import Code
from readability_loaders.roles import PROMOS

_LEAST_ODDS, _MOST_ODDS = -6, 4
"""The content model's log odds count up to here, so that the other signals can overrule it."""
_TELLING_WORDS = 3
"""The log odds of a promo from which a block's words count by themselves."""


class Signal(NamedTuple):
    column: Callable[[ScoredPage], Floats | Mask | None]
    """None stands for a column of zeros."""
    code: Code
    """The reason of a block for whose verdict this signal does the most."""
    weight: float
    """For a model file that has none. Fitting starts from it."""
    is_fitted: bool = True
    """False for what an option decides, and where the labels do not record what we want, as forum references
    leave out posters' names.
    """


def _any_block(page: ScoredPage) -> Floats:
    """1, since a lost line costs more than a stray one. A raised `keep_threshold` takes that away."""
    return np.full(len(page.likely), min(2 - 2 * page.keep_threshold, 1.0))


def _promo(page: ScoredPage) -> Floats:
    return np.logaddexp(0, page.promo_odds)


def _promo_words(page: ScoredPage) -> Floats:
    """How far the block's own words call it a promo, wherever it stands. The trees go much by its place."""
    judged, odds = np.flatnonzero(page.has_role), page.scores.roles.odds
    by_words = np.logaddexp.reduce(odds[1 : 1 + len(PROMOS), judged], axis=0) - odds[0, judged]
    found = np.zeros(len(page.likely))
    found[judged] = np.clip(by_words - page.needed_promo_odds - _TELLING_WORDS, 0, _MOST_ODDS)
    return found


def _clear_promo(page: ScoredPage) -> Floats:
    """Rises quickly from 0 to 1 past `promo_threshold`, which is how that option decides."""
    return np.clip(2 * page.promo_odds, 0, 1)


def _other_role(page: ScoredPage) -> Floats:
    """Rises from 0 to 1 as the probability of a bio or boilerplate goes from 0.6 to 0.9."""
    return np.where(page.has_role, np.clip((page.scores.roles.other - 0.6) / 0.3, 0, 1), 0)


SIGNALS = {
    "content": Signal(lambda page: page.content_odds.clip(_LEAST_ODDS, _MOST_ODDS), Code.CONTENT, 1.0),
    "any_block": Signal(_any_block, Code.CONTENT, 0.5),
    "promo": Signal(_promo, Code.PITCH, -1.0),
    "promo_words": Signal(_promo_words, Code.PITCH, -0.5),
    "clear_promo": Signal(_clear_promo, Code.PITCH, -8.0, is_fitted=False),
    "labelled_promo": Signal(groups.labelled_promo, Code.PITCH, -5.0, is_fitted=False),
    "in_catalogue": Signal(regions.in_catalogue, Code.IN_REGION, 0.5),
    "other_role": Signal(_other_role, Code.WORDING, -2.0, is_fitted=False),
    "in_content": Signal(regions.in_content, Code.IN_REGION, 0.5),
    "in_manual": Signal(regions.in_manual, Code.IN_REGION, 2.0),
    "in_long_document": Signal(regions.in_long_document, Code.IN_REGION, 10.0, is_fitted=False),
    "under_headline": Signal(regions.under_headline, Code.IN_REGION, 2.0),
    "between_posts": Signal(regions.between_posts, Code.BOILERPLATE, -1.0, is_fitted=False),
    "operation": Signal(lambda page: markup.operations(page.inputs), Code.WITH_GROUP, 5.0, is_fitted=False),
    "data_table": Signal(regions.data_table, Code.IN_REGION, 4.0, is_fitted=False),
    "footer_link": Signal(regions.footer_link, Code.FURNITURE, -2.0, is_fitted=False),
    "diagram": Signal(regions.diagram, Code.IN_REGION, 6.0, is_fitted=False),
    "caption": Signal(regions.caption, Code.IN_REGION, 1.0),
    "plain_link": Signal(regions.plain_link, Code.IN_REGION, 0.8),
    "apart": Signal(regions.apart, Code.WORDING, -3.0),
    "in_record": Signal(groups.in_record, Code.WITH_GROUP, 1.0),
    "figure_in_record": Signal(groups.figure_in_record, Code.WITH_GROUP, 2.0),
    "heads_text": Signal(groups.heads_text, Code.WITH_SECTION, 1.5, is_fitted=False),
    "declared": Signal(lambda page: page.inputs.says_declared * page.benefit, Code.DECLARED, 2.0),
    "in_recipe": Signal(lambda page: markup.recipe_cards(page.inputs) * page.benefit, Code.IN_REGION, 3.0),
    "control": Signal(lambda page: markup.controls(page.inputs, page.scores), Code.FURNITURE, -3.0),
    "form": Signal(lambda page: form_blocks(page.inputs.page), Code.FORM, -15.0, is_fitted=False),
    "running_line": Signal(
        lambda page: page_furniture(page.inputs.page), Code.RUNNING_LINE, -30.0, is_fitted=False
    ),
    "post": Signal(lambda page: page.posts, Code.THREAD, 12.0, is_fitted=False),
    "footnote": Signal(lambda page: page.notes, Code.FOOTNOTE, 12.0, is_fitted=False),
    "comment": Signal(lambda page: page.comments, Code.COMMENT, -30.0, is_fitted=False),
}


def columns_of(page: ScoredPage) -> Iterator[tuple[str, Floats | Mask]]:
    """Each signal that has something to say about the page, by name."""
    for name, signal in SIGNALS.items():
        if (column := signal.column(page)) is not None:
            yield name, column
