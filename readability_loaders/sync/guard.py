"""`max_deleted`: holds back a site that has lost too many of its pages, as it does on a night of errors.

A page is lost if it is gone or has collapsed. That is known only once every page has been read, so a page
whose text is mostly new waits here until then.
"""

import pickle
from collections.abc import Collection, Iterator
from typing import NamedTuple

from readability_loaders.sources.results import Cause, Failure
from readability_loaders.sync.fates import Fate
from readability_loaders.sync.pages import Pages, Version

SHRUNK = 1 / 3
"""A page that has less than this share of its text left has collapsed."""
_FEWEST_LOST = 3
"""A site that loses fewer pages is held only if the run as a whole loses too many. Otherwise a list of links
to many hosts could never lose one."""


class _Tally(NamedTuple):
    """Counts of one site's known pages."""

    site: str
    known: int = 0
    lost: int = 0
    collapsed: int = 0
    alike: int = 0
    """Those that collapsed to the same text as others."""
    counted: int = 0
    """Those that were already there when the site last passed this guard."""
    counted_lost: int = 0
    met: int = 0
    """Those that the run came across."""
    answered: int = 0
    """Those that were read or answered 304. A page that is down, or skipped for its `lastmod`, is not."""


class Guard:
    def __init__(self, pages: Pages, max_deleted: float) -> None:
        self._pages = pages
        self._state = pages.state
        self._max_deleted = max_deleted

    def begin(self) -> None:
        """Lists the known pages. All of a site's pages count if no run has yet been completed for it."""
        self._state.run(
            "INSERT INTO known (source, site) SELECT source, site(source) FROM records "
            "WHERE checksum NOTNULL AND NOT is_stale GROUP BY source"
        )
        self._state.run(
            "UPDATE pages SET is_counted = 1 WHERE source IN (SELECT source FROM known WHERE site NOT IN "
            "(SELECT site FROM known JOIN pages USING (source) WHERE is_counted))"
        )

    def postpone_if_suspect(self, page: Version, stored: int, kept: int) -> bool:
        """Returns whether the page now waits. It has `stored` records, and `kept` of its new ones are those.

        A page whose bytes are as before has changed by the caller's settings, and is never suspect.
        Under `skip_duplicates` every page waits, since its original may be still to come.
        """
        size, text_digest, visit = self._pages.stored_facts(page.source)
        is_edited = (
            bool(stored)
            and text_digest != page.text_digest
            and not (visit and visit.digest == page.visit.digest)
        )
        # A state of format 1 has no sizes, so there the number of records has to do.
        has_shrunk = is_edited and (
            page.size < size * SHRUNK if size else len(page.records) <= stored * SHRUNK
        )
        is_suspect = has_shrunk or (is_edited and kept <= len(page.records) / 2)
        if not (is_suspect or page.signature):
            return False
        row = page.source, page.text_digest, page.loose_digest, is_suspect, page.signature, pickle.dumps(page)
        self._state.run("REPLACE INTO postponed VALUES (?, ?, ?, ?, ?, ?)", *row)
        self._state.run("UPDATE known SET has_collapsed = ? WHERE source = ?", has_shrunk, page.source)
        return True

    def judge(self, named_sites: Collection[str], copies: Collection[str]) -> Iterator[Failure]:
        """Fills the table `held_sites`, with a failure for each.

        `copies` are the pages that `skip_duplicates` drops. One that an edit has made a copy has collapsed.
        """
        self._find_alike(copies)
        tallies = self._tallies()
        whole_run = _Tally("", *(sum(column) for column in list(zip(*tallies, strict=True))[1:]))
        is_run_over = bool(self._excess(whole_run))
        for tally in tallies:
            is_wanted = tally.met or tally.site in named_sites  # or else the caller has dropped the site
            loss = self._excess(tally) if is_run_over or (is_wanted and tally.lost >= _FEWEST_LOST) else ""
            if not loss and tally.alike > 1 and tally.alike / tally.answered > self._max_deleted:
                loss = f"{tally.alike:,} of the {tally.answered:,} checked pages"
            if loss:
                self._state.run("INSERT INTO held_sites VALUES (?)", tally.site)
                yield Failure(self._state.path, Cause.MAX_DELETED, self._message(tally, loss))
        self._doubt()

    def take_held(self) -> Iterator[Version]:
        """Removes and yields the postponed pages that must not be stored.

        If a held site has collapsed pages, its other rewritten pages may be notices too, and so may a new
        page that has the text of a collapsed one.
        """
        self._state.run(
            """CREATE TEMP TABLE held AS WITH collapsed AS (
                SELECT site, loose_digest FROM postponed JOIN known USING (source)
                WHERE has_collapsed AND site IN held_sites)
            SELECT source FROM postponed WHERE site(source) IN (SELECT site FROM collapsed)
                AND (is_suspect OR loose_digest IN (SELECT loose_digest FROM collapsed))"""
        )
        yield from self._versions("source IN held")
        self._state.run("DELETE FROM postponed WHERE source IN held")

    def postponed(self) -> Iterator[Version]:
        return self._versions("1")

    def end(self) -> None:
        """From now on the new pages of each site that was not held count among its known pages."""
        self._state.run(
            "UPDATE pages SET is_counted = 1 WHERE NOT is_counted AND text_digest NOTNULL "
            "AND site(source) NOT IN held_sites"
        )

    def _doubt(self) -> None:
        """Marks the pages that may show a notice: those that are lost, and a held site's new pages."""
        self._state.run(
            """UPDATE pages SET doubted_in = :1 WHERE last_run = :1 AND (
                source IN (SELECT source FROM known WHERE has_collapsed OR source IN gone)
                OR source NOT IN (SELECT source FROM known) AND site(source) IN held_sites)""",
            self._pages.run,
        )

    def _versions(self, condition: str) -> Iterator[Version]:
        for (version,) in self._state.rows(f"SELECT version FROM postponed WHERE {condition} ORDER BY rowid"):
            yield pickle.loads(version)

    def _find_alike(self, copies: Collection[str]) -> None:
        """Marks each edited page that now has the same text as a page from which it used to differ."""
        if not self._state.value("SELECT 1 FROM postponed WHERE is_suspect"):
            return
        mark = "UPDATE known SET is_alike = 1, has_collapsed = 1 WHERE source IN"
        # A state of format 1 has no old digests. There, only the very same text counts.
        for column, unknown in (("text_digest", "source"), ("loose_digest", "NULL")):
            self._state.run(
                f"""WITH texts AS (
                    SELECT source, is_suspect, coalesce(pages.{column}, {unknown}) AS old,
                        coalesce(postponed.{column}, pages.{column}) AS new
                    FROM pages JOIN known USING (source) LEFT JOIN postponed USING (source))
                {mark} (SELECT source FROM texts WHERE is_suspect AND old != new
                    AND new IN (SELECT new FROM texts GROUP BY new HAVING count(DISTINCT old) > 1))"""
            )
        for source in copies:
            self._state.run(f"{mark} (SELECT source FROM postponed WHERE source = ? AND is_suspect)", source)

    def _tallies(self) -> list[_Tally]:
        query = """
            SELECT site, count(*), sum(is_lost), sum(has_collapsed), sum(is_alike),
                sum(is_counted), sum(is_counted AND is_lost),
                sum(last_run = :1), sum(last_run = :1 AND fate = :2 AND source NOT IN unasked)
            FROM (SELECT *, has_collapsed OR source IN gone AS is_lost FROM known JOIN pages USING (source))
            GROUP BY site ORDER BY site"""
        return [_Tally(*row) for row in self._state.rows(query, self._pages.run, Fate.LIVE)]

    def _excess(self, tally: _Tally) -> str:
        """The loss in words, if it is more than `max_deleted` allows."""
        for lost, known in ((tally.counted_lost, tally.counted), (tally.lost, tally.known)):
            if lost and lost / known > self._max_deleted:
                return f"{lost:,} of the {known:,} known pages"
        return ""

    def _message(self, tally: _Tally, loss: str) -> str:
        fates = [
            *(["seem to be gone"] if tally.lost > tally.collapsed else []),
            *(["have lost most of their text", "show the same text as others"] if tally.collapsed else []),
        ]
        return (
            f"{loss}{f' of {tally.site}' if tally.site else ''} {' or '.join(fates)}. That is more than "
            f"max_deleted={self._max_deleted:g} allows, so they keep their chunks. "
            "If the change is real, run once with max_deleted=1."
        )
