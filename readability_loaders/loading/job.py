"""A `Job` checks the keyword arguments of an adapter or a command, and runs sources through them."""

import logging
import sys
from collections.abc import AsyncGenerator, Callable, Generator, Iterable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING, Any, TypeVar

from readability_loaders.checks import check_name
from readability_loaders.documents import OutputShape, Preamble, Record
from readability_loaders.errors import OptionError
from readability_loaders.loading.aliases import ADVICE, ALIASES, SECRET_ALIASES, translate
from readability_loaders.loading.convert import Converter, Result
from readability_loaders.loading.settings import RunSettings
from readability_loaders.loading.skipping import without_copies
from readability_loaders.loading.unused import warn_of_unused_budget
from readability_loaders.loading.workers import Workers
from readability_loaders.options import Options, options_of
from readability_loaders.settings import Setting, changed_settings, settings_of
from readability_loaders.sources.dispatch import count_pages, read
from readability_loaders.sources.parallel import Threads
from readability_loaders.sources.results import Cause, Failure, Item, RawPage, SourceError, Sources
from readability_loaders.sources.settings import SourceSettings
from readability_loaders.sources.stored import FileReader

if TYPE_CHECKING:
    from readability_loaders.loading.learning import KeptProfile

T = TypeVar("T")

_log = logging.getLogger("readability_loaders")

RECORDS = (RunSettings, Options, OutputShape, SourceSettings)
"""Every setting is a field of one of these."""
SETTINGS = {each.name: each for record in RECORDS for each in settings_of(record)}
SECRET_SETTINGS = frozenset({*SECRET_ALIASES, *(name for name, each in SETTINGS.items() if each.secret)})


