"""The steps of an ingestion pipeline: HTML to Documents, and Documents to nodes."""

import asyncio
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any, Self, Unpack

from llama_index.core.callbacks import CallbackManager
from llama_index.core.node_parser import NodeParser
from llama_index.core.node_parser.node_utils import default_id_func
from llama_index.core.schema import (
    BaseNode,
    Document,
    NodeRelationship,
    RelatedNodeType,
    TextNode,
    TransformComponent,
)
from llama_index.core.utils import get_tqdm_iterable

from readability_loaders.documents.ids import Ids
from readability_loaders.documents.keys import is_extracted
from readability_loaders.errors import OptionError
from readability_loaders.llamaindex.component import Component, ComponentKeywords
from readability_loaders.llamaindex.conversion import record_of
from readability_loaders.loading import Job
from readability_loaders.loading.held import chunk_held, chunking_job, extract_held, is_raw_html
from readability_loaders.loading.keywords import ChunkerKeywords, ModeKeyword, TransformerKeywords
from readability_loaders.loading.unused import warn_of_unused
from readability_loaders.sources import Failure


class _TransformKeywords(TransformerKeywords, ModeKeyword, ComponentKeywords, total=False):
    pass


class _NodeParserKeywords(ChunkerKeywords, ComponentKeywords, total=False):
    """With the fields of `NodeParser`."""

    include_metadata: bool
    include_prev_next_rel: bool
    callback_manager: CallbackManager
    id_func: Callable[[int, BaseNode], str]


class ReadabilityTransform(Component, TransformComponent):
    """Extracts Documents that hold raw HTML. Each result names the Document it came from as its source."""

    def __init__(self, **options: Unpack[_TransformKeywords]) -> None:
        super().__init__(**options)
        warn_of_unused(self.settings, self, TransformerKeywords, "ReadabilityReader")

    @classmethod
    def class_name(cls) -> str:
        return "ReadabilityTransform"

    def __call__(self, nodes: Sequence[BaseNode], **kwargs: Any) -> list[BaseNode]:
        held = [record_of(node) for node in nodes]
        preambles = [self._preamble(node, raw=not is_extracted(node.metadata)) for node in nodes]
        relationships = [_descent(node) for node in nodes]
        return [
            preambles[place].presentation.document(
                record,
                relationships=nodes[place].relationships if record == held[place] else relationships[place],
            )
            for place, record in extract_held(self._job, held, self._new_run(), preambles)
        ]

    async def acall(self, nodes: Sequence[BaseNode], **kwargs: Any) -> list[BaseNode]:
        return await asyncio.to_thread(self, nodes, **kwargs)


class ReadabilityNodeParser(Component, NodeParser):
    """Chunks our Documents, any Markdown or text, or raw HTML, which it extracts first with `options`."""

    def __init__(self, max_tokens: int | None = None, **options: Unpack[_NodeParserKeywords]) -> None:
        options.setdefault("id_func", default_id_func)  # llama-index-core 0.14.0 would leave it None
        super().__init__(**options, **({} if max_tokens is None else {"max_tokens": max_tokens}))
        warn_of_unused(self.settings, self, ChunkerKeywords, "ReadabilityReader")

    @property
    def max_tokens(self) -> int:
        return self._job.shape.max_tokens

    @property
    def overlap(self) -> int:
        return self._job.shape.overlap

    @classmethod
    def class_name(cls) -> str:
        return "ReadabilityNodeParser"

    @classmethod
    def from_dict(cls, data: dict[str, Any], **kwargs: Any) -> Self:
        id_func = data.get("id_func", {}).get("id_func_name", default_id_func.__name__)
        if id_func != default_id_func.__name__ and "id_func" not in kwargs:
            raise OptionError("id_func was a Python object, which is not saved: pass id_func= again.")
        return super().from_dict({name: value for name, value in data.items() if name != "id_func"}, **kwargs)

    def _job_of(self, settings: dict[str, Any]) -> Job:
        return chunking_job(**settings)

    def _parse_nodes(
        self, nodes: Sequence[BaseNode], show_progress: bool = False, **kwargs: Any
    ) -> list[BaseNode]:
        failures, ids = self._new_run(), Ids()
        results: list[BaseNode] = []
        for parent in get_tqdm_iterable(nodes, show_progress, "Parsing nodes"):
            chunks = self._chunks_of(parent, ids, failures)
            if self.include_prev_next_rel:
                _link_neighbours(chunks)
            results.extend(chunks)
        return results

    def _chunks_of(self, parent: BaseNode, ids: Ids, failures: list[Failure]) -> list[TextNode]:
        held = record_of(parent)
        raw = is_raw_html(held)
        preamble, relationships = self._preamble(parent, raw), _descent(parent)
        records = chunk_held(self._job, held, ids, failures, preamble if self.include_metadata else None)
        nodes = [preamble.presentation.node(record, relationships=relationships) for record in records]
        for index, (node, record) in enumerate(zip(nodes, records, strict=True)):
            if record.span and not raw and parent.source_node is None:  # offsets are read against the source
                node.start_char_idx, node.end_char_idx = record.span
            if not self.include_metadata:
                node.metadata = {}
            if self.id_func is not default_id_func:
                node.id_ = self.id_func(index, parent)
        return nodes

    async def _aparse_nodes(
        self, nodes: Sequence[BaseNode], show_progress: bool = False, **kwargs: Any
    ) -> list[BaseNode]:
        return await asyncio.to_thread(self._parse_nodes, nodes, show_progress, **kwargs)

    def _postprocess_parsed_nodes(
        self, nodes: list[BaseNode], parent_doc_map: dict[str, Document]
    ) -> list[BaseNode]:
        # The base class would search raw HTML for offsets, bring back the parent's nulls, and link
        # article text to flagged text.
        return nodes


def _descent(parent: BaseNode) -> dict[NodeRelationship, RelatedNodeType]:
    """The source is the Document that entered the pipeline, by whose id a docstore deletes chunks."""
    return {NodeRelationship.SOURCE: parent.source_node or parent.as_related_node_info()}


def _link_neighbours(chunks: Sequence[TextNode]) -> None:
    for before, after in pairwise(chunks):
        if before.metadata.get("flagged") == after.metadata.get("flagged"):
            before.relationships[NodeRelationship.NEXT] = after.as_related_node_info()
            after.relationships[NodeRelationship.PREVIOUS] = before.as_related_node_info()
