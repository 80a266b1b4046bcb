"""The keyword arguments of the adapters, in groups. Each adapter takes the groups that mean something to it.

These are for editors and type checkers. Each setting is declared in one of `job.RECORDS`, and a test holds
the two lists equal.
"""

from collections.abc import Iterable, Mapping
from datetime import date
from typing import TYPE_CHECKING, Any, TypedDict

from readability_loaders.article import Format
from readability_loaders.chunking.settings import Context
from readability_loaders.chunking.tokens import Tokenizer
from readability_loaders.documents.shape import Mode
from readability_loaders.keywords import FilePath
from readability_loaders.loading.settings import AddedMetadata, OnError, Process
from readability_loaders.options import ExtractKeywords, Options
from readability_loaders.sources.media import Parsers
from readability_loaders.sources.settings import Render

if TYPE_CHECKING:
    from httpx import AsyncClient, Client
else:  # httpx is imported only when a URL is fetched
    AsyncClient = Client = Any


class ModeKeyword(TypedDict, total=False):
    """A group of its own, because the LangChain classes also take it by position."""

    mode: Mode


class BudgetKeyword(TypedDict, total=False):
    """A group of its own, because the chunkers and tools also take it by position."""

    max_tokens: int


class TokenizerKeyword(TypedDict, total=False):
    tokenizer: Tokenizer


class SitesKeyword(TypedDict, total=False):
    sites: Mapping[str, Options | Mapping[str, Any]] | None


class ChunkerKeywords(ExtractKeywords, TokenizerKeyword, SitesKeyword, total=False):
    """For whatever turns a page into Documents."""

    format: Format
    positions: bool
    overlap: int
    context: Context
    text_fragments: bool
    term_headings: bool
    on_error: OnError
    progress: bool
    languages: Iterable[str] | None
    metadata: AddedMetadata | None
    process: Process | None
    # The arguments of other loaders
    continue_on_failure: bool | None
    show_progress: bool | None
    bs_kwargs: Mapping[str, Any] | None
    default_parser: str | None
    bs_get_text_kwargs: Mapping[str, Any] | None
    get_text_separator: str | None


class TransformerKeywords(ChunkerKeywords, BudgetKeyword, total=False):
    """For whatever is given many pages at once."""

    workers: int
    learn_sites: bool
    skip_duplicates: bool


class DecodingKeywords(TypedDict, total=False):
    """For whatever is given bytes."""

    encoding: str | None
    parsers: Parsers | None


class ParserKeywords(TransformerKeywords, DecodingKeywords, total=False):
    """For whatever opens files and archives."""

    include_types: Iterable[str] | None
    # The arguments of other loaders
    open_encoding: str | None
    autoset_encoding: bool | None


class FetchKeywords(TypedDict, total=False):
    """For whatever requests a URL."""

    timeout: float | None
    retries: int
    requests_per_second: float | None
    max_redirects: int
    headers: Mapping[str, str] | None
    proxies: str | Mapping[str, str] | None
    verify_ssl: bool | FilePath
    trust_env: bool
    client: Client | AsyncClient | None
    allow_private: bool
    allow_hosts: Iterable[str] | None
    render: Render
    browser_path: FilePath | None


class LoaderKeywords(ParserKeywords, FetchKeywords, total=False):
    """For whatever finds its own pages: every setting but `mode`."""

    concurrency: int
    sitemap: bool | None
    crawl_depth: int
    max_pages: int
    max_sitemap_depth: int
    include_urls: Iterable[str] | None
    exclude_urls: Iterable[str] | None
    modified_since: date | str | None
    same_site: bool
    respect_robots: bool
    # The arguments of other loaders
    web_path: Iterable[str] | None
    web_paths: Iterable[str] | None
    header_template: Mapping[str, str] | None
    requests_kwargs: Mapping[str, Any] | None
    raise_for_status: bool | None
    prevent_outside: bool | None
    check_response_status: bool | None
    use_async: bool | None
    restrict_to_same_domain: bool | None
    filter_urls: Iterable[str] | None


class JobKeywords(LoaderKeywords, ModeKeyword, total=False):
    """Every setting."""


class ToolKeywords(
    ExtractKeywords, TokenizerKeyword, SitesKeyword, DecodingKeywords, FetchKeywords, total=False
):
    """For an agent's tool, which reads one URL at a time."""
