"""The part of the visible page where this article's byline and date can stand."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from readability_loaders.metadata import vocabulary
from readability_loaders.metadata.dates import dates_in
from readability_loaders.metadata.months import WEEKDAYS
from readability_loaders.metadata.titles import Headline
from readability_loaders.metadata.values import words
from readability_loaders.metadata.visible import Visible

LONGEST_BYLINE = 160
_BLOCKS_BEFORE = 4
_BLOCKS_AFTER = 16
_MOST_PROSE = 2
"""A standfirst and a caption may stand between the headline and the byline."""
_NODES_BEFORE = 25


class Surroundings:
    def __init__(self, visible: Visible, headline: Headline | None, language: str | None) -> None:
        self.visible = visible
        self.page = visible.page
        self.language = language
        self.headline = headline
        self.anchor = headline.node if headline else 0

    @cached_property
    def lines(self) -> list[int]:
        """The short blocks around the headline: those after it, then those before it, nearest first."""
        if not self.headline:
            return []
        texts, blocks = self.page.texts, self.headline.blocks
        lines, prose = [], 0
        for block in range(blocks.stop, min(blocks.stop + _BLOCKS_AFTER, len(texts))):
            if len(texts[block]) <= LONGEST_BYLINE:
                lines.append(block)
            elif (prose := prose + 1) > _MOST_PROSE:
                break
        before = range(blocks.start - 1, max(blocks.start - 1 - _BLOCKS_BEFORE, -1), -1)
        lines += [block for block in before if len(texts[block]) <= LONGEST_BYLINE]
        return [block for block in lines if self.page.kinds[block] not in ("code", "table", "quote")]

    @cached_property
    def start(self) -> int:
        """The first node that can belong to the article."""
        return max(self.anchor - _NODES_BEFORE, 1)

    def is_near(self, node: int) -> bool:
        return self.visible.block_at(node) in self.lines

    def is_own(self, node: int) -> bool:
        return not self.visible.is_elsewhere(node, self.anchor)

    def is_own_block(self, block: int) -> bool:
        return self.is_own(int(self.page.nodes[block]))

    def own(self, nodes: Iterable[int]) -> Iterator[int]:
        return filter(self.is_own, nodes)

    def byline_blocks(self, authors: tuple[str, ...], evidence: Iterable[int | None]) -> tuple[int, ...]:
        """The blocks that name an author or a date, and say next to nothing else."""
        names = {word for author in authors for word in words(author)}
        blocks = {*self.lines, *(block for block in evidence if block is not None)}
        headline = self.headline.blocks if self.headline else ()
        return tuple(
            block
            for block in sorted(blocks)
            if block < len(self.page.texts) and block not in headline and self._is_byline(block, names)
        )

    def _is_byline(self, block: int, names: set[str]) -> bool:
        text = self.page.texts[block]
        if len(text) > LONGEST_BYLINE:
            return False
        dates = list(dates_in(text, self.language or "en-US"))
        for date in reversed(dates):
            text = f"{text[: date.start]} {text[date.end :]}"
        found = words(text)
        if not dates and names.isdisjoint(found):
            return False
        return all(
            word in names
            or word in vocabulary.BYLINE_WORDS
            or word in WEEKDAYS
            or word in vocabulary.ROLES
            or word[0].isdigit()
            for word in found
        )
