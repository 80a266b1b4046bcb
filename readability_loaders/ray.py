"""The loader as a step of Ray Data, for more pages than one machine can read."""

import io
import json
import pickle
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from itertools import islice
from typing import Any, Unpack

from readability_loaders.documents.keys import KEYS
from readability_loaders.errors import OptionError
from readability_loaders.loading import Job
from readability_loaders.loading.convert import Converter, Result, Signed
from readability_loaders.loading.duplicates import find_copies, skipped_copy
from readability_loaders.loading.job import log_failure
from readability_loaders.loading.keywords import JobKeywords
from readability_loaders.sources import Failure, RawPage, Source, Sources
from readability_loaders.sources.dispatch import locate, read
from readability_loaders.sources.results import Cause
from readability_loaders.sources.urls import without_credentials

try:
    import pyarrow
    import ray.data
except ImportError as error:
    raise ImportError("Loading on Ray needs an extra: pip install 'readability-loaders[ray]'") from error

__all__ = ["load_dataset"]

# A row's page is named by the first of these columns that has a value. Ray's `from_items` makes "item".
_NAME_COLUMNS = ("source", "path", "url", "item")
_ROWS_PER_BLOCK = 1000
_FAILURE_COLUMNS = {"cause": str, "message": str, "skipped": bool}
_ARROW_TYPES = {
    bool: pyarrow.bool_(),
    int: pyarrow.int64(),
    float: pyarrow.float64(),
    str: pyarrow.string(),
    bytes: pyarrow.binary(),
}
_OTHER_METADATA = "other_metadata"
"""The column that holds, as a JSON object, the metadata that has no column of its own."""
_NOT_METADATA = {"id", "text", _OTHER_METADATA, *_FAILURE_COLUMNS}

Row = dict[str, Any]
Columns = dict[str, type]


def load_dataset(
    sources: "ray.data.Dataset | Sources", **settings: Unpack[JobKeywords]
) -> "ray.data.Dataset":
    """A lazy dataset with a row for each record and each failure. `mode` is "chunks" unless given.

    `sources` are paths, folders, globs, URLs and `RawPage`s; or a dataset of paths and URLs; or one of pages,
    in a column `html`; or one of files, in the columns `path` and `bytes`. `settings` are the loaders'.
    """
    job = Job(**{"mode": "chunks", **settings})
    _check(job, settings)
    places = [] if isinstance(sources, ray.data.Dataset) else _listed(sources, job)
    columns = _columns(job, any(isinstance(place, RawPage) and place.metadata for place in places))
    if isinstance(sources, ray.data.Dataset):
        dataset, sources_in = sources, partial(_sources_in_rows, job)
    else:
        dataset = ray.data.from_items([{"place": pickle.dumps(place)} for place in places])
        sources_in = partial(_unpickled, "place")
    if job.run_settings.skip_duplicates:
        return _without_copies(job, dataset, sources_in, columns)
    return _mapped(dataset, lambda batch: _rows(job.results(sources_in(batch)), columns), columns)


def _check(job: Job, settings: Mapping[str, Any]) -> None:
    if job.workers > 1 or job.progress:
        raise OptionError("Ray spreads the work and shows progress itself: leave out workers and progress.")
    if job.learn_sites:
        raise OptionError("No Ray task sees all of a site. Learn a SiteProfile first, and pass site_profile.")
    if job.source_settings.client is not None:
        raise OptionError("A client cannot be sent to Ray's workers. Pass headers, proxies and verify_ssl.")
    if settings.get("on_error") == "raise":
        raise OptionError("On Ray, failures are rows: leave out on_error.")


def _listed(sources: Sources, job: Job) -> list[Source]:
    places: list[Source] = []
    for place in locate(sources, job.source_settings):
        if isinstance(place, Failure) and place.skipped:
            log_failure(place)
        else:  # what is missing on this machine is looked for again on a worker
            places.append(place.source if isinstance(place, Failure) else place)
    return places


