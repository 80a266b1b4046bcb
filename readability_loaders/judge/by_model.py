"""The learned engine: the models' probabilities turned into verdicts that a person can follow."""

from dataclasses import replace

import numpy as np

from readability_loaders.judge.comments import under_article
from readability_loaders.judge.footnotes import notes_of
from readability_loaders.judge.later_articles import in_later_articles
from readability_loaders.judge.promos import decide_roles, explain_promos
from readability_loaders.judge.regions import decide_headings, decide_regions, page_threshold
from readability_loaders.judge.surroundings import explain_dropped
from readability_loaders.judge.threads import find_thread
from readability_loaders.judge.version_1 import decide_as_version_1
from readability_loaders.learned.evidence import Evidence
from readability_loaders.learned.features import PageInputs
from readability_loaders.learned.model_file import model_at
from readability_loaders.learned.models import Model, RoleScores, Scores
from readability_loaders.metadata import Metadata
from readability_loaders.options import Options
from readability_loaders.page.marks import Marks, Reasons
from readability_loaders.page.model import Page
from readability_loaders.reasons import Code
from readability_loaders.roles import COMMENT, CONTENT
from readability_loaders.rules import Findings


def judge_by_model(page: Page, metadata: Metadata, findings: Findings, options: Options) -> Marks:
    inputs = PageInputs(page, metadata, Evidence.of(page, metadata), lambda: findings)
    model = model_at(options.model)
    return marks_from(inputs, model, model.score(inputs), options)


def marks_from(inputs: PageInputs, model: Model, scores: Scores, options: Options) -> Marks:
    page, probabilities = inputs.page, scores.probabilities
    is_text = np.ones(len(probabilities), dtype=bool)
    is_text[[*inputs.metadata.title_blocks, *inputs.metadata.byline_blocks]] = False
    threshold = page_threshold(probabilities[is_text], page.lengths[is_text], options.keep_threshold)
    marks = replace(
        inputs.findings().marks,
        kept=(probabilities >= threshold) & is_text,
        flagged=np.zeros_like(is_text),
        confidences=probabilities,
        reasons=Reasons(len(probabilities), Code.CONTENT, probability=probabilities, length=page.lengths),
        roles=np.full(len(probabilities), CONTENT),
    )
    if scores.roles is None:
        decide_as_version_1(inputs, model.content.lexicon, scores, marks, threshold)
    else:
        _decide(inputs, scores, scores.roles, marks, threshold, options.promo_threshold)
    return marks


def _decide(
    inputs: PageInputs,
    scores: Scores,
    roles: RoleScores,
    marks: Marks,
    threshold: float,
    promo_threshold: float,
) -> None:
    """From the large to the small: where the content is, what its blocks are for, and what heads them."""
    page, evidence = inputs.page, inputs.evidence
    explain_dropped(inputs, marks)
    decide_regions(inputs, scores, roles, marks, threshold)
    is_post = np.zeros_like(marks.kept)
    if thread := find_thread(inputs, scores):
        is_post = thread.posts | thread.signatures
        marks.decide(is_post & ~marks.kept, Code.THREAD, keep=True, probability=scores.probabilities)
    else:
        marks.decide(marks.kept & in_later_articles(inputs, marks.kept), Code.OTHER_ARTICLE, keep=False)
    comments = under_article(evidence, marks.kept, scores.forum_odds)
    marks.decide(comments & marks.kept, Code.COMMENT, keep=False)
    notes = notes_of(page, marks.kept)
    marks.decide(notes & ~marks.kept, Code.FOOTNOTE, keep=True, probability=scores.probabilities)
    decide_roles(inputs, roles, marks, promo_threshold, exempt=is_post | notes | comments)
    decide_headings(inputs, marks, threshold)
    marks.roles[comments] = COMMENT
    explain_promos(inputs, scores, roles, marks)
