"""Finds the headings that a document makes by style alone, such as the bold line "Item 2. Properties".

A line that names a numbered division is a heading on any page that has several. Other bold or large lines are
headings only where the page has no heading tags to divide its text.
"""

import re
from collections import Counter
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from readability_loaders.extraction.kernels import prefix_sums
from readability_loaders.extraction.page.arrays import Mask, Page
from readability_loaders.extraction.page.css.typography import BOLD, ITALIC, NOT_BOLD
from readability_loaders.extraction.page.markup.pagination import page_furniture
from readability_loaders.extraction.page.markup.provisions import MARKER
from readability_loaders.extraction.page.text import fold
from readability_loaders.extraction.page.vocabulary import BREAK, HEADING_TAGS

_DIVISION_WORDS = (
    "Part Book Annex Appendix Schedule Teil Buch Anhang Partie Livre Annexe Parte Libro Anexo Allegato",
    "Title Titel Titre Título Titolo",
    "Chapter Kapitel Chapitre Capítulo Capo Hoofdstuk",
    "Section Abschnitt Sección Sezione Afdeling",
    "Item Article Artikel Artículo Articolo Artigo Art. Rule Clause Sec. §",
    "Note",
)
"""Words that name a division of a document, from the widest to the narrowest."""
_RANKS = {
    form: len(_DIVISION_WORDS) - rank
    for rank, words in enumerate(_DIVISION_WORDS)
    for word in words.split()
    for form in (word, word.upper())
}
DIVISION = re.compile(
    rf"(?P<word>{'|'.join(map(re.escape, _RANKS))}) ?"
    r"(?P<number>\d{1,4}(?:[.-]\d{1,3})*[A-Za-z]?|[IVXL]{1,6}|[A-Z])"
    r"(?!\w)(?:\.?\([a-z]\))?[\s.:–—-]*(?P<title>.*)",
    re.S,
)
_DIVISION_OPENINGS = frozenset((*(word[:2] for word in _RANKS), *(f"§{after}" for after in " 123456789")))
_ALPHANUMERIC = re.compile(r"\w")
_FONT_SIZE = re.compile(r"font(?:-size)?\s*:[^;]{0,60}?(\d{0,3}\.?\d{1,3})(pt|px|r?em|%)")
_DEFAULT_POINTS = 12.0
_POINTS_OF_UNIT = {"pt": 1, "px": 0.75, "rem": _DEFAULT_POINTS}
_SCALE_OF_UNIT = {"em": 1, "%": 0.01}
_BIG_TAG_SCALE = 1.2
_POINTS_OF_FONT_TAG = {
    spelling: points
    for size, points in enumerate((7.5, 10.0, 12.0, 14.0, 18.0, 24.0, 36.0), 1)
    for spelling in (str(size), f"{size - 3:+}")
}
"""For each `size` of a `<font>`, which may be relative to 3, as in "+1"."""
_LARGE = 1.15
"""A line is large if its font is this many times the size of the body text's."""
_LONGEST_HEADING = 120
_LONGEST_DIVISION = 200
_SHORTEST_BODY_TEXT = 80
_LONGEST_UNDIVIDED_TEXT = 8000
"""Characters. Where more text than this has no heading tag, the tags are not what divides the page."""
_MOST_HEADINGS_IN_A_ROW = 4
"""More headings than this with no text between them are a cover page or a table of contents."""
_LONGEST_SMALL_WORD = 4
"""Letters. Title case leaves words such as "of" and "with" in lower case."""
_MOST_PIECES_IN_A_HEADING = 8
_MOST_WRAPPERS = 6
_BODY_SAMPLES = 9


class _Look(NamedTuple):
    """How a line is set. Of two headings, the one with the greater look has the higher level."""

    rank: int = 0
    """How wide a division the line names, a Part being wider than an Item; or 0 if it names none."""
    points: float = 0
    is_bold: bool = False
    is_capitals: bool = False
    is_underlined: bool = False
    is_upright: bool = True


