"""The work on one page, which is all that a worker process needs to know."""

from collections.abc import Callable, Mapping
from copy import deepcopy
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, NamedTuple, TypeAlias, TypeVar

from lxml import etree

from readability_loaders.article import Article, Format, views_of
from readability_loaders.charsets import storable_text
from readability_loaders.documents import OutputShape, Preamble, Record, records_of
from readability_loaders.documents.ids import Ids
from readability_loaders.documents.keys import DocumentMetadata, Given, merged
from readability_loaders.documents.passthrough import records_of_text
from readability_loaders.documents.records import chunks_of, processed
from readability_loaders.errors import OptionError, ReadabilityError
from readability_loaders.extraction.model.model_file import model_at
from readability_loaders.extraction.parse import parse
from readability_loaders.extraction.pipeline import extract_with, read_and_judge
from readability_loaders.extraction.site_profile import PageSketch, SiteProfile, sketch_page
from readability_loaders.loading.completeness import completeness_of
from readability_loaders.loading.duplicates import Signature, signature_of
from readability_loaders.loading.settings import RunSettings, as_metadata
from readability_loaders.options import Options
from readability_loaders.reasons import Code
from readability_loaders.sources.body import decode_text
from readability_loaders.sources.media import HTML, TEXT, Parsers
from readability_loaders.sources.results import Cause, Completeness, Failure, RawPage, Refusal
from readability_loaders.sources.urls import is_web_url, site_of

T = TypeVar("T")
Result: TypeAlias = list[Record] | Failure

PLACE_KEY = "_readability_place"
"""While a transformer runs, the metadata key for the index of the Document that a page came from."""
_STRAINED = "data-parse-only"
_OWN_ADDRESS = "//link[@rel='canonical']/@href | //meta[@property='og:url']/@content"


class Signed(NamedTuple):
    """A page's records, with what tells whether the page is a copy."""

    records: list[Record]
    signature: Signature


