"""The audit as one HTML page. All that comes from a page or its address goes through `as_text`."""

from collections.abc import Iterable, Iterator, Sequence

from readability_loaders.auditing import wording
from readability_loaders.auditing.doubts import Doubt
from readability_loaders.auditing.findings import (
    SKIP_DUPLICATES,
    AuditReport,
    Change,
    RankedPage,
    RepeatedText,
)
from readability_loaders.explain.display import counted, shortened
from readability_loaders.explain.html_page import as_text, html_page
from readability_loaders.explain.report import report_frame

_MOST_FRAME_BYTES = 8_000_000
"""For the `explain` views of all pages together."""
_UNFOLDED_PAGES = 8
_UNFOLDED_ROWS = 5
_CHARTED_CAUSES = 5
_HIGH_RISK = 0.2
_SOME_RISK = 0.05
"""About the share of all pages that have a loss."""
_LONGEST_SOURCE = 300
_LONGEST_MESSAGE = 300


def report_html(report: AuditReport) -> str:
    title = f"Audit of {counted(report.pages, 'page')}"
    body = (
        f"<header><h1>{title}</h1><p>Settings for",
        '<label><input type="radio" name="spelling" checked> the command line</label>',
        '<label><input type="radio" name="spelling" id="python"> Python</label></p></header>',
        '<main><div class="cards">',
        *_cards(report),
        "</div>",
        *_section(
            "Pages most likely to have lost something",
            "Worst first, with a risk from 0 to 1. Open a page for the verdict on each of its blocks.",
            list(_pages(report)),
            wording.pages_in_doubt(report, _UNFOLDED_PAGES),
        ),
        '<div class="columns">',
        *_repeats("Text kept on many pages", report.kept_texts, "keep", "Drop it"),
        *_repeats("The commonest dropped text", report.dropped_texts, "drop", "Keep it"),
        *_copies(report),
        *_failures(report),
        "</div></main>",
    )
    return html_page(title, "readability_loaders.auditing", body)


def _cards(report: AuditReport) -> Iterator[str]:
    tokens = [
        ("whole pages", report.whole_tokens, "plain"),
        ("dropped", report.dropped_tokens, "drop"),
        ("in chunks", report.tokens, "keep"),
    ]
    yield _card("Tokens", report.tokens, wording.share_of_tokens(report), _bars(tokens))
    mean = f"{report.tokens // max(report.chunks, 1):,} tokens on average"
    yield _card("Chunks", report.chunks, mean, _histogram(report))
    promos = [(role, blocks, "flag") for role, blocks in report.promos.items()]
    yield _card("Promos dropped", sum(report.promos.values()), "blocks", _bars(promos))
    causes = [(each.cause, each.pages, "plain" if each.skipped else "drop") for each in report.failures]
    chart = _bars([("loaded", report.pages, "keep"), *causes[:_CHARTED_CAUSES]])
    yield _card(
        "Pages", report.pages, f"beside {report.failed:,} failed and {report.skipped:,} skipped", chart
    )


def _card(name: str, number: int, note: str, chart: str) -> str:
    return (
        f'<section><h2>{name}</h2><p class="total">{number:,}</p><p class="quiet">{note}</p>{chart}</section>'
    )


def _bars(rows: Sequence[tuple[str, int, str]]) -> str:
    """Each row is a label, a number and a colour's class."""
    most = max(1, *(number for _, number, _ in rows))
    cells = (
        f'<dt>{as_text(label)}</dt><dd class="{colour}">{_bar(number / most)}</dd><dd>{number:,}</dd>'
        for label, number, colour in rows
    )
    return f'<dl class="bars">{"".join(cells)}</dl>'


def _bar(share: float) -> str:
    return f'<i class="bar"><i style="width:{share:.1%}"></i></i>'


def _histogram(report: AuditReport) -> str:
    sizes, budget = report.chunk_sizes, report.chunk_settings.max_tokens
    columns = (
        f'<i style="height:{chunks / max(1, *sizes):.1%}"'
        f' title="{counted(chunks, "chunk")} of up to {budget * step // len(sizes):,} tokens"></i>'
        for step, chunks in enumerate(sizes, 1)
    )
    axis = f'<p class="axis"><span>0</span><span>{budget:,} tokens</span></p>'
    return f'<div class="histogram" role="img" aria-label="Chunks by size">{"".join(columns)}</div>{axis}'


