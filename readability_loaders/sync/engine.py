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
from readability_loaders.loading.convert import Converter, Result, Signed
from readability_loaders.loading.job import Job, log_failure
from readability_loaders.sources.dispatch import Reader, each_source
from readability_loaders.sources.parallel import Threads
from readability_loaders.sources.results import Failure, RawPage, Source, Sources
from readability_loaders.sources.settings import SourceSettings
from readability_loaders.sources.visits import Finding
from readability_loaders.sync.checker import Checker
from readability_loaders.sync.copies import Copies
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
    is_cancelled: threading.Event = field(default_factory=threading.Event)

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
            self.is_cancelled.set()
            with suppress(Exception):
                await work
            raise

    def _run(self, settings: SourceSettings) -> SyncReport:
        sources = self.job.chosen(self.sources)
        with closing(State(self.state, dry_run=self.dry_run)) as state:
            return _Run(self, state).make(sources, settings)


class _Run:
    """The parts that work on one open state file, and the order of their steps."""

    def __init__(self, plan: Sync, state: State) -> None:
        self._plan, self._job, self._state = plan, plan.job, state
        store = ReadOnly(plan.store) if plan.dry_run else plan.store
        self._pages = pages = Pages(state)
        self._trial, self._checker = Trial(state, store), Checker(pages, store)
        self._ledger = Ledger(pages, store, self._trial, self._checker, self._report)
        self._sweep, self._guard, self._copies = Sweep(pages), Guard(pages, plan.max_deleted), Copies(pages)
        self._triage = Triage(
            pages, self._ledger, self._sweep, self._guard, self._report, plan.job.convert, plan.namespace
        )
        self._named_sites: set[str] = set()

    def make(self, sources: Sources, settings: SourceSettings) -> SyncReport:
        self._prepare()
        self._read(sources, settings)
        self._judge()
        self._store_postponed()
        self._delete()
        return self._summary()

    def _prepare(self) -> None:
        self._check_namespace()
        with suppress(Exception):  # the probes then stay listed, for the next run
            self._trial.remove_probes()
        self._checker.check_before(self._plan.rebuild)
        self._outdate()
        self._guard.begin()

    def _read(self, sources: Sources, settings: SourceSettings) -> None:
        """Stores new pages and small edits as they come, so that a run that is killed keeps its progress."""
        converter, max_bytes = self._job.converter, self._job.options.max_bytes
        reader = Reader(settings, max_bytes, self._pages, converter.completeness, converter.has_content)
        with closing(reader), closing(reader.findings(self._noting_sites(sources))) as findings:
            pages = self._changed(findings)
            if first := next(pages, None):  # a night without changes loads neither model nor tokenizer
                self._extract(chain([first], pages))
        self._ledger.flush()

    def _judge(self) -> None:
        self._sweep.find_gone()
        self._copies.find()
        for failure in self._guard.judge(self._named_sites, self._copies.originals):
            self._report(failure)
        if self._triage.hold_collapsed():
            self._copies.find()

    def _store_postponed(self) -> None:
        for page in self._guard.postponed():
            self._check_cancelled()
            if page.source in self._copies.originals:
                self._copies.pass_over(page)
            else:
                self._ledger.put(page)
        self._ledger.flush()
        if not self._plan.dry_run:
            self._checker.check_writes()

    def _delete(self) -> None:
        for failure in self._copies.release():
            self._report(failure)
        self._sweep.forget_gone()
        self._guard.end()
        self._ledger.delete_stale()
        if not self._plan.dry_run:
            self._checker.check_deletions()
        self._state.commit()

    def _summary(self) -> SyncReport:
        for failure in self._checker.failures():
            self._report(failure)
        pages = self._ledger.page_changes()
        for source, change in pages.items():
            _log.info("%s%s: %s", "would be " if self._plan.dry_run else "", change, source)
        return SyncReport(*self._ledger.counts(), self._plan.failures, pages)

    def _check_namespace(self) -> None:
        """Under another namespace the run would delete all that the state lists: another tenant's records."""
        state, namespace = self._state, self._plan.namespace
        if (last := state.fact("namespace")) == namespace:
            return
        if state.value("SELECT 1 FROM records WHERE checksum NOTNULL"):
            raise OptionError(
                f"The state file {state.path} belongs to namespace={last!r}, not {namespace!r}. "
                "Give each namespace a state file of its own."
            )
        state.run("DELETE FROM records")
        state.run("DELETE FROM deletions")
        state.run("UPDATE pages SET is_current = 0")
        state.set_fact("namespace", namespace)

    def _outdate(self) -> None:
        state, fingerprint = self._state, settings_fingerprint(self._job, self._plan.presentation)
        if self._plan.rebuild or state.fact("settings") != fingerprint:
            state.set_fact("settings", fingerprint)
            state.run("UPDATE pages SET is_current = 0")
            state.run("DELETE FROM profiles")
        if self._plan.rebuild:
            state.run("UPDATE records SET text_digest = NULL")
        if not self._job.run_settings.skip_duplicates:
            state.run("UPDATE pages SET signature = NULL WHERE signature NOTNULL")

    def _noting_sites(self, sources: Sources) -> Iterator[Source]:
        for source in each_source(sources):
            if isinstance(source, str):
                self._named_sites.add(site_of_source(source.strip()))
            yield source

    def _changed(self, findings: Iterable[Finding]) -> Iterator[RawPage]:
        for finding in findings:
            self._check_cancelled()
            if page := self._triage.page_to_extract(finding):
                yield page

    def _extract(self, pages: Iterable[RawPage]) -> None:
        method: Callable[..., Result | Signed] = (
            Converter.signed_records if self._job.run_settings.skip_duplicates else Converter.records
        )
        kept = partial(_kept_profile, self._state)
        with closing(self._job.mapped(method, pages, self._plan.preamble, None, kept)) as results:
            for result in results:
                self._check_cancelled()
                self._triage.settle(result)

    def _check_cancelled(self) -> None:
        if self._plan.is_cancelled.is_set():
            raise CancelledError

    def _report(self, failure: Failure) -> None:
        self._plan.failures.append(failure)
        self._plan.announce(failure)


def _kept_profile(state: State, site: str, learn: Callable[[], SiteProfile]) -> SiteProfile:
    """A site is learnt once, from all of its pages, and never from the few that changed since."""
    if (stored := state.value("SELECT profile FROM profiles WHERE site = ?", site)) is None:
        stored = json.dumps(learn().to_dict())
        state.run("INSERT INTO profiles VALUES (?, ?)", site, stored)
    try:
        return SiteProfile.from_dict(json.loads(stored))
    except (ValueError, ReadabilityError) as error:
        raise state.damaged(error) from None
