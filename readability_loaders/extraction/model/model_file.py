"""A model's file: numpy arrays in a zip archive, never a pickle."""

import os
from collections.abc import Mapping
from dataclasses import fields
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from readability_loaders.errors import ReadabilityError
from readability_loaders.extraction.model import version_1
from readability_loaders.extraction.model.hashed_words import BUCKETS
from readability_loaders.extraction.model.lexicon import Lexicon
from readability_loaders.extraction.model.models import FEATURE_GROUPS, ContentModel, Model, RoleModel
from readability_loaders.extraction.model.name_groups import PAGE_TYPES
from readability_loaders.extraction.model.role_words import LEARNT_ROLES, RoleLexicon
from readability_loaders.extraction.model.table import unknown_feature
from readability_loaders.extraction.model.trees import Forest

FORMAT_VERSION = 3
"""Format 2 added the role model, and 3 the judge's weights. A new feature or signal needs no new version."""

SHIPPED = Path(__file__).with_name("weights.npz")

Arrays = Mapping[str, NDArray[Any]]
"""By path, such as `content.first_stage.leaves`."""

_WORD_TABLES: dict[str, tuple[type[np.generic], tuple[int, ...]]] = {
    "content.lexicon.content": (np.float32, ()),
    "content.lexicon.names": (np.float32, ()),
    "content.lexicon.rarity": (np.float32, ()),
    "content.lexicon.page_types": (np.int8, (len(PAGE_TYPES),)),
    "roles.lexicon.words": (np.int8, (len(LEARNT_ROLES),)),
    "roles.lexicon.names": (np.int8, (len(LEARNT_ROLES),)),
    "roles.lexicon.letters": (np.int8, ()),
    "roles.lexicon.targets": (np.int8, ()),
}
"""The type of each table by hashed word, and the shape of one word's entry."""


def model_at(path: str | os.PathLike[str] | None) -> Model:
    """The model in a file, read once for as long as the file is unchanged; by default, the shipped one."""
    if path is None:
        return _cached(SHIPPED, 0)
    try:
        return _cached(Path(path), os.stat(path).st_mtime_ns)
    except OSError as error:
        raise ReadabilityError(f"Cannot read the model {path}: {error.strerror}.") from None


def save_model(model: Model, path: str | os.PathLike[str]) -> None:
    arrays: dict[str, Any] = {"format_version": np.array(FORMAT_VERSION)}
    arrays |= _arrays_of("content", model.content) | _arrays_of("roles", model.roles)
    arrays |= {f"weights.{name}": np.array(float(weight)) for name, weight in model.weights.items()}
    with open(path, "wb") as file:
        np.savez_compressed(file, **arrays)


def _arrays_of(name: str, model: ContentModel | RoleModel) -> dict[str, NDArray[Any]]:
    records = {part.name: getattr(model, part.name) for part in fields(model)}
    return {
        f"{name}.{part}.{key.name}": getattr(record, key.name)
        for part, record in records.items()
        for key in fields(record)
    }


@lru_cache(maxsize=8)
def _cached(path: Path, _modified: int) -> Model:
    try:
        with open(path, "rb") as file, np.load(file, allow_pickle=False) as archive:
            arrays = dict(archive)
        version = int(arrays["format_version"].item())
        if version > FORMAT_VERSION:
            raise ReadabilityError(
                f"{path} has model format {version}, and this release reads up to {FORMAT_VERSION}."
                " Upgrade readability-loaders."
            )
        if version == 1:  # it has no role model, so it borrows the shipped one
            arrays = version_1.renamed(arrays) | _arrays_of("roles", model_at(None).roles)
        model = _model_of(arrays)
        for group in sorted(model.table.groups - FEATURE_GROUPS):
            raise unknown_feature(group)
    except ReadabilityError:
        raise
    except Exception as error:  # zipfile, zlib and numpy each have their own errors for a damaged file
        raise ReadabilityError(
            f"{path} is not a model that readability_loaders.training wrote, or it is damaged."
        ) from error
    return model


def _model_of(arrays: Arrays) -> Model:
    """Checks every array, since the compiled kernels trust their shapes and indexes."""
    lexicon, weights = Lexicon(**_part(arrays, "content.lexicon.")), _part(arrays, "weights.")
    for name, (dtype, entry) in _WORD_TABLES.items():
        _check(arrays[name], dtype, (BUCKETS, *entry))
    for weight in weights.values():
        _check(weight, np.float64, ())
    if lexicon.rarity.min() < 0:
        raise ValueError("A word's rarity is negative.")
    model = Model(
        ContentModel(
            lexicon,
            Forest(**_part(arrays, "content.first_stage.")),
            Forest(**_part(arrays, "content.second_stage.")),
        ),
        RoleModel(
            RoleLexicon(**_part(arrays, "roles.lexicon.")),
            Forest(**_part(arrays, "roles.promos.")),
            Forest(**_part(arrays, "roles.others.")),
        ),
        {name: float(weight) for name, weight in weights.items()},
    )
    if "promo_words" in model.table.groups:
        _check(lexicon.promo, np.float32, (BUCKETS,))
    return model


def _check(array: NDArray[Any], dtype: type[np.generic], shape: tuple[int, ...]) -> None:
    if array.dtype != dtype or array.shape != shape or not (np.abs(array, dtype=np.float32) < 1000).all():
        raise ValueError("An array has the wrong type or shape, or a value that no training gives.")


def _part(arrays: Arrays, prefix: str) -> dict[str, NDArray[Any]]:
    return {path.removeprefix(prefix): arrays[path] for path in arrays if path.startswith(prefix)}
