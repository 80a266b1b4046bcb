"""The numbers in Readability's algorithm. Each is an option; docs/rules.md describes the steps."""

from dataclasses import dataclass

from readability_loaders.settings import Settings, setting

# Larger than any page needs, and too small to overflow a 64-bit product.
_LARGEST = 10**9


@dataclass(frozen=True, kw_only=True)
class RuleConstants(Settings):
    """The defaults are those of Mozilla Readability 0.6.0. Lengths are in characters."""

    char_threshold: int = setting(500, most=_LARGEST)
    """A shorter result is tried again with fewer rules. No page is rejected for being short."""

    paragraph_min_length: int = setting(25, most=_LARGEST)
    """A shorter paragraph scores nothing, but is kept with its container."""
    paragraph_length_step: int = setting(100, least=1, most=_LARGEST)
    """A paragraph gets one point for every so many characters."""
    paragraph_max_length_points: int = setting(3, most=_LARGEST)
    """The most points for length, so that one very long paragraph does not outscore an article."""
    paragraph_max_link_density: float = setting(0.25, most=1)
    """With a lower link density, a `div` around one paragraph counts as that paragraph."""
    ancestor_levels: int = setting(5, least=1, most=_LARGEST)
    """How many ancestors share in a paragraph's score."""
    class_weight: float = setting(25.0, most=_LARGEST)
    """Points added for a class such as "article", or taken for one such as "sidebar". An id counts too."""
    fragment_link_weight: float = setting(0.3, most=1)
    """How much the text of a link to `#fragment` counts as link text."""

    top_candidates: int = setting(5, least=1, most=_LARGEST)
    """How many of the best containers are compared."""
    rival_score_ratio: float = setting(0.75, most=1)
    """A container with this share of the best score is a rival."""
    min_rivals: int = setting(3, least=1, most=_LARGEST)
    """With this many rivals, the ancestor that they share with the best container wins."""
    parent_score_ratio: float = setting(1 / 3, most=1)
    """The search for a better ancestor stops at one with less than this share of the winner's score."""

    sibling_min_score: float = setting(10.0, most=_LARGEST)
    """The least score with which a sibling passes the gate."""
    sibling_score_ratio: float = setting(0.2, most=1)
    """The share of the winner's score with which a sibling passes the gate."""
    sibling_class_bonus: float = setting(0.2, most=1)
    """The share of the winner's score that a sibling gets for having the same class."""
    sibling_min_length: int = setting(80, most=_LARGEST)
    """A longer sibling paragraph passes on its link density, a shorter one as a sentence without links."""
    sibling_max_link_density: float = setting(0.25, most=1)
    """A long sibling paragraph passes the gate if its link density is lower than this."""

    share_max_length: int = setting(500, most=_LARGEST)
    """A longer element is not a share widget, whatever its class."""
    clutter_max_commas: int = setting(10, most=_LARGEST)
    """With this many commas an element is prose, and the other `clutter_` tests are not made."""
    clutter_min_length: int = setting(25, most=_LARGEST)
    """A shorter element with a link in it is clutter."""
    clutter_link_density: float = setting(0.2, most=1)
    """An element with a higher link density is clutter."""
    clutter_weighted_link_density: float = setting(0.5, most=1)
    """The same limit for an element whose class or id suggests content."""
    clutter_images_per_paragraph: float = setting(2.0, most=_LARGEST)
    """With more images for each paragraph, an element outside a figure is a gallery, and so clutter."""
    clutter_paragraphs_per_input: int = setting(3, least=1, most=_LARGEST)
    """With fewer paragraphs for each input, an element is a form, and so clutter."""
    clutter_max_list_items: int = setting(100, most=_LARGEST)
    """How many more list items than paragraphs an element may have, unless it is a list."""
    clutter_embed_min_length: int = setting(75, most=_LARGEST)
    """A shorter element with an embed in it is only the embed's label."""
    clutter_dominant_share: float = setting(0.9, most=1)
    """With this share of its text in lists, or in headings, an element counts as a list or a heading."""
