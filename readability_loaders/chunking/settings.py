"""The settings that say how text is cut into chunks."""

from dataclasses import dataclass
from typing import Literal

from readability_loaders.article import Format
from readability_loaders.chunking.tokens import Tokenizer, check_tokenizer, counter
from readability_loaders.errors import OptionError
from readability_loaders.settings import Settings, setting

Context = bool | Literal["site"]


def _tokenizer(_name: str, value: Tokenizer) -> Tokenizer:
    check_tokenizer(value)
    return value


@dataclass(frozen=True)
class ChunkSettings(Settings):
    """The arguments of `chunk`, validated. No token table is loaded until something is counted."""

    max_tokens: int = setting(512, "The most tokens in a chunk.", least=1)
    overlap: int = setting(0, "Tokens repeated from the chunk before, in whole sentences.")
    tokenizer: Tokenizer = setting("cl100k_base", "A tiktoken encoding.", clean=_tokenizer, metavar="NAME")
    format: Format = setting("markdown", "Markdown, or plain text.")
    context: Context = setting(
        False, "Start each chunk with the title and its headings. 'site' puts the site's name first."
    )
    text_fragments: bool = setting(False, "Give each chunk a link to its passage.")
    term_headings: bool = setting(False, "Treat terms, such as the signatures in a reference, as headings.")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.overlap >= self.max_tokens:
            raise OptionError(
                f"overlap must be a whole number of tokens from 0 to {self.max_tokens - 1}, "
                f"not {self.overlap!r}"
            )

    def count(self, text: str) -> int:
        return counter(self.tokenizer)(text)
