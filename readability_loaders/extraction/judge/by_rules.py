"""The judge for `engine="readability"`: Readability's verdicts, less the siblings that look like promos."""

import numpy as np

from readability_loaders.extraction.judge.deferred_rules import DeferredRules
from readability_loaders.extraction.judge.page_parts import roles_by_surroundings
from readability_loaders.extraction.judge.policies import EngineVerdicts
from readability_loaders.extraction.model.evidence import Evidence
from readability_loaders.extraction.model.features import PageInputs
from readability_loaders.extraction.page.marks import OUTSIDE
from readability_loaders.extraction.readability import structural_promos
from readability_loaders.options import Options
from readability_loaders.reasons import Code
from readability_loaders.roles import SUBSCRIBE, TEASER, is_promo


def judge_by_rules(rules: DeferredRules, options: Options) -> EngineVerdicts:
    """The rules do not read wording, so a dropped block's role comes from the tags and classes around it.

    Failing that, a promo beside the article is a teaser if it has a link, and otherwise a call to subscribe.
    """
    page, metadata, findings = rules.page, rules.metadata, rules.findings
    marks = findings.marks
    if not page.texts:
        return EngineVerdicts(marks, marks.kept.copy())
    siblings = structural_promos(page, findings, metadata.headline_blocks) & marks.kept
    if options.siblings == "auto":
        numbers = {"length": page.lengths, "link_density": page.link_densities}
        marks.decide(siblings, Code.SIBLING_PROMO, keep=False, **numbers)

    inputs = PageInputs(page, metadata, Evidence.of(page, metadata), lambda: findings)
    not_content = siblings | ~marks.kept
    marks.roles[not_content] = roles_by_surroundings(inputs)[not_content]
    unnamed = siblings & ~is_promo(marks.roles)
    marks.roles[unnamed] = np.where(page.link_densities > 0, TEASER, SUBSCRIBE)[unnamed]
    in_content = (marks.origins != OUTSIDE) & inputs.is_text
    return EngineVerdicts(marks, is_promo(marks.roles) & in_content & ~marks.kept)
