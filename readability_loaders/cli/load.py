"""`load` and `chunk`: sources to standard output or a file."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import asdict
from itertools import chain, repeat
from typing import IO, Any, TextIO, get_args

import click
from tqdm import tqdm

from readability_loaders.cli.flags import (
    Command,
    chunk_flags,
    extraction_flags,
    fetch_flags,
    job_of,
    run_flags,
    shape_flags,
    site_flags,
)
from readability_loaders.cli.output import output_flag, writing_to
from readability_loaders.cli.streams import (
    STDIN,
    clean_exits,
    is_terminal,
    json_line,
    printable,
    source_of,
    write_to,
)
from readability_loaders.documents import Record
from readability_loaders.loading import Job
from readability_loaders.loading.job import SETTINGS
from readability_loaders.loading.settings import OnError
from readability_loaders.sources import Failure, Source, Sources

SOURCES_HELP = (
    "A source is a file, folder, glob, URL, sitemap or archive, or - for a page on standard input. "
    "One that fails does not stop the others, and makes the exit status 1."
)
_BETWEEN_PAGES = {"markdown": "\n---\n\n", "text": "\n\n"}
_on_error_flag = click.option(
    "--on-error",
    type=click.Choice(get_args(OnError)),
    default="skip",
    show_default=True,
    help=SETTINGS["on_error"].help,
)


def source_flags(command: Command) -> Command:
    flags: list[Callable[[Command], Command]] = [
        click.argument("sources", nargs=-1),
        click.option(
            "--text-format",
            type=click.Choice(["markdown", "text"]),
            default="markdown",
            show_default=True,
            help='The format of "text" in JSON Lines.',
        ),
        click.option(
            "--sources-from",
            type=click.File(encoding="utf-8-sig", errors="surrogateescape"),
            help="More sources, one a line; - for standard input.",
        ),
        click.option("--url", metavar="URL", help="The address of the page on standard input."),
        click.option(
            "--failures",
            type=click.File("wb", lazy=False),
            help="Also write failures here, as JSON Lines.",
        ),
        click.option(
            "--progress/--no-progress",
            default=None,
            help="A progress bar.  [default: when only standard error is a terminal]",
        ),
        shape_flags,
        run_flags,
        extraction_flags,
        fetch_flags,
        site_flags,
    ]
    for flag in reversed(flags):
        command = flag(command)
    return command


@click.command(epilog=SOURCES_HELP)
@click.option(
    "--format",
    "output",
    type=click.Choice(["jsonl", "markdown", "text"]),
    default="jsonl",
    show_default=True,
    help="JSON Lines, or the text alone.",
)
@click.option(
    "--mode",
    type=click.Choice(["page", "blocks"]),
    default="page",
    show_default=True,
    help="A record for each page, or for each block.",
)
@output_flag
@_on_error_flag
@source_flags
def load(output: str, mode: str, text_format: str, **flags: Any) -> None:
    """Write each page's main content and metadata."""
    _run(output, {"mode": mode, "format": text_format if output == "jsonl" else output}, **flags)


@click.command(epilog=SOURCES_HELP)
@chunk_flags
@output_flag
@_on_error_flag
@source_flags
def chunk(text_format: str, **flags: Any) -> None:
    """Write each page's chunks, as JSON Lines."""
    _run("jsonl", {"mode": "chunks", "format": text_format}, **flags)


def _run(
    output: str,
    shape: dict[str, str],
    *,
    sources: Sequence[str],
    sources_from: TextIO | None,
    url: str | None,
    destination: str | None,
    failures: IO[bytes] | None,
    progress: bool | None,
    on_error: OnError,
    **flags: Any,
) -> None:
    if progress is None:
        progress = is_terminal(sys.stderr) and (bool(destination) or not is_terminal(sys.stdout))
    check_destination("--output", destination, sources)
    job = job_of(flags, progress=progress, **shape)
    has_failed = False
    separators = chain([""], repeat(_BETWEEN_PAGES.get(output, "")))
    with (
        clean_exits(),
        writing_to(destination) as write,
        closing(job.results(named_sources(job, sources, sources_from, url))) as results,
    ):
        for result in results:
            if isinstance(result, Failure):
                has_failed |= not result.skipped
                report_failure(result, failures)
                if has_failed and on_error == "raise":
                    sys.exit(1)  # inside the `with`, so that --output keeps its old file
            else:
                write(next(separators) + _written(result, output))
    sys.exit(int(has_failed))


def check_destination(flag: str, path: str | None, sources: Sequence[str]) -> None:
    if path == "":
        raise click.UsageError(f"{flag} needs the name of a file to write.")
    for source in sources if path and os.path.isfile(path) else ():
        with suppress(OSError, ValueError):  # it is not a file
            if path and os.path.samefile(path, source):
                raise click.UsageError(f"{flag} names a source, which it would overwrite.")


def named_sources(job: Job, arguments: Sequence[str], listing: TextIO | None, url: str | None) -> Sources:
    if not arguments and not listing:
        raise click.UsageError("Name a source: a file, folder, glob or URL, or - for standard input.")
    if url and STDIN not in arguments:
        raise click.UsageError("--url names the page on standard input. To fetch a URL, give it as a source.")
    named = [source_of(argument, job.options.max_bytes, url) for argument in dict.fromkeys(arguments)]
    return chain(named, _listed(listing)) if listing else named


def _listed(listing: TextIO) -> Iterator[Source]:
    return (line for line in map(str.strip, listing) if line and not line.startswith("#"))


def _written(records: Sequence[Record], output: str) -> str:
    if output == "jsonl":
        return "".join(
            json_line({"id": record.id, "text": record.text, "metadata": record.metadata})
            for record in records
        )
    return printable("\n\n".join(record.text for record in records)) + "\n"


def report_failure(failure: Failure, log: IO[bytes] | None) -> None:
    line = f"{'skipped' if failure.skipped else 'error'}: {failure}".replace("\n", "\\n")
    if sys.stderr:  # or else tqdm would write among the records
        tqdm.write(printable(line), file=sys.stderr)
    if log:
        facts = {name: value for name, value in asdict(failure).items() if value is not None}
        write_to(log, json_line(facts))
