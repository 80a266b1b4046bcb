"""The clean-up that a docstore's upserts lack."""

from collections.abc import Sequence

from llama_index.core.ingestion import IngestionPipeline
from llama_index.core.schema import Document

from readability_loaders.errors import ReadabilityError


def delete_stale(pipeline: IngestionPipeline, documents: Sequence[Document]) -> int:
    """Deletes the stored Documents, and their chunks, that these Documents' pages no longer give.

    Upserts replace a Document that changed, but never notice that a page's flagged text or one of its blocks
    is gone. A page that is not among `documents`, such as one that failed to load, keeps all it has.
    Returns how many Documents were deleted.
    """
    if pipeline.docstore is None:
        raise ReadabilityError("delete_stale needs a pipeline with a docstore.")
    current = {document.node_id for document in documents}
    sources = {document.metadata.get("source") for document in documents} - {None}
    stale = [
        id
        for id, stored in pipeline.docstore.docs.items()
        if id not in current and stored.metadata.get("source") in sources
    ]
    for id in stale:
        if pipeline.vector_store is not None:
            pipeline.vector_store.delete(id)
        pipeline.docstore.delete_document(id)
    return len(stale)