class Job:
    """Takes `JobKeywords`. Validated at construction, picklable, and reusable: a run keeps no state here."""

    def __init__(self, **settings: Any) -> None:
        _check_names(settings)
        given = translate(settings)
        self.run_settings = run = RunSettings(**_own(RunSettings, given))
        self.options = options_of({**_own(Options, given), "options": given.get("options")})
        self.shape = OutputShape(**_own(OutputShape, given))
        self.source_settings = SourceSettings(**_own(SourceSettings, given))
        self.converter = Converter(
            self.options,
            self.shape,
            given.get("parse_only"),
            parsers=self.source_settings.parsers,
            is_rendered=self.source_settings.render != "never",
            run=run,
        )
        self.files = FileReader(self.source_settings, self.options.max_bytes, self.converter.has_content)
        self.web_paths: tuple[str, ...] = given.get("web_paths", ())
        self.on_error = run.on_error
        self.workers = run.workers
        self.progress = run.progress
        self.learn_sites = run.learn_sites
        self._check()
        warn_of_unused_budget(given, self.shape.mode)

    def __repr__(self) -> str:
        shown = (f"{each.name}={value!r}" for each, value in self.changed_settings() if not each.secret)
        return f"Job({', '.join(shown)})"

    def changed_settings(self) -> Iterator[tuple[Setting, Any]]:
        """Each setting that is not at its default, with its value."""
        return changed_settings(self.run_settings, self.options, self.shape, self.source_settings)

    def convert(self, page: RawPage, preamble: Preamble | None = None) -> Result:
        """One page, in this process, whatever `on_error` says."""
        self.converter.warm_up()
        return replace(self.converter, preamble=preamble).records(page)

    def results(self, sources: Sources | None = None) -> Generator[Result, None, None]:
        """For each page in order, its records or its failure, whatever `on_error` says."""
        return self._results(sources, self.source_settings)

    def records(
        self,
        sources: Sources | None = None,
        failures: list[Failure] | None = None,
        metadata: Mapping[str, Any] | None = None,
        preamble: Preamble | None = None,
    ) -> Generator[Record, None, None]:
        """The records of every page, in order. A failure is appended to `failures`, and raised or logged.

        `metadata` is the caller's own, and is added to every record.
        """
        with closing(self._results(sources, self.source_settings, metadata, preamble)) as results:
            for result in results:
                yield from self.settle(result, failures)

    async def arecords(
        self,
        sources: Sources | None = None,
        failures: list[Failure] | None = None,
        metadata: Mapping[str, Any] | None = None,
        preamble: Preamble | None = None,
    ) -> AsyncGenerator[Record, None]:
        """`records`, with all the work on another thread."""
        import asyncio

        results = self._results(sources, self.settings_on_loop(), metadata, preamble)
        with Threads(1) as thread:
            try:
                while result := await asyncio.wrap_future(thread.submit(lambda: next(results, None))):
                    for record in self.settle(result, failures):
                        yield record
            finally:
                thread.submit(results.close)

    def settings_on_loop(self) -> SourceSettings:
        """The source settings, with the caller's async client wrapped so that another thread can use it."""
        import asyncio

        settings = self.source_settings
        if not hasattr(settings.client, "aclose"):
            return settings
        from readability_loaders.sources.web.bridge import blocking_client

        return replace(settings, client=blocking_client(settings.client, asyncio.get_running_loop()))

    def converted(
        self,
        items: Iterable[Item],
        preamble: Preamble | None = None,
        total: int | None = None,
        kept_profile: "KeptProfile | None" = None,
    ) -> Generator[Result, None, None]:
        """One result for each item, in order. `total` is for the progress bar."""
        if not self.run_settings.skip_duplicates:
            yield from self.mapped(Converter.records, items, preamble, total, kept_profile)
            return
        with closing(self.mapped(Converter.signed_records, items, preamble, total, kept_profile)) as pages:
            yield from without_copies(pages)

    def mapped(
        self,
        method: Callable[..., T],
        items: Iterable[Item],
        preamble: Preamble | None = None,
        total: int | None = None,
        kept_profile: "KeptProfile | None" = None,
    ) -> Generator[T | Failure, None, None]:
        """What a method of `Converter` gives for each item and its site's profile, in order."""
        self.converter.warm_up()
        with ExitStack() as run:
            converter = replace(self.converter, preamble=preamble)
            workers = run.enter_context(closing(Workers(converter, self.workers)))
            if self.learn_sites:
                from readability_loaders.loading.learning import with_profiles

                tasks = with_profiles(self._shown(items, "Learning", total, run), workers, kept_profile)
            else:
                tasks = (item if isinstance(item, Failure) else (item,) for item in items)
            run.enter_context(closing(tasks))
            results = run.enter_context(closing(workers.map(method, tasks)))
            yield from self._shown(results, "Loading", total, run)

    def _results(
        self,
        sources: Sources | None,
        settings: SourceSettings,
        metadata: Mapping[str, Any] | None = None,
        preamble: Preamble | None = None,
    ) -> Generator[Result, None, None]:
        with self.reading(sources, settings) as (found, total):
            items = (_with_metadata(item, metadata) for item in found) if metadata else found
            yield from self.converted(items, preamble, total)

    @contextmanager
    def reading(
        self, sources: Sources | None, settings: SourceSettings
    ) -> Iterator[tuple[Iterator[Item], int | None]]:
        """The sources' items, and their number if a progress bar needs it."""
        sources = self.chosen(sources)
        checks = self.converter.completeness, self.converter.has_content
        with closing(read(sources, settings, self.options.max_bytes, *checks)) as items:
            yield items, count_pages(sources, settings) if self.progress else None

    def _shown(self, pages: Iterable[Any], label: str, total: int | None, run: ExitStack) -> Iterable[Any]:
        if not self.progress:
            return pages
        from tqdm import tqdm

        return run.enter_context(tqdm(pages, desc=label, total=total, unit=" pages"))

    def chosen(self, sources: Sources | None) -> Sources:
        if sources is not None and self.web_paths:
            raise OptionError("Pass sources or web_paths, not both.")
        if sources is None and not self.web_paths:
            raise OptionError("There is nothing to load: pass a path, folder, glob or URL.")
        return self.web_paths if sources is None else sources

    def settle(self, result: Result, failures: list[Failure] | None) -> list[Record]:
        """A page's records. A failure is appended to `failures`, and raised or logged as `on_error` says."""
        if not isinstance(result, Failure):
            return result
        if failures is not None:
            failures.append(result)
        if self.on_error == "raise" and not result.skipped:
            raise SourceError(result)
        log_failure(result)
        return []

    def _check(self) -> None:
        if self.learn_sites and self.options.site_profile:
            raise OptionError("Pass learn_sites=True or a site_profile, not both.")
        if (strainer := self.converter.strainer) is not None:
            if not isinstance(strainer, getattr(sys.modules.get("bs4"), "SoupStrainer", ())):
                raise OptionError(f"parse_only must be a bs4.SoupStrainer, not {type(strainer).__name__}")
            if self.options.content_selector:
                raise OptionError("Pass parse_only or content_selector, not both.")


def log_failure(failure: Failure) -> None:
    is_routine = failure.skipped and failure.cause not in (Cause.PAGE_LIMIT, Cause.OFF_SITE)
    _log.log(logging.INFO if is_routine else logging.WARNING, "%s", failure)


def _check_names(settings: Mapping[str, Any]) -> None:
    for name, value in settings.items():
        if name not in ADVICE:
            check_name(name, [*SETTINGS, *ALIASES, "options"])
        elif value is not None:
            raise OptionError(f"Unknown option {name!r}. {ADVICE[name]}")


def _own(record: type, given: Mapping[str, Any]) -> dict[str, Any]:
    return {each.name: given[each.name] for each in settings_of(record) if each.name in given}


def _with_metadata(item: Item, metadata: Mapping[str, Any]) -> Item:
    return replace(item, metadata={**item.metadata, **metadata}) if isinstance(item, RawPage) else item
