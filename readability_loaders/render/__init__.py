"""A marked page as blocks, text, Markdown and HTML."""

from readability_loaders.render.views import views_of

__all__ = ["views_of"]
