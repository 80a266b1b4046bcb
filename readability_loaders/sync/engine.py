"""One run: read the sources, store what is new, and only then delete what is old."""

import json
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
from readability_loaders.sources.dispatch import Reader
from readability_loaders.sources.parallel import Threads
from readability_loaders.sources.results import Cause, Failure, RawPage, Sources
from readability_loaders.sources.settings import SourceSettings
from readability_loaders.sources.visits import Finding
from readability_loaders.sync.fingerprint import settings_fingerprint
from readability_loaders.sync.ledger import Ledger
from readability_loaders.sync.pages import Pages
from readability_loaders.sync.state import State
from readability_loaders.sync.store import Store
from readability_loaders.sync.sweep import Sweep
from readability_loaders.sync.triage import Triage

MAX_DELETED = 0.5


@dataclass(frozen=True)
class SyncReport:
    """Counts of chunks, or of Documents in the other modes."""

    added: int
    """Their text is new to the store, and was embedded."""
    updated: int
    """Only their metadata changed."""
    deleted: int
    unchanged: int
    """The rest of what the store holds, the chunks of ailing pages included."""
    failures: list[Failure]


@dataclass
class Sync:
    """The arguments of one run, which is made by `run` or `arun`."""

    job: Job
    sources: Sources | None
    store: Store
    state: str | os.PathLike[str]
    max_deleted: float = MAX_DELETED
    rebuild: bool = False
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
        with closing(State(self.state)) as state:
            pages = Pages(state)
            ledger, sweep = Ledger(pages, self.store), Sweep(pages)
            triage = Triage(pages, ledger, sweep, self._report, self.job.convert)
            self._outdate(state)
            ledger.find_losses()
            known = ledger.count_pages()
            converter, max_bytes = self.job.converter, self.job.options.max_bytes
            reader = Reader(settings, max_bytes, pages, converter.completeness, converter.has_content)
            with closing(reader), closing(reader.findings(sources)) as findings:
                self._extract(self._changed(findings, triage), triage, state)
            ledger.flush()
            gone = sweep.find_gone()
            if gone and gone / known > self.max_deleted:
                self._report(self._refusal(state, gone, known))
            else:
                sweep.forget_gone()
                ledger.delete_stale()
            unchanged = ledger.count_records() - ledger.added - ledger.updated
            return SyncReport(ledger.added, ledger.updated, ledger.deleted, unchanged, self.failures)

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

    def _refusal(self, state: State, gone: int, known: int) -> Failure:
        message = (
            f"Nothing was deleted: {gone:,} of the {known:,} known pages seem to be gone, which is more than "
            f"max_deleted={self.max_deleted:g} allows. If they really are, run once with max_deleted=1."
        )
        return Failure(state.path, Cause.MAX_DELETED, message)


def _kept_profile(state: State, site: str, learn: Callable[[], SiteProfile]) -> SiteProfile:
    """A site is learnt once, from all of its pages, and never from the few that changed since."""
    if (stored := state.value("SELECT profile FROM profiles WHERE site = ?", site)) is None:
        stored = json.dumps(learn().to_dict())
        state.run("INSERT INTO profiles VALUES (?, ?)", site, stored)
    try:
        return SiteProfile.from_dict(json.loads(stored))
    except (ValueError, ReadabilityError) as error:
        raise state.damaged(error) from None
