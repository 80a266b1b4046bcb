"""Sorts what a run finds into pages that are unchanged, changed, ailing or gone."""

from collections.abc import Callable
from dataclasses import replace

from readability_loaders.loading.convert import Result
from readability_loaders.sources.model import Cause, Failure, RawPage
from readability_loaders.sources.visits import Finding, Visit, digest_of
from readability_loaders.sync.fates import Fate, gap_of, is_gone, is_wall, storable
from readability_loaders.sync.ledger import Ledger
from readability_loaders.sync.pages import Pages, encoded
from readability_loaders.sync.sweep import Sweep


class Triage:
    """Each page that `page_to_extract` returns must come back to `settle` as a result, in the same order."""

    def __init__(self, pages: Pages, ledger: Ledger, sweep: Sweep, report: Callable[[Failure], None]) -> None:
        self._pages = pages
        self._state = pages.state
        self._ledger = ledger
        self._sweep = sweep
        self._report = report
        # On disk, since `learn_sites` takes every page before it gives a result.
        self._state.run("CREATE TEMP TABLE waiting (source, visit, place, leads_on, refusal)")

    def page_to_extract(self, finding: Finding) -> RawPage | None:
        finding = replace(finding, source=storable(finding.source))
        source, fate = finding.source, self._pages.fate(finding.source)
        if gap := gap_of(finding):
            self._sweep.note_gap(gap)
        self._pages.add_place(source, finding.place)
        if finding.page and fate != Fate.LIVE and (visit := self._visit_if_changed(finding, fate)):
            self._pages.set_fate(source, Fate.WAITING)
            self._state.run(
                "INSERT INTO waiting VALUES (?, ?, ?, ?, ?)",
                *(source, encoded(visit), storable(finding.place), finding.leads_on),
                finding.failure and finding.failure.message,
            )
            # A sitemap's date moves while the page does not, and would touch each of its records.
            metadata = {key: value for key, value in finding.page.metadata.items() if key != "lastmod"}
            return replace(finding.page, metadata=metadata)
        if finding.failure:
            self._report(finding.failure)
        if fate >= Fate.WAITING:
            if finding.visit:  # a crawl has met a page that a sitemap gave, and knows its links
                self._pages.set_other_visit(source, finding.visit)
        elif is_gone(finding):
            if fate != Fate.AILING:
                self._let_go(
                    source, finding.visit and replace(finding.visit, is_extracted=False), finding.stands_for
                )
        elif finding.failure or not (finding.visit or finding.page):
            self._hold(finding, may_hide_pages=bool(finding.failure and not finding.failure.skipped))
        else:
            self._pages.set_fate(source, Fate.LIVE)
            if finding.visit:
                self._pages.adopt(source, finding.visit)
        return None

    def settle(self, result: Result) -> None:
        row = self._state.row("SELECT rowid, * FROM waiting ORDER BY rowid")
        assert row
        number, source, stored_visit, place, leads_on, refusal = row
        self._state.run("DELETE FROM waiting WHERE rowid = ?", number)
        visit = self._pages.decoded(stored_visit)
        assert visit
        if self._pages.fate(source) == Fate.LIVE:  # another archive or sitemap gave it first
            return
        if isinstance(result, Failure) and (
            is_wall(result) or not (refusal or result.cause == Cause.NO_CONTENT)
        ):
            self._report(replace(result, skipped=False) if self._ledger.has_records(source) else result)
            self._hold(Finding(source, visit=visit, place=place, leads_on=leads_on), may_hide_pages=True)
            self._pages.set_other_visit(source, visit)
        elif refusal:
            self._report(Failure(source, Cause.NOINDEX, refusal, skipped=True))
            self._let_go(source, replace(visit, is_extracted=False))
        elif isinstance(result, Failure):
            self._report(result)
            self._let_go(source, replace(visit, is_extracted=True))
        else:
            self._pages.set_fate(source, Fate.LIVE)
            self._ledger.put(source, visit, result)

    def _visit_if_changed(self, finding: Finding, fate: int) -> Visit | None:
        assert finding.page
        visit, last = finding.visit or Visit(digest_of(finding.page)), self._pages.recall(finding.source)
        is_same = last is not None and last.digest == visit.digest
        if finding.is_left_out:
            # Bot checks and login walls say noindex too, and only extraction tells them from the page.
            is_noindex = finding.failure is not None and finding.failure.cause == Cause.NOINDEX
            return visit if is_noindex and not is_same and self._pages.was_read(finding.source) else None
        return None if last and is_same and last.is_extracted and fate != Fate.WAITING else visit

    def _let_go(self, source: str, visit: Visit | None, stands_for: str = "") -> None:
        self._pages.set_fate(source, Fate.GONE, stands_for)
        self._pages.set_other_visit(source, visit)

    def _hold(self, finding: Finding, *, may_hide_pages: bool) -> None:
        self._pages.set_fate(finding.source, Fate.AILING)
        self._sweep.note_ailing(finding.source)
        if finding.visit and finding.visit.directions:
            self._sweep.note_ailing(finding.visit.url, finding.visit.directions.canonical)
        if may_hide_pages and finding.leads_on and not self._pages.was_read(finding.source):
            self._sweep.note_unexplored(finding.source, finding.place)
