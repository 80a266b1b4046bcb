"""What a page says about itself: title, authors, dates and the rest, each with its source."""

from readability_loaders.extraction.metadata.declared.evidence import blocks_that_say, missing_facts
from readability_loaders.extraction.metadata.declared.facts import Fact
from readability_loaders.extraction.metadata.fields import Metadata, read_metadata

__all__ = ["Fact", "Metadata", "blocks_that_say", "missing_facts", "read_metadata"]
