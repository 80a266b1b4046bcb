"""Whether the page is a thread, where each post's name and date belong to the text."""

from collections.abc import Sequence
from itertools import compress

from readability_loaders.extraction.metadata import markup_names
from readability_loaders.extraction.metadata.declared.jsonld import LinkedData
from readability_loaders.extraction.metadata.headline_area import HeadlineArea
from readability_loaders.extraction.metadata.values import host_and_path
from readability_loaders.extraction.metadata.visible import VisiblePage

_MOST_LOOKALIKES = 12
_SHORTEST_POST = 50
_ROOTS = ("html", "body")
"""Elements whose classes are ignored, since they name the site's plug-ins on every page."""


def is_declared_thread(data: LinkedData, visible: VisiblePage, url: str | None) -> bool:
    """Whether JSON-LD, microdata or the address says that this is a forum's page."""
    host, path = host_and_path(url)
    if data.is_thread or markup_names.THREAD_PATH().search(path) or markup_names.FORUM_HOST().search(host):
        return True
    items = (visible.item_of(node) for node in visible.with_property("author")[:1])
    return any(visible.item_type(item).endswith(markup_names.THREAD_TYPES) for item in items)


def is_in_forum(visible: VisiblePage, block: int) -> bool:
    """Whether the class or id of a container around the block says "forum" or the like."""
    tags = visible.page.outline.tags
    containers = (
        node for node in visible.ancestors(int(visible.page.nodes[block])) if tags[node] not in _ROOTS
    )
    return bool(markup_names.FORUM_NAME().search(" ".join(map(visible.class_and_id, containers))))


def heads_first_post(area: HeadlineArea, blocks: Sequence[int]) -> bool:
    """Whether any of these blocks comes again, in the same markup, over a later post.

    This finds the threads that do not declare themselves, and also live blogs and lists of releases.
    """
    page, classes = area.page, area.page.outline.classes
    later = area.later_blocks
    later_classes = [classes[node] for node in page.nodes[later.start : later.stop].tolist()]
    for block in blocks:
        node = int(page.nodes[block])
        own_class, kind = classes[node], page.kinds[block]
        has_digit = _has_digit(page.texts[block])
        lookalikes = 0
        if own_class not in later_classes[max(block + 2 - later.start, 0) :]:
            continue
        for other in compress(later, map(own_class.__eq__, later_classes)):
            if other <= block + 1 or page.kinds[other] != kind:
                continue
            if not area.is_line(other) or (has_digit and not _has_digit(page.texts[other])):
                continue
            has_post = any(len(text) > _SHORTEST_POST for text in page.texts[block + 1 : other])
            if has_post and _is_same_slot(area, block, other):
                return True
            lookalikes += 1
            if lookalikes > _MOST_LOOKALIKES:
                break
    return False


def _is_same_slot(area: HeadlineArea, block: int, other: int) -> bool:
    """Whether two blocks stand at the same place in two containers that are built alike."""
    page, outline = area.page, area.page.outline
    first, second = (area.visible.ancestors(int(page.nodes[index])) for index in (block, other))
    for depth, (own, its) in enumerate(zip(first, second, strict=False)):
        if own == its:
            if depth <= 1:  # without containers, only a second dated line marks a second post
                return bool(area.dates_of(block) and area.dates_of(other)) and _is_about_as_long(
                    page.texts[block], page.texts[other]
                )
            return True
        own_names, its_names = outline.classes[own].split(), outline.classes[its].split()
        if outline.tags[own] != outline.tags[its] or (own_names and set(own_names).isdisjoint(its_names)):
            return False
    return False


def _is_about_as_long(text: str, other: str) -> bool:
    return len(other) <= 2 * len(text)


def _has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))
