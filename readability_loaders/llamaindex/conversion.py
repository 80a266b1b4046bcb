"""Between LlamaIndex's nodes and our records, and which metadata is embedded with the text."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any, Self

from llama_index.core.schema import (
    DEFAULT_METADATA_TMPL,
    DEFAULT_TEXT_NODE_TMPL,
    BaseNode,
    Document,
    MetadataMode,
    TextNode,
)

from readability_loaders.documents import Record
from readability_loaders.documents.keys import KEYS, DocumentMetadata

# SimpleDirectoryReader's: the path repeats `source`, and it hides the others only after we have chunked.
_FILE_KEYS = ("file_path", "file_name", "file_type", "file_size")
_FILE_DATE_KEYS = ("creation_date", "last_modified_date", "last_accessed_date")
PAGE_BOOKKEEPING = (*KEYS, *_FILE_KEYS, *_FILE_DATE_KEYS)
NEVER_SHOWN = tuple(name for name, key in KEYS.items() if key.embedded == "never")


@dataclass(frozen=True)
class Presentation:
    """How a node shows its metadata to the embedding model and the LLM.

    The fields are those of a node, apart from `visible`.
    """

    excluded_embed_metadata_keys: tuple[str, ...] = ()
    excluded_llm_metadata_keys: tuple[str, ...] = ()
    metadata_template: str = DEFAULT_METADATA_TMPL
    metadata_separator: str = "\n"
    text_template: str = DEFAULT_TEXT_NODE_TMPL
    visible: frozenset[str] = frozenset()
    """The only keys that may be shown. A record's other keys are hidden, whether or not we know them."""

    @classmethod
    def of(cls, node: BaseNode) -> Self:
        return cls(
            tuple(node.excluded_embed_metadata_keys),
            tuple(node.excluded_llm_metadata_keys),
            node.metadata_template,
            node.metadata_separator,
            getattr(node, "text_template", DEFAULT_TEXT_NODE_TMPL),
            frozenset(node.metadata),
        )

    def hiding(self, keys: Iterable[str], but: tuple[str, ...]) -> Self:
        hidden = tuple(keys)

        def extended(excluded: tuple[str, ...]) -> tuple[str, ...]:
            return tuple(key for key in dict.fromkeys(excluded + hidden) if key not in but)

        return replace(
            self,
            excluded_embed_metadata_keys=extended(self.excluded_embed_metadata_keys),
            excluded_llm_metadata_keys=extended(self.excluded_llm_metadata_keys),
            visible=self.visible.union(but),
        )

    def document(self, record: Record, **more: Any) -> Document:
        return Document(**self._fields(record), **more)

    def node(self, record: Record, **more: Any) -> TextNode:
        return TextNode(**self._fields(record), **more)

    def _fields(self, record: Record) -> dict[str, Any]:
        fields = {"id_": record.id, "text": record.text, "metadata": record.metadata, **vars(self)}
        visible = fields.pop("visible")
        hidden = [key for key in record.metadata if key not in visible]
        for name in ("excluded_embed_metadata_keys", "excluded_llm_metadata_keys"):
            fields[name] = list(dict.fromkeys((*fields[name], *hidden)))
        # Every version takes this spelling, and an older TextNode reads no other.
        fields["metadata_seperator"] = fields.pop("metadata_separator")
        return fields


@dataclass(frozen=True)
class MetadataPreamble:
    """What LlamaIndex puts with a chunk's text, for the embedding model or the LLM, whichever is longer."""

    presentation: Presentation
    count: Callable[[str], int]

    def __call__(self, metadata: DocumentMetadata) -> str:
        node = self.presentation.node(Record("", "", metadata))
        strings = {node.get_metadata_str(mode).strip() for mode in (MetadataMode.EMBED, MetadataMode.LLM)}
        preambles = [node.text_template.format(metadata_str=text, content="") for text in strings if text]
        return max(sorted(preambles), key=self.count, default="")


def record_of(node: BaseNode) -> Record:
    return Record(node.node_id, node.get_content(MetadataMode.NONE), node.metadata)
