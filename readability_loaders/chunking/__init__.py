"""Cuts a rendering into chunks that fit a token budget.

1. The text is read as units: paragraphs, headings, tables and code blocks. `markdown_blocks` reads Markdown,
   `structure` reads plain text, and `page_blocks` takes the units from an Article's blocks.
2. `atoms` cuts each unit that is too long into atoms, which are pieces that fit a chunk.
   `break_points` says where it may cut.
3. `packing` decides which neighbouring atoms share a chunk.
4. `assembly` writes each chunk's text, and checks it by an exact count of its tokens.
"""

from readability_loaders.chunking.chunks import Chunk, chunk, chunk_article, chunk_text
from readability_loaders.chunking.settings import ChunkSettings

__all__ = ["Chunk", "ChunkSettings", "chunk", "chunk_article", "chunk_text"]
