"""The explanation as one HTML page. All that comes from the page goes through `as_text`."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from readability_loaders.article import Article, Block, views_of
from readability_loaders.chunking import ChunkSettings
from readability_loaders.errors import ReadabilityError
from readability_loaders.explain import display
from readability_loaders.explain.boundaries import Boundary, boundaries_of
from readability_loaders.explain.display import VERDICT_WORDS, counted, shortened
from readability_loaders.explain.html_page import as_text, html_page
from readability_loaders.explain.remedies import Remedies
from readability_loaders.explain.sentences import SENTENCES
from readability_loaders.reasons import Code, Reason

_FRAME_STYLE = "width:100%;height:640px;resize:vertical;border:1px solid #8884;box-sizing:border-box"
_LEFT_OUT = "Chunk boundaries are left out."
_FOLDED_FROM = 5
"""This many dropped blocks in a row are folded away, so that menus do not push the article out of view."""
_PREVIEWED = 12
_LONGEST_VALUE = 200

Numbered = Sequence[tuple[int, Block]]


class _Chunking(NamedTuple):
    boundaries: list[Boundary]
    note: str


def report_html(article: Article, source: str, settings: ChunkSettings) -> str:
    return _document(article, source, _chunking(article, settings))


def report_frame(article: Article, source: str, settings: ChunkSettings) -> str:
    """The report as an element for another page."""
    return _frame(article, source, _chunking(article, settings))


def notebook_html(article: Article) -> str:
    return _frame(article, article.url or "", _chunking_offline(article))


def _frame(article: Article, source: str, chunking: _Chunking) -> str:
    """A frame keeps our styles from the page around it, and a notebook's MathJax from the article's text."""
    # Without a base, a link to a block would load the outer page's address into the frame.
    document = _document(article, source, chunking, '<base href="about:srcdoc">')
    content = document.replace("&", "&amp;").replace('"', "&quot;")
    return (
        f'<iframe sandbox="" title="Blocks and verdicts" style="{_FRAME_STYLE}" srcdoc="{content}"></iframe>'
    )


def _chunking_offline(article: Article) -> _Chunking:
    """The article's chunks, or none if counting their tokens would start a download."""
    from readability_loaders.chunking.encodings import is_at_hand

    settings = ChunkSettings()
    if article.has_content and not is_at_hand(str(settings.tokenizer)):
        return _Chunking([], f"{_LEFT_OUT} There is no token table yet; chunk(article) fetches it.")
    return _chunking(article, settings)


def _chunking(article: Article, settings: ChunkSettings) -> _Chunking:
    if not article.has_content:
        return _Chunking([], "None, since there is no content.")
    try:
        boundaries = boundaries_of(article, settings)
    except ReadabilityError as error:
        return _Chunking([], f"{_LEFT_OUT} {error}")
    budget = f"at most {settings.max_tokens:,} tokens ({settings.tokenizer})"
    return _Chunking(boundaries, f"{counted(len(boundaries), 'chunk')} of {budget}")


def _document(article: Article, source: str, chunking: _Chunking, base: str = "") -> str:
    title = shortened(article.title or "Untitled page", _LONGEST_VALUE)
    rows = _ReportRows(article, chunking.boundaries).all() if article.blocks or article.hidden_blocks else ()
    parts = (
        f'<header><h1 dir="auto">{as_text(title)}</h1><p class="source">{as_text(source)}</p>',
        *_overview(article),
        "</header><aside>",
        *_facts(article, chunking.note),
        "</aside><main>",
        *rows,
        "</main>",
    )
    return html_page(f"Explained: {title}", "readability_loaders.explain", parts, base)


def _overview(article: Article) -> Iterator[str]:
    """A strip with a link to each part of the page, and a switch that shows or hides each verdict."""
    yield '<nav aria-label="The page, by length of text">'
    for verdict, run in groupby(enumerate(article.blocks), lambda pair: pair[1].verdict):
        indexes, blocks = zip(*run, strict=True)
        length = sum(len(block.text) for block in blocks)
        label = f"{counted(len(blocks), 'block')} {VERDICT_WORDS[verdict]}"
        yield f'<a class="{verdict}" style="flex-grow:{length}" href="#b{indexes[0]}" title="{label}"></a>'
    yield '</nav><p class="switches">'
    for verdict, count in display.verdict_counts(article).items():
        switch = f'<input type="checkbox" id="show-{verdict}" checked>'
        yield f'<label class="{verdict}">{switch} {count:,} {VERDICT_WORDS[verdict]}</label>'
    yield "<span>Open a block for its ancestry and a selector to copy.</span></p>"
    if reason := article.reason:
        yield f'<p class="alarm drop"><b>No content.</b> {SENTENCES[reason]}'
        yield f"<code>{as_text(reason.describe())}</code></p>"


