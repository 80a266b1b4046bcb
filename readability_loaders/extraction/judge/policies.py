"""Applies the `promos` and `siblings` options to an engine's verdicts."""

from typing import NamedTuple

from readability_loaders.extraction.judge.deferred_rules import DeferredRules
from readability_loaders.extraction.page.arrays import Mask
from readability_loaders.extraction.page.marks import SIBLING, Marks
from readability_loaders.options import Options
from readability_loaders.reasons import Code


class EngineVerdicts(NamedTuple):
    marks: Marks
    promos: Mask
    """A mask of the dropped promos in or next to the content. Those in a menu or a footer are not in it."""


def apply_policies(verdicts: EngineVerdicts, rules: DeferredRules, options: Options) -> Marks:
    marks, promos = verdicts
    if options.promos != "drop":
        marks.decide(promos, Code.PROMO_POLICY, keep=True, promos=options.promos)
        marks.flagged[promos] = options.promos == "flag"
    if (policy := options.siblings) != "auto":
        siblings = (marks.origins == SIBLING) & (rules.findings.marks.kept | marks.kept)
        if policy == "drop":
            marks.decide(siblings, Code.SIBLING_POLICY, keep=False, siblings=policy)
        else:
            marks.decide(siblings & (promos | ~marks.kept), Code.SIBLING_POLICY, keep=True, siblings=policy)
            marks.flagged[siblings] = policy == "flag"
    return marks