def _columns(job: Job, pages_have_metadata: bool) -> Columns:
    """The columns and their types, fixed before the run so that all Parquet files share one schema."""
    run = job.run_settings
    ours = {name: key.type for name, key in KEYS.items()}
    given = {} if callable(run.metadata) else run.metadata
    for name in given.keys() & _NOT_METADATA:
        raise OptionError(f"On Ray, {name!r} is a column already: give that metadata another name.")
    own = {name: type(value) for name, value in given.items() if type(value) in (bool, int, float, str)}
    columns = {"id": str, "text": str, **ours, **own, **_FAILURE_COLUMNS}
    if pages_have_metadata or callable(run.metadata) or run.process or len(own) < len(given):
        columns[_OTHER_METADATA] = str
    return columns


def _mapped(
    dataset: "ray.data.Dataset", rows_of: Callable[["pyarrow.Table"], Iterator[Row]], columns: Columns
) -> "ray.data.Dataset":
    schema = pyarrow.schema([(name, _ARROW_TYPES[kind]) for name, kind in columns.items()])

    def load_batch(batch: "pyarrow.Table") -> Iterator["pyarrow.Table"]:
        rows = rows_of(batch)
        while len(block := list(islice(rows, _ROWS_PER_BLOCK))) == _ROWS_PER_BLOCK:
            yield pyarrow.Table.from_pylist(block, schema=schema)
        yield pyarrow.Table.from_pylist(block, schema=schema)

    return dataset.map_batches(load_batch, batch_format="pyarrow", batch_size=None)


def _without_copies(
    job: Job,
    dataset: "ray.data.Dataset",
    sources_in: Callable[["pyarrow.Table"], Iterator[Source]],
    columns: Columns,
) -> "ray.data.Dataset":
    """Applies `skip_duplicates`. No Ray task sees every page, so all pages are loaded at once, not lazily,
    and the calling process compares their signatures.
    """

    def signed_pages(batch: "pyarrow.Table") -> Iterator[Row]:
        checks = job.converter.completeness, job.converter.has_content
        items = read(sources_in(batch), job.source_settings, job.options.max_bytes, *checks)
        for page in job.mapped(Converter.signed_records, items):
            signature = page.signature if isinstance(page, Signed) else None
            yield {"page": pickle.dumps(page), "signature": pickle.dumps(signature)}

    pages = _mapped(dataset, signed_pages, {"page": bytes, "signature": bytes}).materialize()
    batches = pages.select_columns(["signature"]).iter_batches(batch_format="pyarrow")
    signatures = [signature for batch in batches for signature in _unpickled("signature", batch) if signature]
    # Tasks finish in any order, so of equal pages the one whose source sorts first stays.
    copies = find_copies(sorted(signatures, key=lambda signature: signature.source))

    def result(page: Signed | Failure) -> Result:
        if isinstance(page, Failure):
            return page
        source = page.signature.source
        return skipped_copy(source, copies[source]) if source in copies else page.records

    return _mapped(pages, lambda batch: _rows(map(result, _unpickled("page", batch)), columns), columns)


def _unpickled(column: str, batch: "pyarrow.Table") -> Iterator[Any]:
    """Unpickles a column. That can run code, so use it only on datasets that this module made."""
    return (pickle.loads(value.as_py()) for value in (batch[column] if batch.num_rows else ()))


def _sources_in_rows(job: Job, batch: "pyarrow.Table") -> Iterator[Source]:
    if batch.num_rows and not set(_NAME_COLUMNS) & set(batch.column_names):
        raise OptionError(
            f"The dataset needs a column 'source', 'path' or 'url', but has {batch.column_names}."
        )
    rows = (row for part in batch.to_batches(max_chunksize=1) for row in part.to_pylist())
    return (source for row in rows for source in _sources_of(row, job))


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


def _rows(results: Iterable[Result], columns: Columns) -> Iterator[Row]:
    for result in results:
        if isinstance(result, Failure):
            yield {name: getattr(result, name) for name in ("source", *_FAILURE_COLUMNS)}
            continue
        for record in result:
            row = {name: value for name, value in record.metadata.items() if _fits(name, value, columns)}
            if other := {name: value for name, value in record.metadata.items() if name not in row}:
                row[_OTHER_METADATA] = json.dumps(other, ensure_ascii=False, default=str)
            yield {**row, "id": record.id, "text": record.text}


def _fits(name: str, value: object, columns: Columns) -> bool:
    """Whether a metadata key has a column of its own, which can hold this value."""
    kind = None if name in _NOT_METADATA else columns.get(name)
    return kind is not None and isinstance(value, int | float if kind is float else kind)
