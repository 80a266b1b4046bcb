"""What a page says about itself: title, authors, dates and the rest, each with its source."""

from readability_loaders.extraction.metadata.fields import Metadata, read_metadata

__all__ = ["Metadata", "read_metadata"]
