"""Documents to Documents. The base class runs the async methods in a thread."""

from collections.abc import Iterable, Sequence
from typing import Any, Unpack

from langchain_core.documents import BaseDocumentTransformer, Document

from readability_loaders.documents.ids import Ids
from readability_loaders.documents.shape import Mode
from readability_loaders.langchain.conversion import document_of, record_of
from readability_loaders.loading import Job
from readability_loaders.loading.held import chunk_held, chunking_job, extract_held
from readability_loaders.loading.keywords import ChunkerKeywords, TransformerKeywords
from readability_loaders.loading.unused import warn_of_unused
from readability_loaders.sources import Failure


class ReadabilityTransformer(BaseDocumentTransformer):
    """Extracts Documents that hold raw HTML. `failures` lists what gave no Document in the latest call."""

    def __init__(self, mode: Mode = "page", **options: Unpack[TransformerKeywords]) -> None:
        self._job = Job(mode=mode, **options)
        warn_of_unused(options, self, TransformerKeywords, "ReadabilityLoader")
        self.failures: list[Failure] = []

    def transform_documents(self, documents: Sequence[Document], **kwargs: Any) -> list[Document]:
        self.failures = []
        placed = extract_held(self._job, map(record_of, documents), self.failures)
        return [document_of(record) for _, record in placed]


class ReadabilityChunker(BaseDocumentTransformer):
    """Chunks our Documents, any Markdown or text, or raw HTML, which it extracts first with `options`.

    Not a `TextSplitter`, because that interface hands over bare strings, without ids or headings.
    """

    def __init__(self, max_tokens: int = 512, **options: Unpack[ChunkerKeywords]) -> None:
        self._job = chunking_job(max_tokens=max_tokens, **options)
        warn_of_unused(options, self, ChunkerKeywords, "ReadabilityLoader")
        self.failures: list[Failure] = []

    @property
    def max_tokens(self) -> int:
        return self._job.shape.max_tokens

    @property
    def overlap(self) -> int:
        return self._job.shape.overlap

    def transform_documents(self, documents: Sequence[Document], **kwargs: Any) -> list[Document]:
        return self.split_documents(documents)

    def split_documents(self, documents: Iterable[Document]) -> list[Document]:
        self.failures = []
        ids = Ids()
        return [
            document_of(record)
            for document in documents
            for record in chunk_held(self._job, record_of(document), ids, self.failures)
        ]
