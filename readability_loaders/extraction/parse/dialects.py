"""Rewrites the HTML of programs that have markup of their own, in a copy of the tree, as ordinary HTML."""

from copy import deepcopy

from lxml.etree import _Element

from readability_loaders.extraction.parse.confluence import is_storage_format, rewrite_storage_format
from readability_loaders.extraction.parse.word import is_word_export, rewrite_word_export

_DIALECTS = ((is_word_export, rewrite_word_export), (is_storage_format, rewrite_storage_format))


def as_ordinary_html(roots: list[_Element]) -> tuple[list[_Element], dict[_Element, _Element]] | None:
    """Rewritten copies of the roots, and each element's twin in the originals. None for an ordinary page."""
    rewrite = next((rewrite for is_dialect, rewrite in _DIALECTS if is_dialect(roots)), None)
    if rewrite is None:
        return None
    copies = [deepcopy(root) for root in roots]
    new, old = ((element for root in tree for element in root.iter("*")) for tree in (copies, roots))
    twins = dict(zip(new, old, strict=True))
    for root in copies:
        root.tail = None
        rewrite(root, twins)
    return copies, twins
