"""Sources to Documents."""

import asyncio
import os
from collections.abc import AsyncGenerator, Iterator, Mapping
from contextlib import aclosing
from typing import IO, Any, Protocol, Unpack

from llama_index.core import VectorStoreIndex
from llama_index.core.base.embeddings.base import BaseEmbedding
from llama_index.core.readers.base import BasePydanticReader
from llama_index.core.schema import Document
from llama_index.core.vector_stores.types import BasePydanticVectorStore

from readability_loaders.errors import OptionError
from readability_loaders.llamaindex.component import Component, ComponentKeywords
from readability_loaders.llamaindex.stores import NodeStore
from readability_loaders.loading.keywords import JobKeywords
from readability_loaders.sources import Sources
from readability_loaders.sources.files import unreadable
from readability_loaders.sources.results import Item
from readability_loaders.sync import MAX_DELETED, Sync, SyncReport


class FileSystem(Protocol):
    """What we use of an fsspec file system."""

    def open(self, path: str, mode: str) -> IO[bytes]: ...


class _ReaderKeywords(JobKeywords, ComponentKeywords, total=False):
    is_remote: bool


class ReadabilityReader(Component, BasePydanticReader):
    """Reads paths, folders, globs and URLs; also a `file_extractor` for `SimpleDirectoryReader`."""

    def __init__(self, **options: Unpack[_ReaderKeywords]) -> None:
        super().__init__(**options)

    @classmethod
    def class_name(cls) -> str:
        return "ReadabilityReader"

    def lazy_load_data(
        self,
        sources: Sources | None = None,
        extra_info: Mapping[str, Any] | None = None,
        fs: FileSystem | None = None,
        *,
        urls: Sources | None = None,
    ) -> Iterator[Document]:
        """`extra_info` is added to each Document's metadata. With `fs`, sources are paths on it."""
        preamble = self._preamble(extra_info=extra_info)
        for record in self._job.records(
            self._pages(sources, urls, fs), self._new_run(), extra_info, preamble
        ):
            yield preamble.presentation.document(record)

    async def astream_data(
        self,
        sources: Sources | None = None,
        extra_info: Mapping[str, Any] | None = None,
        fs: FileSystem | None = None,
        *,
        urls: Sources | None = None,
    ) -> AsyncGenerator[Document]:
        """Each Document as soon as it is ready, which the signature of `alazy_load_data` does not allow."""
        preamble = self._preamble(extra_info=extra_info)
        records = self._job.arecords(self._pages(sources, urls, fs), self._new_run(), extra_info, preamble)
        async with aclosing(records):
            async for record in records:
                yield preamble.presentation.document(record)

    async def aload_data(self, *args: Any, **kwargs: Any) -> list[Document]:
        return [document async for document in self.astream_data(*args, **kwargs)]

    async def alazy_load_data(self, *args: Any, **kwargs: Any) -> list[Document]:
        """A list, because a lazy iterator would do its work on the event loop."""
        return await self.aload_data(*args, **kwargs)

    def sync(
        self,
        sources: Sources,
        vector_store: BasePydanticVectorStore | VectorStoreIndex,
        embed_model: BaseEmbedding,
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
        store = NodeStore(vector_store, embed_model, self._preamble().presentation, namespace)
        return self._sync(sources, store, state, max_deleted, rebuild, dry_run, namespace).run()

    async def async_sync(
        self,
        sources: Sources,
        vector_store: BasePydanticVectorStore | VectorStoreIndex,
        embed_model: BaseEmbedding,
        *,
        state: str | os.PathLike[str],
        max_deleted: float = MAX_DELETED,
        rebuild: bool = False,
        dry_run: bool = False,
        namespace: str | None = None,
    ) -> SyncReport:
        """`sync`, without blocking the event loop."""
        store = NodeStore(
            vector_store, embed_model, self._preamble().presentation, namespace, asyncio.get_running_loop()
        )
        return await self._sync(sources, store, state, max_deleted, rebuild, dry_run, namespace).arun()

    def _sync(
        self,
        sources: Sources,
        store: NodeStore,
        state: str | os.PathLike[str],
        max_deleted: float,
        rebuild: bool,
        dry_run: bool,
        namespace: str | None,
    ) -> Sync:
        return Sync(
            self._job,
            sources,
            store,
            state,
            max_deleted,
            rebuild,
            dry_run,
            namespace,
            self._new_run(),
            self._preamble(),
            self.shown_keys,
        )

    def _pages(self, sources: Any, urls: Sources | None, fs: FileSystem | None) -> Any:
        """`urls` is what LlamaIndex's own web readers call the sources."""
        if sources is not None and urls is not None:
            raise OptionError("Pass sources or urls, not both.")
        sources = urls if sources is None else sources
        if fs is None:
            return sources
        paths = [sources] if isinstance(sources, str) or not hasattr(sources, "__iter__") else sources
        return (item for path in paths for item in self._read(str(path), fs))

    def _read(self, path: str, fs: FileSystem) -> Iterator[Item]:
        try:
            with fs.open(path, "rb") as stream:
                yield from self._job.files.pages(path, stream)
        except OSError as error:
            yield unreadable(path, error)
