"""The learned engine: the models' probabilities turned into verdicts that a person can follow."""

import numpy as np

from readability_loaders.extraction.judge.comments import under_article
from readability_loaders.extraction.judge.decoding import following
from readability_loaders.extraction.judge.deferred_rules import DeferredRules
from readability_loaders.extraction.judge.footnotes import notes_of
from readability_loaders.extraction.judge.headings import decide_headings
from readability_loaders.extraction.judge.later_articles import in_later_articles
from readability_loaders.extraction.judge.policies import EngineVerdicts
from readability_loaders.extraction.judge.promos import decide_roles
from readability_loaders.extraction.judge.regions import decide_regions, page_threshold
from readability_loaders.extraction.judge.signs import author_boxes, embedded_posts
from readability_loaders.extraction.judge.threads import find_thread
from readability_loaders.extraction.judge.version_1 import decide_as_version_1
from readability_loaders.extraction.model.evidence import Evidence
from readability_loaders.extraction.model.features import PageInputs
from readability_loaders.extraction.model.model_file import model_at
from readability_loaders.extraction.model.models import Model, RoleScores, Scores
from readability_loaders.extraction.page.arrays import Mask
from readability_loaders.extraction.page.marks import Marks, Placement, Reasons
from readability_loaders.options import Options
from readability_loaders.reasons import Code
from readability_loaders.roles import BIO, BOILERPLATE, COMMENT, CONTENT, TEASER


def judge_by_model(rules: DeferredRules, options: Options) -> EngineVerdicts:
    page, metadata = rules.page, rules.metadata
    inputs = PageInputs(page, metadata, Evidence.of(page, metadata), lambda: rules.findings)
    model = model_at(options.model)
    return verdicts_from(inputs, rules, model, model.score(inputs), options)


def verdicts_from(
    inputs: PageInputs, placement: Placement, model: Model, scores: Scores, options: Options
) -> EngineVerdicts:
    page, probabilities, is_text = inputs.page, scores.probabilities, inputs.is_text
    threshold = page_threshold(probabilities[is_text], page.lengths[is_text], options.keep_threshold)
    marks = Marks(
        placement=placement,
        kept=(probabilities >= threshold) & is_text,
        flagged=np.zeros_like(is_text),
        confidences=probabilities,
        reasons=Reasons(len(probabilities), Code.CONTENT, probability=probabilities, length=page.lengths),
        roles=np.full(len(probabilities), CONTENT),
    )
    if scores.roles is None:
        promos = decide_as_version_1(inputs, model.content.lexicon, scores, marks, threshold)
    else:
        promos = _decide(inputs, scores, scores.roles, marks, threshold, options.promo_threshold)
    marks.roles[marks.kept] = CONTENT
    marks.roles[~marks.kept & (marks.roles == CONTENT)] = BOILERPLATE
    return EngineVerdicts(marks, promos)


def _decide(
    inputs: PageInputs,
    scores: Scores,
    roles: RoleScores,
    marks: Marks,
    threshold: float,
    promo_threshold: float,
) -> Mask:
    """From the large to the small: where the content is, what its blocks are for, and what heads them."""
    page, evidence = inputs.page, inputs.evidence
    thread = find_thread(inputs, scores, roles, marks.kept)
    in_run = decide_regions(inputs, scores, roles, marks, threshold, is_thread=thread is not None)
    if thread:
        is_post = thread.posts | thread.signatures
    else:
        is_post = embedded_posts(inputs, in_run)
        later = marks.kept & in_later_articles(inputs, marks.kept)
        marks.decide(later, Code.OTHER_ARTICLE, keep=False)
        marks.roles[later] = TEASER
        bios = author_boxes(inputs, marks.kept)
        marks.decide(bios & marks.kept, Code.WORDING, keep=False)
        marks.roles[bios] = BIO
    marks.decide(is_post & ~marks.kept, Code.THREAD, keep=True, probability=scores.probabilities)
    comments = under_article(evidence, marks.kept, scores.forum_odds)
    marks.decide(comments & marks.kept, Code.COMMENT, keep=False)
    marks.roles[comments] = COMMENT
    notes = notes_of(page, marks.kept)
    marks.decide(notes & ~marks.kept, Code.FOOTNOTE, keep=True, probability=scores.probabilities)
    promos = decide_roles(inputs, scores, roles, marks, promo_threshold, exempt=is_post | notes | comments)

    headings = marks.kept & evidence.is_heading
    decide_headings(inputs, marks, threshold, roles.promo)
    over_promos = headings & ~marks.kept & following(promos)
    marks.roles[over_promos] = following(marks.roles)[over_promos]
    return (promos | over_promos) & ~marks.kept
