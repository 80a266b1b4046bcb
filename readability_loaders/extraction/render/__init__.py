"""Renders a page and its verdicts as blocks, text, Markdown and HTML."""

from readability_loaders.extraction.render.views import build_views

__all__ = ["build_views"]
