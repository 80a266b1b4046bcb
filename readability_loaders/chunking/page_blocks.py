"""Units and heading paths for plain text, which has no marks, from the blocks of its Article."""

from collections.abc import Iterable, Mapping, Sequence

from readability_loaders.article import KeptBlock, Span
from readability_loaders.chunking.provenance import enclosing_node
from readability_loaders.chunking.structure import LONGEST_TERM, TERM_LEVEL, HeadingPath, Unit, is_label

_DEEPEST_HEADING = 6


def block_units(spans: Sequence[Span], blocks: Mapping[int, KeptBlock], term_headings: bool) -> list[Unit]:
    """A unit for each span, with offsets from the first one's start."""
    units: list[Unit] = []
    offset, previous = spans[0].start, None
    for index, start, end in spans:
        assert index is not None  # plain text has no images
        block, unit = blocks[index], Unit("prose", start - offset, end - offset)
        if block.kind == "heading":
            unit.kind, unit.level = "heading", min(len(block.headings), _DEEPEST_HEADING)
        elif term_headings and _is_heading_term(block):
            unit.kind, unit.level = "heading", TERM_LEVEL
        elif block.kind in ("code", "table"):
            unit.kind, unit.body = "code" if block.kind == "code" else "table", (unit.start, unit.end)
        if previous:
            # An element has a higher number than those around it, so the blocks of one card or post are
            # closer than two cards. Within one element, a label is closest to what follows it.
            unit.closeness = 2 * enclosing_node((previous, block)) + is_label(previous.text)
        units.append(unit)
        previous = block
    return units


def block_paths(firsts: Iterable[KeptBlock | None], term_headings: bool) -> list[HeadingPath]:
    """The heading path of each unit, from the unit's first block."""
    paths = []
    term: HeadingPath = ()
    for block in firsts:
        if block and block.kind == "heading":
            term = ()
        elif block and term_headings and _is_heading_term(block):
            term = (block.text.replace("\n", " "),)
        paths.append(block.headings + term if block else ())
    return paths


def _is_heading_term(block: KeptBlock) -> bool:
    return block.kind == "term" and len(block.text) <= LONGEST_TERM
