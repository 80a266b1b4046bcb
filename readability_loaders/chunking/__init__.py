"""Cuts a rendering into chunks that fit a token budget.

structure (units) -> atoms (what fits) -> packing (which atoms share a chunk) -> assembly (text, exact count)
"""

from readability_loaders.chunking.chunks import Chunk, chunk, chunk_article, chunk_text
from readability_loaders.chunking.settings import ChunkSettings

__all__ = ["Chunk", "ChunkSettings", "chunk", "chunk_article", "chunk_text"]
