"""`Job`'s settings as flags, in groups that commands share."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import fields
from pkgutil import resolve_name
from typing import Any, TypeVar, get_args

import click
from click.core import ParameterSource

from readability_loaders.documents import OutputShape
from readability_loaders.errors import ReadabilityError
from readability_loaders.extraction.readability.constants import RuleConstants
from readability_loaders.keywords import Engine, PromoPolicy, SiblingPolicy
from readability_loaders.loading import Job
from readability_loaders.options import Options
from readability_loaders.sources.media import OPTIONAL_SUFFIXES
from readability_loaders.sources.settings import Render, SourceSettings

Command = TypeVar("Command", bound=Callable[..., Any])

_DEFAULTS = {
    field.name: field.default for group in (Options, OutputShape, SourceSettings) for field in fields(group)
}
_FILE = click.Path(exists=True, dir_okay=False)


def job_of(flags: Mapping[str, Any], **settings: Any) -> Job:
    """Only the flags that were typed are passed on, so the library's defaults are the only ones."""
    source_of = click.get_current_context().get_parameter_source
    typed = {name: value for name, value in flags.items() if source_of(name) is not ParameterSource.DEFAULT}
    if "ca_bundle" in typed:
        typed["verify_ssl"] = typed.pop("ca_bundle")
    try:
        return Job(**typed, **settings)
    except ReadabilityError as error:
        raise click.UsageError(str(error)) from None


def _flag(spelling: str, help: str, name: str | None = None, **details: Any) -> Callable[[Command], Command]:
    name = name or spelling.partition("/")[0].removeprefix("--").replace("-", "_")
    if isinstance(default := _DEFAULTS.get(name), str | int | float):
        details = {"default": default, "show_default": True, **details}
    return click.option(spelling, name, help=help, **details)


