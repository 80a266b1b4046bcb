"""The order in which the engine, the options and the overrides have their say. The last to speak wins."""

from typing import NamedTuple

import numpy as np

from readability_loaders.judge.by_model import judge_by_model
from readability_loaders.judge.comments import find_comments
from readability_loaders.judge.duplicates import find_responsive_copies
from readability_loaders.judge.linked_text import with_linked_text
from readability_loaders.judge.no_article import why_no_article
from readability_loaders.judge.overrides import Overrides
from readability_loaders.metadata import Metadata
from readability_loaders.options import Options, SiblingPolicy
from readability_loaders.page.marks import SIBLING, Marks
from readability_loaders.page.model import Mask, Page
from readability_loaders.reasons import Code, Reason
from readability_loaders.rules import apply_rules, structural_promos


class Judgement(NamedTuple):
    page: Page
    """With any blocks that were taken from JSON-LD."""
    marks: Marks
    no_article: Reason | None
    confidence: float


def judge(page: Page, metadata: Metadata, options: Options, overrides: Overrides) -> Judgement:
    marks = _ask_engine(page, metadata, options)
    if not options.content_selector:
        page, marks = with_linked_text(page, marks, metadata)
    if options.comments:
        marks.decide(find_comments(page) & ~marks.kept, Code.COMMENT, keep=True)
    if options.site_profile:
        shares = options.site_profile.repeats(page, marks.kept)
        marks.decide(marks.kept & (shares > 0), Code.SITE_REPEAT, keep=False, share_of_pages=shares)
    asked_for = overrides.choose_content(page, marks)
    _drop_what_is_not_text(page, metadata, options, marks)
    asked_for |= overrides.keep_and_drop(page, marks)

    no_article = None if (asked_for & marks.kept).any() else why_no_article(page, marks.kept, metadata.title)
    if no_article:
        marks.decide(marks.kept.copy(), Code(no_article), keep=False, **no_article.details)
        return Judgement(page, marks, no_article, 0.0)
    return Judgement(page, marks, None, _expected_f1(page, marks, metadata))


def _ask_engine(page: Page, metadata: Metadata, options: Options) -> Marks:
    findings = apply_rules(page, options, headline=metadata.headline_blocks, byline=metadata.byline_blocks)
    marks = findings.marks
    by_rules = marks.kept.copy()
    if options.engine == "learned" and page.texts:
        marks = judge_by_model(page, metadata, findings, options)
    elif options.siblings == "auto":
        promos = structural_promos(page, findings, metadata.headline_blocks) & marks.kept
        marks.decide(
            promos, Code.SIBLING_PROMO, keep=False, length=page.lengths, link_density=page.link_densities
        )
    _apply_sibling_policy(marks, by_rules, options.siblings)
    return marks


def _expected_f1(page: Page, marks: Marks, metadata: Metadata) -> float:
    """How well the kept text should match the true content, if the blocks' probabilities are right."""
    content = marks.confidences * page.lengths
    content[[*metadata.title_blocks, *metadata.byline_blocks]] = 0
    return float(2 * content[marks.kept].sum() / max(page.lengths[marks.kept].sum() + content.sum(), 1))


def _apply_sibling_policy(marks: Marks, by_rules: Mask, policy: SiblingPolicy) -> None:
    siblings = (marks.origins == SIBLING) & (by_rules | marks.kept)
    if policy == "drop":
        marks.decide(siblings, Code.SIBLING_POLICY, keep=False, siblings=policy)
    elif policy != "auto":
        marks.decide(siblings & ~marks.kept, Code.SIBLING_POLICY, keep=True, siblings=policy)
        marks.flagged[siblings] = policy == "flag"


def _drop_what_is_not_text(page: Page, metadata: Metadata, options: Options, marks: Marks) -> None:
    for code, indexes in ((Code.BYLINE, metadata.byline_blocks), (Code.HEADLINE, metadata.title_blocks)):
        blocks = np.zeros_like(marks.kept)
        blocks[list(indexes)] = True
        marks.decide(blocks, code, keep=False)
    if not options.captions:
        captions = np.array([kind == "caption" for kind in page.kinds], dtype=bool)
        marks.decide(captions & marks.kept, Code.CAPTION, keep=False)
    marks.decide(find_responsive_copies(page, marks.kept), Code.DUPLICATE, keep=False)
