"""The learned engine: the models' scores become signals, their weighted sum a margin, and that a verdict."""

from collections.abc import Mapping
from functools import reduce

import numpy as np

from readability_loaders.extraction.judge.decoding import decode
from readability_loaders.extraction.judge.deferred_rules import DeferredRules
from readability_loaders.extraction.judge.naming import give_reasons, give_roles
from readability_loaders.extraction.judge.policies import EngineVerdicts
from readability_loaders.extraction.judge.signals import SIGNALS, columns_of
from readability_loaders.extraction.judge.signals.scored_page import ScoredPage
from readability_loaders.extraction.judge.ties import ties_of
from readability_loaders.extraction.model.evidence import Evidence
from readability_loaders.extraction.model.features import PageInputs
from readability_loaders.extraction.model.model_file import model_at
from readability_loaders.extraction.page.arrays import Floats
from readability_loaders.extraction.page.marks import Marks, Placement, Reasons
from readability_loaders.options import Options
from readability_loaders.reasons import Code
from readability_loaders.roles import CONTENT

_CLEARLY_NOT = -2.0
"""A margin under which a block goes even if it is all that the page has."""


def judge_by_model(rules: DeferredRules, options: Options) -> EngineVerdicts:
    page, metadata = rules.page, rules.metadata
    inputs = PageInputs(page, metadata, Evidence.of(page, metadata), lambda: rules.findings)
    model = model_at(options.model)
    scored = ScoredPage(inputs, model.score(inputs), options.keep_threshold, options.promo_threshold)
    return verdicts_from(scored, model.weights, rules)


def verdicts_from(page: ScoredPage, weights: Mapping[str, float], placement: Placement) -> EngineVerdicts:
    pulls: dict[Code, Floats] = {}
    for name, column in columns_of(page):
        signal = SIGNALS[name]
        pulls[signal.code] = weights.get(name, signal.weight) * column + pulls.get(signal.code, 0.0)
    margins, probabilities = reduce(np.add, pulls.values()), page.scores.probabilities
    kept = decode(margins, ties_of(page)) & page.inputs.is_text
    if not kept.any():  # a slight doubt, or a tie, must not take a page's only text
        kept = page.likely & (margins > _CLEARLY_NOT)
    marks = Marks(
        placement=placement,
        kept=kept,
        flagged=np.zeros_like(kept),
        confidences=probabilities,
        reasons=Reasons(len(kept), Code.CONTENT, probability=probabilities, length=page.inputs.page.lengths),
        roles=np.full(len(kept), CONTENT),
    )
    return EngineVerdicts(marks, give_roles(page, marks, give_reasons(page, marks, pulls, margins)))
