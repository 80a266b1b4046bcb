"""What the terminal and the report both show, and how a page's text is made harmless for either."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from readability_loaders.article import Article, Block, Verdict, views_of
from readability_loaders.extraction.page.outline import DOCUMENT, Ancestor
from readability_loaders.reasons import Reason

VERDICT_WORDS: dict[Verdict, str] = {"keep": "kept", "flag": "flagged", "drop": "dropped"}

_FIELDS = "title authors site_name published modified excerpt language direction canonical_url image".split()
# An ancestry is printed for every block, so it is cut short to keep the output small.
_MOST_ANCESTORS = 40
_MOST_CLASSES = 3
_LONGEST_STEP = 70
_UNSEEN = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029"  # controls, which terminals obey
    "\u061c\u200e\u200f\u202a-\u202e\u2066-\u206f"  # these reorder the text around them
    "\ud800-\udfff\ufff9-\ufffb\U000e0000-\U000e007f]"  # not in UTF-8, or invisible
)


class Field(NamedTuple):
    name: str
    value: str | None
    source: str | None


def visible(text: str) -> str:
    """The text with its control characters, other than tabs and line feeds, written as escapes."""
    return _UNSEEN.sub(lambda match: escaped(match[0]), text)


def escaped(character: str) -> str:
    point = ord(character)
    return f"\\u{point:04x}" if point <= 0xFFFF else f"\\U{point:08x}"


def shortened(text: str, length: int) -> str:
    """The text on one line, cut to `length` characters."""
    return " ".join(text[:length].split()) + "…" * (len(text) > length)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def verdict_counts(article: Article) -> dict[Verdict, int]:
    counts = Counter(block.verdict for block in article.blocks)
    return {verdict: counts[verdict] for verdict in VERDICT_WORDS}


def numbers_of(reason: Reason, most: int | None = None) -> str:
    first = Reason(reason.code, **dict(islice(reason.details.items(), most)))
    return first.describe().removeprefix(reason.code).strip()[1:-1]


def fields_of(article: Article) -> Iterator[Field]:
    for name in _FIELDS:
        value = article.byline if name == "authors" else getattr(article, name)
        yield Field(name, value, article.metadata_sources.get(name))


def container_of(article: Article) -> str:
    return _path(views_of(article).container) or "the whole page"


def ancestry_of(block: Block) -> str:
    """The block's nearest ancestors as text. Only those are read, so a deep block takes no longer."""
    outline, node = block._outline, block._node
    ancestors: list[Ancestor] = []
    while node != DOCUMENT and len(ancestors) <= _MOST_ANCESTORS:
        classes = tuple(outline.classes[node][: 2 * _LONGEST_STEP].split())
        ancestors.append(Ancestor(outline.tags[node], outline.ids[node][:_LONGEST_STEP], classes))
        node = outline.parents[node]
    return _path(ancestors[::-1])


def step_of(ancestor: Ancestor) -> str:
    step = str(ancestor._replace(classes=ancestor.classes[:_MOST_CLASSES]))
    return shortened(step + "…" * (len(ancestor.classes) > _MOST_CLASSES), _LONGEST_STEP)


def _path(ancestors: Sequence[Ancestor]) -> str:
    left_out = ["…"] * (len(ancestors) > _MOST_ANCESTORS)
    return " > ".join([*left_out, *map(step_of, ancestors[-_MOST_ANCESTORS:])])


def has_telling_role(block: Block) -> bool:
    """Whether the role says more than the verdict does."""
    return block.role not in ("content", "boilerplate")
