"""A page's main content for RAG, with an origin, a verdict and a reason for every block."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from readability_loaders.article import Article, Block
    from readability_loaders.auditing import audit
    from readability_loaders.chunking import Chunk, chunk
    from readability_loaders.errors import ReadabilityError
    from readability_loaders.extraction.pipeline import extract, is_readerable
    from readability_loaders.extraction.site_profile import SiteProfile
    from readability_loaders.options import Options
    from readability_loaders.sources.results import Failure, RawPage

__version__ = "0.3.0"

__all__ = [
    "Article",
    "Block",
    "Chunk",
    "Failure",
    "Options",
    "RawPage",
    "ReadabilityError",
    "SiteProfile",
    "__version__",
    "audit",
    "chunk",
    "extract",
    "is_readerable",
]

# Each name's module is imported on first use, so that importing the package is quick.
_MODULE_OF = {
    "Article": "article",
    "Block": "article",
    "Chunk": "chunking",
    "Failure": "sources.results",
    "Options": "options",
    "RawPage": "sources.results",
    "ReadabilityError": "errors",
    "SiteProfile": "extraction.site_profile",
    "audit": "auditing",
    "chunk": "chunking",
    "extract": "extraction.pipeline",
    "is_readerable": "extraction.pipeline",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _MODULE_OF:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = value = getattr(import_module(f"{__name__}.{_MODULE_OF[name]}"), name)
        return value

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