def _facts(article: Article, chunk_note: str) -> Iterator[str]:
    fields = list(display.fields_of(article))
    yield "<section><h2>Metadata</h2><dl>"
    for name, value, source in fields:
        if value:
            origin = f" <small>from {as_text(source)}</small>" if source else ""
            yield f'<dt>{name}{origin}</dt><dd dir="auto">{as_text(shortened(value, _LONGEST_VALUE))}</dd>'
    if missing := [field.name for field in fields if not field.value]:
        yield f'<dt>not found</dt><dd class="quiet">{", ".join(missing)}</dd>'
    yield "</dl></section><section><h2>Winning container</h2>"
    yield f"<p><code>{as_text(display.container_of(article))}</code></p></section>"
    yield f"<section><h2>Chunks</h2><p>{as_text(chunk_note)}</p></section>"


class _ReportRows:
    """The blocks in order, in a section for each run of one origin, and then the hidden text."""

    def __init__(self, article: Article, boundaries: Sequence[Boundary]) -> None:
        self._article = article
        self._remedies = Remedies(article)
        self._boundaries: defaultdict[int, list[Boundary]] = defaultdict(list)
        for boundary in boundaries:
            self._boundaries[boundary.block].append(boundary)

    def all(self) -> Iterator[str]:
        container = "".join(as_text(display.step_of(last)) for last in views_of(self._article).container[-1:])
        headings = {
            "primary": f"<h2>Winning container <code>{container}</code></h2>",
            "sibling": "<h2>Beside the container</h2>",
            "outside": "",
        }
        for origin, section in groupby(enumerate(self._article.blocks), lambda pair: pair[1].origin):
            yield f'<section class="{origin}">{headings[origin]}'
            for is_dropped, run in groupby(section, lambda pair: pair[1].verdict == "drop"):
                blocks = list(run)
                if is_dropped and origin != "sibling" and len(blocks) >= _FOLDED_FROM:
                    yield from self._folded(blocks, "dropped", "b")
                else:
                    yield from self._unfolded(blocks)
            yield "</section>"
        if hidden := self._article.hidden_blocks:
            yield '<section class="unseen"><h2>Text that a reader would not see</h2>'
            yield from self._folded(list(enumerate(hidden)), "hidden", "h")
            yield "</section>"

    def _folded(self, blocks: Numbered, word: str, prefix: str) -> Iterator[str]:
        preview = " · ".join(
            f"<bdi>{as_text(shortened(block.text, 40))}</bdi>" for _, block in blocks[:_PREVIEWED]
        )
        state = "" if self._article.has_content else " open"
        yield f'<details class="fold drop"{state}><summary><b>{len(blocks):,} {word}</b> {preview}</summary>'
        yield from (self._row(block, f"{prefix}{index}") for index, block in blocks)
        yield "</details>"

    def _unfolded(self, blocks: Numbered) -> Iterator[str]:
        for index, block in blocks:
            boundaries = self._boundaries.get(index, ())
            yield from (_boundary(boundary) for boundary in boundaries if boundary.opening is None)
            yield self._row(block, f"b{index}")
            yield from (_boundary(boundary) for boundary in boundaries if boundary.opening is not None)

    def _row(self, block: Block, anchor: str) -> str:
        remedies = "".join(
            f'<dt>{remedy.effect}</dt><dd><code class="copy">{as_text(remedy.value)}</code>'
            f" <small>in {remedy.option}</small></dd>"
            for remedy in self._remedies.of(block)
        )
        return (
            f'<details class="block {block.verdict}" id="{anchor}">'
            f"<summary><b>{VERDICT_WORDS[block.verdict]}</b>"
            f'<span class="text {block.kind}" dir="auto">{as_text(block.text)}</span>'
            f'<span class="reason">{_role(block)}<code>{block.reason.code}</code>'
            f" <small>{as_text(_main_number(block.reason))}</small></span></summary>"
            f"<dl><dt>Why</dt><dd>{SENTENCES[block.reason]}"
            f" <small>{as_text(display.numbers_of(block.reason))}</small></dd>"
            f"<dt>Block</dt><dd>{block.kind}, role {block.role}, origin {block.origin},"
            f" probability of content {block.confidence:.2f}</dd>"
            f"<dt>Ancestry</dt><dd><code>{as_text(display.ancestry_of(block))}</code></dd>{remedies}</dl></details>"
        )


def _role(block: Block) -> str:
    return f"{block.role}: " if display.has_telling_role(block) else ""


def _main_number(reason: Reason) -> str:
    """The probability that decided the verdict, with a label that says what it measures."""
    if reason.code in (Code.PITCH, Code.SIBLING_PROMO) and "pitch" in reason.details:
        return f"{reason.details['pitch']:.0%} promo"
    if next(iter(reason.details), None) == "probability":
        return f"{reason.details['probability']:.0%}" + " content" * (reason.code != Code.CONTENT)
    return display.numbers_of(reason, 1)


def _boundary(boundary: Boundary) -> str:
    inside = f", from “<bdi>{as_text(boundary.opening)}</bdi>” in the block above" if boundary.opening else ""
    size = counted(boundary.tokens, "token")
    return f'<p class="chunk"><span><b>Chunk {boundary.number}</b> {size}{inside}</span></p>'
