"""Gives every block its verdict, role and reason.

`verdicts.judge` has the order: an engine (`by_model` or `by_rules`), the `policies`, the other options, the
caller's `overrides`, and last the check for a page with `no_article`.
"""

from readability_loaders.extraction.judge.overrides import Overrides
from readability_loaders.extraction.judge.verdicts import Judgement, judge

__all__ = ["Judgement", "Overrides", "judge"]
