"""The audit as lines of text. A page's words are always indented, so none can pass for the report's own."""

from collections.abc import Callable, Iterator, Sequence

from readability_loaders.auditing import wording
from readability_loaders.auditing.findings import SKIP_DUPLICATES, AuditReport, Change, RepeatedText
from readability_loaders.explain.display import counted
from readability_loaders.explain.terminal import BOLD, COLOURS, DIM, Terminal, one_line

_LISTED_PAGES = 10
_LISTED_ROWS = 5
_BAR = 24
"""Columns."""
_INDENT = " " * 10


def report_lines(report: AuditReport, terminal: Terminal, *, as_flags: bool) -> Iterator[str]:
    """A setting is written as a flag, or else as a keyword argument."""

    def spelt(verb: str, change: Change) -> str:
        return (
            f"{_INDENT}{verb}: {terminal.styled(one_line(change.flag if as_flags else change.keyword), BOLD)}"
        )

    yield from _totals(report, terminal)
    yield from _failures(report, terminal)
    yield from _worst_pages(report, terminal)
    yield from terminal.heading("Text kept on many pages")
    yield from _repeats(report.kept_texts, terminal, lambda change: spelt("Drop it", change))
    yield from terminal.heading("The commonest dropped text")
    yield from _repeats(report.dropped_texts, terminal, lambda change: spelt("Keep it", change))
    yield from terminal.heading("Copies")
    yield f"  {wording.about_copies(report)}"
    for group in report.copy_groups[:_LISTED_ROWS]:
        yield f"{group.copies:8,}  {wording.copies_of(group)} {one_line(group.source)}"
        yield terminal.styled(f"{_INDENT}such as {one_line(group.examples[0])}", DIM)
    if report.copies and not report.skips_copies:
        yield spelt("Skip them", SKIP_DUPLICATES)


def _totals(report: AuditReport, terminal: Terminal) -> Iterator[str]:
    totals = counted(report.pages, "page"), counted(report.chunks, "chunk"), counted(report.tokens, "token")
    yield f"{terminal.styled(', '.join(totals), BOLD)}: {wording.share_of_tokens(report)}"
    whole = counted(report.whole_tokens, "token")
    yield f"The whole pages have {whole}, of which {report.dropped_tokens:,} were dropped"
    yield f"{report.failed:,} failed, {report.skipped:,} skipped"
    yield from terminal.heading(f"Promo blocks dropped: {sum(report.promos.values()):,}")
    most = max(report.promos.values())
    for role, blocks in report.promos.items():
        if blocks:
            yield f"{blocks:8,}  {role:11}{terminal.styled('#' * -(-_BAR * blocks // most), DIM)}"


def _failures(report: AuditReport, terminal: Terminal) -> Iterator[str]:
    if report.failures:
        yield from terminal.heading("Sources that gave no chunks")
    for cause, pages, skipped, examples in report.failures:
        yield f"{pages:8,}  " + (f"{cause} (skipped)" if skipped else terminal.styled(cause, COLOURS["drop"]))
        yield from terminal.wrapped(one_line(f"{examples[0].source}: {examples[0].message}"), _INDENT)


def _worst_pages(report: AuditReport, terminal: Terminal) -> Iterator[str]:
    if not report.worst_pages:
        return
    yield from terminal.heading("Pages most likely to have lost something, with their risk")
    for page in report.worst_pages[: wording.pages_in_doubt(report, _LISTED_PAGES)]:
        yield f"{page.risk:8.2f}  {one_line(page.source)}"
        for summary, quotes in page.doubts:
            line = f'{summary}: "{one_line(quotes[0])}"' if quotes else summary
            yield from (terminal.styled(part, DIM) for part in terminal.wrapped(line, _INDENT))
    yield f"  To see why: {one_line(wording.explain_command(report.worst_pages[0].source))}"


def _repeats(
    texts: Sequence[RepeatedText], terminal: Terminal, spelt: Callable[[Change], str]
) -> Iterator[str]:
    if not texts:
        yield f"  {wording.NO_REPEATS}"
    for text in texts[:_LISTED_ROWS]:
        yield from terminal.wrapped(f'pages: "{one_line(text.text)}"', f"{text.pages:8,}  ")
        yield spelt(text.change) if text.change else _INDENT + wording.why(text)
