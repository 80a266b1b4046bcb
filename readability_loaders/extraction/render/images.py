"""An image's real address, and which images between blocks belong to the content."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from readability_loaders.extraction.page.text import fold_line
from readability_loaders.extraction.render.content import Attributes, Content
from readability_loaders.extraction.render.urls import safe_url

_LAZY_SOURCES = ("data-src", "data-lazy-src", "data-original", "data-lazy", "data-orig-src", "data-url")
_SOURCE_SETS = ("data-srcset", "data-lazy-srcset", "srcset", "source-data-srcset", "source-srcset")
_PLACEHOLDER = re.compile(
    r"(?:^|/)(?:blank|spacer|pixel|transparent|1x1|lazy|placeholder)[\w-]{0,20}\.(?:gif|png|svg)$"
)
_IMAGE_FILE = re.compile(r"[^\s?]+\.(?:jpe?g|png|webp|avif|gif)(?:\?\S*)?", re.I)
# An address may hold commas, but does not end with one.
_CANDIDATE = re.compile(r"([^\s,]\S*+)(?:(?<=,)|\s*+(\d{1,6}(?:\.\d+)?)?[^,]*)")
_MOST_WRAPPERS = 20
_TRACKER_SIZES = ("0", "1", "0px", "1px")


class Image(NamedTuple):
    url: str
    alt: str


def image_of(content: Content, node: int) -> Image | None:
    """None for a tracking pixel, and for an image with no address but a placeholder's."""
    attributes = dict(content.images.get(node, ()))
    is_lazy = not attributes.keys().isdisjoint(_LAZY_SOURCES)
    if not is_lazy and (
        attributes.get("width") in _TRACKER_SIZES or attributes.get("height") in _TRACKER_SIZES
    ):
        return None
    for address in _addresses(attributes):
        if not _PLACEHOLDER.search(address) and (url := safe_url(address, content.base_url)):
            return Image(url, fold_line(attributes.get("alt", "")))
    return None


def _addresses(attributes: Attributes) -> Iterator[str]:
    """The addresses that the image may have, best first."""
    yield from (attributes[name] for name in _LAZY_SOURCES if name in attributes)
    yield from (_largest(attributes[name]) for name in _SOURCE_SETS if name in attributes)
    yield from (attributes[name] for name in ("src", "noscript-src") if name in attributes)
    yield from (value for name, value in attributes.items() if name != "alt" and _IMAGE_FILE.fullmatch(value))


def _largest(source_set: str) -> str:
    candidates = [(float(size or 1), url.rstrip(",")) for url, size in _CANDIDATE.findall(source_set)]
    return max(candidates, key=lambda candidate: candidate[0], default=(0, ""))[1]


def images_between_blocks(content: Content) -> list[int]:
    """The images that are in no block, and beside a kept block under their nearest ancestor with text."""
    return [
        node for node in content.images if not content.blocks_in(node) and _is_amid_content(content, node)
    ]


def _is_amid_content(content: Content, image: int) -> bool:
    page, kept = content.page, content.marks.kept
    after = content.blocks_in(image).start
    beside = [_nearest_prose(content, after - 1, -1), _nearest_prose(content, after, 1)]
    node = image
    for _ in range(_MOST_WRAPPERS):
        node = page.outline.parents[node]
        inside = content.blocks_in(node)
        if any(block in inside and kept[block] for block in (after - 1, after, *beside)):
            return True
        if any(block in inside for block in beside):
            return False
    return False


def _nearest_prose(content: Content, block: int, step: int) -> int:
    """A dropped caption is passed over, since an option can drop every caption and keep the images."""
    kinds = content.page.kinds
    return block + step if 0 <= block < len(kinds) and kinds[block] == "caption" else block
