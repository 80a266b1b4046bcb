"""The order of what is rendered."""

from collections.abc import Sequence

from readability_loaders.render.content import Content
from readability_loaders.render.images import image_of, images_between_blocks

FlowItem = tuple[int | None, int, int, int]
"""A block, or None for an image between blocks; its node; and the start and stop of its pieces."""


def flow(content: Content, *, images: bool) -> Sequence[FlowItem]:
    page, kept = content.page, content.marks.kept
    places = page.nodes[kept].tolist(), page.starts[kept].tolist(), page.stops[kept].tolist()
    items: list[FlowItem] = list(zip(content.kept, *places, strict=True))
    if images:
        shown = [node for node in images_between_blocks(content) if image_of(content, node)]
        items += [(None, node, *content.pieces_of(node)) for node in shown]
        items.sort(key=lambda entry: entry[2])
    return items
