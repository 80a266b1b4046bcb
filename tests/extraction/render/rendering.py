"""Renders a page with every block kept, so that tests of structure do not turn on choosing content."""

import lxml.html
import numpy as np
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin

from readability_loaders.extraction.page import flatten
from readability_loaders.extraction.page.marks import KnownPlacement, Marks, Reasons
from readability_loaders.extraction.parse import parse
from readability_loaders.extraction.render import build_views
from readability_loaders.reasons import Code

GITHUB = (
    MarkdownIt("commonmark")
    .enable(["table", "strikethrough"])
    .use(footnote_plugin, inline=False)
    .use(dollarmath_plugin, allow_space=False, allow_digits=False, allow_labels=False)
)
GITHUB.validateLink = lambda url: True  # the parser must not hide an unsafe target from the tests


def views(html, *, links=False, images=False, base_url=None, dropping=()):
    page = flatten(parse(html))
    size = len(page.texts)
    kept = np.array([text not in dropping for text in page.texts], dtype=bool)
    marks = Marks(
        KnownPlacement(np.zeros(size, int), 1),
        kept,
        np.zeros(size, bool),
        np.ones(size),
        Reasons(size, Code.CONTENT),
        np.zeros(size, int),
    )
    return build_views(page, marks, links=links, images=images, base_url=base_url)


def markdown(html, **options):
    return views(html, **options).layout("markdown").text


def text(html, **options):
    return views(html, **options).layout("text").text


def read_back(html, **options):
    """The page's Markdown as a Markdown parser understands it."""
    return lxml.html.fragment_fromstring(GITHUB.render(markdown(html, **options)), create_parent="div")
