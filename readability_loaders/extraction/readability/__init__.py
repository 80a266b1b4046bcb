"""Mozilla Readability's algorithm, as marks on a page that is never changed."""

from readability_loaders.extraction.readability.algorithm import Findings, apply_rules
from readability_loaders.extraction.readability.constants import RuleConstants
from readability_loaders.extraction.readability.promos import structural_promos

__all__ = ["Findings", "RuleConstants", "apply_rules", "structural_promos"]
