"""Everything that a caller can say about an extraction, checked before any page is read."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace
from typing import TYPE_CHECKING, Any, Self, Unpack

from readability_loaders.checks import (
    as_strings,
    check_choice,
    check_count,
    check_flag,
    check_name,
    check_patterns,
)
from readability_loaders.errors import OptionError
from readability_loaders.extraction.page.selectors import compile_selector
from readability_loaders.extraction.parse import MAX_BYTES, MAX_ELEMENTS
from readability_loaders.extraction.readability.constants import RuleConstants
from readability_loaders.extraction.site_profile import SiteProfile
from readability_loaders.keywords import Engine, OptionKeywords, PromoPolicy, SiblingPolicy

__all__ = ["Engine", "ExtractKeywords", "Options", "PromoPolicy", "SiblingPolicy", "options_of"]


@dataclass(frozen=True, kw_only=True)
class Options(RuleConstants):
    """Frozen, picklable and validated. docs/options.md describes each field."""

    engine: Engine = "learned"
    siblings: SiblingPolicy = "auto"
    promos: PromoPolicy = "drop"
    keep_threshold: float = 0.5
    promo_threshold: float = 0.5
    model: str | os.PathLike[str] | None = None
    site_profile: SiteProfile | None = None
    """Also accepted: the path of a saved profile, or its `to_dict()`."""

    drop_selectors: Sequence[str] = ()
    keep_selectors: Sequence[str] = ()
    content_selector: str | None = None
    drop_patterns: Sequence[str] = ()

    links: bool = False
    images: bool = False
    captions: bool = True
    comments: bool = False

    max_bytes: int = MAX_BYTES
    max_elements: int = MAX_ELEMENTS

    if TYPE_CHECKING:  # the constructor takes more than the fields hold, such as the path of a profile

        def __init__(self, **options: Unpack[OptionKeywords]) -> None: ...

    def __new__(cls, **options: object) -> Self:
        for name in options:
            check_name(name, OptionKeywords.__annotations__)
        return super().__new__(cls)

    def __post_init__(self) -> None:
        super().__post_init__()
        self._check_values()
        normal = {
            "drop_selectors": _selectors("drop_selectors", self.drop_selectors),
            "keep_selectors": _selectors("keep_selectors", self.keep_selectors),
            "drop_patterns": _patterns(self.drop_patterns),
            "model": _model_path(self.model),
            "site_profile": _site_profile(self.site_profile),
        }
        for name, value in normal.items():
            object.__setattr__(self, name, value)

    def to_dict(self) -> dict[str, Any]:
        """The options that differ from their defaults, as JSON values that the constructor takes back."""
        return {
            field.name: _json_value(value)
            for field in fields(self)
            if (value := getattr(self, field.name)) != field.default
        }

    def _check_values(self) -> None:
        for name, kind in (("engine", Engine), ("siblings", SiblingPolicy), ("promos", PromoPolicy)):
            check_choice(name, getattr(self, name), kind)
        for name in ("links", "images", "captions", "comments"):
            check_flag(name, getattr(self, name))
        for name in ("max_bytes", "max_elements"):
            check_count(name, getattr(self, name), 1)
        for name in ("keep_threshold", "promo_threshold"):
            if not (isinstance(value := getattr(self, name), float) and 0 < value < 1):
                raise OptionError(f"{name} must be a number between 0 and 1, not {value!r}.")
        if self.content_selector is not None:
            _selectors("content_selector", [self.content_selector])


class ExtractKeywords(OptionKeywords, total=False):
    """The fields of `Options`, one by one or as a whole. One that is passed by itself wins."""

    options: Options | None


def options_of(keywords: Mapping[str, Any]) -> Options:
    """The record for a call's `ExtractKeywords`."""
    changes = dict(keywords)
    base = changes.pop("options", None)
    if not isinstance(base, Options | None):
        raise OptionError(
            f"options must be an Options, as in Options(links=True), not {type(base).__name__}."
        )
    return replace(base or _DEFAULTS, **changes) if changes else base or _DEFAULTS


def _strings(name: str, value: object) -> tuple[str, ...]:
    strings = as_strings(name, value)
    if not all(strings):
        raise OptionError(f"{name} takes text that is not empty, not {value!r}.")
    return strings


def _selectors(name: str, value: object) -> tuple[str, ...]:
    selectors = _strings(name, value)
    for selector in selectors:
        try:
            compile_selector(selector)
        except ValueError as error:
            raise OptionError(f"{name}: {error}") from None
    return selectors


def _patterns(value: object) -> tuple[str, ...]:
    patterns = _strings("drop_patterns", value)
    check_patterns("drop_patterns", patterns)
    return patterns


def _model_path(value: object) -> str | None:
    if value is None:
        return None
    if not (isinstance(value, str | os.PathLike) and os.path.isfile(value)):
        raise OptionError(f"model must be the path of a trained model file, not {value!r}.")
    return os.path.abspath(value)


def _site_profile(value: object) -> SiteProfile | None:
    if value is None or isinstance(value, SiteProfile):
        return value
    if isinstance(value, Mapping):
        return SiteProfile.from_dict(value)
    if isinstance(value, str | os.PathLike):
        return SiteProfile.load(value)
    raise OptionError(f"site_profile must be a SiteProfile or the path of a saved one, not {value!r}.")


def _json_value(value: object) -> object:
    if isinstance(value, SiteProfile):
        return value.to_dict()
    return list(value) if isinstance(value, tuple) else value


_DEFAULTS = Options()
