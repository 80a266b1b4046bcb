"""The order in which the engine, the options and the overrides have their say. The last to speak wins."""

from typing import NamedTuple

import numpy as np

from readability_loaders.extraction.judge.by_model import judge_by_model
from readability_loaders.extraction.judge.by_rules import judge_by_rules
from readability_loaders.extraction.judge.comments import find_comments
from readability_loaders.extraction.judge.deferred_rules import DeferredRules
from readability_loaders.extraction.judge.duplicates import find_responsive_copies
from readability_loaders.extraction.judge.linked_text import with_linked_text
from readability_loaders.extraction.judge.no_article import why_no_article
from readability_loaders.extraction.judge.overrides import Overrides
from readability_loaders.extraction.judge.policies import apply_policies
from readability_loaders.extraction.metadata import Metadata
from readability_loaders.extraction.page.arrays import Page
from readability_loaders.extraction.page.marks import Marks
from readability_loaders.options import Options
from readability_loaders.reasons import Code, Reason
from readability_loaders.roles import BOILERPLATE, COMMENT, CONTENT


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
        comments = find_comments(page) & ~marks.kept
        marks.decide(comments, Code.COMMENT, keep=True)
        marks.roles[comments] = COMMENT
    if options.site_profile:
        shares = options.site_profile.repeats(page, marks.kept)
        repeats = marks.kept & (shares > 0)
        marks.decide(repeats, Code.SITE_REPEAT, keep=False, share_of_pages=shares)
        marks.roles[repeats & (marks.roles == CONTENT)] = BOILERPLATE
    asked_for = overrides.choose_content(page, marks)
    _drop_what_is_not_text(page, metadata, options, marks)
    asked_for |= overrides.keep_and_drop(page, marks)
    marks.roles[asked_for & marks.kept & (marks.roles == BOILERPLATE)] = CONTENT

    no_article = None if (asked_for & marks.kept).any() else why_no_article(page, marks.kept, metadata.title)
    if no_article:
        marks.decide(marks.kept.copy(), Code(no_article), keep=False, **no_article.details)
        return Judgement(page, marks, no_article, 0.0)
    return Judgement(page, marks, None, _expected_f1(page, marks, metadata))


def _ask_engine(page: Page, metadata: Metadata, options: Options) -> Marks:
    rules = DeferredRules(page, metadata, options)
    engine = judge_by_model if options.engine == "learned" and page.texts else judge_by_rules
    return apply_policies(engine(rules, options), rules, options)


def _expected_f1(page: Page, marks: Marks, metadata: Metadata) -> float:
    """How well the kept text should match the true content, if the blocks' probabilities are right."""
    content = marks.confidences * page.lengths
    content[[*metadata.title_blocks, *metadata.byline_blocks]] = 0
    return float(2 * content[marks.kept].sum() / max(page.lengths[marks.kept].sum() + content.sum(), 1))


def _drop_what_is_not_text(page: Page, metadata: Metadata, options: Options, marks: Marks) -> None:
    for code, role, indexes in (
        (Code.BYLINE, BOILERPLATE, metadata.byline_blocks),
        (Code.HEADLINE, CONTENT, metadata.title_blocks),
    ):
        blocks = np.zeros_like(marks.kept)
        blocks[list(indexes)] = True
        marks.decide(blocks, code, keep=False)
        marks.roles[blocks] = role
    if not options.captions:
        captions = np.array([kind == "caption" for kind in page.kinds], dtype=bool)
        marks.decide(captions & marks.kept, Code.CAPTION, keep=False)
    marks.decide(find_responsive_copies(page, marks.kept), Code.DUPLICATE, keep=False)
