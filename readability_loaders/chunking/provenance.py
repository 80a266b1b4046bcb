"""Where on the page a group of blocks comes from."""

from collections.abc import Sequence

from readability_loaders.article import KeptBlock, Origin
from readability_loaders.extraction.page.outline import DOCUMENT, Ancestor


def main_origin(blocks: Sequence[KeptBlock]) -> Origin:
    """Where most of the text comes from."""
    lengths: dict[Origin, int] = {}
    for block in blocks:
        lengths[block.origin] = lengths.get(block.origin, 0) + len(block.text)
    return max(lengths, key=lengths.__getitem__, default="primary")


def section_anchor(blocks: Sequence[KeptBlock], depth: int | None) -> str | None:
    """The anchor of the first block, or with a `depth`, of the heading above it at that depth of its path."""
    if not blocks:
        return None
    first = blocks[0]
    cited = (first.index,) if depth is None else first.heading_indexes[:depth]
    return first.anchors[cited[-1]] if cited else None


def shared_ancestry(blocks: Sequence[KeptBlock]) -> tuple[Ancestor, ...]:
    """From the root to the nearest element around all of the blocks."""
    return blocks[0].outline.ancestry(enclosing_node(blocks)) if blocks else ()


def shared_xpath(blocks: Sequence[KeptBlock]) -> str:
    """Of the nearest element around all of the blocks."""
    node = enclosing_node(blocks) if blocks else DOCUMENT
    return "/html" if node == DOCUMENT else blocks[0].outline.xpath(node)


def enclosing_node(blocks: Sequence[KeptBlock]) -> int:
    """The nearest element around all the blocks.

    Nodes are numbered in page order, so it is the last block's nearest ancestor that does not come after the
    first.
    """
    nodes = [block.node for block in blocks]
    first, node = min(nodes), max(nodes)
    while node > first:
        node = blocks[0].outline.parents[node]
    return node
