"""One run: read the sources, store what is new, and only then delete what is old."""

import json
import logging
import os
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import closing, suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import chain

from readability_loaders.checks import check_flag
from readability_loaders.documents import Preamble
from readability_loaders.errors import OptionError, ReadabilityError
from readability_loaders.extraction.site_profile import SiteProfile
from readability_loaders.loading.job import Job, log_failure
from readability_loaders.sources.dispatch import Reader, each_source
from readability_loaders.sources.parallel import Threads
from readability_loaders.sources.results import Failure, RawPage, Source, Sources
from readability_loaders.sources.settings import SourceSettings
from readability_loaders.sources.visits import Finding
from readability_loaders.sync.checker import Checker
from readability_loaders.sync.fingerprint import settings_fingerprint
from readability_loaders.sync.guard import Guard
from readability_loaders.sync.ledger import Ledger, PageChange
from readability_loaders.sync.pages import Pages
from readability_loaders.sync.state import State, site_of_source
from readability_loaders.sync.store import ReadOnly, Store
from readability_loaders.sync.sweep import Sweep
from readability_loaders.sync.triage import Triage
from readability_loaders.sync.trial import Trial

MAX_DELETED = 0.5

_log = logging.getLogger("readability_loaders")


@dataclass(frozen=True)
class SyncReport:
    """Counts of chunks, or of Documents in the other modes."""

    added: int
    """Their text is new to the store, and was embedded."""
    updated: int
    """Only their metadata changed."""
    deleted: int
    unchanged: int
    """The rest of what the store holds, which includes the chunks of pages that could not be read."""
    failures: list[Failure]
    pages: dict[str, PageChange] = field(default_factory=dict)
    """From the source of each page that the run touched to "added", "changed" or "deleted"."""


