"""The settings that say what a page is turned into: one Document, its blocks or its chunks."""

from dataclasses import dataclass
from typing import Literal

from readability_loaders.article import Format
from readability_loaders.checks import check_choice, check_flag
from readability_loaders.chunking import ChunkSettings
from readability_loaders.chunking.tokens import Tokenizer

Mode = Literal["page", "blocks", "chunks"]


@dataclass(frozen=True)
class OutputShape:
    """The unit and format of the output. The fields from `max_tokens` on are those of `chunk()`."""

    mode: Mode = "page"
    format: Format = "markdown"
    positions: bool = False
    """Whether metadata carries offsets, indexes and XPaths, which shift when a line is added to the page."""
    max_tokens: int = 512
    overlap: int = 0
    tokenizer: Tokenizer = "cl100k_base"
    context: bool = False
    text_fragments: bool = False
    term_headings: bool = False

    def __post_init__(self) -> None:
        check_choice("mode", self.mode, Mode)
        check_flag("positions", self.positions)
        self.chunk_settings()  # validates the other fields

    def chunk_settings(self) -> ChunkSettings:
        return ChunkSettings(
            max_tokens=self.max_tokens,
            overlap=self.overlap,
            tokenizer=self.tokenizer,
            format=self.format,
            context=self.context,
            text_fragments=self.text_fragments,
            term_headings=self.term_headings,
        )
