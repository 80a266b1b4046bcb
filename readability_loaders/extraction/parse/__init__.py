"""Any accepted input to lxml roots, whole or refused."""

from readability_loaders.extraction.parse.tree import MAX_BYTES, MAX_ELEMENTS, Html, RepairedRoots, parse

__all__ = ["MAX_BYTES", "MAX_ELEMENTS", "Html", "RepairedRoots", "parse"]
