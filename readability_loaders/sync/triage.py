"""Sorts what a run finds into pages that are unchanged, changed, ailing or gone."""

import logging
import time
from collections.abc import Callable
from dataclasses import replace

from readability_loaders.documents import Record
from readability_loaders.loading.convert import Result, Signed
from readability_loaders.sources.results import Cause, Failure, RawPage
from readability_loaders.sources.visits import Finding, Visit, digest_of
from readability_loaders.sync.copies import encoded_signature
from readability_loaders.sync.fates import Fate, gap_of, is_gone, is_wall, place_name, storable
from readability_loaders.sync.guard import Guard
from readability_loaders.sync.ledger import Ledger
from readability_loaders.sync.pages import Pages, Version, encoded
from readability_loaders.sync.store import namespaced
from readability_loaders.sync.sweep import Sweep

_log = logging.getLogger("readability_loaders")


class Triage:
    """Each page that `page_to_extract` returns must come back to `settle` as a result, in the same order."""

    def __init__(
        self,
        pages: Pages,
        ledger: Ledger,
        sweep: Sweep,
        guard: Guard,
        report: Callable[[Failure], None],
        convert: Callable[[RawPage], Result],
        namespace: str | None,
    ) -> None:
        self._pages = pages
        self._state = pages.state
        self._ledger = ledger
        self._sweep = sweep
        self._guard = guard
        self._namespace = namespace
        self._report = report
        self._convert = convert
        self._start = time.time()

    def page_to_extract(self, finding: Finding) -> RawPage | None:
        """The page, if it is new or has changed. For any other finding, notes its fate and returns None."""
        finding = replace(finding, source=storable(finding.source), place=place_name(finding.place))
        self._pages.add_place(finding.source, finding.place)
        if gap := gap_of(finding):
            self._sweep.note_gap(gap)
        if not (finding.failure or finding.is_left_out) and (finding.page or finding.visit):
            self._state.run("INSERT OR IGNORE INTO met VALUES (?)", finding.source)
        fate = self._pages.fate(finding.source)
        if finding.page and fate != Fate.LIVE:
            visit, last = finding.visit or Visit(digest_of(finding.page)), self._pages.recall(finding.source)
            same = last if last and last.digest == visit.digest else None
            if not finding.is_left_out and (fate == Fate.WAITING or not (same and same.is_extracted)):
                self._queue(finding, visit)
                # A sitemap's date moves while the page does not, and would touch each of its records.
                metadata = {key: value for key, value in finding.page.metadata.items() if key != "lastmod"}
                return replace(finding.page, metadata=metadata)
            if finding.failure and finding.failure.cause == Cause.NOINDEX and not same:
                # Bot checks and login walls say noindex too, and only extraction can tell them apart.
                result = self._convert(finding.page)
                if isinstance(result, Failure) and is_wall(result):
                    finding = replace(finding, failure=result, is_left_out=False)
        self._note(finding, fate)
        return None

    def settle(self, result: Result | Signed) -> None:
        """Takes the result for the oldest waiting page, and stores, keeps or gives up its records."""
        row = self._state.row("SELECT rowid, * FROM waiting ORDER BY rowid")
        assert row
        number, source, stored_visit, place, leads_on = row
        self._state.run("DELETE FROM waiting WHERE rowid = ?", number)
        visit = self._pages.decoded(stored_visit)
        assert visit
        if self._pages.fate(source) == Fate.LIVE:  # another archive or sitemap gave it first
            return
        if not isinstance(result, Failure):
            self._pages.set_fate(source, Fate.LIVE)
            page = self._version(source, visit, result)
            if not self._guard.postpone_if_suspect(page, *self._ledger.count_stored(page)):
                self._ledger.put(page)
        elif result.cause in (Cause.NO_CONTENT, Cause.LANGUAGE) and not is_wall(result):
            self._report(result)
            self._let_go(source, replace(visit, is_extracted=True))
        else:
            self._hold(Finding(source, failure=result, visit=visit, place=place, leads_on=leads_on))

    def hold_collapsed(self) -> int:
        """A held site's collapsed pages are ailing: they keep their records and their last good visit.

        Returns how many there are.
        """
        count = 0
        for page in self._guard.take_held():
            count += 1
            self._pages.set_fate(page.source, Fate.AILING)
            self._pages.set_other_visit(page.source, page.visit)
            _log.info("kept, since its new text may be a notice: %s", page.source)
        return count

    def _version(self, source: str, visit: Visit, result: list[Record] | Signed) -> Version:
        records, signature = result if isinstance(result, Signed) else (result, None)
        records = [replace(record, id=namespaced(record.id, self._namespace)) for record in records]
        return Version.of(source, visit, records, encoded_signature(signature) if signature else None)

    def _queue(self, finding: Finding, visit: Visit) -> None:
        self._pages.set_fate(finding.source, Fate.WAITING)
        row = finding.source, encoded(visit), finding.place, finding.leads_on
        self._state.run("INSERT INTO waiting VALUES (?, ?, ?, ?)", *row)

    def _note(self, finding: Finding, fate: int) -> None:
        """Sets the fate of a page that needs no extraction. `fate` is any that this run gave it before."""
        source, visit, failure = finding.source, finding.visit, finding.failure
        has_gone = is_gone(finding)
        if failure and (has_gone or fate >= Fate.WAITING):
            self._report(failure)
        if fate >= (Fate.AILING if has_gone else Fate.WAITING):
            if visit:  # a crawl has met a page that a sitemap gave, and knows its links
                self._pages.set_other_visit(source, visit)
        elif has_gone:
            self._let_go(source, visit and replace(visit, is_extracted=False), finding.stands_for)
        elif failure:
            self._hold(finding)
        else:
            self._pages.set_fate(source, Fate.LIVE if visit or finding.page else Fate.AILING)
            if visit:
                self._pages.adopt(source, visit)
            if not finding.page and not (visit and visit.time >= self._start):
                self._state.run("INSERT OR IGNORE INTO unasked VALUES (?)", source)
            _log.debug("unchanged: %s", source)

    def _let_go(self, source: str, visit: Visit | None, stands_for: str = "") -> None:
        """Marks the page as gone, so that its records are deleted at the end of the run."""
        self._pages.set_fate(source, Fate.GONE, stands_for)
        self._pages.set_other_visit(source, visit)

    def _hold(self, finding: Finding) -> None:
        """Reports the failure and marks the page as ailing, so that it keeps its records."""
        source, visit, failure = finding.source, finding.visit, finding.failure
        assert failure
        hides_records = is_wall(failure) and self._ledger.has_records(source)
        self._report(replace(failure, skipped=False) if hides_records else failure)
        self._pages.set_fate(source, Fate.AILING)
        self._sweep.note_ailing(source)
        if visit and visit.directions:
            self._pages.set_other_visit(source, visit)
            self._sweep.note_ailing(visit.url, visit.directions.canonical)
        if (
            finding.leads_on
            and (is_wall(failure) or not failure.skipped)
            and not self._pages.was_read(source)
        ):
            self._sweep.note_unexplored(source, finding.place)
