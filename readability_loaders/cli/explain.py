"""`explain`: why each block of one page was kept or dropped."""

import os
import shutil
import sys
from contextlib import closing, suppress
from itertools import islice
from pathlib import Path
from typing import Any

import click

from readability_loaders.cli.flags import chunk_flags, extraction_flags, fetch_flags, job_of, sites_flag
from readability_loaders.cli.streams import STDIN, clean_exits, is_terminal, source_of, write_whole
from readability_loaders.explain import Terminal, report_html
from readability_loaders.explain.display import visible
from readability_loaders.explain.search import search_key
from readability_loaders.loading import Job
from readability_loaders.sources import Failure, RawPage
from readability_loaders.sources.dispatch import read
from readability_loaders.sources.media import HTML

_STDOUT = "-"
_WIDEST = 120
"""Columns. Longer lines of prose are hard to read."""


@click.command(epilog="SOURCE is one page: a file, a URL, or - for standard input.")
@click.argument("source")
@click.option("--search", metavar="TEXT", help="Only the blocks with this text, hidden ones too, in detail.")
@click.option(
    "--html",
    "report",
    type=click.Path(dir_okay=False, allow_dash=True),
    help="Write a self-contained report here, with chunk boundaries.",
)
@click.option("--url", metavar="URL", help="The address of the page on standard input.")
@extraction_flags
@sites_flag
@click.option(
    "--text-format",
    type=click.Choice(["markdown", "text"]),
    default="markdown",
    show_default=True,
    help="What the report's chunks are cut from.",
)
@chunk_flags
@fetch_flags
def explain(
    source: str, search: str | None, report: str | None, url: str | None, text_format: str, **flags: Any
) -> None:
    """Say why each block of a page was kept or dropped."""
    if url and source != STDIN:
        raise click.UsageError(
            "--url names the page on standard input. To fetch a URL, give it as the source."
        )
    if search is not None and not search_key(search):
        raise click.UsageError("--search needs some text to look for.")
    if search and report == _STDOUT:
        raise click.UsageError("--search and --html - would both write to standard output.")
    if report == "":
        raise click.UsageError("--html needs the name of a file to write.")
    job = job_of(flags, mode="chunks", format=text_format)
    with clean_exits():
        page = _only_page(job, source, url)
        article = job.converter.extract(page)
        if report is not None:
            _save(report_html(article, page.source, job.shape.chunk_settings()), report, page.source)
        if search:
            write_whole("\n".join(standard_terminal().matches(article, page.source, search)) + "\n")
        elif report is None:
            write_whole("\n".join(standard_terminal().everything(article, page.source)) + "\n")


def _only_page(job: Job, source: str, url: str | None) -> RawPage:
    max_bytes = job.options.max_bytes
    sources = source_of(source, max_bytes, url)
    with closing(read(sources, job.source_settings, max_bytes, job.converter.completeness)) as items:
        found = list(islice(items, 2))
    if len(found) != 1:
        amount = "several" if found else "none"
        raise click.ClickException(visible(f"explain takes one page, and {source} has {amount}."))
    if isinstance(found[0], Failure):
        raise click.ClickException(visible(str(found[0])))
    if found[0].media_type != HTML:
        message = f"{found[0].source} is {found[0].media_type}, which passes through with nothing dropped."
        raise click.ClickException(visible(message))
    return found[0]


def _save(document: str, path: str, source: str) -> None:
    if path == _STDOUT:
        write_whole(document)
        return
    with suppress(OSError):  # one of the two is not a file
        if os.path.samefile(path, source):
            raise click.UsageError("--html names the page itself, which the report would overwrite.")
    try:
        Path(path).write_bytes(document.encode())
    except OSError as error:
        raise click.ClickException(visible(f"Cannot write {path}: {error.strerror}.")) from None
    click.echo(visible(f"Wrote {path}"), err=True)


def standard_terminal() -> Terminal:
    if not is_terminal(sys.stdout):
        return Terminal()
    colour = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    return Terminal(colour, min(shutil.get_terminal_size().columns, _WIDEST))
