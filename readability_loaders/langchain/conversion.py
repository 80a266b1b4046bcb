"""Between LangChain's Documents and our records."""

from langchain_core.documents import Document

from readability_loaders.documents import Record
from readability_loaders.documents.records import index_key


def document_of(record: Record) -> Document:
    return Document(id=record.id or None, page_content=record.text, metadata=record.metadata)


def record_of(document: Document) -> Record:
    return Record(document.id or "", document.page_content, document.metadata)


def key_encoder(document: Document) -> str:
    """For `index(key_encoder=...)`: a chunk that only moved is not embedded again, and repeats stay apart."""
    return index_key(record_of(document))
