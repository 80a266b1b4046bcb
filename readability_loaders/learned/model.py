"""A trained model, and its file: numpy arrays in a zip archive, never a pickle."""

import os
from dataclasses import dataclass, fields
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from readability_loaders.errors import ReadabilityError
from readability_loaders.learned.columns import stack
from readability_loaders.learned.context import context_features
from readability_loaders.learned.lexicon import Lexicon
from readability_loaders.learned.reading import Reading
from readability_loaders.learned.trees import Forest, Matrix
from readability_loaders.learned.vocabulary import PAGE_TYPES
from readability_loaders.page.model import Floats

FORMAT_VERSION = 1
"""Fixes the features and their order as well as the file. A release that changes them must keep these too."""

SHIPPED = Path(__file__).with_name("weights.npz")
_SETTLED = 0.02
"""A block under this probability, as most menu links are, is not worth a second look."""


class Scores(NamedTuple):
    """Columns by block."""

    chances: Floats
    """The probability of being content."""
    pitch: Floats
    """The probability, by its words alone, that it pitches something."""
    cohesion: Floats
    """The share of its rarer words that the rest of the article has too."""
    forum_odds: float
    """Of the page: the log odds that it is a forum thread, less those of its likeliest type."""


@dataclass(frozen=True)
class Model:
    lexicon: Lexicon
    first_look: Forest
    second_look: Forest

    def score(self, reading: Reading, page_matrix: Matrix) -> Scores:
        lexical = self.lexicon.features(reading)
        matrices = [page_matrix, stack(lexical)]
        chances = probability(self.first_look.log_odds(*matrices))
        context = context_features(reading, self.lexicon, chances)
        matrices.append(stack(context))
        in_doubt = np.flatnonzero(chances > _SETTLED)
        if len(in_doubt):
            chances[in_doubt] = probability(self.second_look.log_odds(*matrices, blocks=in_doubt))
        forum_odds = float(lexical["page_type"][PAGE_TYPES.index("forum"), 0])
        return Scores(chances, probability(lexical["pitch_odds"]), context["cohesion"][0], forum_odds)

    def save(self, path: str | os.PathLike[str]) -> None:
        arrays: dict[str, Any] = {"format_version": np.array(FORMAT_VERSION)}
        for part in fields(self):
            record = getattr(self, part.name)
            arrays |= {f"{part.name}.{field.name}": getattr(record, field.name) for field in fields(record)}
        with open(path, "wb") as file:
            np.savez_compressed(file, **arrays)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        try:
            with np.load(path, allow_pickle=False) as arrays:
                version = int(arrays["format_version"])
                if version != FORMAT_VERSION:
                    raise ReadabilityError(
                        f"{path} has model format {version}, and this release reads {FORMAT_VERSION}."
                        " Upgrade readability-loaders."
                    )
                return cls(
                    Lexicon(**_part(arrays, "lexicon", Lexicon)),
                    Forest(**_part(arrays, "first_look", Forest)),
                    Forest(**_part(arrays, "second_look", Forest)),
                )
        except ReadabilityError:
            raise
        except Exception as error:  # zipfile, zlib and numpy each have errors of their own for damage
            raise ReadabilityError(
                f"{path} is damaged, or is not a model that readability_loaders.training wrote."
            ) from error


def model_at(path: str | os.PathLike[str] | None) -> Model:
    """The model in a file, read once for as long as the file is unchanged; by default, the shipped one."""
    if path is None:
        return _load(SHIPPED, 0)
    try:
        return _load(Path(path), os.stat(path).st_mtime_ns)
    except OSError as error:
        raise ReadabilityError(f"Cannot read the model {path}: {error.strerror}.") from None


def probability(log_odds: Floats) -> Floats:
    # Rounded, so that the last bit of one machine's `exp` cannot tip a test in the second look.
    chances: Floats = np.round(1 / (1 + np.exp(-np.clip(log_odds, -30, 30))), 6)
    return chances


@lru_cache(maxsize=8)
def _load(path: Path, _modified: int) -> Model:
    return Model.load(path)


def _part(arrays: Any, name: str, record: type[Lexicon | Forest]) -> dict[str, NDArray[Any]]:
    return {field.name: arrays[f"{name}.{field.name}"] for field in fields(record)}
