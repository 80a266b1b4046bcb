"""Extracts and chunks the Documents that are passed to a transformer or chunker of either framework."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from html import unescape
from typing import Any

from readability_loaders.documents import Preamble, Record
from readability_loaders.documents.ids import Ids
from readability_loaders.documents.keys import DocumentMetadata, is_extracted, web_url
from readability_loaders.errors import OptionError
from readability_loaders.loading.convert import PLACE_KEY
from readability_loaders.loading.job import Job
from readability_loaders.sources import Failure, RawPage
from readability_loaders.sources.urls import is_web_url, without_credentials

# Where other loaders put a page's address, in order of trust.
_SOURCE_KEYS = ("source", "url", "URL", "Source", "file_path")
_PLACEHOLDERS = {"language": "No language found.", "description": "No description found."}
_COPIED_FROM = {
    "title": re.compile(r"<title(?:\s[^<>]*+)?>([^<]*+)", re.IGNORECASE),
    "language": re.compile(r"""<html(?:\s[^<>]{0,2000}?)?\slang\s*=\s*["']?([^"'<>\s]*+)""", re.IGNORECASE),
}
_TAG = re.compile(r"<(?:[a-z][a-z0-9:-]*[\s/>]|[!?])", re.IGNORECASE)
_PAGE_TAG = re.compile(r"<(?:!doctype\s+html|html|head|body)[\s>]", re.IGNORECASE)
_SNIFFED_CHARACTERS = 4096


@dataclass(frozen=True)
class _PreambleByPlace:
    """Applies the preamble of the input Document that a chunk came from."""

    preambles: Sequence[Preamble]

    def __call__(self, metadata: DocumentMetadata) -> str:
        own = dict(metadata)
        place: int = own.pop(PLACE_KEY)
        return self.preambles[place](own)


def chunking_job(**settings: Any) -> Job:
    for name in ("mode", "workers", "learn_sites", "skip_duplicates"):
        if name in settings:
            raise OptionError(f"A chunker takes no {name}: pass it to the step that loads or extracts.")
    return Job(mode="chunks", **settings)


def extract_held(
    job: Job, held: Iterable[Record], failures: list[Failure], preambles: Sequence[Preamble] = ()
) -> list[tuple[int, Record]]:
    """The records of each page, each with the index in `held` of the page that it came from.

    A Document that we made is not HTML any more, and is only chunked, if the job's mode asks for that.
    """
    placed: list[tuple[int, Record]] = []
    pages = []
    ids = Ids()
    for place, document in enumerate(held):
        if not is_extracted(document.metadata):
            pages.append(_raw_page(replace(document, metadata={**document.metadata, PLACE_KEY: place})))
        else:
            records = _of_document(job, document, ids, failures, preambles[place] if preambles else None)
            placed.extend((place, record) for record in records)
    for record in job.records(pages, failures, preamble=_PreambleByPlace(preambles) if preambles else None):
        placed.append((record.metadata.pop(PLACE_KEY), replace(record, id=ids.distinct(record.id))))
    return sorted(placed, key=lambda pair: pair[0])


def chunk_held(
    job: Job, document: Record, ids: Ids, failures: list[Failure], preamble: Preamble | None = None
) -> list[Record]:
    """One Document's chunks, extracted first if it is raw HTML. `ids` is shared by the batch."""
    if is_raw_html(document):
        records = job.records([_raw_page(document)], failures, preamble=preamble)
        return [replace(record, id=ids.distinct(record.id)) for record in records]
    return _of_document(job, document, ids, failures, preamble)


def _of_document(
    job: Job, document: Record, ids: Ids, failures: list[Failure], preamble: Preamble | None
) -> list[Record]:
    source = _source(document)
    if job.shape.mode == "chunks" and not document.id:
        document = replace(document, id=Ids().page(source or document.text))
    converter = replace(job.converter, preamble=preamble)
    return job.settle(converter.records_of_document(document, source_name(source), ids), failures)


def is_raw_html(document: Record) -> bool:
    """Whether the text is HTML: it opens with a tag, and is a whole page or also ends with one."""
    if is_extracted(document.metadata):
        return False
    text = document.text.lstrip("\ufeff").strip()
    if not _TAG.match(text):
        return False
    return text.endswith(">") or bool(_PAGE_TAG.search(text, 0, _SNIFFED_CHARACTERS))


def source_name(address: str) -> str:
    """The `source` that a loader would give this address, so that the page gets the same id either way."""
    return without_credentials(address) if is_web_url(address) else address


def _source(document: Record) -> str:
    return next((str(document.metadata[key]) for key in _SOURCE_KEYS if document.metadata.get(key)), "")


def _raw_page(document: Record) -> RawPage:
    urls = (web_url(document.metadata.get(key)) for key in ("url", *_SOURCE_KEYS))
    url = next(filter(None, urls), None)
    return RawPage(source_name(_source(document)), document.text, url=url, metadata=_own_metadata(document))


def _own_metadata(document: Record) -> DocumentMetadata:
    """The Document's metadata, less the title and language that another loader copied from its HTML."""

    def is_copied(key: str, value: object) -> bool:
        if not isinstance(value, str):
            return False
        tag = _COPIED_FROM[key].search(document.text) if key in _COPIED_FROM else None
        return value == _PLACEHOLDERS.get(key) or bool(tag and unescape(tag[1]).split() == value.split())

    return {key: value for key, value in document.metadata.items() if not is_copied(key, value)}
