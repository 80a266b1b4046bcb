"""What to put in the options to reverse a block's verdict."""

import re
import shlex
from collections import Counter
from collections.abc import Iterator
from typing import Literal, NamedTuple

from readability_loaders.article import Article, Block
from readability_loaders.explain.display import counted, escaped
from readability_loaders.explain.selectors import Selectors
from readability_loaders.extraction.page.outline import DOCUMENT
from readability_loaders.reasons import Code

_OPENING = 60
"""How many of a block's first characters a suggested pattern quotes."""
_SPECIAL = re.compile(r"[\\.^$*+?()\[\]{}|]")
_OVERRIDES = (Code.DROP_SELECTOR, Code.KEEP_SELECTOR, Code.DROP_PATTERN)
_CONTAINER_LEVELS = 12
"""How far above a block its container is looked for."""


class Remedy(NamedTuple):
    option: Literal["drop_selectors", "keep_selectors", "drop_patterns"]
    value: str
    blocks: int
    """How many blocks it applies to, this one included."""

    @property
    def effect(self) -> str:
        verb = "Keep" if self.option == "keep_selectors" else "Drop"
        return (
            f"{verb} it" if self.blocks == 1 else f"{verb} it and {counted(self.blocks - 1, 'other block')}"
        )


class Remedies:
    """Suggests options for the blocks of one article, which must have at least one, visible or hidden."""

    def __init__(self, article: Article) -> None:
        outline = (article.blocks or article.hidden_blocks)[0]._outline
        self._parents = outline.parents
        self._selectors = Selectors(outline)
        self._hidden = {block._node for block in article.hidden_blocks}
        self._openings = Counter(block.text[: _OPENING + 1] for block in article.blocks)
        # For each node, count its blocks, the dropped ones, and those that the caller's options decided.
        self._blocks, self._dropped, self._overridden = totals = [[0] * len(outline.tags) for _ in range(3)]
        for block in article.blocks:
            self._blocks[block._node] += 1
            self._dropped[block._node] += block.verdict == "drop"
            self._overridden[block._node] += block.reason.code in _OVERRIDES
        for column in totals:
            for node in range(len(column) - 1, DOCUMENT, -1):
                column[self._parents[node]] += column[node]

    def of(self, block: Block) -> Iterator[Remedy]:
        """The settings that would reverse the block's verdict, unless the caller's own rule dropped it."""
        if block.reason.code in (Code.DROP_SELECTOR, Code.DROP_PATTERN):
            return
        is_dropped, node = block.verdict == "drop", block._node
        option: Literal["drop_selectors", "keep_selectors"] = (
            "keep_selectors" if is_dropped else "drop_selectors"
        )
        own, container = self._selectors.path_to(node), self._container(node, is_dropped)
        if own and node in self._hidden:  # its descendants may be hidden by rules of their own
            own = f"{own}, {own} *"
        if own:
            yield Remedy(option, own, max(self._blocks[node], 1))
        if container and (name := self._selectors.name_of(container)):
            yield Remedy(option, name, self._blocks[container])
        if not is_dropped and (not own or self._blocks[node] > 1):  # it has no element to itself
            yield Remedy("drop_patterns", pattern_for(block.text), self._openings[block.text[: _OPENING + 1]])

    def _container(self, node: int, is_dropped: bool) -> int | None:
        """The nearest ancestor with a name and more blocks, to keep or drop as a whole.

        One to keep has only dropped blocks. One to drop has under half of the kept blocks.
        """
        own = self._blocks[node]
        all_kept = self._blocks[DOCUMENT] - self._dropped[DOCUMENT]
        for _ in range(_CONTAINER_LEVELS if own else 0):
            node = self._parents[node]
            kept = self._blocks[node] - self._dropped[node]
            if node == DOCUMENT or self._overridden[node] or (kept if is_dropped else 2 * kept >= all_kept):
                break
            if self._blocks[node] > own and self._selectors.name_of(node):
                return node
        return None


def as_flag(option: str, value: str) -> str:
    """One value of an option that takes a list, as it is typed in a shell."""
    return f"--{option.removesuffix('s').replace('_', '-')} {shlex.quote(value)}"


def pattern_for(text: str, *, is_whole: bool = True) -> str:
    """Matches a block with this text or, unless `is_whole`, any that starts with it.

    Unlike `re.escape`, it leaves spaces alone, and has no quotes to upset a shell or a string.
    """
    opening = _SPECIAL.sub(r"\\\g<0>", text[: _OPENING + 1])
    plain = "".join(char if char.isprintable() and char not in "'\"" else escaped(char) for char in opening)
    return f"^{plain}\\Z" if is_whole and len(text) <= _OPENING else f"^{plain}"
