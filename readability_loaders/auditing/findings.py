"""What an audit returns. docs/audit.md describes each field."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from readability_loaders.article import Article
from readability_loaders.auditing.doubts import Doubt
from readability_loaders.chunking import ChunkSettings
from readability_loaders.explain.remedies import as_flag
from readability_loaders.sources.results import Failure


class Change(NamedTuple):
    """A setting to try: a switch to turn on, or a value to add to a list."""

    option: str
    value: str | None = None

    @property
    def keyword(self) -> str:
        return f"{self.option}={True if self.value is None else [self.value]!r}"

    @property
    def flag(self) -> str:
        return (
            f"--{self.option.replace('_', '-')}" if self.value is None else as_flag(self.option, self.value)
        )


SKIP_DUPLICATES = Change("skip_duplicates")


class RankedPage(NamedTuple):
    source: str
    title: str | None
    risk: float
    doubts: tuple[Doubt, ...]
    article: Article | None
    """Held only for the first pages of the list."""


class RepeatedText(NamedTuple):
    text: str
    pages: int
    source: str
    """One of those pages. `reason` and `change` come from it."""
    reason: str
    change: Change | None
    """What reverses the verdict. None if the caller's own selector or pattern dropped the text."""


class CopyGroup(NamedTuple):
    source: str
    """The page that `skip_duplicates` keeps."""
    copies: int
    chunks: int
    """Those of the copies."""
    examples: tuple[str, ...]


class FailureGroup(NamedTuple):
    cause: str
    """With the HTTP status or the reason's code, as in "http_status 404"."""
    pages: int
    skipped: bool
    examples: tuple[Failure, ...]


@dataclass(frozen=True, kw_only=True, repr=False)
class AuditReport:
    """`print` it, or save `to_html()`."""

    pages: int
    chunks: int
    tokens: int
    whole_tokens: int
    """Of all the visible text of the same pages."""
    dropped_tokens: int
    chunk_sizes: tuple[int, ...]
    """How many chunks fill each tenth of `max_tokens`."""
    promos: Mapping[str, int]
    """Dropped blocks, by role."""
    failures: tuple[FailureGroup, ...]
    worst_pages: tuple[RankedPage, ...]
    kept_texts: tuple[RepeatedText, ...]
    dropped_texts: tuple[RepeatedText, ...]
    copies: int
    copied_chunks: int
    copy_groups: tuple[CopyGroup, ...]
    skips_copies: bool
    """Whether `skip_duplicates` was on, which leaves the copies out of the totals."""
    chunk_settings: ChunkSettings = field(compare=False)

    @property
    def failed(self) -> int:
        return sum(group.pages for group in self.failures if not group.skipped)

    @property
    def skipped(self) -> int:
        return sum(group.pages for group in self.failures if group.skipped)

    def to_html(self) -> str:
        """One self-contained page, with the `explain` view of the worst pages inside it."""
        from readability_loaders.auditing.report import report_html

        return report_html(self)

    def __str__(self) -> str:
        from readability_loaders.auditing.terminal import report_lines
        from readability_loaders.explain import Terminal

        return "\n".join(report_lines(self, Terminal(), as_flags=False))

    def __repr__(self) -> str:
        return f"<AuditReport of {self.pages:,} pages, {self.chunks:,} chunks, {self.failed:,} failed>"
