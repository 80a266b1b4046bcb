"""Adds the spaces that only markup implies between words, and removes permalink and back-link symbols."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np

from readability_loaders.extraction.page import vocabulary
from readability_loaders.extraction.page.arrays import Ints, Page
from readability_loaders.extraction.page.markup.provisions import MARKER

_FIRST_UNSPACED = "\u0e00"
"""From Thai on, most scripts put no spaces between words, and a tag there is no sign of one."""
_EXPONENT = re.compile(r"[-+−–]?\d[\d.]*|[nxk]")
_LONGEST_NUMBER = 8
_WORD = re.compile(r"[^\W\d_][a-zß-ÿа-я]{2}|(?:[AI]|A[nst]|I[fnt]|No|On|To|an?|i[fnst]|o[fn]|to|be) ")
"""The start of a word, and not an ordinal's ending or an isotope's symbol."""
_SECTION_NUMBER = re.compile(r"\d[A-Z]?\.$")
_ROW_OF_BOXES = re.compile(r"(?:^|[\s:-])(?:flex|grid)(?:\s|$)")


@dataclass
class TextFixes:
    """The nodes at which the text needs fixing. The walk collects them, and `mend` applies them."""

    boxes: set[int] = field(default_factory=set)
    """Inline elements that are styled to take a line."""
    controls: list[int] = field(default_factory=list)
    """Buttons, icons and the like, which stand between words."""
    superscripts: list[int] = field(default_factory=list)
    struck: list[int] = field(default_factory=list)
    cells: list[int] = field(default_factory=list)
    """Cells of tables that only align an equation or a signature, and so are read as lines."""
    signatures: list[int] = field(default_factory=list)
    tasks: list[tuple[int, int, str]] = field(default_factory=list)
    """The node that shows a task's state, the block element around it, and the mark."""
    listings: list[int] = field(default_factory=list)
    """Elements that turned out to be code when the walk met their lines."""


def mend(page: Page, pieces: list[str], fixes: TextFixes, inner: Ints) -> None:
    """Edits `pieces` in place. `inner` is 1 for each piece that continues a block other than code."""
    owners = page.owners
    # Find the places where one element ends and another begins with no text between them.
    between_elements = np.flatnonzero((owners[1:] >= page.ends[owners[:-1]]) & (inner[1:-1] > 0)) + 1
    for piece in between_elements.tolist():
        left, right = pieces[piece - 1], pieces[piece]
        if left and right and not (left[-1].isspace() or right[0].isspace()) and _are_apart(page, piece):
            pieces[piece] = " " + right
    _part_numbers(page, pieces, inner)
    for piece in _edges(page, fixes.boxes, inner):
        if pieces[piece] not in ("", vocabulary.BREAK) and max(map(len, pieces[piece - 1 : piece + 1])) > 1:
            pieces[piece] = " " + pieces[piece]
    for piece in _edges(page, fixes.controls, inner):
        left = pieces[piece - 1] or pieces[piece - 2] * int(inner[piece - 1])
        if _would_glue(left, pieces[piece]):
            pieces[piece] = " " + pieces[piece]
    for node in fixes.superscripts:
        _raise(page, pieces, node, inner)
    for node in fixes.struck:
        _part_struck(page, pieces, node, inner)
    for piece in _edges(page, fixes.cells, inner) if fixes.cells else ():
        if pieces[piece] not in ("", vocabulary.BREAK):
            pieces[piece] = " " + pieces[piece]
    for node in fixes.signatures:
        _close_up(pieces, page.first_pieces.item(node), page.end_pieces.item(node))
    if fixes.tasks:
        _mark_tasks(page, pieces, fixes.tasks)


def _part_numbers(page: Page, pieces: list[str], inner: Ints) -> None:
    """Adds a space after a number that opens its block in an element of its own: `<b>(a)</b>has`."""
    owners = page.owners
    opens_block = (inner[:-2] == 0) & (inner[1:-1] > 0)
    for piece in np.flatnonzero(opens_block & (owners[:-1] > owners[1:])).tolist():
        number, text = pieces[piece], pieces[piece + 1]
        if len(number) <= _LONGEST_NUMBER and _WORD.match(text) and text[0] < _FIRST_UNSPACED:
            is_raised = page.outline.tags[owners[piece]] == "sup"
            if MARKER.fullmatch(number) or (number.isdecimal() and (is_raised or text[0].isupper())):
                pieces[piece + 1] = " " + text


def _part_struck(page: Page, pieces: list[str], node: int, inner: Ints) -> None:
    """Keeps struck text from joining what replaces it. A correction of a letter or two stays in its word."""
    start, stop = page.first_pieces.item(node), page.end_pieces.item(node)
    is_word = stop - start > 1 or (start < stop and len(pieces[start]) > 2)
    for piece in (start, stop):
        if inner[piece]:
            left, right = pieces[piece - 1][-1:], pieces[piece][:1]
            if left and right and (is_word or not (left + right).islower() or not (left + right).isalpha()):
                pieces[piece] = " " * _are_two_values(left, right) + pieces[piece]


def _are_two_values(left: str, right: str) -> bool:
    return all(side.isalnum() or side == "%" or unicodedata.category(side) == "Sc" for side in (left, right))


def _close_up(pieces: list[str], start: int, stop: int) -> None:
    """Takes the spaces out from around a signature's brackets."""
    words = [piece for piece in range(start, stop) if pieces[piece].strip()]
    for left, right in pairwise(words):
        if pieces[left].rstrip()[-1] == "(" or pieces[right].lstrip()[0] in "(),;":
            pieces[left], pieces[right] = pieces[left].rstrip(), pieces[right].lstrip()
            pieces[left + 1 : right] = [""] * (right - left - 1)


