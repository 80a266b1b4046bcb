"""Files, URLs, sitemaps, crawls and archives to raw pages. All the package's I/O is here.

`dispatch` tells the kinds of source apart. Files go on to `stored`, and URLs to `web`. Each yields a
`RawPage` or a `Failure` for every page, and knows nothing of extraction.
"""

from readability_loaders.sources.files import page_of_file, read_page
from readability_loaders.sources.results import Failure, RawPage, Source, SourceError, Sources

__all__ = ["Failure", "RawPage", "Source", "SourceError", "Sources", "page_of_file", "read_page"]
