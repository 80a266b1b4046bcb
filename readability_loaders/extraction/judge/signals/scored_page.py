"""A page with the models' scores, and the steps that several signals share."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from readability_loaders.extraction.judge.comments import under_article
from readability_loaders.extraction.judge.decoding import log_odds
from readability_loaders.extraction.judge.signals.footnotes import notes_of
from readability_loaders.extraction.judge.signals.markup import embedded_posts
from readability_loaders.extraction.judge.signals.threads import Thread, find_thread
from readability_loaders.extraction.kernels import nearest
from readability_loaders.extraction.model.features import PageInputs
from readability_loaders.extraction.model.models import Scores
from readability_loaders.extraction.page.arrays import Floats, Ints, Mask

SURE = 0.8
_UNLIKELY = 0.03
_OTHER_ROLE = 0.65
"""The probability of a promo, a bio or boilerplate at which a block loses all benefit of the doubt."""
_PLAIN_PROMO = 0.5
_MAY_BE_A_CATALOGUE = 0.4
_CATALOGUE_ALLOWANCE = 3.0
"""The further log odds that a promo needs on the page of a product or a service, which all reads like one."""


@dataclass
class ScoredPage:
    """Each array has one value for each block."""

    inputs: PageInputs
    scores: Scores
    keep_threshold: float = 0.5
    promo_threshold: float = 0.5

    @cached_property
    def threshold(self) -> float:
        is_text = self.inputs.is_text
        lengths = self.inputs.page.lengths[is_text]
        return page_threshold(self.scores.probabilities[is_text], lengths, self.keep_threshold)

    @cached_property
    def content_odds(self) -> Floats:
        """The content model's log odds, less those of the threshold."""
        return log_odds(self.scores.probabilities) - log_odds(self.threshold)

    @cached_property
    def likely(self) -> Mask:
        """What the content model alone would keep."""
        return (self.scores.probabilities >= self.threshold) & self.inputs.is_text

    @cached_property
    def in_run(self) -> Mask:
        """Whether the block lies between two blocks that are surely content."""
        is_sure = self.scores.probabilities > max(SURE, self.threshold)
        before, after = nearest(is_sure & ~self.inputs.evidence.is_heading)
        return (before >= 0) & (after < len(is_sure))

    @cached_property
    def other_role(self) -> Floats:
        """The probability that the block is a promo, a bio or boilerplate."""
        return self.scores.roles.other + self.scores.roles.promo

    @cached_property
    def benefit(self) -> Floats:
        """How much benefit of the doubt the block deserves: from 1, down to 0 if it shows another role."""
        return np.maximum(1 - self.other_role / _OTHER_ROLE, 0)

    @cached_property
    def thread(self) -> Thread | None:
        return find_thread(self.inputs, self.scores, self.likely)

    @cached_property
    def posts(self) -> Mask:
        """The posts of a thread with their names and dates, or the social posts that an article quotes."""
        if self.thread:
            return self.thread.posts | self.thread.signatures
        probabilities = self.scores.probabilities
        return embedded_posts(self.inputs, self.in_run, (probabilities > _UNLIKELY) & (probabilities < SURE))

    @cached_property
    def comments(self) -> Mask:
        found = under_article(self.inputs.evidence, self.likely, self.scores.forum_odds)
        return found & (self.scores.catalogue < _MAY_BE_A_CATALOGUE)  # an item's "comments" are its notes

    @cached_property
    def notes(self) -> Mask:
        return notes_of(self.inputs.page, self.likely & ~self.comments)

    @cached_property
    def has_role(self) -> Mask:
        """Whether the role model's view of the block counts. It does not for posts, notes and comments."""
        roles, likely = self.scores.roles, self.likely
        judged: Mask = (roles.promo > 0) & self.inputs.is_text & ~(self.posts | self.notes | self.comments)
        is_plain = (roles.promo < max(_PLAIN_PROMO, self.promo_threshold)) & (roles.other < _OTHER_ROLE)
        if not (likely & ~self.inputs.evidence.is_heading & (is_plain | ~judged)).any():
            return judged & ~likely  # the page has nothing else, so it is about what it offers
        return judged

    @cached_property
    def needed_promo_odds(self) -> float:
        return float(log_odds(self.promo_threshold)) + _CATALOGUE_ALLOWANCE * self.scores.catalogue

    @cached_property
    def promo_odds(self) -> Floats:
        """The role model's log odds of a promo, less those of `promo_threshold`."""
        odds = log_odds(self.scores.roles.promo) - self.needed_promo_odds
        return np.where(self.has_role, odds, -np.inf)

    @cached_property
    def worth(self) -> Floats:
        """From -1 to 1: how likely the block is to stay by the two models alone."""
        worth: Floats = (1 + np.tanh(self.content_odds / 2)) / (1 + np.exp(self.promo_odds)) - 1
        return worth


def page_threshold(probabilities: Floats, lengths: Ints, keep_threshold: float) -> float:
    """The option's value where the page is clear, and less where nothing on it stands out.

    A block improves the expected F1 exactly when its probability is over half of that F1.
    """
    order = np.argsort(-probabilities, kind="stable")
    content = (probabilities * lengths)[order].cumsum()
    if not len(content):
        return keep_threshold
    best = float((2 * content / (lengths[order].cumsum() + content[-1])).max())
    return min(keep_threshold * best, float(probabilities.max()))
