"""The parsed page, flattened into arrays by one walk over its tree. Later stages use these words:

- A node is an element, known by its index in document order.
- A piece is one stretch of text between two tags.
- A block is the pieces that a reader sees as one paragraph, heading, list item, table or listing.
- "By block" (or node, or piece) describes an array with one value for each. A mask is one of booleans.
- Marks are what the stages decide of each block. They are kept apart, since the page never changes.
"""

from readability_loaders.extraction.page.arrays import Page
from readability_loaders.extraction.page.flatten import flatten

__all__ = ["Page", "flatten"]
