"""The numbers in Readability's algorithm. Each is an option; docs/rules.md describes the steps."""

import math
from dataclasses import dataclass, fields

from readability_loaders.errors import OptionError


@dataclass(frozen=True, kw_only=True)
class RuleConstants:
    """The defaults are those of Mozilla Readability 0.6.0. Lengths are in characters."""

    char_threshold: int = 500
    """A shorter result is tried again with fewer rules. It never rejects a page."""

    paragraph_min_length: int = 25
    """A shorter paragraph scores nothing, but is kept with its container."""
    paragraph_length_step: int = 100
    """A paragraph gets a point for each this many characters..."""
    paragraph_max_length_points: int = 3
    """...up to this many, so that one wall of text does not outscore an article."""
    paragraph_max_link_density: float = 0.25
    """Under this, a `div` around a single paragraph is that paragraph and not its container."""
    ancestor_levels: int = 5
    """How many ancestors share in a paragraph's score."""
    class_weight: float = 25.0
    """What a telling class, and again a telling id, adds or takes."""
    fragment_link_weight: float = 0.3
    """How much the text of a link to `#fragment` counts as link text."""

    top_candidates: int = 5
    """How many of the best containers are compared."""
    rival_score_ratio: float = 0.75
    """A container with this share of the best score is a rival."""
    min_rivals: int = 3
    """With this many rivals, the ancestor that they share with the best container wins."""
    parent_score_ratio: float = 1 / 3
    """The search for a better ancestor stops at one with less than this share of the winner's score."""

    sibling_min_score: float = 10.0
    """The least score with which a sibling passes the gate."""
    sibling_score_ratio: float = 0.2
    """The share of the winner's score with which a sibling passes the gate."""
    sibling_class_bonus: float = 0.2
    """The share of the winner's score that a sibling gets for having the same class."""
    sibling_min_length: int = 80
    """A longer sibling paragraph passes on its link density, a shorter one as a sentence without links."""
    sibling_max_link_density: float = 0.25
    """A long sibling paragraph passes under this."""

    share_max_length: int = 500
    """A longer element is not a share widget, whatever its class."""
    clutter_max_commas: int = 10
    """With this many commas an element is prose, and the other `clutter_` tests are not made."""
    clutter_min_length: int = 25
    """A shorter element with a link in it is clutter."""
    clutter_link_density: float = 0.2
    """Over this, an element is clutter..."""
    clutter_weighted_link_density: float = 0.5
    """...or over this, if its class or id speaks for it."""
    clutter_images_per_paragraph: float = 2.0
    """With more, an element outside a figure is a gallery."""
    clutter_paragraphs_per_input: int = 3
    """With fewer, an element is a form."""
    clutter_max_list_items: int = 100
    """How many more list items than paragraphs an element may have, unless it is a list."""
    clutter_embed_min_length: int = 75
    """A shorter element with an embed in it is only the embed's label."""
    clutter_dominant_share: float = 0.9
    """With this share of its text in lists, or in headings, an element counts as a list or a heading."""

    def __post_init__(self) -> None:
        for field in fields(RuleConstants):
            _check(field.name, getattr(self, field.name), whole=field.type is int)


# These divide or count from one.
_AT_LEAST_ONE = frozenset(
    {
        "paragraph_length_step",
        "ancestor_levels",
        "top_candidates",
        "min_rivals",
        "clutter_paragraphs_per_input",
    }
)
_SHARE_SUFFIXES = ("_density", "_ratio", "_share", "_bonus", "_link_weight")
# Far past any page, and far from overflowing a 64-bit product.
_LARGEST = 10**9


def _check(name: str, value: object, *, whole: bool) -> None:
    least = 1 if name in _AT_LEAST_ONE else 0
    most = 1 if name.endswith(_SHARE_SUFFIXES) else _LARGEST
    is_number = isinstance(value, int if whole else int | float) and not isinstance(value, bool)
    number = value if is_number and isinstance(value, int | float) else math.nan
    if not least <= number <= most:
        kind = "a whole number" if whole else "a number"
        raise OptionError(f"{name} must be {kind} from {least} to {most:,}, not {value!r}")
