"""Finds what a document repeats at its page breaks: page numbers, running headers and running footers."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from readability_loaders.extraction.page.arrays import Mask, Page

BREAK_STYLE = re.compile(r"break-(?:before|after)\s*:\s*(?:always|page|left|right)", re.I)
BREAK_CLASS = re.compile(r"page[-_]?break(?![-_]?(?:inside|avoid))", re.I)

_PAGE_WORD = r"(?:page|seite|página|pagina|strona|sida|side|p\.)"
PAGE_NUMBER = re.compile(
    rf"[-–—\[(]? ?(?P<word>{_PAGE_WORD} ?)?(?:[a-z]{{1,3}} ?[-–] ?)?(?P<number>\d{{1,3}}|[ivx]{{1,6}})"
    r"(?: ?(?:of|von|de|sur|di|van|/) ?\d{1,4})?\.? ?[-–—\])]?",
    re.I,
)
_NAMES_PAGE = re.compile(rf"\b{_PAGE_WORD} ?\d", re.I)
_NUMBERED_FOOTER = re.compile(rf"(?: [|·•]| {_PAGE_WORD}) (\d{{1,3}})$|^(\d{{1,3}}) \| ", re.I)
_NUMBER = re.compile(r"(?<!\d)\d{1,4}(?!\d)")
_FOOTNOTE = re.compile(r"[(\[]\w{1,2}[)\]] |[*†‡]")
_CENTRED = re.compile(r"text-align\s*:\s*(?:center|right)", re.I)
_LONGEST_PAGE_NUMBER = 16
_LONGEST_RUNNING_LINE = 160
_MOST_LINES_AT_AN_EDGE = 5
_SHORTEST_PAGE = 300
"""Characters between two numbers, for them to be page numbers where no markup shows a page break."""
_FEWEST_REPEATS = 3
_SMALLEST_SHARE_AT_EDGES = 0.6
"""A running line is at a page's edge this often. "None." ends some pages, but mostly stands elsewhere."""


def page_furniture(page: Page) -> Mask:
    """A mask of the blocks that are page numbers, running headers or running footers.

    The first occurrence of a line that never changes is left out, so that its words stay in the document.
    """
    furniture = np.zeros(len(page.texts), dtype=bool)
    breaks = _breaks(page)
    if not breaks:
        return furniture
    edges = [list(_edge(page, first - 1, -1)) for first in [*breaks, len(page.texts)]]
    numbers = _page_numbers(page, edges, in_footer=True)
    headers = [list(_edge(page, first, 1)) for first in [0, *breaks]]
    numbers |= _page_numbers(page, headers, in_footer=False)
    edges += headers
    at_edges = Counter(page.texts[block] for block in {block for edge in edges for block in edge})
    everywhere = Counter(page.texts)
    fewest = min(_FEWEST_REPEATS, len(breaks) + 1)
    running = {
        text
        for text, count in at_edges.items()
        if count >= max(fewest, _SMALLEST_SHARE_AT_EDGES * everywhere[text]) and not _FOOTNOTE.match(text)
    }
    first_seen = {text: block for block, text in reversed([*enumerate(page.texts)]) if text in running}
    for edge in edges:
        for block in edge:
            if block not in numbers and page.texts[block] not in running:
                break
            furniture[block] = block in numbers or first_seen[page.texts[block]] != block
    return furniture


def _breaks(page: Page) -> list[int]:
    """The first block of each printed page after the first."""
    pieces = [page.end_pieces[node] if after else page.first_pieces[node] for node, after in page.page_breaks]
    marked = set(page.starts.searchsorted(pieces).tolist()) - {0, len(page.texts)} if pieces else set()
    return sorted(marked if len(marked) > 1 else marked | _after_page_numbers(page))


def _after_page_numbers(page: Page) -> set[int]:
    """Page breaks that show only by numbers which count up, a page's worth of text apart."""
    numbers = {
        block: int(found["number"])
        for block in np.flatnonzero(page.lengths <= _LONGEST_PAGE_NUMBER).tolist()
        if page.kinds[block] == "paragraph"
        and (found := PAGE_NUMBER.fullmatch(page.texts[block]))
        and found["number"].isdecimal()
        and (found["word"] or _is_set_as_page_number(page, block))
    }
    numbered = sorted((numbers | _footers_before_rules(page)).items())
    ends = {
        end + 1
        for (block, number), (later, following) in pairwise(numbered)
        if following == number + 1 and page.lengths[block:later].sum() >= _SHORTEST_PAGE
        for end in (block, later)
    }
    return ends - {len(page.texts)} if len(ends) > 1 else set()


def _footers_before_rules(page: Page) -> dict[int, int]:
    """The page number in each line such as "Annual Report | 12" that an `<hr>` follows, by block."""
    rules = page.tagged("hr")
    if len(rules) < 2:
        return {}
    return {
        block: int(found[1] or found[2])
        for block in (page.starts.searchsorted(page.first_pieces[rules]) - 1).tolist()
        if block >= 0
        and page.kinds[block] == "paragraph"
        and len(page.texts[block]) <= _LONGEST_RUNNING_LINE
        and (found := _NUMBERED_FOOTER.search(page.texts[block]))
    }


def _is_set_as_page_number(page: Page, block: int) -> bool:
    """Whether the block is between dashes, named as a page's number, or centred just before a rule."""
    node, text = page.nodes.item(block), page.texts[block]
    if (text[0] in "-–—" and text[-1] in "-–—") or "page" in page.outline.classes[node].lower():
        return True
    keys = page.attributes[node]
    is_aligned = keys.get("align", "").lower() in ("center", "right") or page.outline.tags[node] == "center"
    if not (is_aligned or _CENTRED.search(keys.get("style", ""))):
        return False
    following = page.nodes[block + 1] if block + 1 < len(page.texts) else len(page.ends)
    rules = page.tagged("hr")
    return block + 1 == len(page.texts) or bool(rules.searchsorted(node) < rules.searchsorted(following))


def _edge(page: Page, block: int, step: int) -> Iterator[int]:
    """The short lines from a page break into the page, nearest first."""
    for _ in range(_MOST_LINES_AT_AN_EDGE):
        if not 0 <= block < len(page.texts) or len(page.texts[block]) > _LONGEST_RUNNING_LINE:
            return
        if page.kinds[block] == "code" or (
            page.kinds[block] == "table" and page.texts[block].count("\n") > 1
        ):
            return
        yield block
        block += step


def _page_numbers(page: Page, edges: list[list[int]], in_footer: bool) -> set[int]:
    """The lines at these edges, one edge a page, that have their page's number in them."""
    found: set[int] = set()
    series: defaultdict[tuple[str, int, int], list[int]] = defaultdict(list)
    for index, edge in enumerate(edges):
        for block in edge:
            text = page.texts[block]
            alone = PAGE_NUMBER.fullmatch(text)
            if page.kinds[block] == "heading" and not (alone and in_footer):
                continue
            if alone and (alone["word"] or (in_footer and block == edge[0])):
                found.add(block)
            # At the top of a page, "Chapter 2" or "Invoice 2" counts up too, and is a title.
            if alone or (in_footer and not _FOOTNOTE.match(text)) or _NAMES_PAGE.search(text):
                for place, number in enumerate(_NUMBER.findall(text)):
                    series[_NUMBER.sub("0", text), place, int(number) - index].append(block)
    counting = [blocks for blocks in series.values() if len(blocks) >= min(_FEWEST_REPEATS, len(edges))]
    return found.union(*counting)
