"""LangChain adapters. docs/langchain.md is their manual."""

from importlib.util import find_spec

if find_spec("langchain_core") is None:
    raise ImportError("The LangChain adapters need an extra: pip install 'readability-loaders[langchain]'")

from readability_loaders.langchain.conversion import key_encoder
from readability_loaders.langchain.loaders import ReadabilityBlobParser, ReadabilityLoader
from readability_loaders.langchain.tools import ReadabilityTool
from readability_loaders.langchain.transformers import ReadabilityChunker, ReadabilityTransformer

__all__ = [
    "ReadabilityBlobParser",
    "ReadabilityChunker",
    "ReadabilityLoader",
    "ReadabilityTool",
    "ReadabilityTransformer",
    "key_encoder",
]
