"""Where on the page a group of blocks comes from."""

from collections import Counter
from collections.abc import Sequence

from readability_loaders.article import Block, Origin
from readability_loaders.extraction.page.outline import DOCUMENT, Ancestor


def main_origin(blocks: Sequence[Block]) -> Origin:
    """Where most of the text comes from."""
    lengths: Counter[Origin] = Counter()
    for block in blocks:
        lengths[block.origin] += len(block.text)
    return max(lengths, key=lengths.__getitem__, default="primary")


def section_anchor(blocks: Sequence[Block], depth: int | None) -> str | None:
    """The anchor of the first block, or with a `depth`, of the heading above it at that depth of its path."""
    if not blocks or depth is None:
        return blocks[0].anchor if blocks else None
    anchors, headings = blocks[0]._anchors, blocks[0]._heading_indexes[:depth]
    return anchors[headings[-1]] if anchors is not None and headings else None


def shared_ancestry(blocks: Sequence[Block]) -> tuple[Ancestor, ...]:
    """From the root to the nearest element around all of the blocks."""
    return blocks[0]._outline.ancestry(enclosing_node(blocks)) if blocks else ()


def shared_xpath(blocks: Sequence[Block]) -> str:
    """Of the nearest element around all of the blocks."""
    node = enclosing_node(blocks) if blocks else DOCUMENT
    return "/html" if node == DOCUMENT else blocks[0]._outline.xpath(node)


def enclosing_node(blocks: Sequence[Block]) -> int:
    """The nearest element around all the blocks.

    Nodes are numbered in page order, so it is the last block's nearest ancestor that does not come after the
    first.
    """
    nodes = [block._node for block in blocks]
    first, node = min(nodes), max(nodes)
    while node > first:
        node = blocks[0]._outline.parents[node]
    return node