class StyledHeading(NamedTuple):
    level: int
    takes_next: bool
    """Whether the next block is the rest of it, as a title is after "Article 4"."""


def styled_headings(page: Page, numbered: list[int]) -> dict[int, StyledHeading]:
    """The paragraphs that are headings, by block. `numbered` is the page's `numbered_divisions`."""
    tagged = page.tagged(*HEADING_TAGS)
    places = zip(tagged.tolist(), page.starts.searchsorted(page.first_pieces[tagged]).tolist(), strict=True)
    levels = {block: int(page.outline.tags[node][1]) for node, block in places if block < len(page.texts)}
    if len(numbered) < 2 and not page.page_breaks and not _undivided(page, levels).any():
        return {}  # an ordinary page, with heading tags of its own
    levels = _without_running_links(page, levels)
    divisions = _divisions(page, numbered)
    looks = divisions | _prominent_lines(page, _undivided(page, levels), divisions)
    if len(looks) < 2:
        return {}
    furniture = page_furniture(page)
    looks = {block: looks[block] for block in sorted(looks) if not furniture[block]}
    titles = {block + 1 for block in divisions if block in looks and _is_title_of(page, block, divisions)}
    blocks = [block for block in _before_text(page, looks, titles, furniture) if block not in titles]
    if len(blocks) < 2:
        return {}
    headings = {}
    base = 0
    above: list[_Look] = []
    for block in sorted({*blocks, *levels}):
        if block in levels:
            base, above = levels[block], []
        else:
            above = [*(outer for outer in above if outer > looks[block]), looks[block]]
            headings[block] = StyledHeading(min(base + len(above), 6), block + 1 in titles)
    return headings


def _without_running_links(page: Page, levels: dict[int, int]) -> dict[int, int]:
    """Leaves out a heading tag that only repeats a link, as "Table of Contents" does on each printed page."""
    counts = Counter([page.texts[block] for block in levels])
    if len(counts) == len(levels):
        return levels
    return {
        block: level
        for block, level in levels.items()
        if counts[page.texts[block]] == 1 or page.link_densities[block] < 1
    }


def run_in_headings(page: Page, numbered: list[int]) -> dict[int, int]:
    """For each paragraph that opens with a heading such as "Item 2. Properties", the piece that follows it.

    The heading is bold or underlined, and ends at a line break or where the plain text begins.
    """
    cuts = {}
    for block in numbered:
        if page.kinds[block] != "paragraph" or len(page.texts[block]) < _SHORTEST_BODY_TEXT:
            continue
        words = _words_of(page, block)[:_MOST_PIECES_IN_A_HEADING]
        looks = (_look_of_node(page, page.owners.item(piece)) for piece in words)
        count = len([*takewhile(lambda look: look.is_bold or look.is_underlined, looks)])
        if 0 < count < len(words):
            start, cut = page.starts[block], words[count]
            line = "".join(page.pieces[start:cut])
            text = "".join(page.pieces[cut : page.stops[block]]).strip()
            found = DIVISION.fullmatch(fold(line))
            is_closed = line.rstrip(" \n\xa0").endswith((BREAK, "."))
            is_prose = text[0].isupper() and len(text) >= _SHORTEST_BODY_TEXT
            if found and found["title"] and is_closed and is_prose:
                cuts[block] = cut
    return cuts if len(cuts) > 1 else {}


def numbered_divisions(page: Page) -> list[int]:
    """The blocks that open with a word such as "Item" and a number."""
    return [
        block
        for block, text in enumerate(page.texts)
        if text[:2] in _DIVISION_OPENINGS and DIVISION.match(text, 0, _LONGEST_DIVISION)
    ]


