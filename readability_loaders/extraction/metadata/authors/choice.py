"""Chooses the page's authors among the candidates, by learned weights.

A candidate's score is the sum of the weights of its features, and "nobody" scores 0.
`training/authors.py` fits the weights.
"""

import json
import math
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from readability_loaders.errors import ReadabilityError
from readability_loaders.extraction.metadata.authors.candidates import AuthorCandidate, find_candidates
from readability_loaders.extraction.metadata.authors.features import features_of, is_only_a_phrase
from readability_loaders.extraction.metadata.declared.jsonld import LinkedData
from readability_loaders.extraction.metadata.declared.tags import MetaTags
from readability_loaders.extraction.metadata.headline_area import HeadlineArea
from readability_loaders.extraction.metadata.titles.declared import DeclaredTitles

WEIGHTS_FILE = "weights.json"
_WEIGHTS_FORMAT = 1
_UNMARKED_SIGNS = ("bare", "signature", "site_owner")


class Authors(NamedTuple):
    """The chosen names, and their label for `metadata_sources`."""

    names: list[str]
    source: str
    is_sure: bool
    """False if the names are a guess. Their line then stays in the text."""


def find_authors(
    data: LinkedData, tags: MetaTags, area: HeadlineArea, titles: DeclaredTitles
) -> Authors | None:
    candidates = find_candidates(data, tags, area, titles)
    if not candidates:
        return None
    if len(candidates) == 1 and candidates[0].is_stated:
        best: int | None = 0
    else:
        best = choose(candidates, features_of(candidates, area), _weights())
    if best is None:
        return None
    chosen = candidates[best]
    return Authors(chosen.names, chosen.clearest.source, _is_sure(chosen, candidates, area))


def _is_sure(chosen: AuthorCandidate, candidates: list[AuthorCandidate], area: HeadlineArea) -> bool:
    """Whether markup or a label credits the name, or it stands by the date and has no stated rival."""
    if chosen.is_stated or any(each.sign not in _UNMARKED_SIGNS for each in chosen.mentions):
        return True
    has_rival = any(each.is_stated and not each.is_site for each in candidates)
    blocks = (each.block for each in chosen.mentions if each.block is not None)
    return not has_rival and any(map(area.is_beside_date, blocks))


def choose(
    candidates: list[AuthorCandidate], features: list[list[str]], weights: Mapping[str, float]
) -> int | None:
    """The index of the best candidate. "Nobody" can win only if the page states no author outright."""
    if not candidates:
        return None
    scores = [
        -math.inf if is_only_a_phrase(names) else sum(weights.get(name, 0.0) for name in names)
        for names in features
    ]
    best = max(scores)
    return scores.index(best) if best > 0 or any(each.is_stated for each in candidates) else None


def dump_weights(weights: Mapping[str, float]) -> str:
    """The text of a weights file."""
    return json.dumps({"format": _WEIGHTS_FORMAT, "weights": weights}, indent=1, sort_keys=True) + "\n"


def load_weights(text: str) -> dict[str, float]:
    """The weight of each feature, from the text of a weights file."""
    stored = json.loads(text)
    if stored.get("format") != _WEIGHTS_FORMAT:
        raise ReadabilityError(
            f"The author weights have format {stored.get('format')}, not {_WEIGHTS_FORMAT}."
        )
    return dict(stored["weights"])


@cache
def _weights() -> dict[str, float]:
    return load_weights(files(__package__).joinpath(WEIGHTS_FILE).read_text(encoding="utf-8"))