def _mark_tasks(page: Page, pieces: list[str], tasks: list[tuple[int, int, str]]) -> None:
    """Each mark goes before the task's first word."""
    words = np.flatnonzero([bool(piece.strip(vocabulary.BREAK).strip()) for piece in pieces])
    marks = {}
    for node, holder, mark in tasks:
        index = words.searchsorted(page.first_pieces[node])
        if page.first_pieces[holder] == page.end_pieces[holder]:  # the box has a wrapper of its own
            holder = page.outline.parents[holder]
        if index < len(words) and words[index] < page.end_pieces[holder]:
            marks[words.item(index)] = mark
        elif index and words[index - 1] >= page.first_pieces[holder]:  # the box follows its words
            marks[words.item(words.searchsorted(page.first_pieces[holder]))] = mark
    for piece, mark in marks.items():
        if pieces[piece].lstrip()[0] not in "☐☑☒▢✅✓✔" and page.owners[piece] not in page.formulas:
            pieces[piece] = f" {mark} {pieces[piece].lstrip()}"


def _edges(page: Page, nodes: Iterable[int], inner: Ints) -> list[int]:
    indexes = np.fromiter(nodes, np.int64)
    edges = np.concatenate((page.first_pieces[indexes], page.end_pieces[indexes]))
    found: list[int] = edges[inner[edges] > 0].tolist()
    return found


def _would_glue(left: str, right: str) -> bool:
    return left[-1:].isalnum() and right[:1].isalnum() and max(left[-1], right[0]) < _FIRST_UNSPACED


def _are_apart(page: Page, piece: int) -> bool:
    """Whether two elements that touch in the source are separate things on the screen."""
    tags, parents, classes = page.outline.tags, page.outline.parents, page.outline.classes
    left, right = page.pieces[piece - 1], page.pieces[piece]
    if vocabulary.BREAK in (left, right) or not right[0].isalnum() or right[0] >= _FIRST_UNSPACED:
        return False
    ones, others = [page.owners.item(piece - 1)], [page.owners.item(piece)]
    while parents[others[-1]] > ones[0] and len(others) < 8:
        others.append(parents[others[-1]])
    while parents[ones[-1]] > parents[others[-1]] and len(ones) < 8:
        ones.append(parents[ones[-1]])
    if not vocabulary.CODE_SPAN_TAGS.isdisjoint(tags[node] for node in (parents[ones[-1]], *ones, *others)):
        return False
    links = [page.attributes[node].get("href") for node in (*ones, *others) if tags[node] == "a"]
    if len(links) == 2 and links[0] != links[1]:
        return True
    if MARKER.fullmatch(left) and len(right) > 1 and right[0].isalpha() and classes[ones[-1]]:
        return True  # a provision's number
    if right[0].isupper() and _SECTION_NUMBER.search(left[-3:]):
        return True  # "Item 1A." and its title
    if len(left) == 1:  # a drop cap, or a word that is animated letter by letter
        return False
    if _ROW_OF_BOXES.search(classes[parents[ones[-1]]]):
        return True
    is_styled = bool(links or classes[ones[-1]] or classes[others[-1]])
    starts_anew = right[0].isupper() and (not left[-1].isupper() or right[1:2].islower())
    if right[0].isdigit() and "sup" not in (tags[node] for node in others):
        starts_anew = left[-1].islower() or (
            left[-1].isdigit() and " " in left.strip() and " " in right.strip()
        )
    return is_styled and starts_anew and (left[-1].isalnum() or left[-1] in ".:!?)")


def _raise(page: Page, pieces: list[str], node: int, inner: Ints) -> None:
    """Keeps 10 to the 6th from reading as 106, and a footnote's number from joining its word."""
    start, stop = page.first_pieces.item(node), page.end_pieces.item(node)
    if start == stop or not inner[start] or not _EXPONENT.fullmatch(pieces[start]):
        return
    tags = page.outline.tags
    if "a" in (tags[page.outline.parents[node]], tags[page.owners[start]]):
        if _would_glue(pieces[start - 1], pieces[start]):
            pieces[start] = " " + pieces[start]
    elif pieces[start - 1][-1:].isdigit():
        pieces[start] = "^" + pieces[start]


def blank_back_links(page: Page, pieces: list[str]) -> None:
    """Removes the pilcrow that links to a paragraph, and the arrow that links back from a footnote."""
    if not vocabulary.BACK_LINK_MARKS.isdisjoint(pieces):
        for piece, text in enumerate(pieces):
            if text in vocabulary.BACK_LINK_MARKS and "#" in _address(page, piece):
                pieces[piece] = " "


def blank_permalinks(page: Page, pieces: list[str], start: int, stop: int) -> None:
    """Removes a "#", "Permalink" or "[edit]" link from the pieces of a heading, a term or a caption."""
    for piece in range(start, stop):
        text, first, last = pieces[piece].strip(), piece, piece + 1
        if vocabulary.EDIT_TEXT.fullmatch(text) and vocabulary.EDIT_ADDRESS.search(_address(page, piece)):
            if start < piece < stop - 1 and pieces[first - 1].strip() + pieces[last].strip() in ("[]", "()"):
                first, last = first - 1, last + 1
        elif not (vocabulary.PERMALINK_TEXT.fullmatch(text) and "#" in _address(page, piece)):
            continue
        if "".join(pieces[max(start, first - 4) : first] + pieces[last : min(stop, last + 4)]).strip():
            pieces[first:last] = " " * (last - first)


def _address(page: Page, piece: int) -> str:
    """Of the link around a piece. A button, or a link without an address, leads within the page."""
    node = page.owners.item(piece)
    for _ in range(3):
        if page.outline.tags[node] in ("a", "button"):
            return page.attributes[node].get("href", "#")
        node = page.outline.parents[node]
    return ""
