"""Reads sources as the tests of this folder need them: no pace, no retries, and loopback allowed."""

from readability_loaders.sources import Failure, RawPage
from readability_loaders.sources.dispatch import read
from readability_loaders.sources.settings import SourceSettings

QUICK = {"allow_private": True, "requests_per_second": None, "retries": 0}


def items(sources, max_bytes=1_000_000, **settings):
    return list(read(sources, SourceSettings(**{**QUICK, **settings}), max_bytes))


def only(sources, **settings):
    (item,) = items(sources, **settings)
    return item


def page_sources(found):
    return [item.source for item in found if isinstance(item, RawPage)]


def causes(found):
    return {item.source: item.cause for item in found if isinstance(item, Failure)}
