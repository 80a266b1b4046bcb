"""Warns of a setting that is valid but will do nothing where it was passed."""

import sys
import warnings
from collections.abc import Mapping
from itertools import takewhile
from traceback import walk_stack

from readability_loaders.chunking import ChunkSettings
from readability_loaders.loading.keywords import BudgetKeyword, JobKeywords, ModeKeyword
from readability_loaders.settings import settings_of

_FOR_CHUNKS = [each.name for each in settings_of(ChunkSettings) if each.name not in ("format", "tokenizer")]


def warn_of_unused(settings: Mapping[str, object], owner: object, keywords: type, loader: str) -> None:
    """`keywords` is the `TypedDict` of what `owner` uses, and `loader` names the class that uses the rest."""
    used = {*keywords.__annotations__, *ModeKeyword.__annotations__, *BudgetKeyword.__annotations__}
    for name, value in settings.items():
        if name in JobKeywords.__annotations__ and name not in used and value is not None:
            _warn(f"{name} has no effect on {type(owner).__name__}. Pass it to {loader}.")


def warn_of_unused_budget(settings: Mapping[str, object], mode: str) -> None:
    if mode != "chunks" and (unused := [name for name in _FOR_CHUNKS if settings.get(name)]):
        _warn(f"{unused[0]} has no effect with mode={mode!r}, which cuts nothing. Pass mode='chunks'.")


def _warn(message: str) -> None:
    """The warning points at the caller's own line, however deep the adapter is."""
    packages = (frame.f_globals.get("__package__") or "" for frame, _ in walk_stack(sys._getframe()))
    depth = len(list(takewhile(lambda name: name.partition(".")[0] == "readability_loaders", packages)))
    warnings.warn(message, stacklevel=depth + 1)