@dataclass(frozen=True)
class Converter:
    """Turns one raw page into records, or into a `Failure`. It is pickled and sent to each worker."""

    options: Options
    shape: OutputShape
    strainer: Any = None
    """A `bs4.SoupStrainer` that picks the content."""
    preamble: Preamble | None = None
    is_rendered: bool = False
    """Whether a browser is in use. If not, the failure for an empty app shell suggests one."""
    parsers: Parsers = field(default_factory=dict)
    run: RunSettings = field(default_factory=RunSettings)

    def warm_up(self) -> None:
        """Loads the model and the token table, so that a fault in either is raised only once."""
        for options in (self.options, *(self.run.sites or {}).values()):
            if options.engine == "learned":
                model_at(options.model)
        if self.shape.mode == "chunks":
            self.shape.chunk_settings().count("page")

    def records(self, page: RawPage, profile: SiteProfile | None = None) -> Result:
        return or_failure(page.source, lambda: self._processed(self._records(page, profile)[0], Ids()))

    def signed_records(
        self, page: RawPage, profile: SiteProfile | None = None, article: Article | None = None
    ) -> Signed | Failure:
        """`article` is the page's, if it has been extracted already."""
        return or_failure(page.source, lambda: self._signed(page, profile, article))

    def records_of_document(self, document: Record, source: str, ids: Ids) -> Result:
        """For a Document that needs no extraction: its chunks if the mode asks for them, or else itself."""
        if self.run.edits_documents:
            return or_failure(source, lambda: self._of_document(document, ids))
        return self._cut(document, ids)

    def article(self, page: RawPage) -> Article | Failure:
        """The Article of an HTML page, or a failure if it has no content."""
        return or_failure(page.source, lambda: self._with_content(page, self.extract(page)))

    def has_content(self, page: RawPage) -> bool:
        return not isinstance(or_failure(page.source, lambda: self._records(page, None)), Failure)

    def sketch(self, page: RawPage) -> tuple[str, PageSketch] | Failure:
        """The page's site, and what the page adds to that site's profile."""
        if page.media_type != HTML:
            return Failure(page.source, Cause.NOT_HTML, "Only HTML has a template to learn.", skipped=True)
        return or_failure(page.source, lambda: self._sketch(page))

    def completeness(self, page: RawPage) -> Completeness:
        """A page that cannot be extracted counts as whole: its failure is reported when it is converted."""
        options = self.run.options_for(page.url) or self.options
        found = or_failure(page.source, lambda: read_and_judge(page.html, page.url, options, page.charset))
        return Completeness.WHOLE if isinstance(found, Failure) else completeness_of(found[1])

    def extract(self, page: RawPage, profile: SiteProfile | None = None) -> Article:
        """The page's Article, by the options for its site. It raises on a bad page, unlike `article`."""
        url = page.url or (page.source if is_web_url(page.source) else None)
        article = self._extract(page, self.run.options_for(url) or self.options, profile)
        # A saved file has no address, so its site is known only once its canonical link has been read.
        options = None if url else self.run.options_for(article.canonical_url)
        return self._extract(page, options, profile) if options else article

    def _records(
        self, page: RawPage, profile: SiteProfile | None, article: Article | None = None
    ) -> tuple[list[Record], str]:
        """The page's records before `process`, and its whole text."""
        given = partial(self._callers_metadata, page.metadata)
        if page.media_type != HTML:
            return self._passed_through(page, given)
        article = self._with_content(page, article or self.extract(page, profile))
        records = records_of(article, page.source, self.shape, given, preamble=self.preamble)
        return records, views_of(article).layout(self.shape.format).text

    def _signed(self, page: RawPage, profile: SiteProfile | None, article: Article | None) -> Signed:
        records, text = self._records(page, profile, article)
        signature = signature_of(page.source, text, records[0].metadata)
        return Signed(self._processed(records, Ids()), signature)

    def _callers_metadata(self, own: Mapping[str, Any], found: DocumentMetadata) -> Mapping[str, Any]:
        """The `RawPage`'s `own` metadata plus the run's. Raises a skip if `languages` rules the page out."""
        if not (self.run.languages or self.run.metadata):
            return own
        known = merged(found, own)
        if not self.run.wants_language(language := known.get("language")):
            raise Refusal(Cause.LANGUAGE, f"Its language is {language}.", skipped=True)
        added = self.run.metadata
        if callable(added):
            returned = added({key: deepcopy(value) for key, value in known.items() if key != PLACE_KEY})
            # A function may return all that it was given. Those values must not count as the caller's.
            pairs = as_metadata({} if returned is None else returned).items()
            added = {key: value for key, value in pairs if value != known.get(key)}
        return {**own, **{key: value for key, value in added.items() if value is not None}}

    def _of_document(self, document: Record, ids: Ids) -> list[Record]:
        metadata = merged(document.metadata, partial(self._callers_metadata, {}))
        records = self._cut(replace(document, metadata=metadata), Ids() if self.run.process else ids)
        return records and self._processed(records, ids)

    def _cut(self, document: Record, ids: Ids) -> list[Record]:
        is_cut = self.shape.mode == "chunks"
        return chunks_of(document, self.shape, ids, self.preamble) if is_cut else [deepcopy(document)]

    def _processed(self, records: list[Record], ids: Ids) -> list[Record]:
        if not self.run.process:
            return records
        places = [record.metadata.pop(PLACE_KEY, None) for record in records]  # hidden from `process`
        records = list(processed(records, self.run.process, self.shape.mode, ids))
        if not records:
            raise Refusal(Cause.NO_CONTENT, "process left out all of its text.", skipped=True)
        for record in records if places[0] is not None else ():
            record.metadata[PLACE_KEY] = places[0]
        return records

    def _passed_through(self, page: RawPage, given: Given) -> tuple[list[Record], str]:
        parser = self.parsers.get(page.media_type)
        if parser is None:
            text = decode_text(page.html, page.charset)
        else:
            text = parser(page.html.encode() if isinstance(page.html, str) else page.html)
            if not isinstance(text, str):
                message = f"The parser for {page.media_type} must return a str, not {type(text).__name__}."
                raise Refusal(Cause.ERROR, message)
        text = storable_text(text)
        written_as: Format = "text" if page.media_type == TEXT and parser is None else "markdown"
        records = records_of_text(text, written_as, page.source, page.url, self.shape, given, self.preamble)
        if not records:
            raise Refusal(Cause.NO_CONTENT, "It has no text.", skipped=True)
        return records, text

    def _extract(self, page: RawPage, options: Options, profile: SiteProfile | None) -> Article:
        if profile and not options.site_profile:
            options = replace(options, site_profile=profile)
        if self.strainer is None or options.content_selector:
            return extract_with(page.html, page.url, options, page.charset)
        return extract_with(
            self._strained(page), page.url, replace(options, content_selector=f"[{_STRAINED}]")
        )

    def _with_content(self, page: RawPage, article: Article) -> Article:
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


def or_failure(source: str, work: Callable[[], T]) -> T | Failure:
    try:
        return work()
    except Refusal as refusal:
        return refusal.of(source)
    except OptionError as error:  # a function of the caller's returned the wrong thing
        return Failure(source, Cause.ERROR, str(error))
    except ReadabilityError as error:
        return Failure(source, Cause.BAD_PAGE, str(error))
    except Exception as error:  # ours, or a caller's function: either way, one page must not lose the others
        return Failure(source, Cause.ERROR, f"{type(error).__name__}: {error}")
