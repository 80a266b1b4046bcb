"""Puts the kept blocks, and the images between them, in the order in which they are rendered."""

from collections.abc import Iterable
from operator import itemgetter

from readability_loaders.extraction.render.content import Content
from readability_loaders.extraction.render.images import image_of, images_between_blocks

FlowItem = tuple[int | None, int, int, int]
"""A block, or None for an image between blocks; its node; and the start and stop of its pieces."""


def flow(content: Content, *, images: bool) -> Iterable[FlowItem]:
    page, kept = content.page, content.marks.kept
    places = page.nodes[kept].tolist(), page.starts[kept].tolist(), page.stops[kept].tolist()
    blocks: Iterable[FlowItem] = zip(content.kept, *places, strict=True)
    if not images:
        return blocks
    shown = [node for node in images_between_blocks(content) if image_of(content, node)]
    return sorted([*blocks, *((None, node, *content.pieces_of(node)) for node in shown)], key=itemgetter(2))
