"""What tags and class names mean to the walk."""

import re

from readability_loaders.page.model import Kind

BREAK = "\x00"
"""A line break among the pieces. The parser lets no NUL through, so it cannot be the page's own."""

BLOCK_TAGS = frozenset(
    """address article aside blockquote body caption center dd details dialog dir div dl dt fieldset figcaption
    figure footer form h1 h2 h3 h4 h5 h6 head header hgroup hr html legend li listing main menu nav ol p
    plaintext pre search section summary table tbody td tfoot th thead tr ul xmp""".split()
)
INLINE_TAGS = frozenset(
    """a abbr acronym b bdi bdo big cite code data del dfn em font i ins kbd mark nobr noscript picture q rb
    ruby s samp small span strike strong sub sup time tt u var wbr""".split()
)
SKIPPED_TAGS = frozenset(
    """applet audio canvas datalist iframe map meter noembed noframes object optgroup option progress rp rt
    script select style svg template textarea title video""".split()
)
"""Their content is code, a fallback or a control's data, not text of the page."""
EMPTY_TAGS = frozenset("area base col input link meta param".split())
CODE_TAGS = frozenset(("pre", "listing", "plaintext", "xmp"))

KIND_OF_TAG: dict[str, Kind] = {
    **dict.fromkeys(("h1", "h2", "h3", "h4", "h5", "h6"), "heading"),
    "li": "list_item",
    "dt": "term",
    "dd": "definition",
    "blockquote": "quote",
    "figcaption": "caption",
    "caption": "caption",
}

CAPTION_CLASS = re.compile(r"caption(?:[-_]*text)?(?:\s|$)|(?:photo|image|img|media)[-_]*credit", re.I)

SCREEN_READER_CLASSES = frozenset(
    """sr-only visually-hidden visuallyhidden screen-reader-text screen-reader-only screenreader-only
    element-invisible u-visually-hidden u-sr-only show-for-sr a-offscreen assistive-text""".split()
)
HIDING_CLASSES = frozenset(("hidden", "d-none", "is-hidden"))
SHOWN_AT_SOME_WIDTH = re.compile(r"(?::!?|\bd-\w+-)(?:block|flex|grid|inline|table|contents|not-sr-only)")
ICON_FONT_CLASS = re.compile(r"material-(?:icons|symbols)")

FOLDED_NAME = re.compile(
    r"accordi|collaps|expand|toggle|spoiler|faq|answer|(?:read|show|see)[-_]?more|more[-_]?(?:text|content)"
    r"|full[-_]?(?:text|desc)|tabs?[-_]*(?:pane|content|body|item)|\btabs?\b|\bpanel\b|\bslide\b",
    re.I,
)
"""Names of panels that a click opens."""
PANEL_POINTERS = ("aria-controls", "data-target", "data-bs-target")
