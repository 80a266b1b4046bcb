"""The explanation as lines of text. A page's words never start a line, so none can pass for a verdict."""

import textwrap
from collections.abc import Iterator
from dataclasses import dataclass

from readability_loaders.article import Article, Block
from readability_loaders.explain import display
from readability_loaders.explain.display import counted, visible
from readability_loaders.explain.remedies import Remedies, as_flag
from readability_loaders.explain.search import find
from readability_loaders.explain.sentences import SENTENCES

_INDENT = " " * 6
BOLD, DIM = "1", "2"
COLOURS = {"keep": "1;32", "flag": "1;33", "drop": "1;31"}
_LONGEST_VALUE = 200


@dataclass(frozen=True)
class Terminal:
    colour: bool = False
    width: int | None = None
    """Where to wrap. Without it, a paragraph is one line, which suits grep."""

    def everything(self, article: Article, source: str) -> Iterator[str]:
        yield from self._summary(article, source)
        yield from self._metadata(article)
        for title, blocks in (("Blocks", article.blocks), ("Hidden text", article.hidden_blocks)):
            if blocks:
                yield from self.heading(title)
            for index, block in enumerate(blocks):
                yield from self._block(block, index)
        if codes := dict.fromkeys(block.reason.code for block in (*article.blocks, *article.hidden_blocks)):
            yield from self.heading("Reasons")
            column = max(map(len, codes)) + 2
            for code in codes:
                yield from self.wrapped(SENTENCES[code], f"  {code:{column}}")

    def matches(self, article: Article, source: str, passage: str) -> Iterator[str]:
        """The blocks that hold the passage, each with its ancestry and what would reverse its verdict."""
        yield from self._summary(article, source)
        quoted = f'"{one_line(passage)}"'
        shown, hidden = find(article.blocks, passage), find(article.hidden_blocks, passage)
        if not shown and not hidden:
            yield ""
            yield from self.wrapped(
                f"{quoted} is nowhere in the page's text, visible or hidden. Try fewer words. If a browser "
                "shows it, a script may add it, or it may be in an image, a form field or a frame."
            )
            return
        remedies = Remedies(article)
        for noun, blocks, found in (
            ("block", article.blocks, shown),
            ("hidden block", article.hidden_blocks, hidden),
        ):
            if found:
                yield from self.heading(f"{quoted} is in {counted(len(found), noun)}")
            for index in found:
                yield ""
                yield from self._block(blocks[index], index)
                yield from self._details(blocks[index], remedies)

    def _summary(self, article: Article, source: str) -> Iterator[str]:
        counts = display.verdict_counts(article)
        verdicts = ", ".join(f"{counts[verdict]:,} {word}" for verdict, word in display.VERDICT_WORDS.items())
        hidden = f", and {len(article.hidden_blocks):,} hidden" if article.hidden_blocks else ""
        yield self.styled(one_line(source), BOLD)
        yield f"{counted(len(article.blocks), 'block')}: {verdicts}{hidden}"
        yield from self.wrapped(display.container_of(article), "Winning container: ")
        if any("probability" in block.reason.details for block in article.blocks):
            yield "A probability is the model's estimate that the block is content."
        if article.reason:
            yield self.styled(f"No content: {one_line(article.reason.describe())}", COLOURS["drop"])
            yield from self.wrapped(SENTENCES[article.reason])

    def _metadata(self, article: Article) -> Iterator[str]:
        yield from self.heading("Metadata")
        for name, value, source in display.fields_of(article):
            shown = one_line(display.shortened(value or "-", _LONGEST_VALUE))
            yield f"  {name:15}{shown}" + (self.styled(f"  (from {one_line(source)})", DIM) if source else "")

    def _block(self, block: Block, index: int) -> Iterator[str]:
        verdict = self.styled(block.verdict, COLOURS[block.verdict])
        role = f", role {block.role}" if display.has_telling_role(block) else ""
        reason = one_line(block.reason.describe())
        yield f"{verdict}  {index:<4} {block.origin:8} {block.kind:10} {reason}{role}"
        for line in block.text.split("\n"):
            for part in self.wrapped(line, _INDENT):
                yield self.styled(part, DIM) if block.verdict == "drop" else part

    def _details(self, block: Block, remedies: Remedies) -> Iterator[str]:
        yield from self.wrapped(SENTENCES[block.reason], "  Why: ")
        yield f"  Role: {block.role}"
        yield from self.wrapped(display.ancestry_of(block), "  Ancestry: ")
        for remedy in remedies.of(block):
            yield f"  {remedy.effect}: {visible(as_flag(remedy.option, remedy.value))}"

    def heading(self, title: str) -> tuple[str, str]:
        return "", self.styled(title, BOLD)

    def wrapped(self, line: str, label: str = "") -> list[str]:
        if not self.width:
            return [label + visible(line)]
        return textwrap.wrap(
            visible(line),
            self.width,
            initial_indent=label,
            subsequent_indent=" " * len(label),
            break_long_words=False,
            break_on_hyphens=False,
        ) or [""]

    def styled(self, text: str, style: str) -> str:
        return f"\x1b[{style}m{text}\x1b[0m" if self.colour else text


def one_line(text: str) -> str:
    return visible(text).replace("\n", "\\n")
