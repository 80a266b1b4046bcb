"""Mozilla Readability's algorithm, as marks on a page that is never changed."""

from readability_loaders.rules.algorithm import Findings, apply_rules
from readability_loaders.rules.constants import RuleConstants
from readability_loaders.rules.promos import structural_promos

__all__ = ["Findings", "RuleConstants", "apply_rules", "structural_promos"]
