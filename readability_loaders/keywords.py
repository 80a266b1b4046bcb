"""The keyword arguments of an extraction, as types that editors and type checkers read.

These say what a caller may pass. `Options` has the same names, with the defaults and the validation.
`loading/keywords.py` adds the keywords of the LangChain and LlamaIndex classes.
"""

import os
from collections.abc import Iterable, Mapping
from typing import Any, Literal, TypedDict

from readability_loaders.extraction.site_profile import SiteProfile

Engine = Literal["learned", "readability"]
SiblingPolicy = Literal["auto", "flag", "drop", "keep"]
PromoPolicy = Literal["drop", "flag", "keep"]
FilePath = str | os.PathLike[str]


class RuleKeywords(TypedDict, total=False):
    """The numbers in Readability's algorithm."""

    char_threshold: int
    paragraph_min_length: int
    paragraph_length_step: int
    paragraph_max_length_points: int
    paragraph_max_link_density: float
    ancestor_levels: int
    class_weight: float
    fragment_link_weight: float
    top_candidates: int
    rival_score_ratio: float
    min_rivals: int
    parent_score_ratio: float
    sibling_min_score: float
    sibling_score_ratio: float
    sibling_class_bonus: float
    sibling_min_length: int
    sibling_max_link_density: float
    share_max_length: int
    clutter_max_commas: int
    clutter_min_length: int
    clutter_link_density: float
    clutter_weighted_link_density: float
    clutter_images_per_paragraph: float
    clutter_paragraphs_per_input: int
    clutter_max_list_items: int
    clutter_embed_min_length: int
    clutter_dominant_share: float


class OptionKeywords(RuleKeywords, total=False):
    """The fields of `Options`."""

    engine: Engine
    siblings: SiblingPolicy
    promos: PromoPolicy
    keep_threshold: float
    promo_threshold: float
    model: FilePath | None
    site_profile: SiteProfile | FilePath | Mapping[str, Any] | None
    drop_selectors: Iterable[str]
    keep_selectors: Iterable[str]
    content_selector: str | None
    drop_patterns: Iterable[str]
    links: bool
    images: bool
    captions: bool
    comments: bool
    max_bytes: int
    max_elements: int