def _divisions(page: Page, numbered: list[int]) -> dict[int, _Look]:
    """The lines such as "Item 1A. Risk Factors" and "Article 4", if the page numbers more than one."""
    texts = page.texts
    named = {
        block: found
        for block in numbered
        if len(texts[block]) <= _LONGEST_DIVISION and (found := DIVISION.fullmatch(texts[block]))
    }
    if len({found["number"] for found in named.values()}) < 2:
        return {}
    lines = {}
    for block, found in named.items():
        is_line = _is_plain_line(page, block) or _links_back_to_contents(page, block)
        if is_line and not found["title"][:1].islower():
            look, title = _look_of(page, block), found["title"]
            is_unlike_prose = len(title) <= _LONGEST_HEADING and (
                not title.endswith((".", ",", ";", ":")) or (title[-1] == "." and _is_in_title_case(title))
            )
            if (
                look.is_bold
                or look.is_capitals
                or look.is_underlined
                or (is_unlike_prose and found["word"] != "Note")
            ):
                lines[block] = _Look(_RANKS[found["word"]])
    return lines


def _is_in_title_case(text: str) -> bool:
    return not any(word[0].islower() and len(word) > _LONGEST_SMALL_WORD for word in text.split())


def _undivided(page: Page, levels: dict[int, int]) -> Mask:
    """A mask of the blocks that no heading tags divide into sections."""
    if max(levels.values(), default=1) == 1:
        return np.ones(len(page.texts), dtype=bool)
    bounds = np.array([0, *levels, len(page.texts)])
    return np.repeat(np.diff(prefix_sums(page.lengths)[bounds]) > _LONGEST_UNDIVIDED_TEXT, np.diff(bounds))


