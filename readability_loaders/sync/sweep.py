"""At the end of a run, tells the pages that are gone from those that an outage only hid."""

import logging

from readability_loaders.sources.seen import Seen, fingerprint
from readability_loaders.sources.urls import page_key
from readability_loaders.sync.fates import Fate, lies_within
from readability_loaders.sync.pages import Pages

_RECENT_RUNS = 3
"""A new page that cannot be read shields the pages that its crawl reached within this many runs before it.
Without a limit, a broken link that is new each night would shield every lost page for ever."""

_log = logging.getLogger("readability_loaders")


class Sweep:
    def __init__(self, pages: Pages) -> None:
        self._pages = pages
        self._state = pages.state
        self._gaps: set[str] = set()
        self._ailing = Seen()
        self._unexplored: dict[str, int] = {}
        """By crawl, the latest run in which a page first appeared that has ailed ever since."""

    def note_gap(self, place: str) -> None:
        """The sitemap, crawl, archive or folder was not read whole."""
        self._gaps.add(place)

    def note_ailing(self, *addresses: str) -> None:
        for address in filter(None, addresses):
            self._ailing.add(page_key(address))

    def note_unexplored(self, source: str, place: str) -> None:
        """Notes an ailing page that has never been read, so that its links are unknown.

        It may link to any page that its crawl stopped reaching when it appeared, so those are not deleted.
        """
        since = self._state.value("SELECT first_run FROM pages WHERE source = ?", source)
        self._unexplored[place] = max(since, self._unexplored.get(place, since))

    def find_gone(self) -> None:
        """Fills the table `gone`. A page that has only moved goes into the table `moved` instead."""
        self._spare_stand_ins()
        if self._state.run("INSERT INTO gone SELECT source FROM pages WHERE last_run < ?", self._pages.run):
            self._spare_behind_gaps()
            self._spare_linked()
        self._state.run("UPDATE pages SET other_visit = NULL WHERE source IN gone")
        self._state.run(
            "INSERT INTO gone SELECT source FROM pages WHERE last_run = ? AND fate = ?",
            *(self._pages.run, Fate.GONE),
        )
        self._find_moved()

    def forget_gone(self) -> None:
        """Marks the records of the pages that are gone or moved as stale, and forgets the pages.

        One that still exists but is left out, as by `noindex`, keeps its visit, so the next run need not
        download it.
        """
        run = self._state.run
        for (source,) in self._state.rows(
            "SELECT source FROM known WHERE source IN gone AND site IN held_sites"
        ):
            _log.info("kept, though it seems to be gone: %s", source)
        run("DELETE FROM gone WHERE site(source) IN held_sites")
        run(
            "INSERT OR IGNORE INTO gone SELECT moved.source FROM moved "
            "JOIN pages ON twin = pages.source WHERE is_current"
        )
        run("UPDATE records SET is_stale = 1 WHERE source IN gone")
        run("DELETE FROM pages WHERE source IN gone AND other_visit IS NULL")
        for (source,) in self._state.rows("SELECT source FROM gone"):
            self._pages.forget_version(source)
        run("UPDATE pages SET visit = other_visit, other_visit = NULL, is_current = 1 WHERE source IN gone")
        run("DELETE FROM places WHERE source NOT IN (SELECT source FROM pages)")
        left = (
            "SELECT source, place FROM places JOIN pages USING (source) "
            "WHERE places.last_run < :1 AND pages.last_run = :1"
        )
        for source, place in self._state.rows(left, self._pages.run):
            if not lies_within(place, self._gaps):
                run("DELETE FROM places WHERE source = ? AND place = ?", source, place)

    def _find_moved(self) -> None:
        """Finds the pages that the run did not meet, but whose text it met at a new address: their twin.

        That is what links with a session id do each night. The twin must have the same path, so that a whole
        site that moves still counts against `max_deleted`. While a site is held, any path will do for the
        pages that it has gained since.
        """
        state, run = self._state, self._pages.run
        state.run(
            "CREATE TEMP TABLE twins (text_digest, address, source, PRIMARY KEY (text_digest, address))"
        )
        state.run(
            "INSERT OR IGNORE INTO twins SELECT coalesce(postponed.text_digest, pages.text_digest), "
            "bare_address(source), source FROM pages LEFT JOIN postponed USING (source) "
            "WHERE last_run = ? AND fate = ? AND NOT is_counted",
            *(run, Fate.LIVE),
        )
        state.run(
            """INSERT INTO moved SELECT * FROM (
                SELECT source, coalesce(
                    (SELECT source FROM twins
                        WHERE text_digest = pages.text_digest AND address = bare_address(pages.source)),
                    (SELECT source FROM twins WHERE text_digest = pages.text_digest AND NOT pages.is_counted)
                ) AS twin FROM pages WHERE last_run < ?
            ) WHERE twin NOTNULL""",
            run,
        )
        state.run("DELETE FROM gone WHERE source IN (SELECT source FROM moved)")
        state.run("UPDATE pages SET other_visit = NULL WHERE source IN (SELECT source FROM moved)")

    def _spare_stand_ins(self) -> None:
        """Keeps the records of a duplicate or a redirect, if the page that replaces it is ailing."""
        query = (
            "SELECT source, key, stands_for FROM pages WHERE last_run = ? AND fate = ? AND stands_for NOTNULL"
        )
        while spared := [
            (source, key)
            for source, key, target in self._state.rows(query, self._pages.run, Fate.GONE)
            if target in self._ailing
        ]:
            for source, key in spared:
                self._pages.set_fate(source, Fate.AILING)
                self._ailing.add(key)

    def _spare_behind_gaps(self) -> None:
        """Keeps the pages that the run may have missed because their sitemap or folder was not read whole."""
        query = "SELECT source, place, last_run FROM places WHERE last_run < ?"
        for source, place, last_run in self._state.rows(query, self._pages.run):
            if (
                lies_within(place, self._gaps)
                or 0 < self._unexplored.get(place, 0) - last_run <= _RECENT_RUNS
            ):
                self._state.run("DELETE FROM gone WHERE source = ?", source)

    def _spare_linked(self) -> None:
        """Follows the stored links from each ailing page, as the crawl would have done."""
        state, met = self._state, Seen()
        state.run("CREATE TEMP TABLE reached (number INTEGER PRIMARY KEY, source TEXT UNIQUE)")
        state.run(
            "INSERT INTO reached (source) SELECT source FROM pages WHERE last_run = ? AND fate = ?",
            *(self._pages.run, Fate.AILING),
        )
        row = state.row("SELECT * FROM reached ORDER BY number")
        while row:
            for link in self._pages.links(row[1]):
                if met.add(fingerprint(link)):
                    state.run(
                        "INSERT OR IGNORE INTO reached (source) SELECT source FROM pages WHERE key = ?",
                        page_key(link),
                    )
            row = state.row("SELECT * FROM reached WHERE number > ? ORDER BY number", row[0])
        state.run("DELETE FROM gone WHERE source IN (SELECT source FROM reached)")
