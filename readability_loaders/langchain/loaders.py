"""Sources and blobs to Documents."""

import asyncio
import io
import os
from collections.abc import AsyncGenerator, Iterator
from contextlib import aclosing
from copy import copy
from dataclasses import replace
from typing import Any, Unpack

from langchain_core.document_loaders import BaseBlobParser, BaseLoader
from langchain_core.documents import Document
from langchain_core.documents.base import Blob
from langchain_core.vectorstores import VectorStore

from readability_loaders.documents import OutputShape
from readability_loaders.documents.keys import web_url
from readability_loaders.documents.shape import Mode
from readability_loaders.langchain.conversion import document_of
from readability_loaders.langchain.stores import store_of
from readability_loaders.langchain.transformers import ReadabilityChunker
from readability_loaders.loading import Job
from readability_loaders.loading.held import source_name
from readability_loaders.loading.keywords import LoaderKeywords, ParserKeywords
from readability_loaders.loading.unused import warn_of_unused
from readability_loaders.sources import Failure, Sources
from readability_loaders.sources.body import parse_content_type
from readability_loaders.sources.media import type_of_name
from readability_loaders.sources.results import Item
from readability_loaders.sync import MAX_DELETED, Sync, SyncReport

_SET_LATER = ("requests_kwargs", "requests_per_second", "continue_on_failure", "bs_kwargs", "encoding")


class ReadabilityLoader(BaseLoader):
    """Loads paths, folders, globs and URLs. `failures` lists what gave no Document in the latest run."""

    def __init__(
        self, sources: Sources | None = None, mode: Mode = "page", **options: Unpack[LoaderKeywords]
    ) -> None:
        self._options: dict[str, Any] = {"mode": mode, **options}
        self._validated = Job(**self._options)
        self._sources = sources
        self.failures: list[Failure] = []
        self.requests_kwargs: dict[str, Any] = dict(options.get("requests_kwargs") or {})

    @property
    def _job(self) -> Job:
        """LangChain's guides set `requests_kwargs` and `requests_per_second` on a loader after making it."""
        later = {name: value for name, value in vars(self).items() if name in _SET_LATER}
        if not later.get("requests_kwargs") and not self._options.get("requests_kwargs"):
            later.pop("requests_kwargs", None)
        return Job(**{**self._options, **later}) if later else self._validated

    def lazy_load(self) -> Iterator[Document]:
        self.failures = []
        for record in self._job.records(self._sources, self.failures):
            yield document_of(record)

    async def alazy_load(self) -> AsyncGenerator[Document]:
        self.failures = []
        async with aclosing(self._job.arecords(self._sources, self.failures)) as records:
            async for record in records:
                yield document_of(record)

    def load_and_split(self, text_splitter: Any = None) -> list[Document]:
        """With a `ReadabilityChunker`, pages are cut with their HTML at hand, so chunks get anchors."""
        job = self._job
        if type(text_splitter) is ReadabilityChunker and not (
            job.run_settings.process or text_splitter._job.run_settings.edits_documents
        ):
            wanted = text_splitter._job.shape
            if job.shape == OutputShape(positions=wanted.positions):  # or the two steps give other chunks
                job = copy(job)
                job.shape = replace(wanted, format="markdown")
                job.converter = replace(job.converter, shape=job.shape)
                self.failures = []
                return list(map(document_of, job.records(self._sources, self.failures)))
        return super().load_and_split(text_splitter)

    def sync(
        self,
        store: VectorStore,
        *,
        state: str | os.PathLike[str],
        max_deleted: float = MAX_DELETED,
        rebuild: bool = False,
        dry_run: bool = False,
        namespace: str | None = None,
    ) -> SyncReport:
        """Makes the store true to the sources, embedding only what is new. docs/sync.md is the manual.

        `state` is a file that remembers earlier runs. A site that would lose more than the share
        `max_deleted` of its known pages loses none. `rebuild` reads and embeds everything again.
        `dry_run` reports what would change. `namespace` gives ids that no other namespace has.
        """
        self.failures = []
        plan = state, max_deleted, rebuild, dry_run, namespace
        return Sync(self._job, self._sources, store_of(store), *plan, self.failures).run()

    async def async_sync(
        self,
        store: VectorStore,
        *,
        state: str | os.PathLike[str],
        max_deleted: float = MAX_DELETED,
        rebuild: bool = False,
        dry_run: bool = False,
        namespace: str | None = None,
    ) -> SyncReport:
        """`sync`, without blocking the event loop."""
        self.failures = []
        target = store_of(store, asyncio.get_running_loop())
        plan = state, max_deleted, rebuild, dry_run, namespace
        return await Sync(self._job, self._sources, target, *plan, self.failures).arun()


class ReadabilityBlobParser(BaseBlobParser):
    """Parses blobs of any type that the loader reads. `failures` grows until the caller clears it."""

    def __init__(self, mode: Mode = "page", **options: Unpack[ParserKeywords]) -> None:
        self._job = Job(mode=mode, **options)
        warn_of_unused(options, self, ParserKeywords, "ReadabilityLoader")
        self.failures: list[Failure] = []

    def lazy_parse(self, blob: Blob) -> Iterator[Document]:
        for record in self._job.records(self._pages_of(blob), self.failures):
            yield document_of(record)

    def _pages_of(self, blob: Blob) -> Iterator[Item]:
        source = source_name(str(blob.source or ""))
        label, charset = parse_content_type(blob.mimetype or "")
        # UTF-8 is what a Blob says when nobody told it, so only another encoding is evidence.
        charset = charset if blob.encoding == "utf-8" else blob.encoding
        files = self._job.files
        if isinstance(blob.data, str):  # already decoded, whatever its <meta charset> says
            items = files.pages_of_text(source, blob.data, label)
        elif blob.data is None and blob.path:
            items = files.read(str(blob.path), source, label or type_of_name(str(blob.path)))
        else:
            items = files.pages(source, io.BytesIO(blob.as_bytes()), label)
        # The pages of an archive keep their own sources.
        carried = {key: value for key, value in blob.metadata.items() if key != "source"}
        for item in items:
            if isinstance(item, Failure):
                yield item
            elif item.source != source:
                yield replace(item, metadata={**item.metadata, **carried})
            else:
                url, metadata = item.url or web_url(blob.source), {**item.metadata, **blob.metadata}
                yield replace(item, url=url, charset=item.charset or charset, metadata=metadata)
