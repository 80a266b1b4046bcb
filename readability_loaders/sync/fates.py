"""Whether a failure means that a page is gone, or only that it cannot be read just now."""

import os
from enum import IntEnum
from itertools import takewhile
from pathlib import Path

from readability_loaders.reasons import Code
from readability_loaders.sources.results import Cause, Failure
from readability_loaders.sources.urls import is_url, without_credentials
from readability_loaders.sources.visits import Finding

_GONE_STATUSES = (404, 410)
# What a server shows in a page's stead. A page that has only menus, by contrast, is the page itself.
_WALLS = (
    Code.APP_SHELL,
    Code.BOT_CHECK,
    Code.CONSENT_WALL,
    Code.EMPTY_PAGE,
    Code.ERROR_PAGE,
    Code.LOGIN_WALL,
)


class Fate(IntEnum):
    """What a run has learnt of a page. If it meets the page twice, the higher one stands."""

    GONE = 1
    AILING = 2
    """Or passed over for `modified_since`: either way, it keeps what it has."""
    WAITING = 3
    """It is being extracted."""
    LIVE = 4


def is_wall(failure: Failure) -> bool:
    return failure.reason in _WALLS


def is_gone(finding: Finding) -> bool:
    failure = finding.failure
    if finding.is_left_out or not failure:
        return finding.is_left_out
    if failure.cause == Cause.NOT_FOUND:
        return _was_removed(os.path.expanduser(failure.source))
    return failure.status in _GONE_STATUSES or failure.cause == Cause.DUPLICATE


def gap_of(finding: Finding) -> str | None:
    """The sitemap, crawl, archive or folder that a failure kept from being read whole."""
    if not finding.failure:
        return None
    if finding.is_gap or (finding.place and not is_url(finding.source)):
        return finding.place
    if is_url(finding.source):
        return None
    path = Path(os.path.expanduser(finding.source))
    if os.path.lexists(path):
        return place_name(str(path))
    return place_name(str(Path(*takewhile(lambda step: not set(step) & set("*?["), path.parts))))


def place_name(place: str) -> str:
    return storable(without_credentials(place) if is_url(place) else place)


def lies_within(place: str, gaps: set[str]) -> bool:
    return place in gaps or (not is_url(place) and any(str(folder) in gaps for folder in Path(place).parents))


def storable(name: str) -> str:
    """SQLite takes no lone surrogates."""
    return name.encode("utf-8", "backslashreplace").decode()


def _was_removed(path: str) -> bool:
    """Whether a missing file was deleted. If its folder is empty or missing too, a disk may be unmounted."""
    try:
        return not os.path.lexists(path) and bool(os.listdir(Path(path).parent))
    except (OSError, ValueError):
        return False
