"""The part of an audit that needs one page only, and so runs in the workers."""

from collections import Counter
from typing import NamedTuple

from readability_loaders.article import Article
from readability_loaders.auditing.doubts import Losses
from readability_loaders.auditing.findings import RankedPage
from readability_loaders.chunking import ChunkSettings
from readability_loaders.explain.display import shortened
from readability_loaders.extraction.site_profile import SiteProfile
from readability_loaders.loading.convert import Converter, Signed, or_failure
from readability_loaders.loading.duplicates import Signature
from readability_loaders.roles import PROMOS, ROLES
from readability_loaders.sources.media import HTML
from readability_loaders.sources.results import Failure, RawPage

PROMO_ROLES = tuple(ROLES[role] for role in PROMOS)
SIZE_STEPS = 10

_LARGEST_HELD_PAGE = 2_000_000
"""Bytes of HTML. The report does not hold on to the Article of a larger page."""
_LONGEST_TITLE = 120


class Counts(NamedTuple):
    """What a page adds to the totals."""

    signature: Signature
    tokens: int
    whole_tokens: int
    dropped_tokens: int
    chunk_sizes: tuple[int, ...]
    promos: tuple[int, ...]
    """In the order of `PROMO_ROLES`."""


class Inspection(NamedTuple):
    outcome: Counts | Failure
    article: Article | None = None
    """None for Markdown and the like, of which nothing is dropped."""
    ranked: RankedPage | None = None


def inspect(converter: Converter, page: RawPage, profile: SiteProfile | None = None) -> Inspection | Failure:
    return or_failure(page.source, lambda: _inspect(converter, page, profile))


def _inspect(converter: Converter, page: RawPage, profile: SiteProfile | None) -> Inspection:
    article = converter.extract(page, profile) if page.media_type == HTML else None
    signed = converter.signed_records(page, profile, article)
    settings = converter.shape.chunk_settings()
    outcome = signed if isinstance(signed, Failure) else _counts(signed, article, settings)
    # A page that was judged to have no content is ranked too: that verdict may be the worst loss of all.
    if article is None or (isinstance(outcome, Failure) and article.has_content):
        return Inspection(outcome)
    losses = Losses(article)
    title = article.title and shortened(article.title, _LONGEST_TITLE)
    held = article if len(page.html) <= _LARGEST_HELD_PAGE else None
    return Inspection(
        outcome, article, RankedPage(page.source, title, losses.risk(), tuple(losses.doubts()), held)
    )


def _counts(signed: Signed, article: Article | None, settings: ChunkSettings) -> Counts:
    sizes = [settings.count(record.text) for record in signed.records]
    steps = Counter(
        min(SIZE_STEPS * max(size - 1, 0) // settings.max_tokens, SIZE_STEPS - 1) for size in sizes
    )
    blocks = article.blocks if article else ()
    dropped = [block for block in blocks if block.verdict == "drop"]
    roles = Counter(block.role for block in dropped)
    return Counts(
        signed.signature,
        sum(sizes),
        settings.count("\n\n".join(block.text for block in blocks)) if article else sum(sizes),
        settings.count("\n\n".join(block.text for block in dropped)) if dropped else 0,
        tuple(steps[step] for step in range(SIZE_STEPS)),
        tuple(roles[role] for role in PROMO_ROLES),
    )
