"""The parts of a judged page that rendering needs. Scripts and most attributes are left behind."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from readability_loaders.extraction.kernels import prefix_sums
from readability_loaders.extraction.page.anchors import link_names
from readability_loaders.extraction.page.arrays import Ints, Mask, Page
from readability_loaders.extraction.page.css.typography import (
    BOLD,
    EMPHASIS,
    ITALIC,
    NOT_BOLD,
    NOT_ITALIC,
    STRUCK,
)
from readability_loaders.extraction.page.marks import Marks
from readability_loaders.extraction.page.markup.table_cells import whole_number
from readability_loaders.extraction.page.vocabulary import HEADING_TAGS
from readability_loaders.extraction.render.inline_styles import STYLE_OF_TAG

Attributes = Mapping[str, str]

LIST_TAGS = ("ul", "ol", "menu", "dir")
FRAME_TAGS = frozenset(("li", "blockquote", *LIST_TAGS))
_CODE_WRAPPERS = 3
_CODE_DEPTH = 12
"""How far above a code block, and how far into it, an element may name its language."""


@dataclass(frozen=True)
class Content:
    """A page without its attributes, plus the few that rendering reads. This keeps an Article small."""

    page: Page
    marks: Marks
    hrefs: Mapping[int, str]
    link_names: Mapping[int, str]
    attributes: Mapping[int, Attributes]
    """The attributes of the lists, items, cells and code among the kept blocks."""
    images: Mapping[int, list[tuple[str, str]]]
    """The attributes of the images in or beside kept blocks, and of their `<source>` and `<noscript>`."""
    base_url: str | None
    formatting: Ints
    """The nodes of emphasis and inline code."""
    emphasis: Mapping[int, int]
    """The emphasis that CSS gives each node, as the bits in `typography`."""
    framing: Ints
    """The nodes of list items, lists and quotes."""

    @cached_property
    def kept(self) -> list[int]:
        kept: list[int] = np.flatnonzero(self.marks.kept).tolist()
        return kept

    @cached_property
    def nodes(self) -> list[int]:
        nodes: list[int] = self.page.nodes.tolist()
        return nodes

    def within(self, nodes: Ints, *more: Iterable[int]) -> Mask:
        """Whether each node is one of these or inside one."""
        others = [node for group in more for node in group]
        return self.page.within(np.concatenate((nodes, others)) if others else nodes)

    def pieces_of(self, node: int) -> tuple[int, int]:
        return self.page.first_pieces.item(node), self.page.end_pieces.item(node)

    def blocks_in(self, node: int) -> range:
        """The blocks that have any of the node's pieces."""
        start, stop = self.pieces_of(node)
        return range(self.page.stops.searchsorted(start, "right"), self.page.starts.searchsorted(stop))

    def children(self, node: int) -> Iterator[int]:
        child, end = node + 1, self.page.ends.item(node)
        while child < end:
            yield child
            child = self.page.ends.item(child)

    def number(self, node: int, attribute: str, default: int) -> int:
        """The value of an attribute that should be a whole number."""
        return whole_number(self.attributes.get(node, {}).get(attribute, ""), default)

    def heading_level(self, block: int) -> int:
        if block in self.page.heading_levels:
            return self.page.heading_levels[block]
        tags, parents = self.page.outline.tags, self.page.outline.parents
        node = self.nodes[block]
        while node and tags[node] not in HEADING_TAGS:
            if self.page.roles.get(node) == "heading":
                return min(max(self.number(node, "aria-level", 2), 1), 6)
            node = parents[node]
        return int(tags[node][1]) if node else 2


