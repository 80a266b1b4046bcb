"""Adds up a run's pages as they come. Of most pages it keeps a few numbers and a signature, and no text."""

from bisect import insort
from collections import defaultdict
from collections.abc import Callable

from readability_loaders.auditing.findings import AuditReport, CopyGroup, FailureGroup, RankedPage
from readability_loaders.auditing.inspection import PROMO_ROLES, SIZE_STEPS, Counts, Inspection
from readability_loaders.auditing.repeats import RepeatCounter
from readability_loaders.chunking import ChunkSettings
from readability_loaders.loading.duplicates import find_copies, skipped_copy
from readability_loaders.sources.results import Failure

_RANKED_PAGES = 200
_HELD_ARTICLES = 30
_LISTED_GROUPS = 15
_EXAMPLES = 3


class Tally:
    def __init__(
        self, settings: ChunkSettings, skips_copies: bool, announce: Callable[[Failure], None]
    ) -> None:
        self._settings, self._skips_copies, self._announce = settings, skips_copies, announce
        self._pages: list[Counts] = []
        self._failures: dict[tuple[str, bool], FailureGroup] = {}
        self._worst: list[RankedPage] = []
        self._repeats = RepeatCounter()
        self._seen_texts: set[int] = set()

    def add(self, page: Inspection | Failure) -> None:
        outcome, article, ranked = Inspection(page) if isinstance(page, Failure) else page
        if isinstance(outcome, Failure):
            self._add_failure(outcome)
        else:
            self._pages.append(outcome)
        if article is None or ranked is None:
            return
        # An exact copy would fill the list of pages, and make all of its text look repeated.
        text = hash(tuple(block.text for block in article.blocks))
        if text not in self._seen_texts:
            self._seen_texts.add(text)
            self._rank(ranked)
            if article.has_content:
                self._repeats.add(ranked.source, article)

    def report(self) -> AuditReport:
        """Call it once, after the last page."""
        originals = find_copies(page.signature for page in self._pages)
        copies: defaultdict[str, list[Counts]] = defaultdict(list)
        for page in self._pages:
            if original := originals.get(page.signature.source):
                copies[original].append(page)
                if self._skips_copies:
                    self._add_failure(skipped_copy(page.signature.source, original))
        groups = [_copy_group(original, pages) for original, pages in copies.items()]
        left_out = originals if self._skips_copies else {}
        pages = [page for page in self._pages if page.signature.source not in left_out]
        sizes = tuple(sum(page.chunk_sizes[step] for page in pages) for step in range(SIZE_STEPS))
        return AuditReport(
            pages=len(pages),
            chunks=sum(sizes),
            tokens=sum(page.tokens for page in pages),
            whole_tokens=sum(page.whole_tokens for page in pages),
            dropped_tokens=sum(page.dropped_tokens for page in pages),
            chunk_sizes=sizes,
            promos={role: sum(page.promos[at] for page in pages) for at, role in enumerate(PROMO_ROLES)},
            failures=tuple(sorted(self._failures.values(), key=lambda group: (group.skipped, -group.pages))),
            worst_pages=tuple(page for page in self._worst if page.source not in left_out),
            kept_texts=self._repeats.kept(),
            dropped_texts=self._repeats.dropped(),
            copies=sum(group.copies for group in groups),
            copied_chunks=sum(group.chunks for group in groups),
            copy_groups=tuple(sorted(groups, key=lambda group: -group.chunks)[:_LISTED_GROUPS]),
            skips_copies=self._skips_copies,
            chunk_settings=self._settings,
        )

    def _add_failure(self, failure: Failure) -> None:
        self._announce(failure)
        cause = f"{failure.cause} {failure.status or failure.reason or ''}".strip()
        key = cause, failure.skipped
        _, pages, _, examples = self._failures.get(key) or FailureGroup(cause, 0, failure.skipped, ())
        self._failures[key] = FailureGroup(
            cause, pages + 1, failure.skipped, (*examples, failure)[:_EXAMPLES]
        )

    def _rank(self, page: RankedPage) -> None:
        worst = self._worst
        insort(worst, page, key=lambda each: -each.risk)
        del worst[_RANKED_PAGES:]
        for place in range(_HELD_ARTICLES, len(worst)):
            if worst[place].article is not None:
                worst[place] = worst[place]._replace(article=None)


def _copy_group(original: str, copies: list[Counts]) -> CopyGroup:
    examples = tuple(page.signature.source for page in copies[:_EXAMPLES])
    return CopyGroup(original, len(copies), sum(sum(page.chunk_sizes) for page in copies), examples)
