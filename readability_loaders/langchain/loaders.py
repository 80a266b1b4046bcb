"""Sources and blobs to Documents."""

from collections.abc import AsyncGenerator, Iterator
from contextlib import aclosing
from dataclasses import replace
from typing import Any

from langchain_core.document_loaders import BaseBlobParser, BaseLoader
from langchain_core.documents import Document
from langchain_core.documents.base import Blob
from w3lib.encoding import http_content_type_encoding

from readability_loaders.documents.keys import web_url
from readability_loaders.langchain.conversion import document_of
from readability_loaders.loading import Job
from readability_loaders.loading.held import source_name
from readability_loaders.sources import Failure, RawPage, Sources, page_of_file
from readability_loaders.sources.files import read_file

_SET_LATER = ("requests_kwargs", "requests_per_second", "continue_on_failure", "bs_kwargs", "encoding")


class ReadabilityLoader(BaseLoader):
    """Loads paths, folders, globs and URLs. `failures` lists what gave no Document in the latest run."""

    def __init__(self, sources: Sources | None = None, mode: str = "page", **options: Any) -> None:
        self._options = {"mode": mode, **options}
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


class ReadabilityBlobParser(BaseBlobParser):
    """Parses blobs of HTML. It gets them one at a time, so `failures` grows until the caller clears it."""

    def __init__(self, mode: str = "page", **options: Any) -> None:
        self._job = Job(mode=mode, **options)
        self.failures: list[Failure] = []

    def lazy_parse(self, blob: Blob) -> Iterator[Document]:
        for record in self._job.records([self._page_of(blob)], self.failures, blob.metadata):
            yield document_of(record)

    def _page_of(self, blob: Blob) -> RawPage | Failure:
        url = web_url(blob.source)
        source = source_name(str(blob.source or ""))
        limit = self._job.options.max_bytes
        if isinstance(blob.data, str):  # already decoded, whatever its <meta charset> says
            return RawPage(source, blob.data, url)
        if blob.data is None and blob.path:
            page = read_file(str(blob.path), limit)
        else:
            page = page_of_file(source, blob.as_bytes(), limit)
        if isinstance(page, Failure):
            return page
        # UTF-8 is what a Blob says when nobody told it, so only another encoding is evidence.
        told = None if blob.encoding == "utf-8" else blob.encoding
        charset = page.charset or told or http_content_type_encoding(blob.mimetype)
        return replace(page, source=source, url=page.url or url, charset=charset)
