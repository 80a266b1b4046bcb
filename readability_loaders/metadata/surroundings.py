"""The part of the visible page where this article's byline and date can stand."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from readability_loaders.metadata import markup_names
from readability_loaders.metadata.headline import Headline
from readability_loaders.metadata.visible import Visible

LONGEST_LINE = 160
_BLOCKS_BEFORE = 4
_BLOCKS_AFTER = 16
_MOST_PROSE = 2
"""A standfirst and a caption may stand between the headline and the byline."""
_ADJOINING = 3
_WRAPPERS = 6
_NODES_BEFORE = 25
_MOST_LATER_BLOCKS = 600
_TEASER_REACH = 4
_SHORTEST_TEASER = 22


class Surroundings:
    def __init__(
        self, visible: Visible, headline: Headline | None, language: str | None, is_shop: bool
    ) -> None:
        self.visible = visible
        self.page = visible.page
        self.language = language
        self.headline = headline
        self.anchor = headline.node if headline else 0
        self.is_shop = is_shop
        """The names and dates on a product's page are those of its reviews."""
        self.onwards = range(max(self.anchor - _NODES_BEFORE, 1), len(self.page.ends))
        """The nodes that can belong to the article."""

    @cached_property
    def lines(self) -> dict[int, str]:
        """The short blocks around the headline, with their seams: those after it, then those before it."""
        if not self.headline:
            return {}
        texts, kinds, blocks = self.page.texts, self.page.kinds, self.headline.blocks
        lines, prose = [], 0
        for block in range(blocks.stop, min(blocks.stop + _BLOCKS_AFTER, len(texts))):
            if len(texts[block]) > LONGEST_LINE:
                prose += 1
            if prose > _MOST_PROSE or (prose > 1 and kinds[block] == "heading"):
                break
            lines.append(block)
        lines += range(blocks.start - 1, max(blocks.start - 1 - _BLOCKS_BEFORE, -1), -1)
        return {block: self.visible.block_text(block) for block in lines if self.is_line(block)}

    @cached_property
    def near(self) -> range:
        """The nodes that the lines lie among."""
        if not self.lines:
            return range(0)
        page = self.page
        first = page.owners[page.starts[min(self.lines)]]
        last = page.owners[page.stops[max(self.lines)] - 1]
        return range(
            max(min(int(first), self.anchor) - _WRAPPERS, 1), max(int(last), self.anchor) + _WRAPPERS
        )

    def later_texts(self) -> Iterator[tuple[int, str]]:
        """The blocks after the headline, as far as an article's footer is likely to be."""
        start = self.headline.blocks.stop if self.headline else 0
        return enumerate(self.page.texts[start : start + _MOST_LATER_BLOCKS], start)

    def is_line(self, block: int) -> bool:
        page = self.page
        return len(page.texts[block]) <= LONGEST_LINE and page.kinds[block] not in ("code", "table", "quote")

    def near_nodes(self, nodes: Iterable[int]) -> Iterator[int]:
        """Those of the nodes that are in a line."""
        return (node for node in nodes if node in self.near and self.visible.block_at(node) in self.lines)

    def is_own(self, node: int, block: int | None = None) -> bool:
        """Whether the node speaks of this article, not of a comment, a picture or another article."""
        block = self.visible.block_at(node) if block is None else block
        names = markup_names.NEVER_THE_ARTICLE if self._is_in_header(node, block) else markup_names.ELSEWHERE
        return not self.visible.is_inside(node, names(), self.anchor) and not self._is_in_teaser(node, block)

    def is_own_block(self, block: int) -> bool:
        return self.is_own(int(self.page.nodes[block]), block)

    def _is_in_header(self, node: int, block: int) -> bool:
        """So close to the headline, an `<aside>` or a "sidebar" holds the article's own details."""
        if not self.headline or block not in self.lines:
            return False
        if -1 <= block - self.headline.blocks.start <= _ADJOINING:
            return True
        tags = self.page.outline.tags
        articles = (step for step in self.visible.ancestors(self.anchor) if tags[step] == "article")
        return any(self.visible.holds(article, node) for article in articles)

    def _is_in_teaser(self, node: int, block: int) -> bool:
        """Whether it shares a container with a heading that links to another article."""
        page = self.page
        for other in range(max(block - _TEASER_REACH, 0), min(block + _TEASER_REACH, len(page.texts))):
            if page.kinds[other] != "heading" or other == block or len(page.texts[other]) < _SHORTEST_TEASER:
                continue
            if self.headline and self.headline.text[:_SHORTEST_TEASER] in page.texts[other]:
                continue  # a forum repeats the subject over each post
            heading = int(page.nodes[other])
            container = next(
                (step for step in self.visible.ancestors(node) if self.visible.holds(step, heading)), 0
            )
            if (
                container
                and not self.visible.holds(container, self.anchor)
                and self.visible.links_away(other)
            ):
                return True
        return False
