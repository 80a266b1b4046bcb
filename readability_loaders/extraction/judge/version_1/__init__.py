"""How the scores of a model file of format 1 become verdicts.

Such a file has no role model, and must judge as it always did. So nothing in this package changes, and
nothing else uses it.
"""

from readability_loaders.extraction.judge.version_1.verdicts import decide_as_version_1

__all__ = ["decide_as_version_1"]
