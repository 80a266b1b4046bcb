"""The parsed page, flattened into nodes, pieces of text and blocks."""

from readability_loaders.page.flatten import flatten
from readability_loaders.page.model import Page

__all__ = ["Page", "flatten"]
