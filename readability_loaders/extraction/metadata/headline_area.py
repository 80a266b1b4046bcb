"""The short blocks around the headline, where the article's byline and date usually are."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Literal

from readability_loaders.extraction.metadata import markup_names
from readability_loaders.extraction.metadata.dates.parsing import DateSpan, dates_in, may_have_date
from readability_loaders.extraction.metadata.titles.headline import Headline
from readability_loaders.extraction.metadata.values import ELEMENT_BREAK, lazy_pattern
from readability_loaders.extraction.metadata.visible import VisiblePage

PageKind = Literal["article", "thread", "shop", "other"]
"""What the page declares itself to be."""

LONGEST_LINE = 160
_LONGEST_PORTRAIT_TEXT = 60
_BLOCKS_BEFORE = 4
_BLOCKS_AFTER = 16
_MOST_PROSE = 2
"""The most long blocks between the headline and the byline: a summary and a caption."""
_PROSE_SHARE = 0.5
_NEARBY_BLOCKS = 3
_WRAPPERS = 6
_NODES_BEFORE = 25
_MOST_LATER_BLOCKS = 600
_TEASER_REACH = 4
_SHORTEST_TEASER = 22
_LIST_MARK = lazy_pattern(r",(?! ?\d)|&|\b(?:[au]nd|et|y)\b")


class HeadlineArea:
    """The short lines around the headline, and tests of whether a node belongs to this article."""

    def __init__(
        self, visible: VisiblePage, headline: Headline | None, language: str | None, page_kind: PageKind
    ) -> None:
        self.visible = visible
        self.page = visible.page
        self.language = language
        self.headline = headline
        self.anchor = headline.node if headline else 0
        self.is_thread, self.is_article = page_kind == "thread", page_kind == "article"
        self.is_shop = page_kind == "shop"
        """Whether it is a product's page, where names and dates belong to reviews."""
        self.article_nodes = range(max(self.anchor - _NODES_BEFORE, 1), len(self.page.ends))
        """The nodes that can belong to the article."""
        start = headline.blocks.stop if headline else 0
        self.later_blocks = range(start, min(start + _MOST_LATER_BLOCKS, len(self.page.texts)))
        """The blocks after the headline, as far as an article's footer is likely to be."""
        self._dates: dict[int, list[DateSpan]] = {}

    @cached_property
    def lines(self) -> dict[int, str]:
        """The "lines": short blocks after and then before the headline, with `ELEMENT_BREAK`s, by block."""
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
    def lowered(self) -> dict[int, str]:
        """The lines in lower case."""
        return {block: text.lower() for block, text in self.lines.items()}

    @cached_property
    def header_nodes(self) -> range:
        """The range of nodes that covers the lines and the headline, with a margin for wrappers."""
        if not self.lines:
            return range(0)
        page = self.page
        first = page.owners[page.starts[min(self.lines)]]
        last = page.owners[page.stops[max(self.lines)] - 1]
        return range(
            max(min(int(first), self.anchor) - _WRAPPERS, 1), max(int(last), self.anchor) + _WRAPPERS
        )

    def later_texts(self) -> Iterator[tuple[int, str]]:
        later = self.later_blocks
        return enumerate(self.page.texts[later.start : later.stop], later.start)

    def dates_of(self, block: int) -> list[DateSpan]:
        """A block's dates. Their offsets are into its text in `lines`, or else in `page.texts`."""
        if block not in self._dates:
            text = (
                self.lines[block].replace(ELEMENT_BREAK, " ")
                if block in self.lines
                else self.page.texts[block]
            )
            self._dates[block] = list(dates_in(text, self.language))
        return self._dates[block]

    @cached_property
    def dated_lines(self) -> list[int]:
        """The lines near the headline that have a date."""
        return [block for block, text in self.lines.items() if may_have_date(text) and self.dates_of(block)]

    @property
    def is_dated(self) -> bool:
        return bool(self.dated_lines)

    @cached_property
    def has_prose(self) -> bool:
        """Whether much of the text below the headline is in long paragraphs, unlike a landing page's."""
        lengths = self.page.lengths[self.later_blocks.start : self.later_blocks.stop]
        return bool(lengths[lengths > LONGEST_LINE].sum() >= _PROSE_SHARE * lengths.sum())

    def is_beside_date(self, block: int) -> bool:
        """Whether the block, the one before it or one of the next two has a date."""
        return any(block - 1 <= line <= block + 2 for line in self.dated_lines)

    def shows(self, name: str) -> bool:
        """Whether a line near the headline has this name."""
        lowered = name.lower()
        return any(lowered in text for text in self.lowered.values())

    def shows_in_list(self, name: str) -> bool:
        """Whether a line near the headline has this name beside a comma or an "and"."""
        lowered = name.lower()
        return any(lowered in text and _LIST_MARK().search(text) for text in self.lowered.values())

    def has_portrait(self, name: str) -> bool:
        """Whether a picture near the headline is described by this name and little else."""
        return any(name in text for text in self._picture_texts)

    @cached_property
    def _picture_texts(self) -> list[str]:
        texts = (
            self.page.attributes[node].get("alt", "")
            for node in self.visible.tagged("img", self.header_nodes)
        )
        return [text for text in texts if 0 < len(text) < _LONGEST_PORTRAIT_TEXT]

    def follows_prose(self, block: int) -> bool:
        """Whether the block is below the article's opening: more than a summary lies under the headline."""
        between = self.page.texts[self.later_blocks.start : block]
        return sum(len(text) > LONGEST_LINE for text in between) > (self.page.kinds[block] != "heading")

    def is_line(self, block: int) -> bool:
        """Whether the block is short enough, and of the right kind, to be a byline."""
        page = self.page
        return len(page.texts[block]) <= LONGEST_LINE and page.kinds[block] not in ("code", "table", "quote")

    def nodes_in_lines(self, nodes: Iterable[int]) -> Iterator[int]:
        """Those of the nodes that are in a line."""
        return (
            node for node in nodes if node in self.header_nodes and self.visible.block_at(node) in self.lines
        )

    def is_about_article(self, node: int, block: int | None = None, *, in_sidebar: bool = False) -> bool:
        """Whether the node is about this article, not a comment, a picture or another article.

        With `in_sidebar`, it may stand in a sidebar.
        """
        block = self.visible.block_at(node) if block is None else block
        names = (
            markup_names.NEVER_THE_ARTICLE
            if self._is_in_header(node, block)
            else markup_names.OTHER_ARTICLES
            if in_sidebar
            else markup_names.ELSEWHERE
        )
        return not self.visible.is_inside(node, names(), self.anchor) and not self._is_in_teaser(node, block)

    def is_block_about_article(self, block: int) -> bool:
        return self.is_about_article(int(self.page.nodes[block]), block)

    def _is_in_header(self, node: int, block: int) -> bool:
        """Whether the node is in the article's header, where even a "sidebar" is about the article."""
        if not self.headline or block not in self.lines:
            return False
        if -1 <= block - self.headline.blocks.start <= _NEARBY_BLOCKS:
            return True
        tags = self.page.outline.tags
        articles = (step for step in self.visible.ancestors(self.anchor) if tags[step] == "article")
        return any(self.visible.holds(article, node) for article in articles)

    def _is_in_teaser(self, node: int, block: int) -> bool:
        """Whether the node shares a container with a heading that links to another article."""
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
