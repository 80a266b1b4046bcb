"""`learn_sites`: a first pass that learns each site's profile, while the pages wait on disk."""

import pickle
import sqlite3
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from functools import lru_cache, partial
from typing import TypeAlias

from readability_loaders.extraction.site_profile import SiteProfile, SiteSample
from readability_loaders.loading.convert import Converter
from readability_loaders.loading.spool import temporary_database
from readability_loaders.loading.workers import Task, Workers
from readability_loaders.sources.results import Failure, Item

KeptProfile: TypeAlias = Callable[[str, Callable[[], SiteProfile]], SiteProfile]
"""Given a site and a function that learns its profile, returns the profile to use. `sync` reuses old ones."""

_PROFILES_IN_MEMORY = 32
_SCHEMA = """
    CREATE TABLE pages (number INTEGER PRIMARY KEY, item BLOB);
    CREATE TABLE sketches (number INTEGER PRIMARY KEY, site TEXT, sketch BLOB);
    CREATE TABLE profiles (site TEXT PRIMARY KEY, profile BLOB);
    CREATE INDEX by_site ON sketches (site);
"""


def with_profiles(
    items: Iterable[Item], workers: Workers, kept: KeptProfile | None = None
) -> Generator[Task | Failure, None, None]:
    """Each page with its site's profile, which is learned from all pages first, so order does not matter."""
    with temporary_database("learn_sites") as store:
        store.executescript(_SCHEMA)
        with closing(workers.map(Converter.sketch, _stored(items, store))) as sketches:
            for number, found in enumerate(sketches):
                if not isinstance(found, Failure):  # the second pass reports it
                    store.execute(
                        "INSERT INTO sketches VALUES (?, ?, ?)", (number, found[0], pickle.dumps(found[1]))
                    )
        for (site,) in store.execute("SELECT DISTINCT site FROM sketches"):
            profile = kept(site, partial(_learn, site, store)) if kept else _learn(site, store)
            store.execute("INSERT INTO profiles VALUES (?, ?)", (site, pickle.dumps(profile)))
        profile_of = lru_cache(_PROFILES_IN_MEMORY)(partial(_profile, store))
        rows = store.execute("SELECT item, site FROM pages LEFT JOIN sketches USING (number) ORDER BY number")
        for stored, site in rows:
            item = pickle.loads(stored)
            yield item if isinstance(item, Failure) else (item, profile_of(site))


def _stored(items: Iterable[Item], store: sqlite3.Connection) -> Iterator[Task | Failure]:
    for number, item in enumerate(items):
        store.execute("INSERT INTO pages VALUES (?, ?)", (number, pickle.dumps(item)))
        yield item if isinstance(item, Failure) else (item,)


def _learn(site: str, store: sqlite3.Connection) -> SiteProfile:
    sample = SiteSample()
    for (sketch,) in store.execute("SELECT sketch FROM sketches WHERE site = ?", (site,)):
        sample.add(pickle.loads(sketch))
    return SiteProfile.from_sample(sample)


def _profile(store: sqlite3.Connection, site: str | None) -> SiteProfile | None:
    row = store.execute("SELECT profile FROM profiles WHERE site = ?", (site,)).fetchone()
    profile: SiteProfile | None = pickle.loads(row[0]) if row else None
    return profile if profile and profile.blocks else None