def _prominent_lines(page: Page, among: Mask, divisions: dict[int, _Look]) -> dict[int, _Look]:
    """The short lines that are bold, large or underlined where the body text is not."""
    body = np.flatnonzero(among & (page.lengths > _LONGEST_HEADING)).tolist()
    samples = [_look_of(page, block) for block in body[:: len(body) // _BODY_SAMPLES + 1]]
    if not samples:
        return {}
    usual = Counter(samples).most_common(1)[0][0]
    lines = {}
    for block in np.flatnonzero(
        among & (page.lengths <= _LONGEST_HEADING) & (page.link_densities == 0)
    ).tolist():
        if block not in divisions and _reads_as_title(page.texts[block]) and _is_plain_line(page, block):
            look = _look_of(page, block)
            is_large = bool(usual.points) and look.points >= _LARGE * usual.points
            if is_large or look.is_bold > usual.is_bold or look.is_underlined > usual.is_underlined:
                lines[block] = look._replace(points=look.points or usual.points)
    return lines


def _reads_as_title(text: str) -> bool:
    opening = text[0]
    if not opening.isalnum() or opening.islower() or "\n" in text or text.endswith((*'.,;:!。”"', "…")):
        return False
    return 2 * sum(map(str.isalpha, text)) > len(text) > 2


def _is_plain_line(page: Page, block: int) -> bool:
    """Whether the block is a paragraph, and not a link as in a table of contents."""
    if page.kinds[block] != "paragraph" or page.texts[block].count("\n") > 1:
        return False
    return bool(page.link_densities[block] < 0.5) or not _address_of(page, block)


def _links_back_to_contents(page: Page, block: int) -> bool:
    """Whether a linked line is a heading: it links within the page, and has prose under it."""
    if page.kinds[block] != "paragraph" or block + 1 == len(page.texts):
        return False
    if block and page.link_densities[block - 1] >= 0.5:  # the last line of the table of contents
        return False
    is_above_prose = page.lengths[block + 1] >= _SHORTEST_BODY_TEXT and page.link_densities[block + 1] < 0.5
    return bool(is_above_prose) and _address_of(page, block).startswith("#")


def _address_of(page: Page, block: int) -> str:
    """The `href` of the link around the block's first word, or "". An `<a>` without one is only a target."""
    node = page.owners.item(_words_of(page, block)[0])
    for _ in range(_MOST_WRAPPERS):
        if "href" in page.attributes[node]:
            return page.attributes[node]["href"]
        node = page.outline.parents[node]
    return ""


def _is_title_of(page: Page, block: int, divisions: dict[int, _Look]) -> bool:
    """Whether the next block is the title of a division that has only a number."""
    found, following = DIVISION.fullmatch(page.texts[block]), block + 1
    if not found or found["title"] or following == len(page.texts) or following in divisions:
        return False
    text = page.texts[following]
    if len(text) > _LONGEST_DIVISION or MARKER.match(text) or not _is_plain_line(page, following):
        return False
    return not page.set_apart and _reads_as_title(
        text.rstrip(".") if _look_of(page, following).is_bold else text
    )


def _before_text(page: Page, looks: dict[int, _Look], titles: set[int], furniture: Mask) -> list[int]:
    """The lines in `looks` that have text under them, at most a few other headings later."""
    blocks = []
    for block, look in looks.items():
        below = range(block + 1, min(block + 4 * _MOST_HEADINGS_IN_A_ROW, len(page.texts)))
        near = [other for other in below if not furniture[other] and other not in titles][
            :_MOST_HEADINGS_IN_A_ROW
        ]
        texts = [other for other in near if other not in looks]
        if look.rank:
            is_heading = bool(texts)
        else:  # one short line may come first, such as "(in millions)"
            is_heading = any(
                page.lengths[other] >= _SHORTEST_BODY_TEXT
                or page.kinds[other] in ("table", "list_item", "code")
                for other in texts[:2]
            )
        blocks += [block] * is_heading
    return blocks


def _words_of(page: Page, block: int) -> list[int]:
    """The block's pieces that have a letter or a digit, or failing those its first."""
    pieces = range(page.starts[block], page.stops[block])
    return [piece for piece in pieces if _ALPHANUMERIC.search(page.pieces[piece])] or [pieces[0]]


def _look_of(page: Page, block: int) -> _Look:
    """The look of the block's first or last word, whichever is plainer."""
    words = _words_of(page, block)
    looks = [_look_of_node(page, page.owners.item(piece)) for piece in {words[0], words[-1]}]
    plainest = min(looks, key=lambda look: (look.is_bold, look.is_underlined, look))
    return plainest._replace(is_capitals=page.texts[block].isupper())


def _look_of_node(page: Page, node: int) -> _Look:
    points, scale, is_bold, is_underlined, is_upright = 0.0, 1.0, None, False, True
    for _ in range(_MOST_WRAPPERS):
        tag, keys = page.outline.tags[node], page.attributes[node]
        style = keys.get("style", "")
        bits = page.emphasis.get(node) or page.class_emphasis.get(page.outline.classes[node], 0)
        if is_bold is None and (bits & (BOLD | NOT_BOLD) or tag in ("b", "strong")):
            is_bold = not bits & NOT_BOLD
        is_underlined = is_underlined or tag == "u" or "underline" in style
        is_upright = is_upright and not (bits & ITALIC or tag in ("i", "em"))
        if not points:
            size, unit = (_BIG_TAG_SCALE, "em") if tag == "big" else _font_size(style)
            scale *= size * _SCALE_OF_UNIT[unit] if unit in _SCALE_OF_UNIT else 1
            points = size * _POINTS_OF_UNIT.get(unit, 0) or _POINTS_OF_FONT_TAG.get(keys.get("size", ""), 0)
        node = page.outline.parents[node]
    return _Look(0, scale * (points or _DEFAULT_POINTS), bool(is_bold), False, is_underlined, is_upright)


@lru_cache(maxsize=256)
def _font_size(style: str) -> tuple[float, str]:
    """The number and the unit of an inline style's font size, or (0, "")."""
    found = _FONT_SIZE.search(style.lower())
    return (float(found[1]), found[2]) if found else (0, "")
