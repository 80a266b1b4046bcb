"""LlamaIndex adapters. docs/llamaindex.md is their manual."""

from importlib.util import find_spec

if find_spec("llama_index") is None or find_spec("llama_index.core") is None:
    raise ImportError("The LlamaIndex adapters need an extra: pip install 'readability-loaders[llamaindex]'")

from readability_loaders.llamaindex.reader import ReadabilityReader
from readability_loaders.llamaindex.tools import ReadabilityToolSpec
from readability_loaders.llamaindex.transforms import ReadabilityNodeParser, ReadabilityTransform
from readability_loaders.llamaindex.upserts import delete_stale

__all__ = [
    "ReadabilityNodeParser",
    "ReadabilityReader",
    "ReadabilityToolSpec",
    "ReadabilityTransform",
    "delete_stale",
]
