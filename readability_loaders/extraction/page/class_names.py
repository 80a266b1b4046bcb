"""Searches the class names and ids of a flattened page, for the rules, the metadata and the judge.

Two stages read class names in another way. The walk needs their meaning before there is a page (`traits.py`),
and the models hash each word of them (`learned/element_names.py`).
"""

from readability_loaders.extraction.kernels import WordBits
from readability_loaders.extraction.page.arrays import Ints, Page


def class_and_id(page: Page, node: int) -> str:
    """In lower case, with a space between them."""
    return f"{page.outline.classes[node]} {page.outline.ids[node]}".lower()


class WordSearch(WordBits):
    """Finds words in the names of a page's nodes."""

    def in_names(self, page: Page, start: int = 0, stop: int | None = None) -> Ints:
        """For each node from `start` to `stop`, the bits of the words in its class and its id."""
        classes, ids = page.outline.classes[start:stop], page.outline.ids[start:stop]
        found = self([*classes, *ids])
        return found[: len(classes)] | found[len(classes) :]
