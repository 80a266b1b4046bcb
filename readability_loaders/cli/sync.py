"""`sync`: what has changed since the last run, as JSON Lines."""

import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import IO, Any, TextIO

import click

from readability_loaders.cli.flags import chunk_flags, job_of
from readability_loaders.cli.load import SOURCES_HELP, named_sources, report_failure, source_flags
from readability_loaders.cli.streams import clean_exits, is_terminal, json_line, printable, write_whole
from readability_loaders.documents import Record
from readability_loaders.sync import MAX_DELETED, Store, Sync


class _StandardOutput(Store):
    takes_probes = False

    def write(self, records: Sequence[Record], replacing: Sequence[str]) -> None:
        self._emit([{"op": "upsert", "id": r.id, "text": r.text, "metadata": r.metadata} for r in records])

    def delete(self, ids: Sequence[str]) -> None:
        self._emit([{"op": "delete", "id": id} for id in ids])

    def _emit(self, changes: list[dict[str, Any]]) -> None:
        for change in changes:  # one by one, so that a kill leaves whole lines
            write_whole(json_line(change))
        with suppress(OSError):  # only a file can be flushed to disk
            os.fsync(sys.stdout.fileno())


@click.command(epilog=SOURCES_HELP)
@click.option(
    "--state",
    required=True,
    type=click.Path(dir_okay=False),
    help="The file that remembers earlier runs. The first run makes it.",
)
@click.option(
    "--max-deleted",
    type=click.FloatRange(0, 1),
    default=MAX_DELETED,
    show_default=True,
    help="The share of a site's known pages that one run may lose.",
)
@click.option("--rebuild", is_flag=True, help="Read every page and write every chunk again.")
@click.option("--dry-run", is_flag=True, help="List the pages that would change, and change nothing.")
@click.option("--namespace", metavar="NAME", help="Give ids that no other namespace has.")
@chunk_flags
@source_flags
def sync(
    *,
    state: str,
    max_deleted: float,
    rebuild: bool,
    dry_run: bool,
    namespace: str | None,
    text_format: str,
    sources: Sequence[str],
    sources_from: TextIO | None,
    url: str | None,
    failures: IO[bytes] | None,
    progress: bool | None,
    **flags: Any,
) -> None:
    """Write the chunks to upsert and to delete since the last run, as JSON Lines."""
    if progress is None:
        progress = is_terminal(sys.stderr) and not is_terminal(sys.stdout)
    job = job_of(flags, progress=progress, mode="chunks", format=text_format)
    with clean_exits():
        write_whole("")  # if it is closed, say so before any page is fetched
        named = named_sources(job, sources, sources_from, url)
        announce = partial(report_failure, log=failures)
        plan = state, max_deleted, rebuild, dry_run, namespace
        report = Sync(job, named, _StandardOutput(), *plan, announce=announce).run()
    if sys.stderr:
        for source, change in report.pages.items() if dry_run else ():
            click.echo(printable(f"would be {change}: {source}".replace("\n", "\\n")), err=True)
        counts = (
            f"{getattr(report, name):,} {name}" for name in ("added", "updated", "deleted", "unchanged")
        )
        click.echo(f"{'Dry run. ' * dry_run}Chunks: {', '.join(counts)}.", err=True)
    sys.exit(int(any(not failure.skipped for failure in report.failures)))
