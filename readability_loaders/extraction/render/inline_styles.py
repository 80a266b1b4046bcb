"""The inline styles, such as bold. A row here is all that the writers, the escaper and the reader need."""

from typing import NamedTuple

from readability_loaders.extraction.page.css.typography import BOLD, ITALIC, NOT_BOLD, NOT_ITALIC, STRUCK
from readability_loaders.extraction.page.vocabulary import CODE_SPAN_TAGS


class InlineStyle(NamedTuple):
    """How a style is found on a page, and how it is written in Markdown."""

    tags: tuple[str, ...]
    delimiter: str = ""
    """What stands on both sides of the text in Markdown. Without one, only the HTML view shows the style."""
    set_by_css: int = 0
    unset_by_css: int = 0
    """This and `set_by_css` are bits from `typography`."""
    splits_words: bool = False
    """Whether it is written even inside a word, because the word would read wrongly without it."""


STYLES = {
    "strong": InlineStyle(("b", "strong"), "**", BOLD, NOT_BOLD),
    "em": InlineStyle(("i", "em"), "*", ITALIC, NOT_ITALIC),
    "del": InlineStyle(("s", "del", "strike"), "~~", STRUCK, splits_words=True),
    "sub": InlineStyle(("sub",)),
    "sup": InlineStyle(("sup",)),
}
"""By the tag that the HTML view writes. Code and links are not here: each has a syntax of its own."""

STYLE_OF_TAG = {
    **{tag: name for name, style in STYLES.items() for tag in style.tags},
    **dict.fromkeys(CODE_SPAN_TAGS, "code"),
    "a": "a",
}
DELIMITERS = {name: style.delimiter for name, style in STYLES.items() if style.delimiter}
SHORTEST_RUNS = {mark[0]: len(mark) for mark in sorted(DELIMITERS.values(), key=len, reverse=True)}
"""For each character that delimiters are made of, how many in a row it takes to make one."""
