"""Parses any accepted input into lxml elements. A page is read whole or refused, and never cut short."""

from readability_loaders.extraction.parse.tree import MAX_BYTES, MAX_ELEMENTS, Html, RepairedRoots, parse

__all__ = ["MAX_BYTES", "MAX_ELEMENTS", "Html", "RepairedRoots", "parse"]
