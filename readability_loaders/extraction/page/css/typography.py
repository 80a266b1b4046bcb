"""What CSS says about text, where other pages use a tag: emphasis, line ends and the marks of lists."""

import re

BOLD, NOT_BOLD, ITALIC, NOT_ITALIC, STRUCK, LINES_SHOW, LINES_FOLD = (1 << bit for bit in range(7))
EMPHASIS = BOLD | NOT_BOLD | ITALIC | NOT_ITALIC | STRUCK

_DECLARATION = re.compile(
    r"(?<![\w-])(?:font(?:-weight|-style)?|text-decoration(?:-line)?|white-space(?:-collapse)?)\s*:[^;]*"
)
_VALUES = (
    (BOLD, re.compile(r"font(?:-weight)?\s*:(?:[^;]*\s)?(?:bold|bolder|[6-9]00)(?![\w%])")),
    (NOT_BOLD, re.compile(r"font-weight\s*:\s*(?:normal|[1-4]00)")),
    (ITALIC, re.compile(r"font(?:-style)?\s*:(?:[^;]*\s)?(?:italic|oblique)")),
    (NOT_ITALIC, re.compile(r"font-style\s*:\s*normal")),
    (STRUCK, re.compile(r"text.*line-through")),
    (LINES_SHOW, re.compile(r"white.*:\s*(?:pre|break-spaces)")),
    (LINES_FOLD, re.compile(r"white.*:\s*(?:normal|nowrap)")),
)
CLASSES = {
    **dict.fromkeys("bold font-bold font-semibold fw-bold font-weight-bold text-bold".split(), BOLD),
    **dict.fromkeys("italic italics fst-italic font-italic text-italic".split(), ITALIC),
    **dict.fromkeys(
        """line-through strike strikethrough strike-through strikeout struck text-decoration-line-through
        text-strike a-text-strike old-price price-old was-price price-was price--compare""".split(),
        STRUCK,
    ),
    **dict.fromkeys(
        """whitespace-pre whitespace-pre-wrap whitespace-pre-line whitespace-break-spaces pre-wrap pre-line
        text-pre-wrap""".split(),
        LINES_SHOW,
    ),
}
"""Names whose stylesheet is usually linked."""

_LIST_STYLE = re.compile(r"(lower|upper)[-_]?(alpha|latin|roman)|(?<=[:\s])decimal")


def type_style(declarations: str) -> int:
    """Bits for what the declarations set."""
    style = 0
    for declaration in _DECLARATION.findall(declarations.lower()):
        style |= sum(bit for bit, value in _VALUES if value.match(declaration))
    return style


def list_type(css: str) -> str:
    """As the `type` attribute would say it, from declarations or class names. Empty if they do not."""
    if not (found := _LIST_STYLE.search(css.lower())):
        return ""
    mark = "1" if not found[1] else "i" if found[2] == "roman" else "a"
    return mark.upper() if found[1] == "upper" else mark
