"""HTML to promo-free content for RAG, with an origin, a verdict and a reason for every block."""

from readability_loaders.article import Article, Block
from readability_loaders.chunking import Chunk, chunk
from readability_loaders.errors import ReadabilityError
from readability_loaders.extraction import extract, is_readerable
from readability_loaders.options import Options
from readability_loaders.site_profile import SiteProfile

__all__ = [
    "Article",
    "Block",
    "Chunk",
    "Options",
    "ReadabilityError",
    "SiteProfile",
    "chunk",
    "extract",
    "is_readerable",
]
