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
from readability_loaders.extraction.model.lexicon import Lexicon
from readability_loaders.extraction.model.models import FEATURE_GROUPS, ContentModel, Model, RoleModel
from readability_loaders.extraction.model.role_words import RoleLexicon
from readability_loaders.extraction.model.table import unknown_feature
from readability_loaders.extraction.model.trees import Forest

FORMAT_VERSION = 2
"""The trees name their features, so a new feature needs no new version."""

SHIPPED = Path(__file__).with_name("weights.npz")

Arrays = Mapping[str, NDArray[Any]]
"""By path, such as `content.first_stage.leaves`."""


def model_at(path: str | os.PathLike[str] | None) -> Model:
    """The model in a file, read once for as long as the file is unchanged; by default, the shipped one."""
    if path is None:
        return _cached(SHIPPED, 0)
    try:
        return _cached(Path(path), os.stat(path).st_mtime_ns)
    except OSError as error:
        raise ReadabilityError(f"Cannot read the model {path}: {error.strerror}.") from None


def save_model(content: ContentModel, roles: RoleModel, path: str | os.PathLike[str]) -> None:
    arrays: dict[str, Any] = {"format_version": np.array(FORMAT_VERSION)}
    for name, model in (("content", content), ("roles", roles)):
        for part in fields(model):
            record = getattr(model, part.name)
            arrays |= {f"{name}.{part.name}.{key.name}": getattr(record, key.name) for key in fields(record)}
    with open(path, "wb") as file:
        np.savez_compressed(file, **arrays)


@lru_cache(maxsize=8)
def _cached(path: Path, _modified: int) -> Model:
    try:
        with open(path, "rb") as file, np.load(file, allow_pickle=False) as arrays:
            version = int(arrays["format_version"])
            if version not in _READERS:
                raise ReadabilityError(
                    f"{path} has model format {version}, and this release reads up to {FORMAT_VERSION}."
                    " Upgrade readability-loaders."
                )
            model = _READERS[version](arrays)
        for group in sorted(model.table.groups - FEATURE_GROUPS):
            raise unknown_feature(group)
    except ReadabilityError:
        raise
    except Exception as error:  # zipfile, zlib and numpy each have their own errors for a damaged file
        raise ReadabilityError(
            f"{path} is not a model that readability_loaders.training wrote, or it is damaged."
        ) from error
    return model


def _read_version_2(arrays: Arrays) -> Model:
    return Model(
        ContentModel(
            Lexicon(**_part(arrays, "content.lexicon.")),
            Forest(**_part(arrays, "content.first_stage.")),
            Forest(**_part(arrays, "content.second_stage.")),
        ),
        RoleModel(
            RoleLexicon(**_part(arrays, "roles.lexicon.")),
            Forest(**_part(arrays, "roles.promos.")),
            Forest(**_part(arrays, "roles.others.")),
        ),
    )


def _read_version_1(arrays: Arrays) -> Model:
    names, lexicon = np.array(version_1.feature_names()), _part(arrays, "lexicon.")
    lexicon["promo"] = lexicon.pop("pitch")
    stages = (Forest(**_part(arrays, stage), names=names) for stage in ("first_look.", "second_look."))
    return Model(ContentModel(Lexicon(**lexicon), *stages), None)


def _part(arrays: Arrays, prefix: str) -> dict[str, NDArray[Any]]:
    return {path.removeprefix(prefix): arrays[path] for path in arrays if path.startswith(prefix)}


_READERS = {1: _read_version_1, 2: _read_version_2}
