"""What a site repeats, and where on a page that may be dropped."""

import json
import os
import warnings
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np

from readability_loaders.errors import ReadabilityError
from readability_loaders.extraction.page.arrays import Floats, Mask, Page
from readability_loaders.extraction.parse import Html
from readability_loaders.extraction.site_profile.dropping import choose_drops
from readability_loaders.extraction.site_profile.learning import Repeat, SiteSample, find_repeats
from readability_loaders.extraction.site_profile.sketch import fingerprint, sketch_page

_FORMAT = "readability-loaders site profile"
_VERSION = 1


@dataclass(frozen=True)
class SiteProfile:
    """The blocks that repeat across one site's pages. Make one with `learn` or `load`."""

    pages: int
    """How many different pages it was learned from. With fewer than 3 it drops nothing."""
    blocks: tuple[Repeat, ...] = field(repr=False)

    @classmethod
    def learn(cls, pages: Iterable[Html]) -> Self:
        """Reads each page once, in bounded memory. One that `extract` refuses is left out with a warning."""
        # A lone tree or soup is iterable too, and would be taken for a site of its children.
        if (
            isinstance(pages, str | bytes | Mapping)
            or hasattr(pages, "findall")
            or not isinstance(pages, Iterable)
        ):
            raise ReadabilityError(f"learn takes a list of pages' HTML, not one {type(pages).__name__}.")
        sample = SiteSample()
        for number, html in enumerate(pages, 1):
            if isinstance(html, os.PathLike):
                raise ReadabilityError("learn takes HTML, not paths: pass path.read_bytes() for each.")
            try:
                sample.add(sketch_page(html))
            except ReadabilityError as error:
                warnings.warn(f"Page {number} is left out of the site profile. {error}", stacklevel=2)
        return cls.from_sample(sample)

    @classmethod
    def from_sample(cls, sample: SiteSample) -> Self:
        pages = sample.different_pages()
        return cls(len(pages), find_repeats(pages))

    def repeats(self, page: Page, kept: Mask) -> Floats:
        """For each block that should be dropped, the share of the site's pages that have it; otherwise 0."""
        shares = np.zeros(len(kept))
        found = {
            block: repeat
            for block in (np.flatnonzero(kept).tolist() if self.blocks else ())
            if (repeat := self._by_fingerprint.get(fingerprint(page.texts[block])))
        }
        for block in choose_drops(page, kept, found) if found else ():
            shares[block] = found[block].pages / self.pages
        return shares

    def save(self, path: str | os.PathLike[str]) -> None:
        try:
            Path(path).write_bytes(json.dumps(self.to_dict(), indent=1).encode() + b"\n")
        except OSError as error:
            raise ReadabilityError(f"Cannot write the site profile {path}: {error.strerror}.") from error

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        try:
            return cls.from_dict(json.loads(Path(path).read_bytes()))
        except OSError as error:
            raise ReadabilityError(f"Cannot read the site profile {path}: {error.strerror}.") from error
        except (ValueError, RecursionError) as error:
            raise ReadabilityError(f"{path} is not a site profile: it is not valid JSON ({error}).") from None
        except ReadabilityError as error:
            raise ReadabilityError(f"{path}: {error}") from None

    def to_dict(self) -> dict[str, Any]:
        """JSON values. Fingerprints are strings, since many JSON tools round large numbers."""
        blocks = [
            {"text": f"{block.fingerprint:016x}", "pages": block.pages, "title": f"{block.title:016x}"}
            for block in self.blocks
        ]
        return {"format": _FORMAT, "version": _VERSION, "pages": self.pages, "blocks": blocks}

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Self:
        if not isinstance(data, Mapping) or data.get("format") != _FORMAT:
            raise ReadabilityError("This is not a site profile. Make one with SiteProfile.learn and save.")
        if (version := data.get("version")) != _VERSION:
            raise ReadabilityError(
                f"The site profile has format version {version!r}, and this release reads {_VERSION}. "
                "Upgrade readability-loaders, or learn the profile again."
            )
        try:
            pages = _count(data["pages"])
            blocks = [
                Repeat(int(block["text"], 16), _count(block["pages"], 1, pages), int(block["title"], 16))
                for block in data["blocks"]
            ]
        except (KeyError, TypeError, ValueError) as error:
            raise ReadabilityError(f"The site profile is damaged ({error!r}). Learn it again.") from None
        return cls(pages, tuple(sorted(blocks)))

    @cached_property
    def _by_fingerprint(self) -> dict[int, Repeat]:
        return {block.fingerprint: block for block in self.blocks}


def _count(value: object, least: int = 0, most: float = float("inf")) -> int:
    if type(value) is not int or not least <= value <= most:
        raise ValueError(f"{value!r} cannot be a number of pages")
    return value