def take_content(page: Page, marks: Marks, base_url: str | None) -> Content:
    attributes = page.attributes
    kept_before = prefix_sums(marks.kept)

    def with_kept_text(nodes: Ints, reach: int = 0) -> list[int]:
        first = page.stops.searchsorted(page.first_pieces[nodes], "right") - reach
        stop = page.starts.searchsorted(page.end_pieces[nodes]) + reach
        holding = kept_before.take(stop, mode="clip") > kept_before.take(first, mode="clip")
        found: list[int] = nodes[holding].tolist()
        return found

    images = page.tagged("img")
    if page.set_apart:
        images = images[~page.within(np.fromiter(page.set_apart, np.int64))[images]]
    described = with_kept_text(page.tagged("ol", "td", "th"))
    described += _numbered_items(page, described)
    described += [node for node, role in page.roles.items() if role == "heading"]
    described += _around_code(page, marks.kept)
    emphasis = _emphasis_by_style(page)
    stressed = [node for node, style in emphasis.items() if style & (BOLD | ITALIC | STRUCK)]
    return Content(
        page=replace(page, attributes=(), raw_texts={}, fallback_images={}),
        marks=marks,
        hrefs={
            node: href for node in with_kept_text(page.tagged("a")) if (href := attributes[node].get("href"))
        },
        link_names=link_names(page),
        attributes={node: attributes[node] for node in described if attributes[node]},
        # A dropped caption may stand between an image and the nearest kept block.
        images={node: _image_attributes(page, node) for node in with_kept_text(images, reach=2)},
        base_url=base_url,
        formatting=np.append(page.tagged(*STYLE_OF_TAG.keys() - {"a"}), np.array(stressed, dtype=np.int64)),
        emphasis=emphasis,
        framing=page.tagged(*FRAME_TAGS),
    )


def _emphasis_by_style(page: Page) -> dict[int, int]:
    """The emphasis that CSS gives each node. Bold or italic around several blocks is only the typeface."""
    by_class, classes = page.class_emphasis, page.outline.classes if page.class_emphasis else ()
    styles = {node: by_class[names] for node, names in enumerate(classes) if names in by_class}
    for node, own in page.emphasis.items():
        undone = BOLD * bool(own & NOT_BOLD) | ITALIC * bool(own & NOT_ITALIC)
        styles[node] = styles.get(node, 0) & ~undone | own
    if not styles:
        return {}
    nodes = np.fromiter(styles, np.int64)
    firsts = page.stops.searchsorted(page.first_pieces[nodes], "right")
    blocks = page.starts.searchsorted(page.end_pieces[nodes]) - firsts
    return {
        node: style
        for (node, bits), count in zip(styles.items(), blocks.tolist(), strict=True)
        if (style := bits & (EMPHASIS if count < 2 else EMPHASIS & ~(BOLD | ITALIC)))
    }


def _numbered_items(page: Page, nodes: list[int]) -> list[int]:
    tags, parents = page.outline.tags, page.outline.parents
    lists = {node for node in nodes if tags[node] == "ol"}
    return [item for item in page.tagged("li").tolist() if parents[item] in lists] if lists else []


def _around_code(page: Page, kept: Mask) -> list[int]:
    if "code" not in page.kinds:
        return []
    return [
        node
        for block in np.flatnonzero(kept).tolist()
        if page.kinds[block] == "code"
        for node in code_elements(page, block)
    ]


def code_elements(page: Page, block: int) -> list[int]:
    """The elements that may name a code block's language, innermost first."""
    tags, parents = page.outline.tags, page.outline.parents
    node = page.nodes.item(block)
    first = page.owners.item(page.starts.item(block))
    inner = range(node + 1, min(page.ends.item(node), max(first, node) + _CODE_DEPTH))
    nodes = [*(step for step in reversed(inner) if tags[step] in ("code", "pre")), node]
    wrappers = 0
    while wrappers < _CODE_WRAPPERS and (node := parents[node]):
        nodes.append(node)
        wrappers += tags[node] not in ("td", "tr", "tbody", "table")
    return nodes


def _image_attributes(page: Page, image: int) -> list[tuple[str, str]]:
    tags, attributes = page.outline.tags, [*page.attributes[image].items()]
    if tags[image - 1] == "source":
        attributes += [(f"source-{name}", value) for name, value in page.attributes[image - 1].items()]
    return attributes + [("noscript-src", source) for source in page.fallback_images.get(image + 1, ())]
