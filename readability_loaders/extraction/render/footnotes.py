"""Finds footnote marks, and pairs them with their notes."""

import re
from typing import NamedTuple
from urllib.parse import unquote

from readability_loaders.extraction.page.vocabulary import BREAK
from readability_loaders.extraction.render.content import Content

_MARK = re.compile(r"[\[(]?(\d{1,4}|[a-z]|[*†‡§]{1,3})[\])]?")
_NOTE_TAGS = frozenset(("li", "p", "div", "aside", "dd"))
_NAMED_AS_NOTE = re.compile(r"note|\bfn|ftn", re.I)
_MOST_PIECES = 8
_MOST_BLOCKS = 12
"""A link's target that is larger than this is a section, and not a footnote."""
# To a parser without footnotes, `[^1]: scheme:...` defines a link.
_LIKE_A_TARGET = re.compile(r"(?!https?:)[^\s:]*:\S")


class Footnotes(NamedTuple):
    marks: dict[int, str]
    """For each mark's node, what goes in its brackets: "^1", or "1" where the note is not kept."""
    notes: dict[int, str]
    """The label of each note's node."""
    openings: dict[int, int]
    """For each note's first block that opens with the note's label, the piece after the label."""


def find_footnotes(content: Content) -> Footnotes:
    found = Footnotes({}, {}, {})
    marks = [mark for link, href in content.hrefs.items() if "#" in href and (mark := _mark(content, link))]
    if not marks:
        return found
    node_of = {name: node for node, name in enumerate(content.page.outline.ids) if name}
    taken: set[str] = set()
    for node, label, target in marks:
        note = node_of.get(target, 0)
        if note not in found.notes:
            if note < node or not _is_note(content, note):
                if label.isdigit():
                    found.marks[node] = label
                continue
            found.notes[note] = label if label.isalnum() and label not in taken else f"n{len(taken) + 1}"
            taken.add(found.notes[note])
            found.openings.update(_past_label(content, note, label))
        found.marks[node] = "^" + found.notes[note]
    return found


def _mark(content: Content, link: int) -> tuple[int, str, str] | None:
    """The whole mark's node, its label, and the id that it points at."""
    outline = content.page.outline
    node = outline.parents[link] if outline.tags[outline.parents[link]] == "sup" else link
    label = _label(content, node) or _label(content, node := link)
    if not label:
        return None
    target = unquote(content.hrefs[link].partition("#")[2])
    is_raised = "sup" in (outline.tags[outline.parents[link]], *outline.tags[link + 1 : link + 2])
    if is_raised or _NAMED_AS_NOTE.search(f"{target} {outline.classes[link]}"):
        return node, label, target
    return None


def _label(content: Content, node: int) -> str | None:
    start, stop = content.pieces_of(node)
    if stop - start > _MOST_PIECES:
        return None
    mark = _MARK.fullmatch("".join(content.page.pieces[start:stop]).strip())
    return mark[1] if mark else None


def _past_label(content: Content, note: int, label: str) -> dict[int, int]:
    page, block = content.page, content.blocks_in(note).start
    start, stop = page.starts.item(block), page.stops.item(block)
    for end in range(min(start + _MOST_PIECES, stop), start, -1):
        mark = _MARK.fullmatch("".join(page.pieces[start:end]).strip().rstrip(".:"))
        has_text = end < stop or len(content.blocks_in(note)) > 1
        if mark and mark[1] == label and has_text and page.kinds[block] not in ("code", "table"):
            return {} if _LIKE_A_TARGET.match(_words_after(content, end)) else {block: end}
    return {}


def _words_after(content: Content, piece: int) -> str:
    return "".join(content.page.pieces[piece : piece + _MOST_PIECES]).replace(BREAK, " ").strip()


def _is_note(content: Content, node: int) -> bool:
    page, blocks = content.page, content.blocks_in(node)
    if page.outline.tags[node] not in _NOTE_TAGS or not 0 < len(blocks) <= _MOST_BLOCKS:
        return False
    kept = [block for block in blocks if content.marks.kept[block]]
    return (
        bool(kept)
        and all(page.kinds[block] != "heading" and content.nodes[block] >= node for block in kept)
        and not _LIKE_A_TARGET.match(page.texts[kept[0]])
    )
