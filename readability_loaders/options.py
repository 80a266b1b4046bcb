"""The options of an extraction, which are checked before any page is read."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Self, Unpack

from readability_loaders.checks import as_patterns, as_strings, check_name
from readability_loaders.errors import OptionError
from readability_loaders.extraction.page.selectors import compile_selector
from readability_loaders.extraction.parse import MAX_BYTES, MAX_ELEMENTS
from readability_loaders.extraction.readability.constants import RuleConstants
from readability_loaders.extraction.site_profile import SiteProfile
from readability_loaders.keywords import Engine, OptionKeywords, PromoPolicy, SiblingPolicy
from readability_loaders.settings import changed_settings, setting

__all__ = ["Engine", "ExtractKeywords", "Options", "PromoPolicy", "SiblingPolicy", "options_of"]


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


def _selector(name: str, value: object) -> str:
    return _selectors(name, [value])[0]


def _patterns(name: str, value: object) -> tuple[str, ...]:
    return as_patterns(name, _strings(name, value))


def _probability(name: str, value: object) -> float:
    if not (isinstance(value, float) and 0 < value < 1):
        raise OptionError(f"{name} must be a number between 0 and 1, not {value!r}.")
    return value


def _model_path(_name: str, value: object) -> str:
    if not (isinstance(value, str | os.PathLike) and os.path.isfile(value)):
        raise OptionError(f"model must be the path of a trained model file, not {value!r}.")
    return os.path.abspath(value)


def _site_profile(_name: str, value: object) -> SiteProfile:
    if isinstance(value, SiteProfile):
        return value
    if isinstance(value, Mapping):
        return SiteProfile.from_dict(value)
    if isinstance(value, str | os.PathLike):
        return SiteProfile.load(value)
    raise OptionError(f"site_profile must be a SiteProfile or the path of a saved one, not {value!r}.")


@dataclass(frozen=True, kw_only=True)
class Options(RuleConstants):
    """The options of an extraction: frozen, picklable and validated. docs/options.md describes each field."""

    engine: Engine = setting("learned", "What judges the blocks.")
    siblings: SiblingPolicy = setting("auto", "What becomes of blocks beside the article.")
    promos: PromoPolicy = setting("drop", "What becomes of promos in the content.")
    keep_threshold: float = setting(0.5, "Raise it for precision, lower it for recall.", clean=_probability)
    promo_threshold: float = setting(0.5, "The probability that makes a block a promo.", clean=_probability)
    model: str | os.PathLike[str] | None = setting(
        None, "A model that you trained.", clean=_model_path, metavar="FILE"
    )
    site_profile: SiteProfile | None = setting(
        None, "A saved site profile.", clean=_site_profile, metavar="FILE"
    )

    drop_selectors: Sequence[str] = setting((), "Drop what this matches.", clean=_selectors, metavar="CSS")
    keep_selectors: Sequence[str] = setting((), "Keep what this matches.", clean=_selectors, metavar="CSS")
    content_selector: str | None = setting(
        None, "The content is what this matches.", clean=_selector, metavar="CSS"
    )
    drop_patterns: Sequence[str] = setting((), "Drop blocks by their text.", clean=_patterns, metavar="REGEX")

    links: bool = setting(False, "Link targets in Markdown.")
    images: bool = setting(False, "Images in Markdown.")
    captions: bool = setting(True, "Figure captions.")
    comments: bool = setting(False, "Readers' comments.")

    max_bytes: int = setting(MAX_BYTES, "The largest page, after decompression.", least=1)
    max_elements: int = setting(MAX_ELEMENTS, "The most elements in a page.", least=1)

    if TYPE_CHECKING:  # the constructor takes more than the fields hold, such as the path of a profile

        def __init__(self, **options: Unpack[OptionKeywords]) -> None: ...

    def __new__(cls, **options: object) -> Self:
        for name in options:
            check_name(name, cls.__dataclass_fields__)
        return super().__new__(cls)

    def to_dict(self) -> dict[str, Any]:
        """The options that differ from their defaults, as JSON values that the constructor takes back."""
        return {each.name: _json_value(value) for each, value in changed_settings(self)}


class ExtractKeywords(OptionKeywords, total=False):
    """The fields of `Options` as keywords, or as one `options=`. A keyword overrides `options`."""

    options: Options | None


def options_of(keywords: Mapping[str, Any]) -> Options:
    """Builds the `Options` for a call's `ExtractKeywords`."""
    changes = dict(keywords)
    base = changes.pop("options", None)
    if not isinstance(base, Options | None):
        raise OptionError(
            f"options must be an Options, as in Options(links=True), not {type(base).__name__}."
        )
    return replace(base or _DEFAULTS, **changes) if changes else base or _DEFAULTS


def _json_value(value: object) -> object:
    if isinstance(value, SiteProfile):
        return value.to_dict()
    return list(value) if isinstance(value, tuple) else value


_DEFAULTS = Options()
