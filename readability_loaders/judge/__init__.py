"""Gives every block its verdict."""

from readability_loaders.judge.overrides import Overrides
from readability_loaders.judge.verdicts import Judgement, judge

__all__ = ["Judgement", "Overrides", "judge"]
