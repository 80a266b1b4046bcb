"""A chunk's limit of tokens, and how many of them go to the context and metadata before its own text."""

import re
from collections.abc import Callable
from typing import NamedTuple

from readability_loaders.chunking.settings import ChunkSettings
from readability_loaders.chunking.structure import HeadingPath
from readability_loaders.chunking.tokens import clean_break, counter
from readability_loaders.errors import ReadabilityError
from readability_loaders.extraction.render.escaping import escape, escape_line_starts

Reserve = Callable[[HeadingPath], str]
"""From a chunk's headings to the string that a framework will put before its text."""

# A title or heading past this length is no use as context, and is not worth counting for every section.
_LONGEST_NAME = 1000
_HOST = re.compile(r"https?://(?:[^/?#]*@)?(?:www\.)?(\[[^\]]*\]|[^/?#:]+)", re.IGNORECASE)


def site_label(site_name: str | None, url: str | None) -> str | None:
    """What `context="site"` calls the site: its name, or else its host."""
    host = _HOST.match(url or "")
    return site_name or (host[1].lower() if host else None)


class Prefix(NamedTuple):
    """What stands before every chunk under one heading path."""

    headings: HeadingPath
    reserved: str
    """Metadata that a framework embeds with the chunk. It is counted, but is not part of the chunk's text."""
    context: str
    tokens: int
    """Those of `reserved` and `context`, and those that the tokenizer adds to any text."""
    overlap: int
    """The tokens set aside for overlap."""


class Budget:
    """The token limit, the counter, and the prefix for each heading path of one text."""

    def __init__(
        self, settings: ChunkSettings, site: str | None, title: str | None, reserve: Reserve | None
    ) -> None:
        self.limit = settings.max_tokens
        self.count = counter(settings.tokenizer)
        self.overhead = self.count("")
        """The tokens that the tokenizer adds to any text, such as [CLS] and [SEP]. A chunk has them once."""
        self.clean_break = clean_break(settings.tokenizer)
        self.is_markdown = settings.format == "markdown"
        self._settings = settings
        self._site = " ".join((site or "").split()) if settings.context == "site" else ""
        self._title = " ".join((title or "").split())
        self._reserve = reserve
        self._prefixes: dict[HeadingPath, Prefix] = {}

    def count_piece(self, piece: str) -> int:
        return self.count(piece) - self.overhead

    def prefix(self, headings: HeadingPath) -> Prefix:
        if headings not in self._prefixes:
            reserved = self._reserve(headings) if self._reserve else ""
            tokens = self.count(reserved) if reserved else self.overhead
            # Context and overlap each take at most half of what is left, so the chunk's own text has room.
            context = self._context(headings, (self.limit - tokens) // 2) if self._settings.context else ""
            tokens += self.count_piece(context) if context else 0
            overlap = min(self._settings.overlap, (self.limit - tokens) // 2)
            self._prefixes[headings] = Prefix(headings, reserved, context, tokens, overlap)
            if tokens >= self.limit:
                raise self.too_small(self._prefixes[headings])
        return self._prefixes[headings]

    def too_small(self, prefix: Prefix) -> ReadabilityError:
        message = f"max_tokens={self.limit} leaves no room for a single character"
        if prefix.reserved:
            return ReadabilityError(
                f"{message} beside {self.count(prefix.reserved)} tokens of metadata. "
                "Raise it, or exclude metadata keys from what is embedded."
            )
        return ReadabilityError(f"{message}. Raise it.")

    def _context(self, headings: HeadingPath, room: int) -> str:
        """The line `Site > Title > Heading`. To fit, outer headings go first, then title, then site."""
        title = (self._title,) if self._title and self._title not in headings[:1] else ()
        site = (self._site,) if self._site and self._site not in (*title, *headings)[:1] else ()
        shortened = [site + title + headings[outer:] for outer in range(len(headings) or 1)]
        for names in (*shortened, site + headings[-1:], headings[-1:], site + title, title):
            if names and max(map(len, names)) <= _LONGEST_NAME:
                line = " > ".join(names)
                if self._settings.format == "markdown":
                    line = escape_line_starts(escape(line))
                if self.count_piece(line + "\n\n") <= room:
                    return line + "\n\n"
        return ""
