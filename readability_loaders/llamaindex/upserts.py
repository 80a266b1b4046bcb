"""The clean-up that a docstore's upserts lack."""

from collections.abc import Sequence
from contextlib import suppress

from llama_index.core.ingestion import IngestionPipeline
from llama_index.core.schema import BaseNode, Document
from llama_index.core.vector_stores import MetadataFilter, MetadataFilters
from llama_index.core.vector_stores.types import BasePydanticVectorStore

from readability_loaders.errors import ReadabilityError


def delete_stale(pipeline: IngestionPipeline, documents: Sequence[Document]) -> int:
    """Deletes what the pipeline would leave behind of these Documents' pages. Run it on them next.

    Upserts replace a Document's chunks, but never notice that a page's flagged text or one of its blocks is
    gone. Nor do they find a Document that was embedded whole, or the chunks of one with a SOURCE of its own.
    A page that is not among `documents`, such as one that failed to load, keeps all it has.
    Returns how many Documents are gone.
    """
    if pipeline.docstore is None:
        raise ReadabilityError("delete_stale needs a pipeline with a docstore.")
    stored = pipeline.docstore.docs
    current = {document.node_id: document for document in documents}
    pages = set(map(_page_of, documents)) - {None}
    stale = [id for id, document in stored.items() if id not in current and _page_of(document) in pages]
    if (store := pipeline.vector_store) is not None:
        for id in stale:
            store.delete(id)
        changed = [id for id in current.keys() & stored.keys() if current[id].hash != stored[id].hash]
        if whole := stale + changed:  # some stores take an empty list to mean everything
            with suppress(NotImplementedError):
                store.delete_nodes(whole)
        others = [stored[id] for id in stored.keys() - current.keys() - set(stale)]
        _delete_descendants(store, [*documents, *(stored[id] for id in stale)], others)
    for id in stale:
        pipeline.docstore.delete_document(id)
    return len(stale)


def _delete_descendants(
    store: BasePydanticVectorStore, documents: Sequence[BaseNode], others: Sequence[BaseNode]
) -> None:
    """Chunks inherit their Document's own SOURCE, and a pipeline chunks such a Document on every run."""
    shared = {document.ref_doc_id for document in others}
    for ancestor, page in {(document.ref_doc_id, _page_of(document)) for document in documents}:
        if ancestor and ancestor in shared:
            _delete_where(store, MetadataFilters(filters=[MetadataFilter(key="source", value=page)]))
        elif ancestor:
            store.delete(ancestor)


def _delete_where(store: BasePydanticVectorStore, filters: MetadataFilters) -> None:
    """By id where it can, since Chroma's store fails to delete by a filter alone."""
    try:
        ids = [node.node_id for node in store.get_nodes(None, filters)]
    except NotImplementedError:
        store.delete_nodes(filters=filters)
    else:
        if ids:
            store.delete_nodes(ids)


def _page_of(document: BaseNode) -> str | None:
    return document.metadata.get("source") or document.ref_doc_id
