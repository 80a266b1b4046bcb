"""The work on one page, which is all that a worker process needs to know."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, TypeAlias, TypeVar

from lxml import etree

from readability_loaders.article import Article, Format, views_of
from readability_loaders.documents import OutputShape, Preamble, Record, records_of
from readability_loaders.documents.passthrough import records_of_text
from readability_loaders.errors import ReadabilityError
from readability_loaders.extraction.model.model_file import model_at
from readability_loaders.extraction.parse import parse
from readability_loaders.extraction.pipeline import extract_with
from readability_loaders.extraction.site_profile import PageSketch, SiteProfile, sketch_page
from readability_loaders.loading.completeness import completeness_of
from readability_loaders.options import Options
from readability_loaders.reasons import Code
from readability_loaders.sources.body import decode_text
from readability_loaders.sources.media import HTML, TEXT, Parsers
from readability_loaders.sources.results import Cause, Completeness, Failure, RawPage, Refusal
from readability_loaders.sources.urls import is_web_url, site_of

T = TypeVar("T")
Result: TypeAlias = list[Record] | Failure

_STRAINED = "data-parse-only"
_OWN_ADDRESS = "//link[@rel='canonical']/@href | //meta[@property='og:url']/@content"


@dataclass(frozen=True)
class Converter:
    """Turns one raw page into records, or into a `Failure`. It is pickled and sent to each worker."""

    options: Options
    shape: OutputShape
    strainer: Any = None
    """A `bs4.SoupStrainer` that picks the content."""
    preamble: Preamble | None = None
    is_rendered: bool = False
    """Whether a shell that comes from the web has been through a browser."""
    parsers: Parsers = field(default_factory=dict)

    def warm_up(self) -> None:
        """Loads the model and the token table, so that a fault in either is raised only once."""
        if self.options.engine == "learned":
            model_at(self.options.model)
        if self.shape.mode == "chunks":
            self.shape.chunk_settings().count("page")

    def records(self, page: RawPage, profile: SiteProfile | None = None) -> Result:
        if page.media_type != HTML:
            return _or_failure(page, lambda: self._passed_through(page))
        return _or_failure(page, lambda: self._records(page, profile))

    def article(self, page: RawPage) -> Article | Failure:
        """Of a page of HTML. One without content is a failure."""
        return _or_failure(page, lambda: self._article(page, None))

    def has_content(self, page: RawPage) -> bool:
        return not isinstance(self.records(page), Failure)

    def sketch(self, page: RawPage) -> tuple[str, PageSketch] | Failure:
        """The page's site, and what the page adds to that site's profile."""
        if page.media_type != HTML:
            return Failure(page.source, Cause.NOT_HTML, "Only HTML has a template to learn.", skipped=True)
        return _or_failure(page, lambda: self._sketch(page))

    def completeness(self, page: RawPage) -> Completeness:
        """A page that cannot be extracted counts as whole: its failure is reported when it is converted."""
        found = _or_failure(page, lambda: completeness_of(page, self.options))
        return Completeness.WHOLE if isinstance(found, Failure) else found

    def _passed_through(self, page: RawPage) -> list[Record]:
        parser = self.parsers.get(page.media_type)
        if parser is None:
            text = decode_text(page.html, page.charset)
        else:
            text = parser(page.html.encode() if isinstance(page.html, str) else page.html)
            if not isinstance(text, str):
                message = f"The parser for {page.media_type} must return a str, not {type(text).__name__}."
                raise Refusal(Cause.ERROR, message)
        written_as: Format = "text" if page.media_type == TEXT and parser is None else "markdown"
        records = records_of_text(
            text, written_as, page.source, page.url, self.shape, page.metadata, self.preamble
        )
        if not records:
            raise Refusal(Cause.NO_CONTENT, "It has no text.", skipped=True)
        return records

    def _records(self, page: RawPage, profile: SiteProfile | None) -> list[Record]:
        article = self._article(page, profile)
        return records_of(article, page.source, self.shape, page.metadata, preamble=self.preamble)

    def _article(self, page: RawPage, profile: SiteProfile | None) -> Article:
        options = replace(self.options, site_profile=profile) if profile else self.options
        if self.strainer is None:
            article = extract_with(page.html, page.url, options, page.charset)
        else:
            article = extract_with(
                self._strained(page), page.url, replace(options, content_selector=f"[{_STRAINED}]")
            )
        if not (article.has_content and views_of(article).layout(self.shape.format).text):
            reason = f": {article.reason.describe()}" if article.reason else ""
            code = article.reason.code if article.reason else None
            message = f"The page has no content{reason}."
            if code == Code.APP_SHELL and not self.is_rendered and is_web_url(page.source):
                message += ' To run its scripts, pass render="auto" (--render auto).'
            raise Refusal(Cause.NO_CONTENT, message, skipped=True, reason=code)
        return article

    def _strained(self, page: RawPage) -> str:
        """The page's HTML, with an attribute on each element that `parse_only` picks.

        Parsing only those elements, as BeautifulSoup would, loses the page's metadata.
        """
        from bs4 import BeautifulSoup, Tag

        markup = "".join(
            etree.tostring(root, method="html", encoding="unicode") for root in self._parse(page)
        )
        soup = BeautifulSoup(markup or "<html>", "html.parser")
        picked = [match if isinstance(match, Tag) else match.parent for match in soup.find_all(self.strainer)]
        tags = [tag for tag in picked if tag and tag.get_text(strip=True)]
        if not tags:
            raise Refusal(Cause.NO_CONTENT, "parse_only matches no text on the page.", skipped=True)
        for tag in tags:
            tag[_STRAINED] = ""
        return soup.decode()

    def _sketch(self, page: RawPage) -> tuple[str, PageSketch]:
        roots = self._parse(page)
        declared = (str(address).strip() for root in roots[:1] for address in root.xpath(_OWN_ADDRESS))
        site = next(filter(None, map(site_of, (page.url or "", *declared))), "")
        return site, sketch_page(roots[0] if roots else "", max_elements=self.options.max_elements)

    def _parse(self, page: RawPage) -> list[etree._Element]:
        options = self.options
        return parse(
            page.html, charset=page.charset, max_bytes=options.max_bytes, max_elements=options.max_elements
        )


def _or_failure(page: RawPage, work: Callable[[], T]) -> T | Failure:
    try:
        return work()
    except Refusal as refusal:
        return refusal.of(page.source)
    except ReadabilityError as error:
        return Failure(page.source, Cause.BAD_PAGE, str(error))
    except Exception as error:  # ours, or a caller's function: either way, one page must not lose the others
        return Failure(page.source, Cause.ERROR, f"{type(error).__name__}: {error}")
