"""The record of how to chunk."""

from dataclasses import dataclass

from readability_loaders.article import Format
from readability_loaders.checks import check_choice, check_count, check_flag
from readability_loaders.chunking.tokens import Tokenizer, check_tokenizer, counter
from readability_loaders.errors import OptionError


@dataclass(frozen=True, slots=True)
class ChunkSettings:
    """The arguments of `chunk`, validated. No token table is loaded until something is counted."""

    max_tokens: int = 512
    overlap: int = 0
    tokenizer: Tokenizer = "cl100k_base"
    format: Format = "markdown"
    context: bool = False
    text_fragments: bool = False
    term_headings: bool = False

    def __post_init__(self) -> None:
        check_count("max_tokens", self.max_tokens, 1)
        if type(self.overlap) is not int or not 0 <= self.overlap < self.max_tokens:
            raise OptionError(
                f"overlap must be a whole number of tokens from 0 to {self.max_tokens - 1}, "
                f"not {self.overlap!r}"
            )
        check_choice("format", self.format, Format)
        for name in ("context", "text_fragments", "term_headings"):
            check_flag(name, getattr(self, name))
        check_tokenizer(self.tokenizer)

    def count(self, text: str) -> int:
        return counter(self.tokenizer)(text)
