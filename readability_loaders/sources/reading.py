"""Tells one kind of source from another, and reads them all as one stream in the caller's order."""

import os
import re
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import cache, partial
from typing import TYPE_CHECKING

from readability_loaders.errors import OptionError
from readability_loaders.sources.files import read_file
from readability_loaders.sources.folders import WARC_SUFFIXES, find_files
from readability_loaders.sources.model import Failure, Item, RawPage, Source, Sources
from readability_loaders.sources.settings import SourceSettings
from readability_loaders.sources.threads import in_order
from readability_loaders.sources.urls import fingerprint, is_url, is_web_url

if TYPE_CHECKING:
    from readability_loaders.sources.web import Web

_SITEMAP_SUFFIXES = (".xml", ".xml.gz", ".txt")


def read(sources: Sources, settings: SourceSettings, max_bytes: int) -> Generator[Item, None, None]:
    """Every page of the sources, or its failure. It reads only a few pages ahead of the caller."""
    with ExitStack() as resources:

        @cache
        def web() -> "Web":
            from readability_loaders.sources.web import Web

            return resources.enter_context(closing(Web(settings, max_bytes)))

        tasks = (task for place in locate(sources) for task in _tasks(place, settings, max_bytes, web))
        items: Generator[Item, None, None] = in_order(tasks, settings.concurrency)
        for item in resources.enter_context(closing(items)):
            yield (
                replace(item, charset=settings.encoding)
                if settings.encoding and isinstance(item, RawPage)
                else item
            )


def locate(sources: Sources) -> Iterator[str | Item]:
    """Each URL and file once, with folders and globs expanded. Nothing is read yet."""
    seen = set()
    for source in _each(sources):
        if isinstance(source, RawPage | Failure):
            yield source
            continue
        name = os.fspath(source)
        for place in [name.strip()] if is_url(name) else find_files(name):
            if isinstance(place, Failure):
                yield place
            elif (key := fingerprint(place if is_url(place) else os.path.abspath(place))) not in seen:
                seen.add(key)
                yield place


def count_pages(sources: Sources, settings: SourceSettings) -> int | None:
    """How many items `read` will give, if that can be known without reading or using up anything."""
    if not isinstance(sources, str | os.PathLike | list | tuple) or settings.crawl_depth:
        return None
    count = 0
    for place in locate(sources):
        if isinstance(place, str) and (_is_sitemap(place, settings.sitemap) or _is_warc(place)):
            return None
        count += 1
    return count


def _each(sources: Sources) -> Iterator[Source]:
    is_many = isinstance(sources, Iterable) and not isinstance(sources, str | bytes | os.PathLike)
    for source in sources if is_many and isinstance(sources, Iterable) else [sources]:
        if not isinstance(source, str | os.PathLike | RawPage | Failure):
            raise OptionError(f"A source is a path, folder, glob or URL, not {type(source).__name__}.")
        yield source


def _tasks(
    place: str | Item, settings: SourceSettings, max_bytes: int, web: Callable[[], "Web"]
) -> Iterable[Item | Callable[[], Item]]:
    if not isinstance(place, str):
        return [place]
    if _is_sitemap(place, settings.sitemap):
        return web().sitemap(place)
    if is_url(place):
        return web().crawl(place) if settings.crawl_depth else [partial(web().page, place)]
    if _is_warc(place):
        from readability_loaders.sources.warc import read_warc

        return read_warc(place, max_bytes)
    return [read_file(place, max_bytes)]


def _is_warc(place: str) -> bool:
    return place.lower().endswith(WARC_SUFFIXES)


def _is_sitemap(place: str, setting: bool | None) -> bool:
    path = (re.split("[?#]", place)[0] if is_url(place) else place).lower()
    if setting is None:
        return path.endswith(_SITEMAP_SUFFIXES) and "sitemap" in os.path.basename(path)
    return setting and (is_web_url(place) or path.endswith(_SITEMAP_SUFFIXES))