def _group(*flags: Callable[[Any], Any]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for flag in reversed(flags):
            command = flag(command)
        return command

    return decorate


def _headers(_context: click.Context, _flag: click.Parameter, lines: Sequence[str]) -> dict[str, str]:
    if not all(":" in line for line in lines):
        raise click.BadParameter("write it as 'Name: value'")
    return {name.strip(): value for name, _, value in (line.partition(":") for line in lines)}


def _parsers(_context: click.Context, _flag: click.Parameter, pairs: Sequence[str]) -> dict[str, object]:
    parsers = {}
    for media_type, _, name in (pair.partition("=") for pair in pairs):
        try:
            parsers[media_type] = resolve_name(name)
        except ValueError:
            raise click.BadParameter("write it as application/pdf=module:function") from None
        except (ImportError, AttributeError) as error:
            raise click.BadParameter(f"{error}. The module must be installed, or on PYTHONPATH.") from None
    return parsers


extraction_flags = _group(
    _flag("--engine", "What judges the blocks.", type=click.Choice(get_args(Engine))),
    _flag(
        "--siblings", "What becomes of blocks beside the article.", type=click.Choice(get_args(SiblingPolicy))
    ),
    _flag("--promos", "What becomes of promos in the content.", type=click.Choice(get_args(PromoPolicy))),
    _flag("--promo-threshold", "The probability that makes a block a promo."),
    _flag("--keep-threshold", "Raise it for precision, lower it for recall."),
    _flag("--model", "A judge that you trained.", type=_FILE),
    _flag("--site-profile", "A saved site profile.", type=_FILE),
    _flag("--content-selector", "The content is what this matches.", metavar="CSS"),
    _flag(
        "--drop-selector",
        "Drop what this matches. Repeatable.",
        "drop_selectors",
        multiple=True,
        metavar="CSS",
    ),
    _flag(
        "--keep-selector",
        "Keep what this matches. Repeatable.",
        "keep_selectors",
        multiple=True,
        metavar="CSS",
    ),
    _flag(
        "--drop-pattern",
        "Drop blocks by their text. Repeatable.",
        "drop_patterns",
        multiple=True,
        metavar="REGEX",
    ),
    _flag("--links/--no-links", "Link targets in Markdown."),
    _flag("--images/--no-images", "Images in Markdown."),
    _flag("--captions/--no-captions", "Figure captions."),
    _flag("--comments/--no-comments", "Readers' comments."),
    _flag("--max-bytes", "The largest page, after decompression."),
    _flag("--max-elements", "The most elements in a page."),
    _flag("--encoding", "The pages' charset, where they declare none or the wrong one.", metavar="NAME"),
    *(_flag(f"--{field.name.replace('_', '-')}", "", hidden=True) for field in fields(RuleConstants)),
)

chunk_flags = _group(
    _flag("--max-tokens", "The budget of a chunk."),
    _flag("--overlap", "Tokens repeated from the chunk before, in whole sentences."),
    _flag("--tokenizer", "A tiktoken encoding.", metavar="NAME"),
    _flag("--context/--no-context", "Start each chunk with the title and its headings."),
    _flag(
        "--term-headings/--no-term-headings",
        "Treat terms, such as the signatures in a reference, as headings.",
    ),
    _flag("--text-fragments/--no-text-fragments", "A link to each chunk's passage."),
)

fetch_flags = _group(
    _flag(
        "--header",
        "'Name: value', for the hosts that you name. Repeatable.",
        "headers",
        multiple=True,
        callback=_headers,
    ),
    _flag("--timeout", "Seconds for a whole request."),
    _flag("--retries", "Further tries after a failure that may pass."),
    _flag("--max-redirects", "The most redirects for one URL."),
    _flag("--proxy", "Send requests through this proxy.", "proxies", metavar="URL"),
    _flag("--verify-ssl/--no-verify-ssl", "Check certificates."),
    _flag("--ca-bundle", "Check certificates against this file.", type=_FILE),
    _flag(
        "--allow-host", "Allow this private host. Repeatable.", "allow_hosts", multiple=True, metavar="HOST"
    ),
    _flag("--allow-private", "Allow every private, loopback and link-local address.", is_flag=True),
    _flag("--render", "When to run a page's scripts in Chromium.", type=click.Choice(get_args(Render))),
    _flag("--browser-path", "Chromium or Chrome, if it is not on PATH.", metavar="PROGRAM"),
)

site_flags = _group(
    _flag(
        "--include-type",
        f"Take one of {', '.join(OPTIONAL_SUFFIXES)} from folders and sites too. Repeatable.",
        "include_types",
        multiple=True,
        metavar="TYPE",
    ),
    _flag(
        "--parser",
        "A function from this media type's bytes to Markdown. Repeatable.",
        "parsers",
        multiple=True,
        callback=_parsers,
        metavar="TYPE=MODULE:NAME",
    ),
    _flag("--concurrency", "Requests at once."),
    _flag("--requests-per-second", "For each host."),
    _flag("--sitemap/--no-sitemap", "Whether URLs are sitemaps.  [default: by their names]", default=None),
    _flag("--crawl-depth", "Follow links this many steps from each URL."),
    _flag("--max-pages", "The most pages from one sitemap or crawl."),
    _flag("--max-sitemap-depth", "How deep sitemap indexes may nest."),
    _flag(
        "--include-url",
        "Load only found URLs that match. Repeatable.",
        "include_urls",
        multiple=True,
        metavar="REGEX",
    ),
    _flag(
        "--exclude-url",
        "Leave out found URLs that match. Repeatable.",
        "exclude_urls",
        multiple=True,
        metavar="REGEX",
    ),
    _flag("--modified-since", "Leave out sitemap entries with an earlier lastmod.", metavar="DATE"),
    _flag("--same-site/--no-same-site", "Keep sitemaps and crawls on their site."),
    _flag("--respect-robots/--no-respect-robots", "Obey robots.txt in sitemaps and crawls."),
)

run_flags = _group(
    _flag("--positions", "Add offsets, indexes and XPaths to the metadata.", is_flag=True),
    _flag("--learn-sites", "Drop blocks that repeat across a site's pages.", is_flag=True),
    _flag("--workers", "Processes that extract.", default=1, show_default=True),
)
