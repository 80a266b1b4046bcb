"""The settings that say what a page is turned into: one Document, its blocks or its chunks."""

from dataclasses import dataclass
from typing import Literal, get_args

from readability_loaders.article import Format
from readability_loaders.chunking import ChunkSettings
from readability_loaders.chunking.tokens import Tokenizer
from readability_loaders.errors import OptionError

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
        if self.mode not in get_args(Mode):
            raise OptionError(f"mode must be 'page', 'blocks' or 'chunks', not {self.mode!r}")
        if not isinstance(self.positions, bool):
            raise OptionError(f"positions must be True or False, not {self.positions!r}")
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
