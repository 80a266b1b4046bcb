"""`audit`: one report on a whole run."""

import sys
from collections.abc import Sequence
from contextlib import nullcontext
from functools import partial
from typing import IO, Any, TextIO

import click

from readability_loaders.auditing import audit_job
from readability_loaders.auditing.terminal import report_lines
from readability_loaders.cli.explain import standard_terminal
from readability_loaders.cli.flags import chunk_flags, job_of
from readability_loaders.cli.load import (
    SOURCES_HELP,
    check_destination,
    named_sources,
    report_failure,
    source_flags,
)
from readability_loaders.cli.output import writing_to
from readability_loaders.cli.streams import clean_exits, is_terminal, printable, write_whole

_STDOUT = "-"


@click.command(epilog=SOURCES_HELP)
@click.option(
    "--html",
    "destination",
    type=click.Path(dir_okay=False, allow_dash=True, readable=False),
    help="Also write a self-contained report here, with the worst pages explained.",
)
@chunk_flags
@source_flags
def audit(
    *,
    destination: str | None,
    text_format: str,
    sources: Sequence[str],
    sources_from: TextIO | None,
    url: str | None,
    failures: IO[bytes] | None,
    progress: bool | None,
    **flags: Any,
) -> None:
    """Report what a run would index, which pages to look at, and what to change."""
    check_destination("--html", destination, sources)
    progress = is_terminal(sys.stderr) if progress is None else progress
    job = job_of(flags, progress=progress, mode="chunks", format=text_format)
    with clean_exits():
        # The file is opened first, so that a wrong path does not cost a whole crawl.
        with writing_to(destination) if destination else nullcontext() as write_html:
            named = named_sources(job, sources, sources_from, url)
            report = audit_job(job, named, partial(report_failure, log=failures))
            if write_html:
                write_html(report.to_html())
        if destination != _STDOUT:
            write_whole("\n".join(report_lines(report, standard_terminal(), as_flags=True)) + "\n")
            if destination:
                click.echo(printable(f"Wrote {destination}"), err=True)
    sys.exit(int(report.failed > 0))