@dataclass
class Sync:
    """The arguments of one run, which is made by `run` or `arun`."""

    job: Job
    sources: Sources | None
    store: Store
    state: str | os.PathLike[str]
    max_deleted: float = MAX_DELETED
    rebuild: bool = False
    dry_run: bool = False
    namespace: str | None = None
    failures: list[Failure] = field(default_factory=list)
    """The run appends to it."""
    preamble: Preamble | None = None
    presentation: object = None
    """The front end's own settings, as far as they bear on records."""
    announce: Callable[[Failure], None] = log_failure
    _is_cancelled: threading.Event = field(default_factory=threading.Event)

    def __post_init__(self) -> None:
        share = self.max_deleted
        if isinstance(share, bool) or not isinstance(share, int | float) or not 0 <= share <= 1:
            raise OptionError(f"max_deleted is a share of the known pages, from 0 to 1, not {share!r}")
        check_flag("rebuild", self.rebuild)
        check_flag("dry_run", self.dry_run)
        name = self.namespace
        if name is not None and not (isinstance(name, str) and name and name.isprintable()):
            raise OptionError(f"namespace must be a name, such as 'acme', or None, not {name!r}")

    def run(self) -> SyncReport:
        return self._run(self.job.source_settings)

    async def arun(self) -> SyncReport:
        """On another thread. If it is cancelled, it ends once the state file is free for the next run."""
        import asyncio

        with Threads(1) as thread:
            work = asyncio.wrap_future(thread.submit(partial(self._run, self.job.settings_on_loop())))
        try:
            return await asyncio.shield(work)
        except asyncio.CancelledError:
            self._is_cancelled.set()
            with suppress(Exception):
                await work
            raise

    def _run(self, settings: SourceSettings) -> SyncReport:
        sources = self.job.chosen(self.sources)
        store = ReadOnly(self.store) if self.dry_run else self.store
        with closing(State(self.state, dry_run=self.dry_run)) as state:
            self._check_namespace(state)
            pages, trial = Pages(state), Trial(state, store)
            checker, sweep = Checker(pages, store), Sweep(pages)
            ledger = Ledger(pages, store, trial, checker, self._report)
            with suppress(Exception):  # a store that is down fails below, and the probes stay listed
                trial.remove_probes()
            checker.check_before(self.rebuild)
            self._outdate(state)
            guard = Guard(pages, self.max_deleted)
            triage = Triage(pages, ledger, sweep, guard, self._report, self.job.convert, self.namespace)

            named_sites: set[str] = set()
            converter, max_bytes = self.job.converter, self.job.options.max_bytes
            reader = Reader(settings, max_bytes, pages, converter.completeness, converter.has_content)
            with closing(reader), closing(reader.findings(_noting_sites(sources, named_sites))) as findings:
                self._extract(self._changed(findings, triage), triage, state)
            ledger.flush()

            sweep.find_gone()
            for failure in guard.judge(named_sites, ()):
                self._report(failure)
            triage.hold_collapsed()
            for page in guard.waiting():
                self._check_cancelled()
                ledger.put(page)
            ledger.flush()
            if not self.dry_run:
                checker.check_writes()

            sweep.forget_gone(guard.held_sites)
            guard.close()
            ledger.delete_stale(guard.held_sites)
            if not self.dry_run:
                checker.check_deletions()
            state.commit()
            return self._summary(ledger, checker)

    def _summary(self, ledger: Ledger, checker: Checker) -> SyncReport:
        for failure in checker.failures():
            self._report(failure)
        pages = ledger.page_changes()
        for source, change in pages.items():
            _log.info("%s%s: %s", "would be " if self.dry_run else "", change, source)
        return SyncReport(*ledger.counts(), self.failures, pages)

    def _check_namespace(self, state: State) -> None:
        """Under another namespace the run would delete all that the state lists: another tenant's records."""
        if (last := state.fact("namespace")) == self.namespace:
            return
        if state.value("SELECT 1 FROM records WHERE checksum NOTNULL"):
            raise OptionError(
                f"The state file {state.path} belongs to namespace={last!r}, not {self.namespace!r}. "
                "Give each namespace a state file of its own."
            )
        state.run("DELETE FROM records")
        state.run("DELETE FROM deletions")
        state.run("UPDATE pages SET is_current = 0")
        state.set_fact("namespace", self.namespace)

    def _outdate(self, state: State) -> None:
        fingerprint = settings_fingerprint(self.job, self.presentation)
        if self.rebuild or state.fact("settings") != fingerprint:
            state.set_fact("settings", fingerprint)
            state.run("UPDATE pages SET is_current = 0")
            state.run("DELETE FROM profiles")
        if self.rebuild:
            state.run("UPDATE records SET text_digest = NULL")

    def _changed(self, findings: Iterable[Finding], triage: Triage) -> Iterator[RawPage]:
        for finding in findings:
            self._check_cancelled()
            if page := triage.page_to_extract(finding):
                yield page

    def _extract(self, pages: Iterator[RawPage], triage: Triage, state: State) -> None:
        if first := next(pages, None):  # a night without changes loads neither model nor tokenizer
            kept = partial(_kept_profile, state)
            with closing(self.job.converted(chain([first], pages), self.preamble, None, kept)) as results:
                for result in results:
                    self._check_cancelled()
                    triage.settle(result)

    def _check_cancelled(self) -> None:
        if self._is_cancelled.is_set():
            raise CancelledError

    def _report(self, failure: Failure) -> None:
        self.failures.append(failure)
        self.announce(failure)


def _noting_sites(sources: Sources, sites: set[str]) -> Iterator[Source]:
    for source in each_source(sources):
        if isinstance(source, str):
            sites.add(site_of_source(source.strip()))
        yield source


def _kept_profile(state: State, site: str, learn: Callable[[], SiteProfile]) -> SiteProfile:
    """A site is learnt once, from all of its pages, and never from the few that changed since."""
    if (stored := state.value("SELECT profile FROM profiles WHERE site = ?", site)) is None:
        stored = json.dumps(learn().to_dict())
        state.run("INSERT INTO profiles VALUES (?, ?)", site, stored)
    try:
        return SiteProfile.from_dict(json.loads(stored))
    except (ValueError, ReadabilityError) as error:
        raise state.damaged(error) from None
