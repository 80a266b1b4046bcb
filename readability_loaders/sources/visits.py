"""Records of what a run finds at each URL. `sync` stores some, to avoid work in its next run."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from typing import Protocol

from readability_loaders.sources.results import Failure, Item, RawPage


@dataclass(frozen=True, slots=True)
class Directions:
    """What a page tells a crawler."""

    links: tuple[str, ...] | None = None
    """The links to follow. None if the page was not read in a crawl."""
    refresh: str = ""
    """Where `<meta http-equiv=refresh>` leads."""
    is_stub: bool = False
    """Whether the page only redirects to `refresh`."""
    canonical: str = ""
    text_digest: str = ""
    noindex: bool = False


@dataclass(frozen=True, slots=True)
class Visit:
    """A page as it was last read. State files hold these fields by name, so none may hold a credential."""

    digest: str
    url: str = ""
    """The URL after redirects, to which `etag` and `last_modified` belong."""
    etag: str = ""
    last_modified: str = ""
    lastmod: str = ""
    """The sitemap's date for the page."""
    time: float = 0.0
    """When the server last answered for the page, in Unix seconds."""
    directions: Directions | None = None
    needs_download: bool = False
    """Whether a 304 is not enough: secrets were removed from its links, or it has robots headers."""
    is_extracted: bool = False
    """Whether the store has this version's text. If not, even an unchanged page must be downloaded."""
    downloaded: float = 0.0
    """When the server last sent the whole page, and not a 304, in Unix seconds."""


class Memory(Protocol):
    """What `sync` knows from earlier runs. It is asked only on the thread that reads the findings."""

    def recall(self, source: str) -> Visit | None:
        """The page's last visit."""

    def listed_by(self, place: str) -> Sequence[str]:
        """The known pages that a feed has listed."""


@dataclass(frozen=True, slots=True)
class Finding:
    """The result for one URL or file. With a visit but no page or failure, the page is unchanged."""

    source: str
    page: RawPage | None = None
    failure: Failure | None = None
    visit: Visit | None = None
    is_left_out: bool = False
    """Whether it is omitted on purpose: a duplicate, a redirect stub, or excluded by robots or filters."""
    stands_for: str = ""
    """For a duplicate or a stub, the URL of the page that is loaded instead."""
    leads_on: bool = False
    """Whether a crawl follows its links."""
    is_gap: bool = False
    """Whether the failure hides other pages, as an unreadable sitemap does."""
    place: str = ""
    """The file or URL that led to it: itself, or an archive, a sitemap or a crawl's first page."""
    address: str = field(default="", repr=False)
    """The URL as it was asked for, credentials and all."""

    @property
    def item(self) -> Item | None:
        """The page or failure that a loader reports, if any."""
        return self.failure or (None if self.is_left_out else self.page)


def digest_of(page: RawPage) -> str:
    """A hash of all that extraction reads, but for `lastmod`, which may change when the page does not."""
    digest = hashlib.sha256(
        page.html.encode("utf-8", "surrogatepass") if isinstance(page.html, str) else page.html
    )
    facts = [getattr(page, part.name) for part in fields(page) if part.name not in ("html", "metadata")]
    metadata = sorted((key, value) for key, value in page.metadata.items() if key != "lastmod")
    digest.update(ascii((facts, metadata)).encode())
    return digest.hexdigest()[:32]
