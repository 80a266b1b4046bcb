"""What a run finds at each address, and what `sync` remembers of it to spare the next run the work."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from typing import Protocol

from readability_loaders.sources.results import Failure, Item, RawPage


@dataclass(frozen=True, slots=True)
class Directions:
    """What a page tells a crawler."""

    links: tuple[str, ...] | None = None
    """None unless a crawl asked for them."""
    refresh: str = ""
    """Where `<meta http-equiv=refresh>` leads."""
    is_stub: bool = False
    """The page is there only to lead to `refresh`."""
    canonical: str = ""
    text_digest: str = ""
    noindex: bool = False


@dataclass(frozen=True, slots=True)
class Visit:
    """A page as it was last read. State files hold these fields by name, so none may hold a credential."""

    digest: str
    url: str = ""
    """After redirects. The validators are those of this address."""
    etag: str = ""
    last_modified: str = ""
    lastmod: str = ""
    """The sitemap's."""
    time: float = 0.0
    """When the server last answered for the page, in Unix seconds."""
    directions: Directions | None = None
    needs_download: bool = False
    """A 304 would not do: its stored links are masked, or it gave robots orders in its headers."""
    is_extracted: bool = False
    """The store is true to it. A page that was left out must be downloaded if it is wanted after all."""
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
    """One address in one run. With a visit but neither page nor failure, the page has not changed."""

    source: str
    page: RawPage | None = None
    failure: Failure | None = None
    visit: Visit | None = None
    is_left_out: bool = False
    """On purpose: a repeat, a stub, or a page that robots rules or the filters exclude."""
    stands_for: str = ""
    """The URL of the page that it is left out for."""
    leads_on: bool = False
    """A crawl follows its links."""
    is_gap: bool = False
    """The failure keeps other pages from being found, as an unreadable sitemap does."""
    place: str = ""
    """The file or URL that led to it: itself, or an archive, a sitemap or a crawl's first page."""
    address: str = field(default="", repr=False)
    """The URL as it was asked for, credentials and all."""

    @property
    def item(self) -> Item | None:
        """What a load reports of it."""
        return self.failure or (None if self.is_left_out else self.page)


def digest_of(page: RawPage) -> str:
    """A hash of all that extraction reads, without the sitemap's date, which moves when the page does not."""
    digest = hashlib.sha256(
        page.html.encode("utf-8", "surrogatepass") if isinstance(page.html, str) else page.html
    )
    facts = [getattr(page, part.name) for part in fields(page) if part.name not in ("html", "metadata")]
    metadata = sorted((key, value) for key, value in page.metadata.items() if key != "lastmod")
    digest.update(ascii((facts, metadata)).encode())
    return digest.hexdigest()[:32]
