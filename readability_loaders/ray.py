"""The loader as a step of Ray Data, for more pages than one machine can read."""

import io
import os
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from typing import Any, Unpack

from readability_loaders.documents.keys import KEYS
from readability_loaders.errors import OptionError
from readability_loaders.loading import Job
from readability_loaders.loading.convert import Result
from readability_loaders.loading.job import log_failure
from readability_loaders.loading.keywords import JobKeywords
from readability_loaders.sources import Failure, RawPage, Source
from readability_loaders.sources.dispatch import locate
from readability_loaders.sources.results import Cause
from readability_loaders.sources.urls import without_credentials

try:
    import pyarrow
    import ray.data
except ImportError as error:
    raise ImportError("Loading on Ray needs an extra: pip install 'readability-loaders[ray]'") from error

__all__ = ["load_dataset"]

# The columns that may name a page, the first that is present. "item" is what `from_items` calls it.
_NAME_COLUMNS = ("source", "path", "url", "item")
_ROWS_PER_BLOCK = 1000


def load_dataset(
    sources: "ray.data.Dataset | str | os.PathLike[str] | Iterable[str | os.PathLike[str]]",
    **settings: Unpack[JobKeywords],
) -> "ray.data.Dataset":
    """A lazy dataset with a row for each record and each failure. `mode` is "chunks" unless given.

    `sources` are paths, folders, globs and URLs; or a dataset of those; or one of pages, in a column `html`;
    or one of files, in the columns `path` and `bytes`. `settings` are the loaders'.
    """
    job = Job(**{"mode": "chunks", **settings})
    _check(job, settings)
    dataset = sources if isinstance(sources, ray.data.Dataset) else ray.data.from_items(_listed(sources, job))
    return dataset.map_batches(partial(_load_batch, job), batch_format="pyarrow", batch_size=None)


def _check(job: Job, settings: Mapping[str, Any]) -> None:
    if job.workers > 1 or job.progress:
        raise OptionError("Ray spreads the work and shows progress itself: leave out workers and progress.")
    if job.learn_sites:
        raise OptionError("No Ray task sees all of a site. Learn a SiteProfile first, and pass site_profile.")
    if job.source_settings.client is not None:
        raise OptionError("A client cannot be sent to Ray's workers. Pass headers, proxies and verify_ssl.")
    if settings.get("on_error") == "raise":
        raise OptionError("On Ray, failures are rows: leave out on_error.")


def _listed(sources: Any, job: Job) -> list[dict[str, str]]:
    """What is missing here is looked for again in its task, and becomes a row there."""
    places = list(locate(sources, job.source_settings))
    if any(isinstance(place, RawPage) for place in places):
        raise OptionError("Pass pages in hand as a dataset with the columns 'source' and 'html'.")
    rows = []
    for place in places:
        if isinstance(place, Failure) and place.skipped:  # named in a row, it would be loaded after all
            log_failure(place)
        else:
            rows.append({"source": place if isinstance(place, str) else place.source})
    return rows


def _load_batch(job: Job, batch: "pyarrow.Table") -> Iterator["pyarrow.Table"]:
    if batch.num_rows and not set(_NAME_COLUMNS) & set(batch.column_names):
        raise OptionError(
            f"The dataset needs a column 'source', 'path' or 'url', but has {batch.column_names}."
        )
    inputs = (row for part in batch.to_batches(max_chunksize=1) for row in part.to_pylist())
    sources = (source for row in inputs for source in _sources_of(row, job))
    rows: list[dict[str, Any]] = []
    for result in job.results(sources):
        rows += _rows_of(result)
        if len(rows) >= _ROWS_PER_BLOCK:
            yield pyarrow.Table.from_pylist(rows, schema=_schema())
            rows = []
    yield pyarrow.Table.from_pylist(rows, schema=_schema())


def _sources_of(row: Mapping[str, Any], job: Job) -> Iterable[Source]:
    name = next((str(row[column]) for column in _NAME_COLUMNS if row.get(column)), "")
    column = next((column for column in ("html", "bytes") if column in row), None)
    if not name:
        return [Failure("", Cause.NOT_FOUND, "The row has no source, path or url.")]
    if column is None:
        return [name]
    name = without_credentials(name) if "://" in name else name
    if row[column] is None:
        return [Failure(name, Cause.NOT_FOUND, f"The row's {column!r} is null.")]
    if column == "html":
        url = row.get("url")
        return [RawPage(name, row["html"], url and without_credentials(url), row.get("charset"))]
    return job.files.pages(name, io.BytesIO(row["bytes"]))


def _rows_of(result: Result) -> list[dict[str, Any]]:
    if isinstance(result, Failure):
        return [
            {
                "source": result.source,
                "cause": result.cause,
                "message": result.message,
                "skipped": result.skipped,
            }
        ]
    return [{"id": record.id, "text": record.text, **record.metadata} for record in result]


def _schema() -> "pyarrow.Schema":
    """The same for every block, whichever keys its pages have, so that Parquet files read as one table."""
    names = ("id", "text", *KEYS, "cause", "message", "skipped")
    return pyarrow.schema([(name, _type_of(name)) for name in names])


def _type_of(name: str) -> "pyarrow.DataType":
    kind = KEYS[name].type if name in KEYS else bool if name == "skipped" else str
    return {bool: pyarrow.bool_, int: pyarrow.int64, float: pyarrow.float64, str: pyarrow.string}[kind]()
