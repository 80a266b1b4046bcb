"""Tells one kind of source from another, and reads them all as one stream in the caller's order."""

import os
import re
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from readability_loaders.errors import OptionError
from readability_loaders.sources.files import source_name
from readability_loaders.sources.folders import find_files
from readability_loaders.sources.media import ARCHIVE_TYPES, is_llms_txt, type_of_name
from readability_loaders.sources.parallel import in_order
from readability_loaders.sources.results import (
    Assess,
    Cause,
    Failure,
    HasContent,
    Item,
    RawPage,
    Source,
    Sources,
)
from readability_loaders.sources.seen import Seen, fingerprint
from readability_loaders.sources.settings import SourceSettings
from readability_loaders.sources.stored import FileReader
from readability_loaders.sources.urls import is_url, is_web_url
from readability_loaders.sources.visits import Finding, Memory

if TYPE_CHECKING:
    from readability_loaders.sources.web import Web

_SITEMAP_SUFFIXES = (".xml", ".xml.gz", ".txt", ".rss", ".atom")
_FEED_NAME = re.compile(r"\.(?:rss|atom)$|(?:^|[^a-z])(?:feeds?|rss2?|atom)(?:[^a-z].*)?\.xml$")


def read(
    sources: Sources,
    settings: SourceSettings,
    max_bytes: int,
    assess: Assess | None = None,
    has_content: HasContent | None = None,
) -> Generator[Item, None, None]:
    """Every page of the sources, or its failure. It reads only a few pages ahead of the caller."""
    with (
        closing(Reader(settings, max_bytes, assess=assess, has_content=has_content)) as reader,
        closing(reader.findings(sources)) as findings,
    ):
        yield from (item for finding in findings if (item := finding.item))


class Reader:
    """One run over sources. With `memory`, a page that has not changed is not downloaded again.

    `assess` tells `render` whether a page is complete, and `has_content` chooses among captures of one URL:
    pass the `Converter`'s `completeness` and `has_content`.
    """

    def __init__(
        self,
        settings: SourceSettings,
        max_bytes: int,
        memory: Memory | None = None,
        assess: Assess | None = None,
        has_content: HasContent | None = None,
    ) -> None:
        self._files = FileReader(settings, max_bytes, has_content)
        self._settings = settings
        self._max_bytes = max_bytes
        self._memory = memory
        self._assess = assess
        self._open_web: Web | None = None

    def findings(self, sources: Sources) -> Generator[Finding, None, None]:
        steps: Iterable[Finding | Callable[[], Finding]] = (
            partial(self._finding, place, task) if callable(task) else self._finding(place, task)
            for place in locate(sources, self._settings)
            for task in _tasks(place, self._settings, self._files, self._web)
        )
        return in_order(steps, self._settings.concurrency)

    def close(self) -> None:
        if self._open_web:
            self._open_web.close()

    def _web(self) -> "Web":
        from readability_loaders.sources.web import Web

        self._open_web = self._open_web or Web(self._settings, self._max_bytes, self._memory, self._assess)
        return self._open_web

    def _finding(self, place: str | Item, task: Item | Finding | Callable[[], Item | Finding]) -> Finding:
        found = task() if callable(task) else task
        if isinstance(found, Failure):
            found = Finding(found.source, failure=found)
        elif isinstance(found, RawPage):
            found = Finding(found.source, found)
        page, encoding = found.page, self._settings.encoding
        return replace(
            found,
            page=replace(page, charset=encoding) if page and encoding else page,
            place=place if isinstance(place, str) else "",
        )


def locate(sources: Sources, settings: SourceSettings) -> Iterator[str | Item]:
    """Each URL and file once, with folders and globs expanded. Nothing is read yet."""
    seen = Seen()
    for source in each_source(sources):
        if isinstance(source, RawPage | Failure):
            yield source
            continue
        name = os.fspath(source)
        for place in [name.strip()] if is_url(name) else _files(name, settings):
            if isinstance(place, Failure) or seen.add(
                fingerprint(place if is_url(place) else os.path.abspath(place))
            ):
                yield place


def count_pages(sources: Sources, settings: SourceSettings) -> int | None:
    """How many items `read` will give, if that can be known without reading or using up anything."""
    if not isinstance(sources, str | os.PathLike | list | tuple) or settings.crawl_depth:
        return None
    count = 0
    for place in locate(sources, settings):
        if isinstance(place, str) and (
            _is_sitemap(place, settings.sitemap) or type_of_name(place) in ARCHIVE_TYPES
        ):
            return None
        count += 1
    return count


def _files(name: str, settings: SourceSettings) -> Iterator[str | Failure]:
    """The files for a path. A sitemap found in a folder is skipped, or it would download a whole site."""
    for path in find_files(name, settings.asked_types):
        if isinstance(path, str) and _is_sitemap(path, settings.sitemap):
            suffixes = "llms.txt" if is_llms_txt(path) else _SITEMAP_SUFFIXES
            if not name.lower().endswith(suffixes):
                message = "It is a sitemap. Name it to load its pages, or pass sitemap=False for its text."
                path = Failure(source_name(path), Cause.NOT_HTML, message, skipped=True)
        yield path


def each_source(sources: Sources) -> Iterator[Source]:
    is_many = isinstance(sources, Iterable) and not isinstance(sources, str | bytes | os.PathLike)
    for source in sources if is_many and isinstance(sources, Iterable) else [sources]:
        if not isinstance(source, str | os.PathLike | RawPage | Failure):
            raise OptionError(f"A source is a path, folder, glob or URL, not {type(source).__name__}.")
        yield source


def _tasks(
    place: str | Item, settings: SourceSettings, files: FileReader, web: Callable[[], "Web"]
) -> Iterable[Item | Finding | Callable[[], Item | Finding]]:
    if not isinstance(place, str):
        return [place]
    if _is_sitemap(place, settings.sitemap):
        return web().sitemap(place)
    if is_url(place):
        return web().crawl(place) if settings.crawl_depth else [web().page(place)]
    return files.read(place)


def _is_sitemap(place: str, setting: bool | None) -> bool:
    path = (re.split("[?#]", place)[0] if is_url(place) else place).lower()
    if setting is None:
        name = os.path.basename(path)
        is_named_so = "sitemap" in name or is_llms_txt(name) or bool(_FEED_NAME.search(name))
        return path.endswith(_SITEMAP_SUFFIXES) and is_named_so
    return setting and (is_web_url(place) or path.endswith(_SITEMAP_SUFFIXES))
