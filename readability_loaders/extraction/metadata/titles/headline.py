"""The visible headline: the heading that agrees with what the page declares, never a logo."""

import unicodedata
from collections.abc import Iterator
from itertools import islice, pairwise
from typing import NamedTuple

from readability_loaders.extraction.metadata import markup_names
from readability_loaders.extraction.metadata.dates.parsing import dates_in
from readability_loaders.extraction.metadata.titles.declared import SEPARATOR, DeclaredTitles
from readability_loaders.extraction.metadata.values import (
    ELEMENT_BREAK,
    Found,
    clean,
    host_and_path,
    lazy_pattern,
    letters_of,
    words,
)
from readability_loaders.extraction.metadata.visible import VisiblePage

_MOST_HEADINGS = 12
_MOST_BLOCKS = 400
_MOST_PARTS = 6
_LONGEST_HEADLINE = 300
_LARGEST_LOGO = 12
"""The most nodes in a logo. A larger element with "logo" in its class is a whole header."""
_LEAST_AGREEMENT = 0.5
"""The share of common words from which a heading matches a declared title."""
_UNRELATED = 0.35
"""The share of common words below which a heading has nothing to do with a declared title."""
_LONGEST_LABEL = 3
"""The most words in a label such as "Headlamps", which names the page even if its title says more."""
_SMALLEST_SHARE = 1 / 3
"""The least share of a heading's length that one of its elements must have to be the title alone."""
_LENGTH_SLACK = range(-3, 4)
_PERMALINK = lazy_pattern(r"^(?:# |[§¶] ?)(?=[^\W\d])|(?: #| ?[¶§🔗])+$|(?<=[a-z]{2})#$")
_GLUED = lazy_pattern(r"[a-z0-9.:!?][A-Z\"“„][a-zA-Z]")
"""Matches where the texts of two elements have run together, as in "NewsFerry fares rise"."""


class Headline(NamedTuple):
    text: str
    node: int
    blocks: range
    agreement: float


def choose_title(
    headline: Headline | None, declared: DeclaredTitles, is_article: bool, is_product: bool
) -> Found[str] | None:
    """The headline, unless the page has no byline and leads with a slogan."""
    if not headline:
        return declared.best()
    if is_article or not declared.bare or not _is_slogan(headline, declared.bare[0].value):
        return Found(headline.text, "headline")
    # Except on product pages, take the last title, `<title>`: the others are often site-wide.
    return declared.bare[0 if is_product else -1]


def _is_slogan(headline: Headline, title: str) -> bool:
    """Whether the headline is a sentence, the title with words added, or unrelated to the title."""
    if headline.agreement == 1:
        return False
    shown, declared = set(words(headline.text)), set(words(title))
    if len(declared) < _LONGEST_LABEL and not declared & shown:
        return False  # the title is likelier the name of the site
    if headline.text.endswith(".") or (len(declared) > 1 and declared < shown):
        return True
    return headline.agreement < (_LEAST_AGREEMENT if len(shown) > _LONGEST_LABEL else _UNRELATED / 2)


def find_headline(visible: VisiblePage, declared: DeclaredTitles) -> Headline | None:
    headings = []
    for heading in _first_level_headings(visible, declared):
        if heading.agreement == 1 and not declared.is_suffix(heading.text):
            return heading
        headings.append(heading)
    best = max(headings, key=lambda heading: heading.agreement, default=None)
    if best and best.agreement >= _LEAST_AGREEMENT:
        return best
    if repeated := _block_that_repeats_title(visible, declared):
        return repeated
    headings = [
        heading
        for heading in headings
        if declared.is_informative(heading.text)
        and not visible.is_inside(heading.node, markup_names.BOILERPLATE(), 0)
    ]
    if len(headings) > 1 and declared.variants:  # they head sections, unless the first is like the title
        return headings[0] if headings[0].agreement >= _UNRELATED else None
    return headings[0] if headings else None


