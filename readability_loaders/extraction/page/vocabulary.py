"""What tags and class names mean to the walk."""

import re

from readability_loaders.extraction.page.arrays import Kind

BREAK = "\x00"
"""A line break among the pieces. The parser lets no NUL through, so it cannot be the page's own."""

BLOCK_TAGS = frozenset(
    """address article aside blockquote body caption center dd details dialog dir div dl dt fieldset
    figcaption figure footer form h1 h2 h3 h4 h5 h6 head header hgroup hr html legend li listing main menu
    nav ol p plaintext pre search section summary table tbody td tfoot th thead tr ul xmp""".split()
)
INLINE_TAGS = frozenset(
    """a abbr acronym b bdi bdo big cite code data del dfn em font i ins kbd mark nobr noscript picture q rb
    ruby s samp slot small span strike strong sub sup time tt u var wbr""".split()
)
SKIPPED_TAGS = frozenset(
    """applet audio canvas datalist iframe map meter noembed noframes object optgroup option progress rp rt
    script select style svg template textarea title video""".split()
)
"""Elements whose content is a program, a fallback or a control's data, and not text of the page."""
EMPTY_TAGS = frozenset("area base col colgroup link meta param source track".split())
UNCLOSED_TAGS = frozenset(("embed", "source", "track", "wbr", "keygen", "bgsound"))
"""Void elements that lxml does not know as such, so it puts what follows them inside."""
STRUCK_TAGS = frozenset(("s", "del", "strike"))
CONTROL_TAGS = frozenset(("button", "input", "label", "select", "svg", "textarea", "time"))
"""Elements that part two words on the screen, even with no space in the source."""
CODE_TAGS = frozenset(("pre", "listing", "plaintext", "xmp"))
CODE_SPAN_TAGS = frozenset(("code", "kbd", "samp", "tt", "pre"))
HEADING_TAGS = frozenset(("h1", "h2", "h3", "h4", "h5", "h6"))

KIND_OF_TAG: dict[str, Kind] = {
    **dict.fromkeys(HEADING_TAGS, "heading"),
    "li": "list_item",
    "dt": "term",
    "dd": "definition",
    "blockquote": "quote",
    "figcaption": "caption",
    "caption": "caption",
}

CAPTION_CLASS = re.compile(r"caption(?:[-_]*text)?(?:\s|$)|(?:photo|image|img|media)[-_]*credit", re.I)

BOX_CLASSES = frozenset(("block", "d-block", "flex", "d-flex"))
BOX_STYLE = re.compile(r"display\s*:\s*(?:block|flex|grid)")

CODE_CLASSES = frozenset("CodeMirror-code cm-content ace_text-layer view-lines w3-code".split())
"""Editors and highlighters that use no `<pre>` for the whole."""
LINE_CLASS = re.compile(
    r"(?:(?<!\S)line|(?:code|token|cm|ec|ace|view|crayon|highlight|highlighter|grvsc)[-_]?[lL]ine)(?!\S)"
)
LISTING_CLASS = re.compile(
    r"(?:^|[\s_-])(?:(?P<sure>(?:source-?)?code(?:[-_]*(?:block|box|lines|listing|sample|snippet|body))?|terminal"
    r"|console|programlisting)|fragment|highlight|syntax|listing|source|snippet)(?!\S)",
    re.I,
)
"""Class names of an element that is a code block, provided that each of its children is a line."""
GUTTER_CLASSES = frozenset(
    """lineno linenos linenodiv linenumber line-number line-numbers-rows line-numbers-wrapper hljs-ln-numbers
    react-syntax-highlighter-line-number CodeMirror-gutter-wrapper CodeMirror-linenumber cm-gutters blob-num
    rouge-gutter crayon-nums urvanov-syntax-highlighter-nums pre-numbering""".split()
)
GUTTER_CLASSES_IN_CODE = GUTTER_CLASSES | set(
    "gutter ln lnt lnr linenum line-num line-no line-numbers line_numbers lineNumber select-none".split()
)

BACK_LINK_MARKS = frozenset(("¶", "↩", "↩\ufe0e", "↩\ufe0f", " ↩", "↵", "⤴"))
PERMALINK_TEXT = re.compile(
    r"[#¶§¤∞⚓🔗⛓\u200b\ue000-\uf8ff]\ufe0f?|Â¶|#[a-z][\w-]*|anchor|link"
    r"|(?:perma(?:nent )?link|(?:direct |copy |anchor )?link to (?:this|heading|section)|copy link)\b.{0,80}",
    re.I,
)
EDIT_TEXT = re.compile(
    r"[\[(]?(?:edit(?: source| section)?|bearbeiten|modifier|editar|modifica|править|編集|编辑)[\])]?", re.I
)
EDIT_ADDRESS = re.compile(r"[?&](?:\w+=edit|section=)|edit[\w.]*\?", re.I)
"""Of a wiki's link to edit one section."""
WIDGET_CLASSES = frozenset(("mw-editsection", "mw-cite-backlink"))
"""MediaWiki's "[edit]" after every heading and "^ a b" before every note."""
CLONE_CLASS = re.compile(
    r"(?:slide|slick|item|bx|cell)[-_]+(?:cloned?|duplicate)(?!\S)|(?<!\S)(?:is-)?cloned?(?!\S)"
)
"""The copies of its first and last slides with which a carousel loops."""

SCREEN_READER_CLASSES = frozenset(
    """sr-only visually-hidden visuallyhidden screen-reader-text screen-reader-only screenreader-only
    element-invisible u-visually-hidden u-sr-only show-for-sr a-offscreen assistive-text""".split()
)
HIDING_CLASSES = frozenset(("hidden", "d-none", "is-hidden"))
SHOWN_AT_SOME_WIDTH = re.compile(r"(?::!?|\bd-\w+-)(?:block|flex|grid|inline|table|contents|not-sr-only)")
ICON_FONT_CLASS = re.compile(r"material-(?:icons|symbols)")

FOLDED_NAME = re.compile(
    r"accordi|collaps|expand|toggle|spoiler|faq|answer|(?:read|show|see)[-_]?more|more[-_]?(?:text|content)"
    r"|full[-_]?(?:text|desc)|tabs?[-_]*(?:pane|content|body|item)|\btabs?\b|\bpanel\b"
    r"|(?<![a-z])slide(?![a-z])|(?:carousel|gallery|slider|slideshow)[-_]*(?:item|cell|slide)"
)
"""Names of panels that a click opens, in lower case."""
PANEL_POINTERS = ("aria-controls", "data-target", "data-bs-target")
