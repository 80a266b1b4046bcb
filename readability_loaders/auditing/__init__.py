"""One report on a whole run: what it would index, which pages to look at, and what to change."""

from collections.abc import Callable
from contextlib import closing
from typing import Unpack

from readability_loaders.auditing.findings import AuditReport
from readability_loaders.auditing.inspection import inspect
from readability_loaders.auditing.tally import Tally
from readability_loaders.loading import Job
from readability_loaders.loading.job import log_failure
from readability_loaders.loading.keywords import JobKeywords
from readability_loaders.sources.results import Failure, Sources

__all__ = ["AuditReport", "audit", "audit_job"]


def audit(sources: Sources | None = None, **settings: Unpack[JobKeywords]) -> AuditReport:
    """Reads the sources as a loader with these settings would in `mode="chunks"`, and reports on the result.

    It stores nothing. A source that fails is counted in the report, whatever `on_error` says.
    """
    return audit_job(Job(**{**settings, "mode": "chunks"}), sources)


def audit_job(
    job: Job, sources: Sources | None, announce: Callable[[Failure], None] = log_failure
) -> AuditReport:
    """`announce` is called with every failure, of which the report keeps only a few."""
    tally = Tally(job.shape.chunk_settings(), job.run_settings.skip_duplicates, announce)
    with (
        job.reading(sources, job.source_settings) as (items, total),
        closing(job.mapped(inspect, items, total=total)) as pages,
    ):
        for page in pages:
            tally.add(page)
    return tally.report()