def _section(title: str, note: str, rows: Sequence[str], unfolded: int = _UNFOLDED_ROWS) -> Iterator[str]:
    yield f'<section class="list"><h2>{title}</h2><p class="note">{note}</p>'
    yield from rows[:unfolded]
    if rest := rows[unfolded:]:
        yield f'<details class="more"><summary>{len(rest):,} more</summary>{"".join(rest)}</details>'
    yield "</section>"


def _pages(report: AuditReport) -> Iterator[str]:
    room = _MOST_FRAME_BYTES
    for page in report.worst_pages:
        frame = report_frame(page.article, page.source, report.chunk_settings) if page.article else ""
        if (size := len(frame.encode())) > room:
            frame, size = "", 0
        room -= size
        yield _page(page, frame)


def _page(page: RankedPage, frame: str) -> str:
    colour = "drop" if page.risk >= _HIGH_RISK else "flag" if page.risk >= _SOME_RISK else "keep"
    doubts = "".join(map(_doubt, page.doubts)) or '<span class="doubt">No dropped block stands out.</span>'
    return (
        f'<details class="row page {colour}"><summary>'
        f'<span class="number">{page.risk:.2f}{_bar(page.risk)}</span>'
        f"<span><strong>{_isolated(page.title or 'Untitled page')}</strong>{_source(page.source)}</span>"
        f"<span>{doubts}</span></summary>"
        f'<p class="quiet">{_copyable(wording.explain_command(page.source))} with the flags of this run</p>'
        f"{frame}</details>"
    )


def _doubt(doubt: Doubt) -> str:
    quotes = " ".join(f"<q>{_isolated(text)}</q>" for text in doubt.quotes)
    return f'<span class="doubt"><b>{doubt.summary}</b> {quotes}</span>'


def _repeats(title: str, texts: Sequence[RepeatedText], colour: str, verb: str) -> Iterator[str]:
    rows = [
        _row(
            colour,
            text.pages,
            f'<p class="text">{_isolated(text.text)}</p>'
            + _source(f"Reason: {text.reason}. Example: {text.source}")
            + (_change(verb, text.change) if text.change else f'<p class="quiet">{wording.why(text)}</p>'),
        )
        for text in texts
    ]
    return _section(title, "By number of pages." if rows else wording.NO_REPEATS, rows)


def _copies(report: AuditReport) -> Iterator[str]:
    rows = [
        _row(
            "flag",
            group.copies,
            f"<p>{wording.copies_of(group)} {_isolated(shortened(group.source, _LONGEST_SOURCE))}"
            f" <small>{counted(group.chunks, 'chunk')}</small></p>{_sources(group.examples, group.copies)}",
        )
        for group in report.copy_groups
    ]
    change = _change("Skip them", SKIP_DUPLICATES) if report.copies and not report.skips_copies else ""
    return _section("Copies", f"{wording.about_copies(report)} {change}", rows)


def _failures(report: AuditReport) -> Iterator[str]:
    rows = [
        _row(
            "plain" if skipped else "drop",
            pages,
            f"<p><code>{as_text(cause)}</code> <small>{'skipped' if skipped else 'failed'}</small></p>"
            + _sources(
                (f"{each.source}: {shortened(each.message, _LONGEST_MESSAGE)}" for each in examples), pages
            ),
        )
        for cause, pages, skipped, examples in report.failures
    ]
    return _section("Sources that gave no chunks", "By cause." if rows else "None.", rows)


def _row(colour: str, number: int, content: str) -> str:
    return f'<div class="row {colour}"><span class="number">{number:,}</span><div>{content}</div></div>'


def _change(verb: str, change: Change) -> str:
    spellings = _copyable(change.flag, "shell") + _copyable(change.keyword, "python")
    return f'<span class="change">{verb} {spellings}</span>'


def _copyable(text: str, classes: str = "") -> str:
    return f'<code class="copy {classes}">{as_text(text)}</code>'


def _sources(examples: Iterable[str], total: int) -> str:
    lines = list(examples)
    rest = [f"and {total - len(lines):,} more"] * (total > len(lines))
    return "".join(map(_source, [*lines, *rest]))


def _source(source: str) -> str:
    return f'<span class="source">{as_text(shortened(source, _LONGEST_SOURCE + _LONGEST_MESSAGE))}</span>'


def _isolated(text: str) -> str:
    """Text that runs from right to left does not reorder the words around it."""
    return f"<bdi>{as_text(text)}</bdi>"