def _first_level_headings(visible: VisiblePage, declared: DeclaredTitles) -> Iterator[Headline]:
    page = visible.page
    for node in page.tagged("h1")[:_MOST_HEADINGS].tolist():
        blocks = visible.blocks(node)
        shown = " ".join(page.texts[blocks.start : blocks.stop][:_MOST_PARTS])
        if shown and len(shown) <= _LONGEST_HEADLINE and len(blocks) <= _MOST_PARTS:
            for button in visible.tagged("button", range(node, page.ends.item(node))):
                shown = shown.removesuffix(visible.text(button)) or shown
            text = _title_in(_plain(shown), visible.text(node).split(ELEMENT_BREAK), declared)
            if text and not _is_logo(visible, node, blocks[0], text, declared):
                yield Headline(text, node, blocks, declared.agreement(text))


def _title_in(text: str, parts: list[str], declared: DeclaredTitles) -> str:
    """A heading's text without a category label, date, badge or button in an element of its own."""
    if 1 < len(parts) <= 2 * _MOST_PARTS:
        longest = max(parts, key=len)
        is_declared = frozenset(words(longest)) in declared.variant_words
        is_whole_declared = declared.bare and letters_of(declared.bare[0].value) == letters_of(text)
        # The headline leaves the text, so a price that the title left out would be lost.
        is_whole = is_whole_declared or _has_currency(text.replace(longest, ""))
        if is_declared and not is_whole and len(longest) > _SMALLEST_SHARE * len(text):
            return _plain(longest)
        for before, after in pairwise(parts):
            if len(before) > 2 and _GLUED().match(before[-1] + after[:2]) and declared.agreement(text) < 1:
                text = text.replace(before + after, f"{before} {after}")
        date = next(dates_in(parts[0]), None)
        if date and date.end - date.start == len(parts[0]):
            text = text.removeprefix(parts[0]).lstrip(" -–—|:")
    segments = SEPARATOR().split(text)
    if len(segments) > 1 and (declared.is_site(segments[-1]) or "|" in segments[-2]):
        return declared.without_site(segments)
    return text


def _has_currency(text: str) -> bool:
    return any(unicodedata.category(character) == "Sc" for character in text)


def _plain(text: str) -> str:
    """A heading's text without permalink marks. Anything that looks like a tag or entity is kept."""
    text = clean(text, markup=False)
    return text if text.isascii() and "#" not in text else _PERMALINK().sub("", text)


def _is_logo(visible: VisiblePage, node: int, block: int, text: str, declared: DeclaredTitles) -> bool:
    if declared.is_site(text):
        return True
    for step in islice(visible.ancestors(node), 2):
        if visible.page.ends[step] - step < _LARGEST_LOGO and markup_names.LOGO().search(
            visible.class_and_id(step)
        ):
            return True
    target = visible.link_around(block) or ""
    is_bare = target.startswith(("/", "http")) and "?" not in target and "#" not in target
    return is_bare and host_and_path(target)[1] in ("", "/index.html", "/index.php")


def _block_that_repeats_title(visible: VisiblePage, declared: DeclaredTitles) -> Headline | None:
    """A lower heading or, failing that, a paragraph that says what a declared title says."""
    page, paragraph = visible.page, None
    lengths = {len(text) + slack for text in declared.variants for slack in _LENGTH_SLACK}
    for block, text in enumerate(page.texts[:_MOST_BLOCKS]):
        if len(text) not in lengths or page.kinds[block] not in ("heading", "paragraph"):
            continue
        node = int(page.nodes[block])
        if (
            frozenset(words(text)) in declared.variant_words
            and not _is_logo(visible, node, block, text, declared)
            and not visible.is_inside(node, markup_names.BOILERPLATE(), 0)
        ):
            found = Headline(_plain(text), node, range(block, block + 1), 1)
            if page.kinds[block] == "heading":
                return found
            if not paragraph and not visible.links_away(block):
                paragraph = found
    return paragraph
